"""Predictions as courses and libraries write them, in files and in frames."""

import io
import json
import math

import pandas as pd
import pytest

from recsys_core import InputError, Ratings, compare, evaluate, read_ratings
from tests.saving import parquet, zipped
from tests.support import SMALL

# Every form below lists 14, 15, 17 for user 1, and 12, 11, 15 for user 2. The hits are second and first: MRR is 3/4.
# With the lists upside down it is (1/2 + 1/3) / 2.
TRUTH = pd.DataFrame({"user": [1, 1, 2, 2], "item": [15, 17, 12, 11], "rating": [5, 1, 4, 2]})
LISTS = {1: {14: 4.5, 15: 4.0, 17: 2.0}, 2: {12: 4.5, 11: 3.0, 15: 2.5}}
ROWS = [(user, item, score, rank) for user, row in LISTS.items() for rank, (item, score) in enumerate(row.items(), 1)]


def long(heading, form, rows=ROWS):
    return (
        heading
        + "\n" * bool(heading)
        + "".join(form.format(u=u, i=i, s=s, r=r, z=r - 1, v=u - 1) + "\n" for u, i, s, r in rows)
    )


def lists(heading, form):
    return heading + "\n" * bool(heading) + "".join(form(user, row) + "\n" for user, row in LISTS.items())


FORMS = {
    "Surprise": long("uid,iid,r_ui,est,details", "{u},{i},3,{s},{{}}", ROWS[::-1]),
    "LensKit": long("item_id,score,user_id,rank", "{i},{s},{u},{r}", ROWS[::-1]),
    "Microsoft": long("userID,itemID,prediction", "{u},{i},{s}", ROWS[::-1]),
    "ranks, upside down": long("user,item,rank", "{u},{i},{r}", ROWS[::-1]),
    "ranks under any heading": long("user,item,place", "{u},{i},{z}"),
    "ranks before scores": long("", "{u} {i} {r} {s}"),
    "ranks that settle ties": long("user,item,score,rank", "{u},{i},5,{r}", ROWS[::-1]),
    "predicted ranks beside true ones": long("user,item,true_rank,pred_rank", "{u},{i},{s},{r}0", ROWS[::-1]),
    "another kind of rank": long("user,item,score,popularity_rank", "{u},{i},{s},{s}"),
    "a predicted label": long("user,item,label,pred_label", "{u},{i},{r},{s}"),
    "a history beside": lists("u,history,recommendations", lambda u, row: f'{u},"[17, 11]","{[*row]}"'),
    "an error beside": long("user,item,svd,prediction_error", "{u},{i},{s},{r}.5"),
    "distances": long("user,item,cosine_dist", "{u},{i},0.{r}", ROWS[::-1]),
    "a true score beside": long("user,item,true_score,score", "{u},{i},{r},{s}"),
    "a run with any second field": long("", "{u} 4.5 {i} 0 {s} mine", ROWS[::-1]),
    "Kaggle": lists("Id,Expected", lambda u, row: f"{u},{' '.join(map(str, row))}"),
    "commas after a tab": lists("", lambda u, row: f"{u}\t{','.join(map(str, row))}"),
    "bars": lists("user,top", lambda u, row: f"{u},{'|'.join(map(str, row))}"),
    "numpy's array": lists(",user,recs", lambda u, row: f"{u - 1},{u},[{' '.join(map(str, row))}]"),
    "numpy's numbers": lists("user,recs", lambda u, row: f'{u},"[{", ".join(f"np.int64({i})" for i in row)}]"'),
    "strings": lists("user,recs", lambda u, row: f'{u},"{list(map(str, row))}"'),
    "tuples": lists("user,recs", lambda u, row: f'{u},"{list(row.items())}"'),
    "a dictionary": lists("user,recs", lambda u, row: f'{u},"{dict(reversed(row.items()))}"'),
    "Mahout": lists("", lambda u, row: f"{u}\t[{','.join(f'{i}:{s}' for i, s in row.items())}]"),
    "two lists": lists("user,items,scores", lambda u, row: f'{u},"{[*row][::-1]}","{[*row.values()][::-1]}"'),
    "the truth beside": lists("user,actual,predicted", lambda u, row: f'{u},"[17, 11]","{[*row]}"'),
    "across": lists("user,rec1,rec2,rec3", lambda u, row: ",".join(map(str, (u, *row)))),
    "a matrix": pd.DataFrame(LISTS).T.to_csv(),
}  # fmt: skip
FILES = {
    "JSON lists": json.dumps({user: list(row) for user, row in LISTS.items()}),
    "JSON pairs": json.dumps([{"user": user, "recs": list(row.items())} for user, row in LISTS.items()]),
    "JSON ranks": json.dumps({u: [{"rank": r, "item": i} for v, i, _, r in ROWS[::-1] if v == u] for u in LISTS}),
    "JSON twice nested": json.dumps({u: {"recommended": [*row], "scores": [*row.values()]} for u, row in LISTS.items()}),
    "Spark's Parquet": parquet(pd.DataFrame({"userId": LISTS.keys(), "recommendations": [[{"movieId": i, "rating": s} for i, s in row.items()] for row in LISTS.values()]})),
}  # fmt: skip


