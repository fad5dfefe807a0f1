"""Coverage: the share of the catalogue that reaches anyone's list."""

import numpy as np

from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(tops: list[list[str]], train: Ratings) -> float:
    return len({item for top in tops for item in top}) / len(train.items)


def batched(lists: RankedBatch) -> Scores:
    assert lists.train
    return Scores(np.array([np.unique(lists.item).size / len(lists.train.items)]))


METRIC = Metric("coverage", "Coverage", definition, batched, needs=Needs.CATALOGUE, printed=".1%")
