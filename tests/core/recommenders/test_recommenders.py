"""What is particular to each recommender, other than xCLiMF."""

import tracemalloc
from collections import defaultdict

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.metrics import root_mean_squared_error

from recsys_core import limits, split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.recommenders import EASE, ItemKNN, MatrixFactorization
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.neighbours import nearest_neighbours
from recsys_core.recommenders.popularity import Popularity
from recsys_core.recommenders.rating_knn import RatingKNN
from tests.support import CLASS, MATRIX, ratings_of


def test_popularity_and_bias_by_hand():
    train = ratings_of(("a", "x", 5), ("a", "y", 3), ("b", "x", 4))
    assert Popularity().fit(train).scores(["a", "b"]).tolist() == [[2, 1], [2, 1]]
    x, y = 4 + 1 / 3, 4 - 1 / 2
    a, b = (5 - x + 3 - y) / 3, (4 - x) / 2
    np.testing.assert_allclose(Bias(damping=1).fit(train).scores(["a", "b"]), [[x + a, y + a], [x + b, y + b]])


def test_neighbours_move_a_prediction_towards_the_users_camp():
    knn, bias = (model.fit(MATRIX).scores(MATRIX.users) for model in (RatingKNN(), Bias()))
    casablanca = MATRIX.items.index("Casablanca")
    assert knn[0, casablanca] < bias[0, casablanca]  # User 1 disliked Amélie, which is like it
    assert knn[7, casablanca] > bias[7, casablanca]


def interests(ratings):
    squares = ratings.to_matrix().toarray() ** 2
    return squares / np.sqrt(np.mean(ratings.values**4))


@pytest.mark.parametrize("users", [12, 6], ids=["more users than items", "fewer"])
def test_ease_is_a_ridge_regression_of_each_item_on_the_others(users):
    ratings = CLASS.of_users(np.arange(users))
    X, B = np.c_[interests(ratings), np.full(users, 0.5)], np.zeros((11, 10))
    for item in range(10):
        others = np.arange(11) != item
        B[others, item] = Ridge(2, fit_intercept=False).fit(X[:, others], X[:, item]).coef_
    model = EASE(penalty=2).fit(ratings)
    np.testing.assert_allclose(model.weights(np.arange(10)), B[:10], atol=1e-10)
    np.testing.assert_allclose(model.scores(ratings.users), X @ B, atol=1e-10)


def test_the_knn_for_lists_sums_the_damped_cosines_of_each_items_nearest():
    X = interests(CLASS)
    lengths = np.sqrt((X**2).sum(axis=0) + 4)
    cosine = X.T @ X / np.outer(lengths, lengths) * (1 - np.eye(10))
    cosine[cosine < np.sort(cosine)[:, [-3]]] = 0
    np.testing.assert_allclose(ItemKNN(neighbours=3, damping=4).fit(CLASS).scores(CLASS.users), X @ cosine.T)


@pytest.mark.parametrize("ratings", [CLASS, MATRIX], ids=["survey", "matrix"])
def test_the_rivals_adapt_to_a_dozen_people(ratings):
    ndcg = defaultdict(float)  # sums over the seeds
    rmse = defaultdict(float)
    seeds = range(20)
    for seed in seeds:
        divided = split(ratings, seed=seed)
        train, test = divided.train, divided.test
        held_out = HeldOut(train, test, seed)
        for model in (EASE, ItemKNN, Popularity):
            ndcg[model] += held_out.quality(model().fit(train), 2)["ndcg"]
        for model in (MatrixFactorization, Bias):
            predicted = model().fit(train).scores(train.users)[test.user_index, test.item_index]
            rmse[model] += root_mean_squared_error(test.values, predicted.clip(1, 5))
    assert min(ndcg[EASE], ndcg[ItemKNN]) > ndcg[Popularity] + 0.05 * len(seeds)
    # The matrix leaves 40 ratings to learn from, which is too few for factors to help.
    assert rmse[MatrixFactorization] < rmse[Bias] * (1.05 if ratings is MATRIX else 1)


@pytest.mark.parametrize("model", [EASE, ItemKNN, RatingKNN])
def test_memory_is_bounded_however_many_users_and_items_there_are(model, monkeypatch):
    monkeypatch.setattr(limits, "MODEL_SIDE", 300)
    ratings = ratings_of(*((n % 4_000, n * 7 % 4_001, 1 + n % 5) for n in range(20_000)))
    model().fit(CLASS)
    tracemalloc.start()
    fitted = model().fit(ratings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000**2 * 8 / 10
    assert model is RatingKNN or "only the 300 most-rated" in fitted.notes[0]


def test_items_that_are_all_alike_do_not_all_become_neighbours():
    assert nearest_neighbours(sparse.csr_matrix(np.ones((3, 500))), 10, damping=1).getnnz(axis=1).max() <= 30
