"""This project's variant of the objective, jitted. It is not from the xCLiMF paper.

For a user with n ratings it maximises

    sum_i sqrt(100 r_i / n) log( e^f_i / (e^f_i + sum of e^f_k over lower-rated and unrated items k) )

The unrated sum is exact over the most-rated items, which hold most of it, and scaled up from a sample of the rest.
The ratings come sorted, so a user costs time linear in n.
"""

import math

import numpy as np

from recsys_core.arrays import Floats, Ints, totals
from recsys_core.data import Ratings
from recsys_core.jit import kernel
from recsys_core.recommenders.base import list_length
from recsys_core.recommenders.xclimf.settings import Hyperparameters

HEAD = 200  # the most-rated items, which every user meets
SAMPLE = 200  # of the others, a user meets this many, plus one for each of their ratings
SMALL_MATRIX = 20_000  # cells


class Repaired:
    """Often-rated items are penalised more, or they would be fitted to their raters too closely."""

    dtype: type = np.float32  # rows are long, and twice as many fit in the processor's cache

    @staticmethod
    def defaults(ratings: Ratings) -> Hyperparameters:
        """Chosen on validation ratings; docs/xclimf.md has the method. Short lists need a stronger penalty."""
        relevance = ratings.scale.relevance(ratings.values).mean()
        penalty = 44 * math.sqrt(relevance) / list_length(ratings) ** (1 / 3)
        if len(ratings.users) * len(ratings.items) <= SMALL_MATRIX:
            penalty = min(penalty, 0.6 * _crushing_penalty(ratings))
        return Hyperparameters(128, 0.035, float(f"{penalty:.3g}"), None, 80)

    def __init__(
        self, ratings: Ratings, relevance: Floats, settings: Hyperparameters, rng: np.random.Generator
    ) -> None:
        rows, users, items = ratings.by_user, len(ratings.users), len(ratings.items)
        owner = np.repeat(np.arange(users), ratings.user_counts)
        rising = np.lexsort((relevance, owner))
        self._rows = rows.start, rows.item[rising], relevance[rising]
        self._settings, self._rng = settings, rng
        self._history = np.zeros(users), np.zeros(items)

        self._item_penalty = settings.regularization * _item_weights(ratings)
        self._head, self._tail = np.split(np.argsort(-ratings.item_counts, kind="stable"), [HEAD])
        active = ratings.user_counts > 0
        sampled = np.minimum(1, (SAMPLE + ratings.user_counts) / max(len(self._tail), 1)) * active
        visits = ratings.item_counts + sampled.sum() - totals(rows.item, sampled[owner], items)
        visits[self._head] = active.sum()
        self._visit_penalty = self._item_penalty / visits
        self._loss_sample = self._sample()  # always the same, so that the loss moves only when the factors do

    def draw(self, rows: int) -> Floats:
        return self._rng.normal(0, 0.05, (rows, self._settings.factors)).astype(self.dtype)

    def epoch(self, U: Floats, V: Floats) -> None:
        s = self._settings
        sample, order = self._sample(), self._rng.permutation(len(U))
        epoch(*self._rows, *sample, order, U, V, *self._history, s.learning_rate, s.regularization, self._visit_penalty)

    def loss(self, U: Floats, V: Floats) -> float:
        with np.errstate(all="ignore"):  # a loss that overflows is reported as divergence
            user_norms, item_norms = (np.einsum("ij,ij->i", factors, factors).astype(float) for factors in (U, V))
            penalty = self._settings.regularization * user_norms.sum() + self._item_penalty @ item_norms
        return float(penalty) / 2 - total(*self._rows, *self._loss_sample, U, V)

    def _sample(self) -> tuple[Ints, Ints]:
        users, items = map(len, self._history)
        return np.concatenate((self._head, self._rng.permutation(self._tail))), self._rng.integers(items, size=users)


def _item_weights(ratings: Ratings) -> Floats:
    return np.sqrt(ratings.item_counts + 5) / 5


def _crushing_penalty(ratings: Ratings) -> float:
    """The penalty above which all-zero factors are best: the top singular value of the slopes at scores of 0."""
    slopes = np.zeros((len(ratings.users), len(ratings.items)))
    for user in np.flatnonzero(ratings.user_counts).tolist():
        items, values = ratings.rated_by(user)
        rising, g = np.argsort(values), np.empty(len(ratings.items))
        objective(np.zeros(len(g)), ratings.scale.relevance(values[rising]), g)
        slopes[user] = g[-1]
        slopes[user, items[rising]] = g[: len(items)]
    return float(np.linalg.norm(slopes / np.sqrt(_item_weights(ratings)), 2))


