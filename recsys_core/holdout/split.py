"""Dividing each user's ratings into training and held-out ones."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from recsys_core.arrays import places
from recsys_core.errors import InputError, counted
from recsys_core.examples.kinds import Example
from recsys_core.ratings import Ratings

FEW = 200


@dataclass(frozen=True)
class Split:
    """Two splits are equal if they divide the same content in the same way."""

    train: Ratings = field(compare=False)
    test: Ratings = field(compare=False)
    notes: list[str] = field(compare=False)
    name: str
    source: tuple[str, int]  # the digest of the ratings, and the seed


def split(ratings: Ratings, *, given: int | None = None, share: float = 0.8, seed: int = 0) -> Split:
    """Trains on `given` random ratings of each user or, without it, on a `share` of them."""
    counts = ratings.user_counts
    kept = np.minimum(counts, given) if given else np.clip(np.round(counts * share), 1, np.maximum(counts - 1, 1))
    order = np.lexsort((np.random.default_rng(seed).random(len(ratings)), ratings.user_index))
    place = np.empty_like(order)
    place[order] = places(ratings.user_index[order], len(counts))
    training = place < kept[ratings.user_index]
    if training.all():
        fix = "Lower the number given." if counts.max() > 1 else "At least one user needs two ratings."
        raise InputError(
            f"No user has more than {counted(int(counts.max()), 'rating')}, so none can be held out. {fix}"
        )
    notes = []
    if short := int((kept >= counts).sum()):
        notes.append(f"{counted(short, 'user')} had too few ratings to hold any out: trained on, but not scored.")
    if (held_out := int((~training).sum())) < FEW:
        notes.append(f"With only {counted(held_out, 'held-out rating')}, much of any score is luck. Try a few seeds.")
    name = f"Given {given}" if given else f"{share * 100:.0f}/{100 - share * 100:.0f}"
    return Split(ratings.subset(training), ratings.subset(~training), notes, name, (ratings.digest, seed))


_recent_split = lru_cache(maxsize=8)(split)


def split_for(ratings: Ratings, example: Example) -> Split:
    """The split that a page's controls ask for."""
    if example["split"] == "given":
        return _recent_split(ratings, given=example["given"] or usual_given(ratings), seed=example["seed"])
    return _recent_split(ratings, share=example["share"] / 100, seed=example["seed"])


def usual_given(ratings: Ratings) -> int:
    """10, or fewer where that would leave the typical user little to hold out."""
    return int(np.clip(np.median(ratings.user_counts) * 0.6, 1, 10))


def usual_k(train: Ratings) -> int:
    """10, or fewer where a top 10 would hold most of what the typical user has not seen."""
    return int(np.clip(np.ceil((len(train.items) - np.median(train.user_counts)) / 2), 2, 10))
