"""The metrics of one list: the truth first, plain sequences in, a float out.

The ranking metrics order the items by `predicted`, highest first, and look at the top `k` (all, for None).
`ties` settles equal predictions: "average" is the exact mean over all their orders, "input" keeps the given
order, and "best" and "worst" put their higher or lower ratings first. `missed` holds the ratings of items
that were not ranked. Bad input raises InputError.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats
from recsys_core.errors import InputError
from recsys_core.metrics import ranking
from recsys_core.metrics.conventions import Conventions
from recsys_core.metrics.lists import RankedLists, rank_one

__all__ = ["average_precision", "err", "mae", "ndcg", "precision", "recall", "reciprocal_rank", "rmse"]


def mae(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Mean absolute error: the mean of |predicted - actual|."""
    errors, unit = _errors(actual, predicted)
    return unit * float(np.mean(errors))


def rmse(actual: ArrayLike, predicted: ArrayLike) -> float:
    """Root mean squared error: the root of the mean of (predicted - actual)^2. Never below the MAE."""
    errors, unit = _errors(actual, predicted)
    return unit * math.sqrt(np.mean(errors**2))


def reciprocal_rank(
    actual: ArrayLike, predicted: ArrayLike, *, threshold: float = 4, k: int | None = None, ties: str = "average"
) -> float:
    """1 / the rank of the first item rated `threshold` or more; 0 if the top k has none."""
    return _score(ranking.reciprocal_rank, actual, predicted, Conventions(k, threshold, ties=ties))


def ndcg(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    k: int | None = None,
    gain: str = "linear",
    discount: str = "jarvelin",
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """The sum of gain x discount, over the same sum for the best order (Järvelin and Kekäläinen, 2002).

    `gain` is "linear", the rating, or "exponential", 2^rating - 1. `discount` is "jarvelin",
    1 / max(1, log2 rank), or "trec", 1 / log2(rank + 1). NaN if every gain is 0.
    """
    return _score(ranking.ndcg, actual, predicted, Conventions(k, gain=gain, discount=discount, ties=ties), missed)


def err(
    actual: ArrayLike, predicted: ArrayLike, *, k: int | None = None, max_rating: float = 5, ties: str = "average"
) -> float:
    """Expected 1 / rank at which a reader stops (Chapelle et al., 2009).

    Each item stops the reader with chance (2^rating - 1) / 2^max_rating. 0 if every rating is 0.
    """
    return _score(ranking.err, actual, predicted, Conventions(k, ties=ties, max_rating=max_rating))


def precision(
    actual: ArrayLike, predicted: ArrayLike, *, threshold: float = 4, k: int | None = None, ties: str = "average"
) -> float:
    """Relevant items in the top k, over k, even if the list is shorter. Without k, over the list's length."""
    return _score(ranking.precision, actual, predicted, Conventions(k, threshold, ties=ties))


def recall(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    threshold: float = 4,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """Relevant items in the top k, over all relevant items. NaN if there is none."""
    return _score(ranking.recall, actual, predicted, Conventions(k, threshold, ties=ties), missed)


def average_precision(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    threshold: float = 4,
    k: int | None = None,
    ties: str = "average",
    missed: ArrayLike = (),
) -> float:
    """The precisions at the relevant ranks of the top k, added up, over all relevant items. NaN if there is none."""
    return _score(ranking.average_precision, actual, predicted, Conventions(k, threshold, ties=ties), missed)


def _score(
    metric: Callable[[RankedLists], Floats],
    actual: ArrayLike,
    predicted: ArrayLike,
    rules: Conventions,
    missed: ArrayLike = (),
) -> float:
    ratings, scores = _pair(actual, predicted)
    if metric is ranking.err:
        rules.stop_chances(ratings)  # a rating off the scale is refused even if it falls past k
    return float(metric(rank_one(ratings, scores, _numbers("missed", missed), rules))[0])


def _errors(actual: ArrayLike, predicted: ArrayLike) -> tuple[Floats, float]:
    """Absolute errors in a unit, a power of two, in which their squares neither overflow nor vanish."""
    ratings, scores = _pair(actual, predicted)
    halves = np.abs(scores / 2 - ratings / 2)
    unit = math.ldexp(0.5, math.frexp(halves.max())[1])
    return halves / unit * 2, unit


def _pair(actual: ArrayLike, predicted: ArrayLike) -> tuple[Floats, Floats]:
    ratings, scores = _numbers("actual", actual), _numbers("predicted", predicted)
    if len(ratings) != len(scores):
        raise InputError(f"actual has {len(ratings)} values and predicted {len(scores)}. Give one of each per item.")
    if not len(ratings):
        raise InputError("actual and predicted are empty. Give at least one item.")
    return ratings, scores


def _numbers(name: str, values: ArrayLike) -> Floats:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is not a list of numbers ({error}). Give one number per item.") from None
    if array.ndim != 1:
        raise InputError(f"{name} has the shape {array.shape}. Give one flat list; evaluate() takes many users.")
    if len(bad := np.flatnonzero(~np.isfinite(array))):
        raise InputError(f"{name}[{bad[0]}] is {array[bad[0]]}. Give a finite number, or leave that item out.")
    return array
