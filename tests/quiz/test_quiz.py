"""`fourfold quiz`: sheets, banks and keys, worked again from what a student is given."""

import base64
import csv
import io
import re
import shutil
import subprocess
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from harness import REPOSITORY, snapshot, text_of

from fourfold.problems import Failure
from fourfold.quiz.setting import set_quiz

GIVEN = "Cells {{ s.tp }} {{ s.fn }} {{ s.fp }} {{ s.tn }}.\n{% claim s.precision > s.recall %}\n\n"
QUESTIONS = """\
{{ exercise(s.precision) }}

{{ exercise(s.cost(fn=30, fp=2)) }}

{{ choice("Pick <one>.", ("=right", "SECRET one"), ("wrong & worse", "SECRET two"), "third") }}

{{ exercise(s.always_negative.precision) }}

{% question %}
Why?[^asked]
{% answer %}
=SECRET({{ s.tp }})[^answered]
{% endquestion %}

[^asked]: A note.
[^answered]: SECRET three.
"""


def quiz(course, text, variants=3, seed=0, kind="html", language="en"):
    for one in ("ko", "en"):
        course.write(f"_hw.{one}.md", f"# Home/work\n\n{text}\n")
    return set_quiz(course.runner, course.root / f"content/_hw.{language}.md", variants, seed, kind)


def key_of(files):
    rows = csv.DictReader(io.StringIO(files["key.csv"].decode("utf-8-sig")))
    return {(int(row["variant"]), int(row["question"])): row["answer"] for row in rows}


def sheets_of(files):
    return [data.decode() for name, data in files.items() if name.endswith(".html")]


def cells_of(html):
    return tuple(map(int, re.search(r"Cells (\d+) (\d+) (\d+) (\d+)", html).groups()))


def failure(*arguments, **options):
    with pytest.raises(Failure) as raised:
        quiz(*arguments, **options)
    return raised.value.problems[-1]


def test_forty_sheets_differ_keep_the_claim_and_agree_with_the_key(course):
    made = quiz(course, GIVEN + QUESTIONS, 40)
    key, sheets = key_of(made.files), sheets_of(made.files)
    assert made.warnings == []
    assert len({cells_of(sheet) for sheet in sheets} - {(2, 2, 1, 5)}) == 40
    for variant, sheet in enumerate(sheets, 1):
        tp, fn, fp, tn = cells_of(sheet)
        precision = tp / (tp + fp)
        assert precision > tp / (tp + fn)
        assert all(abs(precision - slip) > 0.005 for slip in ((tp + tn) / (tp + fn + fp + tn), 1 - precision))
        assert float(key[variant, 1]) == pytest.approx(precision, abs=0.00051)
        assert key[variant, 2] == str(30 * fn + 2 * fp)
        assert key[variant, 3] in text_of(sheet)
        assert key[variant, 3].endswith(". =right")
        assert key[variant, 4] == "undefined"
        assert key[variant, 5].startswith(f"'=SECRET({tp})")
        body = sheet.split("</style>")[1]
        assert "A note." in body
        assert not re.search(f"SECRET|<script|<details|data-|{key[variant, 1]}", body)
    assert {key[variant, 3][0] for variant in range(1, 41)} == set("ABC")


def test_a_seed_fixes_the_numbers_in_each_language_and_format(course):
    def cells(**options):
        return [cells_of(sheet) for sheet in sheets_of(quiz(course, GIVEN + QUESTIONS, **options).files)]

    assert cells() == cells(language="ko") == cells(variants=5)[:3] != cells(seed=1)
    assert (
        quiz(course, GIVEN + QUESTIONS).files["key.csv"]
        == quiz(course, GIVEN + QUESTIONS, kind="moodle").files["key.csv"]
    )


def mark(question, typed):
    """As Moodle marks a numerical question: by the first answer whose tolerance holds the response."""
    for answer in question.findall("answer"):
        text = answer.findtext("text")
        if text == "*" or abs(Fraction(typed) - Fraction(text)) <= Fraction(answer.findtext("tolerance")):
            return answer.get("fraction"), answer.findtext("feedback/text")
    pytest.fail("no answer catches the rest")


