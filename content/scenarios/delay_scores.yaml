# The ten orders of delay_orders, with made-up scores that give its predictions at a threshold of 0.5.
title: {ko: 배송 지연 점수, en: Late-delivery scores}
labels:
  1: {ko: 지연, en: late}
  0: {ko: 정시, en: on time}
positive: 1
y_true: [1, 1, 1, 1, 0, 0, 0, 0, 0, 0]
y_score: [0.9, 0.8, 0.4, 0.3, 0.6, 0.35, 0.25, 0.2, 0.1, 0.05]
