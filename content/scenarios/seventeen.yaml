# The four counts all differ, so each one can be spotted in scikit-learn's output.
title: {ko: 연습 데이터, en: Practice data}
labels:
  1: {ko: 양성, en: positive}
  0: {ko: 음성, en: negative}
positive: 1
y_true: [1, 0, 0, 1, 1, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1, 1, 0]
y_pred: [1, 0, 1, 1, 1, 0, 1, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0]
