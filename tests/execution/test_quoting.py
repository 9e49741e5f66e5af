"""`py.NAME` and `scenario(...)`."""

import re

import pytest
from harness import REPOSITORY, text_of

CODE = """```python run hide
import numpy as np, pandas as pd
from collections import Counter
from scipy.stats import binomtest, ttest_1samp
from sklearn.dummy import DummyClassifier
y = pd.Series([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], index=range(10, 20))
pred = np.array([1, 1, 0, 0, 1, 0, 0, 0, 0, 0])
proba = np.array([.9, .8, .4, .1, .7, .3, .2, .2, .1, .1])
model = DummyClassifier()
mixed = {"model": model, "score": np.float32(0.1), "n": np.int64(3), "ok": np.True_}
df = pd.DataFrame({"origin": ["<b>", "b", "b"], "count": [1, 2, 4], "model": model})
precision, nan, words, test = 2 / 3, float("nan"), Counter("aab"), ttest_1samp([1, 2, 4], 0)
huge, letters = np.zeros(2_000_000), {"c", "a", "b"}
```

"""
LINE = CODE.count("\n") + 3


@pytest.fixture
def said(course):
    return lambda text, language="en": text_of(course.rendered(CODE + text, language=language))


def test_values_and_their_methods(said):
    cases = {
        "{{ py.mixed.score | digits(12) }} {{ py.mixed.n }} {{ py.mixed.ok }}": "0.100000000000 3 True",
        "{{ py.nan }} {{ py.nan is undefined }} {{ py.nan + 1 }}": "undefined True undefined",
        "{{ py.precision == s.precision }} {{ py.precision - s.recall }}": "True 0.167",
        "{{ py.df.origin[0] }} {{ py.df['count'].sum() }} {{ py.df.shape[0] }}": "<b> 7 3",
        "{{ py.df.groupby('origin')['count'].mean().b }}": "3.000",
        "{{ (py.y == py.pred).mean() }} {{ (1 - py.proba).max() }} {{ (py.proba > s.recall).sum() }}": "0.700 0.900 3",
        "{{ py.proba[:2] | join('/') }} {{ py.proba | last }} {{ py.pred | sum }}": "0.900/0.800 0.100 3",
        "{% for k, v in py.y.value_counts().items() %}{{ k }}:{{ v }};{% endfor %}": "0:6;1:4;",
        "{{ py.words.most_common(1)[0][1] }} {{ py.letters | join }} {{ py.test.pvalue }}": "2 abc 0.118",
        "{{ py.proba.mean().round(1) }} {{ py.proba.dtype }} {{ {0.9: 'top'}[py.proba.max()] }}": "0.4 float64 top",
        "{{ (py.proba / 7).round(2)[0] }} {{ py.proba.round(decimals=1)[:2] }}": "0.13 [0.9, 0.8]",
        "{{ py.proba.round(1).mean() }}": "0.380",
        "{% if py.pred.any() %}{{ 'n=' ~ py.pred.size }}{% endif %}": "n=10",
    }
    assert said("\n\n".join(f"{text} ¶" for text in cases)).split("¶")[:-1] == [
        f"{' ' if at else ''}{shown} " for at, shown in enumerate(cases.values())
    ]


def test_particles_follow(said):
    assert said("{{ py.precision }}는 {{ py.pred.sum() }}를 {{ py.df.shape[0] - 1 }}이", "ko") == "0.667은 3을 2가"


def test_the_table_in_the_manual(course):
    manual = (REPOSITORY / "docs/code.md").read_text("utf-8")
    code = re.search(r"After\n\n```python\n(.*?)```", manual, re.DOTALL)[1]
    rows = re.findall(r"^\| `(\{[{%].*\})` \| (.*) \|$", manual, re.MULTILINE)
    assert len(rows) > 10
    for written, promised in rows:
        text = f"```python run hide\n{code}```\n\n" + written.replace("\\|", "|")
        assert text_of(course.rendered(text, language="en")) == promised


def test_a_scenario_from_the_code(course, said):
    text = "{% set m = scenario(py.y, py.pred, y_score=py.proba, title='Mine') %}"
    assert said(text + "{{ m.title }} {{ m.recall }} {{ m.roc_auc }} {{ m.at(0.4).tp }}") == "Mine 0.500 0.750 3"
    assert said("{{ scenario(['a', 'b'], ['a', 'a'], positive='b').fn }}") == "1"
    page = course.rendered(f"{CODE}{text}\n\n{{{{ figure.cards(m) }}}}\n\n{{{{ exercise(m.recall) }}}}")
    assert ">0.500</text>" in page and "exercise" in page


def test_a_name_is_as_the_blocks_above_left_it(course):
    block = "```python run hide\n{}\n```\n\n"
    course.write("_part.md", block.format("x.append(9)") + "{{ py.x }}\n")
    text = block.format("x = [1]") + "{% macro now() %}{{ py.x }}{% endmacro %}{{ now() }}\n\n"
    text += "{% for n in (2, 3) %}\n" + block.format("x.append({{ n }})") + "{{ now() }}\n\n{% endfor %}\n"
    text += "{% if false %}\n" + block.format("x = 0") + '{% endif %}\n\n{% include "_part.md" %}'
    assert text_of(course.rendered(text)) == "[1] [1, 2] [1, 2, 3] [1, 2, 3, 9]"


