"""Work must take no more memory than it claims. These tests count allocated bytes, which are the same in every run."""

import tracemalloc
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd
import pytest

from pages.kit.memory import estimates
from pages.kit.sources import usual_conventions
from recsys_core import Ratings, limits, split, warm
from recsys_core.data import Predictions, Scale
from recsys_core.evaluation import differences
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.predictions import submit
from recsys_core.evaluation.entries.recommender import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import ModelScores
from recsys_core.evaluation.submission import Submission
from recsys_core.messages import finish
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.recommenders import registry
from recsys_core.training import large
from recsys_core.training.objectives import OBJECTIVES, tuned_settings
from recsys_core.training.run import Setup

pytestmark = pytest.mark.exhaustive


def peak_of(work):
    """Return the most bytes that were allocated at once during the work."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module", params=["sample", "many users"])
def ratings(request, sample):
    warm.compile_kernels()
    if request.param == "sample":
        return sample
    rng = np.random.default_rng(0)
    users, items = np.divmod(rng.choice(12_000 * 400, 60_000, replace=False), 400)
    return Ratings.of(users, items, rng.integers(1, 6, len(users)), Scale())


@pytest.fixture(scope="module")
def divided(ratings):
    return split(ratings)


def held_out(divided):
    return HeldOut(divided.train, divided.test, most_cells=limits.COMPARED_USERS * len(divided.train.items))


def test_splitting_and_choosing_the_users(ratings, divided):
    assert peak_of(lambda: split(ratings, seed=1)) <= estimates.splitting(ratings)
    assert peak_of(lambda: held_out(divided)) <= estimates.working_on(divided)


@pytest.mark.parametrize("key", registry.KEYS)
def test_a_model_in_a_comparison(divided, key):
    held = held_out(divided)
    entries = []

    def train_and_rank():
        model = registry.spec(key).make(0)
        list(islice(model.epochs(divided.train), 3))  # later epochs take no more memory
        entries.append(finish(enter(held, model, limits.COMPARED_RANKS, list(KINDS))))

    def score():
        return [ModelScores(held, entries[0], usual_conventions(divided), kind) for kind in KINDS]

    assert peak_of(train_and_rank) <= estimates.comparison(divided, [key])
    assert peak_of(score) <= estimates.working_on(divided)


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_run_on_the_page_training(divided, objective):
    settings = replace(tuned_settings(divided.train, objective, 128), max_epochs=3)
    peak = peak_of(lambda: finish(large.train(Setup(divided, objective, settings))))
    assert peak <= estimates.recorded_run(divided, factors=128, epochs=3)


def test_uploaded_predictions(divided):
    rng = np.random.default_rng(0)
    train = divided.train
    users, items = np.divmod(rng.choice(len(train.users) * len(train.items), 200_000, replace=False), len(train.items))
    user_ids = pd.Categorical.from_codes(users, train.users)
    predictions = Predictions(user_ids, pd.Categorical.from_codes(items, train.items), rng.random(len(users)))
    held = held_out(divided)
    entering = submit(held, predictions, limits.COMPARED_RANKS, list(KINDS))
    assert peak_of(lambda: finish(entering)) <= estimates.entering_predictions(divided, len(users))

    submission = Submission(held.truth, predictions)
    conventions = usual_conventions(divided)
    most = estimates.scoring_predictions(submission.matched)
    assert peak_of(lambda: submission.score(OF_USERS, conventions, are_ratings=False)) <= most
    assert peak_of(lambda: finish(differences.by_combination(submission.matched, conventions, METRICS["ndcg"]))) <= most
