# yaml-language-server: $schema=../../schemas/scenario.json
title: {ko: 배송 지연 예측, en: Late deliveries}
labels:
  1: {ko: 지연, en: late}
  0: {ko: 정시, en: on time}
positive: 1
counts:
  tp: 2
  fn: 2
  fp: 1
  tn: 5
