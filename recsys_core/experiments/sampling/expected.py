"""The value that a metric is expected to have when the relevant item is ranked among a few sampled negatives.

Each user has one relevant item. Negatives are other items, sampled with replacement. If the item's rank is 3 among 5
items, a negative is ranked above it with the probability 2/4. The number of such negatives is binomial, and the sampled
rank is that number plus 1. So the expected value is a sum over the sampled ranks, and no simulation is needed.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Floats, Ints

RECALL_CUTOFF = 10
# A probability is kept just inside 0 and 1, since the logarithm of 0 has no value.
LOWEST_CHANCE = 1e-300
HIGHEST_CHANCE = 1 - 1e-16


@dataclass(frozen=True)
class RankMetric:
    """A metric of a list that has one relevant item, so that it depends only on that item's rank r among n items."""

    label: str
    latex: str  # in terms of r and n
    value: Callable[[Ints | Floats, Ints | int], Floats]  # takes an array of ranks, and n
    last_rank: int | None = None  # the last rank with a value above 0
    uses_n: bool = False  # whether it depends on the number of items that are ranked


def _average_precision(ranks: Ints | Floats, items: Ints | int) -> Floats:
    return np.asarray(1 / ranks)


def _ndcg(ranks: Ints | Floats, items: Ints | int) -> Floats:
    return np.asarray(1 / np.log2(ranks + 1))


def _recall(ranks: Ints | Floats, items: Ints | int) -> Floats:
    return np.where(ranks <= RECALL_CUTOFF, 1.0, 0.0)


def _auc(ranks: Ints | Floats, items: Ints | int) -> Floats:
    return np.asarray((items - ranks) / (items - 1))


RANK_METRICS = {
    "map": RankMetric("AP", "1 / r", _average_precision),
    "ndcg": RankMetric("NDCG", r"1 / \log_2 (r + 1)", _ndcg),
    "recall": RankMetric("Recall@10", r"[r \le 10]", _recall, last_rank=RECALL_CUTOFF),
    "auc": RankMetric("AUC", r"\frac{n - r}{n - 1}", _auc, uses_n=True),
}


def rank_chances(beat_chances: Floats, negatives: int, last_rank: int | None = None) -> Floats:
    """Return the probability of each sampled rank from 1 to `last_rank`, in a row for each user.

    `beat_chances` has each user's probability p that a negative is above their relevant item. The probability that j
    of m negatives are above it is (m choose j) p^j (1 - p)^(m - j). That is calculated in logarithms, or it overflows.
    """
    log_factorials = np.append(0, np.log(np.arange(1, negatives + 1)).cumsum())  # of 0, 1, ..., m
    above = np.arange(negatives + 1)  # j
    if last_rank is not None:
        above = above[:last_rank]
    below = negatives - above  # m - j
    log_ways = log_factorials[negatives] - log_factorials[above] - log_factorials[below]
    p = beat_chances.clip(LOWEST_CHANCE, HIGHEST_CHANCE)[:, np.newaxis]  # a column, with a row for each user
    log_chances = log_ways + above * np.log(p) + below * np.log1p(-p)  # log1p(-p) is log(1 - p), more accurately
    return np.asarray(np.exp(log_chances))


def expected_values(metric: RankMetric, ranks: Ints, items: Ints | int, negatives: int) -> Floats:
    """Return each user's expected sampled metric, given the true rank of their relevant item among all `items`."""
    other_items = np.maximum(items - 1, 1)
    chances = rank_chances((ranks - 1) / other_items, negatives, metric.last_rank)
    sampled_ranks = np.arange(1, chances.shape[1] + 1)
    value_at_each_rank = metric.value(sampled_ranks, negatives + 1)
    return np.asarray(chances @ value_at_each_rank)  # for each user, the sum of probability x value
