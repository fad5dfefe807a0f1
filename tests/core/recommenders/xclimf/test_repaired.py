"""The repaired objective, and recommendations for a newcomer."""

import numpy as np
import pytest

from recsys_core import XCLiMF
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.recommenders import registry
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.popularity import Popularity
from recsys_core.recommenders.xclimf import repaired
from recsys_core.splits import Plan, divide
from recsys_core.training.newcomer import scores_for
from tests.support import ratings_of

PLANTED = ratings_of(*(("one user", item, item // 10 + 1) for item in range(50)))


def by_the_formula(f, r):
    e, n = np.exp(f), len(r)
    others = e[n:].sum()
    return sum(np.sqrt(100 * r[i] / n) * np.log(e[i] / (e[i] + e[:n][r < r[i]].sum() + others)) for i in range(n))


@pytest.mark.parametrize("unrated", [0, 4])
def test_value_and_gradient_agree_with_the_formula_and_its_finite_differences(unrated):
    r = np.array([0, 0.1, 0.1, 0.4, 0.9, 0.9])
    f = np.random.default_rng(0).normal(size=6 + unrated)
    g = np.empty(len(f))
    assert repaired.objective(f, r, g) == pytest.approx(by_the_formula(f, r))
    nudges = 1e-6 * np.eye(len(f))
    slopes = [(by_the_formula(f + h, r) - by_the_formula(f - h, r)) / 2e-6 for h in nudges]
    np.testing.assert_allclose(g, slopes, atol=1e-7)


def test_the_sample_of_a_large_catalogue_is_scaled_up_to_all_of_it():
    ratings = ratings_of(*((f"user {item}", item, 5) for item in range(2_000)))
    model = XCLiMF(objective="repaired", max_epochs=0).fit(ratings, init=(np.zeros((2_000, 1)), np.zeros((2_000, 1))))
    assert model.losses == pytest.approx([2_000 * np.sqrt(100 * 31 / 32) * np.log(2_000)])


@pytest.mark.exhaustive
def test_training_ends_where_the_reported_loss_is_flat():
    """Ties the updates, with their penalty spread over visits, to the loss. The catalogue is small, so it is exact."""
    ratings = ratings_of(("a", "x", 5), ("a", "y", 2), ("b", "y", 4), ("b", "z", 5), ("c", "x", 3), ("c", "w", 4))
    settings = {"objective": "repaired", "regularization": 2, "factors": 2}
    model = XCLiMF(max_epochs=20_000, **settings).fit(ratings)
    ends = model.user_factors, model.item_factors
    assert abs(ends[1]).max() > 0.5
    for side in (0, 1):
        for cell in np.ndindex(ends[side].shape):
            losses = []
            for nudge in (0.01, -0.01):
                nudged = [each.copy() for each in ends]
                nudged[side][cell] += nudge
                losses += XCLiMF(max_epochs=0, **settings).fit(ratings, init=nudged).losses
            assert abs(losses[0] - losses[1]) / 0.02 < 0.05


def test_the_repaired_model_orders_a_planted_list_and_the_original_turns_it_round():
    def scores(**settings):
        model = XCLiMF(**settings).fit(PLANTED)
        return (model.item_factors @ model.user_factors[0]).reshape(5, 10)

    by_star = scores(objective="repaired")
    assert (by_star[1:].min(axis=1) > by_star[:-1].max(axis=1)).all()
    original = scores(factors=5, learning_rate=0.05, regularization=0.01, max_epochs=2000, tolerance=None).mean(axis=1)
    assert original == pytest.approx([5.81, 5.82, 5.23, 4.51, 3.76], abs=0.02)  # what the C++ gives


@pytest.fixture(scope="module")
def trained(sample):
    parts = divide(sample, Plan(seed=7))
    return parts, registry.spec("xclimf-repaired").make(0).fit(parts.train)


def test_it_beats_popularity_by_far_on_the_sample(trained):
    parts, model = trained
    held = HeldOut(parts.train, parts.test)
    assert held.quality(model)["ndcg"] > 1.7 * held.quality(Popularity().fit(parts.train))["ndcg"]


@pytest.mark.exhaustive
def test_validation_ratings_keep_the_best_epoch(sample):
    parts = divide(sample, Plan("given", 10))
    held, settings = HeldOut(parts.train, parts.test), {"max_epochs": 60, "tolerance": None, "regularization": 0.001}
    last, best = (XCLiMF(**settings).fit(parts.train, validation=each) for each in (None, parts.test))
    assert best.losses == last.losses
    assert held.quality(best)["ndcg"] > 0.2 > 0.1 > held.quality(last)["ndcg"]


def test_a_newcomer_who_likes_cartoons_gets_cartoons(trained):
    parts, model = trained
    train, before = parts.train, model.item_factors.copy()
    index = {train.title(item): item for item in range(len(train.items))}
    liked = [
        "Aladdin (1992)",
        "Lion King, The (1994)",
        "Little Mermaid, The (1989)",
        "Cinderella (1950)",
        "Mulan (1998)",
    ]
    given = {index[title]: 5.0 for title in liked} | {index["Pulp Fiction (1994)"]: 1.0}
    scores = scores_for(train, model.item_factors, "repaired", repaired.RepairedTrainer.defaults(train), given)
    assert index["Beauty and the Beast (1991)"] in best_unrated(scores, list(given), 3)
    assert (model.item_factors == before).all()
