# Every word that Fourfold writes in English. {name} is filled in.
language: English
undefined: undefined
range: "{low}–{high}"
signed_range: "{low} to {high}"
threshold: Threshold
term: "{name} ({others})"

# `also` lists other names, which search and the check for typed numbers know too.
# `inline` is the name inside a sentence, where that differs.
metrics:
  accuracy:
    name: Accuracy
    inline: accuracy
    formula: correct ÷ all
    meaning: The share of all predictions that were right
    when: Lead with it when the classes are about the same size
  precision:
    name: Precision
    inline: precision
    also: positive predictive value, PPV
    meaning: Of the cases called “{positive}”, the share that really were
    when: Lead with it when false alarms are costly
  recall:
    name: Recall
    inline: recall
    also: sensitivity, true positive rate, TPR
    meaning: Of the actual “{positive}” cases, the share that were found
    when: Lead with it when misses are costly
  f1:
    name: F1
    also: F1 score, F-score, F-measure
    meaning: The harmonic mean of precision and recall, pulled toward the lower
    when: Lead with it when misses and false alarms both matter
  fbeta:
    name: F-beta
    numbered: F{beta}
    meaning: A harmonic mean that counts recall beta times as much as precision
    when: Lead with it when one kind of mistake matters more
  arithmetic_mean:
    name: Arithmetic mean
    inline: arithmetic mean
    meaning: The plain average of precision and recall
    when: Use it only to see what F1 does differently
  specificity:
    name: Specificity
    inline: specificity
    also: true negative rate, TNR
    meaning: Of the actual “{negative}” cases, the share that were left alone
    when: Read it beside recall, as for a medical test
  npv:
    name: Negative predictive value
    inline: negative predictive value
    also: NPV
    meaning: Of the cases called “{negative}”, the share that really were
    when: Lead with it when an all-clear must be trusted
  fpr:
    name: False positive rate
    inline: false positive rate
    also: FPR
    meaning: Of the actual “{negative}” cases, the share that raised an alarm
    when: Lead with it when each false alarm troubles someone
  fnr:
    name: False negative rate
    inline: false negative rate
    also: FNR, miss rate
    meaning: Of the actual “{positive}” cases, the share that were missed
    when: Lead with it when a miss does the harm
  prevalence:
    name: Prevalence
    inline: prevalence
    also: base rate
    meaning: The share of all cases that are really “{positive}”
    when: Look at it before any other number
  balanced_accuracy:
    name: Balanced accuracy
    inline: balanced accuracy
    formula: the mean of each class’s recall
    meaning: Accuracy as if every class were the same size
    when: Lead with it when the classes differ in size
  mcc:
    name: MCC
    also: Matthews correlation coefficient
    formula: the correlation of truth and prediction
    meaning: How closely predictions follow the truth, from −1 to 1
    when: Lead with it when all cells matter alike
  kappa:
    name: Cohen’s kappa
    also: kappa
    formula: (accuracy − chance agreement) ÷ (1 − chance agreement)
    meaning: Agreement with the truth beyond what chance would give
    when: Lead with it when lucky guesses should not count
  lr_plus:
    name: Positive likelihood ratio
    inline: positive likelihood ratio
    also: LR+
    meaning: How much a call of “{positive}” multiplies the odds
    when: Use it to update the odds after an alarm
  lr_minus:
    name: Negative likelihood ratio
    inline: negative likelihood ratio
    meaning: How much a call of “{negative}” multiplies the odds of “{positive}”
    when: Use it to update the odds after an all-clear
  roc_auc:
    name: ROC AUC
    also: AUC, AUROC
    formula: the area under the ROC curve
    meaning: The chance that a “{positive}” case outscores a “{negative}” one
    when: Lead with it to judge the ranking, before choosing a threshold
  average_precision:
    name: Average precision
    inline: average precision
    formula: the area under the precision-recall steps
    meaning: Precision, averaged over every “{positive}” case as it is found
    when: Lead with it to judge the ranking when positives are rare
  brier:
    name: Brier score
    formula: the mean of (probability − outcome)²
    meaning: How far the probabilities lie from what happened; lower is better
    when: Lead with it when people act on the probability itself
  log_loss:
    name: Log loss
    inline: log loss
    also: cross-entropy
    formula: the mean of −ln(the probability given to the actual class)
    meaning: How surprised the model is by the truth; lower is better
    when: Lead with it when a confident mistake is the worst kind

