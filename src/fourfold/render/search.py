"""The search index of one language, as a script, which a page on disk may load where it may not fetch."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from urllib.parse import quote

from fourfold.execution.results import output_text
from fourfold.jobs.store import Store
from fourfold.language.locale import Locale
from fourfold.render.draft import FinishedPage, SearchPassage

MOST_OUTPUT = 2000  # characters of one block's output, so that a long table does not swell the index


def search_index(
    pages: Mapping[str, Sequence[FinishedPage]], locales: Mapping[str, Locale], language: str, store: Store
) -> bytes:
    """Holds plain text, since an index of words would miss 행렬 in 혼동행렬.

    `pages` has each language's pages, because a query may use the names and endings of any of the course's languages.
    """
    entries = [store.remember(("search", page.stamp), partial(_page_entry, page)) for page in pages[language]]
    names = [*_glossary_names(pages, language), *_metric_names(locales)]
    endings = " ".join(locale.say("search.endings") for locale in locales.values()).replace(",", " ").split()
    index = b'{"pages":[%b],"names":%b,"endings":%b}' % (b",".join(entries), _json(names), _json(endings))
    return b"window.fourfoldIndex=%b\n" % index


def _json(thing: object) -> bytes:
    return json.dumps(thing, ensure_ascii=False, separators=(",", ":")).encode()


def _page_entry(page: FinishedPage) -> bytes:
    draft = page.draft
    sections = [[passage.anchor, passage.heading, _text_and_output(passage, page)] for passage in draft.passages]
    return _json([quote(f"{draft.source.address}.html"), draft.title, draft.source.language, sections])


def _text_and_output(passage: SearchPassage, page: FinishedPage) -> str:
    printed = [word for run in passage.runs for word in output_text(page.outputs[run])[:MOST_OUTPUT].split()]
    return " ".join([passage.text, *printed]).lstrip()


def _glossary_names(pages: Mapping[str, Sequence[FinishedPage]], language: str) -> list[list[object]]:
    """Each term's names, with the position in the index of the section that it links to, if any.

    The reader's own language comes first, since the first term that has a name decides where that name leads.
    """
    terms = [term for one in dict.fromkeys([language, *pages]) for page in pages[one] for term in page.draft.terms]
    positions: dict[tuple[str, str], int] = {}
    sections = ((page.draft.source.address, one.anchor) for page in pages[language] for one in page.draft.passages)
    for position, (address, anchor) in enumerate(sections):
        positions.setdefault((address, ""), position)
        positions[address, anchor] = position
    return [[names, positions.get((link.target, link.anchor)) if link else None] for names, link in terms]


def _metric_names(locales: Mapping[str, Locale]) -> list[list[object]]:
    """Each metric's names in all the languages."""
    metrics: dict[str, list[str]] = {}
    for locale in locales.values():
        for key, names in locale.metric_names.items():
            metrics.setdefault(key, []).extend(names)
    return [[list(dict.fromkeys(names)), None] for names in metrics.values()]
