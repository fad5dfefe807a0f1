"""Each metric's forms (definition, batched, worked and the student's answers) give the same values."""

from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recsys_core import metrics
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import Conventions, Needs, one_list, one_user
from recsys_core.metrics.base.mistakes import Attempt
from tests.core.metrics.lists import any_conventions, ranked_list_of, tied_orders
from tests.support import pairs, stars


def metrics_that_need(needs):
    return [metric for metric in METRICS.values() if metric.needs is needs]


@given(pairs.map(lambda rows: rows[:5]), st.lists(stars, max_size=2), any_conventions)
def test_the_batched_and_worked_forms_are_the_definition_averaged_over_tied_orders(rows, missed, chosen):
    actual, predicted = zip(*rows)
    orders = tied_orders(rows)
    for metric in metrics_that_need(Needs.RANKS):
        conventions = metric.adapt_conventions(replace(chosen, ties="average"))
        values = [metric.definition(order[: conventions.k], [*actual, *missed], conventions) for order in orders]
        expected = pytest.approx(fmean(values), nan_ok=True)
        assert metric.batched(one_list(actual, predicted, missed, **vars(conventions))).mean == expected, metric.key
        assert metric.work(ranked_list_of(rows, conventions, missed)).value == expected, metric.key


@given(pairs, any_conventions, st.lists(stars, max_size=3))
def test_each_worked_value_is_the_batched_one_under_any_rule_for_ties(rows, conventions, missed):
    actual, predicted = zip(*rows)
    ranked_list = ranked_list_of(rows, conventions, missed)
    for metric in metrics_that_need(Needs.RANKS):
        batch = one_list(actual, predicted, missed, **vars(metric.adapt_conventions(conventions)))
        assert metric.work(ranked_list).value == pytest.approx(metric.batched(batch).mean, nan_ok=True), metric.key

    gains = METRICS["ndcg"].work(ranked_list).intermediates
    all_tied = [0] * len(actual)
    options = {"gain": conventions.gain, "discount": conventions.discount, "missed": missed, "k": conventions.k}
    assert gains.random_order == pytest.approx(metrics.ndcg(actual, all_tied, **options), nan_ok=True)
    assert gains.worst_order == pytest.approx(metrics.ndcg(actual, all_tied, ties="worst", **options), nan_ok=True)


@given(pairs)
def test_every_form_of_an_error_is_its_definition(rows):
    actual, predicted = zip(*rows)
    ranked_list = ranked_list_of(rows)
    for metric in metrics_that_need(Needs.RATINGS):
        expected = pytest.approx(metric.definition(actual, predicted))
        assert metric.batched(one_user(actual, predicted)).mean == expected
        assert metric.work(ranked_list).value == expected
        assert metric.recipe.solve(Attempt(ranked_list.rows, Conventions()))[metric.label] == expected


@pytest.mark.parametrize("metric", OF_USERS, ids=lambda metric: metric.key)
def test_the_working_has_the_metrics_key_and_the_answer_of_a_student_who_makes_no_mistake(metric):
    conventions = metric.adapt_conventions(Conventions(k=3))
    ranked_list = ranked_list_of([(4, 2), (1, 5), (5, 1), (4, 4), (2, 3)], conventions)
    worked = metric.work(ranked_list)
    *_, final_answer = metric.recipe.solve(Attempt(ranked_list.rows, conventions)).values()
    assert worked.key == metric.key
    assert final_answer == pytest.approx(worked.value)
