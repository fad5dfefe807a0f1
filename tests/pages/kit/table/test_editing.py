"""What each action on a board does, without a browser."""

import re

import pytest

from tests.driving import (
    act,
    at,
    cells,
    choose,
    column,
    figures,
    formulas,
    go,
    noted,
    parts,
    paste_list,
    press,
    reloaded,
    remove_row,
    type_in,
    visit,
)
from tests.lessons import LESSONS


def test_undo_takes_back_one_action_however_they_arrived():
    app = press(type_in(visit("mae"), 1, "Predicted", "0"), "Reset")
    act(app, *(at(app, row, "Predicted") | {"do": "cell", "text": "1"} for row in (1, 2, 3)))
    seen = [column(press(app, "Undo"), 1) for _ in range(5)]
    assert ["".join(each) for each in seen] == ["11352", "12352", "42352", "02352", "42352"]
    assert "".join(column(press(press(app, "Redo"), "Redo"), 1)) == "42352"


def test_a_drag_is_one_action_that_starts_from_where_it_began():
    app = visit("ndcg")
    first = at(app, 1) | {"gesture": "g"}
    for move in ({"do": "rank", "place": 4}, {"do": "sink"}, {"do": "rank", "place": 2}):
        act(app, first | move)
    assert cells(app)[:3] == [["Item 2", "4.5", "4.5"], ["Item 3", "4.3", "4.5"], ["Item 1", "4", "3"]]
    assert column(press(app, "Undo"), 0) == [f"Item {n}" for n in range(1, 6)]


def test_a_drag_that_ends_where_it_began_leaves_nothing_to_undo_or_redo():
    app = visit("ndcg")
    move = at(app, 1) | {"gesture": "g", "do": "rank"}
    act(app, move | {"place": 3}, move | {"place": 0})
    assert [button["disabled"] for button in parts(app, "buttons")[0]["buttons"][:2]] == [True, True]


def test_a_button_sees_the_cell_that_was_typed_just_before_it():
    app = visit("mae")
    act(app, at(app, 1, "Actual") | {"do": "cell", "text": "5"}, {"part": "slider", "do": "press", "button": "mean"})
    assert column(app, 1) == ["3.8"] * 5


def test_a_row_goes_beneath_the_list_and_comes_back():
    app = visit("precision")
    act(app, at(app, 2) | {"do": "sink"})
    assert (cells(app)[-1], figures(app)["AP@3"]) == (["Item 2", "-", "4.5"], "0.3889")
    act(app, at(app, 5) | {"do": "rank", "place": 0})
    assert column(app, 1) == ["4.5", "4", "3.5", "3", "2.5"]
    assert column(app, 0)[:2] == ["Item 2", "Item 1"]


def test_a_row_that_is_removed_twice_goes_once_and_comes_back_with_undo():
    app = visit("mae")
    remove = at(app, 2) | {"do": "remove"}
    assert column(act(act(app, remove), remove), 0) == ["User 1", "User 3", "User 4", "User 5"]
    assert figures(press(app, "Undo"))["MAE"] == "1.0000"


def test_an_action_that_is_sent_again_is_applied_once():
    app = press(type_in(type_in(visit("mae"), 1, "Predicted", "1"), 2, "Predicted", "1"), "Undo")
    assert column(act(app, {"part": "tools", "do": "press", "button": "undo", "n": 1}), 1)[:2] == ["1", "2"]


@pytest.mark.parametrize(
    ("page", "name", "table"),
    [("mae", "Predicted", 0), ("ndcg", "Actual", 0), ("xclimf", "Alien", 0), ("xclimf", "Factor 1", 1)],
)
def test_a_decimal_comma_is_a_decimal_point_and_other_text_is_kept_and_named(page, name, table):
    app = type_in(visit(page, xclimf={"stage": "updates"}), 1, name, "3,5", table)
    assert "3.5" in cells(app, table)[0]
    assert "three" in cells(type_in(app, 1, name, "three", table), table)[0]
    assert "number" in noted(app)
    assert parts(app, "table")[table]["rows"][0]["faulty"]


def test_a_setting_takes_a_comma_and_names_what_it_cannot_take():
    app = choose(visit("mrr"), "Relevance threshold", "2,5")
    assert figures(app) == {"RR": "1.0000"}
    for text in ("0", "1.5", "x"):
        assert "k is" in noted(choose(app, "Cut-off k", text))


