"""The sums of the lesson on matrix factorisation."""

import math

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from sklearn.metrics import root_mean_squared_error

from recsys_core import InputError
from recsys_core.experiments.factors import descent, exercise, prediction, regularisation
from recsys_core.experiments.factors.descent import DescentStep
from recsys_core.experiments.factors.tables import read_tables

RATINGS = [("Ann", 4, None), ("Bob", "-", 1)]
USER_VECTORS = [("Ann", 1, 2), ("Bob", 0.5, -1)]
FILM_VECTORS = [("Up", 2, 0.5), ("Jaws", -1, 1)]
MODEL = read_tables(RATINGS, USER_VECTORS, FILM_VECTORS)


def test_the_scores_and_their_errors_by_hand():
    assert MODEL.scores.tolist() == [[3, 1], [0.5, -1.5]]
    assert MODEL.rmse() == pytest.approx(root_mean_squared_error([4, 1], [3, -1.5]))
    assert prediction.squared_errors_by_film(MODEL).tolist() == [1, 6.25]


def test_a_gap_has_a_score_but_no_error():
    rated, gap = (prediction.worked_score(MODEL, cell) for cell in ((0, 0), (0, 1)))
    assert (rated.value, gap.value) == (3, 1)
    assert len(gap.steps) == len(rated.steps) - 1


@pytest.mark.parametrize(
    ("ratings", "user_vectors", "words"),
    [
        ([("Ann", 6, None), RATINGS[1]], USER_VECTORS, "Ann and Up .* 6"),
        ([RATINGS[0], ("Bob", 1, "x")], USER_VECTORS, "Bob and Jaws .*'x'"),
        ([("Ann", None, None), ("Bob", "-", None)], USER_VECTORS, "no rating"),
        (RATINGS, [("Ann", 1, None), USER_VECTORS[1]], "Factor 2 of Ann"),
        (RATINGS, [USER_VECTORS[0], ("Bob", 11, 0)], "Factor 1 of Bob"),
    ],
)
def test_a_cell_that_cannot_be_used_is_named(ratings, user_vectors, words):
    with pytest.raises(InputError, match=words):
        read_tables(ratings, user_vectors, FILM_VECTORS)


def test_the_gradients_are_sympys_derivatives_of_half_the_squared_error():
    factors = u1, u2, v1, v2 = sympy.symbols("u1 u2 v1 v2")
    loss = (u1 * v1 + u2 * v2 - 4) ** 2 / 2
    at = dict(zip(factors, (0.3, -1.2, 2, 0.7)))
    step = DescentStep(np.array([0.3, -1.2]), np.array([2, 0.7]), rating=4, learning_rate=0.1)
    derivatives = [float(sympy.diff(loss, factor).subs(at)) for factor in factors]
    assert [*step.user_gradient, *step.film_gradient] == pytest.approx(derivatives)


def test_a_step_by_hand_moves_two_vectors_and_no_others():
    stepped = descent.after_step(MODEL, (0, 0), 0.1)  # the error is -1
    assert stepped.U.tolist() == [[1.2, 2.05], [0.5, -1]]
    assert stepped.V.tolist() == [[2.1, 0.7], [-1, 1]]
    assert descent.worked_step(descent.step_on(MODEL, (0, 0), 0.1)).value == pytest.approx(1.2 * 2.1 + 2.05 * 0.7 - 4)
    assert MODEL.U[0].tolist() == [1, 2]


def test_an_epoch_steps_on_every_rating():
    stepped = descent.after_epoch(MODEL, 0.1)  # Bob's error is -2.5
    assert stepped.U.tolist() == [[1.2, 2.05], [0.25, -0.75]]
    assert stepped.V.tolist() == [[2.1, 0.7], [-0.875, 0.75]]


def test_a_step_that_would_leave_the_tables_bounds_is_refused():
    far_off = read_tables(RATINGS, [("Ann", 9, 9), USER_VECTORS[1]], [("Up", 9, 9), FILM_VECTORS[1]])
    with pytest.raises(InputError, match="Ann and Up"):
        descent.after_epoch(far_off, 0.25)


def test_a_gap_hands_the_step_on_to_the_next_rating():
    assert [descent.rated_cell_from(MODEL, cell) for cell in ((0, 0), (0, 1), (1, 0))] == [(0, 0), (1, 1), (1, 1)]
    only_first = read_tables([RATINGS[0], ("Bob", None, None)], USER_VECTORS, FILM_VECTORS)
    assert descent.rated_cell_from(only_first, (1, 1)) == (0, 0)


