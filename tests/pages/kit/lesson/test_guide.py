"""The guide above a lesson's table, and what the page says of the reader's last change."""

import re

import pytest

from pages.kit import prose
from tests.driving import (
    act,
    address,
    at,
    choose,
    column,
    figures,
    go,
    go_to_step,
    move_row,
    opened,
    parts,
    press,
    reloaded,
    settings,
    type_in,
    visit,
)
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS

MOVE = re.compile(r"\*\*[A-Z][^*]+\.\*\*")  # a whole sentence in bold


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
        assert MOVE.search(" ".join(guide["paragraphs"]))
        assert "$" not in " ".join(guide["paragraphs"])  # a board cannot draw a formula


def test_the_step_survives_a_reload_but_is_in_no_link():
    app = go_to_step(visit("ndcg"), 3)
    assert address(app) == {}
    assert step(reloaded(app, "ndcg")) == 3
    assert step(go(app, "mrr")) == 1


def test_a_lecturer_has_no_guide():
    assert not parts(visit("ndcg", present=True), "guide")
    assert not parts(opened("ndcg", {"question": "Why?"}), "guide")


def offers_original(app):
    (guide,) = parts(app, "guide")
    return guide["offersOriginal"]


def test_an_edited_table_follows_to_the_next_lesson_which_offers_the_original_and_keeps_the_edited_one():
    app = type_in(visit("mrr"), 3, "Actual", "1")
    assert not offers_original(app)
    assert column(go(app, "ndcg"), 2) == ["3", "4.5", "1", "4", "3"]
    assert offers_original(app)
    act(app, {"part": "guide", "do": "press", "button": "original"})
    assert (figures(app)["NDCG"], offers_original(app)) == ("0.9522", False)
    assert column(press(app, "Earlier table"), 2) == ["3", "4.5", "1", "4", "3"]


def test_the_original_is_not_offered_in_place_of_a_links_table_or_of_itself():
    assert not offers_original(opened("ndcg", {"list": "1,5,2"}))
    assert not offers_original(type_in(go(visit("mrr"), "ndcg"), 3, "Actual", "1"))


def test_the_original_is_not_offered_in_place_of_an_open_example():
    app = go(go(opened("ndcg", {"case": "worst"}), "mrr"), "ndcg")
    assert not offers_original(app)


def test_the_original_table_comes_back_without_changing_the_settings():
    app = choose(visit("precision"), "Cut-off k", "2")
    app = go(type_in(go(app, "mrr"), 3, "Actual", "1"), "precision")
    act(app, {"part": "guide", "do": "press", "button": "original"})
    assert column(app, 2) == ["3", "4.5", "4.5", "4", "3"]
    assert settings(app)["Cut-off k"]["text"] == "2"


@pytest.mark.parametrize("name", LESSONS | METHOD_LESSONS | MODEL_LESSONS)
def test_reset_leaves_every_step_as_it_begins(name):
    (guide,) = parts(visit(name), "guide")
    for number in range(2, len(guide["titles"]) + 1):
        app = go_to_step(visit(name), number)
        at_start = (step(app), settings(app), figures(app))
        press(app, "Reset")
        assert (step(app), settings(app), figures(app)) == at_start


def test_the_step_that_asks_for_all_resamples_begins_without_them():
    app = go_to_step(go_to_step(visit("noise"), 3), 2)
    (resamples,) = (part for part in parts(app) if part["name"] == "resamples")
    assert not resamples["buttons"][1]["disabled"]


def test_a_link_to_a_measure_opens_the_step_that_explains_it():
    (guide,) = parts(opened("precision", {"list": "RNRN", "measure": "map"}), "guide")
    assert "average-precision" in guide["paragraphs"][0]


@pytest.mark.parametrize("name", LESSONS | METHOD_LESSONS | MODEL_LESSONS)
def test_the_steps_that_set_something_exist(name):
    page = (LESSONS | METHOD_LESSONS | MODEL_LESSONS)[name]
    assert {f"step-{step}" for step in page.example.step_settings} <= set(prose.read(page.topic))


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
    (terms,) = parts(app, "sums")
    assert terms["steps"][0] == ["0", "1", "2", "3", "", "10", "11"]
    assert [row["term"] for row in parts(type_in(app, 2, "Actual", ""), "table")[0]["rows"][:3]] == ["0", "", "1"]
