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
    go_to_step,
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
    assert re.search("A first.* C last", answer("sampling").verdict)
    assert stats.binom.sf(2, 99, 99 / 9_999) < 0.1  # "rarely include more than two of the top 100"


@pytest.mark.parametrize("measure", RANK_METRICS)
@pytest.mark.parametrize("negatives", STATIONS)
def test_a_place_on_sampling_follows_from_the_printed_value(measure, negatives):
    found = compare_models(measure, Ranks().by_model(), 10_000, negatives)
    rows = exact_beside_sampled("", found, "").data["rows"]
    for column in (0, 1):
        places, values = zip(*(row["pictures"][column]["text"].strip("#").split(": ") for row in rows))
        assert list(map(int, places)) == stats.rankdata(-np.array(values, float), method="min").tolist()


def test_two_recalls_of_next_to_nothing_are_a_tie():
    app = visit("sampling", sampling={"measure": "recall", "negatives": 9_999})
    assert [row[2] for row in readout(app, "sides")] == ["#2: 0.0000", "#2: 0.0000", "#1: 0.2000"]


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
    assert "8,000 negatives" in said(app.markdown)
    assert "1000000 - 1" in " ".join(formulas(app))
    assert cells(type_in(visit("noise"), 1, "A", "0,125"))[0][1] == "0.125"


def places_and_values(app, column):
    """Return each model's place and value. Column 1 is the exact metric, and column 2 the sampled one."""
    pairs = [row[column].strip("#").split(": ") for row in readout(app, "sides")]
    return [int(place) for place, _ in pairs], [float(value) for _, value in pairs]


def test_each_step_of_the_guide_does_what_it_says():
    app = visit("sampling")
    assert places_and_values(app, 2)[0] == [1, 2, 3]
    places, sampled = places_and_values(slide(app, "negatives", STATIONS[-1]), 2)
    assert places == [3, 2, 1]
    assert sampled == pytest.approx(places_and_values(app, 1)[1], abs=0.03)

    _, sampled = places_and_values(slide(go_to_step(app, 2), "negatives", 1), 2)
    assert min(sampled) > 0.75

    slide(app, "negatives", 99)  # step 3 goes back to one negative by itself
    type_in(go_to_step(app, 3), 1, "User 1", "5000")
    expected = [(1 - p) * 1 + p / 2 for p in [4_999 / 9_999, *[99 / 9_999] * 4]]
    assert float(figures(app)["Sampled AP of A"]) == pytest.approx(np.mean(expected), abs=5e-5)
    assert np.mean(expected) < sampled[0]

    choose(go_to_step(app, 4), "Metric", "auc")
    for negatives in (1, 99, 9_999):
        assert places_and_values(slide(app, "negatives", negatives), 2) == places_and_values(app, 1)


def test_exact_and_sampled_values_have_the_same_decimals():
    """The exact values need five decimals to look different, and the sampled values need only four."""
    found = compare_models("map", {"A": (5_000,), "B": (6_000,)}, 10_000, 1)
    rows = exact_beside_sampled("", found, "").data["rows"]
    assert [picture["text"] for picture in rows[1]["pictures"]] == ["#2: 0.00017", "#2: 0.70002"]
