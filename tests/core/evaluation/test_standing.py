"""The order of the models on one metric, and whether one of them wins."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from recsys_core.evaluation.intervals import resample_metrics
from recsys_core.evaluation.standing import Standing
from recsys_core.experiments.noise.paired_scores import PairedScores, format_ends
from recsys_core.metrics.base import Scores


def standing(scores, lower_is_better=False, apart=()):
    users = len(next(iter(scores.values())))
    models = resample_metrics({name: Scores(np.array(each, float)) for name, each in scores.items()}, users)
    return Standing(models, lower_is_better, users, apart)


def test_noise_is_judged_on_paired_differences():
    luck = np.linspace(0.1, 0.9, 50)
    scores = {"best": luck, "always a little worse": luck - 0.01, "unrelated": luck[::-1] - 0.02}
    assert standing(scores).leaders == ["best", "unrelated"]


def steady(levels, lower_is_better=False):
    """Return the standing of models that each give all of 50 users one score. A model called "cheat" is set apart."""
    return standing({name: [level] * 50 for name, level in levels.items()}, lower_is_better, ["cheat"])


@pytest.mark.parametrize(
    ("levels", "lower_is_better", "winner", "lead"),
    [
        ({"A": 0.2, "B": 0.5}, False, "B", "0.3000"),
        ({"A": 0.2, "B": 0.5}, True, "A", "0.3000"),
        ({"A": 0.5, "B": 0.5002}, False, "B", "0.0002"),
        ({"A": 0.1, "B": 0.2, "cheat": 1}, False, "B", "0.1000"),
    ],
)
def test_a_steady_lead_wins_and_the_verdict_gives_its_size(levels, lower_is_better, winner, lead):
    found = steady(levels, lower_is_better)
    assert found.leaders == [winner]
    assert found.place(winner, found.ranked) == 1
    assert abs(found.difference("A", "B").mean) == pytest.approx(float(lead))
    assert f"“{winner}” wins" in str(found.verdict("M"))
    assert lead in str(found.verdict("M"))
    assert "is statistically significant" in found.verdict("M").reason


@pytest.mark.parametrize(
    ("levels", "leaders", "who"),
    [
        ({"A": 0.5, "B": 0.5, "C": 0}, ["A", "B"], "“A” and “B”"),
        ({"A": 0, "B": 0, "C": 0}, ["A", "B", "C"], "all 3"),
        ({"A": 1, "B": 1, "C": 1, "D": 0}, ["A", "B", "C"], "3 of the 4"),
    ],
)
def test_equal_scores_have_no_winner_and_the_verdict_names_the_leaders(levels, leaders, who):
    found = steady(levels)
    assert found.leaders == leaders
    assert "wins" not in str(found.verdict("M"))
    assert who in str(found.verdict("M"))


def test_a_model_that_is_set_apart_comes_last_and_is_no_rival():
    found = steady({"A": 0.1, "cheat": 1})
    assert (found.best, found.ranked, found.apart) == ("A", ["A"], ["cheat"])
    assert "wins" not in str(found.verdict("M"))
    assert "winner" not in str(found.verdict("M"))


score = st.sampled_from([0, 0, 0.05, 0.1, 0.3, 0.35, 0.9, 1])


@given(st.lists(st.tuples(score, score), min_size=2, max_size=12), st.integers(1, 3))
def test_the_verdict_is_what_the_printed_interval_says_on_compare_and_in_the_lesson(rows, copies):
    a, b = zip(*rows * copies)
    found, rivals = standing({"A": a, "B": b}), PairedScores(a, b)
    low, high = map(float, format_ends(rivals.interval()))
    is_win = not low <= 0 <= high
    assert vars(found.difference("B", "A")) == pytest.approx(vars(rivals.interval()))
    assert ("wins" in str(found.verdict("M"))) == (len(found.leaders) == 1) == rivals.is_clear == is_win
    assert ("is statistically significant" in rivals.verdict()) == is_win
    if np.ptp(np.subtract(b, a)) > 1e-9:
        is_significant = stats.ttest_rel(b, a).pvalue < 0.05
        assert is_significant or not is_win
        assert ("t-test assumes" in rivals.verdict()) == (is_significant and not is_win)


@pytest.mark.parametrize("users", [1, 2, 3])
def test_a_handful_of_users_gives_no_winner_and_its_interval_says_so(users):
    found = standing({"A": [0] * users, "B": [1] * users})
    assert found.leaders == ["B", "A"]
    assert f"only {users} user" in str(found.verdict("M"))
    assert found.difference("B", "A").low <= 0
