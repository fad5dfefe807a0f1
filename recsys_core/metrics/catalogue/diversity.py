"""Diversity: how unlike each other the items of one list are, judged by their genres.

    the cosine of two items   = the genres that they share / the square root of (the genres of one x those of the other)
    the distance of two items = 1 - their cosine

Two items with the same genres are at distance 0, and two with none in common are at distance 1. A list's diversity is
the mean distance of its pairs of items, and the metric is the mean over the lists. Items without genres are left out.
"""

import math
from collections.abc import Set
from itertools import chain, combinations
from statistics import fmean

import numpy as np

from recsys_core.arrays import Floats, Ints, ratio
from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def distance(a: Set[str], b: Set[str]) -> float:
    """Return the distance of two items that have these genres."""
    cosine = len(a & b) / math.sqrt(len(a) * len(b))
    return 1 - cosine


def definition(top_lists: list[list[str]], train: Ratings) -> float:
    """Return the diversity of the users' lists, exactly as the formula says."""
    list_diversities = []
    for top_items in top_lists:
        genre_sets = [set(train.genres[item]) for item in top_items if train.genres.get(item)]
        distances = [distance(a, b) for a, b in combinations(genre_sets, 2)]
        if distances:
            list_diversities.append(fmean(distances))
    return fmean(list_diversities)


def directions(ratings: Ratings, items: Ints) -> tuple[Floats, Ints]:
    """Return a table with a genre vector for each distinct item, and the row of that table for each of `items`.

    A vector has a column for each genre. Its length is 1, so the dot product of two vectors is the cosine of their
    items. The vector of an item without genres is all 0.
    """
    distinct_items, rows = np.unique(items, return_inverse=True)
    genres_by_row = [ratings.genres.get(ratings.items[item], ()) for item in distinct_items]
    all_genres = sorted(set(chain.from_iterable(genres_by_row)))
    column_of = {genre: column for column, genre in enumerate(all_genres)}

    vectors = np.zeros((len(distinct_items), len(all_genres)))
    for row, genres in enumerate(genres_by_row):
        for genre in genres:
            vectors[row, column_of[genre]] = 1 / math.sqrt(len(genres))
    return vectors, rows.reshape(items.shape)


def batched(lists: RankedBatch) -> Scores:
    """Return the diversity of many users' lists at once, without visiting every pair.

    For two genre vectors a and b, each of length 1, the squared length of a + b is 1 + 1 + 2 x their cosine. In the
    same way, the squared length of the sum of n vectors is n + 2 x the sum of the cosines of all their pairs.
    So the mean cosine is (the squared length - n) / (n (n - 1)).
    """
    from scipy.sparse import csr_array  # only now, so that the lessons on metrics never wait for it

    assert lists.train  # a metric of the catalogue is always given the training ratings
    vectors, vector_rows = directions(lists.train, lists.item)
    # This matrix has a row for each user and a column for each distinct item, with 1 where their top k holds it.
    # It is sparse: csr_array takes the entries, with the row and the column of each, and all other cells are 0.
    entries = np.where(lists.rank <= lists.conventions.last_rank, 1.0, 0.0)
    in_top_k = csr_array((entries, (lists.user, vector_rows)), shape=(lists.judged.count, len(vectors)))

    has_genres = vectors.any(axis=1)
    n = in_top_k @ has_genres  # for each user, the number of items that have genres
    summed_vectors = in_top_k @ vectors  # for each user, the sum of those items' vectors
    squared_length = np.square(summed_vectors).sum(axis=1)
    mean_cosine = ratio(squared_length - n, n * (n - 1))
    return Scores((1 - mean_cosine).clip(min=0))  # rounding could take it just below 0


METRIC = Metric(
    key="diversity",
    label="Diversity",
    definition=definition,
    batched=batched,
    needs=Needs.CATALOGUE,
    undefined_with="items that have no genres, or lists of one item",
)
