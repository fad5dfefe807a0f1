"""The lesson on neighbours: known answers by link and by paste, its cases, editing, and the way to MAE and NDCG."""

import json
import math
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.topics.neighbours import pictures
from recsys_core import InputError
from recsys_core.worked import result
from tests.driving import (
    act,
    cells,
    choose,
    figures,
    go,
    go_to_step,
    noted,
    opened,
    parts,
    paste_list,
    press,
    readout,
    reloaded,
    said,
    settings,
    type_in,
    visit,
)
from tests.lessons import MODEL_LESSONS, answer, case_prose, case_runs
from tests.states import fields_of
from tests.support import CASES

KNOWN = json.loads((CASES / "neighbours.json").read_text())
PAGE = MODEL_LESSONS["neighbours"]


def grid(app):
    (part,) = parts(app, "neighbours")
    return part


def texts(app):
    return [[cell["text"] for cell in row["cells"]] for row in grid(app)["rows"]]


def on_grid(app, do, row=None, **fields):
    """Send one action from the grid. `row` counts from 1."""
    if row:
        fields["row"] = grid(app)["rows"][row - 1]["id"]
    return act(app, {"part": "ratings", "do": do, **fields})


def prediction(app):
    return figures(app)["Prediction"]


def written(case, gap):
    rows = [[gap if cell is None else str(cell) for cell in row] for row in case["matrix"]]
    rows[case["row"] - 1][case["column"] - 1] = "?"
    return rows


def check(app, case):
    assert not app.warning
    assert prediction(app) == result(case["value"])
    (margin,) = (each for each in grid(app)["right"] + grid(app)["beneath"] if each["heading"] == "Similarity")
    shown = {str(line): float(cell["text"]) for line, cell in enumerate(margin["cells"], 1) if cell["text"]}
    assert shown == pytest.approx(case["similarities"], abs=0.0051)


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["why"])
def test_a_known_answer_from_a_link(case):
    rows = [f"U{number}:{','.join(row)}" for number, row in enumerate(written(case, "-"))]
    check(opened("neighbours", {"row": rows} | {name: str(value) for name, value in case["options"].items()}), case)


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["why"])
def test_a_known_answer_from_a_pasted_block(case):
    block = "\n".join("\t".join(row) for row in written(case, ""))
    app = on_grid(visit("neighbours"), "paste", row=1, column=1, text=block, order=[])
    for name, value in case["options"].items():
        choose(app, next(label for label, field in settings(app).items() if field["name"] == name), value)
    check(app, case)


def test_a_link_names_its_items_its_scale_and_its_cell():
    query = {
        "row": ["Ann:5,3,4", "Bob:3,1,2", "1"],
        "column": "3",
        "items": "Up,Big,Elf",
        "k": "all",
        "max_rating": "7",
    }
    app = opened("neighbours", query)
    assert (grid(app)["films"], grid(app)["asked"], prediction(app)) == (["Up", "Big", "Elf"], [0, 2], "4.0000")
    assert (settings(app)["Highest rating"]["text"], settings(app)["Neighbours k"]["text"]) == ("7", "")
    assert prediction(opened("neighbours", {"similarity": "adjusted", "centred": "0"})) == "4.6502"


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"row": ["A:1,2", "B:1"]}, "Row 2 has 1 cell"),
        ({"row": ["A:1,2"] * 21}, "limit of 20"),
        ({"row": "A:1,2", "items": "Up"}, "1 item"),
        ({"k": "0"}, "k is 0"),
        ({"similarity": "euclid"}, "'pearson', 'cosine'"),
        ({"row": "9", "column": "1"}, "not a cell"),
        ({"list": "RNR"}, "cannot show a list"),
    ],
)
def test_what_a_link_gets_wrong_is_named(query, words):
    app = opened("neighbours", query)
    assert words in said(app.warning)
    assert prediction(app) == "4.8517"


