"""What a report and `fourfold metrics` say of two models, of groups and of costs."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner
from reporting import said

from fourfold.analysis.costs import Costs
from fourfold.commands.metrics import command as metrics


def pairs(positives, negatives, site="all"):
    """Each class's cases that both models, only the new, only the old and neither got right."""
    lines = []
    for truth, counts in ((1, positives), (0, negatives)):
        for (new, old), count in zip([(1, 1), (1, 0), (0, 1), (0, 0)], counts, strict=True):
            lines += [f"{truth},{truth if new else 1 - truth},{truth if old else 1 - truth},{site}\n"] * count
    return "".join(lines)


HEAD = "y_true,y_pred,old,site\n"
WIN, TRADE = pairs((60, 25, 5, 10), (270, 12, 8, 10)), pairs((60, 30, 0, 10), (230, 0, 60, 10))
HIDDEN_LOSS = WIN.replace("all", "north") + WIN.replace("all", "west") + pairs((5, 0, 14, 1), (50, 2, 2, 1), "south")
# In each site the old model is the more precise, but the new one raises its alarms where they are mostly right.
PARADOX = pairs((20, 60, 0, 0), (20, 0, 18, 2), "city") + pairs((2, 0, 18, 0), (40, 60, 0, 10), "rural")

REPORTS = {
    "a clear win": (
        WIN,
        {},
        "Better The new model is right more often than the old one, beyond chance. On this evidence, replace",
        "the new model alone is right in 37, and the old one alone in 13.",
        "missed 15 of the 100 “1” cases, against the old one’s 35. That fall is beyond chance (p < 0.001)",
        "It called 18 of the 300 other cases “1”, against the old one’s 22. That fall could be chance (p = 0.503).",
        "이 결과대로라면 새 모델로 교체하세요.",
    ),
    "a loss that may spare the rare class": (
        pairs((10, 4, 0, 6), (900, 5, 60, 15)),
        {},
        "Worse The new model is right less often",
        "unless misses are what matters most: the new one had fewer of those here.",
    ),
    "a gain in the rare class alone": (
        pairs((10, 25, 0, 5), (500, 200, 200, 60)),
        {},
        "Better The new model does better on one class, beyond chance, and no class clearly goes the other way.",
    ),
    "twenty rows": (
        pairs((5, 2, 1, 1), (8, 1, 0, 2)),
        {},
        "Cannot tell These cases do not show which model is better. That does not make them equal.",
        "about 170 more cases would probably settle it.",
        "약 170건을 더 모으면",
    ),
    "a tie on many cases": (
        pairs((2000, 10, 10, 80), (2000, 10, 10, 80)),
        {},
        "is probably under 1 percentage point, so other things, such as speed or upkeep, may as well decide. Where",
    ),
    "a tie in accuracy that says little of a rare class": (
        pairs((5, 2, 2, 1), (3000, 1, 1, 10)),
        {},
        "That does not make them equal.",
    ),
    "a trade, the same in each group": (
        TRADE.replace("all", "north") + TRADE.replace("all", "south"),
        {"by": "site"},
        "A trade The new model misses fewer “1” cases, but raises more false alarms.",
        "if one miss is worth more than about 2 false alarms.",
        "No group shows a hidden loss.",
    ),
    "a trade that costs settle": (
        TRADE,
        {"costs": Costs(Fraction(300), Fraction(20))},
        "Better The new model’s mistakes cost less than the old one’s, beyond chance.",
        "The new model’s mistakes cost 4,400, and the old one’s 12,200.",
        "Never raising an alarm would cost 30,000, and always raising one 6,000.",
    ),
    "a win that hides a losing group": (
        HIDDEN_LOSS + pairs((1, 0, 0, 0), (0, 0, 1, 0), "a private village"),
        {"by": "site"},
        "Better overall, but not for every group",
        "Before replacing the old model, look into “south”",
        "“south”: recall is 25%, against 95% for the old model.",
        "1 of 3 groups does worse than the rest, beyond chance.",
        "1 group has fewer than 5 cases, and is not shown or tested",
        "다만 ‘south’ 그룹에서는 더 나쁘니",
    ),
    "Simpson’s paradox": (
        PARADOX,
        {"by": "site"},
        "In precision, the model that is ahead overall is behind in every group",
    ),
}


