import random

import pytest
from playwright.sync_api import expect

from fourfold.metrics.exact import as_decimal
from fourfold.metrics.matrix import Counts
from fourfold.metrics.measures import mean
from fourfold.metrics.ratios import RATIOS

TYPE_EACH = """(explorer, cases) => cases.map((counts) => {
    explorer.querySelectorAll("input").forEach((input, at) => {
        input.value = counts[at];
        input.dispatchEvent(new Event("input"));
    });
    return Object.fromEntries([...explorer.querySelectorAll("[data-working], [data-value=arithmetic_mean]")]
        .map((shown) => [shown.dataset.working ?? shown.dataset.value, shown.textContent]));
})"""


def in_python(counts, digits):
    def written(value):
        return "undefined" if value is None else as_decimal(value, digits)

    both = [RATIOS[key].value(counts) for key in ("precision", "recall")]
    return {
        **{key: f"{one.substituted(counts)} = {written(one.value(counts))}" for key, one in RATIOS.items()},
        "arithmetic_mean": written(None if None in both else mean(*both)),
    }


@pytest.mark.parametrize(("digits", "tie", "rounded"), [(2, (30, 18), "0.63"), (3, (1, 15), "0.063")])
def test_the_browser_agrees_with_python(visit, course, host, digits, tie, rounded):
    course.alone(f"{{{{ explore.matrix(s, {', '.join(map(repr, RATIOS))}) }}}}", "en")
    course.write("course.yaml", f"title: Test\nlanguages: [en]\ndigits: {digits}\n")
    chance = random.Random(digits)
    sizes = (1, 2, 9, 41, 2001, 10**7, 10**15)
    cases = [Counts(*tie, 0, 0), Counts(0, 0, 0, 0), Counts(10**15, 1, 10**15, 1), Counts(201, 199, 1799, 0)]
    cases += [Counts(*(chance.randrange(chance.choice(sizes)) for _ in range(4))) for _ in range(300)]
    explorer = visit(host().url + "en/index.html").locator(".explorer")
    shown = explorer.evaluate(TYPE_EACH, [list(map(str, counts)) for counts in cases])
    assert shown == [in_python(counts, digits) for counts in cases]
    assert shown[0]["recall"].endswith(f"= {rounded}")


def test_presets_buttons_and_keys_move_the_cards_and_bars(visit, sample):
    page = visit(f"{sample.folder.as_uri()}/ko/try/matrix.html")
    values = page.locator(".card-head b")
    expect(values).to_have_text(["0.700", "0.667", "0.500", "0.571"])
    page.get_by_role("button", name="항상 정시").press("Enter")
    expect(values).to_have_text(["0.600", "정의되지 않음", "0.000", "0.000"])
    page.get_by_role("button", name="TP 하나 줄이기").click()
    expect(page.get_by_role("button", pressed=True)).to_have_text("항상 정시")
    page.get_by_role("button", name="TP 하나 늘리기").click()
    page.get_by_role("spinbutton", name="FN").press("ArrowDown")
    expect(values).to_have_text(["0.700", "1.000", "0.250", "0.400"])
    expect(page.locator("[data-bar=arithmetic_mean]")).to_have_css("--share", "0.625")


@pytest.mark.parametrize("typed", ["-1", "1.5", "1e400"])
def test_what_is_no_count_is_refused_and_put_back(visit, sample, typed):
    page = visit(sample.url + "en/try/matrix.html")
    field = page.get_by_role("spinbutton", name="TP")
    field.select_text()
    page.keyboard.insert_text(typed)
    expect(page.get_by_role("alert")).to_contain_text("whole number")
    field.blur()
    expect(field).to_have_value("2")
    expect(page.locator("[data-working=recall]")).to_have_text("2 ÷ (2 + 2) = 0.500")


def test_labels_stay_text(visit, sample):
    page = visit(sample.url + "en/try/odd.html")
    for explorer in page.locator(".explorer").all():
        expect(explorer.locator("th").first).to_have_text(
            "Predicted <img src=x onerror=alert(1)> '\"</script> {{ 7*7 }}"
        )
    expect(page.locator("article img")).to_have_count(0)


def test_a_metric_that_is_no_ratio_of_cells_is_an_error_on_its_line(course):
    course.alone('{{ explore.matrix(s, "mcc") }}')
    (problem,) = course.problems()
    assert problem.place.line == 3 and "'mcc' is not one" in problem.message
