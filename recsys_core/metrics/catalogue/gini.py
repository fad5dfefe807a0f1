"""The Gini index: how unevenly the recommendations are spread over all the items.

Count the lists that hold each of the n items. Then take every two items a and b, in both orders:

    Gini = the sum of |count of a - count of b| / (2 x n x the sum of the counts)

It is 0 if every item is recommended equally often, and near 1 if one item of many gets all the recommendations.
For example, the counts 0 and 4 give (4 + 4) / (2 x 2 x 4) = 0.5.
"""

from itertools import product

import numpy as np

from recsys_core.arrays import ratio
from recsys_core.data import Ratings
from recsys_core.metrics.base import Metric, Needs, RankedBatch, Scores


def definition(top_lists: list[list[str]], train: Ratings) -> float:
    """Return the Gini index of the users' lists, exactly as the formula says."""
    counts = []
    for item in train.items:
        lists_with_item = [top_items for top_items in top_lists if item in top_items]
        counts.append(len(lists_with_item))
    differences = sum(abs(a - b) for a, b in product(counts, counts))
    return differences / (2 * len(counts) * sum(counts))


def batched(lists: RankedBatch) -> Scores:
    """Return the Gini index without visiting every pair. It is one value for all the users together.

    Once the counts are sorted, the i-th is the larger one in i - 1 pairs, and the smaller one in n - i pairs. So the
    differences add it (i - 1) - (n - i) = 2i - n - 1 times. This takes each pair in one order only, which is half of
    the formula's sum. So the divisor here has no 2.
    """
    assert lists.train  # a metric of the catalogue is always given the training ratings
    n = len(lists.train.items)
    counts = np.bincount(lists.item, minlength=n)  # for each item, the number of lists that hold it
    sorted_counts = np.sort(counts).astype(float)
    i = np.arange(1, n + 1)
    differences = (2 * i - n - 1) @ sorted_counts  # @ multiplies them pair by pair, and adds
    return Scores(ratio(np.array([differences]), np.array([n * sorted_counts.sum()])))


METRIC = Metric(
    key="gini",
    label="Gini",
    definition=definition,
    batched=batched,
    needs=Needs.CATALOGUE,
    lower_is_better=True,
    undefined_with="empty lists",
)
