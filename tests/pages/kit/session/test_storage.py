"""What a new visit makes of the text that its tab sends back."""

import json

import pytest

from pages.kit.session import links
from recsys_core import limits
from tests.driving import address, answer_as_tab, column, figures, opened, reloaded, said, snapshot, type_in, visit

NO_LINK_HOLDS = "".join(f"{n**7 % 999_983:x}" for n in range(2_000))


def work(*states, version=links.VERSION):
    return json.dumps({"version": version, "states": [{"kind": k, "slot": "", "fields": f} for k, f in states]})


ERROR_OF_3 = ("accuracy", {"table": [["Ann", 4, 1]]})


@pytest.mark.parametrize(
    "text",
    ["", "[]", work(ERROR_OF_3, version=links.VERSION + 1), work(ERROR_OF_3) + " " * limits.STORED_CHARACTERS],
    ids=["empty", "foreign", "another version", "too long"],
)
def test_a_text_that_cannot_be_used_leaves_what_the_address_opened(text):
    app = answer_as_tab(visit("mae", accuracy={"table": [["Ann", 4, 2]]}), text)
    assert figures(app)["MAE"] == "2.0000"


def test_a_damaged_state_does_not_cost_the_others_and_only_the_first_answer_counts():
    app = answer_as_tab(visit("mae"), work(("ndcg", {"k": -1}), ("unknown", {}), ERROR_OF_3))
    assert figures(app)["MAE"] == "3.0000"
    assert figures(answer_as_tab(type_in(app, 1, "Actual", "4"), work(ERROR_OF_3)))["MAE"] == "0.0000"


def test_an_example_too_large_for_the_address_waits_for_its_tab_and_is_never_shown_as_the_default():
    app = type_in(visit("mae"), 1, "User", NO_LINK_HOLDS)
    assert column(reloaded(app, "mae"), 0)[0] == NO_LINK_HOLDS

    copied = opened("mae", address(app))
    assert snapshot(copied)["is_awaited"]
    assert figures(copied) == {}
    assert "too large" in said(answer_as_tab(copied, None).warning)
    assert address(copied) == {}
