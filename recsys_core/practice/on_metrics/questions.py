"""A question for the room about a metric, on the lists that a lesson is showing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from recsys_core.messages import in_a_list
from recsys_core.metrics.base import Metric, Needs, RankedList
from recsys_core.metrics.base.ranked_list import TIE_RULES
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.on_metrics.exercises import needs_rounding
from recsys_core.practice.on_metrics.mistaken_results import mistaken_results
from recsys_core.practice.on_metrics.wording import convention_sentences, remarks
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked
from recsys_core.worked.export import Table


def question_on_lists(
    metric: Metric, lists: Mapping[str, RankedList], solution: Sequence[Worked[Any]], name: str = ""
) -> Exercise:
    """Return a question that asks for the last result in `solution`: that of one list, or the mean of several.

    `lists` has each user's list by the user's name. `solution` starts with the working for one list, which is of the
    metric or of a stage on the way to it, such as DCG. `name` replaces the name of the result.
    """
    result = solution[-1]
    stage = solution[0].key
    lists = {user: _as_scored_by(metric, ranked_list) for user, ranked_list in lists.items()}

    # The task uses the result's own name, since `name` may hold a list's name, which is a user's text.
    task = [f"Calculate {result.name}."]
    uses_discount = stage != "cg"  # CG, the first stage of NDCG, only adds up the gains
    task += _rules(metric, lists, advice=remarks(metric), with_discount=uses_discount)
    question = make_question(
        name=name or result.name,
        value=result.value,
        task=" ".join(task),
        table=table_of_lists(metric, lists),
        solution=solution,
        mistakes=mistaken_results(metric, list(lists.values()), stage, right=result.value),
        symbols=metric.symbols,
        has_rounded_steps=needs_rounding(metric, len(lists)),
    )
    # The question also stores the rules alone, for when a lecturer asks something else about the same table.
    # Those leave out the metric's remarks, which are advice on this one metric.
    general_rules = _rules(metric, lists, advice=[], with_discount=True)
    return replace(question, conventions=" ".join(general_rules))


def table_of_lists(metric: Metric, lists: Mapping[str, RankedList]) -> Table:
    """Return the lists as one table, including the rated items that were never recommended."""
    users = []
    rows = []
    ranks = []
    for user, ranked_list in lists.items():
        for place, row in enumerate([*ranked_list.rows, *ranked_list.named_missed], 1):
            users.append(user)
            rows.append(row)
            ranks.append("not recommended" if math.isnan(row.predicted) else str(place))

    table = {}
    if len(lists) > 1:
        table["List"] = users
    heading = "Row" if metric.needs is Needs.RATINGS else "Item"
    table[heading] = [row.label for row in rows]
    if _have_scores(lists):
        table["Predicted"] = [_cell(row.predicted, if_missing="not recommended") for row in rows]
    else:
        table["Rank"] = ranks
    table["Actual"] = [_cell(row.actual, if_missing="not rated") for row in rows]
    return table


def _have_scores(lists: Mapping[str, RankedList]) -> bool:
    return all(ranked_list.has_scores for ranked_list in lists.values())


def _as_scored_by(metric: Metric, ranked_list: RankedList) -> RankedList:
    """Return the list with the conventions that this metric follows. AUC, for instance, ignores k."""
    return replace(ranked_list, conventions=metric.adapt_conventions(ranked_list.conventions))


def _cell(number: float, if_missing: str) -> str:
    return if_missing if math.isnan(number) else f"{number:.6g}"


def _rules(metric: Metric, lists: Mapping[str, RankedList], advice: list[str], with_discount: bool) -> list[str]:
    """Return the sentences that say how the lists are ranked and scored. A metric of rating errors needs none."""
    if metric.needs is Needs.RATINGS:
        return []
    conventions = next(iter(lists.values())).conventions  # all of the lists have the same
    sentences = ["The items are ranked by predicted rating."] if _have_scores(lists) else []
    if any(ranked_list.unnamed for ranked_list in lists.values()):
        totals = [f"{each.count_relevant(each.judged):,}" for each in lists.values()]
        sentences.append(f"The number of relevant items, including those that are not listed, is {in_a_list(totals)}.")
    sentences += convention_sentences(metric, conventions, with_discount)
    sentences += advice
    if any(ranked_list.has_ties for ranked_list in lists.values()):
        sentences.append(f"Ties are {TIE_RULES[conventions.ties]}.")
    return sentences
