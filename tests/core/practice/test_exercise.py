"""Marking an exercise, and diagnosing a wrong answer."""

from dataclasses import replace

import pytest

from recsys_core.practice.exercise import Exercise

MEAN = Exercise(
    task="Work out the mean.",
    table={"Rating": ["1", "2"]},
    answers={"Sum": 3, "Mean": 1.5},
    mistakes={"undivided": {"Sum": 3, "Mean": 3}, "multiplied": {"Sum": 2, "Mean": 1}},
)


@pytest.mark.parametrize(
    ("given", "wrong", "diagnosis"),
    [
        ({"Sum": 3, "Mean": 1.504}, [], []),
        ({"Sum": 3, "Mean": 3}, ["Mean"], ["undivided"]),
        ({"Sum": 3, "Mean": 1}, ["Mean"], ["multiplied"]),  # which fits all of the wrong answers
        ({"Sum": 2, "Mean": 7}, ["Sum", "Mean"], ["multiplied"]),  # which fits the first wrong answer
        ({"Mean": 7}, ["Mean"], []),
    ],
)
def test_marking_and_diagnosis_by_hand(given, wrong, diagnosis):
    assert MEAN.wrong(given) == wrong
    assert MEAN.diagnose(given) == diagnosis


def test_a_relative_tolerance_replaces_the_two_decimal_places():
    assert MEAN.accepted == pytest.approx((1.494, 1.506))
    assert replace(MEAN, relative_tolerance=0.1).accepted == pytest.approx((1.35, 1.65))


def test_a_mistake_is_hidden_if_one_answer_could_fit_both_it_and_the_right_value():
    exercise = replace(MEAN, mistakes={"near": {"Sum": 3, "Mean": 1.51}, "far": {"Sum": 3, "Mean": 1.52}})
    assert list(exercise.without_hidden_mistakes().mistakes) == ["far"]
