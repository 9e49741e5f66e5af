"""Tells that a folder already holds what a build would write, without loading any page. Light to import."""

from collections.abc import Mapping
from pathlib import Path

from fourfold.course.listing import list_sources
from fourfold.course.model import CONTENT
from fourfold.course.theme import Theme
from fourfold.files import digest, fingerprint
from fourfold.jobs.store import Store
from fourfold.output.record import RECORD


class LastBuild:
    """The last build of a course into `out`, with these options. Make it before the build starts."""

    def __init__(self, store: Store, out: Path, *options: object) -> None:
        self._store, self._out = store, out
        # A build lists these two folders, and notes all else that it looks at in the store.
        theme, names = Theme(store, store.root / "templates"), list_sources(store.root / CONTENT)
        self._key = store.key("last build", str(out.resolve()), str(Path.cwd()), options, theme.stamp, names)

    def warnings(self) -> list[str] | None:
        """Its warnings as they were printed, if all that it read and all that it wrote is as it was. Otherwise None."""
        entry = self._store.get(self._key)
        return entry.value if entry else None

    def remember(self, files: Mapping[str, bytes], warnings: list[str]) -> None:
        """Call it once `files` are written."""
        if files and self._store.is_repeatable:
            written = {("content", f"{self._out}/{name}"): digest(data) for name, data in files.items()}
            written["content", str(self._out / RECORD)] = fingerprint(self._out / RECORD)
            self._store.put(self._key, warnings, self._store.seen | written)