@pytest.mark.parametrize("form", FORMS | FILES)
def test_each_form_gives_the_same_lists(write, form):
    assert evaluate(TRUTH, write((FORMS | FILES)[form])).mean["mrr"] == 0.75


@pytest.mark.parametrize("form", [name for name, text in FORMS.items() if not text[0].isdigit()])
def test_a_frame_is_read_as_its_file_is(write, form):
    frame = pd.read_csv(io.StringIO(FORMS[form]))
    assert evaluate(TRUTH, frame).mean == pytest.approx(evaluate(TRUTH, write(FORMS[form])).mean, nan_ok=True)


def test_frames_as_pandas_leaves_them():
    matrix = pd.DataFrame(LISTS).T
    stacked = matrix.stack().rename_axis(["user", "item"]).to_frame("score")
    listed = pd.DataFrame({"user": LISTS.keys(), "items": map(list, LISTS.values())})
    assert [evaluate(TRUTH, each).mean["mrr"] for each in (matrix, stacked, listed)] == [0.75] * 3
    assert Ratings.from_frame(TRUTH.set_axis(["userID", "itemID", "rating"], axis=1)).items == ["15", "17", "12", "11"]


def test_our_own_headings_win_in_a_frame_and_in_a_file(write):
    truth, scores = TRUTH.assign(user_id=0, item_id=range(4)), write(FORMS["Microsoft"], "scores.csv")
    assert [evaluate(each, scores).mean["mrr"] for each in (truth, write(truth.to_csv()))] == [0.75, 0.75]


def test_a_rank_leaves_the_errors_alone_and_gives_way_to_a_rule_for_ties(write):
    tied = write(FORMS["ranks that settle ties"])
    assert evaluate(TRUTH, tied).mean["mae"] == (0 + 4 + 1 + 3) / 4
    assert evaluate(TRUTH, tied, ties="worst").mean["mrr"] == pytest.approx(1 / 3)


def test_a_rank_settles_ties_in_a_comparison_too():
    unseen = {user: [item for item in SMALL.train.items if item not in set(rows["item"])] for user, rows in SMALL.train.to_frame().groupby("user")}  # fmt: skip
    ranked = pd.DataFrame([(u, i, r) for u, row in unseen.items() for r, i in enumerate(row, 1)], columns=["user", "item", "rank"])  # fmt: skip
    result = compare(SMALL, {"tied": ranked.assign(score=0.0), "scored": ranked.assign(score=-ranked["rank"]).drop(columns="rank")})  # fmt: skip
    assert result.per_user.loc["tied", "ndcg"].equals(result.per_user.loc["scored", "ndcg"])


