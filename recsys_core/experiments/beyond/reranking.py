"""Re-ranking: choosing each user's top k again from a model's longer list, for variety or against popularity.

Nothing is trained. Two settings from 0 to 1 give up some accuracy: `variety` avoids items that are like those already
chosen (maximal marginal relevance), and `rarity` lowers the scores of items that many users have rated.
"""

from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import HeldOut, ModelOutput
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions
from recsys_core.metrics.catalogue.diversity import directions

NO_ITEM = -1  # fills the end of a list that is too short
USUAL_K = 10
USERS_AT_ONCE = 1_000  # keeps the array of genres small
TINY = 1e-300  # in place of 0, as a divisor
SCORED_METRICS = ("ndcg", "diversity", "novelty", "coverage", "gini")

# The catalogue has three bands. The head is the most-rated 1% of items, the middle ends at 10%, and the tail follows.
HEAD_SHARE = 0.01
MIDDLE_SHARE = 0.1


@dataclass(frozen=True)
class RerankedLists:
    lists: Ints  # a row of items for each user
    values: dict[str, float]  # by the key of each metric
    typical: int  # the row of the user with the median NDCG


def rerank_and_score(
    held: HeldOut, output: ModelOutput, conventions: Conventions, variety: float, rarity: float
) -> RerankedLists:
    """Re-rank a model's lists of unseen items, and score the new lists against the test ratings."""
    items = output.items["unseen"]
    scores = output.scores["unseen"]
    k = conventions.k or USUAL_K
    blocks = []
    for start in range(0, len(items), USERS_AT_ONCE):
        rows = slice(start, start + USERS_AT_ONCE)
        blocks.append(rerank(held.train, items[rows], scores[rows], k, variety, rarity))
    lists = np.vstack(blocks)

    # The new lists have an order but no scores. So all scores are 0, and ties keep the order in which they are given.
    new_output = ModelOutput(items={"unseen": lists}, scores={"unseen": np.zeros(lists.shape)}, pairs=None)
    in_given_order = replace(conventions, ties="input")
    matched = held.match(new_output, "unseen", k)  # the lists, joined to the test ratings
    results = {key: matched.raw(METRICS[key], in_given_order) for key in SCORED_METRICS}

    users_by_ndcg = np.argsort(results["ndcg"].per_user, kind="stable")
    median_user = int(users_by_ndcg[len(lists) // 2])
    return RerankedLists(lists, {key: result.mean for key, result in results.items()}, median_user)


def rerank(train: Ratings, items: Ints, scores: Floats, k: int, variety: float, rarity: float) -> Ints:
    """Return each user's new top k. `items` and `scores` have a row for each user, which may end in NO_ITEM.

    The items are picked one at a time, for all users at once. Each pick is the item with the highest
    (1 - variety) x relevance - variety x likeness, where likeness is its greatest cosine with any item picked before.
    """
    users = np.arange(len(items))
    relevance = _relevance(train, items, scores, rarity)
    # Each item has a vector of its genres, of length 1. So the dot product of two vectors is their cosine.
    vectors, vector_rows = directions(train, items)
    genres = vectors[vector_rows]  # users x items x genres

    is_available = items != NO_ITEM
    likeness = np.zeros(items.shape)
    picks = []
    for _ in range(min(k, items.shape[1])):
        merit = (1 - variety) * relevance - variety * likeness
        best = np.where(is_available, merit, -np.inf).argmax(axis=1)  # for each user, the column of the pick
        picks.append(np.where(is_available[users, best], items[users, best], NO_ITEM))
        is_available[users, best] = False
        # For each user u and item i, multiply the item's vector by that of the user's pick, and sum over the genres g.
        cosines = np.einsum("uig,ug->ui", genres, genres[users, best])
        likeness = np.maximum(likeness, cosines)
    return np.stack(picks, axis=1)


def _relevance(train: Ratings, items: Ints, scores: Floats, rarity: float) -> Floats:
    """Return each score divided by (the item's number of ratings + 1)^rarity. Each user's best is scaled to 1."""
    is_item = items != NO_ITEM
    relevance = np.where(is_item, scores, 0)
    # Dividing would raise a negative score, so a row that has any is first shifted up to start at 0.
    lowest = relevance.min(axis=1, keepdims=True)  # keepdims makes it a column, with a value for each user
    relevance = relevance - lowest.clip(max=0)
    relevance = relevance / (train.item_counts[items] + 1.0) ** rarity
    best = np.where(is_item, relevance, 0).max(axis=1, keepdims=True)
    return np.asarray(relevance / best.clip(min=TINY))


def band_ends(train: Ratings) -> list[int]:
    """Return how many of the most-rated items make the head of the catalogue, and how many the head and the middle."""
    head_end = max(1, round(HEAD_SHARE * len(train.items)))
    middle_end = max(head_end + 1, round(MIDDLE_SHARE * len(train.items)))
    return [head_end, middle_end]


def band_shares(train: Ratings, items: Ints) -> Floats:
    """Return the fractions of these items that come from the head, the middle and the tail of the catalogue."""
    most_rated_first = np.argsort(-train.item_counts, kind="stable")
    popularity_rank = np.argsort(most_rated_first)  # of each item, from 0
    real_items = items[items != NO_ITEM]
    bands = np.digitize(popularity_rank[real_items], band_ends(train))  # 0 for the head, 1 the middle and 2 the tail
    return np.asarray(np.bincount(bands, minlength=3) / max(len(bands), 1))