@kernel
def objective(f: Floats, r: Floats, g: Floats) -> float:
    """One user's objective, with its derivative by each score written to g.

    f holds the scores of the rated items, by rising relevance r, then those of the unrated ones.
    """
    n, top = len(r), f.max()
    weight = np.sqrt(100 / n * r)
    e = np.empty(len(f))
    below = 0.0
    for k in range(len(f)):
        e[k] = math.exp(f[k] - top)
        below += 0.0 if k < n else e[k]

    value, level = 0.0, 0.0
    for i in range(n):
        if i and r[i] > r[i - 1]:
            below, level = below + level, 0.0
        level += e[i]
        g[i] = weight[i] / (e[i] + below)
        value += weight[i] * (f[i] - top - math.log(e[i] + below))

    # An item is pushed down by its own term, and by the term of every item that is rated above it.
    above, level = 0.0, 0.0
    for i in range(n - 1, -1, -1):
        if i < n - 1 and r[i] < r[i + 1]:
            above, level = above + level, 0.0
        level += g[i]
        g[i] = weight[i] - e[i] * (g[i] + above)
    for k in range(n, len(f)):
        g[k] = -e[k] * (above + level)
    return value


@kernel
def _gather(rated: Ints, deck: Ints, cut: int, user: Floats, V: Floats, seen: Ints, items: Ints, f: Floats) -> int:
    """Lists the rated items, then the unrated ones among the deck's head and a run of its tail, with their scores.

    A sampled item stands for many, so the logarithm of how many is added to its score.
    """
    count = len(rated)
    for i in range(count):
        items[i], seen[rated[i]] = rated[i], 1
    head, tail = deck[:HEAD], deck[HEAD:]
    for item in head:
        if not seen[item]:
            items[count] = item
            count += 1
    exact = count
    for place in range(cut, cut + min(len(tail), SAMPLE + len(rated))):
        item = tail[place % len(tail)]
        if not seen[item]:
            items[count] = item
            count += 1
    stands_for = math.log((len(deck) - exact) / (count - exact)) if count > exact else 0.0
    for i in range(count):
        seen[items[i]] = 0
        row, score = V[items[i]], V.dtype.type(0)
        for d in range(len(user)):
            score += user[d] * row[d]
        f[i] = score + (stands_for if i >= exact else 0.0)
    return count


@kernel
def _adagrad(vector: Floats, pull: float, towards: Floats, penalty: float, history: float, rate: float) -> float:
    """Steps along pull * towards - penalty * vector. Returns the row's new sum of mean squared gradients."""
    a, b, size = vector.dtype.type(pull), vector.dtype.type(penalty), vector.dtype.type(0)
    for d in range(len(vector)):
        gradient = a * towards[d] - b * vector[d]
        size += gradient * gradient
    history += float(size) / len(vector)
    step = vector.dtype.type(rate / math.sqrt(history + 1e-8))
    for d in range(len(vector)):
        vector[d] += step * (a * towards[d] - b * vector[d])
    return history


@kernel
def epoch(
    start: Ints,
    item: Ints,
    relevance: Floats,
    deck: Ints,
    cuts: Ints,
    order: Ints,
    U: Floats,
    V: Floats,
    user_history: Floats,
    item_history: Floats,
    rate: float,
    user_penalty: float,
    visit_penalty: Floats,
) -> None:
    """Moves U and V in place, a user at a time in the given order."""
    seen, items = np.zeros(len(V), np.int64), np.empty(len(V), np.int64)
    f, g, pulled = np.empty(len(V)), np.empty(len(V)), np.empty_like(U[0])
    for u in order:
        rated, r, user = item[start[u] : start[u + 1]], relevance[start[u] : start[u + 1]], U[u]
        if not len(r):
            continue
        count = _gather(rated, deck, cuts[u], user, V, seen, items, f)
        objective(f[:count], r, g)
        pulled[:] = 0
        for i in range(count):
            j, slope = items[i], V.dtype.type(g[i])
            row = V[j]
            for d in range(len(user)):
                pulled[d] += slope * row[d]
            item_history[j] = _adagrad(row, g[i], user, visit_penalty[j], item_history[j], rate)
        user_history[u] = _adagrad(user, 1.0, pulled, user_penalty, user_history[u], rate)


@kernel
def total(start: Ints, item: Ints, relevance: Floats, deck: Ints, cuts: Ints, U: Floats, V: Floats) -> float:
    """The objective over all users, without the penalty."""
    seen, items = np.zeros(len(V), np.int64), np.empty(len(V), np.int64)
    f, g = np.empty(len(V)), np.empty(len(V))
    value = 0.0
    for u in range(len(U)):
        rated, r = item[start[u] : start[u + 1]], relevance[start[u] : start[u + 1]]
        if len(r):
            count = _gather(rated, deck, cuts[u], U[u], V, seen, items, f)
            value += objective(f[:count], r, g)
    return value
