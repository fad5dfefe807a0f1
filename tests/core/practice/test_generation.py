"""The search for a good table, on a made-up kind of exercise."""

import pytest

from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.generation import ExerciseKind, generate


def draw(dice, options):
    """Half of the results are 1. A result of 0 is too small, and 7 hides one of the three mistakes."""
    result = dice.pick([1] * 8 + [0, 2, 3, 4, 5, 6, 7, None])
    if result is None:
        return None
    mistakes = {str(value): {"x": value} for value in (7, 8, 9)}
    return Exercise(task="", table={}, answers={"x": result}, mistakes=mistakes)


KIND = ExerciseKind("made up", "Made up", draw, revised_levels=(1,))


def results(level, edition):
    return [generate(KIND, level, seed, None, edition).value for seed in range(200)]


def test_only_tables_that_tell_three_mistakes_apart_are_set():
    assert set(results(1, FIRST_EDITION)) == {1, 2, 3, 4, 5, 6}


def test_a_revised_level_has_no_favourite_result_and_the_others_stay_as_they_were():
    assert results(1, FIRST_EDITION).count(1) > 100
    assert results(1, CURRENT_EDITION).count(1) < 50
    assert results(2, CURRENT_EDITION) == results(2, FIRST_EDITION)


def test_a_kind_that_never_draws_a_good_table_is_reported():
    with pytest.raises(RuntimeError, match="Too few tables"):
        generate(ExerciseKind("empty", "Empty", lambda dice, options: None), 1, 0, None, CURRENT_EDITION)
