"""xCLiMF as the equations read, in plain NumPy. `original.py` gives the same factors, fast.

For one user, with scores f_i = u . v_i, relevances R_i and the sigmoid s, training maximises

    F = sum_i R_i [ log s(f_i) + sum_j log(1 - R_j s(f_j - f_i)) ]
                    lift term    pair term

where i and j run over the items that the user rated.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats, Ints

UserRatings = tuple[Ints, Floats]  # the items that one user rated, and their relevances


def sigmoid(x: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -x))


def lift_term(f: Floats, R: Floats) -> float:
    return float(R @ -np.logaddexp(0, -f))


def pair_term(f: Floats, R: Floats) -> float:
    ahead = sigmoid(f[None, :] - f[:, None])  # ahead[i, j] = s(f_j - f_i), a soft "j ranks above i"
    return float(R @ np.log(1 - R[None, :] * ahead).sum(axis=1))


def lift_slopes(f: Floats, R: Floats) -> Floats:
    """The lift term's derivative by each f_i."""
    return R * sigmoid(-f)


def pair_slopes(f: Floats, R: Floats) -> Floats:
    """[i, j] is what item j adds to the pair term's derivative by f_i."""
    ahead = sigmoid(f[None, :] - f[:, None])
    behind = ahead.T
    R_i, R_j = R[:, None], R[None, :]
    slopes: Floats = R_i * R_j * ahead * behind * (1 / (1 - R_j * ahead) - 1 / (1 - R_i * behind))
    return slopes


def slopes(f: Floats, R: Floats) -> Floats:
    """dF/df_i for each i."""
    both: Floats = lift_slopes(f, R) + pair_slopes(f, R).sum(axis=1)
    return both


def loss(users: Sequence[UserRatings], U: Floats, V: Floats, regularization: float) -> float:
    """-F plus the penalty. An item is penalised once for each of its ratings, as often as it is updated."""
    total = 0.0
    for u, (items, R) in enumerate(users):
        f = V[items] @ U[u]
        total -= lift_term(f, R) + pair_term(f, R)
        total += regularization / 2 * (np.sum(U[u] ** 2) + np.sum(V[items] ** 2))
    return total


@dataclass(frozen=True)
class VectorUpdate:
    """One step: the user's vector moves if `place` is None, else that of the user's rated item at `place`."""

    user: int
    place: int | None
    gradient: Floats
    moved: Floats


def epoch(
    users: Sequence[UserRatings], U: Floats, V: Floats, learning_rate: float, regularization: float
) -> Iterator[VectorUpdate]:
    """Moves U and V in place, yielding each step as it is taken. Every step sees the steps before it."""
    for u, (items, R) in enumerate(users):
        for place in (None, *range(len(items))):
            g = slopes(V[items] @ U[u], R)
            if place is None:
                vector, gradient = U[u], g @ V[items]
            else:
                vector, gradient = V[items[place]], g[place] * U[u]
            vector += learning_rate * (gradient - regularization * vector)
            yield VectorUpdate(u, place, gradient, vector.copy())
