"""Splits, baselines, training runs and the comparison, with the claims that their pages make."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from recsys_core import InputError
from recsys_core.examples.files import SURVEY
from recsys_core.examples.kinds import FILMS, default
from recsys_core.examples.tables import matrix_ratings
from recsys_core.holdout import baselines, scoring, training
from recsys_core.holdout.comparison import MODELS, REPAIRED, compare
from recsys_core.holdout.scoreboard import _standing, rules_for, scoreboards
from recsys_core.holdout.scoring import HeldOut
from recsys_core.holdout.split import split, split_for
from recsys_core.reading.options import Options
from recsys_core.reading.ratings import read
from recsys_core.worked import LIST_METRICS
from tests.support import ratings_of, triples

CLASS = read([SURVEY], Options())
MATRIX = matrix_ratings(default("train")["matrix"], FILMS)


def last(steps):
    *_, result = steps
    return result


def run(ratings, preset="usual", **changes):
    example = default("train") | changes
    return last(training.train(training.setup_for(ratings, example | training.preset(preset, ratings, example))))


def boards_for(ratings, **changes):
    example = default("compare") | changes
    parts = split_for(ratings, example)
    return last(scoreboards(last(compare(parts, 0)), rules_for(parts.train, example)))


@pytest.fixture(scope="module")
def boards(sample):
    return boards_for(sample)


def test_a_split_is_a_seeded_partition_of_each_users_ratings():
    ratings = ratings_of(*(("a", i, 3) for i in range(10)), ("b", 0, 4), ("b", 1, 5), ("c", 0, 1))
    for options, kept in (({"given": 3}, [3, 2, 1]), ({"share": 0.8}, [8, 1, 1])):
        parts = split(ratings, **options)
        assert parts.train.user_counts.tolist() == kept
        assert sorted(triples(parts.train) + triples(parts.test)) == triples(ratings)
        assert (
            triples(split(ratings, **options).train)
            == triples(parts.train)
            != triples(split(ratings, seed=2, **options).train)
        )
    assert split(ratings, given=3).notes[0].startswith("2 users had too few")
    with pytest.raises(InputError, match="Lower the number given"):
        split(ratings, given=10)


def test_held_out_ndcg_is_scikit_learns_on_the_unseen_items(monkeypatch):
    monkeypatch.setattr(scoring, "BLOCK_CELLS", 50)
    parts, scores = split(CLASS, given=3), np.random.default_rng(0).random((12, 10))
    gains, unseen = np.zeros((12, 10)), np.ones((12, 10), bool)
    gains[parts.test.user_index, parts.test.item_index] = 2**parts.test.values - 1
    unseen[parts.train.user_index, parts.train.item_index] = False
    expected = ndcg_score(gains[unseen].reshape(12, 7), scores[unseen].reshape(12, 7), k=4)
    asked = []
    quality = HeldOut(parts.train, parts.test).quality(lambda users: asked.append(len(users)) or scores[users], 4)
    assert (quality["ndcg"], asked) == (pytest.approx(expected), [5, 5, 2])


def test_candidates_never_hold_a_training_item(sample):
    parts, users = split(sample), np.arange(20)
    held = HeldOut(parts.train, parts.test)
    sizes = {
        "unseen": 9066 - parts.train.user_counts,
        "sampled": parts.test.user_counts + 100,
        "held-out": parts.test.user_counts,
    }
    for kind, size in sizes.items():
        allowed = held.candidates(users, kind)
        assert (allowed.sum(axis=1) == size[users]).all()
        for user in users:
            assert not allowed[user, parts.train.rated_by(user)[0]].any()
            assert allowed[user, parts.test.rated_by(user)[0]].all()


def test_baselines_by_hand():
    train, everyone = ratings_of(("a", "x", 5), ("a", "y", 3), ("b", "x", 4)), np.arange(2)
    assert baselines.popularity(train)(everyone).tolist() == [[2, 1], [2, 1]]
    x, y = 4 + 1 / 3, 4 - 1 / 2
    a, b = (5 - x + 3 - y) / 3, (4 - x) / 2
    np.testing.assert_allclose(baselines.bias(train, damping=1)(everyone), [[x + a, y + a], [x + b, y + b]])
    knn = baselines.item_knn(MATRIX)(np.arange(10))
    casablanca = MATRIX.items.index("Casablanca")
    bias = baselines.bias(MATRIX)(np.arange(10))
    assert knn[0, casablanca] < bias[0, casablanca]  # User 1 disliked Amélie, which is like it
    assert knn[7, casablanca] > bias[7, casablanca]


def test_held_out_ratings_never_reach_a_model():
    parts = split(CLASS)
    altered = replace(parts, test=replace(parts.test, values=6 - parts.test.values))
    one, other = last(compare(parts, 0)), last(compare(altered, 0))
    assert all((one.tops[key].score == other.tops[key].score).all() for key in one.tops)
    assert (one.errors["Bias"] != other.errors["Bias"]).any()


def test_the_best_rmse_does_not_rank_best_and_the_candidates_change_the_winner(boards):
    standings = boards["unseen"].standings
    assert list(standings["rmse"].estimates) == ["Item-kNN", "Bias"]
    assert list(standings["ndcg"].estimates)[:2] == [REPAIRED, "Popularity"]
    assert not standings["ndcg"].within_noise
    assert boards["held-out"].standings["ndcg"].best == "Item-kNN"
    assert boards["unseen"].coverage["Random"] == pytest.approx(1 - np.exp(-6710 / 9066), abs=0.02)


def test_an_interval_is_about_two_standard_errors_wide_on_each_side(boards):
    values, estimate = (
        boards["unseen"].per_user["ndcg"][REPAIRED],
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
    assert _standing(means, 1, 50).within_noise == ["unrelated"]


def test_a_users_worked_calculation_has_the_number_behind_the_mean(boards):
    for board in boards.values():
        for metric, work in LIST_METRICS.items():
            for model in MODELS:
                worked = [work(board.listing(model, row)).value for row in range(0, 671, 90)]
                assert worked == pytest.approx(board.per_user[metric][model][::90], nan_ok=True)


def test_a_scale_below_zero_is_shifted_in_the_open():
    board = boards_for(ratings_of(*((u, i, 5 * r - 15) for u, i, r in triples(CLASS))))["unseen"]
    assert (board.rules.threshold, board.rules.max_rating) == (16, 20)
    assert "shifted up by 10" in " ".join(board.notes)


def test_the_default_run_learns_popularity_and_then_collapses_as_the_loss_falls(sample):
    result = run(sample)
    ndcg, losses = [e.ndcg for e in result.epochs], [e.loss for e in result.epochs]
    assert result.references["Popularity"]["ndcg"] > max(ndcg) > 0.85 * result.references["Popularity"]["ndcg"]
    assert max(ndcg[0], result.references["Random"]["ndcg"], ndcg[-1]) < 0.05
    assert losses == sorted(losses, reverse=True)
    assert training.has_collapsed(result.epochs)
    assert next(e for e in result.epochs[10:] if e.ndcg < max(ndcg) / 2).pairs > 0.5  # collapse before inversion


def test_the_presets_on_the_sample(sample):
    usual, lift, ours = run(sample), run(sample, "lift"), run(sample, "repaired")
    assert not training.has_collapsed(lift.epochs)
    assert not training.has_collapsed(ours.epochs)
    assert ours.epochs[-1].ndcg > ours.references["Popularity"]["ndcg"]
    assert run(sample, "long").epochs[-1].pairs < 0.25
    assert run(sample, "slow").epochs[-1].ndcg < max(e.ndcg for e in usual.epochs) / 2


@pytest.mark.parametrize("ratings", [CLASS, MATRIX], ids=["survey", "matrix"])
def test_small_ratings_get_settings_that_suit_them(ratings):
    usual = run(ratings)
    assert "luck" in " ".join(usual.notes)
    assert usual.k < 5
    assert usual.epochs[-1].loss < 0.9 * usual.epochs[0].loss
    assert run(ratings, "slow").epochs[-1].loss > 0.999 * usual.epochs[0].loss


@pytest.mark.parametrize("ratings", [CLASS, MATRIX], ids=["survey", "matrix"])
def test_the_repaired_model_finds_the_two_camps(ratings):
    runs = [run(ratings, "repaired", seed=seed) for seed in range(5)]
    assert np.mean([each.epochs[-1].ndcg - each.references["Popularity"]["ndcg"] for each in runs]) > 0.1


@pytest.mark.parametrize("kind", ["given", "share"])
def test_the_diverging_preset_diverges(sample, kind):
    assert [run(ratings, "diverge", split=kind).status for ratings in (sample, CLASS, MATRIX)] == ["diverged"] * 3


def test_an_earlier_epoch_is_replayed_exactly():
    setup = training.setup_for(CLASS, default("train") | {"objective": "repaired"})
    seen = [each.factors for each in training.train(setup)]
    assert (last(training.replay(setup, 7)).items == seen[7].items).all()


def test_ordered_pairs_by_hand():
    rows = ratings_of(("a", "x", 5), ("a", "y", 3), ("a", "z", 1), ("b", "x", 2), ("b", "y", 2)).by_user
    assert (
        training.ordered_pairs(rows.start, rows.item, rows.rating, np.ones((2, 1)), np.array([[3.0], [1], [2]]))
        == 2 / 3
    )
