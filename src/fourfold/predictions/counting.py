"""Whether rows are grouped or weighted, and by which column."""

from collections.abc import Sequence
from math import prod

from fourfold.predictions.names import ROW_NUMBER_NAMES, Strength, is_id, option_hint, plain, role_of, words
from fourfold.predictions.sample import Sample
from fourfold.problems import Mistake

MOST_SEGMENTS = 4  # columns that rows are taken to be grouped by, besides the labels
LEAST_TELLING_ROWS = 8  # fewer can all differ by chance
LEAST_TELLING_TIES = 6  # between single cases, at least every other one would be a whole row repeated


def find_weight(sample: Sample, used: Sequence[str]) -> str | None:
    """A column called sample_weight is used. One called weight may as well be a parcel's, so that is a question."""
    names = [name for name in sample.header if name not in used and role_of(name)[0] == "weight"]
    names = [name for name in names if _matters(sample, name)]
    if len(names) == 1 and role_of(names[0])[1] == Strength.EXPLICIT:
        return names[0]
    if names:
        raise Mistake(
            f"the column '{names[0]}' could hold sample weights, or be a feature of each row",
            f"say which with {option_hint('weight')}, or --weight none",
        )
    return None


def find_count(sample: Sample, used: Sequence[str]) -> str | None:
    """The column that says how many cases a row stands for.

    Grouping leaves one row for each combination of labels, and of any other columns that it went by. A name such as
    count or n is believed when the rows show that. Otherwise count is a question, and so is n if no two rows are
    alike. With any other name, rows that show grouping raise the question.
    """
    free = [name for name in sample.header if name not in used]
    for name in sorted(free, key=lambda name: -role_of(name)[1]):
        role, strength = role_of(name)
        is_explicit = strength == Strength.EXPLICIT
        if role != "count" or not _matters(sample, name):
            continue
        if not (is_explicit or _could_count(sample, name)):
            if _one_row_a_pair(sample, used) and not sample.has_fractions(name):
                raise _question(f"there is one row for each pair of labels, so the column '{name}' may count cases")
            continue
        segments, leftover = _segments(sample, free, name)
        if not leftover and _shows_grouping(sample, used, segments):
            return name
        if is_explicit:
            raise _question(f"the column '{name}' could count cases, but these rows do not look grouped")
        if _distinct(sample, [*used, *segments]) and (not leftover or _shows_grouping(sample, used, segments)):
            raise _question(f"no two rows are alike, so the column '{name}' may count the cases in each")
    if len(used) < 2:
        return None
    is_pivot = _one_row_a_pair(sample, used)
    may_be_grouped = len(free) <= MOST_SEGMENTS + 1 and len(sample.rows) >= LEAST_TELLING_ROWS
    for name in free:
        if not (is_pivot or may_be_grouped) or _has_another_purpose(sample, name, used):
            continue
        if not _could_count(sample, name):
            continue
        if is_pivot:
            raise _question(f"there is one row for each pair of labels, so the column '{name}' may count cases")
        segments, leftover = _segments(sample, free, name)
        if not leftover and _shows_grouping(sample, used, segments):
            raise _question(f"no two rows are alike, so the column '{name}' may count the cases in each")
    for name in free:
        if is_pivot and _holds_shares(sample, name):
            raise Mistake(
                f"there is one row for each pair of labels, and '{name}' adds up to a whole, so it may hold shares",
                "give numbers of cases, since shares do not say how many there were; or, if each row is one case, "
                "say --count none",
            )
    return None


def refuse_outline(sample: Sample, true: str, pred: str) -> None:
    """Raises Mistake for a pivot that writes each outer label once, since its empty cells are not missing values.

    Grouping would have left one row for each pair with a missing label too.
    """
    if _distinct(sample, [true, pred]):
        return
    for outer, inner in ((true, pred), (pred, true)):
        above = ""
        labels = [above := label or above for label in sample.labels(outer)]
        if not all(labels) or len(set(zip(labels, sample.labels(inner), strict=True))) < len(labels):
            continue
        others = [name for name in sample.header if name not in (true, pred)]
        if any(_could_count(sample, name) and not _has_another_purpose(sample, name, [true, pred]) for name in others):
            raise Mistake(
                f"the empty cells in '{outer}' seem to stand for the label above them, as in a pivot table",
                "write the label in every row (in Excel: Repeat All Item Labels); if each row is one case, "
                "say --count none",
            )