def test_the_moodle_bank(course):
    files = quiz(course, GIVEN + "{{ figure.matrix(s) }}\n\n" + QUESTIONS, kind="moodle").files
    assert sorted(files) == ["hw-en.xml", "key.csv"]
    bank = ElementTree.fromstring(files["hw-en.xml"])
    kinds = ("numerical", "numerical", "multichoice", "shortanswer", "essay")
    assert [one.get("type") for one in bank] == [name for kind in kinds for name in ("category", kind, kind, kind)]
    assert bank[4].findtext("category/text") == "$course$/top/Home//work/Question 2"
    for question in bank.findall("question[name]"):
        text, [file] = question.findtext("questiontext/text"), question.findall("questiontext/file")
        assert "SECRET" not in text
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in text
        assert base64.b64decode(file.text).startswith(b"\x89PNG")
    for precision, cost in zip(bank[1:4], bank[5:8], strict=True):
        tp, fn, fp, _ = cells_of(precision.findtext("questiontext/text"))
        assert mark(precision, f"{tp / (tp + fp):.2f}")[0] == mark(precision, repr(tp / (tp + fp)))[0] == "100"
        grade, feedback = mark(precision, f"{tp / (tp + fn):.3f}")
        assert (grade, "That is the recall" in feedback) == ("0", True)
        assert [mark(cost, 30 * fn + 2 * fp + error)[0] for error in (0, 1)] == ["100", "0"]
        assert "swapped" in mark(cost, 2 * fn + 30 * fp)[1]
    options = {
        one.findtext("text"): (one.get("fraction"), one.findtext("feedback/text")) for one in bank[9].iter("answer")
    }
    assert options == {
        "=right": ("100", "<p>SECRET one</p>"),
        "wrong &amp; worse": ("0", "<p>SECRET two</p>"),
        "third": ("0", ""),
    }
    assert "SECRET" in bank[17].findtext("graderinfo/text")


def test_a_percentage_is_asked_for_marked_and_keyed_as_one(course):
    text = GIVEN + '{{ exercise(s.precision | percent(1), question="What percentage?") }}'
    files = quiz(course, text, 1, kind="moodle").files
    [_, question] = ElementTree.fromstring(files["hw-en.xml"])
    asked = question.findtext("questiontext/text")
    tp, fn, fp, _ = cells_of(asked)
    right = 100 * tp / (tp + fp)
    assert "Answer with a percentage" in asked and "Decimal places: 1 " in asked
    assert [mark(question, f"{typed:.1f}")[0] for typed in (right, right + 0.2, right / 100)] == ["100", "0", "0"]
    assert "That is the recall" in mark(question, f"{100 * tp / (tp + fn):.1f}")[1]
    assert [question.findtext(tag) for tag in ("units/unit/unit_name", "unitgradingtype")] == ["%", "0"]
    assert key_of(files) == {(1, 1): f"{right:.2f}%"}
    assert "A percentage. Decimal places: 1 " in sheets_of(quiz(course, text, 1).files)[0]
    assert "Decimal places: 1 " in sheets_of(quiz(course, "{{ exercise(s.recall | percent(0)) }}", 1).files)[0]


def test_a_sheet_needs_no_other_file(course):
    course.page("text")
    course.write("logo.png", b"not really")
    text = "![logo](logo.png) [home](index.en.md)\n\n{{ explore.matrix(s) }}\n\n{{ exercise(s.wrong) }}"
    [sheet] = sheets_of(quiz(course, text, 1).files)
    assert "<svg" in sheet
    assert {url[:5] for url in re.findall(r'(?:src|href)="([^#"][^"]*)', sheet)} == {"data:"}
    assert base64.b64encode(b"not really").decode() in sheet


def test_the_key_has_the_words_tables_and_output_of_an_open_answer(course):
    answer = (
        "Because **of**[^1] $x^2$.\n\n| a | b |\n|---|---|\n| c | d |\n\n```python run hide-code\nprint(6 * 7)\n```"
    )
    text = f"{{% question %}}\nWhy?\n{{% answer %}}\n{answer}\n{{% endquestion %}}\n\n[^1]: A note."
    assert key_of(quiz(course, text, variants=1).files) == {(1, 1): "Because of x². a b c d 42 A note."}


def test_a_question_in_a_bank_has_only_the_footnotes_that_it_shows(course):
    asked = "{% question %}\nWhy?[^own]\n{% answer %}\nSo.[^secret]\n{% endquestion %}"
    text = f"Above.[^all]\n\n{asked}\n\nBelow.[^later]\n\n{{{{ exercise(s.recall) }}}}\n\n"
    notes = "\n".join(f"[^{name}]: note-{name}" for name in ("all", "own", "secret", "later"))
    bank = ElementTree.fromstring(quiz(course, text + notes, variants=1, kind="moodle").files["hw-en.xml"])
    shown = [re.findall(r"\bnote-(\w+)", one.findtext("text")) for one in bank.iter("questiontext")]
    assert shown == [["all", "own"], ["all", "later"]]


def test_the_footnotes_of_an_answer_go_with_it_and_are_no_leak(course):
    asked = "{{ exercise(s.recall) }}\n\n{% question %}\nWhy?\n{% answer %}\nMisses.[^a]\n{% endquestion %}\n\n"
    made = quiz(course, asked + "[^a]: Accept {{ s.recall }}.[^b]\n[^b]: Or near it.", 1, kind="moodle")
    key, essay = key_of(made.files), ElementTree.fromstring(made.files["hw-en.xml"])[-1]
    assert made.warnings == []
    assert key[1, 2] == f"Misses. Accept {key[1, 1]}. Or near it."
    has_notes = {tag: "Or near it." in essay.findtext(f"{tag}/text") for tag in ("questiontext", "graderinfo")}
    assert has_notes == {"questiontext": False, "graderinfo": True}


