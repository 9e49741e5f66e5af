"""Runs a page's template. What it computes stays behind marks, and every line keeps its origin."""

import sys
from functools import partial
from typing import Any

from jinja2 import FunctionLoader, StrictUndefined, Template, TemplateSyntaxError, Undefined
from jinja2.runtime import Context
from jinja2.utils import missing

from fourfold.course.model import Course, Source
from fourfold.course.source_page import END_OF_SECTION, SourcePage
from fourfold.document import marks
from fourfold.document.marks import Edge, MarkedText
from fourfold.document.nodes import Computed
from fourfold.document.outline import Fact
from fourfold.files import MOST_BYTES
from fourfold.jobs.store import Store
from fourfold.problems import Failure, Mistake, Place, Problem
from fourfold.templating.claims import Operand, check_claim
from fourfold.templating.code_values import AwaitsCode, CodeValues
from fourfold.templating.dialect import (
    LOGIC,
    CompiledFile,
    PageCompiler,
    PageContext,
    PageTags,
    TypedText,
    names_used_by,
    statements_of,
)
from fourfold.templating.expansion import Expansion
from fourfold.templating.explain import AlreadyReported, explain, place_of
from fourfold.templating.inheritance import Inheritance
from fourfold.templating.interpreting import Interpreter
from fourfold.templating.loading import compiled_once, load_template
from fourfold.templating.pitfalls import PageParser
from fourfold.templating.printing import as_marked_text
from fourfold.templating.sandbox import ValueSandbox
from fourfold.vocabulary.choice import choice_for
from fourfold.vocabulary.exercise import exercise
from fourfold.vocabulary.explore import Explorers
from fourfold.vocabulary.figure import Figures
from fourfold.vocabulary.filters import filters, is_undefined
from fourfold.vocabulary.scenario import scenario_for
from fourfold.vocabulary.table import Tables
from fourfold.vocabulary.values import Word
from fourfold.vocabulary.view import ScenarioView

VOCABULARY = ("figure", "table", "explore", "exercise", "choice", "term", "py", "scenario")


