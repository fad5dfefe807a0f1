"""The steps that the metrics show: a reader can redo them, and they stay short."""

import re
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import Conventions, mean_over_users
from recsys_core.metrics.ndcg import worked_cg, worked_dcg, worked_ideal
from recsys_core.worked import result
from recsys_core.worked.printing import GAP
from tests.core.metrics.lists import any_conventions, ranked_list_of
from tests.support import redo, stars

RATED = [(3, 4), (4, 2), (3, 3), (4, 5), (3, 2)]  # (rating, prediction)
RANKED = [(3, 4.5), (4.5, 4.3), (4.5, 4), (4, 3.5), (3, 3)]
value_of = cache(redo)  # the same sides come up many times, and sympy is slow to read them


def work(key, rows, **conventions):
    return METRICS[key].work(ranked_list_of(rows, Conventions(**conventions)))


def test_errors_by_hand():
    assert result(work("mae", RATED).value) == "1.0000"
    assert work("rmse", RATED).steps[-1].latex.endswith(r"= \frac{\sqrt{35}}{5} \approx 1.1832")


def test_a_ranking_by_hand():
    assert work("mrr", RANKED).steps[-1].latex.endswith(r"= \frac{1}{2} = 0.5")
    ndcg = work("ndcg", RANKED)
    assert [step.latex.split()[-1] for step in ndcg.steps] == ["13.6312", "14.3157", "0.9522"]
    assert ndcg.intermediates.random_order == pytest.approx(0.945, abs=5e-4)
    assert ndcg.intermediates.worst_order == pytest.approx(0.888, abs=5e-4)


def test_the_stages_of_ndcg_by_hand():
    stages = [stage(ranked_list_of(RANKED)) for stage in (worked_cg, worked_dcg, worked_ideal)]
    expected = {"cg": 19, "dcg": 13.6312, "ideal_dcg": 14.3157}
    assert {worked.key: worked.value for worked in stages} == pytest.approx(expected, abs=5e-5)


def neighbouring_sides(step):
    """Yield each two sides that an equation of the step joins, with the sign between them."""
    for equation in step.latex.split(GAP):
        if equation.startswith("{"):
            equation = equation[1:-1]
        pieces = re.split(r" (=|\\approx) ", equation)
        for (left, right), sign in zip(pairwise(pieces[::2]), pieces[1::2]):
            yield left, sign, right


@settings(max_examples=40)
@given(
    st.lists(st.tuples(stars, st.sampled_from([-1, 0.1, 2.5, 1 / 3, 1.2345678, 4.3])), min_size=1, max_size=6),
    any_conventions,
)
def test_a_reader_who_redoes_a_line_gets_the_next_or_sees_approximately(rows, conventions):
    ranked_list = ranked_list_of(rows, conventions)
    steps = [step for metric in OF_USERS for step in metric.work(ranked_list).steps if "rel}" not in step.latex]
    checked = 0
    for step in steps:
        for left, sign, right in neighbouring_sides(step):
            if value_of(left) is not None and value_of(right) is not None:
                gap = abs((value_of(left) - value_of(right)).evalf(30))
                assert gap < (1e-20 if sign == "=" else 2e-3), step.latex
                checked += 1
    assert checked >= 4


def test_long_sums_are_elided():
    worked = work("rmse", [(n % 5, n % 7) for n in range(200)])
    assert all(r"\cdots" in step.latex and len(step.latex) < 200 for step in worked.steps[:2])


@pytest.mark.parametrize("prediction", [1e308, -1e308, 1e-320, 123456789.123])
def test_any_finite_prediction_can_be_printed(prediction):
    for key in ("mae", "rmse"):
        assert work(key, [(0, prediction)]).value == pytest.approx(abs(prediction))


@pytest.mark.parametrize(
    ("key", "name", "value", "treatment"),
    [
        ("mrr", "MRR@2", 0.25, "is 0"),
        ("map", "MAP@2", 0.5, "left out"),
        ("recall", "Mean recall@2", 1, "left out"),
    ],
)
def test_the_mean_says_what_became_of_a_user_with_nothing_relevant(key, name, value, treatment):
    mean = mean_over_users({"A": work(key, [(1, 2), (5, 1)], k=2), "B": work(key, [(1, 1)], k=2)})
    assert (mean.key, mean.name, mean.value) == (f"mean_{key}", name, value)
    [note] = mean.notes
    assert "1 user" in note
    assert treatment in note
