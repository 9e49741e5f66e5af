"""`fourfold serve`: the ordinary build, run again at each edit with the workers kept warm."""

import gc
import threading
import time
from importlib import import_module
from pathlib import Path

import click

from fourfold import pipeline
from fourfold.console import count_problems, format_problems, print_problems
from fourfold.course.listing import list_sources
from fourfold.course.load import require_course
from fourfold.course.model import CONTENT, Course
from fourfold.files import fingerprint
from fourfold.jobs.runner import Runner
from fourfold.jobs.store import Store
from fourfold.phases.warm_up import warm_up
from fourfold.preview.renames import Renames
from fourfold.preview.server import HOST, Server
from fourfold.preview.watcher import edits
from fourfold.problems import Failure, Problem
from fourfold.render.formats import SITE

PORTS = range(8000, 8020)
SIGN_SECONDS = 0.4  # a build that takes longer shows a sign in the tab
CANCEL_SECONDS = 2.0  # an edit cancels a build that has run this long; before then, new workers would cost more


def preview(root: Path, port: int | None) -> None:
    require_course(root)
    with _listen(port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        session = Session(server, Store(root))
        with session.runner as runner:
            if built := session.rebuild():
                warm_up(built.course, runner, list(built.course.scenarios.paths))
            # A build that found everything cached has imported none of what the first edit needs.
            for module in ("drafting", "render.html", "render.templating", "scenarios.completion"):
                import_module(f"fourfold.{module}")
            gc.freeze()
            click.echo(f"Serving on http://{HOST}:{server.server_address[1]}/ (Ctrl-C stops)")
            for _ in edits(runner.store):
                session.rebuild()


class Outdated(BaseException):
    """Leaves a build whose sources have changed. Like KeyboardInterrupt, no handler inside the build catches it."""


class Session:
    """Builds the course again and again, and shows each result on the server."""

    def __init__(self, server: Server, store: Store) -> None:
        self.runner = Runner(store, self._while_waiting)
        self._server, self._store = server, store
        self._renames = Renames()
        self._reported: list[Problem] = []
        self._started = self._next_check = 0.0
        self._modules: dict[Path, str] | None = None

    def rebuild(self) -> pipeline.Built | None:
        """Builds the course and shows the result. Returns None if it has an error."""
        self._server.idle.clear()
        try:
            built = self._build()
            is_new = self._server.show_site(built.files, self._redirects(built.course))
            self._show_problems(built.warnings, failed=False)
            if notice := built.review.record():
                click.echo(notice)
            if is_new:
                click.echo(f"{built.summary} in {time.monotonic() - self._started:.2f} s.")
        except Failure as failure:
            self._show_problems(list(failure.problems), failed=True)
            return None
        finally:
            self._server.idle.set()
            time.sleep(0.01)  # the browser is answered before the cache is trimmed
            self._store.trim()
            gc.collect(0)  # now, and not in the middle of a later build
        return built

    def _build(self) -> pipeline.Built:
        while True:
            self._started, self._modules = time.monotonic(), None
            try:
                return pipeline.build(self.runner, SITE)
            except Outdated:
                self.runner.cancel()

    def _while_waiting(self, done: int, total: int) -> None:
        """Shows that a long build is under way, and cancels it if its sources change."""
        seconds = time.monotonic() - self._started
        if seconds < SIGN_SECONDS:
            return
        if self._modules is None:
            # A page's code reports what it imported only when it ends, so the course's modules are compared here.
            content = self._store.root / CONTENT
            paths = (content / name for name in list_sources(content) if name.endswith(".py"))
            self._modules = {path: fingerprint(path) for path in paths}
            self._server.update(building=True)
        if seconds > CANCEL_SECONDS and time.monotonic() > self._next_check:
            self._next_check = time.monotonic() + SIGN_SECONDS
            if self._store.sources_changed() or any(fingerprint(path) != was for path, was in self._modules.items()):
                raise Outdated

    def _redirects(self, course: Course) -> dict[str, str]:
        """The new file of each renamed page, by its old file."""
        fingerprints = {
            page.address: {self._store.observe("content", str(course.root / one.path)) for one in page.sources.values()}
            for page in course.pages
        }
        return {
            f"{language}/{old}.html": f"{language}/{new}.html"
            for old, new in self._renames.update(fingerprints).items()
            for language in course.settings.languages
        }

    def _show_problems(self, problems: list[Problem], failed: bool) -> None:
        summary = count_problems(problems) + (" The page is from the last good build." if failed else "")
        self._server.update(
            building=False, failed=failed, summary=summary, problems=format_problems(problems, self._store.root)
        )
        if problems != self._reported:
            print_problems(problems, self._store.root)
        self._reported = problems


def _listen(port: int | None) -> Server:
    for number in PORTS if port is None else [port]:
        try:
            return Server(number)
        except OSError as error:
            cause = error.strerror
    raise click.ClickException(f"cannot listen on port {number}: {cause}. Choose another with --port.")
