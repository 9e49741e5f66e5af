"""Collects what each block shows, in order: both output streams, displayed values, tables and plots."""

import os
import pprint
import re
import struct
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from fourfold.execution.results import DataTable, Output, Plot, TextOutput
from fourfold.execution.tables import read_table
from fourfold.files import tidy
lazy from fourfold.execution import plots

MOST_TEXT_BYTES = 1_000_000
MOST_PLOT_BYTES = 20_000_000
PRINTED = "printed-"  # with a block's number, the file that its streams go to


class Screen:
    """The streams go to a file for each block, which also catches what C code and other programs print."""

    def __init__(self, scratch: Path, content: Sequence[str]) -> None:
        """`content` are the paths of the course's content/."""
        self._scratch = scratch
        folders = [
            ("~", Path(os.path.expanduser("~"))),  # noqa: PTH111, as Path.home() raises where there is none
            ("…", Path(sys.prefix)),
            *(("…", Path(path).parent) for path in content),
        ]
        self._private = {str(folder): short for short, folder in folders if folder.name}
        self._file: Path | None = None
        self._taken = 0  # bytes of that file which are among the outputs already
        self._outputs: list[Output] = []
        self._text_bytes = self._plot_bytes = 0

    def start_block(self, block: int) -> None:
        path = self._scratch / f"{PRINTED}{block}"
        with path.open("wb") as file:
            os.dup2(file.fileno(), 1)
            os.dup2(file.fileno(), 2)
        self._file, self._taken, self._outputs = path, 0, []
        if block == 0:
            # One object for both streams, so that their order is kept.
            stream = open(1, "w", 1, "utf-8", "backslashreplace", newline="\n", closefd=False)  # noqa: SIM115
            sys.stdout = sys.stderr = stream

    def end_block(self) -> tuple[Output, ...]:
        self._take_printed()
        return tuple(map(self._without_private_paths, self._outputs))

    def _without_private_paths(self, output: Output) -> Output:
        """Shortens where the course, Python and the author's home are on this machine, which is not for readers."""

        def shortened(text: str) -> str:
            for path in sorted(self._private, key=len, reverse=True):
                if path in text:
                    text = re.sub(rf"(?<![\w.-]){re.escape(path)}(?![\w-]|\.\w)", self._private[path], text)
            return text

        if isinstance(output, DataTable):
            header, rows = (tuple(tuple(map(shortened, row)) for row in part) for part in (output.header, output.rows))
            return output._replace(header=header, rows=rows, text=shortened(output.text))
        return output._replace(text=shortened(output.text)) if isinstance(output, TextOutput) else output

    def exceeded_limit(self) -> tuple[str, str] | None:
        """A message and a hint, once the page has shown too much."""
        waiting = self._file.stat().st_size - self._taken if self._file else 0
        if self._text_bytes + waiting > MOST_TEXT_BYTES:
            return "this page's code printed more than the limit of 1 MB", "print less"
        if self._plot_bytes > MOST_PLOT_BYTES:
            return "this page's plots are over the limit of 20 MB", "draw fewer or smaller ones, or split the page"
        return None

    def display(self, *things: object) -> None:
        """Shows each thing as a notebook would."""
        for thing in things:
            self.add(_as_output(thing))

    def add(self, output: Output) -> None:
        self._take_printed()
        self._outputs.append(output)
        if isinstance(output, Plot):
            self._plot_bytes += len(output.data)
        else:
            texts = [output.text] if isinstance(output, TextOutput) else map("".join, output.rows)
            self._text_bytes += sum(len(text.encode()) for text in texts)

    def _take_printed(self) -> None:
        assert self._file
        with suppress(ValueError):  # the code closed it
            sys.stdout.flush()
        with self._file.open("rb") as file:
            file.seek(self._taken)
            printed = file.read(MOST_TEXT_BYTES + 1)
        self._taken += len(printed)
        self._text_bytes += len(printed)
        if text := _as_on_a_terminal(printed.decode("utf-8", "replace")):
            self._outputs.append(TextOutput(text))


def _as_on_a_terminal(printed: str) -> str:
    """What a terminal would be left showing, without its colours."""
    text = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", printed)
    return tidy("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))).rstrip("\n")


def _as_output(thing: Any) -> Output:
    figures = sys.modules.get("matplotlib.figure")
    if figures and isinstance(thing, figures.Figure):
        return plots.as_plot(thing)
    if not isinstance(thing, type):
        package = type(thing).__module__.partition(".")[0]
        if package in ("pandas", "polars") and (html := _notebook_form(thing, "html")):
            return read_table(html, _as_text(thing.data if type(thing).__name__ == "Styler" else thing))
        if isinstance(png := _notebook_form(thing, "png"), bytes):
            width, height = struct.unpack(">II", png[16:24])
            return Plot(png, width, height, "")
    return TextOutput(_as_text(thing), is_value=True)


def _notebook_form(thing: object, kind: str) -> Any:
    """What the thing gives Jupyter for this kind of output, if anything."""
    method = getattr(type(thing), f"_repr_{kind}_", None)
    return method(thing) if method else None


def _as_text(thing: object) -> str:
    is_container = type(thing) in (list, tuple, dict, set)
    text = pprint.pformat(thing, width=79, compact=True, sort_dicts=False) if is_container else repr(thing)
    # An address in memory would differ from one build to the next.
    return tidy(re.sub(r" at 0x[0-9A-Fa-f]+(?=[>;])", "", text))