# The cases. Each pair is the prediction and the similarity that is worked out in full, by hand.
BOB = 2 / math.sqrt(1 * (0.36 + 1.96 + 0.36 + 1.96))
CY = 2 / math.sqrt(1 * (0 + 1 + 1 + 4))
CLAIMS = {
    "textbook": (4.8720, 0.8528),
    "harsh": (4 + (2 - 2), 1),
    "two-films": (3 + (1 - 4 / 3), 1),
    "above": (4.5 + (BOB * (4 - 2.4) + CY * (5 - 3)) / (BOB + CY), BOB),
    "alone": (math.nan, -1),
    "items": (4.6502, 0.8049),
}


@pytest.mark.parametrize("case", PAGE.cases())
def test_each_case_does_what_it_says(case):
    assert list(answer("neighbours", case).figures.values()) == [result(value) for value in CLAIMS[case]]


def test_what_the_cases_say_of_the_others():
    assert answer("neighbours", "two-films", compared=3).figures["Similarity of Ann and Cy"] == result(
        9 / math.sqrt(87.5)
    )
    for line in (3, 4):
        assert list(answer("neighbours", "alone", compared=line).figures.values()) == ["undefined", "undefined"]
    assert "above" in " ".join(answer("neighbours", "above").notes)


@pytest.mark.parametrize(("lesson", "case"), case_runs(("neighbours", case) for case in PAGE.cases()))
def test_a_case_has_its_words_only_for_its_own_cell_and_can_be_undone(lesson, case):
    title, words = case_prose(lesson, case)
    app = press(visit(lesson), title)
    assert words in said(app.markdown)
    assert words not in said(on_grid(app, "look", user=1, film=0).markdown)
    assert words in said(on_grid(app, "look", user=0, film=4).markdown)
    assert prediction(press(app, "Undo")) == "4.8517"


@given(st.data())
def test_any_matrix_and_any_settings_are_worked_out_or_refused(data):
    width = data.draw(st.integers(1, 4))
    cell = st.sampled_from([None, None, "?", 0, 1e-300, 1, 3, 3, 4.5, 5])
    rows = data.draw(st.lists(st.tuples(st.sampled_from([None, "A", "$x$"]), *[cell] * width), min_size=1, max_size=4))
    matrix = PAGE.data.read({"table": rows, "items": [None] * width, "min_rating": 0})
    chosen = PAGE.kind.read(data.draw(fields_of(PAGE.kind)) | {"case": None})
    with suppress(InputError):
        solved = PAGE.lesson.solve(matrix, chosen)
        drawn = pictures.pair_plot(solved, shows_means=True)
        if solved.prediction.is_defined:
            drawn.append(pictures.number_line(solved))
        shown = f"{PAGE.lesson.working(solved).figures} {PAGE.lesson.chart(solved)} {[part.data for part in drawn]}"
        assert not re.search(r"\bnan\b|\binf\b", shown)
        offer = PAGE.lesson.question(solved)
        assert offer.result.value == pytest.approx(solved.worked.value)
        assert all(offer.question(name).asked == name for name in offer.names)


# The guide.


def green_ratings(app):
    rows = enumerate(grid(app)["rows"])
    return {(u, i): int(c["text"]) for u, row in rows for i, c in enumerate(row["cells"]) if c["look"] == "neighbour"}


def unfolded(app):
    return [field["name"] for field in settings(app).values() if not field["folded"] and field["part"] == "settings"]


@pytest.mark.parametrize(("row", "lower"), [(2, 1), (2, 2), (3, 1), (3, 2), (3, 3), (3, 4)])
def test_any_lower_green_rating_lowers_the_prediction_and_the_later_steps_hold_after_it(row, lower):
    app = visit("neighbours")
    assert green_ratings(app)[row - 1, 4] > lower
    predicted = prediction(on_grid(app, "cell", row=row, column=5, text=str(lower)))
    assert float(predicted) < 4.8517

    on_grid(go_to_step(app, 2), "choose", place=4)
    assert float(figures(app)["Similarity of Ann and Eve"]) < 0
    assert [plot["y"]["title"] for plot in parts(app, "plot")] == ["Eve"]

    choose(go_to_step(app, 3), "Neighbours k", 1)
    assert list(green_ratings(app)) == [(1, 4)]
    assert prediction(choose(app, "Neighbours k", 2)) == predicted

    choose(go_to_step(app, 4), "Weighted mean of", False)
    ratings = green_ratings(app).values()
    assert min(ratings) <= float(prediction(app)) <= max(ratings)

    choose(go_to_step(app, 5), "Method", "item")
    assert {user for user, _ in green_ratings(app)} == {0}


