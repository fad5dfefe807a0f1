"""Bayesian personalised ranking (BPR; Rendle and others, 2009): learn to score a liked item above any other item.

User u has a vector U_u, and item i has a vector V_i. The sigmoid function squeezes any number into 0 to 1.
An item counts as liked if the user's rating of it is in the upper half of the scale.

Prediction

    f_i = score(u, i) = U_u · V_i

Loss, for one pair: an item i that the user liked, and a rival j that they disliked or did not rate

    -log sigmoid(f_i - f_j)  +  regularization / 2 * (U_u · U_u + V_i · V_i + V_j · V_j)

Updates, by stochastic gradient descent. s = sigmoid(f_j - f_i) is near 1 while the pair is in the wrong order.

    U_u += learning_rate * (s (V_i - V_j) - regularization * U_u)
    V_i += learning_rate * (s U_u         - regularization * V_i)
    V_j += learning_rate * (-s U_u        - regularization * V_j)

An epoch takes every like once, in a random order, each with a random rival. docs/compare.md lists the settings.
"""

from collections.abc import Sequence

import numpy as np

from recsys_core.arrays import Floats

Like = tuple[int, int]  # a user, and an item that they liked

START_DEVIATION = 0.05


def fit(
    likes: Sequence[Like],
    user_count: int,
    item_count: int,
    factors: int,
    learning_rate: float,
    regularization: float,
    epochs: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Train the model, and return U and V. The scores of all users and items are then U @ V.T."""
    U = rng.normal(0, START_DEVIATION, (user_count, factors))
    V = rng.normal(0, START_DEVIATION, (item_count, factors))
    is_liked = set(likes)
    for _ in range(epochs):
        order = rng.permutation(len(likes))
        rivals = rng.integers(item_count, size=len(likes))
        for n, j in zip(order, rivals):
            u, i = likes[n]
            if (u, j) in is_liked:  # then j is no rival, and this like waits for the next epoch
                continue
            of_user, of_liked, of_rival = gradients(U[u], V[i], V[j], regularization)
            U[u] -= learning_rate * of_user
            V[i] -= learning_rate * of_liked
            V[j] -= learning_rate * of_rival
    return U, V


def pair_loss(user: Floats, liked: Floats, rival: Floats, regularization: float) -> float:
    """Return the loss of one pair, given the vectors of the user, the liked item and the rival."""
    gap = user @ liked - user @ rival
    penalty = regularization / 2 * (user @ user + liked @ liked + rival @ rival)
    return float(-np.log(sigmoid(gap)) + penalty)


def gradients(user: Floats, liked: Floats, rival: Floats, regularization: float) -> tuple[Floats, Floats, Floats]:
    """Return the gradient of `pair_loss` by each of the three vectors."""
    s = sigmoid(user @ rival - user @ liked)
    of_user = -s * (liked - rival) + regularization * user
    of_liked = -s * user + regularization * liked
    of_rival = s * user + regularization * rival
    return of_user, of_liked, of_rival


def sigmoid(x: Floats) -> Floats:
    """Return sigmoid(x) = 1 / (1 + e^-x)."""
    return np.asarray(1 / (1 + np.exp(-x)))
