"""What holds on every page of the shipped course, and of a sample that has one of everything."""

import gzip
from urllib.parse import quote, unquote

import pytest
from axe_playwright_python.base import AXE_SCRIPT

MOST_GZIPPED = 60_000
AXE = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)} ${nodes[0].failureSummary}`)"""
# Only colours differ between the themes.
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("figure, .live, .exercise")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.tagName)"""


def faults_of(page, site, path):
    asked = []
    page.on("request", listen := lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light")
    page.goto(site.url + quote(path))
    page.remove_listener("request", listen)
    files = [site.folder / unquote(url.removeprefix(site.url)) for url in asked]
    yield from (f"asks for {url}" for url, file in zip(asked, files, strict=True) if not file.is_file())
    weight = sum(len(gzip.compress(file.read_bytes())) for file in files if file.is_file())
    if weight > MOST_GZIPPED:
        yield f"weighs {weight} bytes"

    page.evaluate(AXE_SCRIPT)
    page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    yield from page.evaluate(AXE, {})
    page.emulate_media(color_scheme="dark")
    yield from (f"dark: {fault}" for fault in page.evaluate(AXE, COLOURS))
    page.set_viewport_size({"width": 360, "height": 800})
    yield from (f"{box} scrolls sideways" for box in page.evaluate(SIDEWAYS))


@pytest.mark.parametrize("language", ["ko", "en"])
@pytest.mark.parametrize("name", ["sample", "shipped"])
def test_pages_are_accessible_light_self_contained_and_fit_a_phone(request, visit, name, language):
    site = request.getfixturevalue(name)
    paths = sorted(path.relative_to(site.folder).as_posix() for path in site.folder.glob(f"{language}/**/*.html"))
    page = visit("about:blank")
    assert len(paths) > 1
    faults = [f"{path}: {fault}" for path in paths for fault in faults_of(page, site, path)]
    assert not faults, "\n".join(faults)


def test_so_are_the_root_and_the_404_page(visit, sample):
    page = visit("about:blank", locale="fr")
    assert list(faults_of(page, sample, "index.html")) == []
    assert list(faults_of(page, sample, "404.html")) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_drawer_search_and_verdicts_are_accessible_on_a_phone(visit, sample, theme):
    page = visit(sample.url + "ko/basics/reading.html", width=360, color_scheme=theme)
    page.evaluate(AXE_SCRIPT)
    for field, typed in zip(page.locator(".attempt input").all(), ("2/3", "0"), strict=True):
        field.fill(typed)
        field.press("Enter")
    assert page.evaluate(AXE, {}) == []
    page.get_by_role("button", name="차례").click()
    assert page.evaluate(AXE, {}) == []
    page.keyboard.press("/")
    page.keyboard.insert_text("비율")
    page.locator("#ff-search mark").first.wait_for()
    assert page.evaluate(AXE, {}) == []
