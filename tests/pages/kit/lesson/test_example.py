"""A case never costs the reader their own table or its settings."""

from urllib.parse import parse_qsl

import pytest

from harness.links import query
from tests.driving import act, address, at, choose, column, figures, go, opened, paste_list, press, reloaded, type_in

TEXTBOOK = {"list": "3,2,3,0,1,2|3,2", "k": "5", "gain": "exponential", "discount": "trec"}
ITS_NDCG = "0.7358"


def on_a_case():
    return press(opened("ndcg", TEXTBOOK), "Add 100 to every prediction")


def test_a_bookmark_of_an_open_case_has_the_settings_behind_it():
    bookmark = opened("ndcg", address(on_a_case()))
    assert figures(press(bookmark, "Back to my table"))["NDCG@5"] == ITS_NDCG
    assert "ndcg.behind-case" not in address(bookmark)


def test_undo_back_into_a_case_brings_back_the_settings_that_were_behind_it():
    app = press(type_in(on_a_case(), 1, "Actual", "1"), "Swap ranks 1 and 2")
    press(press(app, "Undo"), "Undo")
    assert figures(press(app, "Back to my table"))["NDCG@5"] == ITS_NDCG


def test_undo_on_another_lesson_takes_back_the_whole_edit_of_a_case():
    app = press(go(type_in(on_a_case(), 1, "Actual", "1"), "mrr"), "Undo")
    assert figures(press(go(app, "ndcg"), "Back to my table"))["NDCG@5"] == ITS_NDCG


def test_undo_on_another_lesson_leaves_a_setting_that_was_changed_afterwards():
    app = choose(press(opened("ndcg", TEXTBOOK), "Reset"), "Cut-off k", 2)
    go(press(go(app, "mrr"), "Undo"), "ndcg")
    assert figures(app)["NDCG@2"] == "0.7789"  # (7 + 3 / log2 3) / (7 + 7 / log2 3)


@pytest.mark.parametrize("is_on_a_case", [False, True])
def test_reset_keeps_the_readers_table_through_a_reload(is_on_a_case):
    app = reloaded(press(on_a_case() if is_on_a_case else opened("ndcg", TEXTBOOK), "Reset"), "ndcg")
    assert figures(press(app, "Earlier table"))["NDCG@5"] == ITS_NDCG


def test_after_a_drag_on_a_case_the_typed_table_is_the_first_to_come_back():
    app = paste_list(type_in(on_a_case(), 1, "Actual", "1"), "5 5 4 4 2 2")
    drag = at(press(app, "Worst order"), 1) | {"do": "rank", "gesture": "one drag"}
    act(act(app, drag | {"place": 1}), drag | {"place": 2})
    assert column(press(app, "Earlier table"), 2) == ["5", "5", "4", "4", "2", "2"]


def test_a_second_table_is_scored_under_the_settings_that_its_lesson_had_in_the_link():
    users = {"table": [["A", f"Item {n}", 5 - n, rating] for n, rating in enumerate([1, 1, 1, 5])]}
    with_k_of_3 = opened("precision", dict(parse_qsl(query(2, users=users))))  # /precision starts with k = 3
    assert figures(with_k_of_3)["MAP@3"] == "0.0000"
    app = opened("mrr", dict(parse_qsl(query(2, users=users))))
    assert (
        figures(opened("mrr", address(choose(app, "Cut-off k", 1))))["MRR"] == "0.2500"
    )  # it has a k of its own from now on
