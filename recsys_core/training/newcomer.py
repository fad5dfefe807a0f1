"""A trained model's scores for a newcomer: a visitor who has just liked a few items, and was not in the ratings.

The trained item vectors, the rows of V, stay as they are. Only a vector for the visitor is learnt, by gradient ascent
on the objective that the model was trained with. An item's score is its vector's dot product with that vector.

Below, f holds the visitor's scores: first of the items that they liked, and then of all the others. Each objective is
written as a value to raise, which is minus the loss.
"""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.recommenders.xclimf import plain, repaired

# Takes the scores f. Returns the objective's value, and its derivative by each score.
ValueAndSlopes = Callable[[Floats], tuple[float, Floats]]

STEPS = 80
SPEED_UP = 1.3  # the learning rate is multiplied by this after a step that helped
SLOW_DOWN = 3  # and is divided by this after a step that did not


def scores_for(
    train: Ratings, V: Floats, objective: str, settings: Hyperparameters, likes: Mapping[int, float]
) -> Floats:
    """Return the visitor's score for every item. `likes` holds the ratings of the items that they liked, by index."""
    liked = np.array(sorted(likes, key=lambda item: likes[item]))  # the repaired objective needs the lowest first
    ratings = np.array([likes[item] for item in liked], dtype=float)
    others = np.setdiff1d(np.arange(len(V)), liked)
    items = np.concatenate((liked, others))

    R = train.scale.relevance(ratings)
    targets = train.scale.stars(ratings) - train.scale.stars(train.values).mean()
    objectives: dict[str, ValueAndSlopes] = {
        "squared": partial(_squared_error, targets),
        "bpr": partial(_bpr, len(liked)),
        "original": partial(_xclimf, R, settings.pair_term),
        "repaired": partial(_repaired, R),
    }
    penalty = settings.regularization
    if objective in ("squared", "bpr"):  # these two shrink a user's vector once for each rating
        penalty *= len(liked)
    with np.errstate(all="ignore"):  # the vectors of a run that diverged can overflow
        user = _fit_user_vector(objectives[objective], V[items].astype(float), penalty)
        return np.nan_to_num(V @ user)


def _squared_error(targets: Floats, f: Floats) -> tuple[float, Floats]:
    """Return minus half of the squared errors, and its slopes. A target is a rating minus the mean rating."""
    errors = targets - f[: len(targets)]
    return -float(errors @ errors) / 2, _then_zeros(errors, len(f))


def _bpr(like_count: int, f: Floats) -> tuple[float, Floats]:
    """Return the sum over the likes of the mean of log sigmoid(f_i - f_j) against the other items, and its slopes."""
    gaps = f[:like_count, np.newaxis] - f[like_count:]  # a row for each liked item, and a column for each rival
    pushes = plain.sigmoid(-gaps) / len(f)
    slopes = np.concatenate((pushes.sum(axis=1), -pushes.sum(axis=0)))
    return float(plain.log_sigmoid(gaps).sum()) / len(f), slopes


def _xclimf(R: Floats, has_pair_term: bool, f: Floats) -> tuple[float, Floats]:
    """Return xCLiMF's objective, which looks only at the rated items, and its slopes."""
    rated = f[: len(R)]
    if has_pair_term:
        return plain.lift_term(rated, R) + plain.pair_term(rated, R), _then_zeros(plain.slopes(rated, R), len(f))
    return plain.lift_term(rated, R), _then_zeros(plain.lift_slopes(rated, R), len(f))


def _repaired(R: Floats, f: Floats) -> tuple[float, Floats]:
    """Return our repaired objective, and its slopes."""
    slopes = np.empty(len(f))
    value = repaired.objective(f, R, slopes)  # fills in the slopes
    return value, slopes


def _then_zeros(values: Floats, length: int) -> Floats:
    """Return the values, followed by enough zeros to have this length."""
    return np.pad(values, (0, length - len(values)))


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
