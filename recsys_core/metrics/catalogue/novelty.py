"""Novelty: how little known the recommended items are, in bits.

    an item's novelty = -log2(the fraction of users who rated it in the training set)

An item that half of the users rated is worth 1 bit, and one that a quarter rated is worth 2. An item that nobody rated
counts as rated once. A list's novelty is the mean over its items, and the metric is the mean over the lists.
"""

import math
from statistics import fmean

import numpy as np

from recsys_core.arrays import Floats, ratio
from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(top_lists: list[list[str]], train: Ratings) -> float:
    """Return the novelty of the users' lists, exactly as the formula says."""
    ratings = train.to_frame()
    user_count = ratings["user"].nunique()
    rater_counts = ratings["item"].value_counts()
    list_novelties = []
    for top_items in top_lists:
        fractions = [rater_counts.get(item, 1) / user_count for item in top_items]
        if fractions:
            list_novelties.append(fmean(-math.log2(fraction) for fraction in fractions))
    return fmean(list_novelties)


def batched(lists: RankedBatch) -> Scores:
    """Return the novelty of many users' lists at once. The lists lie end to end, with a row for each item."""
    assert lists.train  # a metric of the catalogue is always given the training ratings
    user_count = np.count_nonzero(lists.train.user_counts)
    rater_counts = lists.train.item_counts[lists.item].clip(min=1)  # an item that nobody rated counts as rated once
    bits: Floats = np.log2(user_count / rater_counts)
    list_lengths = lists.sum_to_k(np.ones(len(bits)))
    return Scores(ratio(lists.sum_to_k(bits), list_lengths))


METRIC = Metric(
    key="novelty",
    label="Novelty",
    definition=definition,
    batched=batched,
    needs=Needs.CATALOGUE,
    undefined_with="empty lists",
    number_format=".2f",
)
