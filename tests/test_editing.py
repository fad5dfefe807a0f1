"""What each action on a board does, without a browser."""

import pytest

from pages.kit.state import Table
from pages.kit.table import block
from recsys_core import InputError
from tests.driving import (
    act,
    at,
    cells,
    choose,
    figures,
    go,
    noted,
    opened,
    parts,
    paste_list,
    press,
    said,
    settings,
    type_in,
    visit,
)
from tests.support import LESSONS, parameters


def column(app, index, table=0):
    return [row[index] for row in cells(app, table)]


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
    assert [button["disabled"] for button in parts(app, "buttons")[1]["buttons"][:2]] == [True, True]


def test_a_button_sees_the_cell_that_was_typed_just_before_it():
    app = visit("mae")
    act(app, at(app, 1, "Actual") | {"do": "cell", "text": "5"}, {"part": "slider", "do": "mean"})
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
    assert figures(press(app, "Undo"))["MAE"] == "1.0"


def test_an_action_that_is_sent_again_is_applied_once():
    app = press(type_in(type_in(visit("mae"), 1, "Predicted", "1"), 2, "Predicted", "1"), "Undo")
    assert column(act(app, {"part": "tools", "do": "undo", "n": 1}), 1)[:2] == ["1", "2"]


def test_undo_under_the_matrix_changes_only_the_matrix():
    app = type_in(choose(visit("train"), "Ratings", "matrix"), 1, "Alien", "1")
    choose(app, "Learning rate", 0.5)
    assert cells(press(press(app, "Undo"), "Undo"))[0][1] == "5"
    assert app.number_input[2].value == 0.5


@pytest.mark.parametrize(
    ("page", "name", "table"), [("mae", "Predicted", 0), ("ndcg", "Actual", 0), ("xclimf", "A", 0), ("xclimf", "x", 1)]
)
def test_a_decimal_comma_is_a_decimal_point_and_other_text_is_kept_and_named(page, name, table):
    app = type_in(visit(page), 1, name, "3,5", table)
    assert "3.5" in cells(app, table)[0]
    assert "three" in cells(type_in(app, 1, name, "three", table), table)[0]
    assert "number" in noted(app)
    assert parts(app, "table")[table]["rows"][0]["faulty"]


def test_a_setting_takes_a_comma_and_names_what_it_cannot_take():
    app = choose(visit("mrr"), "Relevant from", "2,5")
    assert figures(app) == {"RR": "1.0"}
    for text in ("0", "1.5", "x"):
        assert "k is" in noted(choose(app, "k", text))


def test_the_readers_table_follows_them_but_settings_and_cases_do_not():
    app = choose(choose(visit("ndcg"), "Gain", "exponential"), "k", 3)
    before = figures(app)
    assert figures(go(press(go(app, "mrr"), "Reset"), "ndcg")) == before
    app = type_in(press(press(go(press(app, "Reset"), "mrr"), "Room for one"), "Back to my table"), 5, "Item", "Mine")
    for case in ("Room for one", "Ruin the rest"):
        assert figures(go(press(go(app, "mrr"), case), "ndcg"))["NDCG"] == "0.9522"
        assert column(app, 0)[-1] == "Mine"
    assert column(go(app, "mrr"), 2) == ["3", "4.5", "1", "1", "1"]
    assert column(go(type_in(go(app, "err"), 1, "Actual", "5"), "mrr"), 2) == ["5", "4.5", "4.5", "4", "3"]


def test_editing_a_case_makes_it_the_readers_table_and_undo_gives_theirs_back():
    app = type_in(press(type_in(visit("mae"), 1, "User", "Mine"), "Always say 3"), 1, "Predicted", "1")
    assert figures(go(app, "rmse"))["MAE"] == "0.8"
    assert column(press(app, "Undo"), 0)[0] == "Mine"
    assert column(press(press(app, "Redo"), "Earlier table"), 0)[0] == "Mine"


def test_a_reload_keeps_the_table_the_settings_and_the_case():
    app = press(go(choose(type_in(visit("ndcg"), 1, "Actual", "5"), "k", 2), "mrr"), "Room for one")
    again = opened("mrr", app.query_params)
    assert figures(again) == {"RR@1": "0.0"}
    assert figures(go(again, "ndcg"))["NDCG@2"] == "1.0"


