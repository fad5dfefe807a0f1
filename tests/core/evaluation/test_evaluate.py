"""`evaluate`: its scores by hand and against other libraries, and its notes."""

import json
import math
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from recsys_core import InputError, Ratings, evaluate, metrics, read_ratings
from recsys_core.evaluation.libraries import LIBRARIES, conventions_for
from recsys_core.evaluation.submission import Submission
from recsys_core.messages import Level
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import TIES, Conventions, Needs
from recsys_core.reading.options import Options
from recsys_core.reading.predictions import read_predictions
from tests.support import CASES, EXAMPLES, pairs, ratings_of, stars, warnings

STORED = json.loads((CASES / "libraries.json").read_text())  # made by scripts/library_answers.py


def truth(*rows):
    return pd.DataFrame(rows, columns=["user", "item", "rating"])


def scores(*rows):
    return pd.DataFrame(rows, columns=["user", "item", "score"])


def flat(lists):
    return [(user, item, value) for user, row in lists.items() for item, value in row.items()]


def test_the_ideal_is_not_built_from_the_list():
    result = evaluate(truth((1, "A", 1), (1, "B", 1)), scores((1, "A", 2), (1, "new", 1)), k=2, discount="trec")
    assert result.mean["ndcg"] == pytest.approx(0.6131, abs=5e-5)


def test_a_user_without_predictions_scores_zero_with_a_note():
    result = evaluate(truth((1, "A", 5), (2, "A", 5)), scores((1, "A", 5)), discount="trec")
    assert (result.mean["ndcg"], result.mean["mrr"], result.mean["mae"]) == (0.5, 0.5, 0)
    assert result.per_user["ndcg"].to_dict() == {"1": 1, "2": 0}
    assert any("no predictions for 1 user" in note and "gets 0" in note for note in result.notes)


def test_a_user_without_gain_is_left_out_unless_like_scikit_learn():
    tables = truth((1, "A", 5), (2, "A", 0)), scores((1, "A", 1), (2, "A", 1))
    assert (evaluate(*tables).mean["ndcg"], evaluate(*tables, like="sklearn").mean["ndcg"]) == (1, 0.5)
    assert any("1 user" in note and "left out of NDCG" in note for note in evaluate(*tables).notes)


def test_a_repeated_prediction_is_refused_naming_both_rows(write):
    with pytest.raises(InputError, match="row 0 and row 2"):
        evaluate(truth((1, "A", 5)), scores((1, "A", 1), (1, "B", 1), (1, "A", 2)))
    with pytest.raises(InputError, match="line 2 and line 4"):
        evaluate(truth((1, "A", 5)), write("user,item,score\n1,A,1\n1,B,1\n1,A,2\n"))


@pytest.mark.parametrize("seven", [7, 7.0])
def test_a_number_and_its_text_are_one_id(seven):
    assert evaluate(truth((1, seven, 5)), scores(("1", "7", 4))).mean["mae"] == 1


@pytest.mark.parametrize(("row", "words"), [(("u9", "A", 1), "'u1'.*'u9'"), (("u1", "Z", 1), "'A'.*'Z'")])
def test_no_id_in_common_is_refused_showing_both_sides(row, words):
    with pytest.raises(InputError, match=words):
        evaluate(truth(("u1", "A", 5)), scores(row))


def test_errors_are_pooled_over_all_pairs():
    mean = evaluate(truth((1, "A", 5), (2, "A", 3), (2, "B", 4)), scores((1, "A", 2), (2, "A", 3), (2, "B", 4))).mean
    assert (mean["rmse"], mean["mae"]) == pytest.approx((3**0.5, 1))
    assert list(mean) == [
        "mae",
        "rmse",
        "mrr",
        "ndcg",
        "err",
        "precision",
        "recall",
        "map",
        "f1",
        "hit_rate",
        "r_precision",
        "auc",
        "kendall_tau",
    ]


def test_the_published_output_of_trec_eval(shared):
    folder = shared / "data" / "trec_eval"
    published = {
        (name, topic): value for name, topic, value in map(str.split, (folder / "out.test.aq").read_text().splitlines())
    }
    whole = {"mrr": "recip_rank", "map": "map", "ndcg": "ndcg"}
    cut = {"ndcg": "ndcg_cut_{}", "precision": "P_{}", "recall": "recall_{}", "map": "map_cut_{}"}
    for k, names in ((None, whole), (10, cut), (100, cut), (1000, cut)):
        result = evaluate(folder / "qrels.test", folder / "results.test", k=k, like="trec_eval")
        assert math.isnan(result.mean["rmse"])
        for ours, theirs in names.items():
            for topic, value in {**result.per_user[ours], "all": result.mean[ours]}.items():
                assert f"{value:.4f}" == published[theirs.format(k), topic]


