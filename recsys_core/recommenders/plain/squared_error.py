"""Matrix factorisation with squared error: learn vectors whose dot products predict the ratings.

User u has a vector U_u, and item i has a vector V_i. Ratings are in stars, from 0 to 5. Unlike the model in
`factorization.py`, this one has no offsets. So it has exactly the same parts as BPR and xCLiMF, and only its loss
differs.

Prediction

    score(u, i)      = U_u · V_i
    predicted rating = the mean rating + score(u, i)

Loss, for one rating, where error = rating - predicted rating

    error² / 2  +  regularization / 2 * (U_u · U_u + V_i · V_i)

Updates, by stochastic gradient descent

    U_u += learning_rate * (error * V_i - regularization * U_u)
    V_i += learning_rate * (error * U_u - regularization * V_i)

An epoch takes every rating once, in a random order.
"""

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings

START_DEVIATION = 0.05


def fit(
    ratings: Ratings, factors: int, learning_rate: float, regularization: float, epochs: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Train the model, and return U and V. The scores of all users and items are then U @ V.T."""
    U = rng.normal(0, START_DEVIATION, (len(ratings.users), factors))
    V = rng.normal(0, START_DEVIATION, (len(ratings.items), factors))
    stars = ratings.scale.stars(ratings.values)
    targets = stars - stars.mean()  # what each score should be
    for _ in range(epochs):
        for n in rng.permutation(len(ratings)):
            u = ratings.user_index[n]
            i = ratings.item_index[n]
            of_user, of_item = gradients(U[u], V[i], targets[n], regularization)
            U[u] -= learning_rate * of_user
            V[i] -= learning_rate * of_item
    return U, V


def rating_loss(user: Floats, item: Floats, target: float, regularization: float) -> float:
    """Return the loss of one rating, given the two vectors. `target` is the rating minus the mean rating."""
    error = target - user @ item
    return float(error**2 / 2 + regularization / 2 * (user @ user + item @ item))


def gradients(user: Floats, item: Floats, target: float, regularization: float) -> tuple[Floats, Floats]:
    """Return the gradient of `rating_loss` by each of the two vectors."""
    error = target - user @ item
    of_user = -error * item + regularization * user
    of_item = -error * user + regularization * item
    return of_user, of_item