def test_each_step_unfolds_only_its_own_setting():
    app = visit("neighbours")
    shown = [unfolded(go_to_step(app, number)) for number in range(1, 6)]
    assert shown == [[], ["similarity"], ["neighbours"], ["centred"], ["by"]]


def test_a_matrix_of_the_readers_own_unfolds_the_main_settings_and_the_tools():
    app = paste_list(visit("neighbours"), "Al: 1, ?\nBo: 2, 3")
    assert unfolded(app) == ["by", "similarity", "neighbours"]
    assert not any(part["folded"] for part in parts(app))


def test_each_term_of_the_prediction_names_its_neighbours_row():
    (terms,) = parts(visit("neighbours", neighbours={"similarity": "cosine", "neighbours": 3}), "sums")
    assert terms["steps"][-1] == ["2", "1", "3"]  # Cy, Bob and Dee, from the most similar


def test_the_chart_needs_three_possible_neighbours():
    def chart(**changes):
        return PAGE.lesson.chart(PAGE.lesson.solve(PAGE.data(), PAGE.kind(**changes)))

    assert chart() is None
    assert len(chart(similarity="cosine").traces[0]["x"]) == 4


# Editing.


def test_a_click_predicts_a_known_rating_without_changing_the_matrix():
    app = visit("neighbours")
    before = texts(app)
    on_grid(app, "look", user=1, film=4)
    # Without it Bob's mean is 2.25. He then correlates with Ann, who has no rating to offer, and with Dee and Cy.
    cy = 0.5 / math.sqrt(2.75 * 1.36)
    dee = 2 / math.sqrt(2.75 * 8.16)
    assert prediction(app) == result(2.25 + (cy * 1.2 + dee * 0.8) / (cy + dee))
    assert texts(app) == before
    assert prediction(reloaded(app, "neighbours")) == prediction(app)


def test_the_same_cell_stays_predicted_through_edits():
    app = on_grid(visit("neighbours"), "look", user=2, film=2)
    on_grid(on_grid(app, "remove", row=1), "remove-film", column=1)
    assert grid(app)["asked"] == [1, 1]
    assert grid(on_grid(app, "add-film"))["asked"] == [1, 1]
    assert grid(on_grid(app, "cell", row=3, column=4, text="?"))["asked"] == [2, 3]
    assert grid(on_grid(app, "cell", row=3, column=4, text="2"))["asked"] == [2, 3]
    assert grid(press(app, "Swap rows and columns"))["asked"] == [3, 2]


def test_swapping_rows_and_columns_turns_users_into_items():
    app = choose(press(visit("neighbours"), "Swap rows and columns"), "Method", "item")
    assert (grid(app)["films"][0], prediction(app)) == ("Ann", "4.8517")


@pytest.mark.parametrize(("text", "words"), [("45", "outside the scale"), ("four", "not a number")])
def test_a_bad_rating_is_kept_and_named(text, words):
    app = on_grid(visit("neighbours"), "cell", row=2, column=3, text=text)
    assert (texts(app)[1][2], figures(app)) == (text, {})
    assert all(each in noted(app) for each in (words, "Bob", "Coco"))


def test_a_small_block_fills_in_from_its_cell_and_grows_the_matrix():
    app = on_grid(visit("neighbours"), "paste", row=5, column=5, text="2\t7\n4\t", order=[])
    assert texts(app)[4:] == [["1", "5", "5", "2", "2", "7"], ["", "", "", "", "4", ""]]
    assert settings(app)["Highest rating"]["text"] == "7"
    assert len(texts(press(app, "Undo"))) == 5


