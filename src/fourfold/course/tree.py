"""Finds the pages and scenarios under content/, and gives each page its address and order."""

import re
from collections.abc import Sequence

from fourfold.course.model import CONTENT, Page, Source
from fourfold.files import nfc
from fourfold.language.locale import LANGUAGE_CODE
from fourfold.problems import Place, Problem

HOME = "index"
_PAGE = re.compile(rf"(.+?)(?:\.({LANGUAGE_CODE}))?\.(?:md|markdown)", re.IGNORECASE)
_LESSON = re.compile(r"(.+\.([\w-]+))\.(?:ipynb|qmd|rmd)", re.IGNORECASE)  # what `fourfold import` takes
_PREFIX = re.compile(r"([0-9]{1,18}(?:\.[0-9]{1,18})*)[-_. ]+(?=[^.])")


def split_name(name: str) -> tuple[str, str | None] | None:
    """A page's file name as its stem and language, or None if it is no page's."""
    match = _PAGE.fullmatch(name)
    return match and (match[1], match[2] and match[2].lower())


def address_of(parts: Sequence[str]) -> str:
    """The address of folders and a stem: without their number prefixes, and in NFC."""
    return "/".join(part[match.end() :] if (match := _PREFIX.match(part)) else part for part in map(nfc, parts))


def find_pages(
    names: list[str], languages: Sequence[str], known_languages: list[str]
) -> tuple[list[Page], list[Problem]]:
    """The pages among these files, in reading order. A file in a known but unused language is skipped quietly."""
    problems = []
    sources: dict[tuple[str, str], Source] = {}
    order: dict[str, list[tuple[list[float], str]]] = {}
    for name in names:
        *folders, file = name.split("/")
        if is_unpublished(name):
            continue
        if (lesson := _LESSON.fullmatch(name)) and lesson[2].lower() in languages:
            hint = f"make a page of it with: fourfold import {CONTENT}/{name} --to {CONTENT}/{lesson[1]}.md"
            if f"{lesson[1]}.md" not in names:
                problems.append(Problem(Place(f"{CONTENT}/{name}"), "only Markdown becomes a page", hint, warning=True))
        # Notepad adds .txt to a name.
        if not (split := split_name(file.removesuffix(".txt"))):
            continue
        (stem, language), path = split, f"{CONTENT}/{name}"
        stem = HOME if address_of([stem]).lower() == HOME else stem
        if file.endswith(".txt"):
            problems.append(_misnamed(path, f"{stem}.{language}" if language else stem, languages))
            continue
        if language is None or language not in languages:
            ends_in_language = re.split("[-_ ]", stem)[-1].lower() in languages
            looks_like_page = language or stem == HOME or _PREFIX.match(stem) or ends_in_language
            if looks_like_page and language not in known_languages:
                problems.append(_misnamed(path, stem, languages))
            continue
        source = Source(path, language, address_of([*folders, stem]))
        # Many disks ignore letter case, so two addresses must differ by more than that.
        if (other := sources.setdefault((source.address.casefold(), language), source)) is not source:
            message = f"this page and {other.path} would share the address {source.address}"
            problems.append(Problem(Place(path), message, "rename one: number prefixes are left out of addresses"))
        elif language == languages[0] or source.address.casefold() not in order:
            order[source.address.casefold()] = [_sort_key(part) for part in (*folders, stem)]
    pages = []
    for key in sorted(order, key=lambda key: order[key]):
        found = [sources[key, language] for language in languages if (key, language) in sources]
        address = found[0].address
        pages.append(Page(address, {source.language: source._replace(address=address) for source in found}))
    return pages, problems


def find_unpublished(names: list[str], languages: Sequence[str]) -> list[Page]:
    """The files in a course's language that an _ keeps off the site. Their translations are tracked like a page's."""
    found: dict[str, dict[str, Source]] = {}
    for name in filter(is_unpublished, names):
        *folders, file = name.split("/")
        stem, language = split_name(file) or (file, None)
        if language and language in languages:
            address = address_of([*folders, stem])
            found.setdefault(address, {})[language] = Source(f"{CONTENT}/{name}", language, address)
    return [Page(address, {one: own[one] for one in languages if one in own}) for address, own in found.items()]


def is_unpublished(name: str) -> bool:
    return "/_" in f"/{name}"


def _sort_key(part: str) -> tuple[list[float], str]:
    """The home page comes first, then the names with number prefixes, and then the rest by name."""
    if part == HOME:
        numbers = [-1.0]
    elif match := _PREFIX.match(part):
        numbers = [float(number) for number in match[1].split(".")]
    else:
        numbers = [float("inf")]
    return numbers, nfc(part).casefold()


def _misnamed(path: str, stem: str, languages: Sequence[str]) -> Problem:
    typed = re.fullmatch(rf"(.+)[-_. ]({'|'.join(languages)})", stem, re.IGNORECASE)
    name = f"{typed[1]}.{typed[2].lower()}.md" if typed else f"{stem}.{languages[0]}.md"
    hint = f"name it {name} to publish it, or start its name with _ to keep it back"
    return Problem(
        Place(path), "this looks like a page, but its name does not end in a language and .md", hint, warning=True
    )


def find_scenarios(names: list[str]) -> tuple[dict[str, str], list[Problem]]:
    """The path of each scenario among these files, by the name that pages use for it."""
    paths: dict[str, str] = {}
    problems = []
    for name in names:
        if match := re.fullmatch(r"scenarios/(?:.*/)?([^_/][^/]*)\.ya?ml", name, re.IGNORECASE):
            # delay-orders.yaml is delay_orders to a page, where a hyphen would subtract.
            known_as, path = re.sub(r"[-\s.]+", "_", nfc(match[1])), f"{CONTENT}/{name}"
            if not known_as.isidentifier():
                hint = "rename the file: start with a letter, and use letters, digits and _"
                problems.append(Problem(Place(path), f"a page cannot write '{known_as}' as a name", hint))
            elif (other := paths.setdefault(known_as, path)) != path:
                problems.append(Problem(Place(path), f"this scenario and {other} are both '{known_as}'", "rename one"))
    return paths, problems
