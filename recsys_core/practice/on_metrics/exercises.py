"""The kinds of exercise on metrics: one for each metric that has a recipe.

A metric's recipe lists its common mistakes, and solves a table with any one of them. This module draws a random table,
and puts the task, the answers and the worked solution together.
"""

from dataclasses import replace
from functools import partial
from string import ascii_uppercase
from typing import Any

from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, Needs, RankedList, mean_over_users
from recsys_core.metrics.base.mistakes import Answers, Attempt, ExerciseRecipe
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import SMALLEST_RESULT, DrawOptions, ExerciseKind
from recsys_core.practice.on_metrics.mix_ups import mixed_up_results
from recsys_core.practice.on_metrics.random_tables import RandomTable, draw_errors, draw_rankings
from recsys_core.practice.on_metrics.revisions import REVISIONS
from recsys_core.practice.on_metrics.wording import convention_sentences, remarks
from recsys_core.practice.solving import answers_by_mistake, final_result, try_solving
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

NEARLY_PERFECT = 0.99  # for a metric of ranked lists


def metric_kinds() -> list[ExerciseKind]:
    """Return a kind of exercise for each metric that has a recipe."""
    kinds = []
    for metric in METRICS.values():
        if metric.recipe:
            draw = partial(_draw, metric, metric.recipe)  # a function that still needs the dice and the options
            revisions_by_level = REVISIONS.get(metric.key, {})  # what the second edition of the exercises changed
            revised_levels = tuple(revisions_by_level.keys())
            kinds.append(ExerciseKind(metric.key, metric.label, draw, revised_levels))
    return kinds


def needs_rounding(metric: Metric, users: int) -> bool:
    """Return whether a student would round on the way to the result, as in any mean over several users."""
    if users > 1:
        return True
    return metric.recipe is not None and metric.recipe.has_rounded_steps


def _draw(metric: Metric, recipe: ExerciseRecipe, dice: Dice, options: DrawOptions) -> Exercise | None:
    """Return an exercise on a random table, or None if that table would teach nothing."""
    revision = REVISIONS[metric.key][options.level] if options.is_revised else None
    if revision and revision.recipe:
        recipe = revision.recipe

    if metric.needs is Needs.RATINGS:
        table = draw_errors(dice, options.level)
    else:
        table = draw_rankings(dice, options.level, metric, recipe, revision)
    conventions = replace(
        table.conventions,
        discount=options.discount or table.conventions.discount,
        gain=options.gain or table.conventions.gain,
        threshold=options.threshold or table.conventions.threshold,
    )
    table = replace(table, conventions=conventions)

    def solve(mistake: str) -> Answers:
        attempts = [Attempt(rows, table.conventions, mistake) for rows in table.lists]
        return recipe.solve(*attempts)

    answers = try_solving(solve)  # the right answers, with no mistake
    if not _is_instructive(metric, final_result(answers)):
        return None
    return Exercise(
        task=_task(metric, table, asked=list(answers)[-1]),
        table=_printed(table),
        answers=answers,
        mistakes=answers_by_mistake(solve, recipe.mistakes),
        mix_ups=mixed_up_results(metric, [RankedList(rows, table.conventions) for rows in table.lists]),
        work_out=partial(_solution, metric, table),
        symbols=metric.symbols,
        has_rounded_steps=needs_rounding(metric, len(table.lists)),
    )


def _is_instructive(metric: Metric, result: float) -> bool:
    """Return whether a table with this result makes a good exercise. A result near 0, or a perfect list, does not."""
    if metric.needs is Needs.RATINGS:
        return result >= SMALLEST_RESULT
    return SMALLEST_RESULT <= result <= NEARLY_PERFECT


def _task(metric: Metric, table: RandomTable, asked: str) -> str:
    k = table.conventions.k
    request = f"Calculate {asked} with the cut-off k = {k}." if k else f"Calculate {asked} for this table."
    if metric.needs is not Needs.RATINGS:
        request += " The items are ranked by predicted rating."
    return " ".join([request, *convention_sentences(metric, table.conventions), *remarks(metric)])


def _printed(table: RandomTable) -> Table:
    """Return the table as a student sees it. Several users are called A, B, C and so on."""
    users = []
    rows = []
    for user, user_rows in zip(ascii_uppercase, table.lists):
        for row in user_rows:
            users.append(user)
            rows.append(row)

    columns = {}
    if len(table.lists) > 1:
        columns["User"] = users
    columns["Item"] = [row.label for row in rows]
    columns["Predicted"] = number_cells([row.predicted for row in rows])
    columns["Actual"] = number_cells([row.actual for row in rows])
    return columns


def _solution(metric: Metric, table: RandomTable) -> list[Worked[Any]]:
    """Return the working for each user, and then their mean if there are several."""
    by_user = {}
    for user, rows in zip(ascii_uppercase, table.lists):
        by_user[user] = metric.work(RankedList(rows, table.conventions))
    solution = list(by_user.values())
    if len(by_user) > 1:
        solution.append(mean_over_users(by_user))
    return solution
