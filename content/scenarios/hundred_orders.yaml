# Made-up orders, and a model whose accuracy is barely above the baseline's.
title: {ko: 새 모델, en: New model}
labels:
  1: {ko: 지연, en: late}
  0: {ko: 정시, en: on time}
positive: 1
counts: {tp: 2, fn: 18, fp: 1, tn: 79}
