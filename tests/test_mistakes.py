"""Each mistake gets one message, with the author's file, line and cause."""

import pytest
from harness import COUNTS, text_of

RUN = "```python run\nx = 1\n{}\n```"


def only(course):
    (problem,) = course.problems()
    assert problem.hint
    return str(problem.place), f"{'warning' if problem.warning else 'error'}: {problem.message} / {problem.hint}"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("{{ s.recal }}", 3, "did you mean 'recall'"),
        ("a\n{{ s.baseline.acuracy | percent }}", 4, "did you mean 'accuracy'"),
        ("{{ s.recall | percnt }}", 3, "did you mean 'percent'"),
        ("a\n{{ s.tp / s.total | percent }}", 4, "in brackets"),
        ("{% set miss = 1 - s.recall | digits(1) %}", 3, "in brackets"),
        ("{{ s.recall | digits(2) * 100 }}", 3, "in brackets"),
        ("{{ s.y_true | length }}", 3, "not a list"),
        ("{{ s.y_pred[0] }}", 3, "not a list"),
        ("{{ s.y_true | select('eq', 1) | list }}", 3, "not a list"),
        ("{% for label in s.y_true %}a{% endfor %}", 3, "not a list"),
        ("{{ s.times(9).y_true.count('1') }}", 3, "has no 'count'"),
        ("{{ 1 in s.y_true }}", 3, "not a list"),
        ("{% claim s.y_true != [1, 0] %}", 3, "not a list"),
        ("{% for i in range(2) %}{% set z = i %}{% endfor %}{{ z }}", 3, "inside a loop"),
        ("{{ len([1]) }}", 3, "| length"),
        ("{% if true %}a{% else if false %}b{% endif %}", 3, "elif"),
        ("{{ figur.cards(s) }}", 3, "did you mean 'figure'"),
        ("{{ figure.card(s) }}", 3, "did you mean 'cards'"),
        ("{{ figure.cards(ss) }}", 3, "unknown name 'ss' / did you mean 's'"),
        ('{{ figure.cards(s, "recal") }}', 3, "did you mean 'recall'"),
        ('{{ figure.cards(s, captoin="a") }}', 3, "did you mean 'caption'"),
        ('{{ figure.matrix(s, highlight="xp") }}', 3, "no cell 'xp'"),
        ("{{ figure.roc(s) }}", 3, "has no scores"),
        ("{{ figure.cards }}", 3, "must be called"),
        ("{{ s.민감도 }}", 3, "did you mean 'recall'"),
        ('{{ figure.cards(s, caption="the "recall" of it") }}', 3, "write a quotation mark as"),
        ("{{ s.recall() }}", 3, "is a value, not a function"),
        ("{{ s.cost(10, 1) }}", 3, "write cost(fn=..., fp=...)"),
        ("{{ figure.cards(s, recall) }}", 3, '"recall"'),
        ('{{ figure.cards(s, caption="{{ s.tp }}") }}', 3, "join the value on with ~"),
        ("{% claim s.recall = 0.5 %}\n", 3, "write =="),
        ("{% claim s.recall > 50% %}\n", 3, "as a decimal"),
        ("{% claim s.precision == 0.667 %}", 3, "round(3)"),
        ("{% question %}\na\n{% endquestion %}", 3, "no {% answer %}"),
        ("{% if s.recal %}{% set x = 1 %}{% endif %}\n{{ x }}", 3, "did you mean 'recall'"),
        ("{% filter upper %}a{% endfilter %}", 3, "cannot be applied"),
        ("```run python\n1\n```", 3, "language comes first"),
        ("<!-- b", 3, "never closed"),
        ("[a](no such.ko.md)", 3, "no such page"),
        ('<div><img\n src="gone.png"></div>', 3, "no such file"),
        ("{{ s }}", 3, "whole scenario"),
        ("{{ nothing | percent }}", 3, "unknown name 'nothing'"),
        ("{{ nothing.recall }}", 3, "unknown name 'nothing'"),
        ("{{ s.brier }}", 3, "has no scores"),
        ("{{ '%.2f' | format(s.f1) }}", 3, "digits(2)"),
        ("{% set t = ss %}\n{{ t.recall }} {{ t.f1 }}\n{% claim t.tp > 1 %}", 3, "unknown name 'ss'"),
        ("{% for x in nothing %}\n{% endfor %}", 3, "unknown name 'nothing'"),
        ("{% clam s.tp > 1 %}", 3, "did you mean 'claim'"),
        ("a\n\n{{ s.recall }", 5, "unexpected '}'"),
        ("a\n{{ s.recall\n\nmore text", 4, "never closed"),
        ("{% if s.tp %}\n\na\n\nb", 3, "endif"),
        ("{% set x = 1 %}\n{% set y = 2 %}\n{% claim s.recall > 0.5 %}", 5, "false: s.recall is 0.500"),
        ("{% set t = s.baseline %}{% claim t.cost(fn=2, fp=1) < s.tp %}", 3, "t.cost(fn=2, fp=1) is 8, s.tp is 2"),
        ("{% set best = ['tree'] %}{% claim s.tp > 1 and best[-1] == 'forest' %}", 3, "best[-1] is 'tree'"),
        ("{% claim s.f1 == 0.571 %}", 3, "s.f1 is 0.571 (4/7)"),
        ("{% claim s.baseline.precision < 1 %}", 3, "s.baseline.precision is undefined"),
        ("{% claim s.recall %}", 3, "true or false"),
        ('{% include "_gone.md" %}', 3, "no file '_gone.md'"),
        ('{% include "index.ko.md" %}', 3, "includes or calls itself"),
        (RUN.format("1 / 0"), 5, "ZeroDivisionError: division by zero"),
        (RUN.format("def f():\n    return xx\nf()"), 6, "did you mean 'x'"),
        (RUN.format("print(("), 5, "SyntaxError"),
        (RUN.format("raise SystemExit(0)"), 5, "calls exit"),
        (RUN.format("import os; os._exit(0)"), 4, "ended its process"),
        (RUN.format("input()"), 5, "waits for input"),
        (RUN.format("while True: print('x' * 1000)"), 5, "limit of 1 MB"),
        (RUN.format("print({{ s.tpp }})"), 5, "did you mean 'tp'"),
        ("```python run\nprint(1)", 3, "never closed"),
        ("```python runn\nprint(1)\n```", 3, "did you mean 'run'"),
        ("```bash run\nls\n```", 3, "only Python"),
        ("> [!WARNNG]\n> a", 3, "did you mean 'WARNING'"),
        ("$\\fracc{1}{2}$", 3, "unknown command \\fracc"),
        ("## a {#x}\n## b {#x}", 4, "already used"),
        ("| a |\n|---|\n| {{ figure.cards(s) }} |", 5, "cannot stand here"),
        ("a\nb [link](gone.ko.md)", 4, "no such page"),
        ("## Recall\n\n[link](#recal)", 5, "did you mean 'recall'"),
        ("![image](gone.png)", 3, "no such file"),
        ('<p>\n<img src="gone.png">\n</p>', 4, "no such file"),
        ("[secret](../secret.txt)", 3, "outside content/"),
    ],
)
def test_a_mistake_on_a_page(course, text, line, cause):
    course.alone(text)
    place, said = only(course)
    assert place == f"content/index.ko.md:{line}"
    assert said.startswith("error") and cause in said


