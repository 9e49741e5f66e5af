"""`explore.*` on a page: what the browser's scripts need, and a figure for where they cannot run."""

from fourfold.language.voice import Voice
from fourfold.pages.blocks import Explorer
from fourfold.pages.figure import Figures
from fourfold.pages.subjects import call
from fourfold.pages.view import as_view


class Explorers:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice

    def matrix(self, scenario: object, *, caption: object = "") -> Explorer:
        view = as_view(scenario)
        figure = Figures(self._voice).cards(view, caption=caption)
        return Explorer(
            call("explore.matrix", view), "matrix", {"counts": view._scenario.counts._asdict()}, figure
        )

    def threshold(self, scenario: object, *, caption: object = "") -> Explorer:
        view = as_view(scenario)
        figure = Figures(self._voice).thresholds(view, caption=caption)
        return Explorer(call("explore.threshold", view), "threshold", {}, figure)
