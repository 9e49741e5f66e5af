"""Renders the theme's templates, and reports a mistake in an override on its own line."""

import marshal
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from typing import Any

from jinja2 import Environment, FunctionLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from fourfold.course.theme import Theme
from fourfold.document.links import relative
from fourfold.figures.palette import colour_key
from fourfold.files import decode
from fourfold.jobs.store import Store
from fourfold.language.locale import Locale
from fourfold.problems import Failure, Place
from fourfold.render.body import Body
from fourfold.render.draft import FinishedPage
from fourfold.render.formats import TARGETS
from fourfold.render.markdown_text import escape, fence
from fourfold.templating.explain import explain, place_of


class ThemeEnvironment(Environment):
    """Compiles each of the theme's templates only once."""

    theme: Theme

    def compile(self, source: Any, name: Any = None, filename: Any = None, *flags: Any, **named: Any) -> Any:
        compile_it = partial(super().compile, source, name, filename, *flags, **named)
        return marshal.loads(self.theme.prepared(name, lambda: marshal.dumps(compile_it())))


class Templates:
    """The theme's templates, compiled on first use."""

    def __init__(self, theme: Theme, store: Store) -> None:
        self._theme, self._store = theme, store
        self._environment = ThemeEnvironment(
            loader=FunctionLoader(self._load),
            autoescape=select_autoescape(["html", "xml"]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.theme = theme
        self._environment.filters |= {
            "md": escape,
            "fence": fence,
            "colour_key": colour_key,
            "relative": relative,
        }
        self._environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}

    def render(self, name: str, context: Mapping[str, object]) -> str:
        try:
            return self._environment.get_template(name).render(context)
        except Exception as error:
            place = place_of(error, [self._theme.display_path(one) for one in self._theme.names])
            place = place or Place(self._theme.display_path(name))
            raise Failure(*explain(error, place, context, self._environment)) from None

    def body(self, page: FinishedPage, suffix: str, locale: Locale) -> Markup:
        """A page's tree in one format."""
        return Markup(import_module(TARGETS[suffix].renderer).render(Body(page, locale, self._store, self.render)))

    def _load(self, name: str) -> tuple[str, str, None] | None:
        return (
            (decode(self._theme.read(name)), self._theme.display_path(name), None)
            if name in self._theme.names
            else None
        )
