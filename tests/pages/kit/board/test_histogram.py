"""The histogram of many redraws."""

import numpy as np
from scipy import stats

from pages.kit.board.histogram import histogram


def test_a_histogram_of_round_scores_has_one_peak_and_every_draw():
    draws = np.repeat(np.arange(41), np.round(1e5 * stats.binom.pmf(np.arange(41), 40, 0.5)).astype(int)) / 160
    (series,) = histogram("", "", {"": (draws, None)}, [(-0.05, "", "")], len(draws), "").data["series"]
    heights = np.array(series["bars"])[:, -1]
    peak = heights.argmax()
    assert (np.diff(heights[: peak + 1]) >= 0).all()
    assert (np.diff(heights[peak:]) <= 0).all()


def test_a_histogram_of_a_few_values_has_its_bars_evenly_apart():
    draws = np.repeat(0.05 + np.arange(6) / 16, 10)
    (series,) = histogram("", "", {"": (draws, None)}, [(0, "", "")], len(draws), "").data["series"]
    assert len(set(np.diff(np.flatnonzero(np.array(series["bars"])[:, -1])))) == 1
