"""Finds what a lesson's links, images and code refer to, and gathers the files that its page must have."""

import base64
import mimetypes
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote, unquote_to_bytes

from fourfold.checks.links import MOST_FILE_BYTES
from fourfold.course.tree import split_name
from fourfold.document.links import slug
from fourfold.files import locate
from fourfold.importing.lesson import ImportWarnings, LessonPlace, excerpt
from fourfold.render.code_files import IMAGES

_LESSONS = (".md", ".markdown", ".qmd", ".rmd", ".ipynb", ".html", "")
_FILE_NAME = re.compile(r"[^\n*?<>|{}%]{1,200}\.[A-Za-z][A-Za-z0-9]{1,7}")
# What Jekyll puts around a path: {{ site.baseurl }}, {{ "/a.png" | relative_url }} and {% link a.md %}.
_LIQUID = re.compile(
    r"""\{\{\s*(?:(?:site\.(?:base)?url|page\.root|relative_root_path)|["']([^"']*)["'][^{}]*?)\s*\}\}|\{%\s*link\s+(\S+?)\s*%\}"""
)


class Links:
    """`anchors` are those that the page will have. Until they are known, every link within the page is kept."""

    def __init__(
        self, lesson: Path, page: Path, content: Path, warnings: ImportWarnings, anchors: set[str] | None
    ) -> None:
        self._lesson, self._page, self._content = lesson, page, content
        self._warnings, self._anchors = warnings, anchors
        self.files: dict[Path, bytes] = {}  # to be written
        self.written: set[str] = set()  # the names of the files that the lesson's own code writes
        self.attachments: Mapping[str, Mapping[str, str]] = {}  # of the cell in hand

    def anchor(self, label: str) -> str:
        """The HTML that a cross-reference to this label leads to."""
        return f'<a id="{slug(label)}"></a>'

    def has_anchor(self, label: str) -> bool:
        return self._anchors is None or slug(label) in self._anchors

    def url(self, typed: str, origin: LessonPlace) -> str | None:
        """What the page should write for a link or an image. None, with a finding, if it would lead nowhere."""
        url = _LIQUID.sub(lambda found: found[1] or (f"/{found[2]}" if found[2] else ""), typed).strip()
        if url.startswith(("attachment:", "data:")):
            return self._embedded(url, origin)
        if url.startswith("www."):
            url = f"https://{url}"
        if re.match(r"(?!file:)[a-zA-Z][a-zA-Z0-9+.-]+:|//", url) and "{{" not in url and "{%" not in url:
            return url.replace(" ", "%20").replace("{", "%7B")
        path, mark, anchor = url.partition("#")
        path = unquote(path.partition("?")[0]).replace("\\", "/")
        if not path and (not anchor or self.has_anchor(unquote(anchor))):
            return f"#{anchor}"
        if path in self.written:
            return quote(path)
        found = self._find(path)
        if found and found.is_relative_to(self._content):
            return self._from_page(found) + mark + anchor
        if found and found.suffix.lower() not in _LESSONS:
            return self._add(found.name, found.read_bytes()) + mark + anchor
        if Path(path).suffix.lower() in _LESSONS:
            hint = "only its words are kept; link them again once the course has that page or section"
            self._warnings.add(origin, f"the link to {excerpt(typed)} leads nowhere in this course", hint)
        else:
            hint = "only its words are kept; copy the file under content/, and link to it again"
            self._warnings.add(origin, f"there is no file {excerpt(path)} in the lesson's folder", hint)
        return None

    def bring_data(self, name: str, origin: LessonPlace, *, is_read: bool) -> None:
        """Puts the file that a string names where the code will look for it. `is_read` if it surely names one."""
        if re.match(r"https?://", name):
            if is_read:
                hint = "save the file under content/ and read that, so that a build needs no network"
                self._warnings.add(origin, f"the page needs the network to read {excerpt(name)}", hint)
            return
        if name in self.written or not _FILE_NAME.fullmatch(name):
            return
        found, wanted = self._find(name), Path(os.path.normpath(self._page.parent / name))
        if found and os.path.lexists(wanted):
            if not wanted.is_file() or wanted.read_bytes() != found.read_bytes():
                message = f"the course already has another {excerpt(name)}, which the code will read"
                self._warnings.add(origin, message, "copy the lesson's file under a new name, and use that in the code")
        elif found and wanted.is_relative_to(self._content) and not split_name(wanted.name):
            self.files[wanted] = found.read_bytes()
        elif is_read and not os.path.lexists(wanted):
            hint = "put it under content/, and give the code its path from the page's folder"
            self._warnings.add(origin, f"the page needs the file {excerpt(name)}", hint)

    def bring_module(self, name: str) -> bool:
        """Whether the page's folder has this module, or will have the one beside the lesson."""
        wanted = self._page.parent / name
        if wanted.with_suffix(".py").exists() or (wanted / "__init__.py").exists():
            return True
        if found := self._find(f"{name}.py"):
            self.files[wanted.with_suffix(".py")] = found.read_bytes()
        return bool(found)

    def _find(self, path: str) -> Path | None:
        """A lesson may be a stranger's, so nothing is taken from outside its folder but images that are not hidden."""
        folder = self._lesson.parent
        # A path from a site's root may start in any folder above.
        starts = (folder, *folder.parents[:-1]) if path.startswith("/") else (folder,)
        for start in starts:
            try:
                found = locate(start, path.lstrip("/")).resolve()
                if not found.is_file() or found.stat().st_size > MOST_FILE_BYTES or not os.access(found, os.R_OK):
                    continue
            except OSError, ValueError, RuntimeError:
                continue
            if found.is_relative_to(self._content):
                top = self._content
            elif found.suffix.lower() in IMAGES:
                top = start.parent if start == folder else start
            else:
                top = folder
            if found.is_relative_to(top) and not any(part.startswith(".") for part in found.relative_to(top).parts):
                return found
        return None

    def _embedded(self, url: str, origin: LessonPlace) -> str | None:
        scheme, _, rest = url.partition(":")
        if scheme == "data":
            kind, _, text = rest.partition(",")
            name, kind, is_base64 = "image", kind.partition(";")[0], kind.endswith(";base64")
        else:
            forms = self.attachments.get(rest) or self.attachments.get(unquote(rest)) or {"": ""}
            (kind, text), name, is_base64 = next(iter(forms.items())), Path(unquote(rest)).stem, True
        try:
            is_base64 = is_base64 and not text.lstrip().startswith("<")
            data = base64.b64decode(f"{text}==") if is_base64 else unquote_to_bytes(text)
        except ValueError, AttributeError:
            data = b""
        if data and kind.startswith("image/") and (suffix := mimetypes.guess_extension(kind) or f".{slug(kind[6:])}"):
            return self._add(f"{slug(name)[:60] or 'image'}{suffix}", data)
        self._warnings.add(origin, f"the image {excerpt(url)} is missing or damaged", "add it again as a file")
        return None

    def _add(self, name: str, data: bytes) -> str:
        """Gives the file a free name in the page's own folder of files, and returns its URL."""
        folder = self._page.with_name(f"{self._page.name.rsplit('.', 2)[0]}-files")
        path, number = folder / name, 1
        while self.files.get(path, data) != data or (os.path.lexists(path) and not _holds(path, data)):
            number += 1
            path = folder / f"{Path(name).stem}-{number}{Path(name).suffix}"
        if not path.exists():
            self.files[path] = data
        return self._from_page(path)

    def _from_page(self, path: Path) -> str:
        url = Path(os.path.relpath(path, self._page.parent)).as_posix()
        return re.sub(r"""[\s"'#%()<>?{}]""", lambda odd: quote(odd[0]), url)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data
