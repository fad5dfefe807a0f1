"""The metrics that judge everyone's lists together."""

from dataclasses import replace

import pytest

from recsys_core.metrics import METRICS
from recsys_core.metrics.base import one_list
from tests.support import ratings_of


@pytest.mark.parametrize(
    ("key", "by_hand"),
    [
        ("coverage", 2 / 8),
        ("gini", 2 * (2 * 6) / (2 * 8 * 2)),  # 2 items listed once, each paired with 6 never listed, in both orders
        ("novelty", (0 + 2) / 2),  # one item was rated by all 4 users, and the other by 1
        ("diversity", 1 - 1 / 2**0.5),
    ],
)
def test_both_forms_give_the_value_worked_by_hand(key, by_hand):
    train = ratings_of(*(("a", item, 3) for item in range(8)), ("b", 1, 3), ("c", 1, 3), ("d", 1, 3))
    train = replace(train, genres={"1": ("Drama", "War"), "2": ("Drama",)})
    items_2_and_1 = replace(one_list([1, 5, 3], [1, 2, 3], k=2, ties="input"), train=train)
    assert METRICS[key].definition([["2", "1"]], train) == pytest.approx(by_hand)
    assert METRICS[key].batched(items_2_and_1).mean == pytest.approx(by_hand)


def test_an_item_in_two_lists_is_covered_once():
    train = ratings_of(*(("a", item, 3) for item in "uvwxy"))
    assert METRICS["coverage"].definition([["u", "v"], ["v", "w"]], train) == 3 / 5
