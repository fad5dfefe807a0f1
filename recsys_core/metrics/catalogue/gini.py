"""The Gini index: how unevenly the recommendations are spread over the catalogue. 0 is even, and near 1 is one item."""

import numpy as np

from recsys_core.arrays import ratio
from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(tops: list[list[str]], train: Ratings) -> float:
    counts = [sum(item in top for top in tops) for item in train.items]
    return sum(abs(a - b) for a in counts for b in counts) / (2 * len(counts) * sum(counts))


def batched(lists: RankedBatch) -> Scores:
    assert lists.train
    n = len(lists.train.items)
    counts = np.sort(np.bincount(lists.item, minlength=n)).astype(float)
    weights = 2 * np.arange(1, n + 1) - n - 1
    return Scores(ratio(np.array([weights @ counts]), np.array([n * counts.sum()])))


METRIC = Metric(
    "gini", "Gini", definition, batched, needs=Needs.CATALOGUE, lower_is_better=True, undefined_with="empty lists"
)