def test_the_readers_table_follows_them_but_settings_and_cases_do_not():
    app = choose(choose(visit("ndcg"), "Gain", "exponential"), "Cut-off k", 3)
    before = figures(app)
    assert figures(go(press(go(app, "mrr"), "Reset"), "ndcg")) == before
    app = type_in(
        press(press(go(press(app, "Reset"), "mrr"), "Only the top item is shown"), "Back to my table"),
        5,
        "Item",
        "Mine",
    )
    for case in ("Only the top item is shown", "Bad items after the first hit"):
        assert figures(go(press(go(app, "mrr"), case), "ndcg"))["NDCG"] == "0.9522"
        assert column(app, 0)[-1] == "Mine"
    assert column(go(app, "mrr"), 2) == ["3", "4.5", "1", "1", "1"]
    assert column(go(type_in(go(app, "err"), 1, "Actual", "5"), "mrr"), 2) == ["5", "4.5", "4.5", "4", "3"]


def test_editing_a_case_makes_it_the_readers_table_and_undo_gives_theirs_back():
    app = type_in(press(type_in(visit("mae"), 1, "User", "Mine"), "Always predict 3"), 1, "Predicted", "1")
    assert figures(go(app, "rmse"))["MAE"] == "0.8000"
    assert column(press(app, "Undo"), 0)[0] == "Mine"
    assert column(press(press(app, "Redo"), "Earlier table"), 0)[0] == "Mine"


def test_a_reload_keeps_the_table_the_settings_and_the_case():
    app = press(
        go(choose(type_in(visit("ndcg"), 1, "Actual", "5"), "Cut-off k", 2), "mrr"), "Only the top item is shown"
    )
    again = reloaded(app, "mrr")
    assert figures(again) == {"RR@1": "0.0000"}
    assert figures(go(again, "ndcg"))["NDCG@2"] == "1.0000"


def test_lists_are_added_renamed_opened_and_removed():
    app = press(visit("mrr"), "Add a list")
    assert [part["list"]["name"] for part in parts(app, "table")] == ["List A", "List B"]
    act(app, at(app, 2, table=1) | {"do": "rank", "place": 0})
    assert figures(app) == {"RR of List A": "0.5000", "RR of List B": "1.0000", "MRR": "0.7500"}
    assert "Another list" in noted(act(app, {"part": "table-1", "do": "rename", "text": "List A"}))
    act(press(app, "Add a list"), {"part": "table-0", "do": "rename", "text": "Cy"})
    assert [line[0] for line in parts(app, "choices")[0]["lines"]] == ["List A", "List B", "Cy"]
    act(act(app, {"part": "lists", "do": "choose", "place": 0}), {"part": "table-0", "do": "drop"})
    assert figures(app) == {"RR of List B": "1.0000", "RR of Cy": "1.0000", "MRR": "1.0000"}


def test_marks_are_relevant_on_every_lesson_and_can_be_typed():
    app = type_in(paste_list(visit("ndcg"), "N N R"), 2, "Actual", "r")
    assert figures(go(app, "mrr")) == {"RR": "0.5000"}
    assert "'X' is not R" in noted(paste_list(app, "R X"))
    assert figures(app) == {"RR": "0.5000"}


@pytest.mark.parametrize("page", [*LESSONS, "home", "practice"])
def test_after_a_row_is_removed_a_reload_shows_the_same(page):
    def seen(app):
        rows = [[row | {"id": ""} for row in part["rows"]] for part in parts(app, "table")]
        pictures = [part for part in parts(app) if part["type"] not in ("table", "buttons")]
        return rows, pictures, figures(app)

    app = remove_row(visit(page), 2)
    assert seen(reloaded(app, page)) == seen(app) != seen(visit(page))


def test_edits_survive_a_change_of_page_and_reset_can_be_undone():
    app = type_in(visit("mae"), 2, "Predicted", "4")
    assert figures(go(go(app, "ndcg"), "rmse"))["MAE"] == "0.6000"
    assert figures(press(app, "Reset"))["MAE"] == "1.0000"
    assert figures(press(app, "Undo"))["MAE"] == "0.6000"
    assert figures(press(app, "Redo"))["MAE"] == "1.0000"


def test_a_bad_rating_leaves_no_stale_result():
    app = type_in(visit("mae"), 3, "Actual", "9")
    assert (figures(app), len(formulas(app))) == ({}, 1)
    assert re.search("Row 3 .* 9", noted(app))
    assert figures(choose(app, "Highest rating", 10))["Normalised MAE"].startswith("0.22")