class Expander(ValueSandbox):
    """The environment of one page."""

    code_generator_class = PageCompiler
    context_class = PageContext
    compiling: CompiledFile

    def __init__(self, course: Course, source: Source, store: Store, values: CodeValues | None = None) -> None:
        super().__init__(
            locale := course.locales[source.language],
            Place(source.path),
            loader=FunctionLoader(self._load),
            extensions=[PageTags, "jinja2.ext.loopcontrols"],
            undefined=StrictUndefined,
            comment_start_string="{##",
            comment_end_string="##}",
            optimized=False,
        )
        self._course, self._source, self._store = course, source, store
        self._values = values
        self._source_page: SourcePage | None = None
        self._files: list[CompiledFile] = []
        self._stopped_at: Place | None = None  # where the steps ran out
        self._including_line = 1  # the page's own last line that included or imported a file
        self._noted: list[Operand] = []
        self._terms: list[tuple[str, ...]] = []  # of the expression being worked out
        self._result = Expansion(MarkedText([""], [Place(source.path)], self.marks))
        self.own_names: set[str] = set()
        self.filters |= filters(locale)
        self.tests |= {"undefined": is_undefined, "defined": lambda thing: not is_undefined(thing)}
        self.globals |= {"figure": Figures(locale), "table": Tables(locale), "explore": Explorers(locale)}
        self.globals |= {"exercise": exercise, "choice": choice_for(source.address, locale), "term": self.term}
        self.globals["scenario"] = scenario_for(course.scenarios, course.settings.languages, locale, store.remember)
        self.globals |= {"abs": abs, "min": min, "max": max}
        for name in course.scenarios.paths:
            self.globals.pop(name, None)

    def expand(self, given: dict[str, object], source_page: SourcePage | None = None) -> Expansion:
        """Runs the page. A translation first runs the logic of its source page, in its own language."""
        result = self._result
        if source_page:
            self._inherit(Inheritance(source_page, self._source.path, self.marks), given)
        try:
            template = self.get_template(self._source.path)
            result.text = self._run(template, context := template.new_context(given))
            names = {**(result.inheritance.names if result.inheritance else {}), **context.vars}
            aliases = {name: view for name, view in names.items() if isinstance(view, ScenarioView)}
            named = {view.origin for view in aliases.values()}
            result.scenarios = aliases | {name: view for name, view in result.scenarios.items() if name not in named}
        except Exception as error:
            self._report(error, self._place_of(error) or self.start)
        result.names = self._names()
        return result

    def _names(self) -> list[str]:
        return [*sorted(self.own_names), *self._course.scenarios.paths, *VOCABULARY]

    def _inherit(self, inheritance: Inheritance, given: dict[str, object]) -> None:
        source_page = self._source_page = inheritance.source_page
        try:
            template = self.get_template(LOGIC)
            context = template.new_context(given)
            context.parent[END_OF_SECTION] = partial(inheritance.end_section, names=context.vars)
            inheritance.take_code(self._run(template, context))
            inheritance.end_section(len(source_page.headings), context.vars)
        except Exception as error:
            self._report(error, self._place_of(error) or Place(source_page.path))
            inheritance.end_section(len(source_page.headings), {})
        # The source's own draft checks its words, and the translation meets its code anew.
        self._result.captions, self._result.conditions, self._result.terms = [], [], []
        self._result.inheritance, inheritance.is_complete = inheritance, self._result.is_complete
        if self._values:
            self._values.reached = 0

    def _run(self, template: Template, context: Context) -> MarkedText:
        pieces, size = [], 0
        try:
            for piece in template.root_render_func(context):
                pieces.append(piece)
                if (size := size + len(piece)) > 4 * MOST_BYTES:
                    raise Mistake("this page expands to far over the limit of 5 MB", "check its loops")
        except Exception:
            self.handle_exception()
        return marks.cut_into_lines("".join(pieces), [file.path for file in self._files], self.start, self.marks)

    def inherits(self, name: str) -> bool:
        return self._result.inheritance is not None and name in self._result.inheritance.names

    # What the compiled template calls.

    def look_up(self, name: str) -> object:
        """A name that the page has not set: a scenario's, or `py`."""
        if name not in self._course.scenarios.paths:
            return self._py() if name == "py" else missing
        try:
            completed = self._course.scenarios.get(name)
        except Failure:
            self._result.is_complete = False
            return self.broken()
        self._result.reads |= completed.reads
        view = ScenarioView(completed.scenario, self.locale, self._store.remember)
        return self._result.scenarios.setdefault(name, view)

    def _py(self) -> object:
        if self._values:
            return self._values.py
        self._result.awaits_code = True
        return StrictUndefined(exc=AwaitsCode)

    def unset(self, name: str, file: int, line: int) -> object:
        """A name that the page has not set: the source's at that point, or else what it means on any page."""
        inheritance, place = self._result.inheritance, Place(self._files[file].path, line)
        if inheritance and name in inheritance.names_at(place):
            inheritance.note_use(name, place)
            return inheritance.names_at(place)[name]
        found = self.globals.get(name) or self.look_up(name)
        if found is not missing:
            return found
        if inheritance and name in inheritance.names:
            return self.undefined(f"{inheritance.source_page.path} sets '{name}' only in a later section", name=name)
        return self.broken() if inheritance and not inheritance.is_complete else self.undefined(name=name)

    def including(self, file: int, line: int) -> None:
        if self._files[file].path == self._source.path:
            self._including_line = line
        if self._result.inheritance:
            self._result.inheritance.section_of(Place(self._files[file].path, line))

    def _reach(self, file: int, line: int) -> None:
        """The template has come to a line that may open a block that runs."""
        if self._values and self._source_page and not self._result.inheritance:
            self._values.reach_in_source()
        elif self._values:
            self._values.reach(Place(self._files[file].path, line))

    def broken(self) -> Undefined:
        """Stands for a value whose mistake is reported already, so that using it draws no second message."""
        return StrictUndefined(exc=AwaitsCode if isinstance(sys.exception(), AwaitsCode) else AlreadyReported)

    def failed(self, file: int, line: int, prints: bool) -> str:
        """Reports the exception in hand, and gives a placeholder so that the rest of the page can be checked."""
        error, place = sys.exception(), Place(self._files[file].path, line)
        if self.is_exhausted:
            self._stopped_at = self._stopped_at or place
        if error is None or isinstance(error, RecursionError) or self.is_exhausted:
            raise
        self._report(error, place)
        is_awaiting = isinstance(error, AwaitsCode) or self._result.is_complete
        if is_awaiting and not prints:
            return ""  # a placeholder would join the next line, which may open a block of code
        return self.marks.inline(Computed(place, "?", "broken", "py" if is_awaiting else ""))

    def prose(self, context: Context, file: int, index: int, *values: object) -> str:
        """What stands between two statements. `values` are those of the names that it uses."""
        prose, pieces = self._files[file].prose[index], []
        own = dict(zip(names_used_by(prose), values, strict=True))
        for part, line in prose:
            if isinstance(part, TypedText):
                for fence in part.fences:
                    self._reach(file, fence)
                pieces.append(part.text)
                continue
            try:
                names = {one: self.unset(one, file, line) if own[one] is missing else own[one] for one in part.names}
                pieces.append(self._show(Interpreter(self, context, names).value(part.tree), file, line))
            except Exception:
                pieces.append(self.failed(file, line, not part.is_claim))
        return "".join(pieces)

    def _show(self, thing: object, file: int, line: int) -> str:
        place, start = Place(self._files[file].path, line), marks.line_mark(file, line)
        if type(thing) is Undefined:  # from an inline if with no else; an unknown name is a StrictUndefined
            return ""
        if isinstance(thing, Mistake):  # a false claim, after which the page can still be checked
            self._result.problems.append(thing.at(place))
            return ""
        while self._terms:
            self._result.terms.append((self._terms.pop(0), place))
        return start + as_marked_text(self.known(thing), place, self.marks, self.locale)

    def note(self, thing: object, name: str) -> object:
        self._noted.append(Operand(name, self.known(thing)))
        return thing

    def claim(self, holds: object) -> Mistake | str:
        noted, self._noted = self._noted, []
        return check_claim(holds, noted, self.locale) or ""

    def question(self, file: int, line: int, edge: Any) -> str:
        return self._show(Edge(edge), file, line)

    def term(self, name: object, *others: object) -> Word:
        """A glossary's term with its other names, any of which search will take for it."""
        names = tuple(map(str, (name, *others)))
        self._terms.append(names)
        return Word(self.locale.say("term", name=name, others=", ".join(names[1:])) if others else names[0])

    # Jinja's hooks.

    def compile(self, source: Any, name: Any = None, filename: Any = None, *flags: Any, **named: Any) -> Any:
        """Compiles a file once, however often its page is run with other numbers."""
        self.compiling = CompiledFile(len(self._files), filename or "", [], set(), [], [])
        self._files.append(self.compiling)
        compile_it = partial(super().compile, source, name, filename, *flags, **named)
        try:
            code, file = compiled_once(source, name, self.compiling, compile_it, self._course, self._store)
        except TemplateSyntaxError as error:
            error.filename = filename
            raise
        self._files[-1] = file
        self.own_names |= file.own_names
        self._result.conditions += [Fact(kind, typed, Place(file.path, line)) for kind, typed, line in file.conditions]
        for typed, line in file.captions:
            self._result.captions.append((typed, place := Place(file.path, line)))
            if "{{" in typed:
                hint = 'join the value on with ~, as in caption="Recall is " ~ s.recall'
                self._result.problems.append(Problem(place, "{{ }} does nothing inside quotes", hint))
        return code

    def _parse(self, source: str, name: str | None, filename: str | None) -> Any:
        return PageParser(self, source, name, filename).parse()

    def _tokenize(self, source: str, name: str | None, filename: str | None = None, state: Any = None) -> Any:
        return statements_of(source, name, filename, self)

    def _load_template(self, name: str, names: Any) -> Template:
        template = super()._load_template(name, names)
        if template.name not in (LOGIC, self._source.path):
            self._result.included.setdefault(str(template.filename), set()).add(self._including_line)
        return template

    def _place_of(self, error: Exception) -> Place | None:
        return self._stopped_at or place_of(error, [file.path for file in self._files])

    def _load(self, name: str) -> tuple[str, str, None]:
        if name == LOGIC and self._source_page:
            return self._source_page.logic, self._source_page.path, None
        return *load_template(name, self._course, self._source, self._store, self._result.reads), None

    def _report(self, error: BaseException, place: Place) -> None:
        # A name set inside a block that failed is no second mistake.
        has_failed = not self._result.is_complete or self._result.awaits_code
        follows = has_failed and str(error) in (f"'{name}' is undefined" for name in self.own_names)
        self._noted = []
        if not isinstance(error, AwaitsCode) and not follows:
            self._result.is_complete = False
        if not follows:
            self._result.problems += explain(error, place, self._names(), self)
