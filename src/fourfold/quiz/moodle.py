"""A question bank in Moodle XML: a category for each question of the page, which holds that question's variants."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fourfold.document.blocks import Choice, Exercise
from fourfold.language.locale import Locale
from fourfold.metrics.exact import rounded
from fourfold.metrics.marking import places_needed, tolerance
from fourfold.quiz.tasks import OpenQuestion, Task, places_to_ask

FILE_PREFIX = "@@PLUGINFILE@@/"  # how a text points to a file that it carries
EXTRA_PLACES = 10  # beyond those that a learner must give
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class BankQuestion(NamedTuple):
    """Moodle shows a question by itself, so each brings the part of the page that comes before it."""

    task: Task
    context_html: str
    files: Mapping[str, bytes]  # by name: all that its HTML may point to


def moodle_xml(title: str, variants: Sequence[Sequence[BankQuestion]], locale: Locale) -> bytes:
    bank = Element("quiz")
    for number, versions in enumerate(zip(*variants, strict=True), 1):
        label = locale.say("quiz.question", number=f"{number:0{len(str(len(variants[0])))}}")
        # A single slash separates categories, and a double one stands for itself.
        path = "/".join(name.strip("/").replace("/", "//") for name in (title, label))
        _text(SubElement(bank, "question", type="category"), "category", f"$course$/top/{path}")
        for variant, version in enumerate(versions, 1):
            which = locale.say("quiz.variant", number=f"{variant:0{len(str(len(variants)))}}")
            bank.append(_question(f"{label}, {which}", version, locale))
    indent(bank)
    return ('<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub("", tostring(bank, "unicode")) + "\n").encode()


def _question(name: str, given: BankQuestion, locale: Locale) -> Element:
    task, question = given.task, Element("question")
    _text(question, "name", name)
    if isinstance(task, OpenQuestion):
        asked, solution = task.question_html, task.answer_html
    elif isinstance(task, Choice):
        asked = _paragraph(task.question)
        solution = "".join(_paragraph(option.explanation) for option in task.options if option.is_right)
    else:
        asked, solution = _paragraph(task.question) + _paragraph(_instruction(task, locale)), _paragraph(task.working)
    _html(question, "questiontext", given.context_html + asked, given.files)
    _html(question, "generalfeedback", solution, given.files)
    SubElement(question, "defaultgrade").text = "1"
    if isinstance(task, OpenQuestion):
        _essay(question, task, given.files)
    elif isinstance(task, Choice):
        _multichoice(question, task)
    elif task.answer is None:
        _shortanswer(question, task, locale)
    else:
        _numerical(question, task, Fraction(*task.answer), locale)
    return question


def _instruction(exercise: Exercise, locale: Locale) -> str:
    """Moodle reads no fraction, and cannot tell a share from a percentage."""
    if exercise.answer is None:
        return locale.say("quiz.decimal_or_undefined")
    if exercise.places is None:
        return locale.say("quiz.whole")
    places = places_to_ask(exercise.places, is_percent=exercise.is_percent)
    return locale.say("quiz.percent" if exercise.is_percent else "quiz.decimal", places=places)


def _numerical(question: Element, exercise: Exercise, right: Fraction, locale: Locale) -> None:
    """Moodle takes the first answer that matches, so the right one leads and the catch-all comes last."""
    question.set("type", "numerical")
    answers = [(right, exercise.places, 100, locale.say("exercise.right"))]
    for ratio, feedback in exercise.slips:
        wrong = Fraction(*ratio)
        answers.append((wrong, None if exercise.places is None else places_needed(wrong), 0, feedback))
    scale = 100 if exercise.is_percent else 1
    for number, places, grade, feedback in answers:
        answer = _answer(question, _decimal(scale * number, places), grade, feedback)
        SubElement(answer, "tolerance").text = _decimal(scale * tolerance(places), places)
    SubElement(_answer(question, "*", 0, locale.say("exercise.try_again")), "tolerance").text = "0"
    if exercise.is_percent:
        _optional_unit(question, "%")


def _optional_unit(question: Element, name: str) -> None:
    """Without a unit, Moodle takes a response with anything after its number for incomplete."""
    unit = SubElement(SubElement(question, "units"), "unit")
    SubElement(unit, "multiplier").text = "1"
    SubElement(unit, "unit_name").text = name
    SubElement(question, "unitgradingtype").text = "0"  # no penalty for leaving it out
    SubElement(question, "showunits").text = "0"  # typed in the same box as the number


def _shortanswer(question: Element, exercise: Exercise, locale: Locale) -> None:
    """For an answer that is undefined, which a numerical question cannot have."""
    question.set("type", "shortanswer")
    SubElement(question, "usecase").text = "0"
    words = [locale.say("undefined"), *locale.say("exercise.also_undefined").split(",")]
    for spelling in dict.fromkeys(form for word in words for form in (word.strip(), word.replace(" ", ""))):
        _answer(question, spelling, 100, locale.say("exercise.right"))
    for ratio, feedback in exercise.slips:
        wrong = Fraction(*ratio)
        _answer(question, rounded(wrong, 0 if wrong.denominator == 1 else places_needed(wrong)), 0, feedback)


def _multichoice(question: Element, choice: Choice) -> None:
    question.set("type", "multichoice")
    # The options are shuffled already, and must keep the letters that the key gives them.
    for tag, value in (("single", "true"), ("shuffleanswers", "false"), ("answernumbering", "ABCD")):
        SubElement(question, tag).text = value
    for option in choice.options:
        _answer(question, escape(option.text), 100 if option.is_right else 0, option.explanation).set("format", "html")


def _essay(question: Element, task: OpenQuestion, files: Mapping[str, bytes]) -> None:
    question.set("type", "essay")
    SubElement(question, "responseformat").text = "editor"
    _html(question, "graderinfo", task.answer_html, files)


def _answer(question: Element, text: str, grade: int, feedback: str) -> Element:
    answer = _text(question, "answer", text)
    answer.set("fraction", str(grade))
    _html(answer, "feedback", _paragraph(feedback), {})
    return answer


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _html(parent: Element, tag: str, html: str, files: Mapping[str, bytes]) -> None:
    element = _text(parent, tag, html)
    element.set("format", "html")
    for name, data in files.items():
        if FILE_PREFIX + name in html:
            SubElement(element, "file", name=name, path="/", encoding="base64").text = b64encode(data).decode()


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>" if text else ""


def _decimal(number: Fraction, places: int | None) -> str:
    return rounded(number, (places or 0) + EXTRA_PLACES).rstrip("0").removesuffix(".")
