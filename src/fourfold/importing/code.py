"""Makes a block of each cell of code. A cell that is sure to fail is shown without being run."""

import ast
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder

from fourfold.document.code_names import ANY_NAME, BUILT_IN_NAMES, names_in, parse_python
from fourfold.importing.lesson import ImportWarnings, Lesson, LessonPlace, as_typed, excerpt
from fourfold.importing.links import Links
from fourfold.importing.magics import without_magics
from fourfold.importing.options import Options, knitr_defaults, option_at, split_cell_options, with_dashes
from fourfold.importing.visibility import cell_visibility, is_removed, may_run, tags_of, why_withheld, withhold
from fourfold.problems import listing
from fourfold.render.markdown_text import fence

_PACKAGES = {"cv2": "opencv-python", "PIL": "pillow", "skimage": "scikit-image", "bs4": "beautifulsoup4"}
# Where front matter sets the options of every cell. The later ones win.
_DEFAULTS = (("knitr", "opts_chunk"), ("execute",), ("format", "html"), ("format", "html", "execute"))
_NOT_RUN = "so it is shown and not run"
_RUN_IT = "mend it, and add run to its opening line"


def verbatim_block(code: str, info: str) -> str:
    """A fenced block whose code stays as typed."""
    return as_typed(f"{fence(code)}{info}\n{code}\n{fence(code)}", "\n")


