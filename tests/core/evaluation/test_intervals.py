"""Confidence intervals: by hand, against SciPy, and how often they call luck a win."""

import numpy as np
import pytest
from scipy import stats

from benchmarks import verdicts
from recsys_core.evaluation.intervals import Estimate, Gap, format_size, resample_metrics, with_missed_users
from recsys_core.experiments.noise.paired_scores import format_ends
from recsys_core.metrics.base import Scores


def test_a_gap_is_never_rounded_to_nothing():
    assert list(map(format_size, (0, -0.0312, 0.00004))) == ["0.000", "0.031", "0.00004"]


def test_an_end_near_zero_shows_its_side():
    assert format_ends(Estimate(-0.02, -0.049, -0.00003)) == ["-0.0490", "-0.00003"]
    assert format_ends(Estimate(0.02, -0.00004, 0.049)) == ["-0.00004", "0.0490"]
    assert format_ends(Estimate(0.02, -1e-17, 0.049)) == ["0.0000", "0.0490"]


def test_among_many_users_an_interval_and_a_paired_gap_agree_with_scipys_t_interval():
    rng = np.random.default_rng(0)
    first = rng.beta(0.5, 2, 671)  # skewed, as NDCG is
    second = (first + rng.normal(-0.02, 0.15, 671)).clip(0, 1)
    models = resample_metrics({"first": Scores(first), "second": Scores(second)}, 671)
    gap = Gap.between(models["first"], models["second"])
    for ours, values in ((models["first"].interval(), first), (gap.interval(), first - second)):
        assert ours.mean == pytest.approx(values.mean())
        theirs = stats.ttest_1samp(values, 0).confidence_interval()
        assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.1 * (theirs.high - theirs.low))


def test_missed_users_by_hand():
    """The typical gap is 0.1, so three users get -0.1 - 0.25, or 0.3 + 0.25 if the metric allows it."""
    gaps = np.array([0.1, 0, -0.1, 0.3, 0.1, 0, 0.3])
    found = with_missed_users(0.1, gaps, np.inf)
    assert (found.low, found.high) == pytest.approx(((0.7 - 1.05) / 10, (0.7 + 1.65) / 10))
    assert with_missed_users(0.1, gaps, 0.5).high == pytest.approx((0.7 + 1.5) / 10)


@pytest.mark.parametrize("root", [1, 2], ids=["MAE", "RMSE"])
def test_a_pooled_error_gets_the_spread_of_its_jackknife(root):
    rng = np.random.default_rng(0)
    counts = rng.integers(1, 30, 400).astype(float)
    totals = {name: counts * rng.exponential(size=400) for name in "AB"}
    totals["A"][:5] = totals["B"][:5] = np.nan
    models = resample_metrics({name: Scores(total, counts, 2, root) for name, total in totals.items()}, 400)
    a, b = ((np.nansum(total) - total[5:]) / (counts[5:].sum() - counts[5:]) for total in totals.values())
    without_each = 2 * b ** (1 / root) - 2 * a ** (1 / root)
    gaps = Gap.between(models["B"], models["A"]).per_user
    assert stats.sem(gaps) == pytest.approx(np.sqrt(394 * without_each.var()), rel=0.01)


SKEWED = verdicts.exponential, verdicts.lognormal, verdicts.steady_against_uneven, verdicts.reciprocal_ranks


def test_luck_is_seldom_called_a_win_among_few_users_with_skewed_gaps():
    ours, by_t = np.mean([verdicts.win_rates(shape, 12, 200) for shape in SKEWED], axis=0)
    assert 0.02 < ours < 0.07
    assert by_t > 0.1  # or these shapes would be no test


@pytest.mark.exhaustive
@pytest.mark.parametrize("users", [6, 8, 12, 20, 50, 300])
def test_luck_is_called_a_win_about_one_time_in_twenty_at_most(users):
    found = [verdicts.win_rates(shape, users, 1_000)[0] for shape in (*SKEWED, verdicts.bell, verdicts.hits)]
    assert np.mean(found) < 0.065  # it peaks at about 6% near 50 users, as docs/figures.md shows
    assert max(found) < 0.1


@pytest.mark.parametrize(("users", "share"), [(12, 0.65), (50, 0.9)])
def test_a_real_gap_is_found_nearly_as_often_as_by_the_t_test(users, share):
    def better(rng, users):
        a, b = verdicts.bell(rng, users)
        return a, b + 0.05 * 2.8 / np.sqrt(users)  # which the t-test finds about three times in four

    ours, by_t = verdicts.win_rates(better, users, 200)
    assert ours > share * by_t
