"""Finds a page's file, and the files that it includes."""

import posixpath

from jinja2 import TemplateNotFound

from fourfold.course.model import CONTENT, Course, Source
from fourfold.files import NOT_A_FILE, Reads, decode, locate
from fourfold.jobs.store import Store
from fourfold.problems import Failure, Mistake, Place, nearest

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
                text = decode(store.read(file, reads))
                if text.count("{{") + text.count("{%") > MOST_EXPRESSIONS:
                    raise Mistake(f"this page is over the limit of {MOST_EXPRESSIONS:,} expressions", "split it")
                return text, path
            except Mistake as mistake:
                raise Failure(mistake.at(Place(path))) from None
    if name in course.theme.names:
        return decode(course.theme.read(name)), course.theme.display_path(name)
    raise TemplateNotFound(name, nearest(name, (path.name for path in (course.root / beside).iterdir())))
