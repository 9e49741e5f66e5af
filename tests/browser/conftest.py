"""Sites served under a sub-path as GitHub Pages serves them, and a reader who visits them."""

import random
import threading
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest
from harness import COUNTS, Course

SUB_PATH = "/course/"
MARKUP = "<img src=x onerror=alert(1)> '\"</script> {{ 7*7 }}"


class Pages(SimpleHTTPRequestHandler):
    """Answers a missing address with the site's 404 page, and lists no folder."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/nothing-here")

    def list_directory(self, path):
        self.send_error(404)

    def send_error(self, code, message=None, explain=None):
        body = Path(self.directory, "404.html").read_bytes()
        self.send_response(code)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass


class Site(NamedTuple):
    folder: Path
    url: str


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield Site(folder, f"http://127.0.0.1:{server.server_port}{SUB_PATH}")
        server.shutdown()


@pytest.fixture
def host(course):
    """Builds `course` and serves it."""
    with ExitStack() as stack:

        def serve():
            for name, data in course.files().items():
                course.write(f"../site/{name}", data)
            return stack.enter_context(hosted(course.root / "site"))

        yield serve


@pytest.fixture(scope="session")
def shared_tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


def reset(tab):
    """Undoes what a test has stored, routed or emulated in the shared tab."""
    tab.unroute_all(behavior="ignoreErrors")
    if tab.url.startswith(("http:", "file:")):
        tab.evaluate("localStorage.clear(), sessionStorage.clear()")
    tab.goto("about:blank")
    tab.emulate_media(media="null")


@pytest.fixture
def visit(browser, shared_tab):
    """Opens an address as a new reader. An error in any script fails the test.

    A new tab costs more than most tests, so a test's first visit reuses one, unless it has `options`, which are
    Playwright's for a context. A test that adds a listener to that tab must remove it.
    """
    errors, free_tabs = [], [shared_tab]
    with ExitStack() as stack:

        def open_page(url, width=1280, height=800, color_scheme="light", **options):
            if free_tabs and not options:
                page = free_tabs.pop()
                stack.callback(reset, page)
            else:
                page = stack.enter_context(browser.new_context(**options)).new_page()
            page.set_viewport_size({"width": width, "height": height})
            page.emulate_media(color_scheme=color_scheme)
            page.on("pageerror", listener := lambda error: errors.append(error))
            stack.callback(page.remove_listener, "pageerror", listener)
            page.goto(url)
            return page

        yield open_page
    assert not errors


@pytest.fixture(scope="session")
def shipped(browser, built_checkout):
    """The repository's own course."""
    with hosted(built_checkout / "site") as site:
        yield site


@pytest.fixture(scope="session")
def scored():
    """Truth and scores by scenario. Many scores lie exactly on a stop of the slider."""
    chance = random.Random(4)
    truth = [int(chance.random() < 0.3) for _ in range(300)]
    return {
        "shares": (truth, [round(chance.betavariate(2 + 2 * label, 3), 2) for label in truth]),
        "logits": (truth, [round(chance.gauss(4 * label - 2, 3), 1) for label in truth]),
    }


@pytest.fixture(scope="session")
def sample(browser, shared_folder, scored):
    """A small course with one of everything."""
    with hosted(shared_folder("sample", partial(build_sample, scored)) / "site") as site:
        yield site


def build_sample(scored, folder):
    course = Course(folder)
    course.write("course.yaml", "title: {ko: 분류 지표, en: Metrics}\n")
    course.write("scenarios/s.yaml", "labels: {1: {ko: 지연, en: late}, 0: {ko: 정시, en: on time}}\n" + COUNTS)
    course.write(
        "scenarios/odd.yaml",
        f"labels:\n  1: >-\n    {MARKUP}\n  0: {'long' * 12}\ny_true: [1, 0, 1]\ny_score: [0.9, 0.4, 0.2]\n",
    )
    for name, (truth, scores) in scored.items():
        course.write(f"scenarios/{name}.yaml", f"y_true: {truth}\ny_score: {scores}\nthreshold: 0.425\n")
    for source in (Path(__file__).parent / "sample").glob("*.md"):
        course.write(f"01-basics/{source.name}", source.read_bytes())
    course.page("첫 페이지입니다.", "The first page.")
    course.page("{{ explore.matrix(s) }}", name="02-try/01-matrix")
    course.page("{{ explore.threshold(shares) }}\n\n{{ explore.threshold(logits) }}", name="02-try/02-slider")
    course.page("{{ explore.matrix(odd) }}\n\n{{ explore.threshold(odd) }}", name="02-try/03-odd")
    course.write("02-try/04-번역 전.ko.md", "# 번역 전\n\n한국어로만 있습니다.\n")
    course.build()
