"""The benchmark's course: the same chapters, written once for Fourfold and once for Zensical."""

import random
import shutil
from pathlib import Path

LANGUAGES = ("ko", "en")
WORD = "WORDZERO"  # what the one-word edit replaces
CHAPTERS_IN_A_PART = 10
WORDS = {
    "ko": "모델은 주문을 보고 배송이 늦을지 미리 알려 줍니다 안내를 받으면 좋지만 헛경보가 잦으면 믿음을 잃습니다",
    "en": "the model reads each order and warns that a parcel may be late so customers hear early at some cost",
}
SNIPPET = """\
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, precision_score, recall_score

y_true = {y_true}
y_pred = {y_pred}
print(confusion_matrix(y_true, y_pred))
for metric in (accuracy_score, precision_score, recall_score, f1_score):
    print(metric.__name__, round(metric(y_true, y_pred), 3))
print(f"rows:{{len(y_true)}};")"""
IMPORT = "import site; site.addsitedir('.'); import peer_lesson"
ZENSICAL = """\
[project]
site_name = "Benchmark"
watch = ["data"]
[project.theme]
language = "{language}"
[project.plugins.markdown-exec]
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


def _page(chapter: int, language: str, blocks: list[str]) -> str:
    """About 1,500 words in six sections, with a block after each of the first few."""
    chance, words = random.Random(chapter), WORDS[language].split()

    def sentence() -> str:
        return " ".join(chance.choices(words, k=12)).capitalize() + "."

    parts = [f"# Chapter {chapter}", f"{WORD} {sentence()}"]
    for section in range(6):
        parts.append(f"## Section {section}")
        parts += [f"**{chance.choice(words)}** " + " ".join(sentence() for _ in range(4)) for _ in range(4)]
        parts += ["\n".join(f"- {sentence()}" for _ in range(4)), *blocks[section : section + 1]]
    return "\n\n".join(parts) + "\n"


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
        code = SNIPPET.format(y_true=f"{{{{ {name}.y_true }}}}", y_pred=f"{{{{ {name}.y_pred }}}}")
        blocks = [f"{{{{ {call}({name}) }}}}" for call in ("table.metrics", "figure.cards", "figure.f1_vs_mean")]
        for language in LANGUAGES:
            page = _page(chapter, language, [*blocks, f"```python run\n{code}\n```"])
            _write(root / f"content/{stem(chapter)}.{language}.md", page)


def write_zensical(root: Path, chapters: int) -> None:
    """One project for each language, which is how it builds fastest."""
    for language in LANGUAGES:
        project = root / language
        _write(project / "zensical.toml", ZENSICAL.format(language=language))
        _write(project / "docs/index.md", "# Benchmark\n")
        shutil.copy(Path(__file__).with_name("peer_lesson.py"), project)
        for chapter in range(chapters):
            _write(project / f"data/case{chapter:03}.yaml", scenario(chapter))
            case = f"peer_lesson.load({chapter})"
            code = SNIPPET.format(y_true=f"{case}.y_true", y_pred=f"{case}.y_pred")
            calls = [("", "table()"), (' html="1"', f"cards({language!r})"), (' html="1"', f"bars({language!r})")]
            blocks = [f'```python exec="1"{html}\n{IMPORT}\nprint({case}.{call})\n```' for html, call in calls]
            blocks.append(f'```python exec="1" source="above" result="text"\n{IMPORT}\n{code}\n```')
            _write(project / f"docs/{stem(chapter)}.md", _page(chapter, language, blocks))
