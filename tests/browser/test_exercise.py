import pytest
from playwright.sync_api import expect

RIGHT = "That is right"
ANSWERS = {
    "s.precision": {
        **dict.fromkeys(["0.667", "0.67", ".6667", "2/3", "4 ÷ 6", "66.7%", "67 %", "0,667", "66,7%"], RIGHT),
        **dict.fromkeys(["０．６６７", "2,000/3,000"], RIGHT),
        "0.7": "rounded too far",
        "0.666": "last digit",
        "66.7": "add the % sign",
        "0.5": "That is the recall",
        "70%": "That is the accuracy",
        "0.571": "That is the F1",
        "3/2": "upside down",
        "1/3": "1 minus the answer",
        **dict.fromkeys(["0.9", "1", "-0.667", "undefined", "2/0"], "Not yet"),
        **dict.fromkeys(["", ".", "two", "1/2/3", "0.6.7"], "cannot be read"),
    },
    "s.recall": {"0.5": RIGHT, "50%": RIGHT, "0.500": RIGHT, "0.67": "That is the precision"},
    "s.always_negative.precision": {"Undefined": RIGHT, "0/0": RIGHT, "0": "really 0", "0.9": "Not yet"},
    "tie.recall": {"0.63": RIGHT, "0.625": RIGHT, "0.62": "last digit"},
    "tie.precision": {"0.003": RIGHT, "0.3%": RIGHT, "0.00": "rounded too far"},
    "tie.mcc": {"−0.611": RIGHT, "0.611": "Not yet"},
}


def test_verdicts(visit, course, host):
    course.write("scenarios/tie.yaml", "counts: {tp: 30, fn: 18, fp: 9970, tn: 0}\n")
    course.alone("\n\n".join(f"{{{{ exercise({metric}) }}}}" for metric in ANSWERS), "en")
    page = visit(host().url + "en/index.html")
    for form, expected in zip(page.locator(".attempt").all(), ANSWERS.values(), strict=True):
        said = form.evaluate(
            """(form, answers) => answers.map((answer) => {
                form.querySelector("input").value = answer;
                form.requestSubmit();
                return form.querySelector("[role=status]").textContent;
            })""",
            list(expected),
        )
        verdicts = zip(expected, said, strict=True)
        assert [(typed, verdict) for typed, verdict in verdicts if expected[typed] not in verdict] == []


@pytest.mark.parametrize(("at", "typed", "working"), [(0, "2/3", "2 ÷ (2 + 1)"), (1, "정의되지않음", "0 ÷ (0 + 0)")])
def test_only_a_right_answer_unfolds_the_working(visit, sample, at, typed, working):
    exercise = visit(sample.url + "ko/basics/reading.html").locator(".exercise").nth(at)
    field = exercise.get_by_label("내 답")
    field.fill("0.1")
    exercise.get_by_role("button", name="확인").click()
    expect(exercise.get_by_text(working)).to_be_hidden()
    field.clear()
    field.press_sequentially(typed)
    field.press("Enter")
    expect(exercise.get_by_role("status")).to_have_text("정답입니다.")
    expect(exercise.get_by_text(working)).to_be_visible()
