# Scenarios with the values that others published for them, by their path in `fourfold metrics --json`.
- source: "Wikipedia, Sensitivity and specificity"
  name: wikipedia-bowel-2030
  scenario: {"counts": {"tp": 20, "fn": 10, "fp": 180, "tn": 1820}}
  expected:
    metrics.prevalence: "1.48%"
    metrics.accuracy: "90.64%"
    metrics.precision: "10%"
    metrics.npv: "99.45%"
    metrics.recall: "66.7%"
    metrics.fpr: "9.0%"
    metrics.fnr: "33.3%"
    metrics.specificity: "91%"
    metrics.lr_plus: "7.41"
    metrics.lr_minus: "0.366"
    metrics.f1: "0.174"
- source: "Fawcett 2006, figure 3, as others quote it"
  name: fawcett-2006-auc
  scenario: {"y_true": [1, 1, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0], "y_score": [0.9, 0.8, 0.7, 0.6, 0.55, 0.54, 0.53, 0.52, 0.51, 0.505, 0.4, 0.39, 0.38, 0.37, 0.36, 0.35, 0.34, 0.33, 0.3, 0.1]}
  expected:
    metrics.roc_auc: "0.68"
- source: "Google's ML Crash Course, as others quote it"
  name: mlcc-example-2
  scenario: {"counts": {"tp": 30, "fn": 18, "fp": 1, "tn": 50}}
  expected:
    metrics.precision: "0.97"
    metrics.recall: "0.63"
- source: "scikit-learn 1.9.1, docstrings"
  name: sklearn-doc-averages
  scenario: {"y_true": [0, 1, 2, 0, 1, 2], "y_pred": [0, 2, 1, 0, 0, 1]}
  expected:
    metrics.precision_macro: "0.22"
    metrics.precision_micro: "0.33"
    metrics.precision_weighted: "0.22"
    metrics.recall_macro: "0.33"
    metrics.recall_micro: "0.33"
    metrics.recall_weighted: "0.33"
    metrics.f1_macro: "0.267"
    metrics.f1_micro: "0.33"
    metrics.f1_weighted: "0.267"
    classes.0.f1: "0.8"
- source: "scikit-learn 1.9.1, docstrings"
  name: sklearn-doc-mcc
  scenario: {"y_true": [1, 1, 1, -1], "y_pred": [1, -1, 1, 1], "positive": 1}
  expected:
    metrics.mcc: "-0.33"
- source: "scikit-learn 1.9.1, docstrings"
  name: sklearn-doc-kappa
  scenario: {"y_true": ["negative", "positive", "negative", "neutral", "positive"], "y_pred": ["negative", "positive", "negative", "neutral", "negative"]}
  expected:
    metrics.kappa: "0.6875"
- source: "scikit-learn 1.9.1, docstrings"
  name: sklearn-doc-auc-ap
  scenario: {"y_true": [0, 0, 1, 1], "y_score": [0.1, 0.4, 0.35, 0.8]}
  expected:
    metrics.roc_auc: "0.75"
    metrics.average_precision: "0.83"
- source: "scikit-learn 1.9.1, tests"
  name: sklearn-iris
  scenario: {"matrix": [[19, 4, 1], [4, 3, 24], [0, 2, 18]], "labels": ["setosa", "versicolor", "virginica"]}
  expected:
    metrics.accuracy: "0.5333333333333333"
    metrics.precision_macro: "0.5260083136726211"
    metrics.recall_macro: "0.596146953405018"
    metrics.f1_macro: "0.5099797365754813"
    metrics.precision_weighted: "0.5137535108414785"
    metrics.f1_weighted: "0.47310435663627154"
    classes.setosa.f1: "0.8085106382978724"
    classes.versicolor.recall: "0.096774193548387094"
- source: "scikit-learn 1.9.1, tests"
  name: sklearn-ties
  scenario: {"y_true": [1, 0], "y_score": [0.5, 0.5]}
  expected:
    metrics.roc_auc: "0.5"
    metrics.average_precision: "0.5"
- source: "scikit-learn 1.9.1, tests"
  name: sklearn-one-class
  scenario: {"y_true": [0, 0], "y_score": [0.25, 0.75]}
  expected:
    metrics.roc_auc: null
- source: "Newcombe 1998, as others quote it"
  name: newcombe-wilson-81-of-263
  scenario: {"counts": {"tp": 81, "fn": 182, "fp": 0, "tn": 0}}
  expected:
    intervals.recall.0: "0.2553"
    intervals.recall.1: "0.3662"
- source: "Newcombe 1998, as others quote it"
  name: newcombe-wilson-0-of-20
  scenario: {"counts": {"tp": 0, "fn": 20, "fp": 0, "tn": 0}}
  expected:
    intervals.recall.0: "0.0000"
    intervals.recall.1: "0.1611"
