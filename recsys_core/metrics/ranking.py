"""The ranking metrics, a value for each user. Averages over tied orders are in closed form."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.arrays import Floats, Ints, places, ratio, totals
from recsys_core.errors import InputError
from recsys_core.metrics.lists import RankedLists


def precision(lists: RankedLists) -> Floats:
    length = np.bincount(lists.user, minlength=lists.judged.count).clip(1)
    return hits(lists) / (length if lists.rules.k is None else float(lists.rules.k))


def recall(lists: RankedLists) -> Floats:
    return ratio(hits(lists), relevant_count(lists))


def average_precision(lists: RankedLists) -> Floats:
    return ratio(precision_sum(lists), relevant_count(lists))


def precision_sum(lists: RankedLists) -> Floats:
    """The precisions at the ranks that hold a relevant item, added up."""
    relevant, size = lists.relevant, lists.tie_size
    in_tie = lists.tie_total(relevant)
    earlier: Ints = np.cumsum(relevant) - relevant
    before_tie = earlier[lists.tie_start] - earlier[np.arange(len(earlier)) - (lists.rank - 1)]
    # Given a hit at this place, the tie's other hits are spread evenly over its other places.
    hits = before_tie + 1 + lists.tie_place * (in_tie - 1) / np.maximum(size - 1, 1)
    return lists.sum_to_k(in_tie / size * hits / lists.rank)


def reciprocal_rank(lists: RankedLists) -> Floats:
    # A reader who has met no hit yet finds all of the tie's hits among its remaining places.
    chance = np.minimum(1, lists.tie_total(lists.relevant) / (lists.tie_size - lists.tie_place))
    return _expected_reciprocal(lists, chance)


def err(lists: RankedLists) -> Floats:
    return _expected_reciprocal(lists, stop_chances(lists))


def ndcg(lists: RankedLists) -> Floats:
    rules, judged = lists.rules, lists.judged
    worth = rules.gains(judged.rating)
    unit = max(worth.max(initial=0), 1)  # keeps the sums finite
    gains = lists.tie_total(rules.gains(lists.rating) / unit) / lists.tie_size
    order = np.lexsort((-worth, judged.user))
    user = judged.user[order]
    rank = places(user, judged.count) + 1
    ideal = worth[order] / unit * rules.discounts(rank) * (rank <= (rules.k or np.inf))
    dcg = lists.sum_to_k(gains * rules.discounts(lists.rank))
    return np.minimum(ratio(dcg, totals(user, ideal, judged.count)), 1)


METRICS: dict[str, Callable[[RankedLists], Floats]] = {
    "mrr": reciprocal_rank,
    "ndcg": ndcg,
    "err": err,
    "precision": precision,
    "recall": recall,
    "map": average_precision,
}


def relevant_count(lists: RankedLists) -> Floats:
    return totals(lists.judged.user, lists.judged.rating >= lists.rules.threshold, lists.judged.count)


def stop_chances(lists: RankedLists) -> Floats:
    """ERR's chance that a reader who reaches a place stops there, averaged over the orders of its tie."""
    chance = lists.rules.stop_chances(lists.rating)
    mixed = np.unique(lists.tie_start[chance != chance[lists.tie_start]])
    if not len(mixed):
        return chance
    size = lists.tie_size[mixed]
    depth = np.minimum(size, min(lists.rules.k or 2**62, 2**62) - lists.rank[mixed] + 1)
    rated = lists.tie_total(chance > 0)[mixed].astype(int)
    if rated @ depth > limits.TIE_STEPS or rated.max() > limits.TIE_ITEMS:
        raise InputError(
            f"Averaging ERR over ties of up to {size.max():,} items is past the limit of {limits.TIE_ITEMS:,} rated "
            f"items a tie and {limits.TIE_STEPS:,} steps. Choose a smaller k, or another rule for ties."
        )
    ascending = chance[np.lexsort((chance, lists.tie_start))]
    # Ties of like shape share a table, so that padding at most doubles its depth and its steps.
    shapes = 64 * np.log2(depth).astype(int) + np.log2(rated).astype(int)
    for shape in np.unique(shapes):
        start, items, steps, filled = (column[shapes == shape] for column in (mixed, size, rated, depth))
        j = np.arange(1, filled.max() + 1)
        # passing[:, j] is the mean chance of passing j of the m items taken so far. Unrated items pass surely.
        passing = np.ones((len(start), len(j) + 1))
        for left in range(steps.max(), 0, -1):
            active = steps >= left
            m = items[active] - left + 1
            passed = 1 - ascending[start[active] + m - 1]
            share = np.minimum(j / m[:, None], 1)
            passing[active, 1:] = (1 - share) * passing[active, 1:] + share * passed[:, None] * passing[active, :-1]
        tie, place = np.nonzero(j <= filled[:, None])
        chance[start[tie] + place] = 1 - np.nan_to_num(ratio(passing[tie, place + 1], passing[tie, place]))
    return chance


def hits(lists: RankedLists) -> Floats:
    return lists.sum_to_k(lists.tie_total(lists.relevant) / lists.tie_size)


def _expected_reciprocal(lists: RankedLists, stop: Floats) -> Floats:
    passed_previous = np.where(lists.rank == 1, 1, 1 - np.roll(stop, 1))
    reach = pd.Series(passed_previous).groupby(lists.user, sort=False).cumprod().to_numpy()
    return lists.sum_to_k(reach * stop / lists.rank)
