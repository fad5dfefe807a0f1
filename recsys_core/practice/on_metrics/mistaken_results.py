"""The result that each common mistake gives for a metric, on lists that a reader typed.

A metric's recipe solves a table as a student would, with or without a mistake. It is written for Practice's tables,
which have no ties. A lesson's lists can have items with equal predictions, and then the right result is the mean over
every order of those items. So here each mistake is averaged over those orders too.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, groupby, permutations, product
from statistics import fmean

from recsys_core.metrics.base import Metric, Needs, RankedList
from recsys_core.metrics.base.mistakes import (
    ASCENDING,
    BY_RATING,
    NO_MEAN,
    NO_MISSED,
    NOT_DIVIDED,
    Answers,
    Attempt,
    ExerciseRecipe,
)
from recsys_core.metrics.base.ranked_list import sort_key
from recsys_core.practice.marking import FLOAT_ERROR
from recsys_core.practice.on_metrics.mix_ups import mixed_up_results
from recsys_core.practice.solving import answers_by_mistake, final_result, try_solving
from recsys_core.worked import Row

AS_LISTED = "You ranked tied items in the order of the table. Here the result is the mean over all of their orders."
# A list that was written as ranks has no predictions, so these mistakes need other words.
WITHOUT_PREDICTIONS = {
    BY_RATING: "You sorted the list by the actual rating. Use the ranks that the table gives.",
    ASCENDING: "You read the list from the last rank to the first.",
}

MOST_ORDERS = 120  # that one mistake is averaged over
MOST_ROWS = 1_500  # in all of those orders together

# The stages on the way to a metric that its recipe also solves: the key of each, and the name of its answer.
STAGE_ANSWERS = {"dcg": "DCG", "ideal_dcg": "Ideal DCG"}

Order = Sequence[Row]


def mistaken_results(metric: Metric, lists: Sequence[RankedList], stage: str, right: float) -> dict[str, float]:
    """Return the result that each mistake gives, or nothing if the recipe cannot solve these lists.

    `stage` is the key of what is asked for: the metric, or a stage on the way to it. `right` is the right result.
    """
    recipe = metric.recipe
    is_solvable = stage == metric.key or stage in STAGE_ANSWERS
    if recipe is None or not is_solvable:
        return {}
    scored_lists = [ranked_list for ranked_list in lists if not math.isnan(metric.work(ranked_list).value)]

    def solve(mistake: str) -> Answers:
        results = []
        for orders in _ways_to_order(metric, scored_lists, mistake):
            attempts = [_attempt(ranked_list, order, mistake) for ranked_list, order in zip(scored_lists, orders)]
            results.append(_result(recipe, attempts, stage))
        return {stage: fmean(results)} if results else {}

    # Check the recipe first, with no mistake. It can be wrong on an unusual table, such as one shorter than k.
    if not math.isclose(final_result(try_solving(solve)), right, abs_tol=FLOAT_ERROR):
        return {}
    # A lesson can have several users, missed items and ties, and each of those allows one more mistake.
    # Practice asks for AP's sum as well, so only here can a student give that sum as the result.
    mistakes = [*recipe.mistakes, NO_MEAN, NO_MISSED, AS_LISTED, NOT_DIVIDED]
    by_mistake = answers_by_mistake(solve, dict.fromkeys(mistakes))  # each mistake once, in order
    results = {mistake: final_result(answers) for mistake, answers in by_mistake.items()}
    if not all(ranked_list.has_scores for ranked_list in lists):
        results = {WITHOUT_PREDICTIONS.get(mistake, mistake): result for mistake, result in results.items()}
    mix_ups = mixed_up_results(metric, scored_lists) if stage == metric.key else {}
    return results | {mistake: result for mistake, result in mix_ups.items() if math.isfinite(result)}


def _result(recipe: ExerciseRecipe, attempts: Sequence[Attempt], stage: str) -> float:
    """Return a student's result for all of the users, given an attempt for each."""
    solves_several_users = max(recipe.users) > 1
    if len(attempts) == 1 or solves_several_users:
        return _answer_at(stage, recipe.solve(*attempts))
    per_user = [_answer_at(stage, recipe.solve(attempt)) for attempt in attempts]
    return attempts[0].mean(per_user)  # the mistake may be in taking this mean


def _answer_at(stage: str, answers: Answers) -> float:
    """Return the answer that is asked for: that of a stage such as DCG, or else the final result."""
    if stage in STAGE_ANSWERS:
        return answers[STAGE_ANSWERS[stage]]
    return final_result(answers)


def _attempt(ranked_list: RankedList, order: Order, mistake: str) -> Attempt:
    """Return a student's attempt at the list in this order. An item with no rating is worth 0."""
    rows = [replace(row, actual=0) if math.isnan(row.actual) else row for row in order]
    missed = [row.actual for row in ranked_list.missed]
    return Attempt(rows, ranked_list.conventions, mistake, missed)


def _ways_to_order(metric: Metric, lists: Sequence[RankedList], mistake: str) -> list[tuple[Order, ...]]:
    """Return every way to break the ties, each with one order for each list. Return [] if that would take too long."""
    ties_by_list = [_orders_of_each_tie(metric, ranked_list, mistake) for ranked_list in lists]

    way_count = 1
    for ties in ties_by_list:
        for orders_of_tie in ties:
            way_count *= len(orders_of_tie)
    row_count = sum(max(len(ranked_list.rows), 1) for ranked_list in lists)
    if way_count > MOST_ORDERS or way_count * row_count > MOST_ROWS:
        return []

    orders_by_list = []
    for ties in ties_by_list:
        # `product` gives every way to choose one order for each tie. `chain` joins those into an order of the list.
        orders_by_list.append([list(chain.from_iterable(chosen)) for chosen in product(*ties)])
    return list(product(*orders_by_list))


def _orders_of_each_tie(metric: Metric, ranked_list: RankedList, mistake: str) -> list[list[Order]]:
    """Return, for each group of equal predictions down the list, the orders in which its items may stand.

    If b and c tie below a, that is [[a]] for the first group, and [[b, c], [c, b]] for the second.
    """
    if metric.needs is Needs.RATINGS:  # nothing is ranked
        return [[ranked_list.rows]]

    rule = ranked_list.conventions.ties
    every_order_counts = rule == "average" and mistake != AS_LISTED
    ranked = sorted(ranked_list.rows, key=lambda row: sort_key(row, rule))
    ties: list[list[Order]] = []
    for _, equal_rows in groupby(ranked, key=lambda row: row.predicted):
        tie = list(equal_rows)
        if every_order_counts and math.factorial(len(tie)) <= MOST_ORDERS:
            ties.append(list(permutations(tie)))
        else:
            ties.append([tie])  # a large tie is left as it is, like one that the rule has broken
    return ties
