"""What the page Training claims about runs holds for each of twenty seeds."""

from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest

from pages.topics.train.dashboard import cases, story
from pages.topics.train.run_setup import setup_for
from pages.topics.train.state import Training
from recsys_core import split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.standing import Standing
from recsys_core.messages import finish
from recsys_core.recommenders import Popularity
from recsys_core.splits import divide
from recsys_core.training import contest, large, small
from recsys_core.training.objectives import OBJECTIVES, tuned_settings
from recsys_core.training.run import Setup, peaks_before_collapse
from tests.support import CLASS

SEEDS = range(20)


def pressed(state, *buttons):
    for button in buttons:
        state = (cases.CASES | cases.INVITATIONS)[button](state)
    return setup_for(state)


# The small matrix.


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_first_run_finds_the_two_tastes(objective):
    for seed in SEEDS:
        setup = pressed(Training(seed=seed, objective=objective))
        run = small.train(setup)
        assert run.epochs[-1].ndcg >= story.NEARLY_PERFECT > 2 * run.popularity["ndcg"]
        assert run.epochs[-1].loss < 0.95 * run.epochs[0].loss
        assert set(peaks_before_collapse(run.epochs)) == {None}
        scores = small.scores_of(run.frames)[-1]
        assert min(scores[:4, :5].mean(), scores[4:, 5:].mean()) > 0 > max(scores[:4, 5:].mean(), scores[4:, :5].mean())


def test_xclimf_then_unlearns_as_its_loss_falls_because_of_the_pair_term():
    for seed in SEEDS:
        setup = pressed(Training(seed=seed), "train-on")
        run = small.train(setup)
        assert peaks_before_collapse(run.epochs)[-1] is not None
        losses = [epoch.loss for epoch in run.epochs]
        assert losses[-1] < min(0.97 * losses[120], 1.005 * min(losses))
        scores = small.scores_of(run.frames)
        means = small.mean_scores(scores, setup.split)
        assert means["disliked"][120] < 0 < 2 < min(means["disliked"][-1], means["unrated"][-1])
        assert means["disliked"][-1] > 0.7 * means["liked"][-1]

        without_pairs = small.train(pressed(Training(seed=seed), "train-on", "no-pairs"))
        assert (len(without_pairs.epochs), without_pairs.epochs[-1].ndcg >= story.NEARLY_PERFECT) == (1_001, True)


@pytest.mark.parametrize("button", ["try-bpr", "try-repaired"])
def test_the_objectives_that_push_unrated_films_down_do_not_unlearn(button):
    for seed in SEEDS:
        setup = pressed(Training(seed=seed), "train-on", button)
        run = small.train(setup)
        assert len(run.epochs) == 1_001
        assert peaks_before_collapse(run.epochs)[-1] is None
        assert small.mean_scores(small.scores_of(run.frames), setup.split)["unrated"][-1] < 0


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_rate_that_is_too_small_or_too_large(objective):
    for seed in SEEDS:
        state = Training(seed=seed, objective=objective)
        slow = small.train(pressed(state, "small-rate")).epochs
        assert slow[-1].loss > (1 - story.HARDLY_MOVED) * slow[0].loss
        assert small.train(pressed(state, "large-rate")).status == "diverged"


# Real ratings.


def on(ratings, *buttons, **fields):
    with patch.object(Training, "make_split", lambda state: divide(ratings, state.plan)):
        return pressed(Training(data="sample", **fields), *buttons)


def last_epoch(setup):
    """Return the model's NDCG after its last epoch, and that of popularity."""
    *_, model = setup.epochs()
    held_out = HeldOut(setup.split.train, setup.split.test, setup.split.seed)
    k = setup.split.usual_k
    return held_out.quality(model, k)["ndcg"], held_out.quality(Popularity().fit(setup.split.train), k)["ndcg"]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in SEEDS[1:])])
def test_on_the_sample_xclimf_learns_popularity_and_then_fills_the_lists_with_rare_films(sample, seed):
    *_, run = large.train(on(sample, seed=seed))
    ndcg = [epoch.ndcg for epoch in run.epochs]
    assert max(ndcg) == pytest.approx(run.popularity["ndcg"], rel=0.2)
    assert ndcg[-1] < max(ndcg) / 3
    assert (np.diff([epoch.loss for epoch in run.epochs]) < 0).all()
    raters = [frame.raters for frame in run.frames]
    assert raters[-1] < 0.5 * max(raters)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in SEEDS[1:])])
def test_the_example_overfitting_fits_the_training_set_better_and_ranks_the_test_set_worse(sample, seed):
    *_, run = large.train(on(sample, "overfitting", seed=seed, split="share", factors=2))
    peak = run.epochs[peaks_before_collapse(run.epochs)[-1]]
    last = run.epochs[-1]
    assert (last.loss < peak.loss, last.pairs > peak.pairs, last.ndcg < 0.8 * peak.ndcg) == (True, True, True)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_sample_the_collapse_goes_with_the_pair_term_or_with_the_repair(sample, seed):
    without_pairs, popularity = last_epoch(on(sample, "no-pairs", seed=seed))
    assert without_pairs > 0.85 * popularity
    # With equal ratings there is no order to turn round. So it is enough that the pair term evens the scores out.
    all_fives = replace(sample, values=np.full(len(sample), 5.0))
    evened_out, popularity_of_fives = last_epoch(on(all_fives, seed=seed))
    assert evened_out < popularity_of_fives / 2
    slow, _ = last_epoch(on(sample, seed=seed, learning_rate=0.005))
    assert slow == pytest.approx(popularity, rel=0.2)
    repaired, _ = last_epoch(on(sample, "repaired", seed=seed))
    assert repaired > popularity
    *_, model = on(sample, "large-rate", seed=seed).epochs()
    assert model.status == "diverged"


@pytest.mark.exhaustive
@pytest.mark.parametrize("objective", ["bpr", "repaired"])
def test_the_tuned_settings_suit_a_class_survey_too(objective):
    gains = [np.subtract(*last_epoch(on(CLASS, objective=objective, seed=seed))) for seed in SEEDS]
    assert np.mean(gains) > 0.05


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", SEEDS)
def test_you_get_what_you_train_for(sample, seed):
    parts = split(sample, seed=seed)
    results = {}
    for objective in OBJECTIVES:
        setup = Setup(parts, objective, tuned_settings(parts.train, objective, 32))
        results[objective] = finish(contest.judge_objective(setup, ""))

    def leaders(metric):
        by_objective = {objective: result[metric] for objective, result in results.items()}
        return Standing(by_objective, lower_is_better=metric == "rmse", users=len(sample.users)).leaders

    assert leaders("rmse") == ["squared"]
    auc = {objective: result["auc"].mean for objective, result in results.items()}
    assert auc["bpr"] == pytest.approx(auc["repaired"], abs=0.005)
    assert auc["original"] < 0.5
    assert auc["bpr"] > max(auc["squared"], auc["original"]) + 0.1
    assert results["bpr"]["ndcg"].mean < 0.75 * results["repaired"]["ndcg"].mean
    assert leaders("ndcg") == ["repaired"]

    larger = finish(contest.judge_objective(Setup(parts, "repaired", tuned_settings(parts.train, "repaired", 128)), ""))
    ease = finish(contest.judge_rival(parts, "ease"))["ndcg"].mean
    assert results["repaired"]["ndcg"].mean < ease
    assert 0.93 * ease < larger["ndcg"].mean < 1.01 * ease
