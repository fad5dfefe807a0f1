"""The lesson on NDCG."""

import math

import pytest

from tests.driving import figures, parts, press, visit

L3 = math.log2(3)
L5 = math.log2(5)


def test_ndcg_builds_up_in_three_stages():
    app = visit("ndcg")
    stages = [figures(press(app, stage)) for stage in ("1. Gain", "2. Discount")]
    assert stages == [{"CG": "19.0"}, {"DCG": "13.6312"}]
    bars = [row["pictures"][-1] for row in parts(press(app, "3. Ideal"), "table")[0]["rows"]]
    assert [bar["share"] * 4.5 for bar in bars] == pytest.approx([3, 4.5, 4.5 / L3, 2, 3 / L5])
    assert [bar["tick"] * 4.5 for bar in bars] == pytest.approx([4.5, 4.5, 4 / L3, 1.5, 3 / L5])
