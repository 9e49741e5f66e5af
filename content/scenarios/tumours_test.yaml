# The rows for judging the chosen threshold. Written by data/make_predictions.py.
title: {ko: 테스트 데이터, en: Test set}
labels:
  malignant: {ko: 악성, en: malignant}
  benign: {ko: 비악성, en: benign}  # not 양성, which also means "positive"
positive: malignant
file: ../data/tumours_test.csv
y_true: diagnosis
y_score: score
