"""Logs and A/B tests, against hand calculation, SciPy and simulation."""

import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from recsys_core.experiments.online import ab_test, logs, world
from recsys_core.experiments.online.exercise import NO_Z, ONE_GROUP
from recsys_core.experiments.online.questions import (
    TRUE_LIKES_MISTAKE,
    logged_precision_question,
    margin_question,
    true_precision_question,
)

SEEDS = range(20)


@given(st.integers(0, 20).map(lambda n: n / 10))
def test_weights_bring_back_the_truth_of_an_average_log_whatever_the_skew(skew):
    log = logs.Log([logs.LoggedFilm("", likes, likes > 50) for likes in (30, 20, 15, 60, 70)], skew)
    assert log.precisions("counted")["New"] == pytest.approx((60 / 4**skew + 70 / 5**skew) / 200)
    assert log.precisions("weighted") == pytest.approx({"Old": 0.25, "New": 0.65})


@pytest.mark.parametrize("skew", [0, 1, 2])
@pytest.mark.parametrize("name", ["Old", "New"])
def test_the_weighted_estimate_is_unbiased_and_the_plain_one_is_not(name, skew):
    simulated = world.simulate(0)
    truth = np.mean([simulated.likes[user, top] for user, top in enumerate(simulated.lists[name])])
    counted, weighted = simulated.logged(name, skew, 4_000)
    assert abs(weighted.mean() - truth) < 3 * stats.sem(weighted)
    assert counted.mean() < truth - 10 * stats.sem(counted)


@pytest.mark.parametrize("seed", SEEDS)
def test_in_every_world_skew_flips_the_verdict_and_weights_or_a_test_flip_it_back(seed):
    simulated = world.simulate(seed)
    fair, skewed = ([simulated.logged(name, skew, 100) for name in ("Old", "New")] for skew in (0, 1))
    (old, old_weighted), (new, new_weighted) = skewed
    assert simulated.truth("New") > simulated.truth("Old")
    assert fair[1][0][0] > fair[0][0][0]
    assert new[0] < old[0]
    assert new_weighted[0] > old_weighted[0]
    assert new_weighted.std() > old_weighted.std()
    a, b = (simulated.visitors(name, group) for group, name in enumerate(("Old", "New")))
    early, late = (ab_test.gap_interval(a[:size].mean(), b[:size].mean(), size) for size in (20, 2_500))
    assert late.low > 0
    assert late.high - late.low < (early.high - early.low) / 5


def test_forty_visitors_mostly_find_new_better_while_a_tweak_takes_thousands():
    def wins(name, size):
        groups = ((each.visitors("Old", 0), each.visitors(name, 1)) for each in map(world.simulate, range(40)))
        return np.mean([ab_test.gap_interval(a[:size].mean(), b[:size].mean(), size).low > 0 for a, b in groups])

    assert wins("New", 20) > 0.7
    assert wins("Tweak", 100) < 0.3
    assert wins("Tweak", 2_500) > 0.9


def test_the_interval_of_an_ab_test_is_scipys_normal_one():
    a, b = np.arange(200) < 40, np.arange(200) < 70
    wanted = stats.norm.interval(0.95, 0.15, math.hypot(stats.sem(a, ddof=0), stats.sem(b, ddof=0)))
    found = ab_test.worked(40, 70, 200).intermediates
    assert (found.low, found.high) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("size", [20, 100, 2_500])
def test_the_verdict_of_an_ab_test_is_what_its_printed_interval_says(size):
    for liked in range(size // 5, min(size, size // 5 + 100)):
        worked = ab_test.worked(liked, size // 5, size)
        low, high = map(float, re.findall(r"-?[\d.]+", worked.steps[-1].latex))
        assert ("wins" in ab_test.verdict(worked.intermediates, 0)) == (not low <= 0 <= high)
        assert (low, high) == pytest.approx((worked.intermediates.low, worked.intermediates.high), abs=5e-5)


@pytest.mark.parametrize(("truth", "words"), [(0.1, "correct"), (0, "false positive"), (-0.1, "other group's")])
def test_a_winner_of_an_ab_test_is_held_against_the_truth(truth, words):
    assert words in ab_test.verdict(ab_test.gap_interval(0.2, 0.4, 100), truth)


@pytest.mark.exhaustive
def test_equal_groups_seldom_differ_at_the_end_but_often_along_the_way():
    at_the_end, along_the_way, sizes = [], [], np.linspace(20, 2_500, 80).astype(int)
    for seed in range(200):
        a, b = (world.simulate(seed).visitors("Old", group).cumsum() for group in (0, 1))
        alarms = [not ab_test.gap_interval(a[n - 1] / n, b[n - 1] / n, n).contains(0) for n in sizes]
        at_the_end.append(alarms[-1])
        along_the_way.append(any(alarms))
    assert 0.01 < np.mean(at_the_end) < 0.09
    assert np.mean(along_the_way) > 0.25


def test_a_small_margin_is_told_from_its_mistakes():
    question = margin_question(500, 1750, 2500)  # the variances are 0.16 and 0.21
    assert question.value == pytest.approx(1.96 * 0.37**0.5 / 50)
    assert [not question.wrong({"Margin of error": given}) for given in (0.024, 0.0238, 0.03, 0.02)] == [1, 1, 0, 0]
    assert question.diagnose({"Margin of error": 0.012}) == [NO_Z]
    assert question.diagnose({"Margin of error": 0.0183}) == [ONE_GROUP]


def test_the_questions_on_a_log_by_hand():
    log = logs.Log([logs.LoggedFilm("a", 30, is_new=False), logs.LoggedFilm("b", 80, is_new=True)], skew=1)
    worked = logs.worked(log, "counted")
    question = logged_precision_question("New on the log", worked, "counted")
    assert question.value == 0.4
    assert question.diagnose({question.asked: 0.8}) == [TRUE_LIKES_MISTAKE]
    assert true_precision_question("Old in truth", worked, "Old").value == 0.3
