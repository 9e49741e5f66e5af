# A made-up lake. wide_net fishes the same one.
title: {ko: 작은 그물, en: Small net}
labels:
  1: {ko: 물고기, en: fish}
  0: {ko: 나뭇가지, en: branch}
positive: 1
counts: {tp: 8, fn: 12, fp: 2, tn: 28}