# How an interval was made.
methods:
  wilson: Wilson
  wilson_weighted: Wilson, on the effective number of cases
  delta: delta method, in Wilson’s form
  delta_log: delta method, on the log scale
  delta_logit: delta method, on the logit scale
  delong: DeLong
  delong_logit: DeLong, on the logit scale

comparison:
  better: better
  worse: worse
  a_trade: a trade
  cannot_tell: cannot tell
  cost: Cost
  model: Model

averages:
  macro:
    name: Macro average
    of: Macro {metric}
    inline: macro {metric}
    formula: the plain mean over the classes
    meaning: Every class counts the same
    when: Lead with it when small classes matter
  micro:
    name: Micro average
    of: Micro {metric}
    inline: micro {metric}
    formula: the cells of all classes, pooled
    meaning: Every case counts the same
    when: Lead with it when only the total matters
  weighted:
    name: Weighted average
    of: Weighted {metric}
    inline: weighted {metric}
    formula: the mean over the classes, by their size
    meaning: Each class counts by its size
    when: Lead with it when large classes matter most

cells: {tp: true positive, fn: false negative, fp: false positive, tn: true negative}

skipped_rows: "Rows left out of “{title}” for a missing value: {rows}."

matrix:
  actual: Actual
  predicted: Predicted
  positive: positive
  negative: negative
  rest: not {name}
  corner: Cases
  actually: Actually {name}
  called: Predicted {name}

derived:
  baseline: Baseline (always {detail})
  always_positive: Always {detail}
  always_negative: Always {detail}
  swapped: "{title}, swapped"
  for_class: "{title}, {detail} as positive"
  at: "{title}, threshold {detail}"
  at_prevalence: "{title}, prevalence {detail}"
  times: "{title} × {detail}"

figures:
  legend: {above: In numerator and denominator, below: In denominator only, unused: Not used}
  pair: "{precision} and {recall}"
  highlighted: "{cell} is highlighted"
  shading: "Colour: share of the row"
  confusions: Commonest confusions (actual → predicted)
  correct: "{classes} classes, {correct} of {total} correct"
  confusion: "{actual} taken for {predicted}: {count}"
  chance: Guessing
  now: The predictions as made
  threshold_at: Threshold {threshold}
  threshold_outside: The threshold in use, {threshold}, lies outside these scores.
  threshold_log: Threshold (logarithmic scale)
  some_named: Of the {classes} classes, one in every {step} is named.
  pooled: Each square covers {step} classes a side, and shows the largest share among them.
  normalized:
    rows: As percentages of each actual class
    columns: As percentages of each predicted class
    all: As percentages of all cases
  shading_columns: "Colour: share of the column"
  intervals:
    legend: Ticks are values, and bars 95% intervals.
    value: "{value} ({low} to {high})"
    without: "{value} (no interval)"
    difference: "{new} minus {old}"
    zero: No difference
    overall: Overall {value}
    worse: "{name}: worse beyond chance"
  calibration:
    predicted: Predicted probability
    observed: Share that were “{positive}”
    confidence: Probability of the predicted class
    right: Share that were right
    ideal: Just as predicted
    legend: Each dot is a group of cases with similar probabilities, and its bar is the 95% interval.
    bin: predicted {predicted}, observed {observed}
  costs:
    axis: Cost
    total: Total cost
    misses: Misses, {cost} each
    alarms: False alarms, {cost} each
    prices: A miss costs {miss}, and a false alarm {alarm}.
    lowest: Lowest cost
    lowest_at: lowest {cost}, at threshold {threshold}
    lowest_never: lowest {cost}, with no alarm at all
    now: "{cost} at threshold {threshold}"
    cut: Higher costs are off the chart.
  dots:
    predicted: Predicted “{name}”
    actual: Actually “{name}”
    one: Each dot is one case.
    many: Each dot is {cases} cases, and a smaller dot is fewer.
  samples:
    title: "{samples} samples of {cases} cases each"
    truth: True value {value}
    covering: "Intervals that contain it: {count}"
    missing: "Intervals that miss it: {count}"
  alt:
    cards: Metric cards. {facts}.
    f1_vs_mean: Bars of F1 against the mean. {facts}.
    matrix: Confusion matrix. {facts}.
    compare: Bars comparing metrics. {facts}.
    roc: ROC curve. {facts}.
    precision_recall: Precision-recall curve. {facts}.
    thresholds: Metrics against the threshold. {facts}.
    intervals: Values with their 95% intervals. {facts}.
    calibration: Predicted probability against the observed share. {facts}.
    costs: Cost against the threshold. {facts}.
    dots: The cases as dots. {facts}.
    samples: The 95% intervals of many samples against the true value. {facts}.