def test_a_tag_that_uses_py_may_stand_right_above_a_block(course):
    tags = [
        "{% set n = py.x %}",
        "{% claim py.x > 0 %}",
        "{% if py.x %}{% endif %}",
        "{% with n = py.x %}{% endwith %}",
    ]
    text = "```python run hide\nx = 1\n```\n" + "".join(f"{tag}\n```python run hide\nx += 1\n```\n" for tag in tags)
    assert text_of(course.rendered(text + "\n{{ py.x }}")) == "5"


def test_every_mistake_is_reported_in_one_run_on_its_own_line(course):
    mistakes = {
        "{{ py.model }}": "a DummyClassifier, which prose cannot use",
        "{{ py.model.classes_ }}": "give it a name",
        "{{ py.mixed.model }}": "a DummyClassifier",
        "{{ py.later }}": "further down",
        "{{ py.precison }}": "did you mean 'precision'",
        "{{ py.df }}": "last line of a block",
        "{{ py.df.orign }}": "did you mean 'origin'",
        "{{ py.pred[99] }}": "IndexError",
        "{{ py.pred.mean }}": "must be called",
        "{{ py.pred.sort() }}": "belongs in code",
        "{{ py.df.dropna(inplace=true) }}": "only reads",
        "{{ py.huge | length }}": "10 MB",
        "{{ py }}": "py.",
        "{% claim py.precision > 0.9 %}": "py.precision is 0.667",
        "{% claim py.pred > 0 %}": "true or false",
        "{{ scenario(py.y, py.pred[:3]).f1 }}": "3",
        "{{ scenario(py.y, py.pred, treshold=1).f1 }}": "did you mean 'threshold'",
        "{{ s.recal }}": "did you mean 'recall'",
    }
    course.alone(CODE + "\n\n".join(mistakes) + "\n\n```python run\nlater = 1\n```", "en")
    found = {problem.place.line: f"{problem.message} {problem.hint}" for problem in course.problems()}
    assert list(found) == list(range(LINE, LINE + 2 * len(mistakes), 2))
    for text, cause in zip(found.values(), mistakes.values(), strict=True):
        assert cause in text


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("```python run\nx = 1\n```\n\n```python run\nprint({{ py.x }})\n```", 8, "name by itself"),
        ("```python run\nx = 1\n```\n{% set n = py.x %}\n```python run\n\nprint({{ n }})\n```", 9, "name by itself"),
        ("```python run\nx = 1\n```\n\n```python run\nprint(py.x)\n```", 8, "name by itself"),
        ("```python run\nx = 1\n```\n{% if py.x %}\n```python run\nprint(2)\n```\n{% endif %}", 7, "depends on py"),
        ("{{ py.x }}", 3, "has none"),
        ("```python run\nx = 1 / 0\n```\n\n{{ py.x }} {% claim py.x > 1 %}", 4, "ZeroDivisionError"),
    ],
)
def test_code_cannot_depend_on_its_own_results(course, text, line, cause):
    course.alone(text)
    [problem] = course.problems()
    assert problem.place.line == line and cause in problem.message + problem.hint


def test_a_number_typed_in_a_caption_is_noticed(course):
    block = '```python run caption="Recall is {}"\nrecall = 0.625\n```'
    course.alone(block.format("{{ py.recall }}"), "en")
    assert course.problems() == []
    course.alone(block.format("0.625"), "en")
    [problem] = course.problems()
    assert problem.warning and problem.place.line == 3


def test_translations_are_compared_by_what_they_quote(course):
    code = "```python run\nscores = {{'{0}': 0.5, '{1}': 0.25}}\n```\n\n{{{{ py.scores['{2}'] }}}}"
    course.page(code.format("가", "나", "가"), code.format("a", "b", "a"))
    assert course.problems() == []
    course.page(code.format("가", "나", "가"), code.format("a", "b", "b"))
    assert course.problems()


def test_an_edit_to_prose_runs_no_code_and_imports_only_what_it_must(course, tmp_path):
    log = tmp_path / "imports"
    hook = f"lambda event, what: event == 'import' and open({str(log)!r}, 'a').write(what[0] + ' ')"
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.addaudithook({hook})")
    text = CODE + "{{ py.df['count'].mean() }} {{ scenario(py.y, y_score=py.proba).roc_auc }}"

    def imported(more):
        course.alone(text + more)
        log.write_text("")
        assert "snippet" not in course.build(env={"PYTHONPATH": str(tmp_path)}).stdout
        return {name.split(".")[0] for name in log.read_text().split()} & {"numpy", "pandas", "sklearn"}

    course.alone(text)
    course.files()
    assert imported(" A word, and {{ py.precision }}.") == set()
    assert imported(" {{ py.proba.max() }}") == {"numpy"}
    assert "2.333 0.750 0.900" in text_of(course.read("site/ko/index.html"))
