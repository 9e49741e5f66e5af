"""A course's templates, assets and strings: its own where it has them, and otherwise the built-in ones."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property, partial
from pathlib import Path

from fourfold.course.listing import list_sources
from fourfold.files import digest, nfc, refuse_conflict
from fourfold.jobs.installed import made_once
from fourfold.jobs.store import Store
from fourfold.language.locale import Locale
from fourfold.problems import Failure, Mistake, Place, Problem
lazy from fourfold.course.strings import StringsFile, combine, parse_strings

_PACKAGE = Path(__file__).parents[1]
# In a checkout, the top-level folder is the live one. A wheel carries a copy inside the package.
BUILT_IN = (_PACKAGE.parents[1] if (_PACKAGE.parents[1] / "src/fourfold") == _PACKAGE else _PACKAGE) / "templates"
ORIGINAL = "fourfold/"  # the prefix by which an override extends the template that it replaces
TEMPLATE_FOLDERS = ("html/", "md/", "ipynb/", "quiz/")
FONTS = (".ttf", ".otf")


@cache
def _built_in_files() -> tuple[dict[str, bytes], str]:
    """The built-in files and their stamp. Like the code, they are read once in a process."""
    files = {name: (BUILT_IN / name).read_bytes() for name in list_sources(BUILT_IN) if not name.startswith("starter/")}
    return files, digest(ascii([(name, digest(data)) for name, data in files.items()]).encode())


class Theme:
    """The files of templates/. `own` is the course's folder of overrides, if it may have one."""

    def __init__(self, store: Store, own: Path | None) -> None:
        self._store = store
        self._built_in, installed = _built_in_files()
        self._own = {nfc(name): own / name for name in list_sources(own)} if own else {}
        self.names = {*self._built_in, *self._own, *(ORIGINAL + name for name in self._built_in)}
        self.fonts = tuple(str(path) for path in self._own.values() if path.suffix.lower() in FONTS)
        for path in self._own.values():
            with suppress(Mistake):  # reported if it is ever used
                store.read(path)  # now, so that the stamp is of the bytes that will be used
        seen = [(name, store.observe("content", str(path))) for name, path in self._own.items()]
        self.stamp = digest(ascii((installed, seen)).encode())

    def read(self, name: str) -> bytes:
        if name not in self._own:
            return self._built_in[name.removeprefix(ORIGINAL)]
        try:
            refuse_conflict(data := self._store.read(self._own[name]), self.display_path(name))
            return data
        except Mistake as mistake:
            raise Failure(mistake.at(Place(self.display_path(name)))) from None

    def prepared[T](self, name: str, make: Callable[[], T]) -> T:
        """What `make` gives for one file, such as its bytecode. All courses share that of a built-in file."""
        data = self.read(name)
        shared = make if name in self._own else partial(made_once, name, data, make)
        return self._store.remember(("prepared", self.display_path(name), name, digest(data)), shared)

    def display_path(self, name: str) -> str:
        """A template's path in messages."""
        return f"templates/{name}" if name in self._own else f"{BUILT_IN}/{name.removeprefix(ORIGINAL)}"

    def is_own(self, name: str) -> bool:
        return name in self._own

    @cached_property
    def templates(self) -> list[str]:
        """The names of those for every format of a site and of homework."""
        return sorted(name for name in self.names if name.removeprefix(ORIGINAL).startswith(TEMPLATE_FOLDERS))

    def under(self, folder: str) -> list[str]:
        return sorted(name for name in self.names if name.startswith(f"{folder}/"))

    def misplaced(self) -> list[Problem]:
        """Files that have a built-in one's name, but not its folder, and so override nothing."""
        folders = {Path(name).name: name for name in self._built_in}
        return [
            Problem(
                Place(self.display_path(name)),
                "this file overrides nothing",
                f"move it to templates/{folders[name]}",
                warning=True,
            )
            for name in self._own
            if name in folders
        ]

    @property
    def languages(self) -> list[str]:
        return [Path(name).stem for name in self.under("strings") if name.endswith(".yaml")]

    def locale(self, language: str, digits: int) -> tuple[Locale, list[Problem]]:
        strings, warnings = self._store.remember(("strings", self.stamp, language), lambda: self._strings(language))
        return Locale(language, strings, digits), warnings

    def _strings(self, language: str) -> tuple[dict[str, str], list[Problem]]:
        name = f"strings/{language}.yaml"
        base = self._read_strings(ORIGINAL + (name if name in self._built_in else "strings/en.yaml"))
        if name not in self._own:
            return base.texts, []
        built_in = [self._read_strings(one) for one in self.under(f"{ORIGINAL}strings")]
        return combine(self._read_strings(name), base, built_in, is_new_language=name not in self._built_in)

    def _read_strings(self, name: str) -> StringsFile:
        return self.prepared(name, lambda: parse_strings(self.read(name), self.display_path(name)))