def test_trec_eval_ties_what_single_precision_cannot_tell_apart():
    """pytrec_eval 0.5.11 gives 0.5 too: the tie goes to the later id."""
    truth = pd.DataFrame({"user": [1], "item": ["a"], "rating": [5]})
    scores = pd.DataFrame({"user": 1, "item": ["a", "b"], "score": [0.99999999, 0.99999998]})
    assert [evaluate(truth, scores, like=like).mean["mrr"] for like in (None, "trec_eval")] == [1, 0.5]


def test_ranks_under_the_heading_score_have_no_errors(write):
    settled = evaluate(TRUTH, write(long("user,item,score", "{u},{i},{r}")), order="lowest-first")
    assert (settled.mean["mrr"], math.isnan(settled.mean["mae"])) == (0.75, True)


TWO_MODELS = long("user,item,score,made by", "{u},{i},{s},a") + long("", "{u},{i},{r}.5,b")
ASKED = [
    (TWO_MODELS, "'made by' says: 'a', 'b'", {"model": "a"}),
    (long("user,item,svd,knn", "{u},{i},{s},{r}.5"), "'svd', 'knn'", {"score": "svd"}),
    (long("user,item,pred_a,pred_b", "{u},{i},{r}.5,{s}"), "'pred_a', 'pred_b'", {"score": "pred_b"}),
    (long("", "{u},{i},{r}", [ROWS[n] for n in (1, 0, 2, 5, 3, 4)]), "may be ranks", {"order": "lowest-first"}),
    (long("", "{u},{i},{r}0"), "may be ranks", {"order": "lowest-first"}),
    (long("user,item,score", "{u},{i},{z}"), "may be ranks", {"order": "lowest-first"}),
    (long("user,item,score,rank", "{u},{i},{r}.5,{r}"), "different orders", {"order": "ranks"}),
    (long("user,item,score,position", "{u},{i},{s},-{r}"), "different orders", {"order": "highest-first"}),
    (long("user,item,score,prediction", "{u},{i},{s}1,{r}.1"), "'score', 'prediction'", {"score": "score"}),
    (long("user_id,raw_user,item,score", "{v},{u},{i},{s}"), "'raw_user'", {"user": "raw_user"}),
    (long("user,item,score", "{v},{i},{s}"), "from 0", {"positions": ["user"]}),
    (lists("user,first,second,third", lambda u, row: ",".join(map(str, (u, *row)))), "layout", {"layout": "lists"}),
    (lists("user,als,bpr", lambda u, row: f'{u},"[17, 11]","{[*row]}"'), "'als', 'bpr'", {"item": "bpr"}),
    (lists("user,model,recs", lambda u, row: f'{u},a,"{[*row]}"') + '1,b,"[17, 11]"', "'model' says", {"model": "a"}),
    (long("user,item,true_score", "{u},{i},{r}.5"), "no score column", {"order": "rows"}),
    (long("user,item,score", "{u},{i},{s}") + "1,16,cold\n", "'cold'", {"unseen": ["cold"]}),
]


@pytest.mark.parametrize(("text", "words", "switches"), ASKED, ids=[words for _, words, _ in ASKED])
def test_a_refusal_recommends_the_switch_that_settles_it(write, text, words, switches):
    with pytest.raises(InputError, match=rf"(?s){words}.*\b{next(iter(switches))}\b"):
        evaluate(TRUTH, write(text, "mine.csv"))
    assert evaluate(TRUTH, write(text), **switches).mean["mrr"] == 0.75


def test_the_member_of_an_archive_is_chosen_by_its_name_or_asked_for(write):
    train, test, good = "user,item,rating\n" + "9,9,1\n" * 9, TRUTH.to_csv(), FORMS["Microsoft"]
    everything = write(zipped(**{"train.csv": train, "test.csv": test, "predictions.csv": good}), "all.zip")
    assert evaluate(everything, everything).mean["mrr"] == 0.75
    with pytest.raises(InputError, match=r"member='train\.csv'"):
        read_ratings(everything)
    two = write(zipped(**{"svd.csv": good, "knn.csv": FORMS["Kaggle"]}))
    with pytest.raises(InputError, match=r"(?s)member='svd\.csv'.*member='knn\.csv'"):
        evaluate(TRUTH, two)
    assert evaluate(TRUTH, two, member="knn.csv").mean["mrr"] == 0.75


