# The hypothetical bowel cancer screening example in Wikipedia's "Sensitivity and specificity":
# https://en.wikipedia.org/wiki/Sensitivity_and_specificity
title: {ko: 대장암 선별검사, en: Bowel cancer screening}
labels:
  1: {ko: 암, en: cancer}
  0: {ko: 암 아님, en: no cancer}
positive: 1
counts: {tp: 20, fn: 10, fp: 180, tn: 1820}