@pytest.mark.parametrize(
    ("code", "line"), [("while True: pass", 5), ("import time; time.sleep(60)", 5), ("9 ** 9 ** 9 ** x", 4)]
)
def test_code_that_never_ends(course, code, line):
    course.alone(RUN.format(code))
    course.write("course.yaml", "title: T\nlanguages: [ko]\ntimeout: 0.5")
    place, said = only(course)
    assert place == f"content/index.ko.md:{line}" and "time limit of 0.5 s" in said


@pytest.mark.parametrize(
    ("yaml", "line", "cause"),
    [
        (COUNTS + "postive: 1", 6, "did you mean 'positive'"),
        (COUNTS + "  fp: 2", 6, "'fp' is given twice, first on line 4"),
        (COUNTS + "  FP: 2", 6, "given twice"),
        (COUNTS.replace("  fn", "\tfn"), 3, "tab"),
        (COUNTS.replace("tp: 2", "tp: -1"), 2, "cannot be negative"),
        (COUNTS.replace("tp: 2", "tp: 2.5"), 2, "whole number"),
        (COUNTS.replace("tp: 2", "tp: 1.820"), 2, "thousands"),
        (COUNTS.replace("tp: 2", "tp: 1e16"), 2, "10^15"),
        (COUNTS.replace("tp: 2", "tp:"), 2, "empty"),
        ("counts: {tp: 0, fn: 0, fp: 0, tn: 0}", 1, "no rows"),
        ("y_true: []\ny_pred: []", 1, "no rows"),
        ("", 1, "no rows"),
        ("counts: {tp: 2, fn: 2, fp: 1}", 1, "lacks tn"),
        ("counts: {tp: 2, fn: 2, fp: 1, tn: 1,820}", 1, "a comma has split a number"),
        ("tp: 2\nfn: 2", 1, "belongs under 'counts'"),
        ("y_true: [1, 0, 1]\ny_pred: [1, 0]", 2, "'y_true' has 3 values but 'y_pred' has 2"),
        ("y_true: [1, 0\ny_pred: [1, 0]", 1, "not valid YAML"),
        ("labels: [a, b]\ny_true: [a, b]\ny_pred:\n- a\n- c", 5, "'c' is in the data but not in 'labels'"),
        ("y_true: [spam, Spam]\ny_pred: [spam, spam]", 1, "differ only in letter case"),
        ("y_true: [1, 0]\ny_pred: [0.9, 0.2]", 2, "y_score"),
        ("y_true: [a, b]\ny_score: [0.9, 0.2]", 1, "which class is a high score for"),
        ("y_true: [a, b]\ny_pred: [a, b]\npositive: c", 3, "not among the labels 'a', 'b'"),
        ("y_true: [a, b, c]\ny_score: [0.9, 0.2, 0.1]", 1, "'a', 'b', 'c'"),
        ("labels: [a, b]\n" + COUNTS, 2, "add 'positive:' with one of 'a', 'b'"),
        ("labels: [a, b]\nmatrix:\n- [1, 2]\n- [1,820, 4]", 4, "this row has 3 counts"),
        (COUNTS + "y_true: [1]", 6, "does not go with"),
        ("title: {ko: 가, 나, en: a}\n" + COUNTS, 1, "a comma has split this text"),
        ("y_true: [a, b]\ny_pred: [1, 0]", 2, "no label is in both"),
        ("file: gone.csv", 1, "no file content/scenarios/gone.csv"),
    ],
)
def test_a_mistake_in_a_scenario(course, yaml, line, cause):
    course.write("scenarios/s.yaml", yaml)
    course.page("{{ s.recall }} {{ figure.cards(s) }} {% claim s.tp > 1 %}")
    place, said = only(course)
    assert place == f"content/scenarios/s.yaml:{line}"
    assert said.startswith("error") and cause in said


