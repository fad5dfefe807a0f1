"""Dividing ratings into training and held-out ones. A method says which to train on, and names the result."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256

import numpy as np

from recsys_core.arrays import Flags, Ints, places
from recsys_core.data import Ratings
from recsys_core.messages import InputError, Note, counted

FEW = 200


@dataclass(frozen=True)
class Plan:
    method: str = "share"
    given: int | None = None  # None suits it to the ratings
    share: float = 0.8
    seed: int = 0


def given(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """N random ratings of each user: 10, or fewer where that would leave the typical user little to hold out."""
    count = plan.given or int(np.clip(np.median(ratings.user_counts) * 0.6, 1, 10))
    return shuffled_places(ratings, plan.seed) < count, f"Given {count}"


def share(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """A random share of each user's ratings, with at least one on each side."""
    counts, percent = ratings.user_counts[ratings.user_index], plan.share * 100
    kept = np.clip(np.round(counts * plan.share), 1, np.maximum(counts - 1, 1))
    return shuffled_places(ratings, plan.seed) < kept, f"{percent:.0f}/{100 - percent:.0f}"


@dataclass(frozen=True)
class Method:
    label: str
    choose: Callable[[Ratings, Plan], tuple[Flags, str]]
    reads: tuple[str, ...] = ()  # the fields of the plan that a reader sets for it, besides the seed


METHODS = {
    "given": Method("Given N", given, ("given",)),
    "share": Method("A share", share, ("share",)),
}


@dataclass(frozen=True)
class Split:
    """Two splits are equal if they divide the same content in the same way."""

    train: Ratings = field(compare=False)
    test: Ratings = field(compare=False)
    notes: list[Note] = field(compare=False)
    name: str
    seed: int
    source: str  # the digest of the ratings
    division: str  # and of which ones train

    @property
    def usual_k(self) -> int:
        """10, or fewer where a top 10 would hold most of what the typical user has not seen."""
        return int(np.clip(np.ceil((len(self.train.items) - np.median(self.train.user_counts)) / 2), 2, 10))


def split(ratings: Ratings, plan: Plan) -> Split:
    training, name = METHODS[plan.method].choose(ratings, plan)
    train, test, most, notes = ratings.subset(training), ratings.subset(~training), int(ratings.user_counts.max()), []
    if not len(test):
        fix = "Lower the number given." if most > 1 else "At least one user needs two ratings."
        raise InputError(f"No user has more than {counted(most, 'rating')}, so none can be held out. {fix}")
    if short := int((test.user_counts == 0).sum()):
        notes.append(f"{counted(short, 'user')} had too few ratings to hold any out: trained on, but not scored.")
    if len(test) < FEW:
        notes.append(f"With only {counted(len(test), 'held-out rating')}, much of any score is luck. Try a few seeds.")
    division = sha256(training.data).hexdigest()
    return Split(train, test, list(map(Note, notes)), name, plan.seed, ratings.digest, division)


def shuffled_places(ratings: Ratings, seed: int) -> Ints:
    """Each rating's place, from 0, in a random order of its user's ratings."""
    order = np.lexsort((np.random.default_rng(seed).random(len(ratings)), ratings.user_index))
    place = np.empty_like(order)
    place[order] = places(ratings.user_index[order], len(ratings.users))
    return place
