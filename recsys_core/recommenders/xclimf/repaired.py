"""Training with our repaired xCLiMF objective, compiled with numba to be fast. Read `plain_repaired.py` first.

The objective is this project's own, and is not from the xCLiMF paper. For a user with n ratings it maximises

    F = sum over the rated items i of  sqrt(100 r_i / n) log( e^f_i / (e^f_i + sum over the rivals k of e^f_k) )

r_i is the relevance of a rating, from 0 to 1. f_i is an item's score: the dot product of the user's vector, a row of
U, and the item's vector, a row of V. The rivals of item i are the items that the user rated lower or did not rate.

Two things make a user cost time in proportion to n, however large the catalogue is:

- A user's ratings are sorted from low to high, so each item's sum over rivals extends the sum of the item before.
- The sum over unrated items is exact only for the head: the most-rated items, which hold most of that sum. For the
  tail, which is all the other items, it is scaled up from a sample.

A slope, g, is the derivative of F by a score. The steps are Adagrad's: each vector has a history, which adds up its
squared gradients, and its steps get smaller as that grows.
"""

import math
from typing import NamedTuple

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, totals
from recsys_core.data import Ratings
from recsys_core.jit import kernel
from recsys_core.recommenders.base import ratings_per_user
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.recommenders.xclimf.plain_repaired import START_DEVIATION, TINY

HEAD_SIZE = 200
SAMPLE_SIZE = 200  # a user's sample of the tail has this many items, plus one for each of their ratings
SMALL_MATRIX = 20_000  # users times items


class SortedRatings(NamedTuple):
    """Every rating, by user and then by rising relevance. User u has the entries from start[u] up to start[u + 1]."""

    start: Ints
    item: Ints
    relevance: Floats


class TailSample(NamedTuple):
    """Which items of the tail each user gets: a run of the shuffled tail, which begins at a random place."""

    head_then_tail: Ints  # every item: the head, and then the shuffled tail
    first_place: Ints  # for each user, where in the tail their run begins


class RepairedTrainer:
    """Holds one run's ratings, settings and Adagrad histories, and passes them to the compiled functions below."""

    dtype: type = np.float32  # the vectors are long, and so twice as many fit in the processor's cache

    @staticmethod
    def defaults(ratings: Ratings) -> Hyperparameters:
        """Return settings that suit these ratings. They were chosen on validation ratings: see docs/xclimf.md."""
        mean_relevance = ratings.scale.relevance(ratings.values).mean()
        # Users with few ratings need a stronger penalty.
        penalty = 44 * math.sqrt(mean_relevance) / ratings_per_user(ratings) ** (1 / 3)
        if len(ratings.users) * len(ratings.items) <= SMALL_MATRIX:
            penalty = min(penalty, 0.6 * _penalty_that_zeroes_factors(ratings))
        rounded = float(f"{penalty:.3g}")  # to three significant digits
        return Hyperparameters(factors=128, learning_rate=0.035, regularization=rounded, tolerance=None, max_epochs=80)

    def __init__(
        self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator, relevance: Floats | None = None
    ) -> None:
        """`relevance` replaces the usual one. It has an entry for each rating, in the order of `ratings.by_user`."""
        if relevance is None:
            relevance = ratings.scale.relevance(ratings.by_user.rating)
        self._settings = settings
        self._rng = rng
        order = np.lexsort((relevance, _user_of_each_rating(ratings)))  # by user, and then by relevance
        self._ratings = SortedRatings(ratings.by_user.start, ratings.by_user.item[order], relevance[order])

        most_rated_first = np.argsort(-ratings.item_counts, kind="stable")
        self._head = most_rated_first[:HEAD_SIZE]
        self._tail = most_rated_first[HEAD_SIZE:]

        # An item's penalty is shared among its updates, so that an epoch applies all of it once.
        self._item_penalty = settings.regularization * _item_penalty_weights(ratings)
        self._penalty_per_update = self._item_penalty / _updates_per_epoch(ratings, self._head, self._tail)

        self._user_history = np.zeros(len(ratings.users))
        self._item_history = np.zeros(len(ratings.items))
        # The loss is always measured on this one sample, so that it moves only when the factors do.
        self._loss_sample = self._new_sample()

    def random_factors(self, rows: int) -> Floats:
        """Return U or V before training."""
        return self._rng.normal(0, START_DEVIATION, (rows, self._settings.factors)).astype(self.dtype)

    def epoch(self, U: Floats, V: Floats, rate: float) -> None:
        """Train for one epoch. U and V are changed in place."""
        sample = self._new_sample()
        user_order = self._rng.permutation(len(U))
        epoch(
            self._ratings,
            sample,
            user_order,
            U,
            V,
            self._user_history,
            self._item_history,
            rate,
            self._settings.regularization,
            self._penalty_per_update,
        )

    def loss(self, U: Floats, V: Floats) -> float:
        """Return -F plus the penalty on large vectors, over all users."""
        with np.errstate(all="ignore"):  # a loss that overflows is reported as divergence
            user_penalty = self._settings.regularization * _squared_lengths(U).sum()
            item_penalty = self._item_penalty @ _squared_lengths(V)
            penalty = float(user_penalty + item_penalty) / 2
        return penalty - _total_objective(self._ratings, self._loss_sample, U, V)

    def _new_sample(self) -> TailSample:
        """Shuffle the tail, and choose at random where each user's run of it begins."""
        user_count = len(self._user_history)
        head_then_tail = np.concatenate((self._head, self._rng.permutation(self._tail)))
        first_place = self._rng.integers(len(head_then_tail), size=user_count)
        return TailSample(head_then_tail, first_place)


