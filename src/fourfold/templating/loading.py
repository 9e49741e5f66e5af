"""Finds a page's file, and the files that it includes, and keeps them compiled."""

import marshal
import posixpath
from collections.abc import Callable
from types import CodeType

from jinja2 import TemplateNotFound

from fourfold.course.model import CONTENT, Course, Source
from fourfold.course.theme import BUILT_IN
from fourfold.files import NOT_A_FILE, Reads, decode, locate, refuse_conflict
from fourfold.jobs.installed import made_once
from fourfold.jobs.store import Store
from fourfold.problems import Failure, Mistake, Place, nearest
from fourfold.templating.dialect import CompiledFile

MOST_EXPRESSIONS = 20_000  # parsing takes memory for each


def load_template(name: str, course: Course, source: Source, store: Store, reads: Reads) -> tuple[str, str]:
    """The text and path of the page itself, or of a file beside it, in content/ or in templates/. Adds to `reads`."""
    beside = posixpath.dirname(source.path)
    candidates = [name] if name == source.path else [f"{beside}/{name}", f"{CONTENT}/{name}"]
    for path in candidates:
        file = locate(course.root, path := posixpath.normpath(path))
        seen = reads["content", str(file)] = store.observe("content", str(file))
        if seen not in NOT_A_FILE:
            try:
                refuse_conflict(data := store.read(file, reads), path)
                text = decode(data)
                if text.count("{{") + text.count("{%") > MOST_EXPRESSIONS:
                    raise Mistake(f"this page is over the limit of {MOST_EXPRESSIONS:,} expressions", "split it")
                return text, path
            except Mistake as mistake:
                raise Failure(mistake.at(Place(path))) from None
    if name in course.theme.names:
        return decode(course.theme.read(name)), course.theme.display_path(name)
    raise TemplateNotFound(name, nearest(name, (path.name for path in (course.root / beside).iterdir())))


def compiled_once(
    text: str, name: str, file: CompiledFile, compile_it: Callable[[], CodeType], course: Course, store: Store
) -> tuple[CodeType, CompiledFile]:
    """The code that `compile_it` gives, and `file` as that fills it in. Those of a report outlive the process."""

    def make() -> tuple[bytes, CompiledFile]:
        return marshal.dumps(compile_it()), file

    label = f"{name} from {file.path} as file {file.number}"
    if course.root == BUILT_IN:
        code, filled = made_once(label, text, make)
    else:
        code, filled = store.keep(store.key("compiled", text, label), make)
    return marshal.loads(code), filled