def test_lists_are_added_renamed_opened_and_removed():
    app = press(visit("mrr"), "Add a list")
    assert [part["list"]["name"] for part in parts(app, "table")] == ["List A", "List B"]
    act(app, at(app, 2, table=1) | {"do": "rank", "place": 0})
    assert figures(app) == {"RR of List A": "0.5", "RR of List B": "1.0", "MRR": "0.7500"}
    assert "Another list" in noted(act(app, {"part": "table-1", "do": "rename", "text": "List A"}))
    act(press(app, "Add a list"), {"part": "table-0", "do": "rename", "text": "Cy"})
    assert [line[0] for line in parts(app, "choices")[0]["lines"]] == ["List A", "List B", "Cy"]
    act(act(app, {"part": "lists", "do": "choose", "place": 0}), {"part": "table-0", "do": "drop"})
    assert figures(app) == {"RR of List B": "1.0", "RR of Cy": "1.0", "MRR": "1.0"}


def test_marks_are_relevant_on_every_lesson_and_can_be_typed():
    app = type_in(paste_list(visit("ndcg"), "N N R"), 2, "Actual", "r")
    assert figures(go(app, "mrr")) == {"RR": "0.5"}
    assert "'X' is neither" in noted(paste_list(app, "R X"))
    assert figures(app) == {"RR": "0.5"}


def paste(app, text, row=1, name="Item"):
    return act(app, at(app, row, name) | {"do": "paste", "text": text})


def test_a_whole_table_replaces_the_rows_and_a_column_fills_down():
    app = paste(visit("mae"), "Film\tPredicted\tActual\r\nUp\t3,5\t4\r\nAlien\t2\t5\r\n")
    assert cells(app) == [["Up", "3.5", "4"], ["Alien", "2", "5"]]
    assert cells(paste(app, "1\n2\n", 2, "Actual"))[1:] == [["Alien", "2", "1"], ["User 3", "", "2"]]
    assert len(cells(press(press(app, "Undo"), "Undo"))) == 5
    assert "limit of 200" in noted(paste(app, "1\t2\n" * 201))


def test_a_block_that_names_its_lists_gives_several():
    app = paste(visit("mrr"), "User\tItem\tScore\tRating\nA\tx\t2\t1\nA\ty\t1\t5\nB\tx\t1\t4\n")
    assert figures(app) == {"RR of A": "0.5", "RR of B": "1.0", "MRR": "0.7500"}


@pytest.mark.parametrize(
    "text",
    [
        "Film\tRating\nAlien\t5\nUp\t3\nJaws\t1",
        "Item\tRank\tRating\nAlien\t1\t5\nUp\t2\t3\nJaws\t3\t1",
        "Rank\tItem\tRating\n3\tJaws\t1\n1\tAlien\t5\n2\tUp\t3",
    ],
)
def test_a_list_is_pasted_by_its_ranks_or_in_its_order(text):
    app = paste(visit("ndcg"), text)
    assert cells(app) == [["Alien", "3", "5"], ["Up", "2", "3"], ["Jaws", "1", "1"]]
    assert "Pasted 3 rows" in noted(app)


def test_the_home_pages_slider_moves_only_predictions():
    app = act(type_in(visit("home"), 1, "Film", "Mine"), {"part": "slider", "do": "slide", "text": "100"})
    assert cells(app)[-1] == ["Mine", "2", "5"]


def slide(app, percent):
    return act(app, {"part": "slider", "do": "slide", "text": str(percent)})


def remove(app, row):
    return act(app, at(app, row) | {"do": "remove"})


def test_on_the_home_page_each_film_keeps_its_predictions_through_a_reload():
    app = type_in(remove(visit("home"), 2), 2, "Film", "Mine")  # Up goes, and Dune is renamed
    act(app, {"part": "table", "do": "add", "row": "new"})
    again = opened("home", app.query_params)
    assert parts(again, "figures") == parts(app, "figures")
    for each in (app, again):
        predictions = {row[0]: row[1] for row in cells(slide(each, 100))}
        assert predictions == {"Alien": "2", "Mine": "2.4", "Jaws": "2.6", "Cats": "2.8", "Film 5": ""}


def test_a_stored_link_to_the_home_page_knows_its_films_by_their_names():
    app = visit("home", home={"table": [["Dune", 0.45, 3], ["Cats", 0, 1]]})
    assert cells(slide(app, 100)) == [["Cats", "2.8", "1"], ["Dune", "2.4", "3"]]


@pytest.mark.parametrize("page", [*LESSONS, "home", "practice"])
def test_after_a_row_is_removed_a_reload_shows_the_same(page):
    def seen(app):
        rows = [[row | {"id": ""} for row in part["rows"]] for part in parts(app, "table")]
        pictures = [part for part in parts(app) if part["type"] not in ("table", "buttons")]
        return rows, pictures, figures(app)

    app = remove(visit(page), 2)
    assert seen(opened(page, app.query_params)) == seen(app) != seen(visit(page))


def choices(app):
    return [button["label"] for part in parts(app) if part["name"] == "readings" for button in part["buttons"]]


