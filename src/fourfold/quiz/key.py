"""The answer key, as CSV that a spreadsheet opens as it is."""

import csv
import io
from collections.abc import Sequence
from fractions import Fraction

from fourfold.document.blocks import Choice, Exercise
from fourfold.language.locale import Locale
from fourfold.metrics.exact import as_percent, rounded
from fourfold.quiz.tasks import Task, percent_places


def key_csv(variants: Sequence[Sequence[Task]], locale: Locale) -> bytes:
    """A row for each question of each variant, both counted from 1."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["variant", "question", "answer"])
    for variant, tasks in enumerate(variants, 1):
        writer.writerows((variant, number, key_entry(task, locale)) for number, task in enumerate(tasks, 1))
    # Without a byte order mark, Excel reads UTF-8 as the system's own encoding.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def key_entry(task: Task, locale: Locale) -> str:
    """A question's answer, as the key gives it."""
    if isinstance(task, Choice):
        return next(f"{letter}. {option.text}" for letter, option in task.lettered if option.is_right)
    if not isinstance(task, Exercise):
        return _as_text(task.answer_text)
    if task.answer is None:
        return _as_text(locale.say("undefined"))
    answer, places = Fraction(*task.answer), 0 if task.places is None else max(locale.digits, task.places + 1)
    return as_percent(answer, percent_places(places)) if task.is_percent else rounded(answer, places)


def _as_text(text: str) -> str:
    """A spreadsheet may take what starts with no letter for a formula, a number or a date. An apostrophe stops it."""
    return text if not text or text[0].isalpha() else f"'{text}"
