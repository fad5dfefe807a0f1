"""The contract that every recommender passes, then what is particular to each."""

import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from recsys_core import InputError, XCLiMF, compare, limits, recommenders, split
from recsys_core.recommenders import EASE, ItemKNN, MatrixFactorization, registry
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.neighbours import nearest
from recsys_core.recommenders.popularity import Popularity
from recsys_core.recommenders.rating_knn import RatingKNN
from recsys_core.recommenders.xclimf.specs import Unwatched
from tests.support import CLASS, MATRIX, ratings_of, triples


@pytest.fixture(params=registry.KEYS)
def make(request):
    return lambda: registry.spec(request.param).make(3)


def test_scores_have_a_row_for_each_id_given_whoever_else_is_asked_about(make):
    model = make()
    assert model.fit(CLASS) is model
    everyone = model.scores(CLASS.users)
    assert everyone.shape == (12, 10)
    assert np.isfinite(everyone).all()
    np.testing.assert_allclose(model.scores(["Student 9", "Student 2", "Student 9"]), everyone[[8, 1, 8]], atol=1e-5)
    assert model.scores([]).shape == (0, 10)


def test_fitting_again_forgets_and_a_seed_repeats(make):
    np.testing.assert_array_equal(
        make().fit(MATRIX).fit(CLASS).scores(CLASS.users), make().fit(CLASS).scores(CLASS.users)
    )


def test_neither_the_ratings_nor_the_model_can_be_changed_through_the_other(make):
    before, model = triples(CLASS), make().fit(CLASS)
    scores = model.scores(CLASS.users).copy()
    model.scores(CLASS.users)[:] = 0
    np.testing.assert_array_equal(model.scores(CLASS.users), scores)
    assert triples(CLASS) == before


def test_recommendations_are_the_unrated_items_by_score(make):
    model = make().fit(MATRIX)
    top, scores = model.recommend("User 1", n=10), dict(zip(MATRIX.items, model.scores(["User 1"])[0]))
    assert set(top["item"]) == {"Titanic", "Casablanca", "Carol"}
    assert top["score"].tolist() == sorted(map(scores.get, top["item"]), reverse=True)
    assert model.recommend("User 1", n=1).equals(top[:1])


@pytest.mark.parametrize(
    "ratings",
    [ratings_of((7, "x", 5)), CLASS.subset((CLASS.user_index > 0) & (CLASS.item_index > 0))],
    ids=["one rating", "a user and an item with none"],
)
def test_scant_ratings_give_finite_scores(make, ratings):
    assert np.isfinite(make().fit(ratings).scores(ratings.users)).all()


def test_misuse_is_refused_with_the_fix(make):
    for act, words in (
        (lambda: make().scores(["Student 1"]), "Call fit"),
        (lambda: make().fit(CLASS.to_frame()), "from_frame"),
        (lambda: make().fit(CLASS).scores(["nobody"]), "'nobody'.*'Student 1'"),
        (lambda: make().fit(CLASS).scores("Student 1"), "a list"),
        (lambda: make().fit(CLASS).recommend("Student 1", n=0), "n is 0"),
    ):
        with pytest.raises(InputError, match=words):
            act()


def test_one_that_predicts_ratings_beats_their_mean_on_those_it_learnt_from(make):
    model = make().fit(CLASS)
    errors = model.scores(CLASS.users)[CLASS.user_index, CLASS.item_index] - CLASS.values
    assert (np.mean(errors**2) < CLASS.values.var()) == model.predicts_ratings


@pytest.mark.parametrize("objective", ["original", "repaired"])
def test_stepping_through_the_epochs_is_fitting(objective):
    stepped, fitted = (XCLiMF(objective=objective, max_epochs=4, tolerance=None) for _ in range(2))
    assert list(stepped.epochs(CLASS)) == [0, 0.25, 0.5, 0.75, 1]
    np.testing.assert_array_equal(stepped.scores(CLASS.users), fitted.fit(CLASS).scores(CLASS.users))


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


def test_every_public_recommender_is_under_the_contract():
    made = [registry.spec(key).make(0) for key in registry.KEYS]
    assert all(any(isinstance(model, getattr(recommenders, name)) for model in made) for name in recommenders.__all__)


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
    names = "EASE", "ItemKNN", "Popularity", "MatrixFactorization", "Bias"
    models = {name: getattr(recommenders, name)() for name in names}
    mean = sum(compare(split(ratings, seed=seed), models, k=2).mean for seed in range(20)) / 20
    assert mean["ndcg"][["EASE", "ItemKNN"]].min() > mean["ndcg"]["Popularity"] + 0.05
    # The matrix leaves 40 ratings to learn from, which is too few for factors to help.
    assert mean["rmse"]["MatrixFactorization"] < mean["rmse"]["Bias"] * (1.05 if ratings is MATRIX else 1)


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
    assert nearest(sparse.csc_matrix(np.ones((3, 500))), 10).getnnz(axis=1).max() <= 30


@pytest.mark.parametrize("objective", ["original", "repaired"])
def test_compare_trains_the_very_xclimf_that_python_does(objective):
    for rate in ("auto", 500.0):
        settings = {"objective": objective, "tolerance": None, "learning_rate": rate}
        quick, plain = Unwatched(**settings), XCLiMF(**settings)
        for model in (quick, plain):
            list(model.epochs(CLASS))
        assert (quick.status, quick.diverged) == (plain.status, rate != "auto")
        np.testing.assert_array_equal(quick.item_factors, plain.item_factors)


SETTINGS = {
    XCLiMF: ("factors", "learning_rate", "regularization", "tolerance", "seed"),
    MatrixFactorization: ("factors", "penalty", "seed"),
    EASE: ("penalty",),
    ItemKNN: ("neighbours", "damping"),
    Bias: ("damping",),
}


@pytest.mark.parametrize(("model", "name"), [(model, name) for model, names in SETTINGS.items() for name in names])
def test_an_absurd_setting_is_refused_by_name(model, name):
    for value in (10**400, -1, float("nan"), "5", *[10**9] * (name == "factors")):
        with pytest.raises(InputError, match=name):
            model(**{name: value}).fit(CLASS)
