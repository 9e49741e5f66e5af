"""One page from its source to its draft. Imported only when some page is not remembered."""

import pickle
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import zip_longest

from fourfold.checks.exercises import ambiguous_exercises
from fourfold.checks.facts import add_conditions, sections_of
from fourfold.checks.mistyped_tags import mistyped_tags
from fourfold.checks.numbers.page import read_numbers
from fourfold.checks.numbers.passages import passages_of
from fourfold.checks.percent_signs import stray_percent_signs
from fourfold.course.model import CONTENT, Course, Source
from fourfold.document import nodes
from fourfold.document.blocks import Explorer, Figure
from fourfold.document.links import Destination, resolve
from fourfold.document.outline import Term
from fourfold.document.parser import parse
from fourfold.execution.expressions import Evaluator
from fourfold.execution.request import Snippet, without_comments
from fourfold.execution.results import RunResult
from fourfold.files import NOT_A_FILE, Reads, digest, locate
from fourfold.jobs.job import job
from fourfold.jobs.store import Store
from fourfold.problems import Mistake, Place, Problem, only_warnings
from fourfold.render.draft import Draft, FigureRequest, Script
from fourfold.render.notation import mathml
from fourfold.render.passages import description, passages
from fourfold.templating.code_values import CodeValues
from fourfold.templating.expand import Expander
from fourfold.templating.expansion import Expansion
from fourfold.templating.skipped_rows import with_skipped_rows
from fourfold.translation.inheriting import source_page_of

MOST_NAME = 60  # bytes of a figure's name


def redraft_page(
    course: Course, first: Draft, store: Store, given: Mapping[str, object], ran: RunResult
) -> tuple[Draft, Reads]:
    """Drafts a page that awaits its code again, with what came of that code."""
    source, script = first.source, first.script
    # What the prose asked of arrays and DataFrames before, so that it need not import their libraries to ask again.
    key = store.key("expressions", script and script.job.name)
    earlier = entry.value if (entry := store.get(key)) else {}
    remembered = dict(earlier)
    values = CodeValues(ran, script.starts if script else [], Evaluator(remembered), course.locales[source.language])
    draft, reads = draft_page(course, source, store, given, values)
    if len(remembered) > len(earlier):
        store.put(key, remembered)
    if draft.is_complete and (problem := _dependence_on_py(script, draft.script, values.reached)):
        return draft._replace(script=script, problems=[problem], is_complete=False), reads
    return draft if draft.is_complete else draft._replace(script=script), reads


def draft_page(
    course: Course, source: Source, store: Store, given: Mapping[str, object], values: CodeValues | None = None
) -> tuple[Draft, Reads]:
    """The page's tree with the jobs that it wants, and the files that it depends on.

    It starts none of those jobs and knows no format, so one draft serves every renderer. `given` are names for the page
    beyond the scenarios and the vocabulary. Without `values`, a page that uses `py` is good only for its script.
    """
    locale = course.locales[source.language]
    expansion = Expander(course, source, store, values).expand(dict(given), source_page_of(course, source, store))
    document, problems = _tree(expansion, course, source, store)
    blocks = [block for block in document.find(nodes.Code) if block.run is not None]
    broken = [value for block in blocks for value in block.find(nodes.Computed) if value.kind == "broken"]
    can_run = only_warnings(problems) and not broken
    problems += _bad_formulas(document, store)
    is_complete = expansion.is_complete and only_warnings(problems) and (can_run or not expansion.awaits_code)

    expansion.captions += [(block.options.typed_caption, block.place) for block in blocks if block.options.caption]
    prose = list(passages_of(document, expansion.captions))
    typed_numbers, misnamed = read_numbers(prose, expansion, locale)
    problems += [*expansion.problems, *misnamed, *mistyped_tags(prose, expansion.names)]
    problems += [*stray_percent_signs(prose), *ambiguous_exercises(document), *_py_in_code(broken)]
    if expansion.awaits_code:  # the second draft gives the warnings
        problems = [problem for problem in problems if not problem.warning]
    sections = sections_of(document, locale, course.settings.languages)
    add_conditions(sections, expansion.conditions)
    if is_complete and len(sections) == 1:
        message = "this page has no heading, so it has no title"
        problems.append(Problem(Place(source.path), message, "start it with '# Title'", warning=True))

    links = list(_links(document))
    linked_pages = {link.place: link for link in reversed(links) if link.kind == "page"}
    own_anchors = [anchor for tag in document.find(nodes.Tag) for anchor in tag.anchors]
    first_heading = sections[1].title if len(sections) > 1 else ""
    draft = Draft(
        source=source,
        title=document.title or first_heading or posixpath.basename(source.address),
        description=document.description or description(document, store),
        summary=document.description,
        packed_sections=pickle.dumps(sections),
        anchors=frozenset([*(section.anchor for section in sections[1:]), *own_anchors]),
        links=links,
        included={path: sorted(lines) for path, lines in expansion.included.items()},
        figures={} if expansion.awaits_code else _figures(document),
        script=_script(blocks, course, source) if blocks and can_run else None,
        terms=[Term(names, linked_pages.get(place)) for names, place in expansion.terms],
        passages=passages(document, store),
        packed=pickle.dumps(document),
        typed_numbers=typed_numbers,
        problems=problems,
        is_complete=is_complete,
        awaits_code=expansion.awaits_code and can_run,
    )
    return draft, expansion.reads


