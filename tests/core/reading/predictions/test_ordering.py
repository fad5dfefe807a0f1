"""The order of each user's items: by score, by rank or by row."""

import math

import pandas as pd
import pytest

from recsys_core import InputError, compare, evaluate
from tests.core.reading.predictions.samples import FORMS, RATED, TRUTH, long
from tests.support import SMALL


def test_a_rank_leaves_the_errors_alone_and_gives_way_to_a_rule_for_ties(write):
    tied = write(FORMS["ranks that settle ties"])
    assert evaluate(TRUTH, tied).mean["mae"] == (0 + 4 + 1 + 3) / 4
    assert evaluate(TRUTH, tied, ties="worst").mean["mrr"] == pytest.approx(1 / 3)


def test_a_rank_settles_ties_in_a_comparison_too():
    rows = []
    for user, rated in SMALL.train.to_frame().groupby("user"):
        unseen = [item for item in SMALL.train.items if item not in set(rated["item"])]
        rows += [(user, item, rank) for rank, item in enumerate(unseen, 1)]
    ranked = pd.DataFrame(rows, columns=["user", "item", "rank"])
    tied = ranked.assign(score=0.0)
    scored = ranked.assign(score=-ranked["rank"]).drop(columns="rank")
    result = compare(SMALL, {"tied": tied, "scored": scored})
    assert result.per_user.loc["tied", "ndcg"].equals(result.per_user.loc["scored", "ndcg"])


def test_trec_eval_ties_what_single_precision_cannot_tell_apart():
    """pytrec_eval 0.5.11 gives 0.5 too: the tie goes to the later id."""
    truth = pd.DataFrame({"user": [1], "item": ["a"], "rating": [5]})
    scores = pd.DataFrame({"user": 1, "item": ["a", "b"], "score": [0.99999999, 0.99999998]})
    assert [evaluate(truth, scores, like=like).mean["mrr"] for like in (None, "trec_eval")] == [1, 0.5]


def test_ranks_under_the_heading_score_have_no_errors(write):
    settled = evaluate(TRUTH, write(long("user,item,score", "{u},{i},{r}")), order="lowest-first")
    assert (settled.mean["mrr"], math.isnan(settled.mean["mae"])) == (0.75, True)


@pytest.mark.parametrize("key", [str, int, lambda item: -item], ids=["as text", "as numbers", "falling"])
def test_pairs_that_are_sorted_by_id_are_no_ranking(key):
    pairs = pd.DataFrame([(user, item) for user in (1, 2) for item in sorted([9, 15, 12, 100], key=key)])
    with pytest.raises(InputError, match="order='rows'"):
        evaluate(TRUTH, pairs.set_axis(["user", "item"], axis=1))


def test_a_model_without_scores_is_not_taken_in_the_order_of_its_rows_unasked(write):
    path = write(long("user,item,score,model", "{u},{i},{s},a") + long("", "{u},{i},,b"))
    with pytest.raises(InputError, match="order='rows'"):
        evaluate(TRUTH, path, model="b")
    assert evaluate(TRUTH, path, model="b", order="rows").mean["mrr"] == 0.75


@pytest.mark.parametrize(
    "column",
    [
        {"score": [1, 2, 2, 4, 4, 3, 1, 1]},
        {"score": [1, 2.5, 2.5, 4, 4, 3, 1.5, 1.5]},
        {"score_bpr_loss": [0.1, 0.2, 0.3, 0.4, 0.4, 0.3, 0.2, 0.1]},
    ],
)
def test_tied_ranks_and_a_score_that_is_also_a_loss_are_asked_about(column):
    listed = RATED[["user", "item"]].assign(**column)
    with pytest.raises(InputError, match="lowest-first"):
        evaluate(RATED, listed)
    assert evaluate(RATED, listed, order="lowest-first").mean["mrr"] == 1
