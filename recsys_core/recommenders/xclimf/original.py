"""The objective as libxclimf implements it, jitted. `plain.py` has the equations.

With e_i = exp(f_i) taken once an item and q_i = 1 - r_i, a pair needs no exponential:

    dF/df_i = r_i [ s(-f_i) + e_i sum_k r_k e_k (b - a) / ((e_i + e_k) a b) ]    a = e_i + q_k e_k,  b = e_k + q_i e_i

Only differences of scores matter there, so the exponentials are centred on the user's scores. A user whose scores
lie too far apart even so takes a slower path that cannot overflow.
"""

import math

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.jit import kernel
from recsys_core.recommenders.xclimf.settings import Hyperparameters

REACH = 100.0  # products of three exponentials within this distance of the centre stay well inside a float


class Original:
    dtype: type = np.float64

    @staticmethod
    def defaults(ratings: Ratings) -> Hyperparameters:
        # The longer a user's list, the steeper their gradient: libxclimf's fixed 0.01 overflows on MovieLens.
        return Hyperparameters(5, min(0.05, 0.5 / int(ratings.user_counts.max())), 0.01, 0.01, 20)

    def __init__(
        self, ratings: Ratings, relevance: Floats, settings: Hyperparameters, rng: np.random.Generator
    ) -> None:
        self._rows = ratings.by_user.start, ratings.by_user.item, relevance
        self._settings, self._rng = settings, rng

    def draw(self, rows: int) -> Floats:
        return self._rng.uniform(0, 0.01, (rows, self._settings.factors))

    def epoch(self, U: Floats, V: Floats) -> None:
        s = self._settings
        epoch(*self._rows, U, V, s.learning_rate, s.regularization, s.pair_term)

    def loss(self, U: Floats, V: Floats) -> float:
        return loss(*self._rows, U, V, self._settings.regularization, self._settings.pair_term)


@kernel
def _score(user: Floats, V: Floats, item: int) -> float:
    total = 0.0
    for d in range(len(user)):
        total += user[d] * V[item, d]
    return total


@kernel
def _prepare(user: Floats, V: Floats, items: Ints, f: Floats, e: Floats) -> tuple[float, float]:
    """Fills in f and e. Returns the centre of the scores and their reach from it."""
    low, high = math.inf, -math.inf
    for i in range(len(items)):
        f[i] = _score(user, V, items[i])
        low, high = min(low, f[i]), max(high, f[i]) if math.isfinite(f[i]) else math.inf
    centre = (low + high) / 2
    for i in range(len(items)):
        e[i] = math.exp(f[i] - centre)
    return centre, (high - low) / 2


@kernel
def _pair_slope(i: int, f: Floats, e: Floats, r: Floats, reach: float) -> float:
    total, e_i, q_i = 0.0, e[i], 1 - r[i]
    if reach <= REACH:
        for k in range(len(r)):
            weighted = r[k] * e[k]
            a, b = e_i + (1 - r[k]) * e[k], e[k] + q_i * e_i
            total += weighted * (weighted - r[i] * e_i) / ((e_i + e[k]) * a * b)
        return float(total * e_i)
    for k in range(len(r)):
        lower = math.exp(-min(abs(f[k] - f[i]), 600.0))
        e_i, e_k = (1.0, lower) if f[i] > f[k] else (lower, 1.0)
        a, b = e_i + (1 - r[k]) * e_k, e_k + q_i * e_i
        total += r[k] * lower * (b - a) / ((1 + lower) * a * b)
    return total


@kernel
def _all_pair_slopes(f: Floats, e: Floats, r: Floats, reach: float, g: Floats) -> None:
    """What one item of a pair gains the other loses, so each pair is worked out once."""
    if not reach <= REACH:
        for i in range(len(r)):
            g[i] = r[i] * _pair_slope(i, f, e, r, reach)
        return
    g[:] = 0
    for i in range(len(r)):
        total, e_i, own, rest = 0.0, e[i], r[i] * e[i], (1 - r[i]) * e[i]
        for k in range(i):
            weighted = r[k] * e[k]
            a, b = e_i + (1 - r[k]) * e[k], e[k] + rest
            pull = own * weighted * (weighted - own) / ((e_i + e[k]) * a * b)
            total += pull
            g[k] -= pull
        g[i] = total


