"""Predictions in a comparison: the row that they get, and when they are set apart."""

import numpy as np
import pandas as pd
import pytest

from recsys_core import Ratings, compare, evaluate, recommenders, split
from recsys_core.evaluation.candidates import KINDS
from recsys_core.recommenders import EASE, Bias, Popularity, Random
from recsys_core.worked.export import to_csv
from tests.support import AWKWARD, SMALL, ratings_of, scored, top, warnings


@pytest.fixture(scope="module")
def some(sample):
    """A split of real ratings that is quick to score."""
    return split(Ratings.from_frame(sample.of_users(np.arange(60)).to_frame()))


@pytest.mark.parametrize("candidates", KINDS)
@pytest.mark.parametrize("name", ["Popularity", "EASE", "Bias"])
def test_a_row_is_the_same_from_a_recommender_a_frame_and_a_file(some, write, name, candidates):
    """Popularity's scores are full of ties."""
    frame = scored(some, getattr(recommenders, name)())
    models = {"object": getattr(recommenders, name)(), "frame": frame[::-1], "file": write(to_csv(frame))}
    result = compare(some, models, candidates=candidates)
    assert not warnings(result)
    rows = [result.intervals.xs(each, level="model") for each in models]
    for row in rows[1:]:
        pd.testing.assert_frame_equal(row, rows[0])
    assert result.differences["draw"].all()
    assert "draw between all 3" in result.notes[1]


def test_a_top_list_with_the_held_out_pairs_gets_all_but_an_auc_and_no_warning(some):
    both = pd.concat([top(some, Bias(), 200), scored(some, Bias(), some.test.to_frame())])
    models = {"object": Bias(), "file": both.drop_duplicates(["user", "item"])}
    result = compare(some, models)
    assert not warnings(result)
    means = result.mean.drop(columns="auc")
    assert means.loc["file"].tolist() == pytest.approx(means.loc["object"].tolist())
    assert result.mean["auc"].isna().to_dict() == {"object": False, "file": True}
    assert "few of the sampled ones" in warnings(compare(some, models, candidates="sampled"))


def with_negatives(parts, model):
    others = scored(parts, model).groupby("user").sample(100, random_state=0)
    return pd.concat([others, scored(parts, model, parts.test.to_frame())]).drop_duplicates(["user", "item"])


def best(frame, n):
    return frame.sort_values("score").groupby("user").tail(n)


UNFAIR = {
    "does not leave out what each user rated": lambda p: best(scored(p, Popularity()), 10),
    "nothing for 1 of the 60 users": lambda p: top(p, EASE())[10:],
    "held-out items alone": lambda p: scored(p, EASE(), p.test.to_frame()),
    "a sample of others": lambda p: with_negatives(p, Bias()),
    "seems to score the held-out items": lambda p: best(with_negatives(p, Popularity()), 50),
    "It scores held-out items": lambda p: best(scored(p, EASE(), p.test.to_frame()), 10),
    "lists of 60 users are shorter than 10": lambda p: top(p, EASE(), 5),
    "not the answers": lambda p: p.test.to_frame().rename(columns={"rating": "score"}),
}


@pytest.mark.parametrize("words", UNFAIR)
def test_predictions_that_answer_another_question_are_warned_of_and_cannot_win(some, words):
    result = compare(some, {"mine": UNFAIR[words](some), "random": Random(), "popular": Popularity()})
    assert words in warnings(result)
    assert result.intervals.loc["ndcg", "comparable"].to_dict() == {"popular": True, "random": True, "mine": False}
    assert "popular wins" in result.notes[1]
    assert "mine ⚠" in repr(result)


def test_long_lists_from_another_seed_are_warned_of(sample):
    assert "made for another split" in warnings(
        compare(split(sample), {"mine": top(split(sample, seed=1), EASE(), 50)})
    )


@pytest.mark.parametrize("method", ["share", "given", "last", "date"])
def test_honest_lists_of_any_length_raise_no_alarm(sample, method):
    parts = split(sample, method)
    lists = top(parts, EASE(), 2_000)
    assert not warnings(compare(parts, {str(n): lists[lists.index < n] for n in (10, 50, 290, 2_000)}))


def test_an_apostrophe_never_makes_one_item_count_twice():
    truth = pd.DataFrame({"user": "a", "item": ["71", "=x"], "rating": 5})
    lists = pd.DataFrame({"user": "a", "item": ["'71", "'=x", "=x"], "score": [3, 2, 1]})
    assert evaluate(truth, lists).mean["recall"] == 0.5


def test_scores_for_the_held_out_items_are_fair_where_those_are_the_candidates(some):
    models = {"file": scored(some, Bias(), some.test.to_frame()), "object": Bias()}
    result = compare(some, models, candidates="held-out")
    assert not warnings(result)
    assert result.mean.loc["file"].tolist() == result.mean.loc["object"].tolist()
    assert compare(some, models).intervals.loc[("rmse", "file"), "comparable"]


def test_scores_that_only_rank_get_no_rmse():
    assert compare(SMALL, {"mine": scored(SMALL, Random())}).mean[["mae", "rmse"]].isna().all(axis=None)


def test_ids_that_a_download_made_inert_are_known_again(write):
    parts = split(ratings_of(*((user, item, 1 + len(user + item) % 5) for user in AWKWARD for item in AWKWARD)))
    mean = compare(parts, {"object": Bias(), "file": write(to_csv(scored(parts, Bias())))}).mean
    assert mean.loc["file"].tolist() == pytest.approx(mean.loc["object"].tolist())
