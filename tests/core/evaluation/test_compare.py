"""Recommenders in a comparison: their candidates and scores, and what `compare` refuses."""

import html
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from scipy.stats import kendalltau
from sklearn.metrics import ndcg_score, roc_auc_score

from recsys_core import InputError, Ratings, compare, evaluate, recommenders, split
from recsys_core.evaluation import heldout
from recsys_core.evaluation.candidates import KINDS, Candidates
from recsys_core.evaluation.entries.recommender import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.model_scores import USER_KEYS, ModelScores
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import finish
from recsys_core.metrics import METRICS
from recsys_core.recommenders import EASE, Bias, Popularity, Random, registry
from recsys_core.worked import Worked
from tests.support import CLASS, SMALL, ratings_of, top, triples, warnings


def entered(parts):
    held = HeldOut(parts.train, parts.test)
    models = {label: registry.spec(key).make(0).fit(parts.train) for key, label in registry.LABELS.items()}
    return held, {label: finish(enter(held, model, 10, list(KINDS))) for label, model in models.items()}


def boards_for(ratings):
    parts = split(ratings)
    (held, entries), conventions = entered(parts), conventions_for(ratings, parts.usual_k)
    rows = {
        kind: {name: ModelScores(held, entry, conventions, kind) for name, entry in entries.items()} for kind in KINDS
    }
    return {kind: Scoreboard(held, rows[kind], conventions, kind) for kind in KINDS}


@pytest.fixture(scope="module")
def boards(sample):
    return boards_for(sample)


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


@pytest.mark.parametrize("candidates", KINDS)
@pytest.mark.parametrize("levels", [3, 1_000], ids=["ties", "no ties"])
def test_the_metrics_of_the_whole_ranking_are_scikit_learns_and_scipys(monkeypatch, candidates, levels):
    monkeypatch.setattr(heldout, "BLOCK_CELLS", 1_000)
    rng = np.random.default_rng(0)
    cells = np.argwhere(rng.random((12, 300)) < 0.5)
    parts = split(ratings_of(*((user, item, rng.integers(1, 6)) for user, item in cells)), share=0.3)
    scores = rng.integers(0, levels, (12, len(parts.train.items))) / 7
    mine = SimpleNamespace(fit=id, scores=lambda ids: scores[parts.train.indices("user", ids)])
    found = compare(parts, {"mine": mine}, k=2, candidates=candidates).per_user.loc["mine"]
    allowed, ratings = Candidates(parts.train, parts.test, 0).allowed(np.arange(12), candidates), parts.test.to_matrix()
    held = HeldOut(parts.train, parts.test)
    whole = finish(held.ask(mine, len(parts.train.items), [candidates])).items[candidates]
    for user, stars in enumerate(ratings.toarray()):
        own, relevant, row = allowed[user], stars >= 4, found.iloc[user]
        assert row["auc"] == pytest.approx(roc_auc_score(relevant[own], scores[user, own]))
        assert row["kendall_tau"] == pytest.approx(kendalltau(stars[stars > 0], scores[user, stars > 0]).statistic)
        assert row["r_precision"] == pytest.approx(relevant[whole[user, : relevant.sum()]].mean())


def test_a_top_list_gets_no_metric_that_needs_the_whole_ranking(sample):
    parts = split(sample)
    result = compare(parts, {"top 50": top(parts, EASE(), 50), "whole": EASE()})
    assert result.mean.loc["top 50", ["auc", "r_precision", "kendall_tau"]].isna().all()
    assert result.mean.loc["top 50", "f1"] == pytest.approx(result.mean.loc["whole", "f1"])
    assert result.mean.loc["whole"].drop(["mae", "rmse"]).notna().all()
    assert any(note.startswith("top 50") and "AUC" in note for note in result.notes)


def test_a_courses_own_split_scores_as_the_same_split_of_ours():
    train, test = (Ratings.from_frame(each.to_frame()[::-1]) for each in (SMALL.train, SMALL.test))
    assert (train.users, train.items) != (test.users, test.items)
    ours, theirs = (compare(parts, {"bias": Bias()}, k=3).per_user.sort_index() for parts in (SMALL, (train, test)))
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


def test_candidates_never_hold_a_training_item(sample):
    parts, users = split(sample), np.arange(20)
    candidates = Candidates(parts.train, parts.test, 0)
    sizes = {
        "unseen": 9066 - parts.train.user_counts,
        "sampled": parts.test.user_counts + 100,
        "held-out": parts.test.user_counts,
    }
    for kind, count in sizes.items():
        allowed = candidates.allowed(users, kind)
        assert allowed.sum(axis=1).tolist() == count[users].tolist() == candidates.counts(users, kind).tolist()
        for user in users:
            assert not allowed[user, parts.train.rated_by(user)[0]].any()
            assert allowed[user, parts.test.rated_by(user)[0]].all()


def test_a_validation_rating_stays_a_candidate_even_if_it_was_trained_on():
    assert Candidates(CLASS, CLASS, 0).allowed(np.arange(12), "unseen").all()


def test_held_out_ratings_never_reach_a_model():
    altered = replace(SMALL, test=replace(SMALL.test, values=6 - SMALL.test.values))
    one, other = entered(SMALL)[1], entered(altered)[1]
    for name in one:
        np.testing.assert_equal(one[name].output.scores, other[name].output.scores)
    assert (one["Bias"].output.pairs.rating != other["Bias"].output.pairs.rating).any()


