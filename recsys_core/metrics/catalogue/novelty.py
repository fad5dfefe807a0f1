"""Novelty: how little known the recommended items are, in bits. One that half of the users rated is worth 1."""

import math
from statistics import fmean

import numpy as np

from recsys_core.arrays import Floats, ratio
from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(tops: list[list[str]], train: Ratings) -> float:
    """An item that nobody rated counts as rated once."""
    rated = train.to_frame()
    users, raters = rated["user"].nunique(), rated["item"].value_counts()
    return fmean(fmean(-math.log2(raters.get(item, 1) / users) for item in top) for top in tops if top)


def batched(lists: RankedBatch) -> Scores:
    assert lists.train
    bits: Floats = np.log2(np.count_nonzero(lists.train.user_counts) / lists.train.item_counts[lists.item].clip(1))
    return Scores(ratio(lists.sum_to_k(bits), lists.sum_to_k(np.ones(len(bits)))))


METRIC = Metric(
    "novelty", "Novelty", definition, batched, needs=Needs.CATALOGUE, undefined_with="empty lists", printed=".2f"
)
