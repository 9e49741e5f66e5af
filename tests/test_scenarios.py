"""Scenario files as people type them, their limits, and their schema."""

import json
import os
import random
import subprocess
import sys

import jsonschema
import pytest
import yaml
from harness import COUNTS, REPOSITORY, fourfold
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold.scenarios.reading import read_scenario

NAMED = "title: 배송 지연 예측\nlabels:\n  1: 지연\n  0: 정시\n" + COUNTS


def read(text):
    return read_scenario(text if isinstance(text, bytes) else text.encode(), "s.yaml", "s", ["ko"]).scenario


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_encodings_and_line_ends(encoding):
    assert read(NAMED.replace("\n", "\r\n").encode(encoding)) == read(NAMED)


@pytest.mark.parametrize(
    "text",
    [
        "---\n# a comment\n\nCounts: {TP: 2, FN: 2.0, FP: '1', TN: 5}\n",
        "y_true: 1 1 1 1 0 0 0 0 0 0\ny_pred: [1 1 0 0 1 0 0 0 0 0]",
        "y-true: 1, 1, 1, 1, 0, 0, 0, 0, 0, 0\nY_PRED: [TRUE, true, 0.0, False, 1.0, 0, 0, 0, 0, 0]",
        "labels: [0, 1]\nmatrix: [[5, 1], [2, 2]]",
        "labels: [a, b]\npositive: b\nmatrix:\n  - 5 1\n  - 2 2",
        "y_true: [x, x, x, x, y, y, y, y, y, y]\ny_pred: [X, X, Y, Y, X, Y, Y, Y, Y, Y]\npositive: X",
        "case: ignore\npositive: x\ny_true: [x, X, x, x, y, y, y, y, y, y]\ny_pred: [x, x, y, y, x, y, y, y, y, y]",
        "counts:\n\xa0\xa0tp: &two 2\n\xa0\xa0fn: *two\n\xa0\xa0fp: 1\n\xa0\xa0tn: 5",
    ],
)
def test_other_ways_to_type_the_same_counts(text):
    assert read(text).counts == (2, 2, 1, 5)


def test_yaml_converts_nothing():
    scenario = read("labels: [yes, no]\npositive: yes\ncounts:\n  tp: 010\n  fn: 1e3\n  fp: 1_000\n  tn: 1,820")
    assert (scenario.matrix.labels, scenario.counts) == (("yes", "no"), (10, 1000, 1000, 1820))
    assert read("y_true: [NA, None, null]\ny_pred: [NA, None, null]").matrix.labels == ("NA", "None", "null")
    assert read("case: keep\ny_true: [a, A]\ny_pred: [a, A]").matrix.labels == ("A", "a")


def aliases():
    levels = (f"a{level}: &a{level} [{', '.join([f'*a{level - 1}'] * 9)}]" for level in range(1, 12))
    return "a0: &a0 [x, x]\n" + "\n".join(levels)


