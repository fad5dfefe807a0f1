"""What the lessons on method say of the sample, under twenty seeds."""

import numpy as np
import pytest

from pages.kit.sources import usual_conventions
from pages.topics.beyond import on_real_ratings as beyond
from pages.topics.sampling import on_real_ratings as shortcut
from pages.topics.splits import on_real_ratings as splits
from recsys_core import limits
from recsys_core.evaluation.entries.recommender import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import ModelScores
from recsys_core.experiments.beyond import reranking
from recsys_core.experiments.sampling.expected import expected_values
from recsys_core.messages import finish
from recsys_core.recommenders import registry
from recsys_core.splits import Plan, divide

pytestmark = pytest.mark.exhaustive


class Trial:
    def __init__(self, sample, plan, models):
        parts = divide(sample, plan)
        self.held, self.conventions, self.rows = (
            HeldOut(parts.train, parts.test, plan.seed),
            usual_conventions(parts),
            {},
        )
        for key in models:
            model = registry.spec(key).make(plan.seed).fit(parts.train)
            entry = finish(enter(self.held, model, limits.COMPARED_RANKS, ["unseen", "sampled"]))
            self.rows[key] = ModelScores(self.held, entry, self.conventions, "unseen")

    def means(self, key):
        return {name: row.scores[key].mean for name, row in self.rows.items()}


@pytest.fixture(scope="module", params=range(20))
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def at_random(sample, seed):
    return Trial(sample, Plan(seed=seed), {*splits.MODELS, *shortcut.MODELS, *beyond.MODELS})


def test_by_time_the_best_score_falls_by_more_than_half_and_the_order_stays(sample, seed, at_random):
    by_time = Trial(sample, Plan("latest", seed=seed), splits.MODELS)
    assert (by_time.held.truth.user_counts == at_random.held.truth.user_counts).all()
    before, after = at_random.means("ndcg"), by_time.means("ndcg")
    assert after["ease"] < before["ease"] / 2
    assert sorted(after, key=after.get) == sorted(after, key=before.get)
    assert len(Trial(sample, Plan("date", seed=seed), ()).held.truth.users) < len(sample.users) / 20


def test_a_sample_more_than_doubles_every_recall_and_the_weak_models_gain_most(at_random):
    items, gains = at_random.held.negatives + 1, {}
    for name in shortcut.MODELS:
        ranks = at_random.rows[name].entry.output.ranks
        exact, sampled = np.mean(ranks <= 10), expected_values(shortcut.RECALL, ranks, items, 99).mean()
        gains[name] = exact, sampled / max(exact, 1e-9)
    factors = [factor for _, factor in sorted(gains.values())]
    assert min(factors) > 2
    assert min(factors[:3]) > max(factors[3:])


def test_random_lists_do_best_beyond_accuracy_and_are_useless(at_random):
    for key in ("coverage", "novelty"):
        assert max(at_random.means(key), key=at_random.means(key).get) == "random"
    assert min(at_random.means("gini"), key=at_random.means("gini").get) == "random"
    assert at_random.means("diversity")["random"] > 0.95 * at_random.means("diversity")["ease"]
    assert at_random.means("ndcg")["random"] < 0.01


def test_the_first_steps_are_nearly_free_and_variety_is_not_novelty(at_random):
    def ratios(variety, rarity):
        output = at_random.rows["ease"].entry.output
        found = reranking.rerank_and_score(at_random.held, output, at_random.conventions, variety, rarity).values
        return {key: value / at_random.means(key)["ease"] for key, value in found.items()}

    assert ratios(0, 0) == pytest.approx(dict.fromkeys(ratios(0, 0), 1))
    for little, much, raised in (((0.2, 0), (1, 0), "diversity"), ((0, 0.2), (0, 1), "novelty")):
        assert ratios(*little)["ndcg"] > 0.96
        assert ratios(*little)[raised] > 1.04
        assert ratios(*much)["ndcg"] < 0.75
    varied, novel = ratios(0.5, 0), ratios(0, 0.5)
    assert varied["novelty"] - 1 < (novel["novelty"] - 1) / 5
    assert novel["diversity"] <= 1
