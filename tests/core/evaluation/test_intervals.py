"""Draws and verdicts."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import verdicts
from pages.kit.trained_models import picture
from recsys_core.evaluation.intervals import Estimate, Gap, format_size, resample_metrics, with_missed_users
from recsys_core.evaluation.standing import Standing
from recsys_core.experiments import noise
from recsys_core.metrics.base import Scores


def standing(scores, lower_is_better=False, apart=()):
    users = len(next(iter(scores.values())))
    models = resample_metrics({name: Scores(np.array(each, float)) for name, each in scores.items()}, users)
    return Standing(models, lower_is_better, users, apart)


def test_noise_is_judged_on_paired_differences():
    luck = np.linspace(0.1, 0.9, 50)
    scores = {"best": luck, "always a little worse": luck - 0.01, "unrelated": luck[::-1] - 0.02}
    assert standing(scores).leaders == ["best", "unrelated"]


@pytest.mark.parametrize(
    ("levels", "lower_is_better", "sentence"),
    [
        ({"A": 0.2, "B": 0.5}, False, "On M B wins: its lead of 0.300 over A is more than noise."),
        ({"A": 0.2, "B": 0.5}, True, "On M A wins: its lead of 0.300 over B is more than noise."),
        ({"A": 0.5, "B": 0.5002}, False, "On M B wins: its lead of 0.0002 over A is more than noise."),
        (
            {"A": 0.5, "B": 0.5, "C": 0},
            False,
            "On M it is a draw between A and B: the gap between them is within noise.",
        ),
        (
            {"A": 0, "B": 0, "C": 0},
            False,
            "On M it is a draw between all 3 models: they have exactly the same score.",
        ),
        ({"A": 0.1, "B": 0.2, "cheat": 1}, False, "On M B wins: its lead of 0.100 over A is more than noise."),
        (
            {"A": 1, "B": 1, "C": 1, "D": 0},
            False,
            "On M it is a draw between 3 of the 4 models: their gaps to the top score are within noise.",
        ),
        ({"A": 0.1, "cheat": 1}, False, "There are not two models to compare fairly on M."),
    ],
)
def test_the_verdict(levels, lower_is_better, sentence):
    scores = {name: [level] * 50 for name, level in levels.items()}
    assert standing(scores, lower_is_better, ["cheat"]).verdict("M") == sentence


def test_a_gap_is_never_rounded_to_nothing():
    assert list(map(format_size, (0, -0.0312, 0.00004))) == ["0.000", "0.031", "0.00004"]


def test_an_end_near_zero_shows_its_side():
    assert Estimate(-0.02, -0.049, -0.0003).span == "-0.049 to -0.0003"
    assert Estimate(0.02, -0.00004, 0.049).span == "-0.00004 to 0.049"
    assert Estimate(0.02, -1e-17, 0.049).span == "0.000 to 0.049"


def test_a_picture_never_ranks_one_number_above_the_same_number():
    levels = {"A": 0.32541, "B": 0.32512, "C": 0.2, "D": 0.2, "E": 0.0004, "F": 0}
    found = standing({name: [level] * 50 for name, level in levels.items()})
    drawn = re.findall("<b[^>]*>(.*?)</b><i>(.*?)</i>", picture.moves("", {"": found}, ()))
    assert drawn == [
        ("0.3254", "★"),
        ("0.3251", "#2"),
        ("0.200", "#3"),
        ("0.200", "#3"),
        ("0.0004", "#5"),
        ("0.0000", "#6"),
    ]
    assert re.findall("<b[^>]*>(.*?)</b>", picture.standing(found, "M", ())) == [mean for mean, _ in drawn]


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


score = st.sampled_from([0, 0, 0.05, 0.1, 0.3, 0.35, 0.9, 1])


@given(st.lists(st.tuples(score, score), min_size=2, max_size=12), st.integers(1, 3))
def test_the_verdict_is_what_the_printed_interval_says_on_compare_and_in_the_lesson(rows, copies):
    a, b = zip(*rows * copies)
    found, rivals = standing({"A": a, "B": b}), noise.Rivals(a, b)
    low, high = map(float, rivals.interval().span.split(" to "))
    is_win = not low <= 0 <= high
    assert vars(found.difference("B", "A")) == pytest.approx(vars(rivals.interval()))
    assert ("wins" in found.verdict("M")) == ("ahead by more than luck" in rivals.verdict()) == is_win
    if np.ptp(np.subtract(b, a)) > 1e-9:
        is_significant = stats.ttest_rel(b, a).pvalue < 0.05
        assert is_significant or not is_win
        assert ("t-test assumes" in rivals.verdict()) == (is_significant and not is_win)


@pytest.mark.parametrize("users", [1, 2, 3])
def test_a_handful_of_users_is_a_draw_and_its_interval_says_so(users):
    found = standing({"A": [0] * users, "B": [1] * users})
    assert "the gaps could be luck" in found.verdict("M")
    assert found.difference("B", "A").low <= 0


SKEWED = verdicts.exponential, verdicts.lognormal, verdicts.steady_against_uneven, verdicts.reciprocal_ranks


def test_luck_is_seldom_called_a_win_among_few_users_with_skewed_gaps():
    ours, by_t = np.mean([verdicts.rates(shape, 12, 200) for shape in SKEWED], axis=0)
    assert 0.02 < ours < 0.07
    assert by_t > 0.1  # or these shapes would be no test


@pytest.mark.exhaustive
@pytest.mark.parametrize("users", [6, 8, 12, 20, 50, 300])
def test_luck_is_called_a_win_about_one_time_in_twenty_at_most(users):
    found = [verdicts.rates(shape, users, 1_000)[0] for shape in (*SKEWED, verdicts.bell, verdicts.hits)]
    assert np.mean(found) < 0.065  # it peaks at about 6% near 50 users, as docs/figures.md shows
    assert max(found) < 0.1


@pytest.mark.parametrize(("users", "share"), [(12, 0.65), (50, 0.9)])
def test_a_real_gap_is_found_nearly_as_often_as_by_the_t_test(users, share):
    def better(rng, users):
        a, b = verdicts.bell(rng, users)
        return a, b + 0.05 * 2.8 / np.sqrt(users)  # which the t-test finds about three times in four

    ours, by_t = verdicts.rates(better, users, 200)
    assert ours > share * by_t
