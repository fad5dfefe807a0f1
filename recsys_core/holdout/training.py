"""A training run as the app shows it: each epoch's loss beside what the model is worth on held-out ratings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.errors import InputError
from recsys_core.examples.kinds import Example
from recsys_core.holdout import baselines
from recsys_core.holdout.scoring import HeldOut
from recsys_core.holdout.split import Split, split_for, usual_k
from recsys_core.jit import is_compiled, kernel
from recsys_core.ratings import Ratings
from recsys_core.xclimf import original, repaired
from recsys_core.xclimf.model import XCLiMF
from recsys_core.xclimf.objectives import OBJECTIVES, Settings

LIVE_CELLS = 25_000_000  # scores to compute after each epoch
SMALL = 2_000  # with fewer training ratings, the original needs many more epochs to leave its flat start


@dataclass(frozen=True)
class Setup:
    """Everything that determines a run."""

    split: Split
    objective: str
    settings: Settings
    seed: int

    @property
    def size(self) -> int:
        train = self.split.train
        return 8 * self.settings.factors * (len(train.users) + len(train.items)) + 100 * len(train)

    def model(self) -> XCLiMF:
        return XCLiMF(objective=self.objective, seed=self.seed, **vars(self.settings))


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


@dataclass(frozen=True)
class Run:
    k: int
    references: dict[str, dict[str, float]]  # the baselines' NDCG and MRR
    notes: list[str]
    epochs: tuple[Epoch, ...] = ()  # the first is from before training
    status: str | None = None
    factors: Factors | None = None  # the latest


def setup_for(ratings: Ratings, example: Example) -> Setup:
    """Fills in the settings that the example leaves empty, and enforces the limits."""
    parts, objective = split_for(ratings, example), example["objective"]
    usual = usual_settings(parts.train, objective)
    chosen = {name: example[name] for name in ("factors", "learning_rate", "regularization", "tolerance")}
    chosen |= {"max_epochs": example["epochs"], "pair_term": example["pair_term"] or objective != "original"}
    settings = replace(usual, **{name: value for name, value in chosen.items() if value is not None})
    check_budget(parts.train, settings.factors)
    return Setup(parts, objective, settings, example["seed"])


def usual_settings(train: Ratings, objective: str) -> Settings:
    settings = OBJECTIVES[objective].defaults(train)
    if objective == "original":  # long enough to show what it learns, and what it then loses
        epochs = 200 if len(train) < SMALL else 60
        return replace(settings, factors=10, regularization=0.001, tolerance=None, max_epochs=epochs)
    return settings


def preset(name: str, ratings: Ratings, example: Example) -> Example:
    """The changes to the example that show one way in which training goes well or badly on these ratings."""
    usual = usual_settings(split_for(ratings, example).train, "original")
    changes: dict[str, Example] = {
        "usual": {},
        "lift": {"pair_term": False},
        "repaired": {"objective": "repaired"},
        "slow": {"learning_rate": max(1e-6, float(f"{usual.learning_rate / 100:.1g}"))},
        "diverge": {"learning_rate": float(f"{usual.learning_rate * 200:.1g}")},
        "long": {"epochs": 5 * (usual.max_epochs or 1)},
    }
    empty = dict.fromkeys(("factors", "learning_rate", "regularization", "epochs", "tolerance"))
    return empty | {"objective": "original", "pair_term": True} | changes[name]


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


def train(setup: Setup) -> Iterator[Run]:
    ratings, model = setup.split.train, setup.model()
    held, k = HeldOut(ratings, setup.split.test, setup.seed, LIVE_CELLS), usual_k(ratings)
    # On few users one random order is mostly luck, so the level of chance is a mean of several.
    draws = [held.quality(baselines.random(ratings, seed), k) for seed in range(min(50, 1 + 500 // len(held.users)))]
    references = {
        "Popularity": held.quality(baselines.popularity(ratings), k),
        "Random": {metric: float(np.mean([draw[metric] for draw in draws])) for metric in draws[0]},
    }
    run, rows = Run(k, references, setup.split.notes + held.notes), ratings.by_user
    for _ in model._epochs(ratings):
        if len(model.losses) > len(run.epochs):  # an epoch that overflowed left nothing to measure
            U, V = model.user_factors, model.item_factors
            pairs = ordered_pairs(rows.start, rows.item, rows.rating, U, V)
            with np.errstate(over="ignore", invalid="ignore"):
                epoch = Epoch(model.losses[-1], pairs=pairs, **held.quality(model._scores, k))
            run = replace(run, epochs=(*run.epochs, epoch), factors=Factors(U, V))
        yield replace(run, status=model.status)


def is_ready(setup: Setup) -> bool:
    """Whether this process has compiled the objective's kernels."""
    return is_compiled(original.epoch if setup.objective == "original" else repaired.epoch)


def has_collapsed(epochs: Sequence[Epoch]) -> bool:
    """Whether NDCG has lost a fifth of its peak while the loss went on falling."""
    peak = max(epochs, key=lambda epoch: epoch.ndcg, default=None)
    return bool(peak and epochs[-1].ndcg < 0.8 * peak.ndcg and epochs[-1].loss < peak.loss)


def replay(setup: Setup, epoch: int) -> Iterator[tuple[float, str] | Factors]:
    """The factors after an earlier epoch. Runs are seeded, so none has to keep them all."""
    model = setup.model()
    for done, _ in enumerate(islice(model._epochs(setup.split.train), epoch + 1)):
        yield done / (epoch + 1), f"Going back to epoch {epoch}"
    yield Factors(model.user_factors, model.item_factors)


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
