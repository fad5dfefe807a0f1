"""xCLiMF's scores for a newcomer: a visitor who has just rated a few items, and was not in the training ratings.

The trained item vectors, the rows of V, stay as they are. Only a vector for the visitor is learnt, by gradient ascent
on the objective that the model was trained with. An item's score is its vector's dot product with that vector.
"""

from collections.abc import Callable, Mapping

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.xclimf import plain, repaired
from recsys_core.recommenders.xclimf.settings import Hyperparameters

# Takes the scores f of some items. Returns the objective's value, and its derivative by each score.
ValueAndSlopes = Callable[[Floats], tuple[float, Floats]]

STEPS = 80
SPEED_UP = 1.3  # the learning rate is multiplied by this after a step that helped
SLOW_DOWN = 3  # and is divided by this after a step that did not


def scores_for(
    train: Ratings, V: Floats, objective: str, settings: Hyperparameters, given: Mapping[int, float]
) -> Floats:
    """Return the visitor's score for every item.

    `given` holds the visitor's ratings by item index. xCLiMF takes each rating, even a low one, as some interest.
    """
    rated = np.array(sorted(given, key=lambda item: given[item]))  # the repaired objective needs the lowest first
    R = train.scale.relevance(np.array([given[item] for item in rated], dtype=float))  # each from 0 to 1

    # The original objective looks only at the rated items. The repaired one also compares them with all the others.
    items = rated
    if objective == "repaired":
        unrated = np.setdiff1d(np.arange(len(V)), rated)
        items = np.concatenate((rated, unrated))

    def value_and_slopes(f: Floats) -> tuple[float, Floats]:
        """Return the objective's value and its derivatives, when `items` have the scores f.

        The original objective is a lift term, which raises every rated item, plus a pair term, which compares them.
        """
        if objective == "repaired":
            slopes = np.empty(len(f))
            value = repaired.objective(f, R, slopes)  # fills in the slopes
            return value, slopes
        if settings.pair_term:
            return plain.lift_term(f, R) + plain.pair_term(f, R), plain.slopes(f, R)
        return plain.lift_term(f, R), plain.lift_slopes(f, R)

    with np.errstate(all="ignore"):  # the vectors of a run that diverged can overflow
        user = _fit_user_vector(value_and_slopes, V[items].astype(float), settings.regularization)
        return np.nan_to_num(V @ user)


def _fit_user_vector(value_and_slopes: ValueAndSlopes, item_vectors: Floats, penalty: float) -> Floats:
    """Return the user's vector, found by gradient ascent from 0. A step is kept only if it raises the objective."""
    user: Floats = np.zeros(item_vectors.shape[1])
    rate = 1.0
    value, slopes = value_and_slopes(item_vectors @ user)
    for _ in range(STEPS):
        gradient = slopes @ item_vectors - penalty * user
        new_user = user + rate * gradient
        new_value, new_slopes = value_and_slopes(item_vectors @ new_user)
        new_value -= penalty / 2 * float(new_user @ new_user)
        if new_value > value:
            user = new_user
            value = new_value
            slopes = new_slopes
            rate *= SPEED_UP
        else:
            rate /= SLOW_DOWN
    return user
