# Made-up mail, for exercises.
title: {ko: 스팸 필터, en: Spam filter}
labels:
  1: {ko: 스팸, en: spam}
  0: {ko: 정상, en: not spam}
positive: 1
counts: {tp: 12, fn: 8, fp: 3, tn: 27}
