"""xCLiMF with its original objective: learn vectors whose dot products put each user's items in a good order.

User u has a vector U_u, and item i has a vector V_i. The sigmoid function squeezes any number into 0 to 1. The
relevance of a rating is the chance that it satisfied the user:  R = (2^stars - 1) / 32

Prediction

    f_i = score(u, i) = U_u · V_i

Objective, for one user, where i and j run over the items that the user rated

    maximise  F = sum_i R_i [ log sigmoid(f_i) + sum_j log(1 - R_j sigmoid(f_j - f_i)) ]
                              lift term          pair term

The lift term raises the score of every rated item. The pair term compares each item with the others.

Updates, by gradient ascent: first the user, then each rated item in turn. g_i is the derivative of F by f_i.

    U_u += learning_rate * (sum_i g_i V_i - regularization * U_u)
    V_i += learning_rate * (g_i U_u       - regularization * V_i)

An epoch does this once for every user. docs/xclimf.md lists the settings that Compare uses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats, Ints

UserRatings = tuple[Ints, Floats]  # the items that one user rated, and their relevances

LARGEST_START = 0.01  # every factor starts as a random number from 0 up to this


@dataclass(frozen=True)
class VectorUpdate:
    """The record of one update, for a page that shows training step by step."""

    user: int
    place: int | None  # which of the user's rated items moved, from 0, or None if the user's vector moved
    gradient: Floats
    moved: Floats  # the vector after the update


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
    U = rng.uniform(0, LARGEST_START, (len(users), factors))
    V = rng.uniform(0, LARGEST_START, (item_count, factors))
    for _ in range(epochs):
        for _update in epoch(users, U, V, learning_rate, regularization):
            pass  # `epoch` has already changed U or V
    return U, V


def epoch(
    users: Sequence[UserRatings], U: Floats, V: Floats, learning_rate: float, regularization: float
) -> Iterator[VectorUpdate]:
    """Change U and V in place, and yield each update as it is made. Every update sees the updates before it."""
    for u, (items, R) in enumerate(users):
        g = slopes(V[items] @ U[u], R)
        gradient = g @ V[items]
        U[u] += learning_rate * (gradient - regularization * U[u])
        yield VectorUpdate(u, None, gradient, U[u].copy())

        for place, i in enumerate(items):
            g = slopes(V[items] @ U[u], R)
            gradient = g[place] * U[u]
            V[i] += learning_rate * (gradient - regularization * V[i])
            yield VectorUpdate(u, place, gradient, V[i].copy())


def loss(users: Sequence[UserRatings], U: Floats, V: Floats, regularization: float) -> float:
    """Return -F plus the penalty on large vectors, over all users. Training makes it smaller.

    An item is penalised once for each of its ratings, which is as often as it is updated.
    """
    total = 0.0
    for u, (items, R) in enumerate(users):
        f = V[items] @ U[u]
        total -= lift_term(f, R) + pair_term(f, R)
        total += regularization / 2 * (np.sum(U[u] ** 2) + np.sum(V[items] ** 2))
    return total


def lift_term(f: Floats, R: Floats) -> float:
    """Return sum_i R_i log sigmoid(f_i)."""
    return float(R @ log_sigmoid(f))


def pair_term(f: Floats, R: Floats) -> float:
    """Return sum_i R_i sum_j log(1 - R_j sigmoid(f_j - f_i))."""
    R_j = R[np.newaxis, :]
    sums_over_j = np.log(1 - R_j * ahead_table(f)).sum(axis=1)
    return float(R @ sums_over_j)


def slopes(f: Floats, R: Floats) -> Floats:
    """Return g: the derivative of F by each score f_i."""
    g: Floats = lift_slopes(f, R) + pair_slopes(f, R).sum(axis=1)
    return g


def lift_slopes(f: Floats, R: Floats) -> Floats:
    """Return the derivative of the lift term by each score f_i."""
    return R * sigmoid(-f)


def pair_slopes(f: Floats, R: Floats) -> Floats:
    """Return a table whose entry [i, j] is what item j adds to the derivative of the pair term by f_i."""
    ahead = ahead_table(f)  # sigmoid(f_j - f_i)
    behind = ahead.T  # sigmoid(f_i - f_j)
    R_i = R[:, np.newaxis]
    R_j = R[np.newaxis, :]
    table: Floats = R_i * R_j * ahead * behind * (1 / (1 - R_j * ahead) - 1 / (1 - R_i * behind))
    return table


def ahead_table(f: Floats) -> Floats:
    """Return a table whose entry [i, j] is sigmoid(f_j - f_i). That is near 1 if item j ranks far above item i."""
    f_i = f[:, np.newaxis]  # a column
    f_j = f[np.newaxis, :]  # a row: a row minus a column makes a table
    return sigmoid(f_j - f_i)


def sigmoid(x: Floats) -> Floats:
    """Return sigmoid(x) = 1 / (1 + e^-x)."""
    return np.exp(log_sigmoid(x))


def log_sigmoid(x: Floats) -> Floats:
    """Return log sigmoid(x) = -log(e^0 + e^-x), in a way that cannot overflow."""
    return -np.logaddexp(0, -x)
