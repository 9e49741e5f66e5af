# Digits read from their top three rows of pixels. Written by data/make_predictions.py.
title: {ko: 손글씨 숫자, en: Handwritten digits}
file: ../data/digits_test.csv
y_true: actual
y_pred: predicted