@kernel
def epoch(
    start: Ints, item: Ints, relevance: Floats, U: Floats, V: Floats, rate: float, penalty: float, pairs: bool
) -> None:
    """Moves U and V in place: for each user U_u, then each rated V_i in input order."""
    scratch = np.zeros((3, len(V)))
    step = np.empty(U.shape[1])
    for u in range(len(U)):
        items, r, user = item[start[u] : start[u + 1]], relevance[start[u] : start[u + 1]], U[u]
        n = len(items)
        f, e, g = scratch[0, :n], scratch[1, :n], scratch[2, :n]

        centre, reach = _prepare(user, V, items, f, e)
        if pairs:
            _all_pair_slopes(f, e, r, reach, g)
        step[:] = 0
        for i in range(n):
            slope = r[i] / (1 + math.exp(f[i])) + g[i]
            for d in range(len(user)):
                step[d] += slope * V[items[i], d]
        for d in range(len(user)):
            user[d] += rate * (step[d] - penalty * user[d])

        centre, reach = _prepare(user, V, items, f, e)
        for i in range(n):
            slope = r[i] * (1 / (1 + math.exp(f[i])) + (_pair_slope(i, f, e, r, reach) if pairs else 0.0))
            for d in range(len(user)):
                V[items[i], d] += rate * (slope * user[d] - penalty * V[items[i], d])
            f[i] = _score(user, V, items[i])
            e[i] = math.exp(f[i] - centre)
            reach = max(reach, abs(f[i] - centre))


@kernel
def _pair_logs(i: int, f: Floats, e: Floats, r: Floats, reach: float, worst: float) -> float:
    """sum_k log(1 - r_k s(f_k - f_i)). No term is below -worst."""
    total, e_i = 0.0, e[i]
    if reach <= REACH:
        block = int(700 / worst)  # this many ratios multiply without underflow, and share one logarithm
        for first in range(0, len(r), block):
            product, e_block, r_block = 1.0, e[first : first + block], r[first : first + block]
            for k in range(len(r_block)):
                product *= (e_i + (1 - r_block[k]) * e_block[k]) / (e_i + e_block[k])
            total += math.log(product)
        return total
    for k in range(len(r)):
        gap = f[k] - f[i]
        lower = math.exp(-abs(gap))
        if gap <= 0:
            total += math.log1p((1 - r[k]) * lower) - math.log1p(lower)
        else:
            total += (math.log(lower + (1 - r[k])) if r[k] < 1 else -gap) - math.log1p(lower)
    return total


@kernel
def loss(start: Ints, item: Ints, relevance: Floats, U: Floats, V: Floats, penalty: float, pairs: bool) -> float:
    scratch = np.empty((2, len(V)))
    item_norms = np.empty(len(V))
    for j in range(len(V)):
        item_norms[j] = _score(V[j], V, j)
    total = 0.0
    for u in range(len(U)):
        items, r = item[start[u] : start[u + 1]], relevance[start[u] : start[u + 1]]
        f, e = scratch[0, : len(r)], scratch[1, : len(r)]
        _, reach = _prepare(U[u], V, items, f, e)
        if len(r) and not math.isfinite(reach):
            return math.nan
        worst = 2 * reach + 0.7  # a ratio is at least s(f_i - f_k), and log 2 < 0.7
        total += penalty / 2 * _score(U[u], U, u)
        for i in range(len(r)):
            total += penalty / 2 * item_norms[items[i]]
            if r[i] > 0:
                lift = min(f[i], 0.0) - math.log(1 + math.exp(-abs(f[i])))
                total -= r[i] * (lift + (_pair_logs(i, f, e, r, reach, worst) if pairs else 0.0))
    return total
