"""The benchmark's course: the same chapters, written once for Fourfold and once for Zensical.

A chapter is the size of a typical shipped one: about 1,500 words, 75 computed values, 12 claims, a table, three
figures, and three blocks of code whose comments and printed words differ by language.
"""

import random
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

LANGUAGES = ("ko", "en")
WORD = "WORDZERO"  # what the one-word edit replaces
CHAPTERS_IN_A_PART = 10
WORDS = {
    "ko": "모델은 주문을 보고 배송이 늦을지 미리 알려 줍니다 안내를 받으면 좋지만 헛경보가 잦으면 믿음을 잃습니다",
    "en": "the model reads each order and warns that a parcel may be late so customers hear early at some cost",
}
FIGURES = ("matrix", "cards", "f1_vs_mean")
# NUMBER differs in each section of each chapter. Like a shipped chapter, each then has some 60 expressions of its own
# to compile, and shares the rest.
VALUES = (
    *(f"s.{name}" for name in ("accuracy", "precision", "recall", "f1")),
    *(f"s.{name} + NUMBER" for name in ("tp", "fn", "fp", "tn", "total")),
    *(f"({one} / (s.total + NUMBER)) | digits(2)" for one in ("s.tp", "(s.fn + s.fp)")),
    "((s.precision + s.recall) / (2 + NUMBER)) | digits(3)",
)
CLAIMS = (
    "s.tp + NUMBER > s.fp",
    "0 < s.recall < 1 + NUMBER",
    "s.f1 <= (s.precision + s.recall) / 2 + NUMBER",
    "s.total + NUMBER > s.tn and s.fn > 0",
)
CODE_WORDS = {
    "ko": ("실제 값과 예측", "행렬", "점수", "평균"),
    "en": ("truth and predictions", "matrix", "score", "mean"),
}
CODE = (
    """\
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, precision_score, recall_score

# {0}
y_true = {{{{ s.y_true }}}}
y_pred = {{{{ s.y_pred }}}}
print("{1}", confusion_matrix(y_true, y_pred))""",
    """\
for metric in (accuracy_score, precision_score, recall_score, f1_score):
    print("{2}", metric.__name__, round(metric(y_true, y_pred), 3))""",
    """\
print("{3}", round(sum(y_true) / len(y_true), 3))
print(f"rows:{{len(y_true)}};")""",
)
# Zensical loads this again for each page, so the slow imports are in a module that stays loaded.
MACROS = "import site\nsite.addsitedir('.')\nfrom peer_lesson import define_env\n"
MACROS_PLUGIN = '[project.plugins.macros]\non_error_fail = true\non_undefined = "strict"'
IMPORT = "import site; site.addsitedir('.'); from peer_lesson import load"
ZENSICAL = """\
[project]
site_name = "Benchmark"
watch = ["data"]
[project.theme]
language = "{language}"
[project.plugins.markdown-exec]
{macros}
[project.markdown_extensions]
admonition = {{}}
tables = {{}}
toc.permalink = true
pymdownx.highlight = {{}}
pymdownx.superfences = {{}}
"""


def counts(chapter: int, extra: int = 0) -> dict[str, int]:
    return {"tp": 20 + chapter + extra, "fn": 10 + chapter % 7, "fp": 5 + chapter % 11, "tn": 100 + 3 * chapter}


def scenario(chapter: int, extra: int = 0) -> str:
    return "counts:\n" + "".join(f"  {cell}: {count}\n" for cell, count in counts(chapter, extra).items())


def stem(chapter: int) -> str:
    return f"part{chapter // CHAPTERS_IN_A_PART:02}/chapter{chapter:03}"


