import json
import re

import pytest
from playwright.sync_api import expect


def search(page, query):
    """Each result's anchor, and what is marked in it."""
    page.get_by_role("combobox").fill(query)
    expect(page.locator("#ff-search [role=status]")).not_to_be_empty()
    return page.locator("#ff-search a").evaluate_all(
        "links => links.map((link) => [link.hash, link.querySelector('p mark')?.textContent])"
    )


QUERIES = {
    "ko": {
        "행렬": [["", "행렬"]],
        "혼동 행렬": [["", "혼동행렬"]],
        "오차행렬을": [["", "혼동행렬"]],
        "정밀도가": [["#precision", "정밀도"], ["#recall", "정밀도"]],
        "조화 평균": [["#means", "조화평균"]],
        "조화평균이란?": [["#means", "조화평균"]],
        "조화ㅍ": [["#means", "조화"]],
        "RECALL": [["#recall", "재현율"], ["#precision", "재현율"]],
        "민감도": [["#recall", "재현율"], ["#precision", "재현율"]],
        "놓침을 재현율": [["#recall", "재현율"]],
        "<b>경보": [["#precision", "<b>경보"]],
        "조화평균이 뭐야": [["#means", "조화평균"]],
        "재현률": [["#recall", "재현율"], ["#precision", "재현율"]],
        "정밀또가": [["#precision", "정밀도"], ["#recall", "정밀도"]],
        "confusion matrixes": [["", "혼동행렬"]],
        "없는말": [],
        "없는말 뭐야": [],
        "[.*\\": [],
    },
    "en": {
        "RECALL": [["#recall", "Recall"], ["#precision", "Recall"]],
        "true positive rate": [["#recall", "Recall"], ["#precision", "Recall"]],
        "정밀도": [["#precision", "Precision"], ["#recall", "precision"]],
        "정밀도가": [["#precision", "Precision"], ["#recall", "precision"]],
        "오차 행렬은": [["", "confusion matrix"]],
        "percision": [["#precision", "Precision"], ["#recall", "precision"]],
        "misses": [["#recall", "miss"]],
        "define harmonic": [["#means", "harmonic"]],
        "harmon": [["#means", "harmon"]],
    },
}


@pytest.mark.parametrize("language", QUERIES)
def test_what_is_found_and_marked(visit, sample, language):
    page = visit(f"{sample.url}{language}/try/matrix.html")
    page.keyboard.press("/")
    assert {query: search(page, query) for query in QUERIES[language]} == QUERIES[language]


@pytest.mark.parametrize(("language", "query"), [("en", "type I error"), ("ko", "1종 오류"), ("ko", "제2종 오류")])
def test_the_course_knows_a_statistician_s_names_for_the_two_mistakes(visit, shipped, language, query):
    page = visit(f"{shipped.url}{language}/index.html")
    page.keyboard.press("/")
    page.keyboard.insert_text(query)
    expect(page.locator("#ff-search a:nth-child(-n+2)[href$='#two-mistakes']")).to_be_visible()


def test_it_loads_on_first_use_and_works_by_keyboard_from_a_disk(visit, sample):
    page = visit(f"{sample.folder.as_uri()}/ko/try/matrix.html")
    assert page.evaluate("window.fourfoldIndex") is None
    page.keyboard.press("/")
    page.keyboard.insert_text("재현율")
    expect(page.locator("#ff-search a").first).to_contain_text("재현율(recall)은 놓침을 셉니다.")
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(f"{sample.folder.as_uri()}/ko/basics/reading.html#precision")


def test_escape_returns_to_the_button_and_enter_takes_the_first_result(visit, sample):
    page = visit(sample.url + "en/basics/reading.html")
    button = page.get_by_role("button", name="Search")
    button.click()
    search(page, "harmonic")
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    button.press("Enter")
    page.keyboard.press("Enter")
    expect(page).to_have_url(sample.url + "en/basics/reading.html#means")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_failed_load_is_said_and_tried_again(visit, sample):
    page = visit("about:blank")
    # Before the page loads: a page that is already open goes on asking the server for a moment.
    page.route("**/search-en.js", lambda route: route.abort(), times=1)
    page.goto(sample.url + "en/index.html")
    page.keyboard.press("/")
    expect(page.locator("#ff-search [role=status]")).to_contain_text("could not be loaded")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.insert_text("harmonic")
    expect(page.locator("#ff-search a")).to_have_count(1)


def test_enter_waits_for_an_index_that_has_not_arrived(visit, sample):
    page, held = visit("about:blank"), []
    page.route("**/search-en.js", lambda route: held.append(route))
    page.goto(sample.url + "en/index.html")
    with page.expect_request("**/search-en.js"):
        page.keyboard.press("/")
    page.keyboard.insert_text("harmonic")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page).to_have_url(sample.url + "en/basics/reading.html#means")


