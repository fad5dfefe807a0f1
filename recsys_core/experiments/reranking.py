"""Choosing each user's top k anew from a model's longer list, for variety or against popularity. Nothing is trained."""

from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import HeldOut, ModelOutput
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions
from recsys_core.metrics.catalogue.diversity import directions

USERS_AT_ONCE = 1_000
BANDS = (0.01, 0.1)  # where the head and the middle of the catalogue end


def reranked(train: Ratings, items: Ints, scores: Floats, k: int, variety: float, rarity: float) -> Ints:
    """A row of `items` for each user, best first, which may end in -1.

    A score is divided by (ratings + 1)^rarity, and scaled so that the user's best is 1. Each pick is then the item
    with the most (1 - variety) score - variety likeness, its likeness being the greatest to any picked before.
    """
    is_open, users = items >= 0, np.arange(len(items))
    worth = np.where(is_open, scores, 0)
    worth = (worth - worth.min(axis=1, keepdims=True).clip(max=0)) / (train.item_counts[items] + 1.0) ** rarity
    worth /= np.where(is_open, worth, 0).max(axis=1, keepdims=True).clip(1e-300)
    vectors, rows = directions(train, items)
    genres, likeness, picks = vectors[rows], np.zeros(items.shape), []
    for _ in range(min(k, items.shape[1])):
        best = np.where(is_open, (1 - variety) * worth - variety * likeness, -np.inf).argmax(axis=1)
        picks.append(np.where(is_open[users, best], items[users, best], -1))
        is_open[users, best] = False
        likeness = np.maximum(likeness, np.einsum("uig,ug->ui", genres, genres[users, best]))
    return np.stack(picks, axis=1)


@dataclass(frozen=True)
class Outcome:
    lists: Ints
    values: dict[str, float]  # by metric
    typical: int  # the user with the median NDCG


def outcome(held: HeldOut, output: ModelOutput, conventions: Conventions, variety: float, rarity: float) -> Outcome:
    items, scores, k = output.items["unseen"], output.scores["unseen"], conventions.k or 10
    blocks = [slice(first, first + USERS_AT_ONCE) for first in range(0, len(items), USERS_AT_ONCE)]
    lists = np.vstack([reranked(held.train, items[rows], scores[rows], k, variety, rarity) for rows in blocks])
    matched = held.match(ModelOutput({"unseen": lists}, {"unseen": np.zeros(lists.shape)}, None), "unseen", k)
    conventions = replace(conventions, ties="input")
    keys = "ndcg", "diversity", "novelty", "coverage", "gini"
    scored = {key: matched.raw(METRICS[key], conventions) for key in keys}
    typical = np.argsort(scored["ndcg"].per_user, kind="stable")[len(lists) // 2]
    return Outcome(lists, {key: each.mean for key, each in scored.items()}, int(typical))


def band_ends(train: Ratings) -> list[int]:
    """How many of the most-rated items make the head, and the head and the middle."""
    head = max(1, round(BANDS[0] * len(train.items)))
    return [head, max(head + 1, round(BANDS[1] * len(train.items)))]


def band_shares(train: Ratings, items: Ints) -> Floats:
    """The shares of these items that are from the head, the middle and the tail of the catalogue."""
    place = np.argsort(np.argsort(-train.item_counts, kind="stable"))
    bands = np.digitize(place[items[items >= 0]], band_ends(train))
    return np.asarray(np.bincount(bands, minlength=3) / max(len(bands), 1))
