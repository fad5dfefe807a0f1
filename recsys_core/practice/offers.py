"""The figures of a page that a room can be asked for, and a question whose right answer the lecturer types."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from recsys_core.messages import InputError
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, RankedList, mean_over_users
from recsys_core.practice import questions
from recsys_core.practice.answers import parse
from recsys_core.practice.exercises import conditions
from recsys_core.practice.marking import Marked
from recsys_core.practice.questions import Question
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

TYPED_NAME = "The answer"

# By the name of its figure. A question is made only once it is chosen, since finding its slips can be slow.
Figures = dict[str, Callable[[], Question]]


@dataclass(frozen=True)
class Offer:
    result: Question  # of the page's main result
    others: Figures = field(default_factory=dict)
    whole_table: Table | None = None  # where the main result needs only a part of the page's table

    @property
    def names(self) -> list[str]:
        """The names of the figures, with the main result first."""
        return list(dict.fromkeys([self.result.asked, *self.others]))

    @property
    def table(self) -> Table:
        return self.whole_table or self.result.table

    def question(self, name: str) -> Question:
        if name == self.result.asked:
            return self.result
        question = self.others[name]()
        is_same_formula = _formula(question) == _formula(self.result)
        return replace(question, symbols=self.result.symbols) if is_same_formula else question

    def typed(self, key: str) -> Question:
        """Return a question with this right answer. Nothing is known of its working, so it has no slips."""
        try:
            value = parse(key).value
        except InputError:  # its message would quote the key, on a screen that the class can see
            raise InputError("Type the right answer as a decimal such as 0.75, or a fraction such as 3/4.") from None
        return questions.posed(TYPED_NAME, value, self.result.conventions, self.table, [], {})


def _formula(question: Question) -> str:
    return question.workings[0].formula if question.workings else ""


def of_exercise(kind: str, exercise: Marked) -> Offer:
    """Offer each figure that the exercise has a box for."""
    others: Figures = {name: partial(questions.of_exercise, kind, exercise, name) for name in exercise.answers}
    return Offer(questions.of_exercise(kind, exercise), others)


def of_each_list(metric: Metric, work: Callable[[RankedList], Worked[Any]], lists: Mapping[str, RankedList]) -> Figures:
    """Return a figure for each list on which `work` is defined. `work` is the metric, or a stage on the way to it."""
    found: Figures = {}
    for user, ranked_list in lists.items():
        worked = work(ranked_list)
        if math.isfinite(worked.value):
            name = f"{worked.name} of {user}" if len(lists) > 1 else worked.name
            found[name] = partial(questions.of_lists, metric, {user: ranked_list}, [worked], name)
    return found


def of_mean(metric: Metric, work: Callable[[RankedList], Worked[Any]], lists: Mapping[str, RankedList]) -> Figures:
    """Return the mean of `work` over the lists, if there are several and it is defined."""
    workings = {user: work(ranked_list) for user, ranked_list in lists.items()}
    mean = mean_over_users(workings)
    if len(lists) == 1 or not math.isfinite(mean.value):
        return {}
    return {mean.name: partial(questions.of_lists, metric, lists, [next(iter(workings.values())), mean])}


def of_other_orders(lists: Mapping[str, RankedList]) -> Figures:
    """Return the NDCG that each list's items would have in a random order, and in the worst."""
    metric = METRICS["ndcg"]

    def ask(name: str, value: float, request: str, ranked_list: RankedList) -> Question:
        task = " ".join([request, *conditions(metric, ranked_list.conventions)])
        return questions.posed(name, value, task, questions.table_of(metric, {"": ranked_list}), [], {})

    found: Figures = {}
    for user, ranked_list in lists.items():
        worked = metric.work(ranked_list)
        orders = [
            (
                "Random order",
                worked.intermediates.random_order,
                f"Work out the expected {worked.name} of a random order",
            ),
            ("Worst order", worked.intermediates.worst_order, f"Work out {worked.name} for the worst order"),
        ]
        for order, value, request in orders:
            if math.isfinite(value):
                name = f"{order} of {user}" if len(lists) > 1 else order
                found[name] = partial(ask, name, value, f"{request} of the recommended items.", ranked_list)
    return found
