"""The numbers: equal to scikit-learn's and to published ones, exact, and rounded once."""

import json
import math
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from harness import COUNTS, fourfold
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn import metrics as sk

from fourfold.commands.metrics import command as metrics
from fourfold.metrics.exact import rounded
from fourfold.metrics.interval import wilson
from fourfold.metrics.measures import MEASURES, of_ratio
from fourfold.metrics.ratios import f_beta
from fourfold.scenarios.memory import scenario_from
from fourfold.scenarios.reading import read_scenario

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::RuntimeWarning")
PUBLISHED = yaml.safe_load(Path(__file__).with_name("published.yaml").read_text("utf-8"))
NAN = math.nan


def scenario_of(**keys):
    return read_scenario(json.dumps(keys).encode(), "s.yaml", "s", ["en"]).scenario


def rows_of(classes):
    label = st.integers(0, classes - 1)
    return st.lists(st.tuples(label, label), min_size=1, max_size=30).map(
        lambda rows: [*map(list, zip(*rows, strict=True))]
    )


def assert_equal(scenario, expected):
    for key, value in expected.items():
        ours = MEASURES[key](scenario).value
        assert (NAN if ours is None else float(ours)) == pytest.approx(value, nan_ok=True, abs=1e-12), key


def shared_by_any_number_of_classes(true, pred, labels):
    expected = {
        "accuracy": sk.accuracy_score(true, pred),
        "balanced_accuracy": sk.balanced_accuracy_score(true, pred) if len(set(true)) > 1 else NAN,
        "mcc": sk.matthews_corrcoef(true, pred) if len(set(true)) > 1 < len(set(pred)) else NAN,
        "kappa": sk.cohen_kappa_score(true, pred, labels=labels),
    }
    for kind in ("macro", "micro", "weighted"):
        found = sk.precision_recall_fscore_support(true, pred, average=kind, zero_division=0)
        expected |= {f"{key}_{kind}": value for key, value in zip(("precision", "recall", "f1"), found, strict=False)}
    return expected


@settings(max_examples=80)
@given(rows_of(2))
def test_every_two_class_metric_equals_scikit_learns(rows):
    true, pred = rows
    scenario = scenario_of(y_true=true, y_pred=pred)
    found = sk.precision_recall_fscore_support(true, pred, labels=[1, 0], average=None, zero_division=NAN)
    (precision, npv), (recall, specificity), (f1, _), (positives, _) = found
    plus, minus = sk.class_likelihood_ratios(true, pred, labels=[0, 1]) if len(set(true)) > 1 else (NAN, NAN)
    expected = shared_by_any_number_of_classes(true, pred, [0, 1]) | {
        **{"precision": precision, "recall": recall, "f1": f1, "specificity": specificity, "npv": npv},
        **{"fpr": 1 - specificity, "fnr": 1 - recall, "prevalence": positives / len(true)},
        **{"arithmetic_mean": (precision + recall) / 2, "lr_plus": plus, "lr_minus": minus},
    }
    assert set(MEASURES) - set(expected) == {"roc_auc", "average_precision", "brier", "log_loss"}
    assert_equal(scenario, expected)
    assert list(map(list, scenario.matrix.cells)) == sk.confusion_matrix(true, pred, labels=[1, 0]).tolist()
    f2 = of_ratio(f_beta(Fraction(2)), scenario.counts).value
    assert float(f2 or 0) == pytest.approx(sk.fbeta_score(true, pred, beta=2, zero_division=0))


@settings(max_examples=50)
@given(rows_of(4))
def test_averages_and_classes_equal_scikit_learns(rows):
    true, pred = rows
    scenario = scenario_of(labels=[0, 1, 2, 3], y_true=true, y_pred=pred)
    assert_equal(scenario, shared_by_any_number_of_classes(true, pred, [0, 1, 2, 3]))
    for label, ((tn, fp), (fn, tp)) in enumerate(sk.multilabel_confusion_matrix(true, pred, labels=[0, 1, 2, 3])):
        assert scenario.for_class(str(label)).counts == (tp, fn, fp, tn)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.booleans(), st.integers(0, 10)), min_size=1, max_size=20),
    st.integers(0, 9),
    st.integers(0, 9),
)
def test_no_threshold_is_cheaper_than_the_cheapest(rows, miss, alarm):
    def cost(threshold):
        return sum(
            miss * (score / 10 < threshold) if true else alarm * (score / 10 >= threshold) for true, score in rows
        )

    ranking = scenario_from([true for true, _ in rows], y_score=[score / 10 for _, score in rows]).ranking
    assert cost(ranking.cheapest(Fraction(miss), Fraction(alarm))) == min(cost(step / 10) for step in range(12))