@pytest.mark.parametrize("like", LIBRARIES)
def test_each_library_that_we_claim(like):
    answers = STORED["answers"][like]
    data = STORED["data"][answers["data"]]
    for k, means in answers["means"].items():
        assert {name.split()[0] for name in means} == set(LIBRARIES[like].checked)
        for name, value in means.items():
            metric, _, gain = name.partition(" ")
            result = evaluate(
                truth(*flat(data["truth"])),
                scores(*flat(data["scores"])),
                k=int(k or 0) or None,
                like=like,
                gain=gain or None,
            )
            assert result.mean[metric] == pytest.approx(value, abs=1e-6), (k, name)


@settings(max_examples=30)
@given(st.lists(pairs, min_size=1, max_size=4), st.none() | st.integers(1, 7), st.sampled_from(TIES))
def test_many_users_at_once_score_as_each_would_alone(users, k, ties):
    rows = [(user, item, r, p) for user, values in enumerate(users) for item, (r, p) in enumerate(values)]
    frame = pd.DataFrame(rows, columns=["user", "item", "rating", "score"]).sort_values("item", kind="stable")
    result = evaluate(
        frame, frame, k=k, ties=ties, threshold=4, max_rating=5, order="highest-first", zero_is_unseen=False
    )
    for metric, alone in {
        "mrr": "reciprocal_rank",
        "map": "average_precision",
        "ndcg": "ndcg",
        "err": "err",
        "recall": "recall",
        "precision": "precision",
    }.items():
        scale = {"ndcg": {}, "err": {"max_rating": 5}}.get(metric, {"threshold": 4})
        expected = [getattr(metrics, alone)(*zip(*values), k=k, ties=ties, **scale) for values in users]
        np.testing.assert_allclose(result.per_user[metric], expected, atol=1e-12)


@settings(max_examples=25)
@given(st.lists(st.lists(st.tuples(st.none() | stars, st.none() | st.integers(0, 3)), max_size=7), max_size=4))
def test_the_metrics_of_whole_lists_are_each_users_worked_value(users):
    """Some items have no rating, some no prediction, and some users no list."""
    rows = [(u, i, r, p) for u, each in enumerate([[(5, 1)], *users]) for i, (r, p) in enumerate(each)]
    frame = pd.DataFrame(rows, columns=["user", "item", "rating", "score"])
    held, listed = (frame.drop(columns=other).dropna() for other in ("score", "rating"))
    given, conventions = (
        Submission(
            Ratings.from_frame(held, scale=(0, 5), zero_is_unseen=False),
            read_predictions(listed, Options(order="highest-first", positions=[])),
        ),
        Conventions(k=2),
    )
    for metric in (METRICS[key] for key in ("f1", "hit_rate", "r_precision", "auc", "kendall_tau")):
        values = given.matched.raw(metric, conventions).per_user
        worked = [
            metric.work(given.matched.ranked_list(metric, user, conventions)).value for user in range(len(values))
        ]
        np.testing.assert_allclose(values, worked, atol=1e-12)


@pytest.mark.parametrize(("good", "bad"), [(8, 7), (1, 0), (6, -10), (80, 79)])
def test_the_threshold_follows_the_scale(good, bad):
    result = evaluate(truth((1, "A", bad), (1, "B", good)), scores((1, "A", 2), (1, "B", 1)))
    assert result.mean["mrr"] == 0.5
    assert "on a scale of" in " ".join(result.notes)


def test_two_files_one_file_and_trec_files_agree():
    held, predicted, both, qrels, run = (
        EXAMPLES / name for name in ("held-out.csv", "predictions.csv", "both.csv", "qrels.txt", "run.txt")
    )
    expected = evaluate(pd.read_csv(held), pd.read_csv(predicted)).mean
    assert evaluate(held, predicted).mean == evaluate(both, both).mean == expected
    assert evaluate(qrels, run, threshold=4).mean == pytest.approx(
        expected | {"mae": math.nan, "rmse": math.nan}, nan_ok=True
    )


@pytest.mark.parametrize("heading", ["rank", "ranking", "rec_rank"])
def test_a_column_of_ranks_puts_rank_one_first(write, heading):
    mean = evaluate(truth((1, "A", 1), (1, "B", 5)), write(f"user,item,{heading}\n1,A,2\n1,B,1\n")).mean
    assert (mean["mrr"], math.isnan(mean["mae"])) == (1, True)


@pytest.mark.parametrize(
    "headings",
    [
        "rating,predictions",
        "rating,pred_rating",
        "rating,y_hat",
        "rating,svd",
        "actual,model_score",
        "target,score",
        "",
    ],
)
def test_one_file_is_never_scored_against_its_own_ratings(write, headings):
    header = f"user,item,{headings}\n" if headings else ""
    both = write(header + "1,10,5,2.5\n1,20,3,3.5\n")
    assert evaluate(both, both).mean["mae"] == 1.5


def test_predictions_that_equal_their_ratings_are_pointed_out():
    rows = (1, 10, 5), (1, 20, 2), (1, 30, 3)
    assert "Every prediction equals its rating" in warnings(evaluate(truth(*rows), scores(*rows)))


def test_a_switch_for_the_text_leaves_qrels_recognised(write):
    assert read_ratings(write("1 0 11 1\n1 0 12 0\n"), encoding="utf-8").items == ["11", "12"]