tables:
  metric: Metric
  formula: Formula
  value: Value
  interval: 95% interval
  class: Class
  support: Actual cases
  cases: Cases
  case: Case
  undefined_as_zero: The averages count an undefined value as 0, as scikit-learn does.

exercise:
  title: Exercise
  from_counts: "A model has {counts}. What is its {metric}?"
  from_scenario: "In “{title}”, what is the {metric}?"
  from_count: In “{title}”, what is the number of {count}?
  from_cells: A model has {counts}. What is the number of {count}?
  from_costs: A model has {counts}. A miss costs {fn}, and a false alarm {fp}. What do its mistakes cost in all?
  for_class: Take “{name}” as the positive class. {question}
  counts:
    tp: true positives
    fn: false negatives (misses)
    fp: false positives (false alarms)
    tn: true negatives
    actual_positive: actual positives
    actual_negative: actual negatives
    predicted_positive: cases predicted positive
    predicted_negative: cases predicted negative
    correct: right predictions
    wrong: wrong predictions
    total: cases
  show: Show the answer
  answers: Answers
  answer: Your answer
  check: Check
  hint: A decimal, a fraction, a percentage or “undefined”
  hint_whole: A whole number
  hint_places: "Decimal places needed: {places}"
  percent_words: percent, pct
  units: cases, case, won, dollars
  also_undefined: not defined, NaN
  right: That is right.
  wrong: Not yet. Check what goes above the line and what goes below, and try again.
  try_again: Not yet. Check your working, and try again.
  not_that: Not that one.
  unchosen: Choose an option first.
  why_not: "Why not {letter}:"
  or_coarse: Or did you only round too far? Then give more digits.
  coarse: Close, but rounded too far. Give more digits, or a fraction.
  rounding: Very close. Check how you rounded the last digit.
  percent: Is that a percentage? Then add the % sign.
  unreadable: That cannot be read as a number. Write a decimal, a fraction or a percentage.
  slip_other: "That is the {other}. Look again at which cells the {metric} needs."
  slip_zero: A denominator is 0. Is a division by 0 really 0?
  slip_strict: That leaves out the scores of exactly {threshold}. A score at the threshold counts as positive, so use ≥ and not >.
  slip_unmoved: That is the value at the old threshold, {old}. Count the cells again at {new}.
  slip_count: That is the number of {other}. Look again at which is actual and which is predicted.
  slip_costs_swapped: The two costs are swapped. A miss is an FN, and a false alarm is an FP.
  slip_misses_only: That is the cost of the misses alone. Add the false alarms.
  slip_alarms_only: That is the cost of the false alarms alone. Add the misses.
  slip_inverted: That is upside down. The part goes above the line, and the whole below.
  slip_complement: That is 1 minus the answer. Look again at what goes above the line.

