"""Opens a notebook or a Markdown file as a lesson."""

import json
import re
import warnings
from functools import reduce
from pathlib import Path
from typing import Any

lazy import nbformat

from fourfold.files import decode, read_source, tidy
from fourfold.importing.lesson import Lesson, LessonCell, LessonPlace
from fourfold.importing.options import CLASSES, read_yaml, split_front_matter
from fourfold.problems import Mistake, Place, fail

MOST_NOTEBOOK_BYTES = 100 * 2**20  # saved outputs make up most of a large one
MARKDOWN = (".md", ".markdown", ".qmd", ".rmd", ".myst", ".mdx", ".txt")
_SAVE_AGAIN = "open it in Jupyter and save it again; from GitHub, download the raw file"


def read_lesson(path: Path) -> Lesson:
    """Raises Failure for a file that is neither."""
    try:
        if path.suffix.lower() in MARKDOWN:
            text = decode(read_source(path))
            front_matter, rest = split_front_matter(text)
            origin = LessonPlace(text.count("\n") - rest.count("\n") + 1)
            if path.suffix.lower() == ".qmd":
                front_matter = reduce(_overlaid, [*_quarto_defaults(path), front_matter])
            return Lesson(path, [LessonCell("markdown", rest, origin)], front_matter, "python", is_notebook=False)
        if ".ipynb" not in path.name.lower():
            raise Mistake("this is neither a notebook nor Markdown", "give an .ipynb, .md, .qmd or .Rmd file")
        if path.stat().st_size > MOST_NOTEBOOK_BYTES:
            raise Mistake("this notebook is over the limit of 100 MiB", "clear its outputs, which are not imported")
        return _read_notebook(path, decode(path.read_bytes()))
    except Mistake as mistake:
        raise fail(Place(str(path)), mistake.message, mistake.hint) from None


def _quarto_defaults(path: Path) -> list[dict[str, Any]]:
    """The options for cells that the lesson's Quarto project sets, from its root down to the lesson's folder."""
    files: list[Path] = []
    for folder in path.absolute().parents:
        files += sorted(folder.glob("_metadata.y*ml"))
        if project := sorted(folder.glob("_quarto.y*ml")):
            settings = (read_yaml(decode(read_source(file))) for file in reversed(files + project))
            return [{key: one[key] for key in ("execute", "knitr", "format") if key in one} for one in settings]
    return []


def _overlaid(below: Any, above: Any) -> Any:
    """Two maps as one, at every depth. A name alone, as in `format: html`, keeps the options given for it."""
    if not isinstance(below, dict):
        return above
    if not isinstance(above, dict):
        return below
    return below | {key: _overlaid(below.get(key), value) for key, value in above.items()}


def _read_notebook(path: Path, text: str) -> Lesson:
    starts, line, at = [], 1, 0
    for found in re.finditer(r'(?<!\\)"cell_type"\s*:', text):
        line, at = line + text.count("\n", at, found.start()), found.start()
        starts.append(line)
    try:
        # Not `nbformat.reads`, which logs every departure from the schema. Colab's notebooks have many.
        with warnings.catch_warnings(action="ignore"):
            stored = json.loads(text)
            notebook = nbformat.convert(nbformat.versions[stored["nbformat"]].to_notebook_json(stored), 4)  # type: ignore[no-untyped-call]
        cells = [_cell(cell, LessonPlace(starts[number], number + 1)) for number, cell in enumerate(notebook.cells)]
        about = notebook.metadata
        language = str(about.get("kernelspec", {}).get("language") or about.get("language_info", {}).get("name") or "")
    except json.JSONDecodeError as error:
        raise fail(Place(str(path), error.lineno), f"this is not a notebook: {error.msg}", _SAVE_AGAIN) from None
    except LookupError, AttributeError, TypeError, ValueError, RecursionError, nbformat.ValidationError:
        raise Mistake("this is JSON, but not a notebook that Jupyter could open", _SAVE_AGAIN) from None
    front_matter: dict[str, Any] = {}
    if cells and cells[0].kind != "code":
        front_matter, rest = split_front_matter(cells[0].text)
        cells[0] = cells[0]._replace(text=rest)
    language = "python" if "python" in language.lower() or not language else language.lower()
    return Lesson(path, cells, front_matter, language, is_notebook=True)


def _cell(cell: Any, origin: LessonPlace) -> LessonCell:
    errors = [
        f"{output['ename']}: {output['evalue']}".removesuffix(": ignored")
        for output in cell.get("outputs", [])
        # Someone stopped the cell, which says nothing against it.
        if output["output_type"] == "error" and output["ename"] != "KeyboardInterrupt"
    ]
    kind: Any = cell["cell_type"] if cell["cell_type"] in ("markdown", "code") else "raw"
    text = tidy(cell["source"].replace("\r\n", "\n"))
    attachments = {name: dict(forms) for name, forms in (cell.get("attachments") or {}).items()}
    return LessonCell(
        kind, text, origin, dict(cell.get("metadata", {})) | {CLASSES: []}, tidy("".join(errors[:1])), attachments
    )
