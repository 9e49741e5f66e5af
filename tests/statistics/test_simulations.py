"""Seeded samples from known populations: each interval's coverage, and each verdict's false alarms."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from fourfold.analysis.baseline import against_baseline
from fourfold.analysis.comparison import Comparison
from fourfold.analysis.costs import Costs
from fourfold.analysis.groups import Groups
from fourfold.analysis.verdict import judge
from fourfold.metrics.cases import Cases, Grouping, packed
from fourfold.metrics.measures import MEASURES
from fourfold.metrics.probabilities import miscalibrated
from fourfold.metrics.scenario import Scenario
from fourfold.metrics.score_statistics import ScoreStatistics
from fourfold.metrics.uncertainty import Uncertainty

COSTS = Costs(Fraction(10), Fraction(1))


def draw(chance, size, gaps=(1.5, 1.1), weighted=False, prevalence=0.2):
    """Two calibrated models on the same cases. The weights are uneven, and heavier on the positives."""
    truth, shared = chance.random(size) < prevalence, chance.normal(size=size)
    weights = packed(chance.uniform(0.2, 2, size) * (1 + 2 * truth)) if weighted else None
    models = []
    for gap in gaps:
        evidence = gap * (truth - 0.5) + 0.8 * shared + 0.6 * chance.normal(size=size)
        scores = 1 / (1 + np.exp(-gap * evidence) * (1 - prevalence) / prevalence)
        actual, said = (packed(column.astype(np.uint16)) for column in (truth, evidence > 0))
        models.append(Cases(("0", "1"), 1, actual, said, packed(scores), weights=weights))
    return models


def scenario(cases, **more):
    return Scenario("s", cases.matrix(), cases.positive, source=cases, **more)


def intervals(new, old):
    """Each kind of interval, with its value."""
    comparison = Comparison(model := scenario(new), scenario(old))
    uncertainty, found = Uncertainty(model), {}
    for key in ("recall", "precision", "f1", "balanced_accuracy", "mcc", "lr_plus"):
        measure = MEASURES[key](model)
        found[key] = measure.value, tuple(map(float, uncertainty.interval(key, measure)[:2]))
    for key in ("accuracy", "recall", "f1"):
        found[f"difference in {key}"] = comparison.difference(key)[::2]
    cost, total = comparison.cost_difference(COSTS), float(model.matrix.total)
    found["difference in cost"] = cost.value / total, [end / total for end in cost.interval]
    first, second = ScoreStatistics(new), ScoreStatistics(old)
    for key in first.keys:
        found[key] = first.estimate(key)[:3:2]
        found[f"difference in {key}"] = first.difference(second, key)[::2]
    return found


@pytest.mark.parametrize("weighted", [False, True])
def test_every_kind_of_interval_covers_the_truth(weighted):
    chance, samples, covered = np.random.default_rng(0), 2000, Counter()
    truth = {key: float(value) for key, (value, _) in intervals(*draw(chance, 300_000, weighted=weighted)).items()}
    for _ in range(samples):
        for key, (_, (low, high)) in intervals(*draw(chance, 200, weighted=weighted)).items():
            covered[key] += low <= truth[key] <= high
    assert {key: covered[key] / samples for key in truth if not 0.93 <= covered[key] / samples <= 0.98} == {}


@pytest.mark.parametrize(("weighted", "costs"), [(False, None), (True, None), (True, COSTS)])
def test_equal_models_seldom_get_a_verdict(weighted, costs):
    chance = np.random.default_rng(0)
    pairs = (draw(chance, 500, (1.5, 1.5), weighted) for _ in range(600))
    outcomes = Counter(judge(Comparison(scenario(new), scenario(old)), costs).outcome for new, old in pairs)
    assert outcomes["cannot tell"] >= 0.94 * 600
    assert max(outcomes["better"], outcomes["worse"]) <= 0.035 * 600 and outcomes["a trade"] <= 0.005 * 600


def test_the_cases_asked_for_mostly_settle_it():
    chance, settled = np.random.default_rng(0), 0
    population = Comparison(*map(scenario, draw(chance, 200_000))).difference("accuracy").value
    small = (Comparison(*map(scenario, draw(chance, 100))) for _ in range(1000))
    # A sample that happens to show the true gap.
    seen = next(one for one in small if abs(one.difference("accuracy").value - population) < 0.005)
    size = 100 + judge(seen).more_cases
    for _ in range(200):
        settled += judge(Comparison(*map(scenario, draw(chance, size)))).outcome == "better"
    assert 0.65 <= settled / 200 <= 0.95


@pytest.mark.parametrize(("classes", "size", "samples"), [(10, 500, 1000), (100, 2000, 150)])
def test_a_random_guesser_is_seldom_called_worse_than_the_baseline(classes, size, samples):
    chance, labels, outcomes = np.random.default_rng(0), tuple(map(str, range(classes))), Counter()
    for _ in range(samples):
        cases = Cases(labels, None, *map(packed, chance.integers(classes, size=(2, size))))
        outcomes[against_baseline(scenario(cases)).outcome] += 1
    assert max(outcomes["worse"], outcomes["better"]) <= 0.025 * samples


def in_groups(chance, count, weighted=False, spoiled=False, costs=None):
    """Two equal models without scores. `spoiled` makes the first one guess in the first group."""
    size = 60 * count
    codes, models = np.arange(size) % count, []
    for cases in draw(chance, size, (2, 2), weighted):
        guess = (codes == 0) & (spoiled and not models)
        said = np.where(guess, chance.integers(2, size=size), cases.predicted).astype(np.uint16)
        groups = {"g": Grouping(tuple(map(str, range(count))), packed(codes))}
        models.append(Cases(cases.labels, 1, cases.actual, packed(said), weights=cases.weights, groups=groups))
    return Groups(scenario(models[0], against=scenario(models[1])), "g", costs=costs)


@pytest.mark.parametrize("costs", [None, Costs(Fraction(15), Fraction(1))])
@pytest.mark.parametrize("weighted", [False, True])
def test_of_twenty_equal_groups_one_is_seldom_singled_out(weighted, costs):
    chance = np.random.default_rng(0)
    reports = (in_groups(chance, 20, weighted, costs=costs) for _ in range(80))
    assert sum(bool(groups.weak or groups.changed(-1)) for groups in reports) <= 0.05 * 80


def test_a_group_that_is_truly_worse_is_mostly_found():
    chance = np.random.default_rng(0)
    reports = (in_groups(chance, 8, spoiled=True) for _ in range(30))
    assert sum({weak.name for weak in groups.weak} == {"0"} for groups in reports) >= 25


def test_calibrated_probabilities_are_seldom_faulted():
    chance = np.random.default_rng(0)
    models = (draw(chance, 500, (1.5,))[0] for _ in range(500))
    assert sum(bool(miscalibrated(ScoreStatistics(cases).calibration())) for cases in models) <= 0.05 * 500
