# Made-up orders, and a model with perfect precision that finds almost nothing.
title: {ko: 확실할 때만 말하는 모델, en: Speaks only when sure}
labels:
  1: {ko: 지연, en: late}
  0: {ko: 정시, en: on time}
positive: 1
counts: {tp: 1, fn: 9, fp: 0, tn: 15}
