"""A training run as the app shows it: each epoch's loss beside what the model is worth on held-out ratings."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.jit import kernel
from recsys_core.messages import InputError, Note, Progress, Steps
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.popularity import Popularity
from recsys_core.recommenders.random import Random
from recsys_core.recommenders.xclimf import original, repaired
from recsys_core.recommenders.xclimf.model import OBJECTIVES, XCLiMF
from recsys_core.recommenders.xclimf.settings import Hyperparameters
from recsys_core.splits import Split

SMALL = 2_000  # with fewer training ratings, the original needs many more epochs to leave its flat start


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run."""

    split: Split
    objective: str
    settings: Hyperparameters

    @property
    def is_compiled(self) -> bool:
        epoch: Any = original.epoch if self.objective == "original" else repaired.epoch
        return bool(epoch.signatures)

    def model(self) -> XCLiMF:
        return XCLiMF(objective=self.objective, seed=self.split.seed, **vars(self.settings))


@dataclass(frozen=True)
class Epoch:
    loss: float
    ndcg: float
    mrr: float
    pairs: float


@dataclass(frozen=True)
class Factors:
    users: Floats
    items: Floats

    def top_ten(self, train: Ratings, user: int) -> tuple[Ints, Floats]:
        scores = self.items @ self.users[user]
        best = best_unrated(scores, train.rated_by(user)[0], 10)
        return best, scores[best]


@dataclass(frozen=True)
class Run:
    k: int
    popularity: dict[str, float]  # a baseline's scores, by the metric's key
    chance: dict[str, float]
    notes: list[Note]
    epochs: tuple[Epoch, ...] = ()  # the first is from before training
    status: str | None = None
    factors: Factors | None = None  # the latest


def usual_settings(train: Ratings, objective: str) -> Hyperparameters:
    settings = OBJECTIVES[objective].defaults(train)
    if objective == "original":  # long enough to show what it learns, and what it then loses
        epochs = 200 if len(train) < SMALL else 60
        return replace(settings, factors=10, regularization=0.001, tolerance=None, max_epochs=epochs)
    return settings


def check_budget(train: Ratings, factors: int) -> None:
    counts = train.user_counts
    if (pairs := int(counts @ counts)) > limits.TRAINING_PAIRS:
        raise InputError(
            f"The squares of the users' numbers of training ratings add up to {pairs:,}, past the training budget of "
            f"{limits.TRAINING_PAIRS:,}; the longest list has {counts.max():,}. Use the Given-N split, or fewer users."
        )
    if (cells := factors * (len(train.users) + len(train.items))) > limits.FACTOR_CELLS:
        raise InputError(
            f"{factors} factors for every user and item are {cells:,} numbers, past the limit of "
            f"{limits.FACTOR_CELLS:,}. Use fewer factors, or a sample of the users."
        )


def train(setup: Setup) -> Generator[Run, None, None]:
    """Yields the run so far, before training and after each epoch."""
    parts, model = setup.split, setup.model()
    held, k = HeldOut(parts.train, parts.test, parts.seed, limits.SCORES_AN_EPOCH), parts.usual_k
    # On few users one random order is mostly luck, so the level of chance is a mean of several.
    seeds = range(min(50, 1 + 500 // len(held.truth.users)))
    draws = [held.quality(Random(seed).fit(parts.train), k) for seed in seeds]
    chance = {metric: float(np.mean([draw[metric] for draw in draws])) for metric in draws[0]}
    popularity = held.quality(Popularity().fit(parts.train), k)
    run, rows = Run(k, popularity, chance, parts.notes + held.notes), parts.train.by_user
    for _ in model.epochs(parts.train):
        if len(model.losses) > len(run.epochs):  # an epoch that overflowed left nothing to measure
            U, V = model.user_factors, model.item_factors
            pairs = ordered_pairs(rows.start, rows.item, rows.rating, U, V)
            with np.errstate(over="ignore", invalid="ignore"):
                epoch = Epoch(model.losses[-1], pairs=pairs, **held.quality(model, k))
            run = replace(run, epochs=(*run.epochs, epoch), factors=Factors(U, V))
        yield replace(run, status=model.status)


def peak_before_collapse(epochs: Sequence[Epoch]) -> int | None:
    """The best epoch, if NDCG has since lost a fifth, and more than a wobble, while the loss fell visibly."""
    if not epochs:
        return None
    epoch = int(np.argmax([each.ndcg for each in epochs]))
    peak, now = epochs[epoch], epochs[-1]
    has_fallen = now.loss < 0.9999 * min(peak.loss, epochs[0].loss)
    return epoch if has_fallen and now.ndcg < min(0.8 * peak.ndcg, peak.ndcg - 0.01) else None


def replay(setup: Setup, epoch: int) -> Steps[Factors]:
    """The factors after an earlier epoch. Runs are seeded, so none has to keep them all."""
    model = setup.model()
    for done, _ in enumerate(islice(model.epochs(setup.split.train), epoch + 1)):
        yield Progress(done / (epoch + 1), f"Going back to epoch {epoch}")
    return Factors(model.user_factors, model.item_factors)


@kernel
def ordered_pairs(start: Ints, item: Ints, rating: Floats, U: Floats, V: Floats) -> float:
    """Of a user's pairs of unequal ratings, the share whose scores agree, as a mean over users."""
    shares, users = 0.0, 0
    for u in range(len(U)):
        r = rating[start[u] : start[u + 1]]
        f = np.zeros(len(r))
        right, pairs = 0, 0
        for i in range(len(r)):
            for d in range(U.shape[1]):
                f[i] += U[u, d] * V[item[start[u] + i], d]
            for k in range(i):
                pairs += r[i] != r[k]
                right += (r[i] - r[k]) * (f[i] - f[k]) > 0
        if pairs:
            shares, users = shares + right / pairs, users + 1
    return shares / users if users else np.nan
