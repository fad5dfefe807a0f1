"""What training needs of an objective: its defaults, a start, an epoch and a loss."""

import math
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats, Ints, totals
from recsys_core.ratings import Ratings
from recsys_core.xclimf import original, repaired

SMALL_MATRIX = 20_000  # cells


@dataclass(frozen=True)
class Settings:
    factors: int
    learning_rate: float
    regularization: float
    tolerance: float | None
    max_epochs: int | None
    pair_term: bool = True


class Original:
    """The objective as libxclimf implements it."""

    dtype: type = np.float64

    @staticmethod
    def defaults(ratings: Ratings) -> Settings:
        # The longer a user's list, the steeper their gradient: libxclimf's fixed 0.01 overflows on MovieLens.
        return Settings(5, min(0.05, 0.5 / int(ratings.user_counts.max())), 0.01, 0.01, 20)

    def __init__(self, ratings: Ratings, relevance: Floats, settings: Settings, rng: np.random.Generator) -> None:
        self._rows = ratings.by_user.start, ratings.by_user.item, relevance
        self._settings, self._rng = settings, rng

    def draw(self, rows: int) -> Floats:
        return self._rng.uniform(0, 0.01, (rows, self._settings.factors))

    def epoch(self, U: Floats, V: Floats) -> None:
        s = self._settings
        original.epoch(*self._rows, U, V, s.learning_rate, s.regularization, s.pair_term)

    def loss(self, U: Floats, V: Floats) -> float:
        return original.loss(*self._rows, U, V, self._settings.regularization, self._settings.pair_term)


class Repaired:
    """Our variant. Often-rated items are penalised more, or they would be fitted to their raters too closely."""

    dtype: type = np.float32  # rows are long, and twice as many fit in the processor's cache

    @staticmethod
    def defaults(ratings: Ratings) -> Settings:
        """Chosen on validation ratings; docs/xclimf.md has the method. Short lists need a stronger penalty."""
        relevance = ratings.scale.relevance(ratings.values).mean()
        penalty = 44 * math.sqrt(relevance) / (len(ratings) / len(ratings.users)) ** (1 / 3)
        if len(ratings.users) * len(ratings.items) <= SMALL_MATRIX:
            penalty = min(penalty, 0.6 * _crushing_penalty(ratings))
        return Settings(128, 0.035, float(f"{penalty:.3g}"), None, 80)

    def __init__(self, ratings: Ratings, relevance: Floats, settings: Settings, rng: np.random.Generator) -> None:
        rows, users, items = ratings.by_user, len(ratings.users), len(ratings.items)
        owner = np.repeat(np.arange(users), ratings.user_counts)
        rising = np.lexsort((relevance, owner))
        self._rows = rows.start, rows.item[rising], relevance[rising]
        self._settings, self._rng = settings, rng
        self._history = np.zeros(users), np.zeros(items)

        self._item_penalty = settings.regularization * _item_weights(ratings)
        self._head, self._tail = np.split(np.argsort(-ratings.item_counts, kind="stable"), [repaired.HEAD])
        active = ratings.user_counts > 0
        sampled = np.minimum(1, (repaired.SAMPLE + ratings.user_counts) / max(len(self._tail), 1)) * active
        visits = ratings.item_counts + sampled.sum() - totals(rows.item, sampled[owner], items)
        visits[self._head] = active.sum()
        self._visit_penalty = self._item_penalty / visits
        self._loss_sample = self._sample()  # always the same, so that the loss moves only when the factors do

    def draw(self, rows: int) -> Floats:
        return self._rng.normal(0, 0.05, (rows, self._settings.factors)).astype(self.dtype)

    def epoch(self, U: Floats, V: Floats) -> None:
        s = self._settings
        sample, order = self._sample(), self._rng.permutation(len(U))
        repaired.epoch(
            *self._rows, *sample, order, U, V, *self._history, s.learning_rate, s.regularization, self._visit_penalty
        )

    def loss(self, U: Floats, V: Floats) -> float:
        with np.errstate(all="ignore"):  # a loss that overflows is reported as divergence
            user_norms, item_norms = (np.einsum("ij,ij->i", factors, factors).astype(float) for factors in (U, V))
            penalty = self._settings.regularization * user_norms.sum() + self._item_penalty @ item_norms
        return float(penalty) / 2 - repaired.total(*self._rows, *self._loss_sample, U, V)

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
        repaired.objective(np.zeros(len(g)), ratings.scale.relevance(values[rising]), g)
        slopes[user] = g[-1]
        slopes[user, items[rising]] = g[: len(items)]
    return float(np.linalg.norm(slopes / np.sqrt(_item_weights(ratings)), 2))


OBJECTIVES: dict[str, type[Original] | type[Repaired]] = {"original": Original, "repaired": Repaired}
