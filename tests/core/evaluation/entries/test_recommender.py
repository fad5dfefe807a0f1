"""Recommenders in a comparison: what they may return, and what is refused."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from recsys_core import InputError, compare, recommenders
from recsys_core.recommenders import EASE, Bias
from tests.support import CLASS, SMALL


def test_the_fit_of_a_subclass_is_the_one_that_is_called():
    class Mine(recommenders.MatrixFactorization):
        def fit(self, ratings):
            raise InputError("Called.")

    with pytest.raises(InputError, match="Called"):
        compare(SMALL, {"mine": Mine()})


def returning(scores, **more):
    return SimpleNamespace(fit=id, scores=lambda users: scores, **more)


def spoiled(value):
    scores = np.ones((12, 10))
    scores[1, 2] = value
    return scores


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (returning(np.ones((10, 12))), r"shape \(10, 12\). It must be \(12, 10\)"),
        (returning(np.ones(10)), r"shape \(10,\)"),
        (returning(spoiled(np.nan)), f"NaN for user 'Student 2' and item '{CLASS.items[2]}'"),
        (returning(spoiled(np.inf)), "returned inf"),
        (returning(spoiled(-np.inf), predicts_ratings=True), "finite number for every rating"),
        (returning(None), "returned None"),
        (returning([[1], [1, 2]]), "array of numbers"),
        (returning(pd.DataFrame(np.ones((12, 10)), CLASS.users, sorted(CLASS.items))), "not ratings.items"),
        (EASE, r"EASE\(\)"),
        (np.ones((12, 10)), "no method fit"),
        (pd.DataFrame({"user": [1], "item": [1], "score": [1]}), "no user in common"),
    ],
)
def test_a_broken_model_is_named_with_its_fault(model, words):
    with pytest.raises(InputError, match=f"The model 'mine': .*{words}"):
        compare(SMALL, {"fine": Bias(), "mine": model})


@pytest.mark.parametrize("form", [np.ndarray.tolist, sparse.csr_array, pd.DataFrame, lambda scores: scores.astype(int)])
def test_scores_may_come_in_any_usual_form(form):
    scores = np.random.default_rng(0).permutation(120).reshape(12, 10) * 1.0
    mean = compare(SMALL, {"array": returning(scores), "other": returning(form(scores))}, k=2).mean.dropna(axis=1)
    assert mean.loc["array"].tolist() == mean.loc["other"].tolist()
