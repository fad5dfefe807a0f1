import math
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_core import metrics
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES, Conventions, Needs, RankedList
from recsys_core.worked import Row, percent, result, told_apart
from tests.support import pairs, redo, stars, work

conventions = st.builds(
    Conventions,
    st.none() | st.integers(1, 8),
    stars,
    *(st.sampled_from(list(each)) for each in (GAINS, DISCOUNTS, TIES)),
)


def rows_of(values):
    return [Row(f"Item {i}", p, r) for i, (r, p) in enumerate(values)]


def test_the_default_tables():
    assert [result(work(name).value) for name in ("mae", "rmse", "mrr", "ndcg")] == ["1.0", "1.1832", "0.5", "0.9522"]
    assert work("rmse").steps[-1].latex.endswith(r"= \frac{\sqrt{35}}{5} \approx 1.1832")
    assert work("mrr").steps[-1].latex.endswith(r"= \frac{1}{2} = 0.5")
    assert [step.latex.split()[-1] for step in work("ndcg").steps] == ["13.6312", "14.3157", "0.9522"]
    assert work("ndcg").intermediates.random_order == pytest.approx(0.945, abs=5e-4)
    assert work("ndcg").intermediates.worst_order == pytest.approx(0.888, abs=5e-4)


@given(pairs, conventions, st.lists(stars, max_size=3))
def test_each_worked_value_is_its_metric(values, conventions, missed):
    actual, predicted = zip(*values)
    ranked_list = RankedList(rows_of(values), conventions, [Row("missed", math.nan, r) for r in missed])
    cut = {"k": conventions.k, "ties": conventions.ties}
    marked = cut | {"threshold": conventions.threshold}
    graded = {"gain": conventions.gain, "discount": conventions.discount, "missed": missed, "k": conventions.k}
    expected = {
        "mrr": metrics.reciprocal_rank(actual, predicted, **marked),
        "ndcg": metrics.ndcg(actual, predicted, ties=conventions.ties, **graded),
        "err": metrics.err(actual, predicted, max_rating=conventions.max_rating, **cut),
        "precision": metrics.precision(actual, predicted, **marked),
        "recall": metrics.recall(actual, predicted, missed=missed, **marked),
        "map": metrics.average_precision(actual, predicted, missed=missed, **marked),
    }
    assert {key: METRICS[key].work(ranked_list).value for key in expected} == pytest.approx(expected, nan_ok=True)
    parts, flat = METRICS["ndcg"].work(ranked_list).intermediates, [0] * len(actual)
    assert parts.random_order == pytest.approx(metrics.ndcg(actual, flat, **graded), nan_ok=True)
    assert parts.worst_order == pytest.approx(metrics.ndcg(actual, flat, ties="worst", **graded), nan_ok=True)


@settings(max_examples=40)
@given(
    st.lists(st.tuples(stars, st.sampled_from([-1, 0.1, 2.5, 1 / 3, 1.2345678, 4.3])), min_size=1, max_size=6),
    conventions,
)
def test_a_reader_who_redoes_a_line_gets_the_next_or_sees_approximately(values, conventions):
    rows, checked = rows_of(values), 0
    for worked in (
        each.work(RankedList(rows, conventions)) for each in METRICS.values() if each.needs is not Needs.CATALOGUE
    ):
        for step in worked.steps:
            for line in step.latex.split(r", \quad\allowbreak ") if "rel}" not in step.latex else ():
                parts = re.split(r" (=|\\approx) ", line[1:-1] if line.startswith("{") else line)
                for (left, right), sign in zip(pairwise(map(redo, parts[::2])), parts[1::2]):
                    if left is not None and right is not None:
                        gap, checked = abs((left - right).evalf(30)), checked + 1
                        assert gap < (1e-20 if sign == "=" else 2e-3), line
    assert checked >= 4


def test_long_sums_are_elided():
    worked = work("rmse", table=[[None, n % 7, n % 5] for n in range(200)])
    assert all(r"\cdots" in step.latex and len(step.latex) < 200 for step in worked.steps[:2])


@pytest.mark.parametrize("prediction", [1e308, -1e308, 1e-320, 123456789.123])
def test_any_finite_prediction_can_be_printed(prediction):
    for lesson in ("mae", "rmse"):
        assert work(lesson, table=[["a", prediction, 0.0]]).value == pytest.approx(abs(prediction))


def test_the_mean_leaves_out_a_user_for_whom_the_metric_is_undefined():
    users = [["A", "x", 2, 1], ["A", "y", 1, 5], ["B", "x", 1, 1]]
    mrr, average = work("mrr", table=users), work("precision", table=users, measure="map", k=None)
    assert (mrr.value, average.value) == (0.25, 0.5)
    assert average.notes == ["1 user with no relevant item: left out of the mean."]


@given(st.lists(st.floats(0, 0.01).map(lambda value: round(value, 7)), min_size=1, max_size=6))
def test_values_that_are_told_apart_keep_their_order_and_their_ties(values):
    shown = list(map(float, told_apart(dict(enumerate(values)), 3).values()))
    assert shown == pytest.approx(values, abs=5.01e-4)
    assert [(a > b, a == b) for a in shown for b in shown] == [(a > b, a == b) for a in values for b in values]


def test_a_share_is_never_rounded_to_none_or_to_all():
    assert list(map(percent, (0, 0.004, 0.006, 0.5, 0.996, 1))) == ["0%", "<1%", "1%", "50%", ">99%", "100%"]
