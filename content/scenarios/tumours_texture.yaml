# The test rows, scored by a weaker model. Written by data/make_predictions.py.
title: {ko: 질감만 보는 모델, en: Texture only}
labels:
  malignant: {ko: 악성, en: malignant}
  benign: {ko: 비악성, en: benign}  # not 양성, which also means "positive"
positive: malignant
file: ../data/tumours_test.csv
y_true: diagnosis
y_score: texture_score