LIMITS = {
    "size": ("scenarios/s.yaml", lambda: COUNTS + "#" * 5_000_001, "limit of 5 MB"),
    "aliases": ("scenarios/s.yaml", aliases, "aliases expanded"),
    "depth": ("scenarios/s.yaml", lambda: "y_true: " + "[" * 1_000_000, "nested over"),
    "classes": ("scenarios/s.yaml", lambda: f"y_true: &a {list(range(20_000))}\ny_pred: *a", "limit of 1,000"),
    "count": ("scenarios/s.yaml", lambda: COUNTS.replace("5", "9" * 100_000), "10^15"),
    "page": ("index.ko.md", lambda: "a" * 5_000_001, "limit of 5 MB"),
    "loop": (
        "index.ko.md",
        lambda: "{% for a in range(99999) %}{% for b in range(99999) %}x{% endfor %}{% endfor %}",
        "1,000,000 steps",
    ),
    "expansion": ("index.ko.md", lambda: "{% for a in range(99999) %}" + "x" * 9999 + "{% endfor %}", "5 MB"),
    "expressions": ("index.ko.md", lambda: "{{ s.tp }} " * 400_000, "20,000 expressions"),
    "power": ("index.ko.md", lambda: "# a\n{{ 9 ** (9 ** 9) }}", "too large"),
    "output": ("index.ko.md", lambda: "# a\n```python run\nprint('x' * 2_000_000)\n```", "limit of 1 MB"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("limit", LIMITS)
def test_past_a_limit_is_refused_within_a_cap_on_memory_and_time(course, limit):
    name, text, cause = LIMITS[limit]
    course.alone("a")
    course.write(name, text())
    capped = ["prlimit", f"--as={2**30}", "--cpu=20", sys.executable, "-m", "fourfold", "build"]
    done = subprocess.run(
        capped, cwd=course.root, env=os.environ | {"GITHUB_ACTIONS": ""}, capture_output=True, text=True
    )
    assert done.returncode == 1 and done.stderr.startswith(f"content/{name}:") and cause in done.stderr


@pytest.mark.parametrize("kind", ["scenario", "course"])
def test_the_schema_accepts_the_shipped_files_and_rejects_a_slip(kind):
    validator = jsonschema.Draft7Validator(json.loads(fourfold("schema", kind).stdout))
    validator.check_schema(validator.schema)
    pattern = "course.yaml" if kind == "course" else "scenarios/*.yaml"
    files = [*REPOSITORY.glob(f"content/{pattern}"), *REPOSITORY.glob(f"templates/starter/content/{pattern}")]
    assert len(files) > 1
    for file in files:
        validator.validate(json.loads(json.dumps(yaml.safe_load(file.read_text("utf-8")))))
    assert not validator.is_valid({"title": "a", "postive": 1})
    assert not validator.is_valid({"title": "a", "counts": {"tp": -1, "fn": 0, "fp": 0, "tn": 0}})


SOURCES = {
    "course.yaml": "title: {ko: 가, en: a}\nlanguages: [ko]\ndigits: 3\nurl: https://example.org/a/\n",
    "scenarios/s.yaml": NAMED,
    "scenarios/r.yaml": "positive: a\ny_true: [a, b, a]\ny_score: [0.9, 0.2, 0.4]\nthreshold: 0.5\n",
    "scenarios/m.yaml": "labels: [a, b, c]\nmatrix: [[1, 0, 2], [0, 3, 0], [1, 1, 1]]\n",
    "index.ko.md": """# 제목 {#top}
{% set t = s.baseline %}
**{{ s.recall | digits(1) }}**은 $\\frac{ {{ s.tp }} }{2}$ `{{ t.y_pred }}` [a](#top) {{ r.at(0.3).f1.working }}
{% claim s.accuracy > t.accuracy and r.roc_auc == 1 %}
> [!NOTE]
> - {{ m.f1_macro | percent }}
>   1. <a href="index.ko.md">x</a>

| a | b |
|---|---|
{% for c in m.classes %}
| {{ c.positive_name }} | {{ c.recall.interval }} |
{% endfor %}

{{ figure.cards(s, "f1", caption="x") }} {{ figure.roc(r) }} {{ table.classes(m) }} {{ explore.threshold(r) }}
{{ figure.f1_vs_mean(s, (1.0, 0.1)) }} {{ exercise(s.recall) }} {{ explore.matrix(s) }}
{% question %}
왜?
{% answer %}
```python run
print({{ s.y_true }}, "{{ s.title }}")
```
{% endquestion %}
""",
}
PIECES = [
    *"{}[]()<>%#*`$|:,.-\"'\\&!~\n\t 019가",
    "{{",
    "}}",
    "{%",
    "%}",
    "```",
    "",
    "",
    "none",
    "1e999",
    "\x00",
    "\ufdd0",
]


@settings(max_examples=250)
@given(st.integers(0, 10**9))
def test_a_damaged_source_gives_a_build_or_a_located_message(course, seed):
    chance = random.Random(seed)
    name = chance.choice([*SOURCES, *["index.ko.md"] * 4])
    text = SOURCES[name]
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(text)), chance.randrange(len(text))
        piece = chance.choice([chance.choice(PIECES), text[other : other + chance.randint(1, 12)]])
        text = text[:at] + piece + text[at + chance.choice([0, 1, 1, 5]) :]
    for path, content in (SOURCES | {name: text}).items():
        course.write(path, content)
    problems = course.problems()
    for problem in problems:
        assert 1 <= problem.place.line <= course.read(problem.place.path).count("\n") + 1
        assert "Fourfold could not" not in problem.message
    for suffix in ("html", "md") if all(problem.warning for problem in problems) else ():
        (page,) = (data.decode() for path, data in course.files(suffix).items() if path == f"ko/index.{suffix}")
        assert not any("\ufdd0" <= letter <= "\ufdef" for letter in page)