quiz:
  variant: Variant {number}
  question: Question {number}
  name: Name
  student_number: Student no.
  places: "A fraction, or a decimal. Decimal places: {places} or more"
  percent_places: "A percentage. Decimal places: {places} or more"
  percent: "Answer with a percentage, with or without the % sign. Decimal places: {places} or more."
  whole: Answer with a whole number.
  decimal: "Answer with a decimal, and not a fraction or a percentage. Decimal places: {places} or more."
  decimal_or_undefined: Answer with a decimal, or with “undefined”.

callouts: {note: Note, tip: Tip, important: Important, warning: Warning, caution: Caution}

translation:
  stale: The translation of this section is incomplete or out of date.
  # These let the checks see that two languages state the same number.
  decimal_point: .
  numerals: >-
    zero 0, no 0, one 1, once 1, first 1, single 1, two 2, twice 2, second 2, both 2, three 3, third 3, four 4, fourth 4,
    five 5, six 6, seven 7, eight 8, nine 9, ten 10, eleven 11, twelve 12, twenty 20, half 50,
    hundred 100, thousand 1000, million 1000000, billion 1000000000

site:
  contents: Contents
  part: Part {number}
  chapter: Chapter {number}
  previous: Previous
  next: Next
  output: Output
  plot: A plot drawn by the code
  untranslated: This page has not been translated into English yet, so it is shown in another language.
  not_found: Page not found
  not_found_text: There is no page at this address. It may have moved.
  back_to_text: Back to the text
  skip: Skip to the text
  outline: On this page
  pager: Previous and next pages
  more: All contents…
  close: Close
  dark: Dark theme
  read: Read in English
  copy: Copy the code
  copied: Copied
  selected: Selected, ready to copy

notebook:
  download: Download as a notebook
  colab: Open in Colab
  needs_earlier: This continues the code above.
  needs_hidden: This continues code that the page does not show.
  needs_files: "Save beside your code:"
  copy_above: Copy all the code so far
  folded: Run this too. There is no need to read it.
  set_up: Run this first. It sets up the data, the random seeds and the fonts.
  missing: The code below also reads a file that is not in this notebook. Ask your instructor for it.
  kept: a different file of this name is already here, and was kept. To get the lesson's, delete it and run this again.
  no_font: No Korean font was found. For Hangul in plots, install koreanize-matplotlib and run this again.

search:
  title: Search
  hint: A term, or a few words
  found: "Sections found: {count}"
  none: Nothing was found. Try fewer words, or another name.
  failed: Search could not be loaded. Check the connection, and open it again.
  # Dropped from the end of a word that is searched for.
  endings: s, es, ed, ing

explore:
  title: Try it
  matrix_hint: Change the four counts, or pick a model.
  presets: Models to try
  given: As given
  perfect: No mistakes
  cautious: Just one sure alarm
  more: "{cell}: one more"
  fewer: "{cell}: one fewer"
  invalid: A count is a whole number, 0 or more, of up to 16 digits.
  threshold_hint: Move the threshold. A score at or above it is called “{positive}”.
  uneven: Most scores lie close together, so the axis is stretched where they crowd.
  above_all: This is above every score, so no case is called “{positive}”.
  scores: How the scores of the two classes are spread
  legend: Each class’s bars have their own scale. On the curves, the dot is this threshold and the dashed line is guessing.
  roc: ROC curve
  precision_recall: Precision-recall curve

