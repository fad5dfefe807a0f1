"""Training runs, with the claims that their page makes."""

import re
from unittest.mock import patch

import numpy as np
import pytest

from pages.topics.train import cases, sentences
from pages.topics.train.page import Training
from recsys_core.messages import finish
from recsys_core.recommenders.xclimf import training
from recsys_core.splits import Plan, divide
from tests.support import CLASS, MATRIX, ratings_of


def setup_for(ratings, case, **changes):
    state = Training(**changes)
    with patch.object(Training, "parts", lambda _: divide(ratings, Plan(state.split, seed=state.seed))):
        return cases.setup_for(state.changed(**cases.changes(case, state)))


def run(ratings, case="Defaults", **changes):
    *_, last = training.train(setup_for(ratings, case, **changes))
    return last


def test_the_default_run_learns_popularity_and_then_collapses_as_the_loss_falls(sample):
    result = run(sample)
    ndcg, losses = [e.ndcg for e in result.epochs], [e.loss for e in result.epochs]
    assert result.popularity["ndcg"] > max(ndcg) > 0.85 * result.popularity["ndcg"]
    assert max(ndcg[0], result.chance["ndcg"], ndcg[-1]) < 0.05
    assert losses == sorted(losses, reverse=True)
    assert sentences.collapse(result.epochs)
    assert next(e for e in result.epochs[10:] if e.ndcg < max(ndcg) / 2).pairs > 0.5  # collapse before inversion


@pytest.mark.exhaustive
def test_the_presets_on_the_sample(sample):
    usual, lift, ours = run(sample), run(sample, "No pair term"), run(sample, "Repaired")
    assert not sentences.collapse(lift.epochs)
    assert not sentences.collapse(ours.epochs)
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


def epochs(*pairs):
    return [training.Epoch(loss, ndcg, 0, 0.5) for loss, ndcg in pairs]


@pytest.mark.parametrize(
    ("losses", "sentence"),
    [
        ((200, 150), "The loss is 150.00, down 25.00%."),
        ((200, 201), "The loss is 201.00, up 0.50%."),
        ((10_000, 9_999.98), "The loss is 9,999.98, down 0.0002%."),
        ((200, 199.9999), "The loss is 200.00, as at the start."),
        ((200, 700), "The loss has grown 3.5-fold."),
        ((0, 0), "The loss is 0.00."),
    ],
)
def test_the_sentence_on_the_loss(losses, sentence):
    assert sentences.loss(epochs(*((loss, 0) for loss in losses))) == sentence


def test_a_collapse_is_claimed_only_when_the_figures_show_one():
    said = sentences.collapse(epochs((100, 0), (80, 0.3), (60, 0.1)))
    assert re.fullmatch(r"Since epoch 1 the loss fell by 25.00%, .* from 0.300 to 0.100.", said)
    for shown in ([(100, 0.3), (99.9999, 0.1)], [(100, 0.004), (50, 0.002)], [(100, 0), (300, 0.3), (200, 0.1)]):
        assert not sentences.collapse(epochs(*shown))


def test_a_divergence_is_put_down_to_a_rising_loss_only_if_one_is_shown():
    assert "had risen" in sentences.ending("diverged", epochs((1, 0), (50, 0)))
    assert "overflowed in epoch 2" in sentences.ending("diverged", epochs((1, 0), (0.9, 0)))
