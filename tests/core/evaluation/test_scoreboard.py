"""Models side by side: their standings, their intervals, and one user's working."""

from dataclasses import replace

import numpy as np
import pytest

from recsys_core import split
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.recommender import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.model_scores import ModelScores
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import finish
from recsys_core.metrics import METRICS
from recsys_core.recommenders import registry
from recsys_core.worked import Worked
from tests.support import CLASS, SMALL, ratings_of, triples


def entered(split, labels=None):
    """Return the test on this split, and the entries of the built-in models with these labels, or of them all."""
    held = HeldOut(split.train, split.test)
    entries = {}
    for key, label in registry.LABELS.items():
        if labels is None or label in labels:
            model = registry.spec(key).make(0).fit(split.train)
            entries[label] = finish(enter(held, model, 10, list(KINDS)))
    return held, entries


def boards_for(split, labels=None):
    """Return a scoreboard for each kind of candidates."""
    held, entries = entered(split, labels)
    conventions = conventions_for(split.whole, split.usual_k)
    boards = {}
    for kind in KINDS:
        rows = {label: ModelScores(held, entry, conventions, kind) for label, entry in entries.items()}
        boards[kind] = Scoreboard(held, rows, conventions, kind)
    return boards


def test_held_out_ratings_never_reach_a_model():
    altered = replace(SMALL, test=replace(SMALL.test, values=6 - SMALL.test.values))
    one, other = entered(SMALL)[1], entered(altered)[1]
    for name in one:
        np.testing.assert_equal(one[name].output.scores, other[name].output.scores)
    assert (one["Bias"].output.pairs.rating != other["Bias"].output.pairs.rating).any()


@pytest.mark.exhaustive
def test_the_claims_of_the_page_hold_on_the_sample(sample):
    boards = boards_for(split(sample))
    ndcg, rmse = (boards["unseen"].standings[key] for key in ("ndcg", "rmse"))
    assert set(ndcg.leaders) == {"EASE", registry.label("xclimf-repaired")}
    assert ndcg.estimates[registry.label("xclimf-repaired")].mean == pytest.approx(
        2 * ndcg.estimates["Popularity"].mean, rel=0.05
    )
    assert ndcg.ranked[2:5] == ["Item-kNN for lists", "BPR", "Popularity"]
    assert rmse.ranked == ["Matrix factorisation", "Item-kNN for ratings", "User-kNN for ratings", "Bias"]
    assert boards["unseen"].short_of_data == []
    assert boards["held-out"].standings["ndcg"].best in rmse.ranked
    assert boards["unseen"].overall["coverage"]["Random"] == pytest.approx(1 - np.exp(-6710 / 9066), abs=0.02)


def test_a_users_worked_calculation_has_the_number_behind_the_mean(ten_users):
    """Popularity's scores are full of ties, and Bias predicts ratings."""
    for board in boards_for(ten_users, ["Popularity", "Bias", "EASE"]).values():
        for key, standing in board.standings.items():
            for name in standing.estimates:
                found = [board.ranked_list(METRICS[key], name, user) for user in range(0, 10, 4)]
                worked = [(each if isinstance(each, Worked) else METRICS[key].work(each)).value for each in found]
                assert worked == pytest.approx(board.rows[name].scores[key].per_user[::4], nan_ok=True)


def test_a_scale_below_zero_is_shifted_in_the_open():
    ratings = ratings_of(*((user, item, 5 * rating - 15) for user, item, rating in triples(CLASS)))
    board = boards_for(split(ratings), ["Bias"])["unseen"]
    assert "threshold 16" in METRICS["mrr"].work(board.ranked_list(METRICS["mrr"], "Bias", 0)).convention
    assert "top rating 20" in METRICS["err"].work(board.ranked_list(METRICS["err"], "Bias", 0)).convention
    assert "shifted up by 10" in " ".join(board.grading_notes)
