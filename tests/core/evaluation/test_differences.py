"""Why another library's number differs from ours."""

import numpy as np
import pandas as pd

from recsys_core.evaluation import differences
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.submission import Submission
from recsys_core.messages import finish
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import WORDS
from recsys_core.reading.predictions import read_predictions
from tests.support import ratings_of


def one_list_each(*users):
    """Return the lists of users who are each given as (ratings, scores)."""
    rows = []
    for user, (ratings, scores) in enumerate(users):
        rows += [(user, item, rating, score) for item, (rating, score) in enumerate(zip(ratings, scores))]
    frame = pd.DataFrame(rows, columns=["user", "item", "rating", "score"])
    truth = ratings_of(*frame[["user", "item", "rating"]].itertuples(index=False))
    return Submission(truth, read_predictions(frame.drop(columns="rating"))).matched


LIST = [3, 4.5, 4.5, 4, 3], [4.5, 4.3, 4, 3.5, 3]
TREC_DISCOUNT = WORDS["discount"]["trec"]


def test_the_cause_of_each_librarys_difference_is_named():
    matched = one_list_each(LIST)
    ours = conventions_for(matched.truth, 10)
    libraries = finish(differences.by_library(matched, ours, METRICS["ndcg"]))
    assert libraries["scikit-learn"].because == [TREC_DISCOUNT]
    assert libraries["trec_eval"].because == [TREC_DISCOUNT, WORDS["whole_grades"][True]]
    assert libraries["LensKit, gain='rating'"].because == []
    assert finish(differences.by_library(matched, ours, METRICS["err"])) == {}


def causes_of(number, alternatives):
    return [alternative.because for alternative in alternatives if round(alternative.value, 4) == number]


def test_a_number_is_traced_to_its_conventions():
    matched = one_list_each(LIST)
    alternatives = finish(differences.by_combination(matched, conventions_for(matched.truth, 10), METRICS["ndcg"]))
    assert causes_of(0.9522, alternatives) == [[]]
    assert causes_of(0.8378, alternatives) == [[WORDS["gain"]["exponential"], TREC_DISCOUNT]]


def test_a_number_is_traced_to_one_user_among_several():
    matched = one_list_each(([1, 5], [4, 2]), LIST)
    ours = conventions_for(matched.truth, 10)
    by_user = finish(differences.by_user(matched, ours, METRICS["ndcg"], np.array([1])))
    assert causes_of(0.8378, by_user[1]) == [[WORDS["gain"]["exponential"], TREC_DISCOUNT]]
