"""An xCLiMF training run as the page Training shows it: each epoch's loss, beside how well the model then ranks.

    for run in train(Setup(split, "original", usual_settings(split.train, "original"))):
        print(run.epochs[-1].loss, run.epochs[-1].ndcg)

The two can disagree. With the original objective, the loss keeps falling while the NDCG on the test set collapses.
"""

from collections.abc import Generator, Sequence
from dataclasses import asdict, dataclass, replace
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
from recsys_core.recommenders.xclimf.model import TRAINERS, XCLiMF
from recsys_core.recommenders.xclimf.settings import Hyperparameters
from recsys_core.splits import Split

# The original objective is trained long enough to show what it learns, and what it then loses.
ORIGINAL_EPOCHS = 60
FEW_RATINGS = 2_000
ORIGINAL_EPOCHS_ON_FEW_RATINGS = 200  # it then needs many more epochs to leave its flat start

# With few users, the score of one random order is mostly luck. So the score of chance is a mean over several orders:
# enough to give about RANDOM_LISTS_WANTED lists in all.
RANDOM_LISTS_WANTED = 500
MOST_RANDOM_ORDERS = 50

# A run has collapsed if its NDCG has lost a fifth of its peak, and more than noise would, while its loss fell.
COLLAPSED_SHARE = 0.8  # of the peak NDCG
NDCG_NOISE = 0.01
VISIBLY_LOWER_LOSS = 0.9999  # a loss has fallen if it is below this share of an earlier one


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run."""

    split: Split
    objective: str  # "original" or "repaired"
    settings: Hyperparameters

    @property
    def is_compiled(self) -> bool:
        """Return whether numba has already compiled this objective's epoch. The first run must wait for that."""
        epoch: Any = original.epoch if self.objective == "original" else repaired.epoch
        return bool(epoch.signatures)  # numba lists here the types of arguments that it has compiled the function for

    def model(self) -> XCLiMF:
        """Return a new, untrained model."""
        return XCLiMF(objective=self.objective, seed=self.split.seed, **asdict(self.settings))


@dataclass(frozen=True)
class Epoch:
    """What is measured after one epoch."""

    loss: float
    ndcg: float  # on the test set
    mrr: float  # on the test set
    pairs: float  # the share of pairs of training ratings that the scores put in the right order


@dataclass(frozen=True)
class Factors:
    """The learnt vectors: a row for each user, and a row for each item."""

    users: Floats
    items: Floats

    def top_ten(self, train: Ratings, user: int) -> tuple[Ints, Floats]:
        """Return the user's ten best unrated items, and their scores."""
        scores = self.items @ self.users[user]
        rated_items, _ = train.rated_by(user)
        best = best_unrated(scores, rated_items, 10)
        return best, scores[best]


@dataclass(frozen=True)
class Run:
    """A run so far, with two baselines to compare it with."""

    k: int  # the length of the lists that NDCG and MRR judge
    popularity: dict[str, float]  # the scores of the popularity baseline, by the metric's key
    chance: dict[str, float]  # the same for random lists
    notes: list[Note]
    epochs: tuple[Epoch, ...] = ()  # the first is from before training
    status: str | None = None  # why the run ended, or None while it goes on
    factors: Factors | None = None  # the latest


def usual_settings(train: Ratings, objective: str) -> Hyperparameters:
    """Return the settings that the page starts with."""
    settings = TRAINERS[objective].defaults(train)
    if objective != "original":
        return settings
    epochs = ORIGINAL_EPOCHS_ON_FEW_RATINGS if len(train) < FEW_RATINGS else ORIGINAL_EPOCHS
    return replace(settings, factors=10, regularization=0.001, tolerance=None, max_epochs=epochs)


def check_budget(train: Ratings, factors: int) -> None:
    """Raise InputError if training would take more time or memory than the app allows."""
    counts = train.user_counts
    pairs = int(counts @ counts)  # the sum of their squares, since an epoch visits every pair of each user's ratings
    if pairs > limits.TRAINING_PAIRS:
        raise InputError(
            f"The squares of the users' numbers of training ratings add up to {pairs:,}, past the training budget of "
            f"{limits.TRAINING_PAIRS:,}; the longest list has {counts.max():,}. Use the Given-N split, or fewer users."
        )
    cells = factors * (len(train.users) + len(train.items))
    if cells > limits.FACTOR_CELLS:
        raise InputError(
            f"{factors} factors for every user and item are {cells:,} numbers, past the limit of "
            f"{limits.FACTOR_CELLS:,}. Use fewer factors, or a sample of the users."
        )


