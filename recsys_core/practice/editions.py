"""The editions of the exercises, and how the current edition keeps an answer from being guessed.

An exercise is stored by its kind, level, number and edition, so what a released edition generates must not change. The
second edition revises the levels at which one answer was right too often. Elsewhere the two editions are the same.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from recsys_core.metrics.base.mistakes import ExerciseRecipe
from recsys_core.metrics.hit_rate import COUNTING_RECIPE
from recsys_core.practice.marking import Dice, Marked, leeway

FIRST_EDITION, CURRENT_EDITION = 1, 2
DIFFERENT_RESULTS = 6  # so no guess is right in more than one exercise of this many


@dataclass(frozen=True)
class Shape:
    """The sizes that an exercise on ranked lists can have. There must be enough to give different results."""

    rows: tuple[int, ...]
    users: tuple[int, ...] = (1,)
    least_k: int = 3
    recipe: ExerciseRecipe | None = None  # in place of the metric's own


def _several_users(rows: int) -> Shape:
    return Shape((rows,), users=(3, 4, 5), least_k=2, recipe=COUNTING_RECIPE)


# The revised exercises on metrics, by kind and level.
SHAPES = {
    ("mrr", 1): Shape((7,)),
    ("mrr", 2): Shape((4,), users=(2,)),
    ("mrr", 3): Shape((4,), users=(3,)),
    ("precision", 1): Shape((5, 6)),
    ("recall", 1): Shape((5, 6)),
    ("recall", 2): Shape((6, 7)),
    ("recall", 3): Shape((7, 8)),
    ("f1", 1): Shape((5, 6)),
    ("f1", 2): Shape((6, 7)),
    ("hit_rate", 1): _several_users(3),
    ("hit_rate", 2): _several_users(3),
    ("hit_rate", 3): _several_users(4),
    ("r_precision", 1): Shape((6, 7)),
    ("r_precision", 2): Shape((7, 8)),
    ("r_precision", 3): Shape((7, 8)),
    ("auc", 1): Shape((5, 6)),
    ("auc", 2): Shape((6, 7)),
    ("auc", 3): Shape((7, 8)),
    ("kendall_tau", 1): Shape((4, 5)),
}
# The revised problems on method.
PROBLEM_LEVELS = {
    ("leak", 1),
    ("leak", 2),
    ("leak", 3),
    ("coverage", 1),
    ("gini", 1),
    ("gini", 2),
    ("gini", 3),
    ("novelty", 1),
    ("diversity", 1),
    ("margin", 1),
    ("margin", 2),
    ("margin", 3),
}


def is_revised(kind: str, level: int) -> bool:
    """Return whether the two editions differ at this kind and level."""
    return (kind, level) in SHAPES or (kind, level) in PROBLEM_LEVELS


def hard_to_guess(candidates: Iterator[Marked], dice: Dice) -> Marked:
    """Take candidates until several have results so far apart that no answer fits two, and return one of those."""
    kept: dict[float, Marked] = {}
    for candidate in candidates:
        result = candidate.answers[candidate.asked]
        if all(abs(result - other) > leeway(result) + leeway(other) for other in kept):
            kept[result] = candidate
        if len(kept) == DIFFERENT_RESULTS:
            return dice.pick(*kept.values())
    raise RuntimeError(f"This kind has fewer than {DIFFERENT_RESULTS} different results. Give it more rows or users.")
