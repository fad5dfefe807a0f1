"""Splits, training runs and the comparison, with the claims that their pages make."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import ndcg_score

from pages.topics.compare.page import Protocol
from pages.topics.train import cases
from pages.topics.train.page import Training
from recsys_core import InputError, evaluate, read_ratings
from recsys_core.evaluation import heldout
from recsys_core.evaluation.candidates import Candidates
from recsys_core.evaluation.comparison import Standing, compare, scoreboards
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import finish
from recsys_core.metrics import METRICS, REPORTED
from recsys_core.metrics.base import Needs
from recsys_core.recommenders import entrants
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.xclimf import model, training
from recsys_core.splits import METHODS, Plan, split
from tests.support import EXAMPLES, ratings_of, triples

CLASS, MATRIX = read_ratings(EXAMPLES / "survey.csv"), Training(data="matrix").ratings()
REPAIRED = model.REPAIRED.name


def setup_for(ratings, case, **changes):
    state = Training(**changes)
    with patch.object(Training, "parts", lambda _: split(ratings, Plan(state.split, seed=state.seed))):
        return cases.setup_for(state.changed(**cases.changes(case, state)))


def run(ratings, case="Defaults", **changes):
    *_, last = training.train(setup_for(ratings, case, **changes))
    return last


def compared(parts):
    return finish(compare(parts, {each.name: each.make(0) for each in entrants()}))


def boards_for(ratings):
    parts = split(ratings, Plan())
    return finish(scoreboards(compared(parts), Protocol().rules(parts)))


@pytest.fixture(scope="module")
def boards(sample):
    return boards_for(sample)


@pytest.mark.parametrize("method", METHODS)
def test_every_split_is_a_partition_that_its_seed_repeats(method):
    parts, again = split(CLASS, Plan(method)), split(CLASS, Plan(method))
    assert sorted(triples(parts.train) + triples(parts.test)) == triples(CLASS)
    assert len(parts.train) > 0 < len(parts.test)
    assert (parts, triples(parts.train)) == (again, triples(again.train))
    assert parts != split(CLASS, Plan(method, seed=1))


def test_how_many_ratings_each_user_keeps():
    ratings = ratings_of(*(("a", i, 3) for i in range(10)), ("b", 0, 4), ("b", 1, 5), ("c", 0, 1))
    for plan, kept in ((Plan("given", given=3), [3, 2, 1]), (Plan("share", share=0.8), [8, 1, 1])):
        parts = split(ratings, plan)
        assert parts.train.user_counts.tolist() == kept
        assert triples(parts.train) != triples(split(ratings, replace(plan, seed=2)).train)
    assert split(ratings, Plan("given", 3)).notes[0].startswith("2 users had too few")
    with pytest.raises(InputError, match="Lower the number given"):
        split(ratings, Plan("given", 10))


def test_held_out_ndcg_is_scikit_learns_on_the_unseen_items(monkeypatch):
    monkeypatch.setattr(heldout, "BLOCK_CELLS", 50)
    parts, scores = split(CLASS, Plan("given", 3)), np.random.default_rng(0).random((12, 10))
    gains, unseen = np.zeros((12, 10)), np.ones((12, 10), bool)
    gains[parts.test.user_index, parts.test.item_index] = 2**parts.test.values - 1
    unseen[parts.train.user_index, parts.train.item_index] = False
    expected = ndcg_score(gains[unseen].reshape(12, 7), scores[unseen].reshape(12, 7), k=4)
    asked = []
    outsider = SimpleNamespace(scores=lambda ids: asked.append(len(ids)) or scores[CLASS.indices("user", ids)])
    quality = HeldOut(parts.train, parts.test).quality(outsider, 4)
    assert (quality["ndcg"], asked) == (pytest.approx(expected), [5, 5, 2])


def test_candidates_never_hold_a_training_item(sample):
    parts, users = split(sample, Plan()), np.arange(20)
    candidates = Candidates(parts.train, parts.test, 0)
    sizes = {
        "unseen": 9066 - parts.train.user_counts,
        "sampled": parts.test.user_counts + 100,
        "held-out": parts.test.user_counts,
    }
    for kind, size in sizes.items():
        allowed = candidates.allowed(users, kind)
        assert (allowed.sum(axis=1) == size[users]).all()
        for user in users:
            assert not allowed[user, parts.train.rated_by(user)[0]].any()
            assert allowed[user, parts.test.rated_by(user)[0]].all()


def test_a_validation_rating_stays_a_candidate_even_if_it_was_trained_on():
    assert Candidates(CLASS, CLASS, 0).allowed(np.arange(12), "unseen").all()


def test_held_out_ratings_never_reach_a_model():
    parts = split(CLASS, Plan())
    altered = replace(parts, test=replace(parts.test, values=6 - parts.test.values))
    one, other = compared(parts).outputs, compared(altered).outputs
    for name in one:
        np.testing.assert_equal(one[name].scores, other[name].scores)
    assert (one["Bias"].pairs.rating != other["Bias"].pairs.rating).any()


def test_the_best_rmse_does_not_rank_best_and_the_candidates_change_the_winner(boards):
    standings = boards["unseen"].standings
    assert standings["rmse"].best == "Item-kNN"
    assert REPAIRED not in standings["rmse"].estimates
    assert list(standings["ndcg"].estimates)[:2] == [REPAIRED, "Popularity"]
    assert not standings["ndcg"].within_noise
    assert boards["held-out"].standings["ndcg"].best == "Item-kNN"
    assert boards["unseen"].overall["coverage"]["Random"] == pytest.approx(1 - np.exp(-6710 / 9066), abs=0.02)


def test_an_interval_is_about_two_standard_errors_wide_on_each_side(boards):
    values, estimate = (
        boards["unseen"].scores[REPAIRED]["ndcg"].per_user,
        boards["unseen"].standings["ndcg"].estimates[REPAIRED],
    )
    assert estimate.mean == pytest.approx(values.mean())
    assert estimate.high - estimate.low == pytest.approx(2 * 1.96 * values.std() / len(values) ** 0.5, rel=0.1)


def test_noise_is_judged_on_paired_differences():
    rng = np.random.default_rng(0)
    luck = rng.normal(0, 1, 1001)
    means = {
        "best": luck,
        "always a little worse": luck - 0.01,
        "unrelated": np.r_[luck[0] - 0.1, rng.normal(0, 1, 1000)],
    }
    assert Standing(means, False, 50).within_noise == ["unrelated"]


def test_a_users_worked_calculation_has_the_number_behind_the_mean(boards):
    for board in boards.values():
        for metric in (each for each in REPORTED if each.needs is Needs.RANKS):
            for name in board.models:
                worked = [board.worked(metric, name, user).value for user in range(0, 671, 170)]
                assert worked == pytest.approx(board.scores[name][metric.key].per_user[::170], nan_ok=True)


def test_compare_and_evaluate_score_the_same_lists_alike():
    parts = split(CLASS, Plan("given", 3))
    bias, board = Bias().fit(parts.train), finish(scoreboards(compared(parts), Protocol(k=3).rules(parts)))["unseen"]
    lists = pd.concat(bias.recommend(user, 10).assign(user=user) for user in CLASS.users)
    assert not lists.duplicated(["user", "score"]).any()
    theirs = evaluate(parts.test.to_frame(), lists, k=3).mean
    assert {key: board.standings[key].estimates["Bias"].mean for key in theirs} == pytest.approx(theirs)


def test_splits_that_share_a_name_but_hide_different_ratings_differ(sample):
    """They key the jobs, so equal ones would show each other's results."""
    one, other = (split(sample, Plan(share=share)) for share in (0.796, 0.804))
    assert one.name == other.name == "80/20"
    assert one != other


