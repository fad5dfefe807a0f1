"""A run on real ratings, an epoch at a time.

    for run in train(Setup(split, "original", tuned_settings(split.train, "original"))):
        print(run.epochs[-1].loss, run.epochs[-1].ndcg)

Every epoch's vectors would take too much memory. So a frame keeps only what a page shows: lists of items.
"""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import NO_ITEM, HeldOut
from recsys_core.jit import kernel
from recsys_core.messages import finish
from recsys_core.recommenders.descent.model import DescentModel
from recsys_core.recommenders.popularity import Popularity
from recsys_core.recommenders.random import Random
from recsys_core.training.run import LIST_LENGTH, Epoch, Factors, Run, Setup

# With few users, the score of one random order is mostly luck. So the score of chance is a mean over several orders:
# enough to give about RANDOM_LISTS_WANTED lists in all.
RANDOM_LISTS_WANTED = 500
MOST_RANDOM_ORDERS = 50


@dataclass(frozen=True)
class ItemLists:
    """A short list of items for each of some users or items, best first."""

    owners: Ints  # the user or the item that each row belongs to
    items: Ints  # NO_ITEM fills the end of a list that has run out
    values: Floats  # what the items are sorted by

    def of(self, owner: int) -> tuple[Ints, Floats]:
        """Return the items in the list of one of the owners, and their values."""
        (row,) = np.flatnonzero(self.owners == owner)
        is_filled = self.items[row] != NO_ITEM
        return self.items[row, is_filled], self.values[row, is_filled]


@dataclass(frozen=True)
class Lists:
    """What is kept of the model after one epoch."""

    top_tens: ItemLists  # of some of the scored users, by score
    neighbours: ItemLists  # of each of the most-rated items, among those items, by the cosine of their vectors
    raters: float  # how many training ratings a recommended item has, as a mean over all the scored users' top tens


def train(setup: Setup, earlier: Run[Lists] | None = None) -> Generator[Run[Lists], None, None]:
    """Train a model, and yield the run so far: before training, and then after each epoch.

    `earlier` is a part of a run whose epochs are known to be the first ones of this run. They are not measured again.
    """
    split = setup.split
    held_out = HeldOut(split.train, split.test, split.seed, most_cells=limits.SCORES_AN_EPOCH)
    k = split.usual_k
    if earlier:
        run = replace(earlier, status=None, factors=None)
    else:
        popularity = held_out.quality(Popularity().fit(split.train), k)
        run = Run(k, popularity, _level_of_chance(split.train, held_out, k), split.notes + held_out.notes)

    for model in setup.epochs():
        has_new_loss = len(model.losses) > len(run.epochs)  # an epoch that overflowed left nothing to measure
        if has_new_loss:
            with np.errstate(over="ignore", invalid="ignore"):  # the scores of a run that is diverging can overflow
                epoch, frame = _measure(model, held_out, k)
            run = replace(run, epochs=(*run.epochs, epoch), frames=(*run.frames, frame))
        is_latest = len(model.losses) == len(run.epochs)
        factors = Factors(model.user_factors, model.item_factors) if is_latest else None
        yield replace(run, status=model.status, factors=factors)


def _level_of_chance(train: Ratings, held_out: HeldOut, k: int) -> dict[str, float]:
    """Return the mean scores of random lists, by the metric's key."""
    order_count = min(MOST_RANDOM_ORDERS, 1 + RANDOM_LISTS_WANTED // len(held_out.truth.users))
    results = [held_out.quality(Random(seed).fit(train), k) for seed in range(order_count)]
    means = {}
    for metric in results[0]:
        means[metric] = float(np.mean([result[metric] for result in results]))
    return means


def _measure(model: DescentModel, held_out: HeldOut, k: int) -> tuple[Epoch, Lists]:
    """Return the model's loss, its quality and its lists, as they are now."""
    train = held_out.train
    by_user = train.by_user
    pairs = ordered_pairs(by_user.start, by_user.item, by_user.rating, model.user_factors, model.item_factors)
    output = finish(held_out.ask(model, LIST_LENGTH))
    quality = held_out.quality_of(output, k)
    epoch = Epoch(model.losses[-1], quality["ndcg"], quality["mrr"], pairs)

    items = output.items["unseen"]
    kept = slice(limits.WATCHED_USERS)
    top_tens = ItemLists(held_out.users[kept], items[kept].copy(), output.scores["unseen"][kept].astype(np.float32))
    recommended = items[items != NO_ITEM]
    raters = float(train.item_counts[recommended].mean()) if len(recommended) > 0 else 0.0
    return epoch, Lists(top_tens, _neighbours(model.item_factors, train), raters)


def _neighbours(V: Floats, train: Ratings) -> ItemLists:
    """Return, for each of the most-rated items, those of them whose vectors point most nearly the same way.

    An item with few ratings has hardly moved from its random start, so its direction would mean nothing.
    """
    most_rated = np.argsort(-train.item_counts, kind="stable")[: limits.WATCHED_ITEMS].copy()  # frees the rest
    vectors = V[most_rated].astype(float)
    directions = np.nan_to_num(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, -np.inf)  # an item is not its own neighbour
    nearest = np.argsort(-cosines, axis=1)[:, : min(LIST_LENGTH, len(most_rated) - 1)]
    nearest_cosines = np.take_along_axis(cosines, nearest, axis=1)
    return ItemLists(most_rated, most_rated[nearest].astype(np.int32), nearest_cosines.astype(np.float32))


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