def test_the_last_user_and_the_last_item_stay():
    app = opened("neighbours", {"row": "Ann:5"})
    assert "at least one" in noted(on_grid(app, "remove", row=1))
    assert "at least one" in noted(on_grid(app, "remove-film", column=1))


def test_the_adjusted_cosine_and_users_never_stand_together():
    app = choose(visit("neighbours"), "Similarity", "adjusted")
    assert settings(app)["Method"]["text"] == "item"
    assert prediction(choose(app, "Method", "user")) == "4.8517"


def test_the_table_of_all_pairs_hides_no_rating():
    app = opened("neighbours", {"row": ["A:3,4", "B:4,3", "C:1,-"], "similarity": "cosine", "all_pairs": "1"})
    (first, *_) = readout(on_grid(app, "look", user=0, film=0), "all-pairs")
    assert first == ["A", "1.0000", result(24 / 25), "1.0000"]


# A student's own number.


def test_a_typed_number_leads_to_its_convention():
    app = choose(visit("neighbours"), "Your answer", "4.65")
    (button,) = next(part["buttons"] for part in parts(app) if part["name"] == "own-methods")
    assert prediction(press(app, button["label"])) == "4.6502"
    assert prediction(press(app, "Undo")) == "4.8517"
    assert "4.8720" in noted(choose(app, "Your answer", "4,87"))
    assert "divide" in noted(choose(app, "Your answer", "5.231"))
    assert "not a number" in noted(choose(app, "Your answer", "five"))


def test_a_presenter_gives_nothing_away_before_its_step():
    app = visit("neighbours", present=True, neighbours={"neighbours": 3})
    for _ in range(4):
        assert not re.search(r"4\.85|0\.61|58%|only 2", str(parts(app)) + said(app.markdown))
        press(app, "Next step")
    assert "0.61" in str(parts(app))
    assert prediction(press(app, "Next step")) == "4.8517"
    assert prediction(on_grid(app, "look", user=1, film=1)) == "?"


# Leave-one-out. With one other user, each prediction is the user's mean of the rest plus the other's deviation.

SMALL = {"row": ["Ann:4,2,-", "Bob:3,1,5"], "similarity": "cosine"}


def test_every_prediction_opens_in_the_lesson_on_mae_and_the_readers_table_waits():
    app = type_in(go(opened("neighbours", SMALL), "mae"), 1, "Actual", "0")
    own_table = cells(app)
    press(go(app, "neighbours"), "Open in MAE")
    assert [row[1:] for row in cells(app)] == [["2", "4"], ["2", "2"], ["4", "3"], ["3", "1"]]
    assert figures(app)["MAE"] == result((2 + 0 + 1 + 2) / 4)
    assert "1 rating" in said(app.info)
    assert cells(press(go(app, "mae"), "Back to my table")) == own_table


def test_every_prediction_opens_in_the_lesson_on_ndcg_with_a_list_for_each_user():
    app = press(opened("neighbours", SMALL), "Open in NDCG")
    bob = (3 + 1) / (5 + 3 + 1 / math.log2(3))  # his 5 has no prediction, so it is never recommended
    assert figures(app)["Mean NDCG"] == result((1 + bob) / 2)


@pytest.mark.parametrize(
    ("query", "button", "words"),
    [
        ({"row": "Ann:5,4"}, "Open in MAE", "no prediction"),
        ({"row": ["Ann:5,-4", "Bob:5,-4"], "similarity": "cosine"}, "Open in NDCG", "within 0 to 100"),
        ({"row": [",".join("12345" * 4)] * 11}, "Open in MAE", "220 ratings"),
    ],
)
def test_predictions_that_cannot_be_opened_are_refused_here(query, button, words):
    assert words in noted(press(opened("neighbours", query), button))


def test_pasting_over_a_case_keeps_the_readers_own_matrix():
    app = press(on_grid(visit("neighbours"), "cell", row=1, column=1, text="2"), "No neighbour")
    assert texts(paste_list(app, "Al: 1, ?\nBo: 2, 3")) == [["1", "?"], ["2", "3"]]
    assert texts(press(app, "Earlier table"))[0][0] == "2"
