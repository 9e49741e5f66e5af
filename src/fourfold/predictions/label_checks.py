"""Labels that are no classes: missing values and their marks, subtotals, two codings, and regression."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from fourfold.metrics.labels import LabelRules, Spellings, canonical, natural
from fourfold.metrics.matrix import Matrix
from fourfold.predictions.names import option_hint, plain
from fourfold.predictions.numerals import is_fraction, is_numeral, number
from fourfold.problems import Place, fail, listing

# An empty cell and a spreadsheet's error are never classes. The words are, among other words.
ALWAYS_MISSING = re.compile(r"|#(n/a|null!|div/0!|value!|ref!|name\?|num!|spill!|calc!)|<na>|\\n")
MISSING_WORDS = re.compile(r"n/?a|-?nan|null|none|nil|missing|[-–—?.]|결측치?")
# These may be classes too, so they are a question.
NO_LABEL = re.compile(r"-[0-9]{1,9}|9{1,5}|255|n/a|nan|null|[-–—?]|unlabell?ed|결측치?")
YES, NO = {"1", "yes", "y", "t", "pos", "positive", "예"}, {"0", "no", "n", "f", "neg", "negative", "아니오"}
PADDING = ("-100", "-999", "-9999")
TOTAL = re.compile(r"((grand|sub)?totals?|sum|[총합소누]계|총합계?|계)([:(].*)?")
SUBTOTAL = re.compile(rf"{TOTAL.pattern}|\(?all\)?|overall|전체|null")
LIST_THEM = "list the classes with --labels A,B,C (labels: in a scenario)"
SKIP = "--skip-missing (skip_missing: true in a scenario)"
LEAST_RENAMED_CASES, LEAST_RENAMED_SHARE = 5, 0.05  # of a label on one side only, before it is more than a rare one
LEAST_EXPECTED_ERRORS = 3  # in a class, at the rate of the others, before it is odd that there are none
LEAST_MARKED = 15  # fewer cases of an easy class are often all right
MOST_UNSEEN = 10  # whole numbers that are predicted but never true, before they are taken for measurements


def is_missing(label: str) -> bool:
    """Whether a cell in lower case stands for no value, where numbers are expected."""
    return bool(ALWAYS_MISSING.fullmatch(label) or MISSING_WORDS.fullmatch(label))


def missing_spellings(columns: Sequence[Spellings], rules: LabelRules) -> set[str]:
    """The spellings that stand for no label. NA does among numbers, and is a class among words."""
    labels = {spelling: canonical(spelling) for column in columns for spelling in column}
    present = {label for label in labels.values() if not is_missing(label.casefold())}
    numeric = 2 * sum(map(is_numeral, present)) > len(present)
    return {
        spelling
        for spelling, label in labels.items()
        if label not in rules.labels
        and (is_missing(label.casefold()) if numeric or rules.labels else ALWAYS_MISSING.fullmatch(label.casefold()))
    }


def unlisted_marks(columns: Sequence[Spellings], rules: LabelRules) -> set[str]:
    """The spellings such as -1 that stand for no label, now that the user has listed the classes without them."""
    listed = {label.casefold() for label in rules.labels}
    labels = {spelling: canonical(spelling).casefold() for column in columns for spelling in column}
    return {one for one, label in labels.items() if listed and label not in listed and NO_LABEL.fullmatch(label)}


def check_labels(
    true: Spellings, pred: Spellings | None, pred_name: str, rules: LabelRules, scored: Iterable[str] = ()
) -> None:
    """Raises Failure for labels that would give a number with no meaning. Listing the classes overrules it.

    `scored` are the classes that have a column of probabilities.
    """
    actual, predicted = _first_places(true), _first_places(pred or {})
    if pred is not None:
        _refuse_measurements(actual, predicted, pred_name, rules)
    if rules.labels:
        return
    _refuse_words_among_bits(predicted | actual)
    if pred is not None:
        _refuse_two_codings(actual, predicted)
        if rules.case != "keep":
            _refuse_respellings(actual, predicted)
    _refuse_mixed_answers(actual | predicted)
    _refuse_marks(actual, {label: actual[label] for label in scored if label in actual} | predicted, rules)


def refuse_subtotals(column: Spellings, cases: Mapping[str, float], rules: LabelRules) -> None:
    """Among grouped rows, a label such as All that holds as many cases as the others together is their sum."""
    total = sum(cases.values())
    for spelling, place in column.items():
        named_so = SUBTOTAL.fullmatch(plain(spelling)) and canonical(spelling) not in rules.labels
        others = total - cases[spelling]
        # With a grand total below the subtotals, the label holds every case twice.
        if named_so and len(column) > 2 and others and cases[spelling] in (others, 2 * others):
            message = f"the rows with '{spelling.strip()}' as their label add up the others, so they are subtotals"
            raise fail(place, message, f"delete them; or, if it is a class, {LIST_THEM}")


def refuse_shared_mark(matrix: Matrix, place: Place) -> None:
    """Raises Failure if -1 is never confused with 0 or 1, though those two often are."""
    labels, cells = matrix.labels, matrix.cells
    mark = labels.index("-1")
    marked, others = cells[mark][mark], [at for at in range(len(labels)) if at != mark]
    if any(cells[mark][at] or cells[at][mark] for at in others):
        return
    cases = sum(cells[row][at] for row in others for at in others)
    errors = cases - sum(cells[at][at] for at in others)
    if errors and marked >= LEAST_MARKED and marked * errors >= LEAST_EXPECTED_ERRORS * cases:
        message = "'-1' is predicted exactly where it is the truth, so it may mark a case that has no label"
        raise fail(place, message, _leave_out_marks("0,1"))


def _leave_out_marks(listed: str) -> str:
    return (
        f"if it does, leave such rows out by giving the classes with --labels {listed} (labels: in a scenario) "
        f"and {SKIP}; if it is a class, list it with them"
    )


def _first_places(column: Spellings) -> dict[str, Place]:
    places: dict[str, Place] = {}
    for spelling, place in column.items():
        places.setdefault(canonical(spelling), place)
    return places


def _refuse_measurements(actual: Spellings, predicted: Spellings, name: str, rules: LabelRules) -> None:
    unseen = [label for label in predicted if label not in actual and label not in rules.labels]
    fractions = list(filter(is_fraction, unseen))
    if fractions and len(actual) <= 2 and not any(map(is_fraction, actual)):
        raise fail(
            predicted[fractions[0]],
            f"'{name}' holds '{fractions[0]}', which looks like a score and not a class",
            f"for probabilities, name it with {option_hint('score')} and not as the predictions",
        )
    if not all(map(is_numeral, [*actual, *predicted])):
        return
    measured = [label for label in actual if is_fraction(label) and label not in predicted and not rules.labels]
    if measured and not fractions and (len(measured) > MOST_UNSEEN or actual.keys() - measured <= {"0", "1"}):
        raise fail(
            actual[measured[0]],
            f"the truth holds fractions that are never predicted, as {listing(measured, 3)}",
            f"give each case's class, not a score or a soft label; if these are classes, {LIST_THEM}",
        )
    mostly_unseen = 2 * len(unseen) > len(predicted)
    if actual.keys() == {"0", "1"} and sum(map(str.isdecimal, unseen)) > 2 and not fractions:
        raise fail(
            predicted[unseen[0]],
            f"the truth is 0 or 1, but '{name}' also holds {listing(unseen, 3)}, as a score would",
            f"if it is one, name it with {option_hint('score')}; if these are classes, {LIST_THEM}",
        )
    if (fractions and not any(map(is_fraction, actual))) or (
        mostly_unseen and (fractions or len(unseen) > MOST_UNSEEN)
    ):
        raise fail(
            predicted[(fractions or unseen)[0]],
            f"this looks like regression: '{name}' holds numbers that the truth never has, as {listing(unseen, 3)}",
            f"Fourfold evaluates classes; if these are classes, {LIST_THEM}",
        )


def _refuse_words_among_bits(labels: Spellings) -> None:
    words = [label for label in labels if label not in ("0", "1")]
    if len(words) == 1 and len(labels) == 3 and not is_numeral(words[0]):
        raise fail(
            labels[words[0]],
            f"the label '{words[0]}' is here among 0 and 1, as a subtotal or a slip would be",
            f"delete or mend its rows; or, if it is a third class, {LIST_THEM}",
        )


def _refuse_two_codings(actual: Spellings, predicted: Spellings) -> None:
    first, second = ({label.casefold() for label in side} for side in (actual, predicted))
    if first <= second or second <= first or any(map(is_fraction, first & second)):
        return
    one_in_words = all(map(is_numeral, first)) != all(map(is_numeral, second))
    if not first & second and (one_in_words or min(len(first), len(second)) > 1):
        cause = "no label is in both the truth ({}) and the predictions ({})"
    elif len(first) == len(second) > 1 and (len(first) == 2 or _shifted(first, second)):
        cause = "the truth ({}) and the predictions ({}) seem to code their classes differently"
    else:
        return
    raise fail(
        next(place for label, place in predicted.items() if label.casefold() not in first),
        cause.format(*(listing(sorted(side, key=natural)) for side in (actual, predicted))),
        f"write both in the same labels; if these really are different classes, {LIST_THEM}",
    )


def _refuse_marks(actual: Spellings, predicted: Spellings, rules: LabelRules) -> None:
    """A mark for no label is told from a class by being on one side only. Padding such as -100 may be on both."""
    labels = {**predicted, **actual}
    marks = [
        label
        for label in _marks(labels)
        if label != canonical(rules.positive or "") and ((label in actual) != (label in predicted) or label in PADDING)
    ]
    if not marks:
        return
    mark, classes = marks[0], sorted(labels.keys() - marks, key=natural)
    if mark not in actual:
        message = f"the prediction '{mark}' is never the truth, and may mark a case that has no prediction"
    else:
        never = " is never predicted, and" if predicted and mark not in predicted else ""
        message = f"the true label '{mark}'{never} may mark a case that has no label"
    listed = ",".join(classes) if 1 < len(classes) <= 10 and all(map(str.isalnum, classes)) else "A,B,C"
    raise fail(labels[mark], message, _leave_out_marks(listed))


def _marks(labels: Collection[str]) -> list[str]:
    """The labels that data sets use for no label, and that do not belong with the others, as -1 does with 1."""
    numbers = {label: int(label) for label in labels if re.fullmatch("-?[0-9]{1,9}", label)}

    def belongs(mark: str) -> bool:
        if mark not in numbers:
            return all(is_missing(label.casefold()) for label in labels)
        others = [value for label, value in numbers.items() if label != mark]
        if numbers[mark] > 0:
            return len(others) < 2 or numbers[mark] <= 4 * max(others)
        is_binary = mark == "-1" and len(labels) == len(numbers) <= 2
        return is_binary or any(4 * other <= numbers[mark] for other in others)

    return [label for label in labels if NO_LABEL.fullmatch(label.casefold()) and not belongs(label)]


def _refuse_respellings(actual: Spellings, predicted: Spellings) -> None:
    """A label that is on one side only, and is another label written another way, would always count as wrong."""
    first, second = ({label.casefold() for label in side} for side in (actual, predicted))
    if not (one_sided := first ^ second):
        return
    forms: dict[object, str] = {}
    for label, place in [*actual.items(), *predicted.items()]:
        other = forms.setdefault(form := _bare(label), label)
        pair = {other.casefold(), label.casefold()}
        if form != () and len(pair) == 2 and pair & one_sided:
            raise fail(
                place,
                f"the labels '{other}' and '{label}' differ only in how they are written",
                "spell them alike; or, if they are two classes, say --case keep (case: in a scenario)",
            )


def _refuse_mixed_answers(labels: Spellings) -> None:
    """Yes and no in more than one way, as in a sheet that several people filled in."""
    found = {label.casefold(): label for label in labels}
    if len(found) > 2 and all(label in YES or label in NO for label in found):
        raise fail(
            labels[list(found.values())[-1]],
            f"the labels {listing(sorted(found.values()))} seem to say yes and no in more than one way",
            f"write them alike; if these really are different classes, {LIST_THEM}",
        )


def _bare(label: str) -> object:
    """A number's value; or a label's words, without the marks around and between them, and a list's in any order."""
    if (value := number(label, {".": ".", ",": "."})) is not None:
        return value
    # A last sign belongs to the label, as in A+ and C#.
    items = ("".join(re.findall(r"[^\W_]+|[<>=]|[-+#]+$|(?<!\w)-(?=\d)", item)) for item in re.split("[,;|]", label))
    words = [item.casefold() for item in items if item]
    return tuple(words if set(words) <= {"0", "1"} else sorted(words))  # in a one-hot list, the order is the class


