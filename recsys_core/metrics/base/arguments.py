"""The arguments of a call such as `metrics.ndcg([3, 0, 2], k=2)`, checked and made into a batch of one user.

The metrics score a batch of many users at once. A single list is scored by that same code, so the two always agree.
Bad input raises InputError, with a message that says how to mend it.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import InputError, check_choice
from recsys_core.metrics.base.batch import Judgements, Pairs, RankedBatch, rank
from recsys_core.metrics.base.conventions import GAINS, TIES, Conventions

BINARY_RATINGS = (-1, 0, 1)  # disliked, not liked and liked


def one_list(actual: ArrayLike, predicted: ArrayLike | None, missed: ArrayLike = (), **options: Any) -> RankedBatch:
    """Return one user's list, ranked by `predicted`. Without predictions, `actual` is in rank order already.

    `missed` holds the ratings of items that were not ranked. The options are fields of Conventions, with `ties`
    always among them.
    """
    if predicted is None:
        length = len(_to_numbers("actual", actual))
        predicted = np.arange(length, 0, -1)  # falling scores, such as 3, 2, 1, keep the order as it is
    # Conventions accepts more gains and rules for ties than one list can take.
    check_choice("gain", options.get("gain", "linear"), GAINS)
    check_choice("ties", options["ties"], TIES)

    pairs = one_user(actual, predicted)
    all_ratings = np.concatenate((pairs.rating, _to_numbers("missed", missed)))
    conventions = conventions_of_list(all_ratings, options)
    judged = Judgements(count=1, user=_all_user_0(len(all_ratings)), rating=all_ratings)
    items = np.arange(len(pairs.user))
    return rank(
        user=pairs.user, item=items, score=pairs.predicted, rating=pairs.rating, judged=judged, conventions=conventions
    )


def one_user(actual: ArrayLike, predicted: ArrayLike) -> Pairs:
    """Return one user's ratings, each paired with its prediction."""
    ratings = _to_numbers("actual", actual)
    scores = _to_numbers("predicted", predicted)
    if len(ratings) != len(scores):
        raise InputError(f"actual has {len(ratings)} values and predicted {len(scores)}. Give one of each per item.")
    if len(ratings) == 0:
        raise InputError("actual and predicted are empty. Give at least one item.")
    return Pairs(count=1, user=_all_user_0(len(ratings)), rating=ratings, predicted=scores)


def conventions_of_list(ratings: ArrayLike, options: Mapping[str, Any]) -> Conventions:
    """Return the conventions that the options choose, with a threshold and a top rating to suit the ratings.

    Unless the options give them, both are 1 for a list of only 1, 0 and -1. For any other list they are 4 and 5.
    """
    is_binary = np.isin(ratings, BINARY_RATINGS).all() and np.any(ratings)  # a list of only 0 fits any scale
    fields = dict(options)
    if fields.get("threshold") is None:
        fields["threshold"] = 1 if is_binary else Conventions.threshold
    if fields.get("max_rating") is None:
        fields["max_rating"] = 1 if is_binary else Conventions.max_rating
    return Conventions(**fields)


def _all_user_0(row_count: int) -> Ints:
    """Return the user of each row. A batch numbers its users from 0, and this batch has only one."""
    return np.zeros(row_count, dtype=np.intp)


def _to_numbers(name: str, values: ArrayLike) -> Floats:
    """Return the argument of this name as an array. Raise InputError unless it is a flat list of finite numbers."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is not a list of numbers ({error}). Give one number per item.") from None
    if array.ndim != 1:
        raise InputError(f"{name} has the shape {array.shape}. Give one flat list; evaluate() takes many users.")
    not_finite = np.flatnonzero(~np.isfinite(array))
    if len(not_finite) > 0:
        first = not_finite[0]
        raise InputError(f"{name}[{first}] is {array[first]}. Give a finite number, or leave that item out.")
    return array
