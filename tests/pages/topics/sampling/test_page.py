"""The lesson on sampled metrics."""

import re

import numpy as np
import pytest
from scipy import stats

from pages.topics.sampling.page import STATIONS, Ranks, exact_beside_sampled
from recsys_core.experiments.sampling import comparison
from recsys_core.experiments.sampling.comparison import compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS
from tests.driving import (
    address,
    cells,
    choose,
    figures,
    formulas,
    go,
    opened,
    readout,
    said,
    slide,
    type_in,
    visit,
)
from tests.lessons import answer


def test_the_claims_on_sampling():
    def found(key, negatives):
        return compare_models(key, Ranks().by_model(), 10_000, negatives)

    assert all(found("auc", count).sampled == pytest.approx(found("auc", 1).exact) for count in STATIONS)
    assert comparison.places(found("map", 1).sampled) == comparison.places(found("auc", 1).exact)
    assert comparison.places(found("map", 200).sampled)["A"] == 1
    assert re.search("A first.* C,.* last", answer("sampling").verdict)
    assert stats.binom.sf(2, 99, 99 / 9_999) < 0.1  # "seldom more than one or two of the top hundred"


@pytest.mark.parametrize("measure", RANK_METRICS)
@pytest.mark.parametrize("negatives", STATIONS)
def test_a_place_on_sampling_follows_from_the_printed_value(measure, negatives):
    found = compare_models(measure, Ranks().by_model(), 10_000, negatives)
    rows = exact_beside_sampled("", found, "").data["rows"]
    for column in (0, 1):
        places, values = zip(*(row["pictures"][column]["text"].strip("#").split(" · ") for row in rows))
        assert list(map(int, places)) == stats.rankdata(-np.array(values, float), method="min").tolist()


def test_two_recalls_of_next_to_nothing_are_a_tie():
    app = visit("sampling", sampling={"measure": "recall", "negatives": 9_999})
    assert [row[2] for row in readout(app, "sides")] == ["#2 · 0.0000", "#2 · 0.0000", "#1 · 0.2000"]


def test_a_sampled_auc_says_that_it_ranks_fewer_items():
    (worked,) = answer("sampling", "auc").calculations
    assert "M(j + 1, m + 1)" in worked.formula
    assert "n = 10,000" in worked.steps[0].caption
    assert "n = m + 1 = 100" in worked.steps[2].caption
    assert r"{P(0) \, M(1, 100)} + {P(1) \, M(2, 100)}" in worked.steps[2].latex
    assert rf"{stats.binom.pmf(1, 99, 99 / 9_999):.4f} \cdot {98 / 99:.4f}" in worked.steps[2].latex


def test_an_edit_stays_when_the_reader_leaves_and_in_the_address():
    app = type_in(visit("sampling"), 1, "User 1", "1")
    again = opened("sampling", address(go(app, "noise")))
    assert (cells(again)[0][1], figures(again)["Exact AP of A"]) == ("1", "0.2080")


@pytest.mark.parametrize("text", ["8,000", "8.000", "8 000", " 8\N{NARROW NO-BREAK SPACE}000"])
def test_thousands_may_be_grouped_where_only_a_whole_number_will_do(text):
    app = choose(slide(type_in(visit("sampling"), 2, "User 4", text), "negatives", text), "Items", "1,000,000")
    assert cells(app)[1][4] == "8000"
    assert "Among 8,000 negatives" in said(app.markdown)
    assert "1000000 - 1" in " ".join(formulas(app))
    assert cells(type_in(visit("noise"), 1, "A", "0,125"))[0][1] == "0.125"
