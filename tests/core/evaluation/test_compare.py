"""`compare`: its scores against other libraries, the splits that it takes, and what it refuses."""

import html
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

from recsys_core import InputError, Ratings, compare, evaluate, recommenders, split
from recsys_core.evaluation import heldout
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import USER_KEYS
from recsys_core.recommenders import Bias, Popularity, Random
from tests.support import CLASS, SMALL, ratings_of, top, warnings


def test_held_out_ndcg_is_scikit_learns_on_the_unseen_items(monkeypatch):
    monkeypatch.setattr(heldout, "BLOCK_CELLS", 50)
    scores, gains, unseen = np.random.default_rng(0).random((12, 10)), np.zeros((12, 10)), np.ones((12, 10), bool)
    gains[SMALL.test.user_index, SMALL.test.item_index] = 2**SMALL.test.values - 1
    unseen[SMALL.train.user_index, SMALL.train.item_index] = False
    expected = ndcg_score(gains[unseen].reshape(12, 7), scores[unseen].reshape(12, 7), k=4)
    asked = []
    mine = SimpleNamespace(fit=id, scores=lambda ids: asked.append(len(ids)) or scores[CLASS.indices("user", ids)])
    result = compare(SMALL, {"mine": mine}, k=4, gain="exponential", discount="trec")
    assert (result.mean.loc["mine", "ndcg"], asked) == (pytest.approx(expected), [5, 5, 2])
    assert HeldOut(SMALL.train, SMALL.test).quality(mine, 4)["ndcg"] == pytest.approx(expected)


def test_a_courses_own_split_scores_as_the_same_split_of_ours():
    train, test = (Ratings.from_frame(each.to_frame()[::-1]) for each in (SMALL.train, SMALL.test))
    assert (train.users, train.items) != (test.users, test.items)
    ours, theirs = (compare(given, {"bias": Bias()}, k=3).per_user.sort_index() for given in (SMALL, (train, test)))
    pd.testing.assert_frame_equal(ours, theirs)


def test_new_users_in_a_ready_made_split_are_left_out_and_new_items_stay():
    train = ratings_of(("a", "x", 5), ("b", "x", 4), ("b", "y", 4), ("c", "x", 1))
    test = ratings_of(("new", "x", 5), ("a", "z", 5), ("a", "y", 2))
    result = compare((train, test), {"popular": Popularity()})
    assert result.per_user.loc["popular", "mrr"].to_dict() == {"a": 0.5}
    assert "1 user had no training rating" in " ".join(result.notes)


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([("a", "y", 4), ("b", "y", 5)], "'b', item 'y'"),
        ([("q", "x", 4)], "no user in common"),
        ([("a", "y", 1)], "like"),
    ],
)
def test_two_sets_that_are_no_split_are_refused(rows, words):
    with pytest.raises(InputError, match=words):
        compare((ratings_of(("a", "x", 5), ("b", "y", 4)), ratings_of(*rows)), {"popular": Popularity()})


def test_a_threshold_above_every_rating_is_warned_of():
    for result in (compare(SMALL, {"a": Bias()}, threshold=6), evaluate(SMALL.test, top(SMALL, Bias()), threshold=6)):
        assert "threshold of 6" in warnings(result)
        assert "highest rating is 5" in warnings(result)


def test_compare_and_evaluate_score_the_same_lists_alike():
    lists = top(SMALL, Bias())
    assert not lists.duplicated(["user", "score"]).any()
    ours, theirs = compare(SMALL, {"bias": Bias()}, k=3), evaluate(SMALL.test, lists, k=3)
    assert list(ours.mean) == list(theirs.mean)
    assert np.isnan(theirs.mean.pop("auc"))  # without the training ratings, it cannot know the candidates
    assert ours.mean.loc["bias"].drop("auc").to_dict() == pytest.approx(theirs.mean)
    pd.testing.assert_frame_equal(ours.per_user.loc["bias"].drop(columns="auc"), theirs.per_user.drop(columns="auc"))


def test_lists_of_one_candidate_are_warned_of(ten_users):
    assert "nothing to rank" in warnings(
        compare(split(ten_users.whole, "last"), {"a": Random()}, candidates="held-out")
    )


@pytest.mark.parametrize(
    ("arguments", "settings", "words"),
    [
        ((CLASS, {"a": Bias()}), {}, r"split\(ratings\)"),
        ((SMALL, [Bias()]), {}, "a name for each"),
        ((SMALL, {"a": Bias()}), {"k": 0}, "k is 0"),
        ((SMALL, {"a": Bias()}), {"candidates": "all"}, "'unseen'"),
    ],
)
def test_a_wrong_argument_is_named(arguments, settings, words):
    with pytest.raises(InputError, match=words):
        compare(*arguments, **settings)


def test_results_print_as_tables_in_which_names_stay_text():
    result = compare(SMALL, {"<b>mine</b>": Bias(), "other": Random()}, k=3)
    assert repr(result).split()[: len(USER_KEYS)] == USER_KEYS
    assert f"{result.mean.loc['other', 'ndcg']:.3f}" in repr(result)
    assert "Given 3, seed 0, 12 users, top 3" in repr(result)
    assert html.escape("<b>mine</b>") in result._repr_html_()
    assert "<b>" not in result._repr_html_()
    assert "<table" in evaluate(SMALL.test, top(SMALL, Bias()))._repr_html_()


def test_a_ready_made_split_follows_the_threshold_of_its_held_out_ratings_or_asks():
    train, test = (side.to_frame() for side in (SMALL.train, SMALL.test))
    models = {"a": recommenders.Popularity()}
    expected = compare(SMALL, models, threshold=2).mean["recall"]
    chosen = Ratings.from_frame(train), Ratings.from_frame(test, threshold=2)
    assert compare(chosen, models).mean["recall"].equals(expected)
    likes_then_stars = Ratings.from_frame(train.assign(rating=1)), Ratings.from_frame(test)
    with pytest.raises(InputError, match="threshold=4"):
        compare(likes_then_stars, models)
    assert compare(likes_then_stars, models, threshold=2).mean["recall"].equals(expected)
