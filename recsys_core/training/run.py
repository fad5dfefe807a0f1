"""What determines a training run, and what is recorded of it.

The loss and the ranking can disagree. With xCLiMF, the loss keeps falling while the NDCG on the test set collapses.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import Note, Progress, Steps
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.descent.model import DescentModel, Trainer
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.splits import Split
from recsys_core.training.objectives import OBJECTIVES

SPREAD = 0.2  # the standard deviation of each number in a spread start
LIST_LENGTH = 10

# A run has collapsed if its NDCG has lost a fifth of its peak, and more than noise would, while its loss fell.
COLLAPSED_SHARE = 0.8  # of the peak NDCG
NDCG_NOISE = 0.01
VISIBLY_LOWER_LOSS = 0.995  # a loss has fallen if it is below this share of an earlier one

Frame = TypeVar("Frame")  # what is kept of the model after an epoch, for a picture


@dataclass(frozen=True)
class Factors:
    """The learnt vectors: a row for each user, and a row for each item."""

    users: Floats
    items: Floats

    def top_ten(self, train: Ratings, user: int) -> tuple[Ints, Floats]:
        """Return the user's ten best unrated items, and their scores."""
        scores = self.items @ self.users[user]
        rated_items, _ = train.rated_by(user)
        best = best_unrated(scores, rated_items, LIST_LENGTH)
        return best, scores[best]


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run. The split's seed also makes the run's random choices."""

    split: Split
    objective: str  # a key of OBJECTIVES
    settings: Hyperparameters
    has_spread_start: bool = False  # otherwise the objective draws its own

    def epochs(self, trainer: type[Trainer] | None = None) -> Iterator[DescentModel]:
        """Train a new model, and yield it before training and after each epoch. `trainer` replaces the usual one."""
        train = self.split.train
        seed = self.split.seed
        model = DescentModel(trainer or OBJECTIVES[self.objective].trainer, vars(self.settings), seed)
        start = spread_start(train, self.settings.factors, seed) if self.has_spread_start else None
        for _ in model.epochs(train, start):
            yield model


def spread_start(train: Ratings, factors: int, seed: int) -> tuple[Floats, Floats]:
    """Return random U and V whose vectors point in all directions. The ratings themselves play no part.

    The mean vector is subtracted from each table. Without that, a few random vectors often lean the same way by chance,
    and two tastes then grow on top of each other.
    """
    tables = []
    for stream, rows in enumerate((len(train.users), len(train.items))):
        vectors = np.random.default_rng([seed, stream]).normal(0, SPREAD, (rows, factors))
        tables.append(vectors - vectors.mean(axis=0) if rows > 1 else vectors)
    U, V = tables
    return U, V


@dataclass(frozen=True)
class Epoch:
    """What is measured after one epoch."""

    loss: float
    ndcg: float  # on the test set
    mrr: float  # on the test set
    pairs: float  # the share of pairs of training ratings that the scores put in the right order


@dataclass(frozen=True)
class Run(Generic[Frame]):
    """A run so far, with two baselines to compare it with."""

    k: int  # the length of the lists that NDCG and MRR judge
    popularity: dict[str, float]  # the scores of the popularity baseline, by the metric's key
    chance: dict[str, float]  # the same for random lists
    notes: list[Note]
    epochs: tuple[Epoch, ...] = ()  # the first is from before training
    frames: tuple[Frame, ...] = ()  # one for each of `epochs`
    status: str | None = None  # why the run ended, or None while it goes on
    factors: Factors | None = None  # the latest


def peaks_before_collapse(epochs: Sequence[Epoch]) -> list[int | None]:
    """Return, for each epoch, the number of the best epoch so far if the ranking has collapsed since, or else None.

    It has collapsed if the NDCG rose clearly to that peak, is now clearly below it, and never recovers in these epochs.
    The loss must also be lower than it was at the peak and at the start. A short dip is only noise.
    """
    ndcg = np.array([epoch.ndcg for epoch in epochs])
    best_from_here_on = np.maximum.accumulate(ndcg[::-1])[::-1]
    peaks: list[int | None] = []
    best = 0
    for number, epoch in enumerate(epochs):
        if epoch.ndcg > epochs[best].ndcg:
            best = number
        peak = epochs[best]
        clearly_lower = min(COLLAPSED_SHARE * peak.ndcg, peak.ndcg - NDCG_NOISE)
        rose_and_fell = max(epochs[0].ndcg, best_from_here_on[number]) < clearly_lower
        loss_fell = epoch.loss < VISIBLY_LOWER_LOSS * min(peak.loss, epochs[0].loss)
        peaks.append(best if rose_and_fell and loss_fell else None)
    return peaks


def replay(setup: Setup, epoch: int) -> Steps[Factors]:
    """Train again up to an earlier epoch, and return its factors.

    The same seed gives the same factors, so a large run does not have to store those of every epoch.
    """
    step_count = epoch + 1  # the first step is the one before training
    for done, model in enumerate(islice(setup.epochs(), step_count)):  # islice stops after that many
        factors = Factors(model.user_factors, model.item_factors)
        yield Progress(done / step_count, f"Going back to epoch {epoch}")
    return factors
