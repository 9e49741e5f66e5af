"""What holds on every page of the shipped course, and of a sample that has one of everything."""

import gzip
from urllib.parse import quote, unquote

import pytest
from accessibility import load_axe, violations, violations_of_colour

MOST_GZIPPED = 60_000  # bytes of a page and all that it loads, apart from the plots that its code draws
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("figure, .live, .exercise")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className || box.tagName)"""


def faults_of(page, site, path):
    asked = []
    page.evaluate("document.body.remove()")  # or the last page would be laid out again for the new size
    page.on("request", listen := lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 1280, "height": 800})
    page.emulate_media(color_scheme="light")
    page.goto(site.url + quote(path))
    page.remove_listener("request", listen)
    files = [site.folder / unquote(url.removeprefix(site.url)) for url in asked]
    yield from (f"asks for {url}" for url, file in zip(asked, files, strict=True) if not file.is_file())
    plots = page.locator("img.plot").evaluate_all("images => images.map((image) => image.src)")
    counted = (file for url, file in zip(asked, files, strict=True) if file.is_file() and url not in plots)
    weight = sum(len(gzip.compress(file.read_bytes())) for file in counted)
    if weight > MOST_GZIPPED:
        yield f"weighs {weight} bytes"

    load_axe(page)
    page.evaluate("document.querySelectorAll('details').forEach((folded) => (folded.open = true))")
    yield from violations(page)
    page.emulate_media(color_scheme="dark")
    yield from (f"dark: {fault}" for fault in violations_of_colour(page))
    page.set_viewport_size({"width": 360, "height": 800})
    yield from (f"{box} scrolls sideways" for box in page.evaluate(SIDEWAYS))


@pytest.mark.parametrize("name", ["sample", "shipped"])
def test_pages_are_accessible_light_self_contained_and_fit_a_phone(request, visit, name):
    site = request.getfixturevalue(name)
    paths = sorted(path.relative_to(site.folder).as_posix() for path in site.folder.glob("??/**/*.html"))
    page = visit("about:blank")
    assert len(paths) > 1
    faults = [f"{path}: {fault}" for path in paths for fault in faults_of(page, site, path)]
    assert not faults, "\n".join(faults)


def test_faint_text_is_noticed_on_a_later_page_in_code_and_in_the_dark(visit, course, host):
    course.page("Text.\n\n```python\nx = 1\n```")
    course.page("Text.\n\n```python\nx = 1  # faint\n```", name="later")
    course.write("../templates/assets/custom.css", ".code .c1 { color: #333 !important }")
    site, page = host(), visit("about:blank")
    assert list(faults_of(page, site, "en/index.html")) == []
    (fault,) = faults_of(page, site, "en/later.html")
    assert fault.startswith("dark: color-contrast") and "faint" in fault


def test_a_link_that_only_colour_marks_is_noticed_in_the_dark(visit, course, host):
    course.page("Some words, then [a link](https://example.org), and more words after it.")
    unmarked = "main p a { text-decoration: none !important; color: #ccf !important }"
    course.write("../templates/assets/custom.css", f"@media (prefers-color-scheme: dark) {{ {unmarked} }}")
    (fault,) = faults_of(visit("about:blank"), host(), "en/index.html")
    assert fault.startswith("dark: link-in-text-block")


def test_the_root_and_the_404_page_are_accessible_and_light(visit, sample):
    page = visit("about:blank", locale="fr")
    assert list(faults_of(page, sample, "index.html")) == []
    assert list(faults_of(page, sample, "404.html")) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_drawer_search_and_verdicts_are_accessible_on_a_phone(visit, sample, theme):
    page = visit(sample.url + "ko/basics/reading.html", width=360, color_scheme=theme)
    load_axe(page)
    for field, typed in zip(page.locator(".attempt input").all(), ("2/3", "0"), strict=True):
        field.fill(typed)
        field.press("Enter")
    assert violations(page) == []
    page.get_by_role("button", name="차례").click()
    assert violations(page) == []
    page.keyboard.press("/")
    page.keyboard.insert_text("비율")
    page.locator("#ff-search mark").first.wait_for()
    assert violations(page) == []
