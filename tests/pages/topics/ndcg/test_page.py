"""The lesson on NDCG."""

import math

import pytest

from pages.topics.ndcg.page import SWAP_CHANGES_NOTHING
from tests.driving import choose, figures, move_row, noted, parts, press, readout, type_in, visit

L3 = math.log2(3)
L5 = math.log2(5)


def test_the_two_sums_on_the_way_to_ndcg_can_be_calculated_alone():
    app = visit("ndcg")
    sums = [figures(choose(app, "Calculate", key)) for key in ("cg", "dcg")]
    assert sums == [{"CG": "19.0000"}, {"DCG": "13.6312"}]


def test_the_list_and_the_ideal_list_show_each_discounted_gain():
    app = visit("ndcg")
    bars = [row["pictures"][-1] for row in parts(app, "table")[0]["rows"]]
    assert [bar["share"] * 4.5 for bar in bars] == pytest.approx([3, 4.5, 4.5 / L3, 2, 3 / L5])
    items, _, _, terms = zip(*readout(app, "ideal"))
    assert [item[-1] for item in items] == list("23415")
    assert list(map(float, terms)) == pytest.approx([4.5, 4.5, 4 / L3, 1.5, 3 / L5], abs=5e-5)


def test_a_presenter_shows_the_ideal_list_only_with_the_result():
    app = visit("ndcg", present=True)
    assert not parts(app, "readout")
    assert parts(press(app, "Show result"), "readout")


def test_swapping_the_top_two_says_why_nothing_changed_and_no_other_change_does():
    app = move_row(visit("ndcg"), 1, to=2)
    assert (figures(app)["NDCG"], noted(app)) == ("0.9522", SWAP_CHANGES_NOTHING)
    assert noted(move_row(app, 2, to=3)) == ""
    assert noted(type_in(visit("ndcg"), 2, "Predicted", "4.9")) == SWAP_CHANGES_NOTHING
    assert noted(type_in(visit("ndcg"), 1, "Predicted", "4.9")) == ""
    assert noted(move_row(visit("ndcg", ndcg={"discount": "trec"}), 1, to=2)) == ""
    assert noted(move_row(visit("ndcg", ndcg={"k": 1}), 1, to=2)) == ""