def test_each_sort_of_step_gets_its_own_sentence():
    def outcome(factor, rating, rate):
        vector = np.array([factor, 0.0])
        return descent.outcome(DescentStep(vector, vector, rating, rate))

    # From a score of 1 and a rating of 4, the new score is (1 + 3 x rate)².
    closer, exact, past, far_past, still = (outcome(1, 4, rate) for rate in (0.1, 1 / 3, 0.4, 1, 0))
    further = outcome(3, 1, 0.5)  # the score goes from 9 to 81
    assert len({closer, exact, past, far_past, still, further, outcome(2, 4, 0.1)}) == 7
    assert (outcome(1, 4, 0.2), outcome(1, 4, 0.5), outcome(1, 4, 2)) == (closer, past, far_past)


def test_the_mistakes_in_a_step_by_hand():
    asked = (exercise.USER_FACTOR, exercise.FILM_FACTOR)
    task = exercise.step_exercise(descent.step_on(MODEL, (0, 0), 0.1), asked)
    by_hand = {
        exercise.UPHILL: (0.8, 1.9),
        exercise.OWN_VECTOR: (1.1, 2.2),
        exercise.NO_RATE: (3, 3),
        exercise.NO_ERROR: (0.8, 1.9),
        exercise.NO_HALF: (1.4, 2.2),
        exercise.ONLY_USER: (1.2, 2),
        exercise.IN_TURN: (1.2, 2.12),
    }
    assert tuple(task.answers.values()) == (1.2, 2.1)
    assert {mistake: tuple(answers.values()) for mistake, answers in task.mistakes.items()} == by_hand


# Training to the end.

USERS = "ABCDE"
FILMS = "WXYZ"
FIRST_CELL = np.arange(20).reshape(5, 4) == 0


def test_training_ends_where_the_stated_loss_is_flat():
    ratings = np.random.default_rng(0).integers(1, 6, (5, 4)).astype(float)
    (run,) = regularisation.train(USERS, FILMS, ratings, FIRST_CELL, [0.3])

    def loss(factors):
        U, V = factors[:10].reshape(5, 2), factors[10:].reshape(4, 2)
        cells = [(u, i) for u in range(5) for i in range(4) if (u, i) != (0, 0)]
        return sum((U[u] @ V[i] - ratings[u, i]) ** 2 / 2 + 0.3 / 2 * (U[u] @ U[u] + V[i] @ V[i]) for u, i in cells)

    end = np.concatenate([run.model.U.ravel(), run.model.V.ravel()])
    assert abs(approx_fprime(end, loss)).max() < 1e-4 < abs(approx_fprime(1.01 * end, loss)).max()
    assert run.held_out_rmse == pytest.approx(abs(run.model.U[0] @ run.model.V[0] - ratings[0, 0]))
    assert (run.held_out_rmses[-1], run.training_rmses[-1]) == pytest.approx((run.held_out_rmse, run.training_rmse))


def test_training_never_sees_a_held_out_rating():
    ratings = np.full((5, 4), 3.0)
    one, other = (
        regularisation.train(USERS, FILMS, np.where(FIRST_CELL, r, ratings), FIRST_CELL, [0])[0] for r in (1, 5)
    )
    assert np.array_equal(one.model.scores, other.model.scores)


@settings(max_examples=15)
@given(st.lists(st.sampled_from([5, 5, 5, 0, 1, math.nan]), min_size=18, max_size=18))
def test_the_learning_rate_is_low_enough_for_any_ratings(others):
    ratings = np.array([5, 5, *others], dtype=float).reshape(5, 4)
    for run in regularisation.train(USERS, FILMS, ratings, FIRST_CELL, [0, 0.1, 2]):
        assert run.training_rmse < 5
        assert abs(run.training_rmses[-1] - run.training_rmses[-2]) < 0.01


def test_a_user_with_no_training_rating_gets_the_score_0_and_a_note():
    ratings = np.full((5, 4), 3.0)
    ratings[0, 1:] = np.nan
    (run,) = regularisation.train(USERS, FILMS, ratings, FIRST_CELL, [0.1])
    worked = regularisation.worked_rmse(run)
    assert (worked.value, len(worked.notes)) == (3, 1)


@pytest.mark.parametrize(("is_marked", "words"), [(False, "test set is empty"), (True, "Every rating")])
def test_training_needs_ratings_on_both_sides(is_marked, words):
    with pytest.raises(InputError, match=words):
        regularisation.train(USERS, FILMS, np.ones((5, 4)), np.full((5, 4), is_marked), [0])
