"""No other library shifts a scale that goes below zero, so the released scores are all that we can compare with."""

import json

import pandas as pd
import pytest

from recsys_core import evaluate
from tests.support import CASES

RELEASED = json.loads((CASES / "released.json").read_text())
DATA = json.loads((CASES / "libraries.json").read_text())["data"]["tied"]


def frame(values_by_user, column):
    rows = []
    for user, values in values_by_user.items():
        rows += [(user, item, value) for item, value in values.items()]
    return pd.DataFrame(rows, columns=["user", "item", column])


def test_ratings_below_zero_give_the_released_scores():
    truth = frame(DATA["truth"], "rating")
    truth["rating"] -= 3
    means = evaluate(truth, frame(DATA["scores"], "score"), k=3, are_ratings=True).mean
    released = RELEASED["ratings below zero"]
    assert {metric: means[metric] for metric in released} == pytest.approx(released, rel=1e-12)
