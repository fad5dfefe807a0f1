"""Asking a room for a figure other than the main result, or for a typed one."""

import pytest

from recsys_core import InputError
from recsys_core.exercise_bank import exercise
from recsys_core.practice import offers
from tests.core.room.classroom import QUESTION


def test_a_step_of_an_exercise_is_asked_for_by_name():
    question = offers.offer_exercise(exercise("rmse", 1, 0)).question("Sum of squared errors")
    pairs = zip(question.table["Predicted"], question.table["Actual"])
    assert question.value == pytest.approx(sum((float(p) - float(a)) ** 2 for p, a in pairs))
    assert question.asked in question.task
    assert "You left out the square root." not in question.mistakes


def test_a_typed_key_is_marked_and_no_cause_is_given_for_a_wrong_answer():
    question = offers.Offer(QUESTION).typed("3/4")
    assert [not question.wrong({question.asked: given}) for given in (0.75, 0.754, 0.758, 5**0.5)] == [1, 1, 0, 0]
    assert question.accepted == pytest.approx((0.744, 0.756))
    assert [question.diagnose({question.asked: given}) for given in (0.758, 5)] == [[], []]  # 5 lacks RMSE's root
    assert "RMSE" not in question.task


def test_a_key_that_cannot_be_read_is_not_quoted():
    with pytest.raises(InputError) as refusal:
        offers.Offer(QUESTION).typed("9.26x")
    assert "9.26" not in str(refusal.value)