def _page(chapter: int, language: str, setup: str, claim: str, blocks: list[str]) -> str:
    """Six sections, with the blocks spread among them. `claim` is the tool's way to write a claim."""
    chance, words = random.Random(chapter), WORDS[language].split()

    def sentence(value: str = "") -> str:
        chosen = chance.choices(words, k=11)
        chosen.insert(5, f"{{{{ {value} }}}}" if value else chance.choice(words))
        return chosen[0].capitalize() + " " + " ".join(chosen[1:]) + "."

    def paragraph(values: Sequence[str]) -> str:
        return f"**{chance.choice(words)}** " + " ".join([*map(sentence, values), sentence()])

    parts = [f"{setup}\n# Chapter {chapter}", f"{WORD} {sentence()} recall:{{{{ s.recall }}}};"]
    for section in range(6):
        parts.append(f"## Section {section}")
        claims = [claim.format(CLAIMS[(section + number) % len(CLAIMS)]) for number in range(2)]
        paragraphs = [paragraph(VALUES[start : start + 3]) for start in range(0, len(VALUES), 3)]
        parts += [part.replace("NUMBER", str(6 * chapter + section)) for part in (*claims, *paragraphs)]
        parts += ["\n".join(f"- {sentence()}" for _ in range(4)), *blocks[section : section + 1]]
    return "\n\n".join([*parts, *blocks[6:]]) + "\n"


def _code(language: str, fence: str) -> list[str]:
    return [f"```{fence}\n{code.format(*CODE_WORDS[language])}\n```" for code in CODE]


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def write_fourfold(root: Path, chapters: int) -> None:
    _write(root / "content/course.yaml", "title: Benchmark\n")
    for language in LANGUAGES:
        _write(root / f"content/index.{language}.md", "# Benchmark\n")
    for chapter in range(chapters):
        name = f"case{chapter:03}"
        _write(root / f"content/scenarios/{name}.yaml", scenario(chapter))
        blocks = ["{{ table.metrics(s) }}", *(f"{{{{ figure.{figure}(s) }}}}" for figure in FIGURES)]
        for language in LANGUAGES:
            code = _code(language, "python run")
            page = _page(chapter, language, f"{{% set s = {name} %}}", "{{% claim {} %}}", [*blocks, *code])
            _write(root / f"content/{stem(chapter)}.{language}.md", page)


def write_zensical(root: Path, chapters: int, *, macros: bool) -> None:
    """One project for each language, which is how it builds fastest.

    The values come from f-strings in code blocks, or from its macros, with which an edit renders every page again.
    """
    for language in LANGUAGES:
        project = root / language
        _write(project / "zensical.toml", ZENSICAL.format(language=language, macros=MACROS_PLUGIN if macros else ""))
        _write(project / "docs/index.md", "# Benchmark\n")
        if macros:
            _write(project / "main.py", MACROS)
        shutil.copy(Path(__file__).with_name("peer_lesson.py"), project)
        for chapter in range(chapters):
            _write(project / f"data/case{chapter:03}.yaml", scenario(chapter))
            figures = [f"{{{{ s.{figure}({language!r}) }}}}" for figure in FIGURES]
            code = _code(language, f'python exec="1" source="above" result="text" session="{chapter}"')
            blocks = ["{{ s.table() }}", *figures, *code]
            page = _page(chapter, language, f"{{% set s = load({chapter}) %}}", "{{{{ claim({}) }}}}", blocks)
            _write(project / f"docs/{stem(chapter)}.md", page if macros else _as_f_strings(page, chapter))


def _as_f_strings(page: str, chapter: int) -> str:
    """The same page without Jinja: each stretch of prose is printed by one block of markdown-exec."""
    fence, setup = f'```python exec="1" session="{chapter}"', f"{IMPORT}\ns = load({chapter})\n"
    parts = []
    for part in re.split(r"(?ms)^(#+ [^\n]*|```.*?^```|\{\{ s\.\w+\('\w+'\) \}\})$", page.partition("\n")[2]):
        if not part.strip() or part.startswith(("#", "```")):
            parts.append(re.sub(r"\{\{ (.*?) \}\}", r"\1", part.strip()))
        elif part.startswith("{{"):
            parts.append(f'{fence} html="1"\nprint({part[3:-3]})\n```')
        else:
            claims = "".join(f"assert {claim}\n" for claim in re.findall(r"\{\{ claim\((.*)\) \}\}", part))
            text = re.sub(r"\{\{ claim.*", "", part)
            text = re.sub(r" \| digits\((\d)\)", r":.\1f", re.sub(r"\{\{ (.*?) \}\}", r"{\1}", text))
            parts.append(f'{fence}\n{setup}{claims}print(f"""{text.strip()}""")\n```')
            setup = ""
    return "\n\n".join(filter(None, parts)) + "\n"
