"""`fourfold serve`, with a real browser and real edits."""

import re
import signal
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest

LONG = "\n\n".join(f"Paragraph {number}." for number in range(200))


class Preview:
    def __init__(self, course, log):
        self.log = log
        command = [sys.executable, "-u", "-m", "fourfold", "serve", "--port", "0"]
        self.process = subprocess.Popen(command, cwd=course.root, stdout=log.open("wb"), stderr=subprocess.STDOUT)
        self.port = int(self.until(lambda: re.search(r"127\.0\.0\.1:(\d+)", log.read_text("utf-8")))[1])

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            assert time.monotonic() < deadline and self.process.poll() is None, self.log.read_text("utf-8")
            time.sleep(0.02)
        return result

    def shows(self, text, path="/ko/index.html"):
        self.until(lambda: text in self.get(path)[1])


@pytest.fixture
def preview(course, tmp_path):
    course.page(f"Recall {{{{ s.recall }}}}\n\n{LONG}")
    running = Preview(course, tmp_path / "log")
    yield running
    running.process.send_signal(signal.SIGINT)
    running.process.wait(30)
    assert "Traceback" not in running.log.read_text("utf-8")


def test_the_page_reloads_in_place_and_shows_an_error_until_it_is_mended(browser, course, preview):
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{preview.port}/en/index.html")
    page.evaluate("scrollTo({top: 1500, behavior: 'instant'})")
    course.write("scenarios/s.yaml", "counts: {tp: 3, fn: 2, fp: 1, tn: 5}")
    page.get_by_text("Recall 0.600").wait_for(state="attached")
    page.wait_for_function("scrollY === 1500")
    course.write("scenarios/s.yaml", "counts:\n  tp: <b>x</b>\n  fn: 2\n  fp: 1\n  tn: 5")
    assert "content/scenarios/s.yaml:2: 'tp' must be a whole number, not '<b>x</b>'" in page.inner_text("#ff-problems")
    assert page.get_by_text("Recall 0.600").count() == 1
    course.write("scenarios/s.yaml", "counts: {tp: 3, fn: 2, fp: 1, tn: 5}")
    page.locator("#ff-problems").wait_for(state="detached")
    page.close()


def test_only_the_site_is_served(course, preview):
    for path in ("/content/course.yaml", "/../content/course.yaml", "/%2e%2e/content/course.yaml", "/.fourfold-cache/"):
        assert preview.get(path)[0] == 404
    assert [preview.get(path)[0] for path in ("/", "/ko", "/ko/")] == [200, 302, 200]
    assert preview.get("/", Host="elsewhere.example")[0] == 403
    assert "cannot listen" in course.run("serve", "--port", preview.port).stderr


def test_it_lives_through_an_editors_ways_and_does_not_loop(course, preview):
    content = course.root / "content"
    course.write(".index.ko.md.swp", b"\0")
    course.write("index.ko.md~", "old")
    (content / "index.ko.md").rename(content / "away")
    preview.until(lambda: "no 'ko' translation" in preview.log.read_text("utf-8"))
    (content / "away").rename(content / "index.ko.md")
    content.rename(course.root / "moved")
    preview.shows("no course here", "/.fourfold/state.json?")
    (course.root / "moved").rename(content)
    course.page("```python run\nimport time\nopen('runs.txt', 'a').write('x')\nprint('ran' * 2)\n```", name="new/page")
    preview.shows("ranran", "/en/new/page.html")
    time.sleep(1)
    runs = (content / "new/runs.txt").read_text()
    time.sleep(1)
    assert (content / "new/runs.txt").read_text() == runs


def test_a_file_that_code_reads_and_a_new_override_are_watched(course, preview):
    course.write("../data/value.txt", "one!")
    course.page("```python run\nprint(open('../data/value.txt').read())\n```")
    preview.shows("one!")
    course.write("../data/value.txt", "two!")
    preview.shows("two!")
    course.write("../templates/html/page.html", "mine {{ body }}")
    preview.shows("mine <h1")
