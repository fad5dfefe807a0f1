"""The two exercises on online evaluation: a list's precision on a weighted log, and the margin of an A/B test."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from recsys_core.evaluation.intervals import Estimate
from recsys_core.experiments.online import ab_test, logs
from recsys_core.experiments.online.logs import Log, LoggedFilm
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# The weighted log. An old recommender showed the film at its rank r with the propensity 1 / r, and logged the likes.
# To judge a new recommender, called New, each logged like is divided by that propensity. So its weight is r.

UNWEIGHTED = "You added the logged likes without weights. Divide each film's logged likes by its propensity."
MULTIPLIED = "You multiplied the logged likes by the propensity. Divide them by the propensity."
EVERY_FILM = "You added the likes of every film. Use only the films in New's list."
NO_LENGTH = "You did not divide by the number of films in the list."
WEIGHTING_MISTAKES = (UNWEIGHTED, MULTIPLIED, EVERY_FILM, NO_LENGTH)

WEIGHTING_SYMBOLS = "Film $r$ has $h_r$ logged likes and the propensity $c_r$, with $s = 1$. The list has $k$ films."
FILMS = {1: 4, 2: 5, 3: 6}  # by level
LIST_LENGTH = {1: 2, 2: 2, 3: 3}
MOST_TRUE_LIKES = 90


def draw_weighted_precision(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on a random log."""
    ranks = range(1, FILMS[options.level] + 1)
    new_list = dice.shuffled(ranks)[: LIST_LENGTH[options.level]]
    logged_likes = {rank: dice.pick(range(2, MOST_TRUE_LIKES // rank)) for rank in ranks}

    table = {
        "Film": [f"Film {rank}" for rank in ranks],
        "Propensity": ["1" if rank == 1 else f"1/{rank}" for rank in ranks],
        "Logged likes": number_cells(list(logged_likes.values())),
        "In New's list": ["yes" if rank in new_list else "no" for rank in ranks],
    }
    solve = partial(_weighting_answers, logged_likes, new_list)
    return Exercise(
        task=(
            f"This log comes from {logs.USERS} users. A film's propensity is the probability that it was shown. "
            "Use inverse propensity scoring to evaluate a recommender called New. "
            "Calculate the sum of the weighted likes in its list, and then its weighted precision."
        ),
        table=table,
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, WEIGHTING_MISTAKES),
        work_out=partial(_weighting_solution, logged_likes, new_list, table),
        symbols=WEIGHTING_SYMBOLS,
    )


def _weighting_answers(logged_likes: Mapping[int, int], new_list: Sequence[int], mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none. A film is named by its rank."""

    def weight(rank: int) -> float:
        if mistake == UNWEIGHTED:
            return 1
        if mistake == MULTIPLIED:
            return 1 / rank
        return rank

    ranks = list(logged_likes) if mistake == EVERY_FILM else new_list
    weighted_likes = sum(logged_likes[rank] * weight(rank) for rank in ranks)
    precision = weighted_likes / logs.USERS
    if mistake != NO_LENGTH:
        precision /= len(new_list)
    return {"Sum of weighted likes": weighted_likes, "Weighted precision": precision}


def _weighting_solution(logged_likes: Mapping[int, int], new_list: Sequence[int], table: Table) -> list[Worked[Log]]:
    """Return the lesson's working for this log, with only its step for New's precision."""
    films = []
    for rank, likes in logged_likes.items():
        true_likes = likes * rank  # the log holds only 1 / rank of them
        films.append(LoggedFilm(f"Film {rank}", likes=true_likes, is_new=rank in new_list))
    worked = logs.worked(Log(films, skew=1), "weighted")
    _, new_step, _ = worked.steps
    return [replace(worked, steps=[new_step], table={**table, "Weighted likes": worked.table["Weighted likes"]})]


# The margin of an A/B test.

BOTH_GROUPS = "You divided by the number of visitors in both groups. Divide by n, the size of one group."
NO_Z = "You left out the factor 1.96."
NO_ROOT = "You left out the square root."
ONE_GROUP = "You used only the term of group B. Add the term of group A under the square root."
MARGIN_MISTAKES = (BOTH_GROUPS, NO_Z, NO_ROOT, ONE_GROUP)

# By level. The size decides most of the margin, so the second edition chooses among more sizes.
GROUP_SIZES = {1: (50, 100), 2: (40, 80, 200), 3: (60, 150, 250)}
REVISED_GROUP_SIZES = {1: (40, 50, 100, 200, 500), 2: (30, 40, 80, 200, 400), 3: (30, 60, 90, 150, 250)}


def draw_margin(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on a random test. Each fraction is from 10% up to 70%, and at level 1 in whole tenths."""
    sizes = REVISED_GROUP_SIZES if options.is_revised else GROUP_SIZES
    group_size = dice.pick(sizes[options.level])
    tenth = group_size // 10
    step = tenth if options.level == 1 else 1
    possible_likes = range(tenth, 7 * tenth, step)
    liked_in_a = dice.pick(possible_likes)
    liked_in_b = dice.pick(possible_likes)
    return margin_exercise(liked_in_a, liked_in_b, group_size)


def margin_exercise(liked_in_a: int, liked_in_b: int, group_size: int) -> Exercise:
    """Return the exercise on a test, given how many visitors of each group liked their film."""
    solve = partial(_margin_answers, liked_in_a / group_size, liked_in_b / group_size, group_size)
    return Exercise(
        task=(
            "For each group of this A/B test, find the fraction who liked their film. Calculate the difference, "
            "B minus A, and the margin of error of its 95% confidence interval."
        ),
        table=groups_table(liked_in_a, liked_in_b, group_size),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, MARGIN_MISTAKES),
        work_out=partial(_margin_solution, liked_in_a, liked_in_b, group_size),
        symbols=ab_test.SYMBOLS,
        has_rounded_steps=True,
    )


def groups_table(liked_in_a: int, liked_in_b: int, group_size: int) -> Table:
    return {
        "Group": ["A", "B"],
        "Visitors": [str(group_size), str(group_size)],
        "Liked their film": number_cells([liked_in_a, liked_in_b]),
    }


def _margin_answers(a: float, b: float, group_size: int, mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none. `a` and `b` are the groups' fractions.

    With no mistake, the margin is 1.96 x sqrt((a (1 - a) + b (1 - b)) / the size of one group).
    """
    spread = b * (1 - b)
    if mistake != ONE_GROUP:
        spread += a * (1 - a)
    n = 2 * group_size if mistake == BOTH_GROUPS else group_size
    variance = spread / n
    standard_error = variance if mistake == NO_ROOT else math.sqrt(variance)
    margin = standard_error if mistake == NO_Z else standard_error * ab_test.Z
    return {"Difference": b - a, "Margin of error": margin}


def _margin_solution(liked_in_a: int, liked_in_b: int, group_size: int) -> list[Worked[Estimate]]:
    """Return the lesson's working, with the margin as its result in place of the difference."""
    worked = ab_test.worked(liked_in_a, liked_in_b, group_size)
    gap = worked.intermediates
    table = groups_table(liked_in_a, liked_in_b, group_size)
    return [replace(worked, name="Margin of error", exact=gap.high - gap.mean, table=table)]


KINDS = [
    ExerciseKind("weighted", "Weighted precision", draw_weighted_precision),
    ExerciseKind("margin", "Margin of error of an A/B test", draw_margin, revised_levels=(1, 2, 3)),
]
