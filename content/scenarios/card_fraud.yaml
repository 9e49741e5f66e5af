# Made-up payments, for exercises: a useful model that is less accurate than the baseline.
title: {ko: 카드 사기 탐지, en: Card fraud}
labels:
  1: {ko: 사기, en: fraud}
  0: {ko: 정상, en: genuine}
positive: 1
counts: {tp: 16, fn: 4, fp: 26, tn: 954}
