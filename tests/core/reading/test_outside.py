"""Small files of the kinds that people outside this project write, each with its right answer."""

import json

import pandas as pd
import pytest

from recsys_core import InputError, evaluate, read_ratings
from tests.support import CASES

EVERY = {
    name: (CASES / folder, case)
    for folder in ("outside", "defaults")
    for name, case in json.loads((CASES / folder / "cases.json").read_text(encoding="utf-8")).items()
}

# The cases that get a question, with the answers that must then give the right result. No other may get one.
ASKED = {
    "user_then_items.txt": {"likes": True},
    "score_matrix_whole.csv": {"layout": "users-in-rows", "order": "highest-first"},
    "truth_pairs.csv": {"likes": True},
    "odd_top.tsv": {"threshold": 5.5, "max_rating": 6},
    "one_row_each.rating": {"user": 0},
    "norm_row.csv": {"ignore_rows": ["L2"]},
    "zeros_one_blank.csv": {"zero_is_unseen": True},
    "mostly_zeros.csv": {"zero_is_unseen": True},
    "nine_for_unseen.csv": {"unseen": ["9"]},
    "numbered_headings.csv": {"header": True},
    "two_ids_then_list.csv": {"user": "original_userId"},
    "ranks_headed_score.csv": {"order": "lowest-first"},
    "rank_rises_with_score.csv": {"order": "highest-first"},
    "three_stars.csv": {"threshold": 3, "max_rating": 3},
    "positions.csv": {"positions": ["user", "item"]},
    "places_in_words.csv": {"layout": "lists"},
}


@pytest.mark.parametrize("name", EVERY)
def test_case(name, write):
    folder, case = EVERY[name]

    def path(side):  # under a name that gives nothing away, since a refusal quotes it
        return write((folder / case[side]).read_bytes(), side[0])

    def call(**switches):
        if case["call"] == "read_ratings":
            return read_ratings(path("file"), **case["options"], **switches)
        listed = pd.read_csv(path("predictions")) if case.get("as_frame") else path("predictions")
        return evaluate(path("truth"), listed, **case["options"], **switches)

    answers = {}
    if "refusal_must_say" in case or name in (*ASKED, "item_blocks.txt"):
        words = case.get("refusal_must_say") or case["refusal_may_say"]
        with pytest.raises(InputError, match=f"(?i){words}") as refusal:
            call()
        if name not in ASKED:
            return
        answers = ASKED[name]
        assert any(choice.switches.items() <= answers.items() for choice in refusal.value.problem.question.choices)
    found = call(**answers)
    if "expected" in case:
        assert {key: found.mean[key] for key in case["expected"]} == pytest.approx(case["expected"], abs=1e-6)
        return
    sizes = {"ratings": len(found), "users": len(found.users), "items": len(found.items)}
    assert sizes == {key: case.get(key, size) for key, size in sizes.items()}
    assert found.to_frame()["rating"].sum() == pytest.approx(case["total"])
    assert case.get("no_user_named") not in found.users
    assert "has_id" not in case or case["has_id"] in found.users + found.items
