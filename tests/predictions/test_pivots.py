"""Tables as spreadsheets and pandas summarise them: flat pivots, totals, matrices and reports."""

from io import BytesIO

import pandas as pd
import pytest
from known_predictions import PRED, RIGHT, ROWS, TRUE, csv
from openpyxl import Workbook

COUNTS = (43, 10, 21, 126)
PAIRS = ("1,1", "1,0", "0,1", "0,0")


def pivot(name, amounts):
    return f"실제,예측,{name}\n" + "".join(f'{pair},"{one}"\n' for pair, one in zip(PAIRS, amounts, strict=True))


def by_branch(**branches):
    rows = (f"{name},{pair},{n}\n" for name, counts in branches.items() for pair, n in zip(PAIRS, counts, strict=True))
    return "지점,실제,예측,건수\n" + "".join(rows)


@pytest.mark.parametrize(
    ("name", "form", "scale"),
    [
        *((name, "{}", 1) for name in ("개수 : 번호", "개수 : ID", "Count of ID", "Count of Actual", "id")),
        ("고객수", "{:,}", 100),
        ("건수", "{}건", 1),
    ],
)
def test_the_counts_of_a_flat_pivot_are_never_ignored(read, refused, name, form, scale):
    text = pivot(name, [form.format(count * scale) for count in COUNTS])
    assert f"'{name}' may count" in refused(text)
    assert read(text, count=name).scenario.counts == tuple(count * scale for count in COUNTS)


def test_thousands_marks_under_a_name_for_counts(read):
    assert read(pivot("n", ["4,300", 100, 210, "12,600"])).scenario.counts == (4300, 100, 210, 12600)


def test_a_multiplier_is_no_unit(refused):
    text = pivot("고객수", ["4만", "1만", "2만", "12만"])
    assert "may count" in refused(text) and "'4만' is not a whole number" in refused(text, count="고객수")


@pytest.mark.parametrize(
    "text",
    [
        csv(id=[17, 4, 92, 33], y_true=[1, 1, 0, 0], y_pred=[1, 0, 1, 0]),
        pivot("id", [3, 1, 4, 2]),
        pivot("seat", ["12A", "3B", "7C", "9A"]),
        pivot("학년", ["2학년", "3학년", "3학년", "2학년"]),
        pivot("length", ["1.234", "2.500", "3.125", "4.000"]),
    ],
)
def test_four_single_cases(read, text):
    assert read(text).scenario.counts == (1, 1, 1, 1)


@pytest.mark.parametrize("options", [{}, {"count": "건수", "skip_missing": True}])
def test_outer_labels_written_once_are_not_missing(refused, options):
    assert "the label above them" in refused("실제,예측,건수\n1,1,43\n,0,10\n0,1,21\n,0,126\n", **options)


def test_grouped_rows_with_missing_labels(read):
    scenario = read(pivot("건수", COUNTS) + ",1,5\n,0,3\n", count="건수", skip_missing=True).scenario
    assert (scenario.counts, scenario.skipped) == (COUNTS, 8)


def test_merged_labels_belong_to_each_of_their_rows(read):
    table = pd.DataFrame({"실제": [1, 1, 0, 0], "예측": [1, 0, 1, 0], "건수": COUNTS})
    table.set_index(["실제", "예측"]).to_excel(saved := BytesIO(), startrow=2, startcol=1)
    assert read(saved.getvalue()).scenario.counts == COUNTS


@pytest.mark.parametrize(
    ("rows", "merged", "options", "line"),
    [
        (
            [["actual", "predicted", "count", "note"], [1, 1, 5, "a"], [None, None, None, "b"], [0, 1, 2, "c"]],
            "A2:A3 B2:B3 C2:C3",
            {"count": "count"},
            3,
        ),
        ([["actual", "Predicted"], [None, "cat", "dog"], ["cat", 5, 1], ["dog", 1, 5]], "A1:A2 B1:C1", {}, 2),
    ],
    ids=["one tall row", "a heading"],
)
def test_other_merged_cells_add_no_case(refused, rows, merged, options, line):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged.split():
        book.active.merge_cells(cells)
    book.save(saved := BytesIO())
    assert refused(saved.getvalue(), **options).startswith(f"shown.csv:{line}: ")


