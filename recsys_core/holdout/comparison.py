"""Several recommenders on one split. Training is done once; every protocol is then read off the stored lists."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.holdout import baselines
from recsys_core.holdout.scoring import CANDIDATES, HeldOut, TopLists, joined
from recsys_core.holdout.split import Split
from recsys_core.holdout.training import check_budget
from recsys_core.ratings import Ratings
from recsys_core.xclimf.model import XCLiMF
from recsys_core.xclimf.objectives import Repaired

ORIGINAL, REPAIRED = "xCLiMF, original", "xCLiMF, repaired (our variant)"
MODELS = ("Random", "Popularity", "Bias", "Item-kNN", ORIGINAL, REPAIRED)
PREDICT_RATINGS = ("Bias", "Item-kNN")
DEPTH = 50  # the largest k
MOST_CELLS, MOST_USERS = 100_000_000, 10_000


@dataclass(frozen=True)
class Comparison:
    held: HeldOut
    tops: dict[tuple[str, str], TopLists]  # by model and kind of candidates
    errors: dict[str, Floats]  # for each held-out rating, from the models that predict ratings
    notes: list[str]


Progress = tuple[float, str]


def compare(parts: Split, seed: int) -> Iterator[Progress | Comparison]:
    """Yields the share done and what is under way, and last the result. Models see `parts.train` and nothing else."""
    train = parts.train
    check_budget(train, Repaired.defaults(train).factors)
    held = HeldOut(train, parts.test, seed, min(MOST_CELLS, MOST_USERS * len(train.items)))
    notes, scorers = parts.notes + held.notes, {}
    yield 0.0, "Training the baselines"
    scorers["Random"], scorers["Popularity"] = baselines.random(train, seed), baselines.popularity(train)
    scorers["Bias"], scorers["Item-kNN"] = baselines.bias(train), baselines.item_knn(train)
    for name, objective, done in ((ORIGINAL, "original", 0.1), (REPAIRED, "repaired", 0.4)):
        model = XCLiMF(objective=objective, tolerance=None, seed=seed)
        yield from _fit(model, train, name, done)
        scorers[name] = model._scores
        if model.status == "diverged":
            notes.append(f"{name} diverged on these ratings. Its last finite factors are scored.")

    blocks: dict[tuple[str, str], list[TopLists]] = {(name, kind): [] for name in MODELS for kind in CANDIDATES}
    errors: dict[str, Floats] = {name: np.empty(len(held.rating)) for name in PREDICT_RATINGS}
    first = 0
    for users in held.blocks():
        yield 0.7 + 0.3 * first / len(held.users), "Ranking each user's candidates"
        allowed = {kind: held.candidates(users, kind) for kind in CANDIDATES}
        here = (held.row >= first) & (held.row < first + len(users))
        for name, scorer in scorers.items():
            scores = scorer(users)
            for kind in CANDIDATES:
                blocks[name, kind].append(held.best(scores, allowed[kind], DEPTH))
            if name in errors:
                predicted = scores[held.row[here] - first, held.item[here]].clip(train.scale.low, train.scale.high)
                errors[name][here] = predicted - held.rating[here]
        first += len(users)
    yield Comparison(held, {key: joined(tops) for key, tops in blocks.items()}, errors, notes)


def _fit(model: XCLiMF, train: Ratings, name: str, done: float) -> Iterator[Progress]:
    epochs = model._settings(train).max_epochs or 1
    for epoch, _ in enumerate(model._epochs(train)):
        yield done + 0.3 * epoch / epochs, f"Training {name}"
