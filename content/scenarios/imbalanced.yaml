# Made-up orders, few of them late, and a model that seldom says so.
title: {ko: 신중한 모델, en: Cautious model}
labels:
  1: {ko: 지연, en: late}
  0: {ko: 정시, en: on time}
positive: 1
y_true: [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]
y_pred: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0]
