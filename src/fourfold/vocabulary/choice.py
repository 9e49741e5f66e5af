"""`choice(...)` on a page: a multiple-choice question."""

from collections import Counter
from collections.abc import Callable
from random import Random
from string import ascii_uppercase

from fourfold.document.blocks import Choice, Option
from fourfold.language.locale import Locale
from fourfold.problems import Mistake
from fourfold.vocabulary.values import Interval, Value, exact, identity, is_number

USAGE = 'write choice("The question?", "right", "wrong", ("also wrong", "Why it is."))'


def choice_for(address: str, locale: Locale) -> Callable[..., Choice]:
    """The `choice` of one page. It shuffles by the page's address, so every build and translation has one order."""
    chance = Random(address)

    def choice(question: object, right: object, *wrong: object) -> Choice:
        """Each option is text or a value, or a pair of that and its explanation."""
        if not 0 < len(wrong) < len(ascii_uppercase):
            raise Mistake(f"a choice needs from 1 to {len(ascii_uppercase) - 1} wrong options", USAGE)
        options = [_option(right, True, locale), *(_option(given, False, locale) for given in wrong)]
        repeated = [text for text, times in Counter(option.text for option in options).items() if times > 1]
        return Choice(
            origin=f"choice of {len(options)} options",
            answer_origin=_origin(right, locale),
            question=_text(question, locale),
            options=tuple(sorted(options, key=lambda _: chance.random())),
            ambiguity=f"two options of this choice read '{repeated[0]}'" if repeated else "",
        )

    return choice


def _option(given: object, is_right: bool, locale: Locale) -> Option:
    if not isinstance(given, (tuple, list)):
        return Option(_text(given, locale), is_right, "")
    if len(given) != 2:
        raise Mistake("an option in brackets is a pair: the option, and its explanation", USAGE)
    return Option(_text(given[0], locale), is_right, _text(given[1], locale))


def _origin(given: object, locale: Locale) -> str:
    """What the option is in any language: a value, or else the metric or the cell that it names."""
    option = given[0] if isinstance(given, (tuple, list)) else given
    if is_number(option):
        return identity(option)
    return locale.keys_by_name.get(str(option).strip().lower()) or ", ".join(getattr(option, "origin", "").splitlines())


def _text(given: object, locale: Locale) -> str:
    if isinstance(given, float):
        return str(Value(exact(given), locale))
    if not (is_number(given) or isinstance(given, (str, Interval))) or not str(given).strip():
        raise Mistake("a choice's question, options and explanations are each some text or a value", USAGE)
    return str(given).strip()
