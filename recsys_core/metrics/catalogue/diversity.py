"""Diversity: how unlike each other the items of one list are, by their genres. Items without any are passed over."""

import math
from itertools import combinations
from statistics import fmean

import numpy as np

from recsys_core.arrays import Floats, Ints, ratio
from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(tops: list[list[str]], train: Ratings) -> float:
    def distance(a: set[str], b: set[str]) -> float:
        return 1 - len(a & b) / math.sqrt(len(a) * len(b))

    lists = [[set(train.genres[item]) for item in top if train.genres.get(item)] for top in tops]
    return fmean(fmean(distance(*pair) for pair in combinations(each, 2)) for each in lists if len(each) > 1)


def directions(ratings: Ratings, items: Ints) -> tuple[Floats, Ints]:
    """A vector of length 1 for each distinct item, and the row of each of `items` among them.

    The dot product of two is the cosine of their genres.
    """
    distinct, rows = np.unique(items, return_inverse=True)
    genres = [ratings.genres.get(ratings.items[item], ()) for item in distinct]
    column = {genre: place for place, genre in enumerate(sorted(set().union(*genres)))}
    vectors = np.zeros((len(distinct), len(column)))
    for vector, own in zip(vectors, genres):
        for genre in own:
            vector[column[genre]] = 1 / math.sqrt(len(own))
    return vectors, rows.reshape(items.shape)


def batched(lists: RankedBatch) -> Scores:
    """The square of a list's summed vectors holds each item's 1, and each pair's cosine twice."""
    from scipy.sparse import csr_array  # only now, so that the lessons on metrics never wait for it

    assert lists.train
    vectors, rows = directions(lists.train, lists.item)
    is_inside = (lists.rank <= lists.conventions.last_rank).astype(float)
    holds = csr_array((is_inside, (lists.user, rows)), shape=(lists.judged.count, len(vectors)))
    known, square = holds @ vectors.any(axis=1), np.square(holds @ vectors).sum(axis=1)
    return Scores((1 - ratio(square - known, known * (known - 1))).clip(0))


LACK = "items that have no genres, or lists of one item"
METRIC = Metric("diversity", "Diversity", definition, batched, needs=Needs.CATALOGUE, undefined_with=LACK)