@pytest.mark.parametrize(("name", "line"), [("", 302), ("합계", 2), ("everything", 100)])
def test_a_row_of_sums(refused, name, line):
    lines = csv(site=ROWS % 2, y_true=TRUE, y_pred=PRED).splitlines()
    lines.insert(line - 1, f"{name},{TRUE.sum()},{PRED.sum()}")
    assert refused("\n".join(lines)).startswith(f"shown.csv:{line}: '{TRUE.sum()}' is the sum of the other rows")


def test_a_row_of_sums_below_counts(refused):
    assert "looks like totals" in refused(pivot("건수", COUNTS) + "2,2,200\n")


@pytest.mark.parametrize(
    ("true", "pred"),
    [([0, 0, 1, 1, 2], [0, 1, 0, 1, 2]), ([10, 20, 30], [10, 20, 30]), ([0, 1, 1, 1, 3], [0, 1, 1, 0, 3])],
)
def test_a_rare_class_is_no_sum(read, true, pred):
    assert read(csv(y_true=true, y_pred=pred)).scenario.matrix.total == len(true)


@pytest.mark.parametrize("name", ["합계", "전체", "전국", ""])
def test_a_group_of_sums(read, refused, name):
    text = by_branch(서울=(20, 5, 10, 65), 부산=(23, 5, 11, 61), **{name: COUNTS})
    for options in ({}, {"by": "지점"}):
        assert refused(text, **options).startswith(f"shown.csv:10: the rows with '{name}' in '지점' add up the others")
    assert read(text, by="none").scenario.matrix.total == 400


@pytest.mark.parametrize("more", [{}, {"c": (40, 11, 19, 130)}, {"c": (40, 10, 20, 130)}, {"All": (9, 9, 9, 99)}])
def test_groups_that_are_no_sums(read, more):
    text = by_branch(a=(20, 5, 10, 65), b=(20, 5, 10, 65), **more)
    assert read(text).scenario.matrix.total == 200 + sum(map(sum, more.values()))


def test_a_matrix_with_empty_cells_for_zero(read):
    for text in (
        "실제\\예측,A,B,C,총합계\nA,10,,2,12\nB,1,8,,9\nC,,3,7,10\n총합계,11,11,9,31\n",
        "실제\\예측,A,B,C\nA,10,,2\nB,1,8,\nC,,3,7\n",
    ):
        assert read(text).scenario.matrix.cells == ((10, 0, 2), (1, 8, 0), (0, 3, 7))


@pytest.mark.parametrize(
    "text",
    [
        ",,예측,예측\n,,정상,불량\n실제,정상,126,21\n실제,불량,10,43\n",
        "혼동 행렬,,,\n,,예측,\n,,정상,불량\n실제,정상,126,21\n,불량,10,43\n",
        ",,Actual,\n,,정상,불량\nPredicted,정상,126,10\n,불량,21,43\n",
        ",,예측,,합계\n,,정상,불량,\n실제,정상,126,21,147\n,불량,10,43,53\n합계,,136,64,200\n",
    ],
)
def test_a_matrix_with_outer_headings(read, text):
    assert read(text, positive="불량").scenario.counts == COUNTS


@pytest.mark.parametrize(
    "text",
    [
        ",precision,recall,f1-score,support\n0,0.5,0.5,0.5,2.0\n1,0.7,0.7,0.7,3.0\naccuracy,0.6,0.6,0.6,0.6\n",
        ",0,1,accuracy\nprecision,0.5,0.7,0.6\nrecall,0.5,0.7,0.6\nf1-score,0.5,0.7,0.6\nsupport,2,3,0.6\n",
        "      precision    recall  f1-score   support\n\n   0       0.50      0.50      0.50         2\n",
    ],
)
def test_a_classification_report_is_a_summary(refused, text):
    assert "a summary of results, which holds no predictions" in refused(text)


def test_metrics_beside_predictions_are_no_report(read):
    text = csv(y_true=TRUE, y_pred=PRED, precision=0.5, recall=0.5, support=9)
    assert read(text).scenario.matrix.correct == RIGHT.sum()
