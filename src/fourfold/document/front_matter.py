"""The YAML that other tools keep at the top of a page. Only its title and description are used."""

import re
from collections.abc import Sequence

lazy import yaml

from fourfold.document.marks import MarkedText
from fourfold.problems import fail

_KEY = re.compile(r"[\w-]+ *:(\s|$)")
# How Hugo, Quarto, Jekyll and MkDocs's blog are told to leave a page out.
_HELD_BACK = re.compile(r"""(?:draft *: *["']?(?:true|yes)|published *: *["']?(?:false|no))\b""", re.IGNORECASE)


def front_matter_length(lines: Sequence[str]) -> int:
    """How many lines the front matter takes, with its two rules. 0 if the page has none."""
    if len(lines) < 3 or lines[0].rstrip() != "---" or not (_KEY.match(lines[1]) or lines[1].startswith("# ")):
        return 0
    end = next((at for at in range(2, len(lines)) if lines[at].rstrip() in ("---", "...")), None)
    return end + 1 if end and any(map(_KEY.match, lines[1:end])) else 0


def read_front_matter(page: MarkedText) -> tuple[dict[str, str], int]:
    """The title and description, still with their marks, and how many lines the front matter takes."""
    if not (length := front_matter_length(page.lines)):
        return {}, 0
    for text, place in zip(page.lines[:length], page.places, strict=False):
        if _HELD_BACK.match(text) and "/_" not in place.path:
            hint = "to hold the page back, start its file's name with _; to publish it, delete this line"
            raise fail(place, "this page is marked as a draft, but only its name keeps a page off the site", hint)
    try:
        given = yaml.load("\n".join(page.lines[1 : length - 1]), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = min(getattr(getattr(error, "problem_mark", None), "line", 0) + 1, length - 1)
        raise fail(page.places[line], "this front matter is not valid YAML", "quote text that holds ': '") from None
    found = {key.lower(): " ".join(value.split()) for key, value in given.items() if isinstance(value, str)}
    return {key: found[key] for key in ("title", "description") if found.get(key)}, length
