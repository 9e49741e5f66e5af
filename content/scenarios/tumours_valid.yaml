# The rows for choosing a threshold. Written by data/make_predictions.py.
title: {ko: 검증 데이터, en: Validation set}
labels:
  malignant: {ko: 악성, en: malignant}
  benign: {ko: 비악성, en: benign}  # not 양성, which also means "positive"
positive: malignant
file: ../data/tumours_valid.csv
y_true: diagnosis
y_score: score