class CodeConverter:
    """Takes a lesson's cells of code in order."""

    def __init__(self, lesson: Lesson, warnings: ImportWarnings, links: Links) -> None:
        self._warnings, self._links, self._failures = warnings, links, lesson.failures
        self._defaults = {"mystnb": lesson.front_matter.get("mystnb")}
        for keys in _DEFAULTS:
            self._defaults |= with_dashes(option_at(lesson.front_matter, *keys))
        self._defined = set(BUILT_IN_NAMES)
        self._number = 0  # of the cell in hand
        self.running: list[int] = []  # the number of the cell behind each block that runs

    def block(self, code: str, language: str, options: Options, origin: LessonPlace, error: str = "") -> str:
        """`options` are Quarto's, knitr's or Jupyter's metadata. `error` is what the cell raised."""
        self._number += 1
        own, rest = split_cell_options(code)
        options = {**self._defaults, **options, **own, "tags": [*tags_of(options), *tags_of(own)]}
        if language == "r" and may_run(options):
            self._defaults |= knitr_defaults(code)
        if reason := why_withheld(options, code, is_code=True):
            return withhold(code, reason, origin, self._warnings, first_line=1)
        code, shown = rest.strip("\n").rstrip(), cell_visibility(options)
        label = options.get("label") or options.get("name")
        parts = [self._links.anchor(label)] if isinstance(label, str) and (shown.code or shown.output) else []
        if language != "python":
            self._warnings.add(origin, f"only Python can run, and this is {language}", "rewrite it in Python")
        elif shown.loss:
            self._warnings.add(origin, f"{shown.loss}, so its output is hidden", "show what readers may see")
        if language == "python" and shown.runs:
            code, language, tree, removed = without_magics(code)
            for line in removed:
                self._note_magic(line, origin)
            if language == "python" and code.strip():
                if not (reason := self._why_not(tree, options, error)):
                    if is_removed(options):
                        hint = "a reader of the page's notebook can unfold it, so delete it if it is secret"
                        self._warnings.add(origin, "a removed cell still runs, as a hidden block", hint)
                    if shown.code and not shown.output:  # no option of a block shows its code alone
                        parts.append(verbatim_block(code, language))
                    caption = _caption(options) if shown.output else ""
                    return "\n\n".join([*parts, self._running(code, [shown.option, caption], origin)])
                outcome = _NOT_RUN if shown.code else "so it is left out"
                self._warnings.add(origin, f"{reason}, {outcome}", _RUN_IT if shown.code else "")
                if tree:  # what it set before it stopped is lost, and an older value would give wrong results
                    self._defined -= names_in(ast.Module(tree.body[:-1], [])).defined - BUILT_IN_NAMES
                # The cells below may count on its imports.
                if (
                    tree
                    and not re.search("ImportError|ModuleNotFoundError", reason)
                    and (imports := _installed_imports(tree))
                ):
                    parts.append(self._running(imports, ["hide"], origin))
        if code.strip() and shown.code:
            parts += [verbatim_block(code, language), verbatim_block(error, "text") if error and shown.output else ""]
        return "\n\n".join(filter(None, parts))

    def _running(self, code: str, options: list[str], origin: LessonPlace) -> str:
        tree = parse_python(code)
        self._defined |= names_in(tree).defined
        self._note_needs(tree, origin)
        self.running.append(self._number)
        return verbatim_block(code, " ".join(filter(None, ["python run", *options])))

    def _why_not(self, tree: ast.Module | None, options: Options, error: str) -> str:
        """Why the code cannot run, or nothing if it can."""
        if self._number in self._failures:
            return self._failures[self._number]
        if error:
            return f"this raised {excerpt(error)}"
        if "raises-exception" in tags_of(options):
            return "this is meant to raise an error"
        if tree is None:
            return "this is not valid Python"
        names = names_in(tree)
        if any(module.startswith("google.colab") for module in _imports(tree)):
            return "this works only in Colab"
        if "input" in names.needed:
            return "this waits for typed input"
        if (missing := names.needed - self._defined) and ANY_NAME not in self._defined | names.defined:
            return f"nothing that runs above defines {listing(sorted(missing), 4)}"
        return ""

    def _note_magic(self, line: str, origin: LessonPlace) -> None:
        if re.match(r"[!%]? *(?:\S+ -m |uv )?(?:pip3?|conda|mamba) .*install", line):
            hint = "install what the page imports beside Fourfold, and add it to requirements.txt"
        elif re.search(r"%(time|timeit|prun|capture)\b", line):
            hint = "the code itself runs once"
        else:
            hint = "a page runs plain Python, with no magic or shell command"
        self._warnings.add(origin, f"left out {excerpt(line)}", hint)

    def _note_needs(self, tree: ast.Module, origin: LessonPlace) -> None:
        for module in dict.fromkeys(name.partition(".")[0] for name in _imports(tree)):
            if module in sys.stdlib_module_names or self._links.bring_module(module):
                continue
            if module in ("IPython", "ipywidgets"):
                hint = "a page shows text, DataFrames and matplotlib's plots; write the rest in Markdown"
                self._warnings.add(origin, f"the page needs {module}, whose output shows only in Jupyter", hint)
            elif not PathFinder.find_spec(module):
                hint = f"install {_PACKAGES.get(module, 'its package')} beside Fourfold, and add it to requirements.txt"
                self._warnings.add(origin, f"the page needs the module '{module}', which is not installed", hint)
        for node in ast.walk(tree):
            if isinstance(node, ast.Call):
                name = getattr(node.func, "attr", getattr(node.func, "id", ""))
                if name.startswith(("fetch_", "load_dataset", "urlretrieve")):
                    hint = "save the data under content/ and read that, so that a build needs no network"
                    self._warnings.add(origin, f"the page needs the network for {name}()", hint)
                elif re.search("save|write|dump|^to_", name) or (name == "open" and _opens_to_write(node)):
                    self._links.written.update(map(_path_in, ast.walk(node)))
                elif re.search("read|load|open|fromtxt|^Image$|^connect$", name) and node.args:
                    self._links.bring_data(_path_in(node.args[0]), origin, is_read=True)
        for path in filter(None, map(_path_in, ast.walk(tree))):
            self._links.bring_data(path, origin, is_read=False)


def _path_in(node: ast.AST) -> str:
    """The string that this is, or the path that it joins from strings. Otherwise nothing."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.BinOp(op=ast.Div()):
            parts = [node.left, node.right]
        case ast.Call() if ast.unparse(node.func).endswith(("path.join", "Path")):
            parts = node.args
        case _:
            return ""
    texts = list(map(_path_in, parts))
    return "/".join(texts) if all(texts) else ""


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _installed_imports(tree: ast.Module) -> str:
    """The code's own import statements, but for those of packages that are not here."""
    kept = []
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            modules = {name.partition(".")[0] for name in _imports(ast.Module([statement], []))} - {"google"}
            if modules and all(name in sys.stdlib_module_names or PathFinder.find_spec(name) for name in modules):
                kept.append(ast.unparse(statement))
    return "\n".join(kept)


def _strings(tree: ast.AST) -> list[str]:
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]


def _opens_to_write(call: ast.Call) -> bool:
    return any(re.fullmatch(r"[wax][bt+]*", text) for text in _strings(call))


def _caption(options: Options) -> str:
    caption = options.get("fig-cap") or options.get("tbl-cap")
    if not isinstance(caption, str):
        return ""
    return 'caption="{}"'.format(" ".join(caption.replace('"', "'").replace("`", "").split()))
