"""Choices of columns that the first rows contradict. Each becomes a question."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf

from fourfold.predictions.names import Strength, is_aside, is_id, option_hint, role_of, words
from fourfold.predictions.sample import Sample
from fourfold.problems import Mistake, listing

# Cohen's kappa of a column with the predictions, where they have nothing to do with it and where they plainly do.
UNRELATED, RELATED = 0.15, 0.4
LEAST_TELLING_ROWS = 30
LEAST_FLAGGED_ROWS = 10  # fewer can match another column's hits and misses by chance

# A column with one of these in its name is the flag, or a confidence, and so holds no answers of its own.
_NO_ANSWERS = frozenset(["hit", "success", "ok", "acc", "confidence", "conf", "일치", "정오", "성공", "적중", "신뢰도"])


def doubt_truth_from_scores(sample: Sample, true: str, score: str, free: Sequence[str]) -> None:
    """A 'label' that the scores give away exactly may be the prediction, if another column has its classes."""
    classes = sample.classes(true)
    if role_of(true)[1] not in (Strength.GENERIC, Strength.VAGUE) or len(classes) < 2:
        return
    sides = zip(sample.labels(true), sample.numbers(score), strict=True)
    pairs = {(label, number >= 0.5) for label, number in sides if number is not None}
    given_away = len(pairs) == len(classes) == len({is_high for _, is_high in pairs})
    rivals = [name for name in free if not is_id(name) and sample.classes(name) == classes]
    if given_away and (rivals := [name for name in rivals if not sample.same(name, true)]):
        raise Mistake(
            f"'{true}' follows the scores exactly, so it may be the prediction, and {listing(rivals, 3)} the truth",
            f"name the truth with {option_hint('true')}",
        )


def doubt_truth_named_like_scores(sample: Sample, true: str, score: str, free: Sequence[str]) -> None:
    """Beside churn_score, churn is the truth. Beside svm_score, svm is the prediction: some threshold gives it."""
    if role_of(true)[1] != Strength.NONE or _changes_of_label(sample, score, true) > 1:
        return
    rivals = [name for name in free if not (is_id(name) or sample.has_fractions(name))]
    if rivals := [name for name in rivals if len(sample.classes(name)) > 1 and not sample.same(name, true)]:
        raise Mistake(
            f"'{true}' follows '{score}' exactly, so it may be the prediction, and {listing(rivals, 3)} the truth",
            f"name the truth with {option_hint('true')}, and the predictions with {option_hint('pred')}",
        )


def doubt_truth_from_predictions(sample: Sample, true: str, pred: str, free: Sequence[str]) -> None:
    """A name such as class, y or gold_member may be a feature's, if the predictions follow another column instead."""
    if role_of(true)[1] not in (Strength.VAGUE, Strength.CONTAINED) or len(sample.rows) < LEAST_TELLING_ROWS:
        return
    if _kappa(sample, true, pred) >= UNRELATED:
        return
    unmarked = [name for name in free if role_of(name)[0] in (None, "true")]
    if rivals := [name for name in unmarked if _kappa(sample, name, pred) >= RELATED]:
        raise Mistake(
            f"the predictions follow {listing(rivals, 3)} and not '{true}', so either could be the true labels",
            f"name the truth with {option_hint('true')}",
        )


def doubt_flag_as_predictions(sample: Sample, true: str, pred: str, probabilities: Mapping[str, str]) -> None:
    """A column that tells exactly where the model's answers are right does not hold them."""
    if len(sample.classes(pred)) != 2:
        return
    for source, way, answers in _other_answers(sample, true, pred, probabilities):
        if _tells_hits(sample.labels(pred), sample.labels(true), answers):
            raise Mistake(
                f"'{pred}' tells exactly where {source} agrees with '{true}', so it may mark right and wrong answers",
                f"if it does, {way}; if it holds the predictions, name it with --pred",
            )


def _other_answers(
    sample: Sample, true: str, pred: str, probabilities: Mapping[str, str]
) -> Iterator[tuple[str, str, list[str]]]:
    """What else could be the model's answers: its description, the options that choose it, and its labels.

    With two classes, predictions and their flag each tell where the other is right. So a column of labels must follow
    the truth better than `pred`, and names such as y_pred and correct settle which is which.
    """
    classes = sample.classes(true)
    if len(probabilities) > 2:
        labels = [label.casefold() for label in probabilities]
        rows = ([one or 0 for one in row] for row in zip(*map(sample.numbers, probabilities.values()), strict=True))
        yield "the likeliest class", "say --pred none", [labels[row.index(max(row))] for row in rows]
    least_fit = inf if role_of(pred)[1] == Strength.EXPLICIT else max(_kappa(sample, true, pred), 0)
    for name in sample.header:
        if name in (true, pred) or not _NO_ANSWERS.isdisjoint(words(name[:200])):
            continue
        if len(classes) == 2 and sample.in_unit_range(name) and sample.has_fractions(name):
            low, high = sorted(classes)
            cut = ["" if score is None else high if score >= 0.5 else low for score in sample.numbers(name)]
            if classes <= set(cut):
                yield f"'{name}' cut at 0.5", f"say --pred none, and name the scores with {option_hint('score')}", cut
        elif not is_aside(name) and _kappa(sample, true, name) > least_fit:
            yield f"'{name}'", f"name the predictions with {option_hint('pred')}", sample.labels(name)


def _tells_hits(flags: Sequence[str], actual: Sequence[str], answers: Sequence[str]) -> bool:
    """Whether one flag goes with every right answer, and the other with every wrong one."""
    rows = [
        (flag, one == other) for flag, one, other in zip(flags, actual, answers, strict=True) if flag and one and other
    ]
    return len(rows) >= LEAST_FLAGGED_ROWS and len(set(rows)) == len(set(dict(rows).values())) == 2


def refuse_threshold_on_confidence(sample: Sample, score: str, pred: str) -> None:
    """A threshold sets the file's predictions aside, but a confidence means nothing without them."""
    values = sample.values(score)
    top = 1 if max(values, default=0) <= 1 else 100
    if not values or not top / 2 <= min(values) <= max(values) <= top:
        return
    # A positive class's score would change the answer once, at the model's own threshold.
    if _changes_of_label(sample, score, pred) > 1:
        raise Mistake(
            f"'{score}' is never under {top / 2:g}, so it is the confidence in '{pred}', which no threshold can cut",
            "leave out the threshold, or give the positive class's probability",
        )


def _changes_of_label(sample: Sample, score: str, column: str) -> int:
    """How often a column's label changes, from the lowest score to the highest."""
    rows = zip(sample.numbers(score), sample.labels(column), strict=True)
    ordered = [label for _, label in sorted(row for row in rows if row[0] is not None)]
    return sum(one != other for one, other in pairwise(ordered))


def _kappa(sample: Sample, first: str, second: str) -> float:
    ours, theirs = sample.labels(first), sample.labels(second)
    agreeing = sum(one == other for one, other in zip(ours, theirs, strict=True)) / len(ours)
    counts = Counter(theirs)
    by_chance = sum(counts[label] for label in ours) / len(ours) ** 2
    return (agreeing - by_chance) / (1 - by_chance) if by_chance < 1 else 0
