"""Coverage: the fraction of the catalogue that is recommended to anyone. The catalogue is all the items.

    coverage = the number of different items in the users' top k lists / the number of items

For example, the lists (A, B) and (B, C) cover 3/5 of a catalogue of five items.
"""

import numpy as np

from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(top_lists: list[list[str]], train: Ratings) -> float:
    """Return the coverage of the users' lists, exactly as the formula says."""
    recommended: set[str] = set()
    for top_items in top_lists:
        recommended.update(top_items)
    return len(recommended) / len(train.items)


def batched(lists: RankedBatch) -> Scores:
    """Return the coverage, with NumPy. It is one value for all the users together."""
    assert lists.train  # a metric of the catalogue is always given the training ratings
    recommended = np.unique(lists.item)
    coverage = len(recommended) / len(lists.train.items)
    return Scores(np.array([coverage]))


METRIC = Metric(
    key="coverage",
    label="Coverage",
    definition=definition,
    batched=batched,
    needs=Needs.CATALOGUE,
    number_format=".1%",
)
