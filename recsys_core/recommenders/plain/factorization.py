"""Matrix factorisation: learn a vector for each user and each item, whose dot product predicts the rating.

User u has an offset b_u and a vector p_u. Item i has an offset b_i and a vector q_i. Each number in a vector is a
latent factor: a hidden feature, such as how scary a film is, which the model learns from the ratings.

A rating r is first standardised, so that one learning rate suits every rating scale:  z = (r - mean) / deviation

Prediction

    predicted z = b_u + b_i + p_u · q_i
    score(u, i) = mean + deviation * predicted z

Objective, where error = z - predicted z

    minimise the sum over all ratings of  error² + penalty * (b_u² + b_i² + p_u · p_u + q_i · q_i)

Updates, by stochastic gradient descent: one small step for each rating in turn

    b_u += rate / 5 * (error - penalty * b_u)
    b_i += rate / 5 * (error - penalty * b_i)
    p_u += rate * (error * q_i - penalty * p_u)
    q_i += rate * (error * p_u - penalty * q_i)

An epoch is one pass through the ratings. Compare uses 32 factors, penalty = 0.1, and 30 epochs, or 60 on few ratings.
"""

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings

FIRST_RATE = 0.05  # the learning rate starts here, and falls towards 0
OFFSET_SLOWDOWN = 5  # offsets learn more slowly, so that one rating moves them only a little
LARGEST_Z = 4  # one wild rating would make the steps far too large
START_DEVIATION = 0.02


def scores(ratings: Ratings, factors: int, penalty: float, epochs: int, seed: int) -> Floats:
    """Train the model, and return every user's predicted rating of every item."""
    mean = ratings.values.mean()
    deviation = ratings.values.std() or 1  # it is 0 if all ratings are equal
    z = np.clip((ratings.values - mean) / deviation, -LARGEST_Z, LARGEST_Z)

    rng = np.random.default_rng(seed)
    b_user, p = start(ratings.user_counts, factors, rng)
    b_item, q = start(ratings.item_counts, factors, rng)

    for epoch in range(epochs):
        rate = FIRST_RATE * (1 - epoch / epochs)
        for n in rng.permutation(len(ratings)):  # every rating once, in a random order
            u = ratings.user_index[n]
            i = ratings.item_index[n]
            error = z[n] - (b_user[u] + b_item[i] + p[u] @ q[i])

            b_user[u] += rate / OFFSET_SLOWDOWN * (error - penalty * b_user[u])
            b_item[i] += rate / OFFSET_SLOWDOWN * (error - penalty * b_item[i])
            # Both steps are worked out before either vector moves.
            p_step = rate * (error * q[i] - penalty * p[u])
            q_step = rate * (error * p[u] - penalty * q[i])
            p[u] += p_step
            q[i] += q_step

    predicted_z = b_user[:, np.newaxis] + b_item + p @ q.T  # a row for each user, and a column for each item
    predictions: Floats = mean + deviation * predicted_z
    return predictions


def start(rating_counts: Ints, factors: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Return the offsets and the vectors of all users, or of all items, before training."""
    offsets = np.zeros(len(rating_counts))
    # One column too many is drawn and dropped, so that a seed gives the same start as in the fast version.
    vectors = rng.normal(0, START_DEVIATION, (len(rating_counts), 1 + factors))[:, 1:]
    vectors[rating_counts == 0] = 0  # with no ratings to learn from, a random vector would only add noise
    return offsets, vectors
