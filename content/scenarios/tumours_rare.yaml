# The test rows, with each benign one counted many times. Written by data/make_predictions.py.
title: {ko: 악성이 드문 데이터, en: Malignant is rare}
labels:
  malignant: {ko: 악성, en: malignant}
  benign: {ko: 비악성, en: benign}  # not 양성, which also means "positive"
positive: malignant
file: ../data/tumours_rare.csv
y_true: diagnosis
y_score: score
count: count
