"""The lesson on precision and MAP."""

import pytest

from pages.kit.ranking.table import Ranked
from recsys_core.metrics.base import Conventions, Hits
from recsys_core.worked import result
from tests.lessons import answer


def test_precision_opens_at_3_with_all_six_measures():
    assert answer("precision").figures == {
        "Precision@3": "0.6667",
        "Recall@3": "0.6667",
        "F1@3": "0.6667",
        "AP@3": result((1 / 2 + 2 / 3) / 3),
        "R-precision": "0.6667",
        "Hit rate@3": "1.0000",
    }


def test_interpolated_precision_is_the_textbooks():
    """Manning, Raghavan and Schütze, exercise 8.9: 1 at a recall of 25%, and 4/11 at 33%."""
    (one,) = Ranked.written("RRNNN NNNRN RNNNR NNNNR | RR").lists()
    hits = Hits(one.ranked_list(Conventions(threshold=1)))
    best = dict(zip(map(float, hits.recalls), map(float, hits.interpolated)))
    assert best == pytest.approx({1 / 8: 1, 2 / 8: 1, 3 / 8: 4 / 11, 4 / 8: 4 / 11, 5 / 8: 5 / 15, 6 / 8: 6 / 20})
