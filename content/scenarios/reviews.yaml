# Made-up reviews, where the class worth finding is the one labelled 0.
title: {ko: 상품 리뷰 분류, en: Product reviews}
labels:
  1: {ko: 긍정, en: good}
  0: {ko: 부정, en: bad}
positive: 1
y_true: [1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0]
y_pred: [1, 1, 1, 1, 1, 1, 1, 0, 1, 1, 1, 0]
