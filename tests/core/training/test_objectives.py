"""Each objective's gradient, against finite differences of its loss. xCLiMF's two are checked in its folder."""

from dataclasses import replace

import numpy as np
import pytest

from recsys_core import recommenders
from recsys_core.data import Ratings, Scale
from recsys_core.recommenders.bpr import BPRTrainer, likes_in
from recsys_core.recommenders.descent.squared_error import SquaredErrorTrainer
from recsys_core.recommenders.plain import bpr, squared_error
from recsys_core.training import newcomer
from recsys_core.training.objectives import OBJECTIVES, tuned_settings
from tests.support import CLASS, MATRIX, ratings_of


def finite_differences(function, point):
    steps = 1e-6 * np.eye(point.size).reshape(point.size, *point.shape)
    return np.array([(function(point + step) - function(point - step)) / 2e-6 for step in steps]).reshape(point.shape)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradients_of_one_pair_and_of_one_rating(seed):
    three = np.random.default_rng(seed).normal(size=(3, 4))
    expected = finite_differences(lambda vectors: bpr.pair_loss(*vectors, 0.3), three)
    np.testing.assert_allclose(bpr.gradients(*three, 0.3), expected, atol=1e-7)
    expected = finite_differences(lambda vectors: squared_error.rating_loss(*vectors, 1.5, 0.3), three[:2])
    np.testing.assert_allclose(squared_error.gradients(*three[:2], 1.5, 0.3), expected, atol=1e-7)


def trainer_of(trainer_class, ratings, regularization):
    settings = replace(trainer_class.defaults(ratings), regularization=regularization)
    return trainer_class(ratings, settings, np.random.default_rng(0))


def test_the_losses_by_hand():
    ratings = ratings_of(("Ann", "Up", 5), ("Ann", "Heat", 1))
    U = np.array([[2.0]])
    V = np.array([[1.0], [0.5]])
    # The mean is 3, so the errors are 5 - 3 - 2 = 0 and 1 - 3 - 1 = -3. The squared lengths add up to 5 + 4.25.
    assert trainer_of(SquaredErrorTrainer, ratings, 0.1).loss(U, V) == pytest.approx(4.5 + 0.05 * 9.25)
    # The one like meets its one rival in half of the epochs. Their gap is 1, and the squared lengths add up to 5.25.
    assert trainer_of(BPRTrainer, ratings, 0.1).loss(U, V) == pytest.approx((np.log(1 + np.exp(-1)) + 0.05 * 5.25) / 2)


@pytest.mark.parametrize(
    ("trainer_class", "epochs", "error"), [(SquaredErrorTrainer, 1, 1e-3), (BPRTrainer, 4_000, 0.1)]
)
def test_small_steps_go_down_the_gradient_of_the_loss_that_is_reported(trainer_class, epochs, error):
    trainer = trainer_of(trainer_class, MATRIX, 0.2)
    start = np.random.default_rng(1).normal(size=(18, 2))
    gradient = finite_differences(lambda both: trainer.loss(both[:10], both[10:]), start)
    moved = start.copy()
    for _ in range(epochs):  # BPR draws its rivals at random, so only its mean step follows the gradient
        trainer.epoch(moved[:10], moved[10:], 1e-9)
    np.testing.assert_allclose((start - moved) / (1e-9 * epochs), gradient, atol=error)


@pytest.mark.parametrize(
    ("scale", "values", "liked"),
    [
        (Scale(), [2.5, 3, 5], [1, 2]),
        (Scale(0, 10), [5, 6, 1], [1]),
        (Scale(0, 900, relevant_from=1), [1, 900, 0], [0, 1]),
    ],
)
def test_a_like_is_in_the_upper_half_of_the_scale_or_is_relevant(scale, values, liked):
    assert likes_in(Ratings.of(["Ann"] * 3, ["a", "b", "c"], values, scale)).item.tolist() == liked


def test_bpr_without_a_like_keeps_its_start():
    model = recommenders.BPR(factors=2, max_epochs=3).fit(ratings_of(("Ann", "Up", 1), ("Bob", "Heat", 2)))
    assert model.losses == [0, 0, 0, 0]


@pytest.mark.parametrize("factors", [1, 10, 128])
def test_every_objective_gets_as_many_factors_and_epochs(sample, factors):
    for ratings in (CLASS, sample):
        settings = [tuned_settings(ratings, objective, factors) for objective in OBJECTIVES]
        assert {each.factors for each in settings} == {factors}
        assert len({each.max_epochs for each in settings}) == 1


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_newcomer_gets_the_item_that_points_like_their_likes(objective):
    V = np.array([[1, 0.1], [1, -0.1], [1, 0], [-1, 0], [0, 1], [0, -1], [-1, 1], [-1, -1]])
    settings = replace(tuned_settings(MATRIX, objective, 2), regularization=0.1)
    scores = newcomer.scores_for(MATRIX, V, objective, settings, {0: 5.0, 1: 5.0})
    assert scores[2] > scores[3:].max()