def test_each_caller_hears_only_of_its_own_switches(write):
    turned, scores = write(",1,2\n15,5,\n17,1,\n12,,4\n11,,2\n", "turned.csv"), write(FORMS["Microsoft"])
    assert evaluate(turned, scores, truth_layout="items-in-rows").mean["mrr"] == 0.75
    numbered = write("1,2,3\n5,,1\n,4,2\n5,4,\n", "numbered.csv")
    with pytest.raises(InputError, match="truth_header=True"):
        evaluate(numbered, scores)
    unnamed = write(TRUTH.to_csv(index=False, header=False), "unnamed.csv")
    with pytest.raises(InputError, match=r"(?s)several models.*model='a'"):
        compare(SMALL, {"mine": write(TWO_MODELS)})
    with pytest.raises(InputError, match="no switch 'model'"):
        read_ratings(unnamed, model="a")
    with pytest.raises(InputError, match="Give likes to read_ratings"):
        evaluate(read_ratings(unnamed), scores, likes=True)


def test_a_list_that_was_cut_short_for_printing_is_refused(write):
    with pytest.raises(InputError, match=r"Line 2.*in full"):
        evaluate(TRUTH, write("user,recs\n1,[14 15 ... 17]\n"))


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


@pytest.mark.parametrize(("ours", "theirs"), [("007", "7"), ("7", "007"), ("Salt Road", "salt road")])
def test_an_id_that_saving_has_changed_is_found_again(ours, theirs):
    truth = pd.DataFrame({"user": "u", "item": [ours, "12"], "rating": [5, 1]})
    scores = pd.DataFrame({"user": "u", "item": [theirs, "12"], "score": [4.5, 2]})
    assert evaluate(truth, scores).mean["mae"] == 0.75


def test_two_ids_that_differ_in_their_zeros_stay_two():
    truth = pd.DataFrame({"user": "u", "item": ["007", "07", "12"], "rating": [5, 5, 1]})
    scores = pd.DataFrame({"user": "u", "item": ["7", "12"], "score": [4.5, 2]})
    assert evaluate(truth, scores).mean["recall"] == 0


def test_real_ids_from_0_are_no_positions_though_user_0_has_nothing_held_out():
    scores = pd.DataFrame(
        [(u, i, 4.5 - i / 10) for u in range(3) for i in range(18)], columns=["user", "item", "score"]
    )
    assert evaluate(TRUTH, scores, k=None).mean["recall"] == 1


def test_a_table_is_not_scored_against_its_own_ratings_unasked(write):
    path = write(TRUTH.to_csv(index=False))
    for table in (path, TRUTH):
        with pytest.raises(InputError, match="score='rating'"):
            evaluate(table, table)
    assert evaluate(path, path, score="rating").mean["mae"] == 0


RATED = pd.DataFrame({"user": list("aaaabbbb"), "item": list("wxyz") * 2, "rating": [5, 4, 2, 1, 1, 2, 4, 5]})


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


def test_minus_one_among_predicted_ratings_is_asked_about():
    listed = RATED[["user", "item"]].assign(score=[4.5, 3.5, -1, 1.5, 1.5, -1, 3.5, 4.5])
    with pytest.raises(InputError, match="unseen="):
        evaluate(RATED, listed)
    assert evaluate(RATED, listed, unseen=[-1]).mean["mae"] == 0.5


def test_the_top_of_each_users_rated_items_gets_no_auc():
    listed = RATED[["user", "item"]].assign(score=[0.9, 0.7, 0.8, 0.1, 0.1, 0.8, 0.7, 0.9])
    assert evaluate(RATED, listed).mean["auc"] == 0.75
    assert pd.isna(evaluate(RATED, listed.query("score > 0.75")).mean["auc"])
