"""What each figure shows, with every word and number already resolved. Light to import.

A `metric` field is a metric's key, such as "recall", and chooses a colour.
"""

from dataclasses import dataclass
from typing import Literal

from fourfold.figures.axis_ranges import Range
from fourfold.figures.formats import FigureFormat
from fourfold.metrics.exact import Amount

Role = Literal["above", "below", "unused"]  # in the numerator, in the denominator only, in neither
Point = tuple[float, float]


@dataclass(frozen=True)
class Bar:
    """A value as a horizontal bar."""

    metric: str
    name: str
    size: float | None  # None when undefined
    text: str


@dataclass(frozen=True)
class Headings:
    """The words around a matrix."""

    actual: str
    predicted: str
    classes: tuple[str, ...]


@dataclass(frozen=True)
class MatrixCell:
    """One of the four cells."""

    code: str  # TP
    name: str  # true positive
    text: str  # 1,820
    correct: bool
    working: str = ""  # 2 ÷ 4, under a percentage


@dataclass(frozen=True)
class Card:
    """One metric. It shows the matrix if it has `roles`, and otherwise `bars`."""

    metric: str
    name: str
    value: str
    formula: str
    working: str
    meaning: str
    when: str
    roles: tuple[Role, ...] = ()  # for TP, FN, FP, TN
    bars: tuple[Bar, ...] = ()
    mark: Bar | None = None  # their mean, drawn as a line across them


@dataclass(frozen=True)
class Cards:
    """A card for each metric of one scenario."""

    cards: tuple[Card, ...]
    headings: Headings  # the positive class first
    cells: tuple[MatrixCell, ...]  # TP, FN, FP, TN
    legend: tuple[str, str, str]  # for above, below, unused


@dataclass(frozen=True)
class FourCells:
    """A two-class matrix. The cells are in reading order, and `highlight` is one's position."""

    headings: Headings
    cells: tuple[MatrixCell, ...]
    highlight: int | None = None
    note: str = ""


@dataclass(frozen=True)
class ManyCells:
    """A matrix of any size, shaded by each cell's share of its row or column."""

    headings: Headings
    counts: tuple[tuple[Amount, ...], ...]
    texts: tuple[tuple[str, ...], ...]  # shown in the cells if they fit; may be empty
    texts_note: str  # what the texts mean, unless they are counts
    shade_by_column: bool
    shading: str  # what the shading means
    # Shown when the classes are too many to name, or to give a square each. The layout fills in {step}.
    some_named: str
    pooled: str
    confusions_title: str
    confusions: tuple[tuple[str, str, str], ...]  # actual, predicted, count: listed when cells are too small


@dataclass(frozen=True)
class BarGroup:
    title: str
    bars: tuple[Bar, ...]


@dataclass(frozen=True)
class F1VersusMean:
    """For each case: precision, recall, arithmetic_mean and f1, on one scale from 0 to 1."""

    cases: tuple[BarGroup, ...]


@dataclass(frozen=True)
class MetricBars:
    """A group for each metric, with a bar for each scenario. Sizes may lie outside 0 to 1."""

    groups: tuple[BarGroup, ...]


@dataclass(frozen=True)
class Line:
    """One curve, with its name in the legend."""

    name: str
    points: tuple[Point, ...]
    metric: str = ""  # empty: coloured by position
    steps: bool = False  # each height holds back to the point before
    thin: bool = False
    intervals: tuple[Range, ...] = ()  # of each point's height; the points are then marked


@dataclass(frozen=True)
class Curves:
    """Lines on axes. Steps that rise above `y_range` leave the plot."""

    x_title: str
    y_title: str
    lines: tuple[Line, ...]
    x_range: Range = (0.0, 1.0)
    y_range: Range = (0.0, 1.0)
    logarithmic: bool = False  # the x axis
    guide: Line | None = None  # dashed: chance, or the threshold in use
    spots: tuple[Point, ...] = ()  # such as where each model stands now
    spot_name: str = ""
    note: str = ""


@dataclass(frozen=True)
class IntervalBar:
    """A value with its interval."""

    metric: str
    name: str
    value: float | None  # None when undefined
    interval: Range | None
    text: str
    flagged: bool = False  # drawn to catch the eye


@dataclass(frozen=True)
class Reference:
    """A dashed line across intervals, such as no difference or the true value."""

    name: str
    value: float


@dataclass(frozen=True)
class IntervalGroup:
    """Intervals that share a panel and an axis."""

    title: str
    bars: tuple[IntervalBar, ...]
    x_range: Range
    reference: Reference | None = None


@dataclass(frozen=True)
class Intervals:
    groups: tuple[IntervalGroup, ...]
    legend: str


@dataclass(frozen=True)
class SampleInterval:
    """One sample's estimate and interval."""

    value: float
    low: float
    high: float
    misses: bool  # the true value lies outside the interval


@dataclass(frozen=True)
class SampleIntervals:
    """The intervals of many samples from one population."""

    title: str
    x_title: str
    x_range: Range
    truth: Reference
    samples: tuple[SampleInterval, ...]
    legend: tuple[str, str]  # for those that contain the true value, and those that miss it


@dataclass(frozen=True)
class DotBlock:
    """One cell of the matrix."""

    name: str
    text: str  # its count
    dots: float  # not whole when a dot stands for several cases
    positive: bool  # its actual class, which chooses the colour


@dataclass(frozen=True)
class DotGroup:
    title: str
    text: str  # its count
    blocks: tuple[DotBlock, ...]


@dataclass(frozen=True)
class Dots:
    """The cases of a matrix as dots."""

    groups: tuple[DotGroup, ...]
    legend: str  # what a dot stands for


Description = Cards | FourCells | ManyCells | F1VersusMean | MetricBars | Curves | Intervals | SampleIntervals | Dots


@dataclass(frozen=True)
class Drawing:
    """All that a job needs to draw a figure."""

    description: Description
    format: FigureFormat
    fonts: tuple[str, ...] = ()  # a course's own font files, for characters that ours lack
    fonts_stamp: str = ""  # changes with their content