def _tree(expansion: Expansion, course: Course, source: Source, store: Store) -> tuple[nodes.Document, list[Problem]]:
    def exists(path: str) -> bool:
        name = str(locate(course.root / CONTENT, path))
        seen = expansion.reads["content", name] = store.observe("content", name)
        return seen not in NOT_A_FILE

    linker = partial(resolve, source=source, languages=course.settings.languages, exists=exists)
    inheritance = expansion.inheritance
    document, problems = parse(expansion.text, linker, inheritance.code_for if inheritance else lambda fence: fence)
    if inheritance:
        problems += inheritance.problems
    return with_skipped_rows(document, expansion.scenarios.values()), problems


def _py_in_code(broken: list[nodes.Computed]) -> list[Problem]:
    hint = "in code, write the name by itself"
    return [Problem(value.place, "py is for prose, not for code", hint) for value in broken if value.origin == "py"]


def _bad_formulas(document: nodes.Document, store: Store) -> Iterator[Problem]:
    for formula in document.find(nodes.Math):
        try:
            mathml(formula.tex, formula.display, store)
        except Mistake as mistake:
            yield mistake.at(formula.place)


def _links(document: nodes.Document) -> Iterator[Destination]:
    for node in document.walk():
        if isinstance(node, nodes.Link):
            yield node.destination
        elif isinstance(node, nodes.Tag):
            yield from (part for part in node.parts if isinstance(part, Destination))


def _figures(document: nodes.Document) -> dict[int, FigureRequest]:
    """Each is named for what it shows, so that adding one renames no other."""
    figures = {}
    taken: Counter[str] = Counter()
    for node in document.find(nodes.Generated):
        if isinstance(figure := node.block.figure if isinstance(node.block, Explorer) else node.block, Figure):
            words = "-".join(re.findall(r"\w+", figure.origin.removeprefix("figure."))).lower()
            name = words.encode()[:MOST_NAME].decode(errors="ignore").strip("-")
            taken[name] += 1
            if taken[name] > 1:
                name += f".{taken[name]}"
            content = digest(ascii(figure.description).encode())
            figures[node.number] = FigureRequest(name, content, pickle.dumps(figure.description), node.place)
    return figures


def _script(blocks: list[nodes.Code], course: Course, source: Source) -> Script:
    codes, places = [], []
    for block in blocks:
        code, kept = without_comments(block.code)
        codes.append(code)
        # A computed value can add lines to the code.
        places.append([block.lines[min(index, len(block.lines) - 1)] for index in kept] or [block.place])
    folder = str((course.root / source.path).parent)
    snippet = Snippet(folder, tuple(codes), course.settings.timeout, course.theme.fonts)
    starts, shown = [block.place for block in blocks], [block.options.shows_output for block in blocks]
    return Script(job("snippet", snippet), starts, places, shown)


def _dependence_on_py(first: Script | None, second: Script | None, reached: int) -> Problem | None:
    """A problem if the page's code is no longer the code that ran, now that `py` has its values."""
    before, after = (pickle.loads(script.job.packed).blocks if script else () for script in (first, second))
    same = next((index for index, pair in enumerate(zip_longest(before, after)) if pair[0] != pair[1]), reached)
    for script in (second, first):
        if script and same < len(script.starts):
            message = "this block depends on py, but code runs before prose is worked out"
            return Problem(script.starts[same], message, "move the condition or the loop into the code")
    return None