def _user_of_each_rating(ratings: Ratings) -> Ints:
    """Return the user of each entry of `ratings.by_user`."""
    return np.repeat(np.arange(len(ratings.users)), ratings.user_counts)


def _squared_lengths(vectors: Floats) -> Floats:
    """Return the dot product of each row with itself."""
    # This is (vectors * vectors).sum(axis=1), without making a large table on the way.
    return np.asarray(np.einsum("ij,ij->i", vectors, vectors), dtype=float)


def _item_penalty_weights(ratings: Ratings) -> Floats:
    """Return how strongly each item is penalised. An often-rated item needs more, or it fits its raters too closely."""
    return np.sqrt(ratings.item_counts + 5) / 5


def _updates_per_epoch(ratings: Ratings, head: Ints, tail: Ints) -> Floats:
    """Return how many users are expected to update each item in an epoch."""
    has_ratings = ratings.user_counts > 0
    # For each user, the chance that their sample holds any one item of the tail.
    share_of_tail = (SAMPLE_SIZE + ratings.user_counts) / max(len(tail), 1)
    chance = np.where(has_ratings, np.minimum(1, share_of_tail), 0)

    # An item of the tail is updated by all of its raters, and by each other user with that chance.
    raters_chances = totals(ratings.by_user.item, chance[_user_of_each_rating(ratings)], len(ratings.items))
    updates: Floats = ratings.item_counts + chance.sum() - raters_chances
    updates[head] = has_ratings.sum()
    return updates


def _penalty_that_zeroes_factors(ratings: Ratings) -> float:
    """Return the penalty above which the best factors are all 0, so that the model learns nothing.

    Take the table of F's derivatives, users by items, where all scores are 0. Divide each column by the root of its
    item's penalty weight. The result is that table's largest singular value, which np.linalg.norm(table, 2) gives.
    """
    item_count = len(ratings.items)
    slopes = np.zeros((len(ratings.users), item_count))
    for user in np.flatnonzero(ratings.user_counts).tolist():
        items, values = ratings.rated_by(user)
        rising = np.argsort(values)
        g = np.empty(item_count)
        objective(np.zeros(item_count), ratings.scale.relevance(values[rising]), g)  # fills in g
        slopes[user] = g[-1]  # all unrated items have the same slope
        slopes[user, items[rising]] = g[: len(items)]
    return float(np.linalg.norm(slopes / np.sqrt(_item_penalty_weights(ratings)), 2))


@kernel
def epoch(
    ratings: SortedRatings,
    sample: TailSample,
    user_order: Ints,
    U: Floats,
    V: Floats,
    user_history: Floats,
    item_history: Floats,
    rate: float,
    user_penalty: float,
    item_penalties: Floats,
) -> None:
    """Change U and V in place, a user at a time in the given order."""
    # These are made once and used for every user, since making arrays is slow.
    is_rated = np.zeros(len(V), np.bool_)
    items = np.empty(len(V), np.int64)
    f = np.empty(len(V))
    g = np.empty(len(V))
    user_gradient = np.empty_like(U[0])

    for u in user_order:
        rated = ratings.item[ratings.start[u] : ratings.start[u + 1]]
        r = ratings.relevance[ratings.start[u] : ratings.start[u + 1]]
        user = U[u]
        if len(r) == 0:
            continue
        exact_count, count = _list_items(rated, sample.head_then_tail, sample.first_place[u], is_rated, items)
        _fill_scores(user, V, items, exact_count, count, f)
        objective(f[:count], r, g)  # fills in g

        # Move each listed item, while adding up the user's gradient. Then move the user.
        user_gradient[:] = 0
        for i in range(count):
            j = items[i]
            slope = V.dtype.type(g[i])  # as a float32, like V, which keeps the loop below fast
            item_vector = V[j]
            for d in range(len(user)):
                user_gradient[d] += slope * item_vector[d]
            item_history[j] = _adagrad_step(item_vector, g[i], user, item_penalties[j], item_history[j], rate)
        user_history[u] = _adagrad_step(user, 1.0, user_gradient, user_penalty, user_history[u], rate)


