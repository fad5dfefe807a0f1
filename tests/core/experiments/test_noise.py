"""The bootstrap and the paired t-test, against hand calculation, SciPy and simulation."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from recsys_core import InputError
from recsys_core.experiments.noise import bootstrap, t_test
from recsys_core.experiments.noise.exercise import BACKWARDS, NO_ROOT_N
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.questions import NO_ROOT_MISTAKE, TIMES_ROOT_MISTAKE, mean_gap_question, t_question
from recsys_core.experiments.noise.t_test import TTest

SEEDS = range(20)


scores = st.lists(st.tuples(*[st.integers(0, 20).map(lambda n: n / 20)] * 2), min_size=2, max_size=12)


@given(scores, st.integers(1, 5))
def test_the_t_test_is_scipys(rows, copies):
    a, b = zip(*rows)
    test = PairedScores(a, b, copies).test
    if len({round(y - x, 9) for x, y in rows}) == 1:
        assert math.isnan(test.t)
    else:
        wanted = stats.ttest_rel(b * copies, a * copies)
        assert (test.t, test.p) == pytest.approx((wanted.statistic, wanted.pvalue), abs=1e-9)


@pytest.mark.parametrize(("rows", "copies"), [(8, 1), (8, 8), (300, 1)])
def test_the_interval_spans_scipys_bootstrap_and_its_t_interval(rows, copies):
    a, b = np.random.default_rng(rows).random((2, rows))
    gaps, n = np.tile(b - a, copies), rows * copies
    middles = [PairedScores(a, b, copies, seed).gap.three_intervals[0] for seed in SEEDS]
    ends = np.mean([(each.low, each.high) for each in middles], axis=0)
    drawn = stats.bootstrap([gaps], np.mean, method="percentile", random_state=0)
    assert ends == pytest.approx(drawn.confidence_interval, abs=0.03 * (ends[1] - ends[0]))
    rivals = PairedScores(a, b, copies)
    low, high = stats.t.interval(0.95, n - 1, gaps.mean(), stats.sem(gaps))
    assert (rivals.gap.three_intervals[1].low, rivals.gap.three_intervals[1].high) == pytest.approx((low, high))
    assert rivals.interval().contains(low)
    assert rivals.interval().contains(high)
    if n > 50:
        assert (rivals.interval().low, rivals.interval().high) == pytest.approx((low, high), abs=0.05 * (high - low))


@pytest.mark.parametrize(("p", "tries"), [(0.049996, 1), (0.050004, 1), (0.002499, 20), (0.00007, 1_000)])
def test_p_is_printed_on_its_own_side_of_the_level(p, tries):
    t = stats.t.isf(p / 2, 8)
    test = TTest(9, Fraction(t / 3), Fraction(8))
    assert np.sign(float(t_test.format_p(test, tries)) - 0.05 / tries) == np.sign(p - 0.05 / tries)


def test_a_resample_has_the_mean_of_those_who_were_picked():
    rivals = PairedScores([0, 0, 0], [0.1, 0.2, 0.7], copies=2)
    for redraw in (1, 50, 51, 1_000):
        counts = rivals.times_drawn(redraw)
        assert counts.sum() == 6
        assert rivals.means["gap"][redraw] == pytest.approx(counts @ [0.1, 0.2, 0.7] / 6)


def test_one_of_twenty_equal_models_usually_passes():
    rng = np.random.default_rng(0)
    p = stats.ttest_1samp(rng.normal(size=(4_000, 20, 8)), 0, axis=2).pvalue
    assert t_test.false_alarm_chance(20) == pytest.approx((p < 0.05).any(axis=1).mean(), abs=0.02)
    assert t_test.false_alarm_chance(20) > 0.5


def test_t_from_a_summary_is_scipys_and_names_its_mistakes():
    a, b = (0, 0, 0, 0), (1, 5, 5, 5)  # the mean difference is 4, and s is 2
    question = t_question(PairedScores(a, b).test)
    assert question.value == pytest.approx(stats.ttest_rel(b, a).statistic) == 4
    assert [question.diagnose({"t": t}) for t in (2, 8, 1)] == [[NO_ROOT_N], [NO_ROOT_MISTAKE], [TIMES_ROOT_MISTAKE]]
    assert not t_question(TTest(671, Fraction(13, 100), Fraction(25))).wrong({"t": 0.13 / 0.0075})  # s/√n, rounded
    with pytest.raises(InputError, match="t is undefined"):
        t_question(PairedScores((0, 1), (1, 2)).test)


def test_the_line_of_t_can_be_redone_from_a_small_gap():
    line = t_test.worked(TTest(9, Fraction(1, 600), Fraction(8, 900))).steps[0].latex
    assert r"\frac{0.001667}{0.03333 / \sqrt{9}} \approx 0.15" in line


def test_the_question_on_the_mean_gap_by_hand():
    question = mean_gap_question(bootstrap.worked_mean_gap(PairedScores((0.1, 0.5), (0.4, 0.4)), "AB", redraws=0))
    assert question.answers == {"Mean difference": pytest.approx(0.1)}
    assert question.diagnose({"Mean difference": -0.1}) == [BACKWARDS]


def test_the_step_names_the_row_of_a_t_table_that_has_its_factor():
    five_users = PairedScores((0.1, 0.2, 0.3, 0.4, 0.5), (0.3, 0.1, 0.6, 0.4, 0.9))
    caption = bootstrap.worked_interval(five_users).steps[0].caption
    assert f"{stats.t.ppf(0.975, 4):.4f}" in caption
    assert "= 4 " in caption
