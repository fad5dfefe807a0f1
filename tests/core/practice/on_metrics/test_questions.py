"""Questions about a metric on a lesson's lists. The values are worked out by hand."""

import math
from dataclasses import replace

import pytest

from recsys_core import InputError
from recsys_core.metrics import METRICS, ndcg
from recsys_core.metrics.base import Conventions, RankedList, mistakes
from recsys_core.metrics.ndcg import IDEAL_UNSORTED, LN, worked_cg, worked_dcg, worked_ideal
from recsys_core.metrics.reciprocal_rank import MEAN_RANK
from recsys_core.practice.marking import ROUNDED
from recsys_core.practice.on_metrics.figures import (
    list_question_makers,
    mean_question_makers,
    other_order_question_makers,
)
from recsys_core.practice.on_metrics.mistaken_results import AS_LISTED
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.worked import Row

L3 = math.log2(3)


def lists_of(ratings_by_user, k=None):
    """Return a list for each user, from its ratings in the order of their ranks."""
    lists = {}
    for user, ratings in ratings_by_user.items():
        rows = [Row("", -rank, rating) for rank, rating in enumerate(ratings)]
        lists[user] = RankedList(rows, Conventions(k=k))
    return lists


def ask(key, lists, name, work=None):
    """Return the question about the figure with this name."""
    metric = METRICS[key]
    work = work or metric.work
    figures = list_question_makers(metric, work, lists) | mean_question_makers(metric, work, lists)
    return figures[name]()


RISING = {"": (1, 2, 3)}
FIRST_HITS = {"A": (5, 1, 1), "B": (1, 5, 1), "C": (1, 1, 1, 5)}
PAIR = {"One": (5, 5, 1, 1), "Two": (1, 5, 1, 5)}
THIRDS = {"A": (5, 1, 1), "B": (1, 5, 5), "C": (1, 1, 1)}  # at k = 2, the mean precision is 1/3


@pytest.mark.parametrize(
    ("key", "work", "lists", "name", "value", "mistake", "mistaken_value"),
    [
        ("ndcg", worked_dcg, lists_of(RISING), "DCG", 3 + 3 / L3, LN, 3 + 3 / math.log(3)),
        ("ndcg", worked_ideal, lists_of(RISING), "Ideal DCG", 5 + 1 / L3, IDEAL_UNSORTED, 3 + 3 / L3),
        ("ndcg", worked_dcg, lists_of(RISING, k=2), "DCG@2", 3, mistakes.NO_CUT, 3 + 3 / L3),
        (
            "ndcg",
            worked_dcg,
            lists_of(RISING | {"B": (3, 1)}),
            "Mean DCG",
            3.5 + 1.5 / L3,
            mistakes.NO_MEAN,
            7 + 3 / L3,
        ),
        ("mrr", None, lists_of(FIRST_HITS), "RR of C", 1 / 4, mistakes.FROM_0, 1 / 3),
        ("mrr", None, lists_of(FIRST_HITS), "MRR", 7 / 12, MEAN_RANK, 3 / 7),
        ("precision", None, lists_of(THIRDS, k=2), "Mean precision@2", 1 / 3, mistakes.NO_MEAN, 1),
        ("precision", None, lists_of(PAIR, k=3), "Precision@3 of Two", 1 / 3, mistakes.NO_CUT, 1 / 2),
        ("recall", None, lists_of(PAIR, k=3), "Recall@3 of Two", 1 / 2, mistakes.OVER_K, 1 / 3),
        ("auc", None, lists_of({"": (5, 1, 5, 1)}), "AUC", 3 / 4, mistakes.ASCENDING, 1 / 4),
    ],
)
def test_a_figure_is_marked_by_its_own_value_and_its_own_mistakes(
    key, work, lists, name, value, mistake, mistaken_value
):
    question = ask(key, lists, name, work)
    assert question.answers == {name: pytest.approx(value)}
    assert mistake in question.diagnose({name: mistaken_value})


def test_a_figure_that_equals_the_result_by_chance_does_not_get_its_mistakes():
    lists = lists_of({"": (1, 0, 0)})  # CG and NDCG are both 1, but only NDCG depends on the order
    assert mistakes.ASCENDING in ask("ndcg", lists, "NDCG").mistakes
    gain = ask("ndcg", lists, "CG", worked_cg)
    assert (gain.value, gain.mistakes) == (1, {})
    assert "discount" not in gain.task
    worst = other_order_question_makers(lists_of(RISING))["NDCG of the worst order"]()  # which is this order
    assert (worst.value, worst.mistakes) == (pytest.approx((3 + 3 / L3) / (5 + 1 / L3)), {})


def of(key, rows, **conventions):
    ranked_list = RankedList([Row("", *row) for row in rows], Conventions(**conventions))
    return question_on_lists(METRICS[key], {"": ranked_list}, [METRICS[key].work(ranked_list)])


def test_mistakes_are_averaged_over_ties_as_the_result_is():
    question = of("mrr", [(3, 1), (2, 2), (2, 5)])
    assert question.value == pytest.approx((1 / 2 + 1 / 3) / 2)
    assert question.mistakes[AS_LISTED] == {"RR": pytest.approx(1 / 3)}
    assert question.mistakes[mistakes.FROM_0] == {"RR": (1 + 1 / 2) / 2}


def test_rounding_is_blamed_for_a_mean_of_fractions_but_not_for_one():
    assert ROUNDED not in of("mrr", [(9 - n, 5 * (n == 6)) for n in range(8)]).diagnose({"RR": 1 / 8})
    mean = ask("precision", lists_of(THIRDS, k=2), "Mean precision@2")
    assert mean.diagnose({mean.asked: 0.32}) == [ROUNDED]


def test_rounding_is_not_blamed_for_most_of_a_small_value():
    question = replace(of("err", [(1, 1)]), relative_tolerance=0)  # 1 / 32, marked as Practice marks
    assert [ROUNDED in question.diagnose({"ERR": given}) for given in (0.008, 0.04, 0.055)] == [False, True, False]


def test_a_result_too_small_for_two_decimals_is_marked_by_its_share():
    question = of("err", [(1, 1)])  # 1 / 32
    assert [not question.wrong({"ERR": given}) for given in (0.031, 0.036, 0.026)] == [1, 0, 0]
    assert ROUNDED not in question.diagnose({"ERR": 0.036})


def test_dropped_digits_are_named():
    assert of("precision", [(3, 5), (2, 5), (1, 1)]).diagnose({"Precision": 0.66}) == [ROUNDED]


def test_no_mistake_is_named_where_the_working_on_paper_misses_the_result():
    question = of("precision", [(2, 5), (1, 1)], k=4)
    assert (question.value, question.mistakes) == (1 / 4, {})


def test_a_large_tie_is_not_enumerated_and_a_long_list_is_refused():
    assert of("ndcg", [(1, n % 5) for n in range(200)]).value == pytest.approx(ndcg([0, 1, 2, 3, 4] * 40, [1] * 200))
    short, long = ([(1000 - max(n, 3), n % 5) for n in range(rows)] for rows in (10, 100))  # the top four tie
    assert (bool(of("ndcg", short).mistakes), of("ndcg", long).mistakes) == (True, {})
    with pytest.raises(InputError, match="200 rows"):
        of("mae", [(1, 1)] * 201)
