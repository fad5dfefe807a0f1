"""The public functions, against values worked by hand and against other libraries."""

import json
import math
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import kendalltau
from sklearn.metrics import f1_score, mean_absolute_error, ndcg_score, roc_auc_score, root_mean_squared_error

from recsys_core import InputError, explain, limits, metrics
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions
from tests.core.metrics.lists import cuts, tied_orders
from tests.support import CASES, pairs, stars

RANKING = ["reciprocal_rank", "ndcg", "err", "precision", "recall", "average_precision", "f1", "hit_rate"]


@pytest.mark.parametrize(
    "case", json.loads((CASES / "metrics.json").read_text()), ids=lambda c: f"{c['metric']}: {c['why']}"
)
def test_cases(case):
    metric, predicted = getattr(metrics, case["metric"]), [math.nan if p is None else p for p in case["predicted"]]
    if case.get("refused"):
        with pytest.raises(InputError):
            metric(case["actual"], predicted, **case["options"])
    else:
        value = metric(case["actual"], predicted, **case["options"])
        assert type(value) is float
        assert value == pytest.approx(math.nan if case["value"] is None else case["value"], abs=1e-9, nan_ok=True)


@given(pairs, cuts)
def test_agrees_with_scikit_learn(rows, k):
    actual, predicted = zip(*rows)
    assert metrics.mae(actual, predicted) == pytest.approx(mean_absolute_error(actual, predicted))
    assert metrics.rmse(actual, predicted) == pytest.approx(root_mean_squared_error(actual, predicted))
    if len(rows) > 1 and any(actual):
        assert metrics.ndcg(actual, predicted, k=k, discount="trec") == pytest.approx(
            ndcg_score([actual], [predicted], k=k)
        )


@given(st.lists(st.tuples(stars | st.floats(0, 5), st.integers(-2, 6).map(float)), min_size=2, max_size=30), stars)
def test_the_metrics_of_pairs_agree_with_scikit_learn_and_scipy_with_ties(rows, threshold):
    actual, predicted = zip(*rows)
    relevant = [rating >= threshold for rating in actual]
    area = roc_auc_score(relevant, predicted) if len(set(relevant)) == 2 else math.nan
    for name, options, expected in (
        ("auc", {"threshold": threshold}, area),
        ("kendall_tau", {}, kendalltau(actual, predicted).statistic),
    ):
        found = (
            getattr(metrics, name)(actual, predicted, **options),
            getattr(explain, name)(actual, predicted, **options).value,
            METRICS[name].definition(actual, predicted, Conventions(**options)),
        )
        assert found == pytest.approx([expected] * 3, nan_ok=True)


@given(pairs, st.lists(stars, max_size=3))
def test_for_auc_the_missed_items_tie_beneath_the_list(rows, missed):
    actual, predicted = map(list, zip(*rows))
    relevant = [rating >= 4 for rating in actual + missed]
    area = roc_auc_score(relevant, predicted + [-9] * len(missed)) if len(set(relevant)) == 2 else math.nan
    found = (
        metrics.auc(actual, predicted, missed=missed, threshold=4),
        explain.auc(actual, predicted, missed=missed, threshold=4).value,
    )
    assert found == pytest.approx((area, area), nan_ok=True)


@given(pairs.map(lambda rows: rows[:4]), st.lists(stars, max_size=2), st.integers(1, 4))
@settings(max_examples=25)
def test_f1_is_scikit_learns_averaged_over_tied_orders(rows, missed, k):
    k = min(k, len(rows))
    scores = []
    for ratings in tied_orders(rows):
        relevant = [rating >= 4 for rating in ratings + missed]
        scores.append(f1_score(relevant, [rank < k for rank in range(len(relevant))]))
    assert metrics.f1(*zip(*rows), k=k, missed=missed, threshold=4) == pytest.approx(mean(scores))


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("precision", {"k": 2}, 1 / 2),
        ("recall", {"k": 2, "missed": [1]}, 1 / 3),
        ("reciprocal_rank", {}, 1),
        ("average_precision", {}, (1 + 2 / 3) / 2),
        ("f1", {"k": 2}, 1 / 2),
        ("hit_rate", {"k": 1}, 1),
        ("r_precision", {}, 1 / 2),
        ("auc", {}, 3 / 4),
        ("err", {}, 1 / 2 + 1 / 2 * 1 / 2 / 3),
        ("precision", {"threshold": 4}, 0),
        ("recall", {"missed": [5]}, 0),
    ],
)
def test_a_list_of_1_and_0_is_relevant_from_1(name, options, expected):
    for marks in ([1, 0, 1, 0], [True, False, True, False]):
        found = getattr(metrics, name)(marks, **options), getattr(explain, name)(marks, **options).value
        assert found == pytest.approx((expected, expected))


