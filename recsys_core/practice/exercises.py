"""An exercise for each kind, level, seed and edition. A link holds those four, so what they give must not change."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_uppercase
from typing import Any

from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Metric, Needs, RankedList, mean_over_users
from recsys_core.metrics.base.mistakes import Answers, Attempt, ExerciseRecipe
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION, SHAPES, Shape, hard_to_guess, is_revised
from recsys_core.practice.marking import MOST_ATTEMPTS, Dice, Marked, telling
from recsys_core.practice.problems import PROBLEMS, candidates
from recsys_core.worked import Row, Worked

RECIPES = {key: metric.recipe for key, metric in METRICS.items() if metric.recipe}
LABELS = {key: METRICS[key].label for key in RECIPES} | {key: each.label for key, each in PROBLEMS.items()}


@dataclass(frozen=True)
class Exercise(Marked):
    metric: Metric
    lists: list[list[Row]]  # one for each user
    conventions: Conventions

    @property
    def table(self) -> dict[str, list[str]]:
        rows = [(user, row) for user, rows in zip(ascii_uppercase, self.lists) for row in rows]
        table = {"User": [user for user, _ in rows]} if len(self.lists) > 1 else {}
        table["Item"] = [row.label for _, row in rows]
        table["Predicted"] = [f"{row.predicted:g}" for _, row in rows]
        table["Actual"] = [f"{row.actual:g}" for _, row in rows]
        return table

    @property
    def task(self) -> str:
        where = f"at k = {self.conventions.k}" if self.conventions.k else "for this table"
        return " ".join([f"Work out {self.asked} {where}.", *conditions(self.metric, self.conventions)])

    def solution(self) -> list[Worked[Any]]:
        users = {
            user: self.metric.work(RankedList(rows, self.conventions))
            for user, rows in zip(ascii_uppercase, self.lists)
        }
        return [users["A"]] if len(users) == 1 else [*users.values(), mean_over_users(users)]


def conditions(metric: Metric, conventions: Conventions, is_discounted: bool = True) -> list[str]:
    """A sentence for each convention that a student needs to know."""
    found = []
    if "threshold" in metric.uses:
        found.append(f"An item is relevant if it is rated {conventions.threshold:g} or more.")
    if "gain" in metric.uses:
        gain = "the rating" if conventions.gain == "linear" else "2^rating - 1"
        discount = "1 / log2(rank + 1)" if conventions.discount == "trec" else "1 / max(1, log2 rank)"
        found.append(f"The gain is {gain}" + f", and the discount is {discount}" * is_discounted + ".")
    if "max_rating" in metric.uses:
        found.append(f"Ratings run from 0 to {conventions.max_rating:g}.")
    return found + ([metric.recipe.remark] if metric.recipe and metric.recipe.remark else [])


def needs_rounding(metric: Metric, lists: int) -> bool:
    """Whether a student would round on the way, as in any mean over several lists."""
    return bool(metric.recipe and metric.recipe.rounds) or lists > 1


@lru_cache(maxsize=256)  # a page asks for the same few whenever it is drawn
def exercise(
    key: str, level: int, seed: int | str, discount: str | None = None, edition: int = CURRENT_EDITION
) -> Marked:
    """Return the exercise with this seed. The dice choose NDCG's discount, unless it is given."""
    revised = edition != FIRST_EDITION and is_revised(key, level)
    dice = Dice(f"{key}/{level}/{seed}/revised" if revised else f"{key}/{level}/{seed}")
    found: Iterator[Marked]
    if key in PROBLEMS:
        found = candidates(key, level, dice, revised)
    else:
        found = _candidates(key, level, dice, discount, SHAPES[key, level] if revised else None)
    return hard_to_guess(found, dice) if revised else next(found)


def _candidates(key: str, level: int, dice: Dice, discount: str | None, shape: Shape | None) -> Iterator[Exercise]:
    """Yield one exercise on a metric after another, each of which is worth setting."""
    metric = METRICS[key]
    recipe = shape.recipe if shape and shape.recipe else RECIPES[key]
    is_error = metric.needs is Needs.RATINGS
    for _ in range(MOST_ATTEMPTS):
        lists, conventions = _errors(dice, level) if is_error else _rankings(dice, recipe, metric, level, shape)
        conventions = replace(conventions, discount=discount or conventions.discount)
        right = _solved(recipe, lists, conventions, "")
        # A perfect list, or a hopeless one, teaches nothing.
        if right and 0.05 <= list(right.values())[-1] <= (math.inf if is_error else 0.99):
            mistakes = telling(
                {mistake: _solved(recipe, lists, conventions, mistake) for mistake in recipe.mistakes}, right
            )
            if len(mistakes) >= 3:
                rounds = needs_rounding(metric, len(lists))
                yield Exercise(metric, lists, conventions, answers=right, mistakes=mistakes, rounds=rounds)
    raise RuntimeError(f"Too few tables set three slips of {key} apart. Give its drill more slips, rows or users.")


def _solved(recipe: ExerciseRecipe, lists: list[list[Row]], conventions: Conventions, mistake: str) -> Answers:
    """Nothing if the working breaks down, which a student would have noticed."""
    try:
        answers = recipe.solve(*(Attempt(rows, conventions, mistake) for rows in lists))
    except ZeroDivisionError:
        return {}
    return answers if all(map(math.isfinite, answers.values())) else {}


def _errors(dice: Dice, level: int) -> tuple[list[list[Row]], Conventions]:
    stars = [half / 2 for half in range(2, 11, 2 if level == 1 else 1)]
    size = (4, 5, 8)[level - 1]
    return [[Row(f"Item {i + 1}", dice.pick(*stars), dice.pick(1, 2, 3, 4, 5)) for i in range(size)]], Conventions()


def _rankings(
    dice: Dice, recipe: ExerciseRecipe, metric: Metric, level: int, shape: Shape | None
) -> tuple[list[list[Row]], Conventions]:
    """Level 1 comes sorted. Level 2 must be sorted. Level 3 adds a cut, other conventions or more users."""
    uses = metric.uses
    if shape:
        users, size, least_k = dice.pick(*shape.users), dice.pick(*shape.rows), shape.least_k
    else:
        users, least_k = recipe.users[level - 1], Shape.least_k
        size = recipe.rows + (level if users == 1 else 1)
    least, top = (0, 2 + (level > 1)) if "max_rating" in uses else (1, 5)  # powers of two stay small
    is_cut = recipe.always_cut or (level == 3 and users < 3 and metric.cut)
    k = dice.pick(*range(least_k, size)) if is_cut else None
    discount = "trec" if level > 1 and dice.pick(0, 1) else "jarvelin"
    gain = "exponential" if level == 3 and dice.pick(0, 1) else "linear"
    conventions = Conventions(k, 4 if level < 3 else dice.pick(3, 4), gain, discount, max_rating=top)
    ratings = range(4) if "gain" in uses and gain == "exponential" else range(least, top + 1)
    lists = []
    for _ in range(users):
        predicted = dice.shuffled([half / 2 for half in range(2, 11)])[:size]
        ordered = sorted(predicted, reverse=True) if level == 1 else predicted
        lists.append([Row(f"Item {i + 1}", p, dice.pick(*ratings)) for i, p in enumerate(ordered)])
    return lists, conventions
