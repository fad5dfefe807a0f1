"""Compiling the models' fast code ahead of time, so that the first visitor does not wait for it.

numba compiles each fast function (a kernel) when it is first called, and keeps the result on disk. The command
`recsys-lab` runs `compile_kernels` in the background while the server starts.
"""

from dataclasses import replace

import numpy as np

from recsys_core import Ratings, compare, split
from recsys_core.data import Scale
from recsys_core.recommenders import registry
from recsys_core.training import large
from recsys_core.training.objectives import tuned_settings
from recsys_core.training.run import Setup

OBJECTIVES_IN_ORDER = ("original", "bpr", "squared", "repaired")  # the one that Training opens on comes first
SIDE = 6  # the tiny ratings have this many users, and this many items


def compile_kernels() -> None:
    """Train every model on a few ratings, so that each kernel is compiled for the types that the pages give it."""
    # First the kernels that the page Training uses.
    for objective in OBJECTIVES_IN_ORDER:
        compile_objective(objective)
        compile_measuring(objective)

    # Then those of every model on the page Compare.
    seed = 0
    models = {key: registry.spec(key).make(seed) for key in registry.KEYS}
    compare(split(_tiny_ratings()), models, candidates="sampled")


def compile_objective(objective: str) -> None:
    """Compile the kernels that train for one of the objectives of the page Training."""
    for _ in _tiny_setup(objective).epochs():
        pass  # training advances as its steps are asked for


def compile_measuring(objective: str) -> None:
    """Compile the kernels that measure each epoch of a run on real ratings, with this objective's type of numbers."""
    for _ in large.train(_tiny_setup(objective)):
        pass


def _tiny_setup(objective: str) -> Setup:
    tiny_split = split(_tiny_ratings())
    return Setup(tiny_split, objective, replace(tuned_settings(tiny_split.train, objective), max_epochs=1))


def _tiny_ratings() -> Ratings:
    """Return a rating from 1 to 5 by each user of each item."""
    users = np.repeat(np.arange(SIDE), SIDE)  # 0, 0, 0, ..., 1, 1, 1, ...
    items = np.tile(np.arange(SIDE), SIDE)  # 0, 1, 2, ..., 0, 1, 2, ...
    stars = 1.0 + (users + items) % 5
    return Ratings.of(users, items, stars, Scale())
