# Ten made-up orders: the running example of Part 1.
title: {ko: 배송 지연 예측, en: Late deliveries}
labels:
  1: {ko: 지연, en: late}
  0: {ko: 정시, en: on time}
positive: 1
y_true: [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
y_pred: [1, 1, 0, 0, 1, 0, 0, 0, 0, 0]