def test_max_rating_corrects_a_guessed_scale():
    tables = truth((1, "A", 7), (1, "B", 2)), scores((1, "A", 2), (1, "B", 1))
    assert [evaluate(*tables, max_rating=top).mean["mrr"] for top in (None, 10)] == [1, 0]


def test_a_users_worked_calculation_has_their_number():
    data = STORED["data"]["tied"]
    matched = Submission(ratings_of(*flat(data["truth"])), read_predictions(scores(*flat(data["scores"])))).matched
    conventions = conventions_for(matched.truth, 4, discount="trec")
    for metric in filter(matched.allows, METRICS.values()):
        values = matched.raw(metric, conventions).per_user
        users = range(25) if metric.needs is Needs.RANKS else np.flatnonzero(~np.isnan(values))
        worked = [metric.work(matched.ranked_list(metric, user, conventions)).value for user in users]
        np.testing.assert_allclose(worked, values[users], atol=1e-12)


def test_notes_are_strings_with_a_level():
    ratings = truth(*((1, item, rating) for item, rating in enumerate([1, 2, 3, 4])), (2, 0, 1))
    notes = pickle.loads(pickle.dumps(evaluate(ratings, ratings[:4].rename(columns={"rating": "score"})))).notes
    assert all(isinstance(note, str) for note in notes)
    assert [note.level for note in notes].count(Level.WARNING) == 1 < len(notes)


def test_a_metric_that_would_cost_too_much_is_left_out_with_a_note():
    rows = [(1, item, 1 + item % 5, 0) for item in range(7_100)]
    both = pd.DataFrame(rows, columns=["user", "item", "rating", "score"])
    result = evaluate(both, both, k=None)
    assert (math.isnan(result.mean["err"]), result.mean["precision"]) == (True, pytest.approx(0.4))
    assert "ERR is left out." in " ".join(result.notes)


@pytest.mark.parametrize("as_file", [False, True])
def test_a_frame_means_what_its_file_means(write, as_file):
    def mean(ratings, predicted, users):
        table = pd.DataFrame({"user": users, "item": [n % users.count(users[0]) for n in range(len(users))]})
        tables = table.assign(rating=ratings), table.assign(prediction=predicted)
        paths = [write(each.to_csv(index=False), f"{n}.csv") for n, each in enumerate(tables)]
        return evaluate(*(paths if as_file else tables)).mean

    coded = mean([3, 5, -1, 1, -1, 3, 4, 2], [4.5, 4, 3, 2, 3, 4.5, 4, 2], list("aaaabbbb"))
    assert (coded["mrr"], coded["mae"]) == pytest.approx((0.5, 5 / 6))
    typed = [3, 4, 5, 5, 4, 2, 5, 4, 3, 5, 4, 5, 3, 45, 4, 5, 2, 4, 1, 5]
    mistyped = mean(typed, [4.1, 3.9, 4.4, 4.6, 3.5] * 4, [n // 5 for n in range(20)])
    assert (mistyped["err"], mistyped["rmse"]) == pytest.approx((0.5633, 1.3727), abs=5e-5)
    spaced = mean([5, 1, 1, 5], [4.5, 2, 4, 3], ["a", "a", " b", " b"])
    assert spaced["mrr"] == 0.75


@pytest.mark.parametrize(
    "values", [[0.98, 0.4, 0.1, 0.2, 0.3, 0.9], [98, 40, 10, 20, 30, 90], [1.2, -0.4, -2, -1, 0.1, 2]]
)
def test_scores_that_are_not_ratings_have_no_errors_unless_the_caller_insists(values):
    held = truth(*zip("aaabbb", "xyzxyz", [5, 2, 1, 1, 2, 5]))
    listed = held[["user", "item"]].assign(score=values)
    mean = evaluate(held, listed).mean
    assert (math.isnan(mean["mae"]), math.isnan(mean["rmse"]), mean["mrr"]) == (True, True, 1)
    assert evaluate(held, listed, are_ratings=True).mean["mae"] == pytest.approx(np.abs(held["rating"] - values).mean())


def test_auc_is_over_all_candidates_or_left_out():
    rng = np.random.default_rng(0)
    liked = rng.random((20, 200)) < 0.05
    liked[:, 0] = True
    every = rng.random(liked.shape) + 0.3 * liked
    held = truth(*((user, item, 5) for user, item in np.argwhere(liked)))
    whole = scores(*((user, item, score) for (user, item), score in np.ndenumerate(every)))
    expected = np.mean([roc_auc_score(*each) for each in zip(liked, every)])
    assert evaluate(held, whole).mean["auc"] == pytest.approx(expected)

    top = whole.sort_values("score").groupby("user").tail(20)
    with_held_out = pd.concat([top, whole.merge(held[["user", "item"]])]).drop_duplicates()
    for lists in (top, with_held_out):
        result = evaluate(held, lists)
        assert math.isnan(result.mean["auc"])
        assert any("AUC" in note for note in result.notes)
