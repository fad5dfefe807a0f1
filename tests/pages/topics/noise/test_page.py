"""The lesson on noise."""

import re

import numpy as np
import pytest
from scipy import stats

from pages.topics.noise.page import EXAMPLE, LESSON
from pages.topics.noise.page import FIRST_SCORES_OF_A as A
from pages.topics.noise.page import FIRST_SCORES_OF_B as B
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.worked import export
from tests.driving import (
    figures,
    parts,
    press,
    said,
    visit,
)
from tests.lessons import METHOD_LESSONS, answer
from tests.support import compiles

P = "The t-test's p"


def scores_of_b(case):
    _, settings = METHOD_LESSONS["noise"].cases()[case]
    return [row[2] for row in settings.case.table]


@pytest.mark.parametrize("seed", range(20))
def test_the_claims_on_noise_do_not_hang_on_the_seed_of_the_redraws(seed):
    few, many = (PairedScores(A, B, copies, seed) for copies in (1, 8))
    assert (few.is_clear, many.is_clear) == (False, True)
    overlap = PairedScores(A, scores_of_b("overlap"), 1, seed)
    assert overlap.interval("A").contains(overlap.interval("B").mean)
    assert (overlap.is_clear, min(overlap.gaps)) == (True, 0)
    tried = PairedScores(A, scores_of_b("tries"), 1, seed)
    assert "ahead by more than luck" in tried.verdict()
    assert "could be luck" in tried.verdict(tries=20)


def test_one_large_gap_among_eight_gets_one_verdict_and_an_interval_that_agrees():
    b = 0.35, 0.6, 0.15, 0.75, 0.45, 0.25, 0.65, 0.9
    found = answer("noise", table=list(zip("12345678", A, b)), redrawn=1_000)
    assert float(found.figures[P]) == pytest.approx(stats.ttest_rel(b, A).pvalue, abs=5e-5)
    assert "could be luck" in found.verdict
    # The t interval is 0.1125 ± 2.365 * 0.0625, and three users at 0.55 + 0.125 would lift the mean to 2.925 / 11.
    assert found.figures["Its interval"] == "-0.035 to 0.266"
    assert r"\frac{0.9 + 3 \cdot 0.675}{8 + 3}" in found.calculations[-1].steps[1].latex


def test_the_chart_on_noise_gives_the_widths_that_it_draws():
    """With equal gaps of 0.1, only the missed users give a width: 3 / (n + 3) of the 0.6 from -0.25 to 0.35."""
    table = EXAMPLE.table_kind(table=(("x", 0.1, 0.2), ("y", 0.3, 0.4)))
    chart = LESSON.chart(LESSON.solve(table, EXAMPLE.settings_kind()))
    assert re.search("0.360 with 2 .* 0.014 with 128", chart.finding)


def test_redraws_show_who_was_drawn_and_then_the_interval():
    app = press(visit("noise"), "Redraw once")
    times = [row["pictures"][1]["text"].count("●") for row in parts(app, "table")[0]["rows"]]
    assert sum(times) == 8
    assert float(figures(app)["In this redraw"]) == pytest.approx(np.subtract(B, A) @ times / 8, abs=5e-5)
    assert "Its interval" in figures(press(app, "Redraw 1,000 times"))
    assert "could be luck" in said(app.markdown)


def test_the_widening_of_an_interval_compiles_even_for_two_users(tmp_path):
    found = answer("noise", table=[["x", 0, 1], ["y", 0.9, 0.1]], redrawn=1_000)
    assert found.figures["Its interval"] == "-1.000 to 1.000"
    assert compiles(export.to_latex({}, *found.calculations), tmp_path)