@pytest.mark.parametrize("kind", REPORTS)
def test_each_kind_of_comparison_gets_its_sentences(tmp_path, warm_runner, kind):
    rows, options, *sentences = REPORTS[kind]
    text = said(tmp_path, warm_runner, HEAD + rows, against="old", **options)
    assert [sentence for sentence in sentences if sentence not in text] == []
    assert "private" not in (tmp_path / "report.html").read_text("utf-8")


def test_no_mean_gives_away_a_group_that_is_too_small_to_show(tmp_path, warm_runner):
    assert "Standard deviation" in said(tmp_path, warm_runner, HEAD + HIDDEN_LOSS, by="site")
    text = said(tmp_path, warm_runner, HEAD + HIDDEN_LOSS + "1,0,0,village\n", by="site")
    assert not re.search("Mean|Standard deviation|표준편차", text)


def test_a_win_over_reversed_scores_carries_a_warning(tmp_path, warm_runner):
    rows = "1,0.9,0.2\n1,0.4,0.6\n0,0.1,0.9\n0,0.5,0.5\n" * 30
    text = said(tmp_path, warm_runner, "y_true,score,old\n" + rows, against_score="old")
    assert text.index("The scores in old run against") < text.index("The two models side by side")


def test_a_sum_of_weights_is_not_given_as_the_amount_of_evidence(tmp_path, warm_runner):
    text = said(tmp_path, warm_runner, "y_true,y_pred,sample_weight\n" + "1,1,.01\n1,0,.02\n0,0,.01\n" * 10)
    assert "is the least certain, and its 95% interval" in text and "rests on" not in text


def test_a_model_that_only_knows_the_group(tmp_path, warm_runner):
    rows = "1,0.8,a\n" * 80 + "0,0.8,a\n" * 20 + "1,0.2,b\n" * 20 + "0,0.2,b\n" * 80
    text = said(tmp_path, warm_runner, "y_true,score,site\n" + rows, by="site")
    assert "in no group does it beat always answering that group’s commonest class." in text
    assert "The overall ROC AUC, 0.800, is higher than that of any group. The best is 0.500." in text
    assert "They fit what happened." in text


def test_two_hundred_groups_are_cut_to_the_weakest(tmp_path, warm_runner):
    rows = "".join(pairs((2, 1, 0, at % 3), (3, 0, 1, 0), f"store {at}") for at in range(200))
    text = said(tmp_path, warm_runner, HEAD + rows, against="old", by="site")
    assert "Only the 60 groups with the lowest accuracy are listed." in text
    assert "store 20" in text and "store 30" not in text


def test_the_fullest_report_is_small_and_fits_a_phone(tmp_path, warm_runner, browser):
    chance, size = np.random.default_rng(0), 6000
    truth = chance.random(size) < 0.2
    new, old = (1 / (1 + np.exp(1 - gap * truth - chance.normal(size=size))) for gap in (2, 1))
    sites = [f"a_long_name_of_a_site_with_underscores_{at % 24}" for at in range(size)]
    rows = "".join(f"{int(y)},{a},{b},{site}\n" for y, a, b, site in zip(truth, new, old, sites, strict=True))
    options = {"costs": Costs(Fraction(5), Fraction(1)), "against_score": "old", "by": "site", "skip_missing": True}
    text = said(tmp_path, warm_runner, "y_true,score,old,site\n" + rows + f",0.5,0.5,{sites[0]}\n", **options)
    for sentence in (
        "flatters itself",
        "Not as they stand.",
        "1 row with a missing value was left out.",
        "DeLong’s test",
    ):
        assert sentence in text
    assert not re.search(r"0\.[0-9]{9}", text)
    assert (tmp_path / "report.html").stat().st_size < 400_000
    with browser.new_context(viewport={"width": 360, "height": 740}) as context:
        page = context.new_page()
        page.goto((tmp_path / "report.html").as_uri())
        for language in ("한국어", "English"):
            page.get_by_label(language).check()
            hidden = "[...document.querySelectorAll('html, .table')].map(x => x.scrollWidth - x.clientWidth)"
            assert max(page.evaluate(hidden)) <= 0