@pytest.mark.parametrize(
    ("yaml", "line", "cause"),
    [
        ("languages: [ko]", 1, "no 'title'"),
        ("title: T\nlanguages: [kr, en]", 2, "no strings for the language 'kr'"),
        ("title: T\nurl: example.org", 2, "https://"),
        ("title: T\ndigit: 2", 2, "did you mean 'digits'"),
        ("title: {ko: 제목}", 1, "warning: the title has no 'en' text"),
    ],
)
def test_a_mistake_in_the_settings(course, yaml, line, cause):
    course.page("a")
    course.write("course.yaml", yaml)
    place, said = only(course)
    assert place == f"content/course.yaml:{line}" and cause in said


@pytest.mark.parametrize(("labels", "cause"), [("a, b, b", "name it with 'positive:'"), ("a, b, c", "'a', 'b', 'c'")])
def test_precision_needs_a_positive_class(course, labels, cause):
    course.write("scenarios/s.yaml", f"y_true: [{labels}]\ny_pred: [{labels}]")
    course.alone("{{ s.accuracy }} {{ s.precision }}")
    assert cause in only(course)[1]


def test_a_bad_row_of_a_predictions_file(course):
    course.write("scenarios/s.yaml", "file: ../p.csv")
    course.write("p.csv", "y_true,y_pred\n1,1\n0,\n")
    course.page("{{ s.recall }}")
    assert only(course)[0] == "content/p.csv:3"


