"""Matching the ids of predictions to those of their ratings."""

import pandas as pd
import pytest

from recsys_core import InputError, evaluate
from tests.core.reading.predictions.samples import TRUTH


@pytest.mark.parametrize(("ours", "theirs"), [("007", "7"), ("7", "007"), ("Salt Road", "salt road")])
def test_an_id_that_saving_has_changed_is_found_again(ours, theirs):
    truth = pd.DataFrame({"user": "u", "item": [ours, "12"], "rating": [5, 1]})
    scores = pd.DataFrame({"user": "u", "item": [theirs, "12"], "score": [4.5, 2]})
    assert evaluate(truth, scores).mean["mae"] == 0.75


def test_two_ids_that_differ_in_their_zeros_stay_two():
    truth = pd.DataFrame({"user": "u", "item": ["007", "07", "12"], "rating": [5, 5, 1]})
    scores = pd.DataFrame({"user": "u", "item": ["7", "12"], "score": [4.5, 2]})
    assert evaluate(truth, scores).mean["recall"] == 0


def test_real_ids_from_0_are_no_positions_though_user_0_has_nothing_held_out():
    scores = pd.DataFrame(
        [(u, i, 4.5 - i / 10) for u in range(3) for i in range(18)], columns=["user", "item", "score"]
    )
    assert evaluate(TRUTH, scores, k=None).mean["recall"] == 1


def test_a_table_is_not_scored_against_its_own_ratings_unasked(write):
    path = write(TRUTH.to_csv(index=False))
    for table in (path, TRUTH):
        with pytest.raises(InputError, match="score='rating'"):
            evaluate(table, table)
    assert evaluate(path, path, score="rating").mean["mae"] == 0