def refuse_renamed_classes(true: Mapping[str, float], pred: Mapping[str, float], places: Spellings) -> None:
    """Raises Failure if a common class is never predicted, while a common prediction is never true.

    `true` and `pred` hold the number of cases for each spelling, and `places` are those of the predictions.
    """

    def only_in(ours: Mapping[str, float], theirs: Mapping[str, float]) -> list[str]:
        known = {canonical(spelling).casefold() for spelling in theirs}
        least = max(LEAST_RENAMED_CASES, LEAST_RENAMED_SHARE * sum(ours.values()))
        return [one for one, cases in ours.items() if cases >= least and canonical(one).casefold() not in known]

    if (missed := only_in(true, pred)) and (invented := only_in(pred, true)):
        raise fail(
            places[invented[0]],
            f"only the truth has {listing(missed, 3)}, and only the predictions have {listing(invented, 3)}, "
            "so they may code their classes differently",
            f"write both in the same labels; if these really are different classes, {LIST_THEM}",
        )


def _shifted(first: Iterable[str], second: Iterable[str]) -> bool:
    """Whether one side counts from 0 and the other from 1, or the like."""
    if not all(re.fullmatch("-?[0-9]{1,9}", label) for label in (*first, *second)):
        return False
    pairs = zip(sorted(map(int, first)), sorted(map(int, second)), strict=True)
    return len({one - other for one, other in pairs}) == 1
