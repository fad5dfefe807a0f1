"""R-precision, AUC and Kendall's tau of a recommender."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import kendalltau
from sklearn.metrics import roc_auc_score

from recsys_core import compare, split
from recsys_core.evaluation import heldout
from recsys_core.evaluation.candidates import KINDS, Candidates
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import finish
from recsys_core.recommenders import EASE
from tests.support import ratings_of, top


@pytest.mark.parametrize("candidates", KINDS)
@pytest.mark.parametrize("levels", [3, 1_000], ids=["ties", "no ties"])
def test_the_metrics_of_the_whole_ranking_are_scikit_learns_and_scipys(monkeypatch, candidates, levels):
    monkeypatch.setattr(heldout, "BLOCK_CELLS", 1_000)
    rng = np.random.default_rng(0)
    cells = np.argwhere(rng.random((12, 300)) < 0.5)
    generated = split(ratings_of(*((user, item, rng.integers(1, 6)) for user, item in cells)), share=0.3)
    scores = rng.integers(0, levels, (12, len(generated.train.items))) / 7
    mine = SimpleNamespace(fit=id, scores=lambda ids: scores[generated.train.indices("user", ids)])
    found = compare(generated, {"mine": mine}, k=2, candidates=candidates).per_user.loc["mine"]
    allowed = Candidates(generated.train, generated.test, 0).allowed(np.arange(12), candidates)
    ratings = generated.test.to_matrix()
    held = HeldOut(generated.train, generated.test)
    whole = finish(held.ask(mine, len(generated.train.items), [candidates])).items[candidates]
    for user, stars in enumerate(ratings.toarray()):
        own, relevant, row = allowed[user], stars >= 4, found.iloc[user]
        assert row["auc"] == pytest.approx(roc_auc_score(relevant[own], scores[user, own]))
        assert row["kendall_tau"] == pytest.approx(kendalltau(stars[stars > 0], scores[user, stars > 0]).statistic)
        assert row["r_precision"] == pytest.approx(relevant[whole[user, : relevant.sum()]].mean())


def test_a_top_list_gets_no_metric_that_needs_the_whole_ranking(sixty_users):
    result = compare(sixty_users, {"top 50": top(sixty_users, EASE(), 50), "whole": EASE()})
    assert result.mean.loc["top 50", ["auc", "r_precision", "kendall_tau"]].isna().all()
    assert result.mean.loc["top 50", "f1"] == pytest.approx(result.mean.loc["whole", "f1"])
    assert result.mean.loc["whole"].drop(["mae", "rmse"]).notna().all()
    assert any(note.startswith("top 50") and "AUC" in note for note in result.notes)