def test_the_claims_of_the_page_hold_on_the_sample(boards):
    ndcg, rmse = (boards["unseen"].standings[key] for key in ("ndcg", "rmse"))
    assert set(ndcg.leaders) == {"EASE", registry.label("xclimf-repaired")}
    assert ndcg.estimates[registry.label("xclimf-repaired")].mean == pytest.approx(
        2 * ndcg.estimates["Popularity"].mean, rel=0.05
    )
    assert ndcg.ranked[2:4] == ["Item-kNN for lists", "Popularity"]
    assert rmse.ranked == ["Matrix factorisation", "Item-kNN for ratings", "Bias"]
    assert boards["held-out"].standings["ndcg"].best in rmse.ranked
    assert boards["unseen"].overall["coverage"]["Random"] == pytest.approx(1 - np.exp(-6710 / 9066), abs=0.02)


def test_an_interval_and_a_paired_gap_agree_with_scipys_t_interval(boards):
    board = boards["unseen"]
    ease, knn = (board.rows[name].scores["ndcg"].per_user for name in ("EASE", "Item-kNN for lists"))
    standing = board.standings["ndcg"]
    for ours, values in (
        (standing.estimates["EASE"], ease),
        (standing.difference("EASE", "Item-kNN for lists"), ease - knn),
    ):
        assert ours.mean == pytest.approx(values.mean())
        theirs = stats.ttest_1samp(values, 0).confidence_interval()
        assert (ours.low, ours.high) == pytest.approx(theirs, abs=0.1 * (theirs.high - theirs.low))


def test_a_threshold_above_every_rating_is_warned_of():
    for result in (compare(SMALL, {"a": Bias()}, threshold=6), evaluate(SMALL.test, top(SMALL, Bias()), threshold=6)):
        assert "threshold of 6, so nothing is relevant. The highest is 5" in warnings(result)


def test_a_users_worked_calculation_has_the_number_behind_the_mean(boards):
    for board in boards.values():
        for key, standing in board.standings.items():
            for name in standing.estimates:
                found = [board.ranked_list(METRICS[key], name, user) for user in range(0, 671, 230)]
                worked = [(each if isinstance(each, Worked) else METRICS[key].work(each)).value for each in found]
                assert worked == pytest.approx(board.rows[name].scores[key].per_user[::230], nan_ok=True)


def test_compare_and_evaluate_score_the_same_lists_alike():
    lists = top(SMALL, Bias())
    assert not lists.duplicated(["user", "score"]).any()
    ours, theirs = compare(SMALL, {"bias": Bias()}, k=3), evaluate(SMALL.test, lists, k=3)
    assert list(ours.mean) == list(theirs.mean)
    assert np.isnan(theirs.mean.pop("auc"))  # without the training ratings, it cannot know the candidates
    assert ours.mean.loc["bias"].drop("auc").to_dict() == pytest.approx(theirs.mean)
    pd.testing.assert_frame_equal(ours.per_user.loc["bias"].drop(columns="auc"), theirs.per_user.drop(columns="auc"))


def test_a_scale_below_zero_is_shifted_in_the_open():
    board = boards_for(ratings_of(*((u, i, 5 * r - 15) for u, i, r in triples(CLASS))))["unseen"]
    assert "relevant from 16" in METRICS["mrr"].work(board.ranked_list(METRICS["mrr"], "Bias", 0)).convention
    assert "top rating 20" in METRICS["err"].work(board.ranked_list(METRICS["err"], "Bias", 0)).convention
    assert "shifted up by 10" in " ".join(board.grading_notes)


def test_lists_of_one_candidate_are_warned_of(sample):
    assert "nothing to rank" in warnings(compare(split(sample, "last"), {"a": Random()}, candidates="held-out"))


def test_the_fit_of_a_subclass_is_the_one_that_is_called():
    class Mine(recommenders.MatrixFactorization):
        def fit(self, ratings):
            raise InputError("Called.")

    with pytest.raises(InputError, match="Called"):
        compare(SMALL, {"mine": Mine()})


def returning(scores, **more):
    return SimpleNamespace(fit=id, scores=lambda users: scores, **more)


def spoiled(value):
    scores = np.ones((12, 10))
    scores[1, 2] = value
    return scores


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (returning(np.ones((10, 12))), r"shape \(10, 12\). It must be \(12, 10\)"),
        (returning(np.ones(10)), r"shape \(10,\)"),
        (returning(spoiled(np.nan)), f"NaN for user 'Student 2' and item '{CLASS.items[2]}'"),
        (returning(spoiled(np.inf)), "returned inf"),
        (returning(spoiled(-np.inf), predicts_ratings=True), "Predict every rating"),
        (returning(None), "returned None"),
        (returning([[1], [1, 2]]), "array of numbers"),
        (returning(pd.DataFrame(np.ones((12, 10)), CLASS.users, sorted(CLASS.items))), "not ratings.items, in order"),
        (EASE, r"EASE\(\)"),
        (np.ones((12, 10)), "no method fit"),
        (pd.DataFrame({"user": [1], "item": [1], "score": [1]}), "no user in common"),
    ],
)
def test_a_broken_model_is_named_with_its_fault(model, words):
    with pytest.raises(InputError, match=f"The model 'mine': .*{words}"):
        compare(SMALL, {"fine": Bias(), "mine": model})


@pytest.mark.parametrize("form", [np.ndarray.tolist, sparse.csr_array, pd.DataFrame, lambda scores: scores.astype(int)])
def test_scores_may_come_in_any_usual_form(form):
    scores = np.random.default_rng(0).permutation(120).reshape(12, 10) * 1.0
    mean = compare(SMALL, {"array": returning(scores), "other": returning(form(scores))}, k=2).mean.dropna(axis=1)
    assert mean.loc["array"].tolist() == mean.loc["other"].tolist()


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