def test_r_precision_hit_rate_and_f1_by_hand():
    marks = [1, 5, 1, 1, 5, 5, 5, 1, 1, 1]  # Manning, Raghavan and Schütze, exercise 8.8, system 2
    assert metrics.r_precision(marks) == 1 / 4
    assert metrics.r_precision([5, 5], missed=[5, 5, 1]) == 2 / 4
    assert metrics.r_precision([5, 1, 1], [1, 1, 1]) == pytest.approx(1 / 3)
    assert math.isnan(metrics.r_precision([1, 2]))
    assert [metrics.hit_rate(marks, k=k) for k in (1, 2, 10)] == [0, 1, 1]
    assert metrics.hit_rate([5, 1, 1, 1], [0] * 4, k=2) == pytest.approx(1 / 2)
    assert metrics.f1([1, 2]) == 0


@given(st.lists(stars, min_size=1, max_size=6))
def test_without_predictions_a_list_is_in_rank_order(actual):
    for name in set(metrics.__all__) - {"mae", "rmse"}:
        metric = getattr(metrics, name)
        assert metric(actual) == pytest.approx(metric(actual, [-i for i in range(len(actual))]), nan_ok=True)


@given(pairs.map(lambda rows: rows[:4]), cuts)
def test_tie_rules_are_the_mean_best_and_worst_of_all_orders(rows, k):
    actual, predicted = zip(*rows)
    for name in RANKING:
        metric = getattr(metrics, name)
        values = [metric(ratings, k=k) for ratings in tied_orders(rows)]
        assert metric(actual, predicted, k=k, ties="input") == pytest.approx(values[0], nan_ok=True), name
        for ties, summary in (("average", mean), ("best", max), ("worst", min)):
            assert metric(actual, predicted, k=k, ties=ties) == pytest.approx(summary(values), nan_ok=True), name


@given(pairs, st.randoms())
def test_row_order_never_matters(rows, random):
    shuffled = random.sample(rows, len(rows))
    for metric in (getattr(metrics, name) for name in metrics.__all__):
        assert metric(*zip(*rows)) == pytest.approx(metric(*zip(*shuffled)), nan_ok=True)


@given(pairs, cuts)
def test_bounds(rows, k):
    actual, predicted = zip(*rows)
    assert metrics.rmse(actual, predicted) >= metrics.mae(actual, predicted) - 1e-12
    for name in RANKING:
        value = getattr(metrics, name)(actual, predicted, k=k)
        rounding = 0 if name == "ndcg" else 1e-12
        assert math.isnan(value) or 0 <= value <= 1 + rounding


def test_missed_items_count_in_the_denominators():
    assert metrics.ndcg([1, 0], [2, 1], discount="trec", missed=[1]) == pytest.approx(1 / (1 + 1 / math.log2(3)))
    assert metrics.recall([5, 1], [2, 1], missed=[4, 4, 2]) == pytest.approx(1 / 3)
    assert metrics.average_precision([1, 5], [2, 1], missed=[4]) == 0.25


def test_extreme_errors_neither_overflow_nor_vanish():
    assert metrics.rmse([0, 0], [3e200, -3e200]) == pytest.approx(3e200)
    assert metrics.rmse([0], [1e-200]) == pytest.approx(1e-200, abs=0)
    assert metrics.mae([0, 0], [1e308, 1e308]) == 1e308


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        (([1, "x"], [1, 2]), {}, "actual is not a list of numbers"),
        (([[1, 2]], [[1, 2]]), {}, "shape"),
        (([1, 2], [1, math.inf]), {}, r"predicted\[1\] is inf"),
        (([1], [1]), {"k": 2.5}, "k is 2.5"),
        (([1], [1]), {"k": True}, "k is True"),
        (([1], [1]), {"ties": "random"}, "'average'"),
        (([1], [1]), {"ties": "id"}, "'worst'\\.$"),
        (([1], [1]), {"gain": "binary"}, "'exponential'\\.$"),
        (([2000], [1]), {"gain": "exponential"}, "linear gain"),
    ],
)
def test_refusals_name_the_cause(arguments, options, words):
    with pytest.raises(InputError, match=words):
        metrics.ndcg(*arguments, **options)


def test_a_tie_too_large_to_average_is_refused_and_a_cut_makes_it_fit():
    size = math.isqrt(limits.TIE_STEPS) + 1
    actual, predicted = np.resize([1, 5], size), np.zeros(size)
    with pytest.raises(InputError, match="smaller k"):
        metrics.err(actual, predicted)
    assert metrics.err(actual, predicted, k=1) == pytest.approx(np.mean((2.0**actual - 1) / 32))
