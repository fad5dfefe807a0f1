"""Lists and conventions for the tests of the metrics. A row here is (rating, prediction)."""

import math
from itertools import permutations

from hypothesis import strategies as st

from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES, Conventions, RankedList
from recsys_core.worked import Row
from tests.support import stars

cuts = st.none() | st.integers(1, 8)
any_conventions = st.builds(
    Conventions,
    k=cuts,
    threshold=stars,
    gain=st.sampled_from(list(GAINS)),
    discount=st.sampled_from(list(DISCOUNTS)),
    ties=st.sampled_from(TIES),
)


def ranked_list_of(rows, conventions=None, missed=()):
    ranked = [Row(f"Item {number}", prediction, rating) for number, (rating, prediction) in enumerate(rows, 1)]
    beneath = [Row("Missed", math.nan, rating) for rating in missed]
    return RankedList(ranked, conventions or Conventions(), beneath)


def tied_orders(rows):
    """Return the ratings in every order that the predictions allow. The first keeps tied rows as they were given."""
    falling = sorted((prediction for _, prediction in rows), reverse=True)
    orders = []
    for order in permutations(rows):
        if [prediction for _, prediction in order] == falling:
            orders.append([rating for rating, _ in order])
    return orders
