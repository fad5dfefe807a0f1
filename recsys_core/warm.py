"""Compiles every kernel into numba's cache, Training's first. The launcher runs this beside the server."""

import numpy as np

from recsys_core import Ratings, compare, split
from recsys_core.data import Scale
from recsys_core.recommenders import registry
from recsys_core.recommenders.xclimf import training


def compile_kernels() -> None:
    """By training on a few ratings, so that each is compiled for the types that the pages give it."""
    user, item = np.divmod(np.arange(36), 6)
    parts = split(Ratings.of(user, item, 1.0 + (user + item) % 5, Scale()))
    for objective in ("original", "repaired"):
        list(training.train(training.Setup(parts, objective, training.usual_settings(parts.train, objective))))
    compare(parts, {key: registry.spec(key).make(0) for key in registry.KEYS}, candidates="sampled")