@kernel
def _total_objective(ratings: SortedRatings, sample: TailSample, U: Floats, V: Floats) -> float:
    """Return the sum of F over all users."""
    is_rated = np.zeros(len(V), np.bool_)
    items = np.empty(len(V), np.int64)
    f = np.empty(len(V))
    g = np.empty(len(V))

    total = 0.0
    for u in range(len(U)):
        rated = ratings.item[ratings.start[u] : ratings.start[u + 1]]
        r = ratings.relevance[ratings.start[u] : ratings.start[u + 1]]
        if len(r) > 0:
            exact_count, count = _list_items(rated, sample.head_then_tail, sample.first_place[u], is_rated, items)
            _fill_scores(U[u], V, items, exact_count, count, f)
            total += objective(f[:count], r, g)
    return total


@kernel
def objective(f: Floats, r: Floats, g: Floats) -> float:
    """Return one user's F, and write its derivative by each score into g.

    f holds the scores of the rated items, in order of rising relevance r, and then the scores of unrated items.

    F has a term for each rated item i, whose denominator is e[i] plus the sum of e over its rivals. Call
    weight[i] / denominator the push of that term. The derivative by the score of any item k is then

        g[k] = weight[k] - e[k] * (the sum of the pushes of all terms that have k in their denominator)

    An unrated item has no weight, and is in every denominator.
    """
    n = len(r)
    top = f.max()  # subtracted from every score, which leaves F the same and keeps exp from overflowing
    weight = np.sqrt(100 / n * r)
    e = np.empty(len(f))
    for k in range(len(f)):
        e[k] = math.exp(f[k] - top)
    # Inside that loop, the order of this sum would depend on where e lies in memory, and so would its last digit.
    rivals_sum = e[n:].sum()  # at first the rivals are the unrated items

    # Go up through the ratings. Items with equal ratings are not rivals, so they join the sum together.
    value = 0.0
    equals_sum = 0.0
    for i in range(n):
        if i > 0 and r[i] > r[i - 1]:
            rivals_sum += equals_sum
            equals_sum = 0.0
        equals_sum += e[i]
        g[i] = weight[i] / (e[i] + rivals_sum)  # for now, g holds the push of each term
        value += weight[i] * (f[i] - top - math.log(e[i] + rivals_sum))

    # Come back down. An item is pushed by its own term, and by the term of every item that is rated above it.
    push_from_above = 0.0
    push_of_equals = 0.0
    for i in range(n - 1, -1, -1):
        if i < n - 1 and r[i] < r[i + 1]:
            push_from_above += push_of_equals
            push_of_equals = 0.0
        push_of_equals += g[i]
        g[i] = weight[i] - e[i] * (g[i] + push_from_above)
    for k in range(n, len(f)):
        g[k] = -e[k] * (push_from_above + push_of_equals)
    return value


@kernel
def _list_items(rated: Ints, head_then_tail: Ints, first_place: int, is_rated: Flags, items: Ints) -> tuple[int, int]:
    """Fill `items` with one user's rated items, then their unrated items of the head, then their sample of the tail.

    Return how many come before the sample, and how many there are in all. `is_rated` is all False before and after.
    """
    count = len(rated)
    for i in range(count):
        items[i] = rated[i]
        is_rated[rated[i]] = True

    for item in head_then_tail[:HEAD_SIZE]:
        if not is_rated[item]:
            items[count] = item
            count += 1
    exact_count = count

    tail = head_then_tail[HEAD_SIZE:]
    run_length = min(len(tail), SAMPLE_SIZE + len(rated))
    for place in range(first_place, first_place + run_length):
        item = tail[place % len(tail)]  # after the end, the run goes on from the beginning
        if not is_rated[item]:
            items[count] = item
            count += 1

    for item in rated:
        is_rated[item] = False
    return exact_count, count


@kernel
def _fill_scores(user: Floats, V: Floats, items: Ints, exact_count: int, count: int, f: Floats) -> None:
    """Fill f with the scores of the first `count` items. Those from `exact_count` on are a sample.

    Each sampled item stands for m items, so its e^f must count m times. Adding log m to its score does that.
    """
    log_m = 0.0
    if count > exact_count:
        log_m = math.log((len(V) - exact_count) / (count - exact_count))
    for i in range(count):
        item_vector = V[items[i]]
        score = V.dtype.type(0)  # a float32, like V, which keeps the loop below fast
        for d in range(len(user)):
            score += user[d] * item_vector[d]
        f[i] = score + (log_m if i >= exact_count else 0.0)


@kernel
def _adagrad_step(
    vector: Floats, slope: float, direction: Floats, penalty: float, history: float, rate: float
) -> float:
    """Move the vector along the gradient slope * direction - penalty * vector, and return its new history.

    The history is the sum of the vector's mean squared gradients so far. The larger it is, the smaller the step.
    """
    # Numbers of the vector's own type keep the loops in single precision.
    slope32 = vector.dtype.type(slope)
    penalty32 = vector.dtype.type(penalty)
    sum_of_squares = vector.dtype.type(0)
    for d in range(len(vector)):
        gradient = slope32 * direction[d] - penalty32 * vector[d]
        sum_of_squares += gradient * gradient
    history += float(sum_of_squares) / len(vector)

    step_size = vector.dtype.type(rate / math.sqrt(history + TINY))
    for d in range(len(vector)):
        vector[d] += step_size * (slope32 * direction[d] - penalty32 * vector[d])
    return history
