"""Predictions in a comparison: they get the scores that a recommender would."""

import pandas as pd
import pytest

from recsys_core import compare, evaluate, recommenders, split
from recsys_core.evaluation.candidates import KINDS
from recsys_core.recommenders import Bias, Random
from recsys_core.worked.export import to_csv
from tests.support import AWKWARD, SMALL, ratings_of, scored, top, warnings


@pytest.mark.parametrize("candidates", KINDS)
@pytest.mark.parametrize("name", ["Popularity", "EASE", "Bias"])
def test_a_row_is_the_same_from_a_recommender_a_frame_and_a_file(ten_users, write, name, candidates):
    """Popularity's scores are full of ties."""
    frame = scored(ten_users, getattr(recommenders, name)())
    models = {"object": getattr(recommenders, name)(), "frame": frame[::-1], "file": write(to_csv(frame))}
    result = compare(ten_users, models, candidates=candidates)
    assert not warnings(result)
    rows = [result.intervals.xs(each, level="model") for each in models]
    for row in rows[1:]:
        pd.testing.assert_frame_equal(row, rows[0])
    assert result.differences["draw"].all()
    assert "a tie" in result.notes[1]


def test_a_top_list_with_the_held_out_pairs_gets_all_but_an_auc_and_no_warning(sixty_users):
    both = pd.concat([top(sixty_users, Bias(), 200), scored(sixty_users, Bias(), sixty_users.test.to_frame())])
    models = {"object": Bias(), "file": both.drop_duplicates(["user", "item"])}
    result = compare(sixty_users, models)
    assert not warnings(result)
    means = result.mean.drop(columns="auc")
    assert means.loc["file"].tolist() == pytest.approx(means.loc["object"].tolist())
    assert result.mean["auc"].isna().to_dict() == {"object": False, "file": True}
    assert "few of the sampled" in warnings(compare(sixty_users, models, candidates="sampled"))


def test_an_apostrophe_never_makes_one_item_count_twice():
    truth = pd.DataFrame({"user": "a", "item": ["71", "=x"], "rating": 5})
    lists = pd.DataFrame({"user": "a", "item": ["'71", "'=x", "=x"], "score": [3, 2, 1]})
    assert evaluate(truth, lists).mean["recall"] == 0.5


def test_scores_that_only_rank_get_no_rmse():
    assert compare(SMALL, {"mine": scored(SMALL, Random())}).mean[["mae", "rmse"]].isna().all(axis=None)


def test_ids_that_a_download_made_inert_are_known_again(write):
    awkward = split(ratings_of(*((user, item, 1 + len(user + item) % 5) for user in AWKWARD for item in AWKWARD)))
    mean = compare(awkward, {"object": Bias(), "file": write(to_csv(scored(awkward, Bias())))}).mean
    assert mean.loc["file"].tolist() == pytest.approx(mean.loc["object"].tolist())
