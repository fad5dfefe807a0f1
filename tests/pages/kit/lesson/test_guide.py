"""The guide above a lesson's table, and what the page says of the reader's last change."""

import pytest

from tests.driving import (
    act,
    address,
    at,
    column,
    figures,
    go,
    go_to_step,
    move_row,
    opened,
    parts,
    paste_list,
    press,
    reloaded,
    type_in,
    visit,
)
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS


def step(app):
    (guide,) = parts(app, "guide")
    return guide["place"] + 1


@pytest.mark.parametrize("name", LESSONS | METHOD_LESSONS | MODEL_LESSONS)
def test_a_lesson_opens_on_its_first_step_with_its_result_and_every_step_has_a_move(name):
    app = visit(name)
    assert step(app) == 1
    assert figures(app)
    (guide,) = parts(app, "guide")
    assert 3 <= len(guide["titles"]) <= 6
    for number in range(1, len(guide["titles"]) + 1):
        (guide,) = parts(go_to_step(app, number), "guide")
        assert guide["place"] == number - 1
        assert "**" in " ".join(guide["paragraphs"])
        assert "$" not in " ".join(guide["paragraphs"])  # a board cannot draw a formula


def test_the_step_survives_a_reload_but_is_in_no_link():
    app = go_to_step(visit("ndcg"), 3)
    assert address(app) == {}
    assert step(reloaded(app, "ndcg")) == 3
    assert step(go(app, "mrr")) == 1


def test_a_lecturer_has_no_guide():
    assert not parts(visit("ndcg", present=True), "guide")
    assert not parts(opened("ndcg", {"question": "Why?"}), "guide")


def test_a_table_that_one_guide_has_changed_does_not_follow_to_the_next_lesson_but_can_be_brought_back():
    app = type_in(go_to_step(visit("mrr"), 2), 3, "Actual", "1")
    assert figures(go(app, "ndcg"))["NDCG"] == "0.9522"
    assert column(press(app, "Earlier table"), 2) == ["3", "4.5", "1", "4", "3"]
    assert column(go(app, "err"), 2) == ["3", "4.5", "1", "4", "3"]


def test_a_table_that_the_reader_has_brought_or_edited_without_the_guide_follows_them():
    pasted = paste_list(go_to_step(visit("mrr"), 2), "1 5 2")
    assert column(go(pasted, "ndcg"), 2) == ["1", "5", "2"]
    renamed = type_in(go_to_step(visit("mae"), 2), 1, "User", "Ann")
    assert column(go(renamed, "rmse"), 0)[0] == "Ann"
    assert column(go(type_in(visit("mrr"), 3, "Actual", "1"), "ndcg"), 2)[2] == "1"


def test_a_figure_says_what_it_was_before_the_last_change_and_a_drag_is_one_change():
    app = visit("mae")
    assert figures(app, earlier=True) == {}
    assert figures(type_in(app, 1, "Predicted", "5"), earlier=True)["MAE"] == "1.0000"
    for value in ("3", "3.5", "4"):
        act(app, at(app, 2, "Predicted") | {"do": "cell", "text": value, "gesture": "drag"})
    assert (figures(app)["MAE"], figures(app, earlier=True)["MAE"]) == ("0.8000", "1.2000")


def test_a_figure_that_has_not_changed_says_nothing():
    assert figures(move_row(visit("mrr"), 4, to=5), earlier=True) == {}


def test_each_term_of_a_long_sum_names_its_row_and_the_dots_name_none():
    app = visit("mae", accuracy={"table": [[f"u{number}", 1, 2] for number in range(12)]})
    (terms,) = parts(app, "terms")
    assert terms["steps"][0] == ["0", "1", "2", "3", "", "10", "11"]
    assert [row["term"] for row in parts(type_in(app, 2, "Actual", ""), "table")[0]["rows"][:3]] == ["0", "", "1"]
