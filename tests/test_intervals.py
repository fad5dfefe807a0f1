"""Draws and verdicts."""

import numpy as np
import pytest

from recsys_core.evaluation.intervals import Standing, resampled, size
from recsys_core.metrics.base import Scores


def test_noise_is_judged_on_paired_differences():
    rng = np.random.default_rng(0)
    luck = rng.normal(0, 1, 1001)
    means = {
        "best": luck,
        "always a little worse": luck - 0.01,
        "unrelated": np.r_[luck[0] - 0.1, rng.normal(0, 1, 1000)],
    }
    assert Standing(means, False, 50).leaders == ["best", "unrelated"]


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
            "On M it is a draw between all 3 models: their gaps to the top score are within noise.",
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
    means = {name: np.full(1001, level, float) for name, level in levels.items()}
    assert Standing(means, lower_is_better, 50, ["cheat"]).verdict("M") == sentence


def test_a_gap_is_never_rounded_to_nothing():
    assert list(map(size, (0, -0.0312, 0.00004))) == ["0.000", "0.031", "0.00004"]


@pytest.mark.parametrize("users", [3, 6, 12])
def test_luck_is_seldom_called_a_win_however_few_the_users(users):
    rng = np.random.default_rng(0)
    trials = (resampled({name: Scores(rng.normal(size=users)) for name in "ab"}, users) for _ in range(400))
    assert (
        np.mean([len(Standing(means, False, users).leaders) == 1 for means in trials]) < 0.1
    )  # unwidened, 3 users give 0.25
