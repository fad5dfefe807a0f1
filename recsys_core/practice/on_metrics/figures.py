"""More questions that a lecturer can send to a live room from a lesson on a metric, besides its main result.

A figure is a named number on the page, such as "DCG of Ann". Each public function returns `QuestionMakers`: for each
figure's name, a function that makes the question about it. `partial` stores the arguments until that is called.
"""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, RankedList, mean_over_users
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import QuestionMakers
from recsys_core.practice.on_metrics.questions import question_on_lists, table_of_lists
from recsys_core.practice.on_metrics.wording import convention_sentences
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked

# Works out a metric for one list, or a stage on the way to the metric, such as DCG.
Work = Callable[[RankedList], Worked[Any]]

NDCG = METRICS["ndcg"]


def list_question_makers(metric: Metric, work: Work, lists: Mapping[str, RankedList]) -> QuestionMakers:
    """Return a figure for each list on which `work` gives a defined result."""
    makers: QuestionMakers = {}
    for user, ranked_list in lists.items():
        worked = work(ranked_list)
        if math.isfinite(worked.value):
            name = _figure_name(worked.name, user, lists)
            makers[name] = partial(question_on_lists, metric, {user: ranked_list}, solution=[worked], name=name)
    return makers


def mean_question_makers(metric: Metric, work: Work, lists: Mapping[str, RankedList]) -> dict[str, partial[Exercise]]:
    """Return the mean of `work` over the lists as a figure, if there are several lists and the mean is defined."""
    by_user = {user: work(ranked_list) for user, ranked_list in lists.items()}
    mean = mean_over_users(by_user)
    if len(lists) == 1 or not math.isfinite(mean.value):
        return {}
    first_users_working = next(iter(by_user.values()))
    return {mean.name: partial(question_on_lists, metric, lists, solution=[first_users_working, mean])}


def other_order_question_makers(lists: Mapping[str, RankedList]) -> QuestionMakers:
    """Return as figures the NDCG that each list's items would have in a random order, and in the worst order."""
    makers: QuestionMakers = {}
    for user, ranked_list in lists.items():
        worked = NDCG.work(ranked_list)
        gains = worked.intermediates
        if math.isfinite(gains.random_order):
            name = _figure_name("NDCG of a random order", user, lists)
            request = f"Calculate the expected {worked.name} of a random order of the recommended items."
            makers[name] = partial(_question_on_order, name, gains.random_order, request, ranked_list)
        if math.isfinite(gains.worst_order):
            name = _figure_name("NDCG of the worst order", user, lists)
            request = f"Calculate {worked.name} for the worst order of the recommended items."
            makers[name] = partial(_question_on_order, name, gains.worst_order, request, ranked_list)
    return makers


def _question_on_order(name: str, value: float, request: str, ranked_list: RankedList) -> Exercise:
    task = " ".join([request, *convention_sentences(NDCG, ranked_list.conventions)])
    table = table_of_lists(NDCG, {"": ranked_list})  # a single list needs no user's name
    return make_question(name, value, task, table)


def _figure_name(figure: str, user: str, lists: Mapping[str, RankedList]) -> str:
    """Return the figure's name, which says whose it is only if there are several lists."""
    return f"{figure} of {user}" if len(lists) > 1 else figure
