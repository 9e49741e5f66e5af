"""What running a page's template gave."""

from dataclasses import dataclass, field

from fourfold.document.marks import MarkedText
from fourfold.document.outline import Fact
from fourfold.files import Reads
from fourfold.problems import Place, Problem
from fourfold.templating.inheritance import Inheritance
from fourfold.vocabulary.view import ScenarioView


@dataclass
class Expansion:
    """The page's text, and what its checks need to know of how that came about."""

    text: MarkedText
    captions: list[tuple[str, Place]] = field(default_factory=list)  # as typed
    conditions: list[Fact] = field(default_factory=list)  # and loops, as typed
    terms: list[tuple[tuple[str, ...], Place]] = field(default_factory=list)
    scenarios: dict[str, ScenarioView] = field(default_factory=dict)  # by the name that the page gives each
    names: list[str] = field(default_factory=list)  # all that its expressions could start with
    included: dict[str, set[int]] = field(default_factory=dict)  # for each file, the page's lines that lead to it
    reads: Reads = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    is_complete: bool = True  # false once any expression has failed
    inheritance: Inheritance | None = None  # for a translation
    awaits_code: bool = False  # it uses `py`, whose values it was not given
