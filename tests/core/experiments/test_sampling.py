"""Sampled metrics, against their paper, SciPy and a count of every sample."""

import re
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from recsys_core import split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.experiments.sampling import working
from recsys_core.experiments.sampling.comparison import ExactAndSampled, compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS, expected_values, rank_chances
from recsys_core.experiments.sampling.questions import AT_MEAN_RANK_MISTAKE, EXACT_VALUE_MISTAKE, model_question_makers
from recsys_core.messages import finish
from recsys_core.recommenders import Bias, Popularity

MODELS = {"A": (100, 100, 100, 100, 100), "B": (40, 40, 8437, 9266, 4482), "C": (212, 2, 743, 5342, 1548)}
# Exact and sampled, for A, B and C. Krichene and Rendle simulate the same to within 0.01.
SAMPLED = {
    "auc": [0.9901, 0.9901, 0.5548, 0.5548, 0.8431, 0.8431],
    "map": [0.0100, 0.6366, 0.0101, 0.3407, 0.1014, 0.3262],
    "ndcg": [0.1502, 0.7290, 0.1217, 0.4473, 0.2080, 0.4600],
    "recall": [0, 1, 0, 0.4, 0.2, 0.5694],
}


@pytest.mark.parametrize("key", SAMPLED)
def test_the_three_recommenders_of_krichene_and_rendle(key):
    found = compare_models(key, MODELS, 10_000, 99)
    values = [each[name] for name in "ABC" for each in (found.exact, found.sampled)]
    assert values == pytest.approx(SAMPLED[key], abs=5e-5)


@given(st.sampled_from([0, 1e-6, 0.01, 0.5, 1]), st.sampled_from([1, 2, 99, 9_999]))
def test_the_chances_are_scipys_binomial(p, negatives):
    wanted = stats.binom.pmf(np.arange(negatives + 1), negatives, p)
    assert rank_chances(np.array([p], float), negatives)[0] == pytest.approx(wanted, abs=1e-9)


def test_an_expected_value_is_the_mean_over_every_sample():
    others = [1, 2, 4, 5, 6]
    ranks = [1 + sum(other < 3 for other in drawn) for drawn in product(others, repeat=3)]
    found = expected_values(RANK_METRICS["map"], np.array([3]), 6, 3)
    assert found == pytest.approx([np.mean([1 / rank for rank in ranks])])


@pytest.mark.parametrize(
    ("sampled", "words"),
    [
        ((3, 2, 1), "same order"),
        ((1, 1, 1), "same for all the models, but"),
        ((3, 1, 2), "still puts A first"),
        ((3, 3, 1), "puts A and B first. But only A"),
        ((2, 3, 1), "puts B first. It puts A in place 2"),
        ((1, 2, 3), "puts C first. It puts A last"),
    ],
)
def test_what_is_said_of_a_sample(sampled, words):
    assert words in ExactAndSampled(dict(zip("ABC", (3, 2, 1))), dict(zip("ABC", sampled))).verdict("AP", 9)


def test_only_a_sole_leader_is_called_truly_best():
    tied = compare_models("recall", {"A": (100,), "B": (5_000,)}, 10_000, 99)
    assert "puts A first. But A and B tie" in tied.verdict("Recall", 99)
    tiny = compare_models("map", {"A": (30_000,), "B": (900_000,)}, 10**6, 99)
    assert "same order" in tiny.verdict("AP", 99)


def test_a_short_expected_value_shows_every_term():
    step = working.worked("map", {"A": (2,)}, "A", 6, 3).steps[2]
    assert re.findall(r"\{([\d.]+) ", step.latex) == ["0.5120", "0.3840", "0.0960", "0.0080"]


@pytest.mark.parametrize("model", [Bias(), Popularity()], ids=["few ties", "many ties"])
def test_a_real_rank_counts_the_unrated_items_that_score_higher(sample, model):
    train_test = split(sample)
    held = HeldOut(train_test.train, train_test.test, most_cells=40 * len(sample.items))
    ranks = finish(held.ask(model.fit(train_test.train), 10, ["sampled"])).ranks
    rated, tested = (each.to_frame().groupby("user") for each in (sample, train_test.test))
    users = zip(held.truth.users, held.favourites, ranks, held.negatives)
    for user, item, rank, negatives in list(users)[::15]:  # some from every block of 40
        own = tested.get_group(user).set_index("item")["rating"]
        assert own[train_test.train.items[item]] == own.max()
        row = model.scores([user])[0]
        others = row[~np.isin(train_test.train.items, rated.get_group(user)["item"])]
        assert len(others) == negatives
        assert (others > row[item]).sum() < rank <= (others >= row[item]).sum() + 1


def test_the_questions_on_a_model_by_hand():
    """One negative beats rank 3 of 5 half of the time, so the sampled rank is 1 or 2."""
    figures = model_question_makers("map", {"A": (3,)}, items=5, negatives=1)
    sampled = figures["Sampled AP of A"]()
    assert sampled.value == pytest.approx(3 / 4)
    assert sampled.diagnose({sampled.asked: 1 / 3}) == [EXACT_VALUE_MISTAKE]
    assert sampled.diagnose({sampled.asked: 1 / 1.5}) == [AT_MEAN_RANK_MISTAKE]
    assert figures["Exact AP of A"]().value == pytest.approx(1 / 3)