@pytest.mark.parametrize(
    ("answer", "rows"),
    [
        ("Two columns: 4 and 3", [["4", "3"], ["2", "4"]]),
        ("One number: 4.3", [["4.3", "3"], ["2.4", "4"], ["3", "3"], ["5", "4"], ["2", "3"]]),
        ("Cancel", [["4", "3"], ["2", "4"], ["3", "3"], ["5", "4"], ["2", "3"]]),
    ],
)
def test_lines_that_each_have_one_comma_are_asked_about(answer, rows):
    app = paste(visit("mae"), "4,3\n2,4\n", name="Predicted")
    assert column(app, 1) == ["4", "2", "3", "5", "2"]
    assert [row[1:] for row in cells(press(app, answer))] == rows
    assert not choices(app)


def test_a_question_goes_when_the_reader_does_something_else():
    app = type_in(paste(visit("mae"), "4,3\n2,4", name="Predicted"), 1, "Actual", "1")
    assert (choices(app), cells(app)[0]) == ([], ["User 1", "4", "1"])


@pytest.mark.parametrize(
    ("text", "answer", "order"),
    [
        ("Film\tYear\tRating\nAlien\t1979\t5\nUp\t2009\t3", "Predicted: none of the pasted columns", ["Alien", "Up"]),
        ("Film\tMine\tRating\nAlien\t1\t5\nUp\t2\t3", "Predicted: 'Mine'", ["Up", "Alien"]),
        ("Film\tPred A\tPred B\tRating\nAlien\t2\t1\t5\nUp\t1\t2\t3", "Predicted: 'Pred B'", ["Up", "Alien"]),
        ("Alien\t950\t5\nUp\t1,200\t3", "Thousands: 1200", ["Up", "Alien"]),
        ("Alien\t2\t5\nUp\t1,200\t3", "Decimals: 1.200", ["Alien", "Up"]),
    ],
)
def test_a_column_that_could_be_read_in_two_ways_is_asked_about(text, answer, order):
    app = paste(visit("ndcg"), text)
    assert len(cells(app)) == 5
    assert column(press(app, answer), 0) == order


def test_a_comma_before_three_digits_is_asked_about_only_where_thousands_make_sense():
    assert column(paste(visit("ndcg"), "Alien\t0,95\t5\nUp\t1,200\t3"), 1) == ["1.2", "0.95"]
    assert column(press(type_in(visit("ndcg"), 1, "Predicted", "1,200"), "Thousands: 1200"), 1)[0] == "1200"
    app = type_in(visit("mae"), 1, "Actual", "1,000")
    assert column(app, 2)[0] == "1"
    assert settings(choose(app, "Highest rating", "1,000"))["Highest rating"]["text"] == "5"
    assert "1000 or 1" in noted(app)
    assert choices(type_in(choose(app, "Highest rating", "1000"), 2, "Actual", "1,000"))


def err(*grades, top):
    value, arrives = 0, 1
    for rank, grade in enumerate(grades, 1):
        stops = (2**grade - 1) / 2**top
        value, arrives = value + arrives * stops / rank, arrives * (1 - stops)
    return pytest.approx(value, abs=5e-5)


@pytest.mark.parametrize(("top", "grades"), [(10, (5, 3, 4)), (3, (2, 0, 1)), (7, (6, 2)), (3, (1, 0, 1))])
@pytest.mark.parametrize("case", ["", "Swap ranks 1 and 2"])
def test_a_pasted_list_keeps_the_top_rating_that_the_reader_set(top, grades, case):
    app = press(visit("err"), case) if case else visit("err")
    paste_list(choose(app, "Top rating", top), " ".join(map(str, grades)))
    assert settings(app)["Top rating"]["text"] == str(top)
    assert float(figures(app)["ERR"]) == err(*grades, top=top)


def test_the_top_rating_outlasts_a_list_of_marks():
    app = paste_list(paste_list(choose(visit("err"), "Top rating", 10), "N R"), "5 3 4")
    assert float(figures(app)["ERR"]) == err(5, 3, 4, top=10)


@pytest.mark.parametrize("way", ["paste", "link", "another lesson", "reload"])
def test_err_asks_for_a_top_rating_that_the_grades_do_not_tell(way):
    app = (
        opened("err", {"list": "7 3"})
        if way == "link"
        else paste_list(visit("err" if way == "paste" else "ndcg"), "7 3")
    )
    if way in ("another lesson", "reload"):
        assert figures(app)["NDCG"] == "1.0"
        app = opened("err", app.query_params) if way == "reload" else go(app, "err")
    assert (figures(app), column(app, 2)) == ({}, ["7", "3"])
    assert float(figures(press(app, "The top rating is 7"))["ERR"]) == err(7, 3, top=7)
    assert float(figures(press(press(app, "Undo"), "The top rating is 10"))["ERR"]) == err(7, 3, top=10)


