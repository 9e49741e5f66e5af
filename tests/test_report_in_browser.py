"""A report in the browser: its languages, its width and its accessibility."""

import pytest
from accessibility import load_axe, violations
from harness import COUNTS
from reporting import counts, many_classes, said, scored, write


def test_the_language_switch_needs_no_script(tmp_path, browser):
    write(tmp_path, COUNTS)
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        assert page.locator("h1:visible").inner_text() == "모델 평가: model.yaml"
        page.get_by_label("English").check()
        for media in ("screen", "print"):
            page.emulate_media(media=media)
            assert page.locator("h1:visible").inner_text() == "Model evaluation: model.yaml"


@pytest.mark.parametrize(("locale", "title"), [("ko-KR", "모델 평가"), ("en-US", "Model evaluation"), ("de", "Model")])
def test_it_opens_in_the_browsers_language_and_the_title_follows(tmp_path, warm_runner, browser, locale, title):
    said(tmp_path, warm_runner, COUNTS)
    with browser.new_context(locale=locale) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        assert page.title() == page.locator("h1:visible").inner_text() and page.title().startswith(title)
        page.get_by_label("한국어").check()
        assert (page.title(), page.locator("html").get_attribute("lang")) == ("모델 평가: model.yaml", "ko")
        assert page.locator(".whole", has_text="%입").count()


@pytest.mark.parametrize(
    ("data", "columns", "scheme"),
    [
        (scored(300), {}, "light"),
        (many_classes(60).replace("c0,", f"{'long' * 30},"), {"count": "n"}, "dark"),
        (counts(10**15, 10**15 - 7, 3, 10**15), {}, "dark"),
    ],
    ids=["scores", "sixty classes", "huge counts"],
)
def test_accessible_and_no_wider_than_a_phone(tmp_path, warm_runner, browser, data, columns, scheme):
    said(tmp_path, warm_runner, data, **columns)
    with browser.new_context(viewport={"width": 360, "height": 740}, color_scheme=scheme) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        load_axe(page)
        for language in ("한국어", "English"):
            page.get_by_label(language).check()
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            assert violations(page) == []