def test_a_scale_below_zero_is_shifted_in_the_open():
    board = boards_for(ratings_of(*((u, i, 5 * r - 15) for u, i, r in triples(CLASS))))["unseen"]
    assert "relevant from 16" in board.worked(METRICS["mrr"], "Bias", 0).convention
    assert "top rating 20" in board.worked(METRICS["err"], "Bias", 0).convention
    assert "shifted up by 10" in " ".join(board.notes)


def test_the_default_run_learns_popularity_and_then_collapses_as_the_loss_falls(sample):
    result = run(sample)
    ndcg, losses = [e.ndcg for e in result.epochs], [e.loss for e in result.epochs]
    assert result.popularity["ndcg"] > max(ndcg) > 0.85 * result.popularity["ndcg"]
    assert max(ndcg[0], result.chance["ndcg"], ndcg[-1]) < 0.05
    assert losses == sorted(losses, reverse=True)
    assert training.has_collapsed(result.epochs)
    assert next(e for e in result.epochs[10:] if e.ndcg < max(ndcg) / 2).pairs > 0.5  # collapse before inversion


@pytest.mark.exhaustive
def test_the_presets_on_the_sample(sample):
    usual, lift, ours = run(sample), run(sample, "No pair term"), run(sample, "Repaired")
    assert not training.has_collapsed(lift.epochs)
    assert not training.has_collapsed(ours.epochs)
    assert ours.epochs[-1].ndcg > ours.popularity["ndcg"]
    assert run(sample, "Too long").epochs[-1].pairs < 0.25
    assert run(sample, "Rate too small").epochs[-1].ndcg < max(e.ndcg for e in usual.epochs) / 2


@pytest.mark.parametrize("ratings", [CLASS, MATRIX], ids=["survey", "matrix"])
def test_small_ratings_get_settings_that_suit_them(ratings):
    usual = run(ratings)
    assert "luck" in " ".join(usual.notes)
    assert usual.k < 5
    assert usual.epochs[-1].loss < 0.9 * usual.epochs[0].loss
    assert run(ratings, "Rate too small").epochs[-1].loss > 0.999 * usual.epochs[0].loss


@pytest.mark.parametrize("ratings", [CLASS, MATRIX], ids=["survey", "matrix"])
def test_the_repaired_model_finds_the_two_camps(ratings):
    runs = [run(ratings, "Repaired", seed=seed) for seed in range(5)]
    assert np.mean([each.epochs[-1].ndcg - each.popularity["ndcg"] for each in runs]) > 0.1


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["given", "share"])
def test_the_diverging_preset_diverges(sample, kind):
    assert [run(ratings, "Rate diverges", split=kind).status for ratings in (sample, CLASS, MATRIX)] == ["diverged"] * 3


def test_an_earlier_epoch_is_replayed_exactly():
    setup = setup_for(CLASS, "Repaired")
    seen = [each.factors for each in training.train(setup)]
    assert (finish(training.replay(setup, 7)).items == seen[7].items).all()


def test_ordered_pairs_by_hand():
    rows = ratings_of(("a", "x", 5), ("a", "y", 3), ("a", "z", 1), ("b", "x", 2), ("b", "y", 2)).by_user
    assert (
        training.ordered_pairs(rows.start, rows.item, rows.rating, np.ones((2, 1)), np.array([[3.0], [1], [2]]))
        == 2 / 3
    )
