"""The pictures of how trained models stand."""

import re

import numpy as np

from pages.kit.trained_models import picture
from recsys_core.evaluation.intervals import resample_metrics
from recsys_core.evaluation.standing import Standing
from recsys_core.metrics.base import Scores


def test_a_picture_never_ranks_one_number_above_the_same_number():
    levels = {"A": 0.32541, "B": 0.32512, "C": 0.2, "D": 0.2, "E": 0.0004, "F": 0}
    models = resample_metrics({name: Scores(np.full(50, level, float)) for name, level in levels.items()}, 50)
    found = Standing(models, False, 50, ())
    drawn = re.findall("<b[^>]*>(.*?)</b><i>(.*?)</i>", picture.moves("", {"": found}, ()))
    assert drawn == [
        ("0.3254", "★"),
        ("0.3251", "#2"),
        ("0.2000", "#3"),
        ("0.2000", "#3"),
        ("0.0004", "#5"),
        ("0.0000", "#6"),
    ]
    assert re.findall("<b[^>]*>(.*?)</b>", picture.standing(found, "M", ())) == [mean for mean, _ in drawn]


def test_all_differences_get_more_decimals_if_one_would_look_like_zero():
    levels = {"A": 0.50006, "B": 0.50004, "C": 0.2}  # the means differ at four decimals, but their difference is less
    models = resample_metrics({name: Scores(np.full(50, level)) for name, level in levels.items()}, 50)
    found = Standing(models, False, 50, ())
    differences = re.findall(r"\d\.\d+", picture.gap(found, "B") + picture.gap(found, "C"))
    assert {len(number) for number in differences} == {len("0.00002")}
    assert all(float(number) for number in differences)
    assert found.printed_interval("C") == "0.2000 to 0.2000"