def train(setup: Setup) -> Generator[Run, None, None]:
    """Train a model, and yield the run so far: before training, and then after each epoch."""
    split = setup.split
    model = setup.model()
    held_out = HeldOut(split.train, split.test, split.seed, most_cells=limits.SCORES_AN_EPOCH)
    k = split.usual_k
    chance = _level_of_chance(split.train, held_out, k)
    popularity = held_out.quality(Popularity().fit(split.train), k)
    run = Run(k, popularity, chance, split.notes + held_out.notes)

    for _ in model.epochs(split.train):
        has_new_loss = len(model.losses) > len(run.epochs)  # an epoch that overflowed left nothing to measure
        if has_new_loss:
            epoch = _measure(model, split.train, held_out, k)
            factors = Factors(model.user_factors, model.item_factors)
            run = replace(run, epochs=(*run.epochs, epoch), factors=factors)
        yield replace(run, status=model.status)


def peak_before_collapse(epochs: Sequence[Epoch]) -> int | None:
    """Return the number of the epoch with the best NDCG if the ranking has collapsed since then, and otherwise None.

    It has collapsed if the latest NDCG is clearly below that peak, although the loss is lower than it was at the peak
    and at the start.
    """
    if not epochs:
        return None
    best = int(np.argmax([epoch.ndcg for epoch in epochs]))
    peak = epochs[best]
    latest = epochs[-1]
    loss_fell = latest.loss < VISIBLY_LOWER_LOSS * min(peak.loss, epochs[0].loss)
    ndcg_fell = latest.ndcg < min(COLLAPSED_SHARE * peak.ndcg, peak.ndcg - NDCG_NOISE)
    return best if loss_fell and ndcg_fell else None


def replay(setup: Setup, epoch: int) -> Steps[Factors]:
    """Train again up to an earlier epoch, and return its factors.

    The same seed gives the same factors, so a run does not have to store those of every epoch.
    """
    model = setup.model()
    step_count = epoch + 1  # the first step is the one before training
    first_steps = islice(model.epochs(setup.split.train), step_count)  # stops the generator after that many
    for done, _ in enumerate(first_steps):
        yield Progress(done / step_count, f"Going back to epoch {epoch}")
    return Factors(model.user_factors, model.item_factors)


def _level_of_chance(train: Ratings, held_out: HeldOut, k: int) -> dict[str, float]:
    """Return the mean scores of random lists, by the metric's key."""
    order_count = min(MOST_RANDOM_ORDERS, 1 + RANDOM_LISTS_WANTED // len(held_out.truth.users))
    results = [held_out.quality(Random(seed).fit(train), k) for seed in range(order_count)]
    means = {}
    for metric in results[0]:
        means[metric] = float(np.mean([result[metric] for result in results]))
    return means


def _measure(model: XCLiMF, train: Ratings, held_out: HeldOut, k: int) -> Epoch:
    """Return the model's loss and quality as they are now."""
    by_user = train.by_user
    pairs = ordered_pairs(by_user.start, by_user.item, by_user.rating, model.user_factors, model.item_factors)
    with np.errstate(over="ignore", invalid="ignore"):  # the scores of a run that is diverging can overflow
        quality = held_out.quality(model, k)
    return Epoch(model.losses[-1], quality["ndcg"], quality["mrr"], pairs)


@kernel
def ordered_pairs(start: Ints, item: Ints, rating: Floats, U: Floats, V: Floats) -> float:
    """Return the share of a user's pairs of unequal ratings that the scores put in order, as a mean over users.

    The ratings of user u are the entries from start[u] up to start[u + 1] of `item` and `rating`.
    """
    sum_of_shares = 0.0
    user_count = 0
    for u in range(len(U)):
        ratings = rating[start[u] : start[u + 1]]
        scores = np.zeros(len(ratings))
        unequal_pairs = 0
        right_pairs = 0
        for i in range(len(ratings)):
            for d in range(U.shape[1]):
                scores[i] += U[u, d] * V[item[start[u] + i], d]
            for k in range(i):  # the earlier items, whose scores are known by now
                rating_gap = ratings[i] - ratings[k]
                score_gap = scores[i] - scores[k]
                if rating_gap != 0:
                    unequal_pairs += 1
                if rating_gap * score_gap > 0:  # the two gaps have the same sign
                    right_pairs += 1
        if unequal_pairs > 0:
            sum_of_shares += right_pairs / unequal_pairs
            user_count += 1
    return sum_of_shares / user_count if user_count > 0 else np.nan