def test_a_mistake_in_an_included_file_or_an_override(course):
    course.write("_note.md", "fine\n{{ s.recal }}")
    course.page('{% include "_note.md" %}')
    assert only(course)[0] == "content/_note.md:2"
    course.write("_note.md", "fine")
    course.write("../templates/html/page.html", "<p>\n{{ bodi }}")
    assert only(course) == ("templates/html/page.html:2", "error: unknown name 'bodi' / did you mean 'body'?")


def test_two_pages_with_one_address(course):
    course.alone("a")
    course.write("01-a.ko.md", "# a")
    course.write("02-A.ko.md", "# a")
    place, said = only(course)
    assert place == "content/02-A.ko.md:1" and "content/01-a.ko.md would share the address" in said


def test_a_link_cannot_publish_a_file_from_outside(course):
    course.write("../secret.txt", "secret")
    (course.root / "content/inside.txt").symlink_to(course.root / "secret.txt")
    course.alone("[a](inside.txt)")
    assert "outside content/" in only(course)[1]


def test_every_problem_comes_in_one_run_and_nothing_is_published(course):
    course.write("scenarios/t.yaml", "postive: 1")
    course.alone(
        "{{ s.recal }}\n{% if s.tpp %}a{% endif %}\n{% claim s.tp > 5 %}\n\n[a](b.png)\n\n" + RUN.format("1 / 0")
    )
    done = course.run("build")
    assert done.returncode == 1 and "Traceback" not in done.stderr and not (course.root / "site").exists()
    places = [line.split(": ")[0] for line in done.stderr.splitlines() if line.startswith("content")]
    assert places == [*(f"content/index.ko.md:{line}" for line in (3, 4, 5, 7, 11)), "content/scenarios/t.yaml:1"]
    assert "     3 | {{ s.recal }}\n  hint: did you mean 'recall'?" in done.stderr


def test_check_fails_on_a_warning_and_annotates_it(course):
    course.alone("F1 점수는 60%입니다.")
    done = course.run("check", env={"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(course.root)})
    assert done.returncode == 1 and not (course.root / "site").exists()
    assert done.stdout.startswith("::warning file=content/index.ko.md,line=3::60%25 is typed")
    assert done.stderr.splitlines()[:3] == course.build().stderr.splitlines()


def test_a_wrong_call_exits_with_2(course):
    assert [course.run(*call).returncode for call in (["biuld"], ["build", "--format", "pdf"], ["figures"])] == [
        2,
        2,
        2,
    ]


def test_an_untranslated_page_is_shown_in_the_other_language(course):
    course.page("a")
    course.write("01-only.ko.md", "# 하나\n\n{{ s.recall.name }}")
    assert only(course)[0] == "content/01-only.ko.md:1"
    page = course.files()["en/only.html"].decode()
    assert '<html lang="en"' in page and "has not been translated" in text_of(page)
    assert 'lang="ko"' in page[page.index("<main") : page.index("<p>재현율")]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("recall_ko.md", "name it recall.ko.md"),
        ("02-recall.md", "name it 02-recall.ko.md"),
        ("recall.ko.md.txt", "name it recall.ko.md"),
        ("../templates/custom.css", "move it to templates/assets/custom.css"),
    ],
)
def test_a_file_that_would_be_ignored_by_mistake(course, name, hint):
    course.alone("a")
    course.write(name, "# a")
    assert hint in only(course)[1]


@pytest.mark.parametrize("name", ["index.ko.md", "_part.md", "scenarios/s.yaml", "../templates/assets/custom.css"])
def test_a_conflict_from_a_merge_is_an_error_in_any_source(course, name):
    conflict = "<<<<<<< HEAD\n# a\n=======\n# b\n>>>>>>> theirs\n"
    course.alone('{{ s.tp }}\n\n{% include "_part.md" %}')
    course.write("_part.md", "".join(f" {line}\n" for line in ["```", *conflict.splitlines(), "```"]))
    assert course.problems() == []
    path = course.write(name, f"\n{conflict}")
    (problem,) = course.problems()
    assert (course.root / problem.place.path, problem.place.line) == (path, 2)
    assert not problem.warning and "conflict from a merge" in problem.message