def run(tmp_path, *options):
    (tmp_path / "p.csv").write_text(HEAD + HIDDEN_LOSS)
    return CliRunner().invoke(metrics, [str(tmp_path / "p.csv"), *options])


@pytest.mark.parametrize(
    ("cost", "worse"),
    [
        ((), {"north", "south"}),
        (("--cost", "fn=20,fp=1"), {"south"}),
        (("--cost", "fn=1,fp=20"), {"north", "south"}),
    ],
)
def test_with_costs_a_group_loses_only_where_the_new_model_costs_more(tmp_path, cost, worse):
    """Both sites get more false alarms, but only the north has fewer misses in return."""
    (file := tmp_path / "p.csv").write_text(
        HEAD + TRADE.replace("all", "north") + pairs((60, 0, 0, 10), (230, 0, 60, 10), "south")
    )
    done = CliRunner().invoke(metrics, [str(file), "--against", "old", "--by", "site", "--json", *cost])
    assert {one["group"] for one in json.loads(done.stdout)["by"]["worse_than_other"]} == worse


def test_the_text_and_the_json(tmp_path):
    options = ["--against", "old", "--by", "site", "--cost", "fn=1,500,fp=0.5"]
    text, data = run(tmp_path, *options).stdout, json.loads(run(tmp_path, *options, "--json").stdout)
    assert text.startswith(
        "Against the other model: better, by cost.\nOnly this model is right in 76, and only the other"
    )
    assert "Worse than the other model, beyond chance: south (recall)." in text
    assert data["cost"] == {"fn": 1500, "fp": 0.5, "total": 45 * 1500 + 39 * 0.5, "cheapest": None}
    assert data["against"]["differences"]["cost"]["value"] == -26 * 1500 - 8 * 0.5
    assert data["groups"]["south"]["matrix"] == [[5, 15], [3, 52]]
    assert data["by"]["worse_than_other"][0] == {"group": "south", "metric": "recall"}


@pytest.mark.parametrize("cost", ["300", "fn=300", "fn=1,fn=2", "fn=-1,fp=2", "fn=0,fp=0", "fn=nan,fp=1", "fn=,fp=1"])
def test_a_cost_that_cannot_be_read_is_refused(tmp_path, cost):
    done = run(tmp_path, "--cost", cost)
    assert done.exit_code == 2 and "--cost" in done.stderr


def test_the_verdict_says_what_it_assumed_or_left_out(tmp_path, warm_runner):
    rows = [(at % 2, at % 2 * 0.5 + at % 7 / 20, at % 2 * 0.1 + at % 9 / 10) for at in range(200)]
    data = "y_true,y_pred,score,old,margin\n" + "".join(f"{y},{int(p > 0.2)},{p},{q},{4 * q - 2}\n" for y, p, q in rows)
    cut = said(tmp_path, warm_runner, data, score="score", against_score="old")
    assert "The old model’s scores were cut at 0.5," in cut and "기존 모델의 점수는 0.5에서" in cut
    unpriced = said(tmp_path, warm_runner, data, Costs(Fraction(9), Fraction(1)), score="score", against_score="margin")
    assert "The costs play no part" in unpriced and "replace the old model" not in unpriced
    options = [str(tmp_path / "model.csv"), "--score", "score", "--cost", "fn=0.01,fp=0.001", "--against-score"]
    assert "cut at 0.5" in CliRunner().invoke(metrics, [*options, "old"]).output
    printed = CliRunner().invoke(metrics, [*options, "margin"]).output
    assert "play no part" in printed and "a false alarm 0.001." in printed


def test_a_win_that_loses_a_rare_class_says_so(tmp_path, warm_runner):
    rows = "a,a,a\n" * 100 + "a,a,b\n" * 30 + "b,b,b\n" * 100 + "c,a,c\n" * 5
    text = said(tmp_path, warm_runner, "y_true,y_pred,old\n" + rows, against="old")
    assert "unless the smaller classes matter most: mean recall over the classes is 66.7% for the new model" in text
    assert "On this evidence" not in text and "사례가 적은 클래스가 가장 중요하다면" in text