def _has_another_purpose(sample: Sample, name: str, used: Sequence[str]) -> bool:
    """A pivot names its counts after the column that it counted, as in Count of ID, or just as that column.

    So the name of an id is believed unless it stands where counts do: after the labels, with each of their pairs there.
    """
    if any(role_of(word)[0] == "count" for word in words(name) if word.isalpha()):
        return False
    if not is_id(name):
        return role_of(name)[0] not in (None, "count")
    is_last = sample.header.index(name) > max(map(sample.header.index, used))
    return not (is_last and len(sample.rows) == prod(len(sample.classes(one)) for one in used))


def _question(message: str) -> Mistake:
    return Mistake(
        message, f"if it does, name it with {option_hint('count')}; if each row is one case, say --count none"
    )


def _matters(sample: Sample, name: str) -> bool:
    """Whether it holds numbers that could change a result."""
    values = set(sample.values(name))
    return bool(values) and min(values) >= 0 and not (sample.whole and values == {1})


def _could_count(sample: Sample, name: str) -> bool:
    """Whole numbers, other than flags and those that number the rows."""
    values = sample.amounts(name)
    if not values or min(values) < 0 or max(values) <= 1 or not all(map(float.is_integer, values)):
        return False
    order = sorted(values) if is_id(name) else values
    return len(values) <= 2 or order != [order[0] + at for at in range(len(order))]


def _holds_shares(sample: Sample, name: str) -> bool:
    total = sum(sample.values(name))
    return sample.has_fractions(name) and (abs(total - 1) <= 0.02 or abs(total - 100) <= 0.2)


def _segments(sample: Sample, free: Sequence[str], count: str) -> tuple[list[str], list[str]]:
    """The other columns that the rows could have been grouped by, and those left over, such as ids and features."""
    others = [
        name
        for name in free
        if name != count and plain(name) not in ROW_NUMBER_NAMES and not _is_share_of(sample, name, count)
    ]
    segments = [name for name in others if sample.repeats(name)]
    # Enough features tell any rows apart, but they leave most of their combinations empty.
    if prod(len(sample.classes(name)) for name in segments) > 2 * len(sample.rows):
        segments = []
    return segments, [name for name in others if name not in segments]


def _is_share_of(sample: Sample, name: str, count: str) -> bool:
    """Whether a column is the counts again, as shares or percentages of their total."""
    shares, counts = sample.values(name), sample.values(count)
    if len(shares) != len(counts) or not sum(counts) or not _holds_shares(sample, name):
        return False
    return all(abs(one / sum(shares) - other / sum(counts)) <= 0.01 for one, other in zip(shares, counts, strict=True))


def _shows_grouping(sample: Sample, used: Sequence[str], segments: Sequence[str]) -> bool:
    """Whether no two rows are alike, although single cases would have been.

    That the rows differ says nothing when their scores, their segments or their true classes tell them apart anyway.
    It does when many share their scores and segments, and yet never their labels too.
    """
    rows = len(sample.rows)
    scores = [name for name in used if sample.has_fractions(name) or role_of(name)[0] == "score"]
    ties = rows - (len(set(zip(*map(sample.labels, [*scores, *segments]), strict=True))) or 1)
    if ties < min(LEAST_TELLING_TIES, rows // 2) or not _distinct(sample, [*used, *segments]):
        return False
    return rows <= LEAST_TELLING_TIES or not any(_distinct(sample, [name]) for name in used)


def _distinct(sample: Sample, names: Sequence[str]) -> bool:
    return len(set(zip(*map(sample.labels, names), strict=True))) == len(sample.rows)


def _one_row_a_pair(sample: Sample, used: Sequence[str]) -> bool:
    if len(used) < 2 or len(sample.rows) < 3 or any(map(sample.has_fractions, used)):
        return False
    return _distinct(sample, used) and len(sample.rows) > len(sample.classes(used[0]))
