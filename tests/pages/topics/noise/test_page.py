"""The lesson on significance."""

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
    choose,
    figures,
    go_to_step,
    parts,
    press,
    said,
    settings,
    visit,
)
from tests.lessons import METHOD_LESSONS, answer
from tests.support import compiles

P = "p-value"
INTERVAL = "95% confidence interval"


def scores_of_b(case):
    _, settings = METHOD_LESSONS["noise"].cases()[case]
    return [row[2] for row in settings.case.table]


@pytest.mark.parametrize("seed", range(20))
def test_the_claims_on_noise_do_not_hang_on_the_seed_of_the_resamples(seed):
    few, many = (PairedScores(A, B, copies, seed) for copies in (1, 8))
    assert (few.is_clear, many.is_clear) == (False, True)
    overlap = PairedScores(A, scores_of_b("overlap"), 1, seed)
    assert overlap.interval("A").contains(overlap.interval("B").mean)
    assert (overlap.is_clear, min(overlap.gaps)) == (True, 0)
    tried = PairedScores(A, scores_of_b("tries"), 1, seed)
    assert "is statistically significant" in tried.verdict()
    assert "not statistically significant" in tried.verdict(tries=20)


def ends(app):
    return [float(end) for end in figures(app)[INTERVAL].split(" to ")]


def conclusion(app):
    (line,) = (line for line in said(app.markdown).splitlines() if line.startswith("> "))
    return line


def test_each_step_of_the_guide_does_what_it_says():
    app = visit("noise")
    means = [figures(press(app, "Resample once"))["Mean of this resample"] for _ in range(3)]
    assert len(set(means)) == 3

    low, high = ends(press(go_to_step(app, 2), "Resample 1,000 times"))
    assert low < 0 < high
    assert "not statistically significant" in conclusion(app)

    assert not settings(go_to_step(app, 3))["Users per row"]["folded"]
    new_low, new_high = ends(choose(app, "Users per row", 4))
    assert 0 < new_low < new_high < high
    assert figures(app)["Mean difference"] == "0.0500"
    assert "is statistically significant" in conclusion(app)

    p = figures(go_to_step(app, 4))[P]
    assert float(p) < 0.05 < float(figures(choose(app, "Users per row", 2))[P])

    assert not settings(go_to_step(app, 5))["Models tried"]["folded"]
    assert "is statistically significant" in conclusion(app)
    assert figures(choose(app, "Models tried", 20))[P] == p
    assert re.search("= 0.0025.*not statistically significant", conclusion(app))


def test_the_sums_have_a_term_for_each_row_and_a_resample_for_each_row_that_was_picked():
    mean, test = answer("noise", redrawn=1).calculations
    assert list(mean.steps[0].rows) == list(test.steps[0].rows) == list(range(8))
    assert list(mean.steps[1].rows) == np.flatnonzero(PairedScores(A, B).times_drawn(1)).tolist()


def test_one_large_gap_among_eight_gets_one_verdict_and_an_interval_that_agrees():
    b = 0.35, 0.6, 0.15, 0.75, 0.45, 0.25, 0.65, 0.9
    found = answer("noise", table=list(zip("12345678", A, b)), redrawn=1_000)
    assert float(found.figures[P]) == pytest.approx(stats.ttest_rel(b, A).pvalue, abs=5e-5)
    assert "not statistically significant" in found.verdict
    # The t interval is 0.1125 ± 2.365 * 0.0625, and three users at 0.55 + 0.125 would lift the mean to 2.925 / 11.
    assert found.figures[INTERVAL] == "-0.0353 to 0.2659"
    assert r"\frac{0.9 + 3 \cdot 0.675}{8 + 3}" in found.calculations[-1].steps[1].latex


def test_the_chart_on_noise_gives_the_widths_that_it_draws():
    """With equal gaps of 0.1, only the missed users give a width: 3 / (n + 3) of the 0.6 from -0.25 to 0.35."""
    table = EXAMPLE.table_kind(table=(("x", 0.1, 0.2), ("y", 0.3, 0.4)))
    chart = LESSON.chart(LESSON.solve(table, EXAMPLE.settings_kind()))
    assert re.search("0.3600 with 2 .* 0.0137 with 128", chart.finding)


def test_resamples_show_who_was_picked_and_then_the_interval():
    app = press(visit("noise"), "Resample once")
    times = [row["pictures"][1]["text"].count("●") for row in parts(app, "table")[0]["rows"]]
    assert sum(times) == 8
    assert float(figures(app)["Mean of this resample"]) == pytest.approx(np.subtract(B, A) @ times / 8, abs=5e-5)
    assert INTERVAL in figures(press(app, "Resample 1,000 times"))
    assert "not statistically significant" in said(app.markdown)


def test_the_widening_of_an_interval_compiles_even_for_two_users(tmp_path):
    found = answer("noise", table=[["x", 0, 1], ["y", 0.9, 0.1]], redrawn=1_000)
    assert found.figures[INTERVAL] == "-1.0000 to 1.0000"
    assert compiles(export.to_latex({}, *found.calculations), tmp_path)
