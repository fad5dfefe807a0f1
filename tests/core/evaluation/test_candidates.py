"""The items that each user's list is chosen from."""

import numpy as np

from recsys_core import split
from recsys_core.evaluation.candidates import Candidates
from tests.support import CLASS


def test_candidates_never_hold_a_training_item(sample):
    sample_split = split(sample)
    users = np.arange(20)
    candidates = Candidates(sample_split.train, sample_split.test, 0)
    sizes = {
        "unseen": 9066 - sample_split.train.user_counts,
        "sampled": sample_split.test.user_counts + 100,
        "held-out": sample_split.test.user_counts,
    }
    for kind, count in sizes.items():
        allowed = candidates.allowed(users, kind)
        assert allowed.sum(axis=1).tolist() == count[users].tolist() == candidates.counts(users, kind).tolist()
        for user in users:
            assert not allowed[user, sample_split.train.rated_by(user)[0]].any()
            assert allowed[user, sample_split.test.rated_by(user)[0]].all()


def test_a_validation_rating_stays_a_candidate_even_if_it_was_trained_on():
    assert Candidates(CLASS, CLASS, 0).allowed(np.arange(12), "unseen").all()
