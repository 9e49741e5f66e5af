# The lake of small_net, with a net that brings up more of everything.
title: {ko: 넓은 그물, en: Wide net}
labels:
  1: {ko: 물고기, en: fish}
  0: {ko: 나뭇가지, en: branch}
positive: 1
counts: {tp: 18, fn: 2, fp: 12, tn: 18}
