"""The contract that every recommender passes, then what is particular to the simple ones."""

import numpy as np
import pytest

from pages.topics.train.page import Training
from recsys_core import InputError, XCLiMF, read_ratings
from recsys_core.recommenders import entrants
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.popularity import Popularity
from recsys_core.recommenders.rating_knn import RatingKNN
from tests.support import EXAMPLES, ratings_of, triples

CLASS, MATRIX = read_ratings(EXAMPLES / "survey.csv"), Training(data="matrix").ratings()


@pytest.fixture(params=entrants(), ids=lambda entrant: entrant.name)
def make(request):
    return lambda: request.param.make(3)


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