# The words that the check for typed numbers goes by. Readers never see them. A * stands for any ending.
numbers:
  # Results that are not among the metrics above.
  measures: >-
    accuracies, accurate, precisions, recalls, error, errors, error rate, misclassification rate, false alarm rate,
    hit rate, detection rate, loss, log loss, Brier, harmonic mean, area under, F_1, F2, R², RMSE, MSE, MAE, performance,
    correlation, test score, training score, validation score, mean score, average score, best score, score on
  # What a model does to cases.
  outcomes: >-
    find, finds, found, catch*, caught, detect*, identif*, miss, misses, missed, flag*, alarm*, correct*, incorrect*,
    right, wrong*, false, mistake*, misclassif*, mislabel*, classified, classifies, achiev*, reach*, scores only,
    scored, already scores, outperform*, improv*
  # What the author chooses, and what has nothing to do with results.
  settings: >-
    threshold*, cut-off*, cutoff*, probabilit*, chance of, score, scores, confidence, interval*, CI, Wilson, significan*,
    level, p, p-value, alpha, beta, gamma, lambda, C, α, β, γ, λ, learning rate, dropout, momentum, regulari*, penalty,
    weight, weights, tolerance, default, parameter*, hyperparameter*, step, steps, within, margin, variance, noise,
    hold out, holds out, set aside, reserve*, keep, split*, test size, for training, for testing, for validation,
    of the data, of the dataset, of the rows, of the training, sampl*, oversampl*, undersampl*, grade, grades, mark,
    marks, exam, quiz, attendance, discount, cost, costs, price, percentile, quantile
  # Phrases in which a word above means something else.
  idioms: recall that, recall how, recall from, recall what, recall why, recall our, held-out, error bar*, standard error
  # Straight before or after a number, these show that it names or measures something else.
  labels: >-
    section, sections, chapter, chapters, part, figure, fig., table, exercise, question, problem, equation, page, slide,
    week, lecture, lesson, step, class, classes, label, labels, digit, digits, fold, row, column, type, top, version,
    release, python, sklearn, scikit-learn, pandas, numpy, scipy, matplotlib, fourfold, apache, CC BY, CC-BY
  units: >-
    mm, cm, m, km, mg, g, kg, ml, l, ms, s, h, kb, mb, gb, x, sec, second*, min, minute*, hour*, day*, week*, month*,
    year*, mile*, inch*, metre*, meter*, kilo*, dollar*, euro*, won, cent, cents, pixel*, times faster, decimal*, digit*,
    place*, fold*, epoch*, class, classes, feature*, column*, cell*, neighbo*, tree*, layer*, standard deviation*
  # A sentence with one of these sets a goal, supposes or defines.
  suppositions: >-
    suppos*, imagin*, assum*, pretend*, let's say, hypothetical*, want*, need, needs, requir*, must, goal, aim, aims,
    target, demand*, promis*, claim*, advertis*, try, choose, pick, would mean, means, meaning, corresponds to, indicates,
    is called, considered, rule of thumb, ranges, lies between, can be, could, might, usually, typically
  # With one of these, 0, 0.5 and 1 are facts about the metric.
  conditions: >-
    if, when, whenever, unless, would, perfect*, ideal*, random*, guess*, coin, chance, always, never, every, any, worst,
    best, maximum, minimum, possible, at most, closer, near, between, diagonal, definition
  bounds: at least, at most, above, below, over, under, more than, less than, or more, or less, exceed*, up to, <, >, ≤, ≥
  parts: of, out of, in # as in 3 of 4
  owners: "'s, ’s, class, negative" # before a name, these may make it the other class's metric
  # These may stand between a name and its value.
  links: >-
    is, are, was, were, be, been, has, have, had, of, at, to, from, by, a, an, the, its, it, now, here, then, still, also,
    only, just, about, around, roughly, approximately, approx, nearly, almost, exactly, equals, becomes, comes, out,
    stays, remains, rises, rose, climbs, falls, fell, drops, dropped, value, rate, score, respectively
  conjunctions: and, or, to, vs, vs., versus
  abbreviations: e.g, i.e, vs, approx, fig, cf
  percent: percent, per cent, percentage points
  spelled: >-
    zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen,
    seventeen, eighteen, nineteen, twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety, hundred