def test_a_top_rating_that_was_only_guessed_does_not_outlast_its_list():
    app = paste_list(paste_list(visit("err"), "7 3"), "5 3")
    assert float(figures(app)["ERR"]) == err(5, 3, top=5)


def test_a_pasted_list_keeps_a_k_that_the_reader_set_even_if_it_is_the_lessons_own():
    app = paste_list(visit("precision"), "R N N N")
    assert figures(app)["Precision"] == "0.2500"
    assert figures(paste_list(choose(app, "k", 3), "R R N N"))["Precision@3"] == "0.6667"


def test_a_pasted_list_keeps_a_setting_that_was_chosen_while_a_case_was_open():
    app = choose(press(visit("mrr"), "Ruin the rest"), "Relevant from", 2)
    assert figures(paste_list(app, "2 1 5")) == {"RR": "1.0"}


@pytest.mark.parametrize(
    ("page", "query", "wanted", "is_told"),
    [
        ("mrr", {"list": "NR", "threshold": "4"}, {"RR": "0.5"}, True),
        ("mrr", {"list": "NR", "max_rating": "5"}, {"RR": "0.5"}, True),
        ("mrr", {"list": "0 1", "max_rating": "1"}, {"RR": "0.5"}, False),
        ("err", {"list": "7 0", "max_rating": "7"}, {"ERR": "0.9922"}, False),
        ("err", {"case": "shadow", "max_rating": "6", "k": "1"}, {"ERR@1": "0.4844"}, False),
        ("mrr", parameters(mrr={"threshold": 3}) | {"k": "1"}, {"RR@1": "1.0"}, False),
        ("err", parameters(ranked={"table": [[None, "a", 1, 2]]}) | {"max_rating": "3"}, {"ERR": "0.3750"}, False),
    ],
)
def test_a_setting_in_a_written_link_changes_nothing_else(page, query, wanted, is_told):
    app = opened(page, query)
    assert figures(app).items() >= wanted.items()
    assert bool(said(app.warning)) == is_told


ONE = [{0: "Up", 1: "3", 2: "4"}]


@pytest.mark.parametrize(
    ("text", "start", "rows"),
    [
        ("Up\t3\t4\n", 2, ONE),
        ("Film\tGuess\tTruth\nUp\t3\t4", 0, ONE),
        ("Film\tActual\tPredicted\nUp\t4\t3", 0, ONE),
        ("actual\tuser\tpredicted\n4\tUp\t3", 0, ONE),
        ("\ufeffFilm,Predicted,Actual\r\nUp,3,4\r\n", 0, ONE),
        ("Film;Predicted;Actual\nUp;3;4\n\n", 0, ONE),
        ('"Up,\nagain"\t3\t4\n', 0, [{0: "Up,\nagain", 1: "3", 2: "4"}]),
        ("Film\tRating\tPrediction\nUp\t4\t3", 0, ONE),
        ("Year\tFilm\ty_true\ty_pred\n2009\tUp\t4\t3", 0, ONE),
        ("Film\tTrue score\tScore\nUp\t4\t3", 0, ONE),
        ("Predicted,Actual\n4,3\n2,4", 0, [{1: "4", 2: "3"}, {1: "2", 2: "4"}]),
        ("\n1\n", 2, [{2: ""}, {2: "1"}]),
        ("Film\nSteins;Gate\nUp", 0, [{0: "Steins;Gate"}, {0: "Up"}]),
        ("My results\t\t\n\t\t\nFilm\tPredicted\tActual\nUp\t3\t4\n\t\t\n", 0, ONE),
        ('"Actual","Predicted","Film","Remarks"\n"4","3","Up","fine"\n  \n', 0, ONE),
        ("N/A\n2\n", 2, [{2: "N/A"}, {2: "2"}]),
        ("3\t4\n2\t\n", 0, [{1: "3", 2: "4"}, {1: "2", 2: ""}]),
        ("Actual\n3,5\n4\n", 1, [{2: "3,5"}, {2: "4"}]),
        ("3,5\n4\n", 1, [{1: "3,5"}, {1: "4"}]),
        ("3,5\r\n", 1, [{1: "3,5"}]),
        ("4,3\n2.5,4", 1, [{1: "4", 2: "3"}, {1: "2.5", 2: "4"}]),
        ("User\tMine\tTheirs\nUp\t3\t4", 0, ONE),
        ("Lion King, The\nUp\n", 0, [{0: "Lion King, The"}, {0: "Up"}]),
    ],
)
def test_blocks_as_spreadsheets_give_them(text, start, rows):
    assert block.read(text, Table(("User",)), start).rows == rows


def test_a_block_that_is_too_wide_is_refused():
    with pytest.raises(InputError, match="4 columns"):
        block.read("a\t1\t2\t3\n", Table(("User",)), 0)
