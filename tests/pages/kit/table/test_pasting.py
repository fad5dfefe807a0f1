"""What a pasted block or a written list becomes, and what is asked about it."""

import pytest

from pages.kit.state import Columns
from pages.kit.table import block
from recsys_core import InputError
from tests.driving import (
    act,
    at,
    cells,
    choose,
    column,
    figures,
    go,
    noted,
    opened,
    parts,
    paste_list,
    press,
    reloaded,
    said,
    settings,
    type_in,
    visit,
)
from tests.states import parameters


def test_a_row_with_a_zero_is_not_taken_for_headings_though_its_names_have_words_of_headings():
    pasted = block.read("User 1\tTrue Lies\t0\t0\nUser 1\tUp\t4\t5", Columns(("List", "Item")), 0)
    assert [row[1] for row in pasted.rows] == ["True Lies", "Up"]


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
    assert figures(app) == {"RR of A": "0.5000", "RR of B": "1.0000", "MRR": "0.7500"}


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
        assert figures(app)["NDCG"] == "1.0000"
        app = reloaded(app, "err") if way == "reload" else go(app, "err")
    assert (figures(app), column(app, 2)) == ({}, ["7", "3"])
    assert float(figures(press(app, "The top rating is 7"))["ERR"]) == err(7, 3, top=7)
    assert float(figures(press(press(app, "Undo"), "The top rating is 10"))["ERR"]) == err(7, 3, top=10)


def test_a_top_rating_that_was_only_guessed_does_not_outlast_its_list():
    app = paste_list(paste_list(visit("err"), "7 3"), "5 3")
    assert float(figures(app)["ERR"]) == err(5, 3, top=5)


def test_a_pasted_list_keeps_a_k_that_the_reader_set_even_if_it_is_the_lessons_own():
    app = paste_list(visit("precision"), "R N N N")
    assert figures(app)["Precision"] == "0.2500"
    assert figures(paste_list(choose(app, "Cut-off k", 3), "R R N N"))["Precision@3"] == "0.6667"


def test_a_pasted_list_keeps_a_setting_that_was_chosen_while_a_case_was_open():
    app = choose(press(visit("mrr"), "Bad items after the first hit"), "Relevance threshold", 2)
    assert figures(paste_list(app, "2 1 5")) == {"RR": "1.0000"}


@pytest.mark.parametrize(
    ("page", "query", "wanted", "is_told"),
    [
        ("mrr", {"list": "NR", "threshold": "4"}, {"RR": "0.5000"}, True),
        ("mrr", {"list": "NR", "max_rating": "5"}, {"RR": "0.5000"}, True),
        ("mrr", {"list": "0 1", "max_rating": "1"}, {"RR": "0.5000"}, False),
        ("err", {"list": "7 0", "max_rating": "7"}, {"ERR": "0.9922"}, False),
        ("err", {"case": "shadow", "max_rating": "6", "k": "1"}, {"ERR@1": "0.4844"}, False),
        ("mrr", parameters(mrr={"threshold": 3}) | {"k": "1"}, {"RR@1": "1.0000"}, False),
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
    assert block.read(text, Columns(("User",)), start).rows == rows


def test_a_block_that_is_too_wide_is_refused():
    with pytest.raises(InputError, match="4 columns"):
        block.read("a\t1\t2\t3\n", Columns(("User",)), 0)
