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
        ("0.200", "#3"),
        ("0.200", "#3"),
        ("0.0004", "#5"),
        ("0.0000", "#6"),
    ]
    assert re.findall("<b[^>]*>(.*?)</b>", picture.standing(found, "M", ())) == [mean for mean, _ in drawn]
