"""A top ten for someone the model has not met: their vector is fitted while the item vectors stay as they are."""

from collections.abc import Callable, Mapping

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.xclimf import plain, repaired
from recsys_core.recommenders.xclimf.settings import Hyperparameters

STEPS = 80


def scores_for(
    train: Ratings, V: Floats, objective: str, settings: Hyperparameters, given: Mapping[int, float]
) -> Floats:
    """Of every item. `given` maps item indices to ratings, each of which xCLiMF takes as some interest."""
    rated = np.array(sorted(given, key=given.__getitem__))
    r = train.scale.relevance(np.array([given[item] for item in rated], dtype=float))
    others = np.setdiff1d(np.arange(len(V)), rated) if objective == "repaired" else rated[:0]

    def value_and_slopes(f: Floats) -> tuple[float, Floats]:
        if objective == "repaired":
            g = np.empty(len(f))
            return repaired.objective(f, r, g), g
        if settings.pair_term:
            return plain.lift_term(f, r) + plain.pair_term(f, r), plain.slopes(f, r)
        return plain.lift_term(f, r), plain.lift_slopes(f, r)

    with np.errstate(all="ignore"):
        vectors = V[np.concatenate((rated, others))].astype(float)
        return np.nan_to_num(V @ _ascend(value_and_slopes, vectors, settings.regularization))


def _ascend(value_and_slopes: Callable[[Floats], tuple[float, Floats]], vectors: Floats, penalty: float) -> Floats:
    """The user's vector, by gradient ascent from 0 with a rate that adapts."""
    user, rate = np.zeros(vectors.shape[1]), 1.0
    best, slopes = value_and_slopes(vectors @ user)
    for _ in range(STEPS):
        tried = user + rate * (slopes @ vectors - penalty * user)
        value, tried_slopes = value_and_slopes(vectors @ tried)
        if (value := value - penalty / 2 * float(tried @ tried)) > best:
            user, best, slopes, rate = tried, value, tried_slopes, rate * 1.3
        else:
            rate /= 3
    return user
