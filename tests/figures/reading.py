"""Reads the SVG of a figure back into numbers."""

import re
from xml.etree import ElementTree

import numpy as np

LIMIT = 0.01
NUMBER = r"-?[\d.]+"


def polylines(data):
    """The points of each subpath of SVG path data made of straight lines."""
    lines, x, y = [], 0.0, 0.0
    for letter, first, second in re.findall(rf"([a-zA-Z])({NUMBER}) ?({NUMBER})?", data):
        from_x, from_y = (x, y) if letter.islower() else (0, 0)
        if letter in "vV":
            y = from_y + float(first)
        else:
            x = from_x + float(first)
            y = from_y + float(second) if second else y
        if letter in "mM":
            lines.append([])
        lines[-1].append((x, y))
    return [np.array(line) for line in lines]


class Plot:
    """A figure as a reader takes it: positions mean what the labels at the grid lines say."""

    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.paths = [element for element in root if element.tag.endswith("path")]
        self.words = " ".join(root.itertext())
        self.scaled = np.log10 if "logarithmic" in self.words else np.asarray
        x_ticks, y_ticks, grid_line = [], [], None
        for element in root:
            if element.get("stroke") == "var(--fig-unused)":
                (grid_line,) = polylines(element.get("d"))
            elif element.text and grid_line is not None:
                value = float(element.text.replace("−", "-").replace(",", ""))
                (x, y), (_, other_y) = grid_line
                if y == other_y:
                    y_ticks.append((value, y))
                else:
                    x_ticks.append((self.scaled(value), x))
                grid_line = None
        self.x_fit, self.y_fit = (np.polyfit(*zip(*ticks, strict=True), 1) for ticks in (x_ticks, y_ticks))
        (corners,) = next(lines for lines in self.lines("fig-muted") if len(lines[0]) == 3)
        (self.left, self.top), _, (self.right, self.foot) = corners

    def lines(self, colour):
        return [polylines(path.get("d")) for path in self.paths if path.get("stroke") == f"var(--{colour})"]

    def values(self, points):
        """The x and y values of positions on linear axes."""
        return [(points[:, axis] - fit[1]) / fit[0] for axis, fit in enumerate((self.x_fit, self.y_fit))]

    def assert_shows(self, colour, xs, ys, *, sideways):
        """`sideways` is how far a point may be from the curve across the page, in pixels."""
        truth = np.c_[np.polyval(self.x_fit, self.scaled(xs)), np.polyval(self.y_fit, ys)]
        truth = truth[(truth[:, 0] >= self.left - 0.1) & (truth[:, 1] >= self.top - 0.1)]
        assert_near(self.lines(colour)[0], truth, sideways, LIMIT * (self.foot - self.top))


def assert_near(lines, truth, sideways, upward):
    """Every true point has a part of the drawn lines within the given distances."""
    truth = truth[~np.isnan(truth).any(axis=1)]
    # As complex numbers, points are sorted much faster than as rows.
    points = np.unique(np.round(truth / (sideways, upward), 2) @ (1, 1j))
    truth = np.c_[points.real, points.imag]
    assert len(truth)
    starts, ends = (
        np.concatenate([line[part] for line in lines]) / (sideways, upward) for part in (np.s_[:-1], np.s_[1:])
    )
    firsts = np.searchsorted(truth[:, 0], np.minimum(starts, ends)[:, 0] - 1)
    sizes = np.searchsorted(truth[:, 0], np.maximum(starts, ends)[:, 0] + 1) - firsts
    # Every pair of a drawn segment and a true point that is level with it.
    segment = np.repeat(np.arange(len(sizes)), sizes)
    point = firsts[segment] + np.arange(len(segment)) - (np.cumsum(sizes) - sizes)[segment]
    offsets, along = truth[point] - starts[segment], (ends - starts)[segment]
    share = np.clip(np.vecdot(offsets, along) / np.maximum(np.vecdot(along, along), 1e-12), 0, 1)
    gaps = np.maximum(*np.abs(offsets - share[:, None] * along).T)
    assert np.bincount(point[gaps <= 1], minlength=len(truth)).all()


def plots_of(page):
    return [Plot(svg) for svg in re.findall(r'<div class="panels"[^>]*>(<svg.*?</svg>)', page)]