def test_code_runs_on_each_variants_numbers(course):
    code = """```python run hide-code
import matplotlib.pyplot as plt
cells = [{{ s.tp }}, {{ s.fn }}, {{ s.fp }}, {{ s.tn }}]
print("Cells", *cells)
plt.plot(cells)
open("cells.txt", "w").write(str(cells));
```

[cells](cells.txt)

{{ exercise(py.cells[0] * 7, question="Seven times the first?") }}"""
    files = quiz(course, code, 2).files
    for sheet, answer in zip(sheets_of(files), key_of(files).values(), strict=True):
        assert int(answer) == 7 * cells_of(sheet)[0]
        assert '<img class="plot" src="data:image/png;base64,' in sheet
        assert base64.b64encode(str(list(cells_of(sheet))).encode()).decode() in sheet


def test_a_macro_sees_the_drawn_numbers(course):
    course.write("_parts.md", "{% macro cells() %}Cells {{ s.tp }} {{ s.fn }} {{ s.fp }} {{ s.tn }}{% endmacro %}")
    files = quiz(course, '{% import "_parts.md" as parts %}{{ parts.cells() }}\n\n{{ exercise(s.total) }}').files
    assert [str(sum(cells_of(sheet))) for sheet in sheets_of(files)] == list(key_of(files).values())


def test_a_claim_that_no_draw_meets_is_named(course):
    problem = failure(
        course,
        "{% claim s.tp > 0 %}\n{% claim s.tp == 2 and s.fn == 2 and s.fp == 1 and s.tn == 5 %}\n\n{{ exercise(s.f1) }}",
    )
    assert problem.place.line == 4
    assert "none of 500 draws gave variant 1" in problem.message
    assert "this claim is false" in problem.message


def test_mistakes_in_the_page(course):
    assert "asks nothing" in failure(course, GIVEN).message
    assert "this claim is false" in failure(course, "{% claim s.tp > 2 %}\n\n{{ exercise(s.f1) }}").message
    course.write("rows.csv", "y_true,y_pred\n" + "1,1\n1,0\n0,0\n0,1\n0,0\n" * 9)
    course.write("scenarios/rows.yaml", "file: ../rows.csv")
    assert "as written" in failure(course, "[Download](rows.csv)\n\n{{ exercise(rows.tp) }}").message
    code = "```python run\nopen('rows.csv').close()\n```\n\n{{ exercise(rows.tp) }}"
    assert "as written" in failure(course, code).message


def test_a_typed_result_is_reported_once_from_the_page_as_written(course):
    [warning] = quiz(course, "Precision is 0.667.\n\n{{ table.matrix(s) }}\n\n{{ exercise(s.total) }}").warnings
    assert (warning.place.line, "0.667" in warning.message) == (3, True)


def test_a_page_that_shows_its_own_answer(course):
    made = quiz(course, "{{ table.metrics(s) }}\n\n{{ exercise(s.tp) }}\n\n{{ exercise(s.f1) }}")
    assert [(warning.place.line, warning.message) for warning in made.warnings] == [
        (3, "this shows the answer to question 2 on every sheet"),
        (7, "this shows the answer to question 1 on every sheet"),
    ]


def test_the_command_repeats_itself_and_keeps_the_key_off_the_site(course, tmp_path):
    course.page("text")
    course.write("_hw.en.md", f"# Homework\n\n{GIVEN}{QUESTIONS}")
    course.build("--out", "public")
    for out in ("site/hw", "public/hw", "content/hw"):
        refused = course.invoke("quiz", "content/_hw.en.md", "--out", out)
        assert (refused.returncode, (course.root / out).exists()) == (1, False)
    for out, variants in (("one", 3), ("two", 12), ("two", 3)):
        done = course.run("quiz", "content/_hw.en.md", "--variants", variants, "--out", tmp_path / out)
        assert done.returncode == 0, done.stderr
    one, two = (
        {name: data for name, data in snapshot(tmp_path / out).items() if name[0] != "."} for out in ("one", "two")
    )
    assert one == two
    assert sorted(one) == ["hw-en-1.html", "hw-en-2.html", "hw-en-3.html", "key.csv"]


def test_git_takes_the_sheets_but_no_answers(course):
    course.page("text")
    course.write("_hw.en.md", f"# Homework\n\n{GIVEN}{QUESTIONS}")
    for kind in ("html", "moodle"):
        assert course.invoke("quiz", "content/_hw.en.md", "--format", kind, "--out", kind).returncode == 0
    subprocess.run(["git", "init", "-q"], cwd=course.root, check=True)
    added = subprocess.check_output(["git", "add", "--dry-run", "html", "moodle"], cwd=course.root, text=True)
    assert "hw-en-1.html" in added and "key.csv" not in added and ".xml" not in added


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_courses_own_homework(course, number):
    shutil.copytree(REPOSITORY / "content", course.root / "content", dirs_exist_ok=True)
    made = set_quiz(course.runner, course.root / f"content/_hw{number}.en.md", 5, 0, "html")
    assert made.warnings == []
    assert len(set(sheets_of(made.files))) == 5
