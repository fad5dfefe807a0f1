"""Small files of the kinds that people outside this project write, each with its right answer."""

import json

import pandas as pd
import pytest

from recsys_core import InputError, evaluate, read_ratings
from tests.support import CASES

OUTSIDE = json.loads((CASES / "outside" / "cases.json").read_text(encoding="utf-8"))

# Where a case allows a refusal and we give one: the switch that it recommends, which must then read it rightly.
ASKED = {
    "user_then_items.txt": {"likes": True},
    "score_matrix_whole.csv": {"layout": "users-in-rows"},
    "truth_pairs.csv": {"likes": True},
}


@pytest.mark.parametrize("name", OUTSIDE)
def test_case(name, write):
    case = OUTSIDE[name]

    def path(side):  # under a name that gives nothing away, since a refusal quotes it
        return write((CASES / "outside" / case[side]).read_bytes(), side[0])

    def call(**switches):
        if case["call"] == "read_ratings":
            return read_ratings(path("file"), **case["options"], **switches)
        listed = pd.read_csv(path("predictions")) if case.get("as_frame") else path("predictions")
        return evaluate(path("truth"), listed, **case["options"], **switches)

    if "refusal_must_say" in case or name in (*ASKED, "item_blocks.txt"):
        with pytest.raises(InputError, match=case.get("refusal_must_say") or case["refusal_may_say"]):
            call()
        if name not in ASKED:
            return
    found = call(**ASKED.get(name, {}))
    if "expected" in case:
        assert {key: found.mean[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-6)
    else:
        assert (len(found), len(found.users), len(found.items)) == (case["ratings"], case["users"], case["items"])
        assert found.to_frame()["rating"].sum() == pytest.approx(case["total"])
        assert case.get("no_user_named") not in found.users
