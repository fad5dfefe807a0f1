"""The sizes of the exercises on metrics that the second edition revised.

At these levels the first edition's tables were so small that one answer was right too often. Links hold an exercise's
seed and edition, so these sizes must not change.
"""

from dataclasses import dataclass

from recsys_core.metrics.base.mistakes import ExerciseRecipe
from recsys_core.metrics.hit_rate import COUNTING_RECIPE

USUAL_SMALLEST_K = 3  # the lowest cut-off k that the dice may choose


@dataclass(frozen=True)
class Revision:
    """The sizes among which the dice choose. There must be enough of them to give different results."""

    rows: tuple[int, ...]  # in each user's list
    users: tuple[int, ...] = (1,)
    smallest_k: int = USUAL_SMALLEST_K
    recipe: ExerciseRecipe | None = None  # in place of the metric's own


def _counting_users(rows: int) -> Revision:
    """Return a revision of the hit rate. One user can only score 0 or 1, so it asks about several users."""
    return Revision(rows=(rows,), users=(3, 4, 5), smallest_k=2, recipe=COUNTING_RECIPE)


# By the metric's key, and then by the level.
REVISIONS = {
    "mrr": {
        1: Revision(rows=(7,)),
        2: Revision(rows=(4,), users=(2,)),
        3: Revision(rows=(4,), users=(3,)),
    },
    "precision": {
        1: Revision(rows=(5, 6)),
    },
    "recall": {
        1: Revision(rows=(5, 6)),
        2: Revision(rows=(6, 7)),
        3: Revision(rows=(7, 8)),
    },
    "f1": {
        1: Revision(rows=(5, 6)),
        2: Revision(rows=(6, 7)),
    },
    "hit_rate": {
        1: _counting_users(rows=3),
        2: _counting_users(rows=3),
        3: _counting_users(rows=4),
    },
    "r_precision": {
        1: Revision(rows=(6, 7)),
        2: Revision(rows=(7, 8)),
        3: Revision(rows=(7, 8)),
    },
    "auc": {
        1: Revision(rows=(5, 6)),
        2: Revision(rows=(6, 7)),
        3: Revision(rows=(7, 8)),
    },
    "kendall_tau": {
        1: Revision(rows=(4, 5)),
    },
}
