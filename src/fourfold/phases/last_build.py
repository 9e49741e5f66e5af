"""Tells that a folder already holds what a build would write, without loading any page. Light to import."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from fourfold.course.listing import list_sources
from fourfold.course.model import CONTENT, Course
from fourfold.course.theme import Theme
from fourfold.files import digest, fingerprint
from fourfold.jobs.store import Store
from fourfold.output.record import RECORD


class LastBuild:
    """The last build of a course into `out`, with these options."""

    def __init__(self, store: Store, out: Path, *options: object) -> None:
        self._store, self._out, self._options = store, out.resolve(), options

    def warnings(self) -> list[str] | None:
        """Its warnings as they were printed, if all that it read and all that it wrote is as it was. Otherwise None."""
        store = self._store
        entry = store.get(self._key(Theme(store, store.root / "templates"), list_sources(store.root / CONTENT)))
        return entry.value if entry else None

    def remember(self, course: Course, files: Mapping[str, bytes], warnings: list[str]) -> None:
        """Call it once `files` are written."""
        if files and self._store.is_repeatable:
            written = {("content", f"{self._out}/{name}"): digest(data) for name, data in files.items()}
            written["content", str(self._out / RECORD)] = fingerprint(self._out / RECORD)
            self._store.put(self._key(course.theme, course.files), warnings, self._store.seen | written)

    def _key(self, theme: Theme, files: Sequence[str]) -> str:
        """A build lists the theme's files and those in content/, and notes all else that it looks at in the store."""
        return self._store.key("last build", str(self._out), str(Path.cwd()), self._options, theme.stamp, list(files))
