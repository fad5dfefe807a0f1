"""The leak of a split and the errors of the mean models, against hand calculation."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from recsys_core.experiments.splits import leak, mean_models
from recsys_core.experiments.splits.events import Event, Role, hold_out, set_aside_validation
from recsys_core.experiments.splits.exercise import OVER_ALL
from recsys_core.experiments.splits.questions import (
    ON_TRAINING_MISTAKE,
    ON_VALIDATION_MISTAKE,
    held_out_error_question,
    leak_question,
    other_question_makers,
)
from recsys_core.splits import METHODS, Plan

SEEDS = range(20)
# Each user's films, with the day and the rating.
TIMELINE = {
    "Ann": [("Alien", 1, 5), ("Up", 3, 3), ("Jaws", 5, 4), ("Cats", 7, 2), ("Heat", 9, 5)],
    "Bob": [("Up", 2, 4), ("Cats", 6, 1), ("Alien", 8, 3), ("Dune", 11, 2), ("Jaws", 15, 3)],
    "Cy": [("Heat", 12, 3), ("Dune", 14, 5), ("Alien", 16, 4), ("Up", 18, 5), ("Cats", 20, 3)],
}
EVENTS = [Event(user, *rating) for user, ratings in TIMELINE.items() for rating in ratings]


def hidden(split="share", seed=8, fold=1):
    return hold_out(EVENTS, Plan(split, given=2, share=0.6, seed=seed, fold=fold))


def days(events, role=Role.HELD_OUT):
    return sorted(event.day for event in events if event.role is role)


@pytest.mark.parametrize(
    ("method", "held_out", "own", "anyones"),
    [
        ("latest", [7, 9, 11, 15, 18, 20], 0, Fraction(4, 9)),
        ("last", [9, 15, 20], 0, Fraction(5, 12)),
        ("date", [12, 14, 15, 16, 18, 20], 0, 0),
        ("share", [3, 6, 9, 14, 15, 20], Fraction(6, 9), Fraction(7, 9)),
    ],
)
def test_what_each_split_hides_and_leaks(method, held_out, own, anyones):
    events = hidden(split=method)
    assert days(events) == held_out
    assert list(leak.worked(events).intermediates.figures.values()) == [own, anyones]


def test_the_opening_leak_is_the_average_one():
    """With two of five hidden, a training rating is the earliest of the three in one order of three."""
    leaks = [leak.worked(hidden(seed=seed)).value for seed in range(200)]
    assert np.mean(leaks) == pytest.approx(2 / 3, abs=3 * stats.sem(leaks))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_holds_of_the_splits_under_any_seed(seed):
    folds = [hidden(split="fold", fold=fold, seed=seed) for fold in range(1, 6)]
    assert sorted(day for fold in folds for day in days(fold)) == days(EVENTS, Role.TRAINING)
    assert np.mean([leak.worked(fold).value for fold in folds]) > 0.25
    assert len(days(hidden(split="given", seed=seed), Role.TRAINING)) == 3 * 2
    assert all(leak.worked(hidden(split=key, seed=seed)).value == 0 for key in METHODS if METHODS[key].is_by_time)
    on_held_out, on_training = mean_models.worked_training_error(hidden(seed=seed)).intermediates.figures.values()
    assert on_training < on_held_out


def test_the_question_on_the_leak_explains_its_symbols_and_does_not_give_the_answer_away():
    question = leak_question(hidden())
    assert question.answers == {"Leakage": pytest.approx(6 / 9)}
    assert OVER_ALL in question.diagnose({"Leakage": 6 / 15})
    assert "h_u" in question.symbols
    assert "future" not in str(question.table)


def test_validation_takes_each_users_latest_training_rating_in_a_split_by_time():
    events = set_aside_validation(hidden("last"), Plan("last"))
    assert days(events, Role.VALIDATION) == [7, 11, 18]


def test_the_errors_of_the_mean_models_by_hand():
    """The means of Up, Jaws, Ann and Bob are 3, 5, 4.5 and 2. Cats has none, so it gets the overall mean, 11/3."""
    training = [Event("Ann", "Up", 1, 4), Event("Bob", "Up", 2, 2), Event("Ann", "Jaws", 3, 5)]
    held_out = Event("Ann", "Cats", 5, 1, Role.HELD_OUT)
    worked = mean_models.worked_training_error([*training, held_out])
    assert worked.intermediates.figures == {"Test MAE": Fraction(8, 3), "Training MAE": Fraction(2, 3)}
    assert held_out_error_question(worked).diagnose({worked.name: 2 / 3}) == [ON_TRAINING_MISTAKE]

    worked = mean_models.worked_validation([*training, Event("Bob", "Jaws", 4, 3, Role.VALIDATION), held_out])
    assert worked.value == 3.5  # by Ann's mean, since the users' means did better
    assert held_out_error_question(worked).diagnose({worked.name: 1}) == [ON_VALIDATION_MISTAKE]
    assert [ask().value for ask in other_question_makers(worked, worked.table).values()] == [2, 1]