def test_enter_during_korean_composition_only_ends_the_syllable(visit, sample):
    page = visit(sample.url + "ko/index.html")
    keyboard = page.context.new_cdp_session(page)
    page.keyboard.press("/")
    page.keyboard.insert_text("재현")
    for syllable in "ㅇ유율":
        keyboard.send("Input.imeSetComposition", {"text": syllable, "selectionStart": 1, "selectionEnd": 1})
    expect(page.get_by_role("option").first.locator("mark").first).to_have_text("재현율")
    # An input method reports each key that it takes with the code 229.
    for key in ("ArrowDown", "Escape", "Enter"):
        keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229})
    keyboard.send("Input.insertText", {"text": "율"})
    expect(page.get_by_role("combobox")).to_have_value("재현율")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page).to_have_url(sample.url + "ko/basics/reading.html#recall")


def test_typing_goes_on_after_an_arrow_key(visit, sample):
    page = visit(sample.url + "en/index.html")
    page.keyboard.press("/")
    search(page, "share")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("option").nth(1)).to_have_attribute("aria-selected", "true")
    page.keyboard.type(" found")
    expect(page.get_by_role("combobox")).to_have_value("share found")
    expect(page.get_by_role("option", selected=True)).to_contain_text("The share that was found")


@pytest.mark.parametrize(("start", "query"), [("", "confusion"), ("#precision", "alarms")])
def test_back_from_a_result_on_this_page_returns_to_the_place_being_read(visit, sample, start, query):
    page = visit(f"{sample.url}en/basics/reading.html{start}")
    page.evaluate("scrollTo(0, 1500)")
    page.keyboard.press("/")
    page.keyboard.insert_text(query)
    page.keyboard.press("Enter")
    page.wait_for_function("scrollY < 500")
    page.go_back()
    page.wait_for_function("scrollY === 1500")


@pytest.mark.parametrize("start", ["index.html", "basics/reading.html", "basics/reading.html#recall"])
def test_an_answer_unfolds_only_for_a_match_that_is_nowhere_else_in_its_section(visit, sample, start):
    page = visit(f"{sample.url}en/{start}")
    for query in ("denominators differ", "miss"):
        page.keyboard.press("/")
        page.keyboard.insert_text(query)
        page.keyboard.press("Enter")
        expect(page).to_have_url(sample.url + "en/basics/reading.html#recall")
        if query == "miss":
            expect(page.locator("#recall")).to_be_in_viewport()
            expect(page.locator("details[open]")).to_have_count(0)
        else:
            expect(page.locator("details[open]")).to_contain_text("The denominators differ.")
            expect(page.locator("details[open]")).to_be_in_viewport()
            page.locator("details[open] summary").click()


def test_every_result_can_be_reached_by_scrolling_and_by_keys(visit, course, host):
    course.alone(
        "\n\n".join(f"## Section {letter}{number}\n\nA needle." for letter in "abcdefg" for number in range(10)), "en"
    )
    page = visit(host().url + "en/index.html")
    page.keyboard.press("/")
    search(page, "needle")
    expect(page.locator("#ff-search [role=status]")).to_have_text("Sections found: 70")
    for drawn in (60, 70):
        page.get_by_role("option").last.scroll_into_view_if_needed()
        expect(page.get_by_role("option")).to_have_count(drawn)
    search(page, "needles")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_text("Section g9")


FIRST_RESULTS = """(queries) => JSON.parse(queries).map((query) => {
    const input = document.querySelector("#ff-search input");
    input.value = query;
    input.dispatchEvent(new Event("input"));
    const link = document.querySelector("#ff-search a");
    return link && link.href.replace("#top", "");
}).join("\\n")"""
# Each term of the glossary's tables, with the first link of its row.
GLOSSARY_ROWS = """() => [...document.querySelectorAll("article tbody tr")]
    .map((row) => [row.cells[0].textContent, row.querySelector("a").href])"""


@pytest.mark.parametrize("language", ["ko", "en"])
def test_every_name_in_the_glossary_finds_its_own_section_first(visit, shipped, language):
    page = visit(f"{shipped.url}{language}/glossary.html")
    rows = page.evaluate(GLOSSARY_ROWS)
    expected = {name: url for names, url in reversed(rows) for name in re.split(r" ?\(|, ", names.removesuffix(")"))}
    assert len(expected) > 100
    for query, name in {
        "baselines": "baseline",
        "정밀도가": "precision",
        "재현률": "recall",
        "제2종 오류": "FN",
    }.items():
        expected[query] = expected[name]
    expected["UndefinedMetricWarning"] = expected["undefined"]
    page.keyboard.press("/")
    search(page, "F1")
    found = page.evaluate(FIRST_RESULTS, json.dumps(list(expected))).split("\n")
    assert dict(zip(expected, found, strict=True)) == expected
