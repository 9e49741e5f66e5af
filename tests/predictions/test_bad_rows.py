"""No row is dropped or misread in silence: each fault has its line and its cause."""

import gzip
import re

import pytest

from fourfold.metrics.labels import LabelRules
from fourfold.predictions.reading import read_predictions
from fourfold.predictions.requests import Columns, PredictionsFile
from fourfold.problems import Failure, Place

HEADER = "id,y_true,y_pred,y_score,count,note\n"
GOOD = "a,1,1,0.9,2,x\nb,0,0,0.1,3,y\n"


@pytest.mark.parametrize("before", [1, 400], ids=["early", "late"])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("c,,1,0.9,2,x", "the cell in 'y_true' is empty"),
        ("c,1, ,0.9,2,x", "the cell in 'y_pred' is empty"),
        ("c,1,1,,2,x", "'y_score' has no number"),
        ("c,1,1,nan,2,x", "'y_score' has no number"),
        ("c,,,,2,", "rows lacks a value"),
        ("c,1,1,0.9,2", "has 5 fields, but the header has 6"),
        ("c,1,1,0.9,2,x,y", "has 7 fields, but the header has 6"),
        ("c,1,1,1,0.9,2,", "has 7 fields, but the header has 6"),
        ("the end", "has 1 field, but"),
        *[(f"c,1,1,{bad},2,x", f"score '{bad}' is not a number") for bad in ("hi", "-inf", "1e999", "0_5")],
        *[(f"c,1,1,0.9,{bad},x", f"count '{bad}' is not a whole") for bad in ("-1", "2.5", "nan", "1_0", "100%")],
        ("c,1,1,0.9,1000000000000001,x", "over the limit of 10^15"),
        ("c,1,1,0.9,99999999999999999999,x", "over the limit of 10^15"),
        ("c,1,1,0.9,1.000,x", "could be 1000"),
        ("c,1,0.7,0.9,2,x", "--score COL (y_score: in a scenario)"),
        ("\ufeff" + HEADER.strip(), "repeats the header"),
        ('c,1,1,0.9,2,"open', "a quoted cell in this row is not closed"),
    ],
)
def test_a_bad_row(refused, before, row, cause):
    [problem] = refused(HEADER + GOOD * before + row + "\n" + GOOD, count="count").splitlines()
    assert problem.startswith(f"shown.csv:{2 * before + 2}: ")
    assert cause in problem


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("repeats", [1, 300])
def test_lines_count_titles_empty_rows_and_cells_that_span_lines(refused, end, repeats):
    spanning = 'a,1,1,0.9,2,"one\ntwo\n\nfour"\n\n,,,,,\n'
    text = 'sep=,\n"A title\non two lines"\n\n' + HEADER + spanning * repeats + 'b,,1,0.9,2,"x\ny"\n'
    assert refused(text.replace("\n", end), count="count").startswith(
        f"shown.csv:{6 + 6 * repeats}: the cell in 'y_true'"
    )


def test_ten_bad_rows_are_reported_in_one_run(refused):
    problems = refused("y_true,y_pred\n" + "1,1\n0\n" * 50)
    assert re.findall(r"csv:(\d+)", problems) == [str(line) for line in range(3, 23, 2)]


@pytest.mark.parametrize("footer", ["Total,1,1,0.5,5,", "합계,4,3,,,", ",Total:,,,5,", "Mean,0.5,0.5,0.5,2,"])
@pytest.mark.parametrize("before", [1, 400])
def test_a_footer_of_totals(refused, footer, before):
    [problem] = refused(HEADER + GOOD * before + footer + "\n" + ",,,,,\n" * 1200, count="count").splitlines()
    assert problem.startswith(f"shown.csv:{2 * before + 2}: this last row")


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("", "1: this file is empty"),
        ("\n,,\n", "1: this file is empty"),
        ("Title\ny_true,y_pred\n\n", "2: there is a header, but no rows"),
        ("1,0\n0,0\n", "1: this row looks like data, so the file has no header"),
        ("True,False\nTrue,True\nFalse,False\n", "1: this row looks like data, so the file has no header"),
        ("1,0\ny_true,y_pred\n0,0\n1,1\n", "1: this row looks like data, but is above the header"),
        (
            "y_true,y_pred\n-,-\n0,0\n1,1\n",
            "2: this row, with '-' as its label, looks like part of the header",
        ),
        ("y_true,y_pred\n실제,예측\n0,0\n1,1\n", "2: this row, with '실제' as its label"),
        ("y_true y_pred\n1 0\n", "1: there is only one column"),
        ("y_true,y_score\n1,0,9\n", "2: this row has 3 fields"),
        ("y_true,y_pred,\n1,0,\n1,1,\n1,0,1\n", "4: this row has 3 fields"),
        ("y_true\ty_score\n1\t1,234\n", "2: '1,234' could be 1234"),
        ("y_true,y_pred,count\n1,1,0\n", "1: the counts in 'count' add up to 0"),
        (
            "y_true,y_pred,count\n" + "".join(f"{n % 5},{n // 5},1e15\n" for n in range(10)),
            "1: the counts in 'count' add up to 10,",
        ),
        (
            "y_true,y_pred\n" + "".join(f"c{n},c0\n" for n in range(5000)),
            "1002: by this row the column 'y_true'",
        ),
        (gzip.compress(b"y_true,y_pred\n1,1\n", mtime=0), "1: this"),
        ("y_true,y_pred\n1,1\n".encode("utf-16-le"), "1: this"),
        ("실제,예측\n불량,정상\n".encode("utf-16-le"), "1: this"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_file_that_cannot_be_used(refused, content, start):
    assert refused(content).startswith("shown.csv:" + start)


def test_a_thousand_classes_are_allowed(read):
    matrix = read("y_true,y_pred\n" + "".join(f"{n},{n}.0\n" for n in range(1000))).scenario.matrix
    assert (len(matrix.labels), matrix.correct) == (1000, 1000)


def test_label_rules_point_at_the_row(refused):
    text = "y_true,y_pred\n" + "cat,dog\n" * 900 + "Cat,fox\n"
    assert refused(text).startswith("shown.csv:902: the labels 'cat' and 'Cat' differ")
    assert refused(text, labels=("cat", "dog")).startswith("shown.csv:902: the label 'fox'")


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_a_path_that_is_no_file(tmp_path, name):
    with pytest.raises(Failure) as failure:
        read_predictions(PredictionsFile("p.csv", Columns(), LabelRules(Place("p.csv"))), lambda _: tmp_path / name)
    assert failure.value.problems[0].message.startswith("cannot read this file")
