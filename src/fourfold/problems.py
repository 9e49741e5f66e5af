"""What is wrong with the input, where, and how to mend it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple
lazy from difflib import get_close_matches


class Place(NamedTuple):
    """A line of a user's file. A relative path starts at the course's folder."""

    path: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass(frozen=True, order=True)
class Problem:
    """An error or a warning about one line of the input."""

    place: Place
    message: str
    hint: str = ""
    warning: bool = False


class Failure(Exception):
    """Stops the work in hand, with every problem found so far."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems


class Mistake(Exception):
    """A fault in the input, raised by code that cannot know the place. A caller adds it."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def at(self, place: Place) -> Problem:
        return Problem(place, self.message, self.hint)


def fail(place: Place, message: str, hint: str = "") -> Failure:
    """A Failure with one error, for the caller to raise."""
    return Failure(Problem(place, message, hint))


def only_warnings(problems: Iterable[Problem]) -> bool:
    return all(problem.warning for problem in problems)


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names for a message, cut short when there are many."""
    quoted = [f"'{name}'" for name in names]
    rest = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def did_you_mean(wrong: str, names: Iterable[str]) -> str:
    """A hint that offers a right name, if one is close."""
    known = {name.casefold(): name for name in names}
    close = get_close_matches(wrong.casefold()[:200], known, n=1)
    return f"did you mean '{known[close[0]]}'?" if close else ""


def nearest(wrong: str, names: Iterable[str]) -> str:
    """A hint that offers the closest right name, or else all of them."""
    known = list(names)
    return did_you_mean(wrong, known) or (f"choose from {listing(known, 40)}" if known else "")


def counted(number: int, noun: str) -> str:
    """A number with its noun, as in '1 page' and '1,200 pages'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
