"""xCLiMF with our repaired objective, which is this project's own and is not from the xCLiMF paper.

User u has a vector U_u, and item i has a vector V_i. The relevance of a rating is the chance that it satisfied the
user:  R = (2^stars - 1) / 32

Prediction

    f_i = score(u, i) = U_u · V_i

Objective, for a user with n ratings

Each rated item i competes with its rivals: the items that the user rated lower, and all that the user did not rate.
p_i, a softmax, is the chance that item i wins. The weight w_i makes a favourite count more.

    p_i = e^f_i / (e^f_i + sum over the rivals j of e^f_j)
    w_i = sqrt(100 R_i / n)

    maximise  F = sum over the rated items i of  w_i log p_i

Updates, for one user at a time. g_j is the derivative of F by f_j, and j runs over all items.

    U_u moves along  sum_j g_j V_j - regularization * U_u
    V_j moves along  g_j U_u       - penalty_j * V_j

An item with n_j ratings has penalty_j = regularization * sqrt(n_j + 5) / 5, divided by the number of users who move
it. The steps are Adagrad's: a vector's steps get smaller as its past gradients add up.

The fast version keeps fewer digits, and beyond 400 items it estimates the sum over unrated items from a sample.
docs/xclimf.md lists the settings that Compare uses.
"""

from collections.abc import Sequence

import numpy as np

from recsys_core.arrays import Floats, Ints

UserRatings = tuple[Ints, Floats]  # the items that one user rated, and their relevances

START_DEVIATION = 0.05
TINY = 1e-8  # keeps Adagrad from dividing by zero


def fit(
    users: Sequence[UserRatings],
    item_count: int,
    factors: int,
    learning_rate: float,
    regularization: float,
    epochs: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Train the model, and return U and V. The scores of all users and items are then U @ V.T."""
    U = rng.normal(0, START_DEVIATION, (len(users), factors))
    V = rng.normal(0, START_DEVIATION, (item_count, factors))
    user_steps = Adagrad(U, learning_rate)
    item_steps = Adagrad(V, learning_rate)
    penalty = item_penalties(users, item_count, regularization)

    for _ in range(epochs):
        for u in rng.permutation(len(users)):  # every user once, in a random order
            items, R = users[u]
            if len(items) == 0:
                continue
            g = slopes(V @ U[u], items, R)
            user_gradient = g @ V - regularization * U[u]  # worked out before the items move
            for j in range(item_count):
                item_steps.move(j, g[j] * U[u] - penalty[j] * V[j])
            user_steps.move(u, user_gradient)
    return U, V


def slopes(f: Floats, items: Ints, R: Floats) -> Floats:
    """Return g: the derivative of one user's F by the score of every item, rated or not."""
    unrated = np.setdiff1d(np.arange(len(f)), items)
    g = np.zeros(len(f))
    for i, R_i in zip(items, R):
        w_i = np.sqrt(100 * R_i / len(items))
        rated_lower = items[R_i > R]
        competitors = np.concatenate([[i], rated_lower, unrated])
        chances = np.exp(f[competitors]) / np.exp(f[competitors]).sum()

        # The term w_i log p_i pushes item i up, and pushes each competitor down by its chance of winning.
        g[i] += w_i
        g[competitors] -= w_i * chances
    return g


def item_penalties(users: Sequence[UserRatings], item_count: int, regularization: float) -> Floats:
    """Return penalty_j for each item. It is larger for an often-rated item, which could fit its raters too closely."""
    rating_counts = np.zeros(item_count)
    users_with_ratings = 0
    for items, _ in users:
        if len(items) > 0:
            rating_counts[items] += 1
            users_with_ratings += 1
    penalties: Floats = regularization * np.sqrt(rating_counts + 5) / 5 / users_with_ratings
    return penalties


class Adagrad:
    """Moves the rows of U or V. Each row has a step size of its own, which shrinks as its gradients add up."""

    def __init__(self, vectors: Floats, learning_rate: float) -> None:
        self.vectors = vectors
        self.learning_rate = learning_rate
        self.history = np.zeros(len(vectors))  # for each row, the sum of its mean squared gradients so far

    def move(self, row: int, gradient: Floats) -> None:
        """Move one row a step along the gradient, in place."""
        self.history[row] += np.mean(gradient**2)
        step_size = self.learning_rate / np.sqrt(self.history[row] + TINY)
        self.vectors[row] += step_size * gradient
