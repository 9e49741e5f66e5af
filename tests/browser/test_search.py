import pytest
from playwright.sync_api import expect


def search(page, query):
    """Each result's anchor, and what is marked in it."""
    page.get_by_role("searchbox").fill(query)
    expect(page.locator("#ff-search [role=status]")).not_to_be_empty()
    return page.locator("#ff-search a").evaluate_all(
        "links => links.map((link) => [link.hash, link.querySelector('p mark').textContent])"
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
        "없는말": [],
        "없는말 뭐야": [],
        "[.*\\": [],
    },
    "en": {
        "RECALL": [["#recall", "Recall"], ["#precision", "Recall"]],
        "true positive rate": [["#recall", "Recall"], ["#precision", "Recall"]],
        "정밀도": [["#precision", "Precision"], ["#recall", "precision"]],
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
    expect(page.locator("#ff-search li:nth-child(-n+2) a[href$='#two-mistakes']")).to_be_visible()


def test_it_loads_on_first_use_and_works_by_keyboard_from_a_disk(visit, sample):
    page = visit(f"{sample.folder.as_uri()}/ko/try/matrix.html")
    assert page.evaluate("window.fourfoldIndex") is None
    page.keyboard.press("/")
    page.keyboard.insert_text("재현율")
    expect(page.locator("#ff-search a").first).to_contain_text("재현율(recall)은 놓침을 셉니다.")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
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
    page = visit(sample.url + "en/index.html")
    page.route("**/search-en.js", lambda route: route.abort())
    page.keyboard.press("/")
    expect(page.locator("#ff-search [role=status]")).to_contain_text("could not be loaded")
    page.unroute("**/search-en.js")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.insert_text("harmonic")
    expect(page.locator("#ff-search a")).to_have_count(1)
