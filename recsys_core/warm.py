"""Compiling the models' fast code ahead of time, so that the first visitor does not wait for it.

numba compiles each fast function (a kernel) when it is first called, and keeps the result on disk. The command
`recsys-lab` runs `compile_kernels` in the background while the server starts.
"""

import numpy as np

from recsys_core import Ratings, compare, split
from recsys_core.data import Scale
from recsys_core.recommenders import registry
from recsys_core.recommenders.xclimf import training

SIDE = 6  # the tiny ratings have this many users, and this many items


def compile_kernels() -> None:
    """Train every model on a few ratings, so that each kernel is compiled for the types that the pages give it."""
    tiny_split = split(_tiny_ratings())

    # First the kernels that the page Training uses: those of the model xCLiMF, in both its forms.
    for objective in ("original", "repaired"):
        settings = training.usual_settings(tiny_split.train, objective)
        for _ in training.train(training.Setup(tiny_split, objective, settings)):
            pass  # training advances as its steps are asked for

    # Then those of every model on the page Compare.
    seed = 0
    models = {key: registry.spec(key).make(seed) for key in registry.KEYS}
    compare(tiny_split, models, candidates="sampled")


def _tiny_ratings() -> Ratings:
    """Return a rating from 1 to 5 by each user of each item."""
    users = np.repeat(np.arange(SIDE), SIDE)  # 0, 0, 0, ..., 1, 1, 1, ...
    items = np.tile(np.arange(SIDE), SIDE)  # 0, 1, 2, ..., 0, 1, 2, ...
    stars = 1.0 + (users + items) % 5
    return Ratings.of(users, items, stars, Scale())
