"""The exercise on sampling: calculate the AP that one user's relevant item is expected to get among a few negatives.

A negative is a random other item. Each is ranked above the relevant item with the probability p. If j of them are,
the item has the rank j + 1, and its average precision (AP) is 1 / (j + 1).
"""

import math
from dataclasses import replace
from functools import partial

from recsys_core.experiments.sampling import working
from recsys_core.experiments.sampling.comparison import ExactAndSampled
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

OWN_PLACE = "You counted the relevant item as a possible negative. Use p = (rank - 1) / (items - 1)."
FLIPPED = "You used the probability that a negative is ranked below the relevant item. For p, it must be above."
MEAN_RANK = "You divided 1 by the expected rank. Calculate 1 / rank for each sampled rank, and then the expected value."
EXACT = "You gave the exact AP, which uses the rank among all the items."
ONE_WAY = "You left out the binomial coefficient: the number of ways to choose j of the m negatives."
MISTAKES = (OWN_PLACE, FLIPPED, MEAN_RANK, EXACT, ONE_WAY)

ITEM_COUNTS = (5, 6, 11, 21, 26)  # with these, p has at most two decimal places
TASK = (
    "Calculate the probability p that one random negative is ranked above the relevant item. "
    "Then calculate the expected value of the sampled AP. The same negative can be picked more than once."
)


def draw_sampled_ap(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on a random rank. The level is also the number of negatives."""
    negatives = options.level
    items = dice.pick(ITEM_COUNTS)
    rank = dice.pick(range(2, items))
    solve = partial(_student_answers, items, rank, negatives)
    return Exercise(
        task=TASK,
        table=_table(items, rank, negatives),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, MISTAKES),
        work_out=partial(_solution, items, rank, negatives),
        symbols=working.SYMBOLS,
        has_rounded_steps=True,
    )


def _student_answers(items: int, rank: int, negatives: int, mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none."""
    if mistake == OWN_PLACE:
        p = rank / items
    elif mistake == FLIPPED:
        p = (items - rank) / (items - 1)
    else:
        p = (rank - 1) / (items - 1)

    if mistake == MEAN_RANK:
        expected = 1 / (1 + negatives * p)
    elif mistake == EXACT:
        expected = 1 / rank
    else:
        terms = []
        for above in range(negatives + 1):  # the number of negatives that beat the relevant item
            ways = 1 if mistake == ONE_WAY else math.comb(negatives, above)
            chance = ways * p**above * (1 - p) ** (negatives - above)
            terms.append(chance / (above + 1))
        expected = sum(terms)
    return {"p": p, "Expected sampled AP": expected}


def _table(items: int, rank: int, negatives: int) -> Table:
    return {"Items": [str(items)], "Rank of the one relevant item": [str(rank)], "Negatives": [str(negatives)]}


def _solution(items: int, rank: int, negatives: int) -> list[Worked[ExactAndSampled]]:
    """Return the lesson's working without its first and last steps, which average over several users."""
    models = {"": (rank,)}  # one model, with no name and only one user
    worked = working.worked(metric_key="map", models=models, model="", items=items, negatives=negatives)
    return [replace(worked, steps=worked.steps[1:-1], table=_table(items, rank, negatives))]


KINDS = [ExerciseKind("sampled", "Sampled AP", draw_sampled_ap)]