@given(st.integers(0, 500), st.integers(0, 500))
def test_wilson_equals_scipys(hits, misses):
    if hits + misses == 0:
        assert wilson(0, 0) is None
        return
    low, high = wilson(hits, hits + misses)
    assert (float(low), float(high)) == pytest.approx(
        tuple(binomtest(hits, hits + misses).proportion_ci(method="wilson"))
    )
    assert (low == 0) == (hits == 0) and (high == 1) == (misses == 0)


@given(st.integers(1, 10**6), st.sampled_from([8, 16, 48, 125, 2000, 7]), st.integers(0, 5))
def test_rounding_is_half_up(above, below, digits):
    expected = (Decimal(above) / below).quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
    assert rounded(Fraction(above, below), digits) == str(expected)


@pytest.mark.parametrize("case", PUBLISHED, ids=[case["name"] for case in PUBLISHED])
def test_published_values(case, tmp_path):
    (tmp_path / "s.yaml").write_text(yaml.safe_dump(case["scenario"]))
    printed = json.loads(CliRunner().invoke(metrics, [str(tmp_path / "s.yaml"), "--json"]).stdout, parse_float=Decimal)
    for path, expected in case["expected"].items():
        value = printed
        for step in path.split("."):
            value = value[int(step) if isinstance(value, list) else step]
        if expected is None:
            assert value is None, path
        elif len(expected) > 15:  # published as a float, whose last digit is noise
            assert float(value) == pytest.approx(float(expected), abs=2e-16), path
        else:
            wanted, scale = Decimal(expected.rstrip("%")), 100 if expected.endswith("%") else 1
            assert (value * scale).quantize(wanted, ROUND_HALF_UP) == wanted, path


def test_the_shape_of_the_json_and_the_text(tmp_path):
    (tmp_path / "s.yaml").write_text(COUNTS)
    printed = json.loads(fourfold("metrics", "s.yaml", "--json", cwd=tmp_path).stdout)
    assert (printed["labels"], printed["positive"], printed["matrix"]) == (["1", "0"], "1", [[2, 2], [1, 5]])
    assert printed["counts"] == {"tp": 2, "fn": 2, "fp": 1, "tn": 5}
    assert printed["intervals"]["recall"] == pytest.approx([0.15003898915214947, 0.8499610108478506], abs=1e-15)
    assert printed["classes"]["1"] == {"precision": 2 / 3, "recall": 0.5, "f1": 4 / 7, "support": 4}
    assert "recall 0.500 0.150 to 0.850" in " ".join(fourfold("metrics", "s.yaml", cwd=tmp_path).stdout.split())
    assert [path.name for path in tmp_path.iterdir()] == ["s.yaml"]


def test_metrics_of_a_predictions_file_says_which_columns_it_used(tmp_path):
    (tmp_path / "p.csv").write_bytes("예측,실제\n불량,불량\n불량,정상\n정상,정상\n".encode("cp949"))
    (tmp_path / "json.py").write_text("raise SystemExit('run')")
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = fourfold("metrics", "p.csv", "--positive", "불량", "--json", cwd=tmp_path, env=ascii_locale, python=["-P"])
    assert json.loads(done.stdout)["counts"] == {"tp": 1, "fn": 0, "fp": 1, "tn": 1}
    assert "true '실제', pred '예측'" in done.stderr


def test_without_a_positive_class_there_are_no_counts(tmp_path):
    (tmp_path / "s.yaml").write_text("y_true: [a, b]\ny_pred: [a, a]\n")
    printed = json.loads(fourfold("metrics", "s.yaml", "--json", cwd=tmp_path).stdout)
    assert printed["positive"] is printed["counts"] is printed["classes"]["b"]["precision"] is None
    assert "precision" not in printed["metrics"]
    assert fourfold("metrics", "s.yaml", "--positive", "a", cwd=tmp_path).returncode == 2
