"""Random tables of predicted and actual ratings, for the exercises on metrics.

The dice give a fixed sequence of random numbers for each seed, and every use takes the next ones. So do not reorder
the uses here: an old link would then open a different exercise.
"""

from dataclasses import dataclass

from recsys_core.metrics.base import Conventions, Metric
from recsys_core.metrics.base.mistakes import ExerciseRecipe
from recsys_core.practice.dice import Dice
from recsys_core.practice.on_metrics.revisions import USUAL_SMALLEST_K, Revision
from recsys_core.worked import Row

WHOLE_STARS = [1.0, 2.0, 3.0, 4.0, 5.0]
HALF_STARS = [1.0, 1.5, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0]
ERROR_ROWS = {1: 4, 2: 5, 3: 8}  # by level, the number of rows in a table of rating errors
WARM_UP = 1  # the easiest level
HARDEST = 3  # the hardest level
MANY_USERS = 3  # with this many users, the hardest level adds no cut at k


@dataclass(frozen=True)
class RandomTable:
    lists: list[list[Row]]  # the rows of each user
    conventions: Conventions


def draw_errors(dice: Dice, level: int) -> RandomTable:
    """Return a table for a metric of rating errors, such as MAE. Level 1 has no half stars."""
    predictions = WHOLE_STARS if level == WARM_UP else HALF_STARS
    rows = []
    for number in range(1, ERROR_ROWS[level] + 1):
        predicted = dice.pick(predictions)
        actual = dice.pick(range(1, 6))
        rows.append(Row(f"Item {number}", predicted, actual))
    return RandomTable([rows], Conventions())


def draw_rankings(
    dice: Dice, level: int, metric: Metric, recipe: ExerciseRecipe, revision: Revision | None
) -> RandomTable:
    """Return a table for a metric of ranked lists, such as NDCG.

    Level 1 comes sorted. Level 2 must be sorted. Level 3 adds a cut at k, other conventions or more users.
    The sizes come from the metric's `recipe`, unless the second edition of the exercises has a `revision` of them.
    """
    if revision:
        users = dice.pick(revision.users)
        length = dice.pick(revision.rows)
        smallest_k = revision.smallest_k
    else:
        users = recipe.users[level - 1]
        extra_rows = level if users == 1 else 1  # with several users, the level adds users and not rows
        length = recipe.rows + extra_rows
        smallest_k = USUAL_SMALLEST_K

    level_adds_a_cut = level == HARDEST and users < MANY_USERS and metric.stops_at_k
    k = None
    if recipe.always_cut or level_adds_a_cut:
        k = dice.pick(range(smallest_k, length))

    conventions = _draw_conventions(dice, level, metric, k)
    ratings = _possible_ratings(metric, conventions)
    lists = [_draw_list(dice, level, length, ratings) for _ in range(users)]
    return RandomTable(lists, conventions)


def _draw_conventions(dice: Dice, level: int, metric: Metric, k: int | None) -> Conventions:
    """Return the conventions of an exercise. The higher the level, the more of them are left to chance."""
    discount = "jarvelin"
    if level != WARM_UP:
        discount = dice.pick(["jarvelin", "trec"])

    gain = "linear"
    threshold = 4
    if level == HARDEST:
        gain = dice.pick(["linear", "exponential"])
        threshold = dice.pick([3, 4])

    max_rating = 5
    if "max_rating" in metric.uses:  # such a metric takes powers of two, which should stay small
        max_rating = 2 if level == WARM_UP else 3
    return Conventions(k=k, threshold=threshold, gain=gain, discount=discount, max_rating=max_rating)


def _possible_ratings(metric: Metric, conventions: Conventions) -> range:
    """Return the actual ratings to choose among. They are low wherever the metric takes 2 to their power."""
    if "gain" in metric.uses and conventions.gain == "exponential":
        return range(4)
    if "max_rating" in metric.uses:
        return range(int(conventions.max_rating) + 1)
    return range(1, 6)


def _draw_list(dice: Dice, level: int, length: int, ratings: range) -> list[Row]:
    """Return one user's rows. No two have the same prediction, so there are no ties."""
    predictions = dice.shuffled(HALF_STARS)[:length]
    if level == WARM_UP:
        predictions.sort(reverse=True)
    return [Row(f"Item {number}", predicted, dice.pick(ratings)) for number, predicted in enumerate(predictions, 1)]
