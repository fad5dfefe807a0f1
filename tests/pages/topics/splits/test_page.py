"""The lesson on splits."""

import re

import pytest

from recsys_core.splits import METHODS
from tests.driving import (
    act,
    choose,
    figures,
    go_to_step,
    noted,
    parts,
    settings,
    visit,
)
from tests.lessons import answer


def handles(app):
    (plot,) = parts(app, "plot")
    return plot["handles"]


def drag(app, rating, day):
    (handle,) = (each for each in handles(app) if each["label"].startswith(rating))
    return act(app, {"part": "timeline", "do": "move", "handle": handle["name"], "x": day, "y": handle["point"][1]})


def leakages(app):
    return [float(figures(app)[name]) for name in ("Leakage", "Leakage across users")]


def with_look(app, look):
    return [each["name"] for each in handles(app) if look in each["look"].split()]


@pytest.mark.parametrize(("film", "day"), [("Alien", 1), ("Alien", 5), ("Dune", 2), ("Dune", 4)])
def test_each_step_of_the_guide_does_what_it_says(film, day):
    app = visit("splits")
    assert (len(with_look(app, "own")), leakages(app)[0]) == (6, 0.6667)
    drag(app, f"Bob's rating of {film}", day)
    assert (len(with_look(app, "own")), leakages(app)[0]) == (5, 0.5556)

    choose(go_to_step(app, 2), "Split", "latest")
    assert leakages(app) == [0, pytest.approx(len(with_look(app, "others")) / 9, abs=5e-5)]
    assert with_look(app, "others")

    choose(go_to_step(app, 3), "Split", "date")
    assert leakages(app) == [0, 0]
    assert "cold start: Cy" in noted(app)

    go_to_step(app, 4)
    tested = []
    errors = set()
    for fold in range(1, 6):
        tested += with_look(choose(app, "Test fold", fold), "square")
        errors.add(figures(app)["Test MAE"])
    assert sorted(tested) == sorted(each["name"] for each in handles(app))
    assert len(errors) >= 4

    assert not settings(go_to_step(app, 5))["Calculate"]["folded"]
    assert len(with_look(choose(app, "Calculate", "validation"), "diamond")) == 3
    assert len(set(figures(app).values())) == 3  # so one of the two models is better


def test_the_first_screen_has_only_the_menu_of_splits():
    assert [label for label, field in settings(visit("splits")).items() if not field["folded"]] == ["Split"]


@pytest.mark.parametrize("split", METHODS)
def test_every_split_has_its_own_settings_on_the_board(split):
    names = {field["name"] for field in settings(visit("splits", splits={"split": split})).values()}
    assert names == {"split", "question", "seed", *METHODS[split].settings_used}


def test_each_term_of_an_error_names_the_row_of_its_rating():
    (worked,) = answer("splits", split="last", question="validation").calculations
    assert [list(step.rows) for step in worked.steps[-2:]] == [[3, 8, 13], [4, 9, 14]]


def test_one_date_leaves_only_bob_on_both_sides():
    (note,) = answer("splits", "date").notes
    assert re.search("no test rating.*: Ann.*cold start: Cy", note)
    assert "Bob" not in note


def test_a_film_without_a_training_rating_has_no_mean():
    """Days 1 to 7 train: Alien 5, Up 3 and 4, Jaws 4, Cats 1 and 2. Heat and Dune get 19 / 6."""
    (worked,) = answer("splits", split="date", share=40, question="flattery").calculations
    means = dict(zip(worked.table["Film"], worked.table["Film mean"]))
    assert (means["Up"], means["Heat"]) == ("3.5000", "none, so the overall mean 3.1667")
    assert worked.steps[1].latex.endswith(r"(5 + 3 + 4 + 2 + 4 + 1) / 6 \approx 3.1667")
    assert worked.value == pytest.approx((11 / 6 + 2 + 7 / 6 + 1 + 1 / 6 + 11 / 6 + 1 + 1.5 + 1.5) / 9)


def test_a_user_without_a_training_rating_has_no_mean():
    (worked,) = answer("splits", split="date", question="validation").calculations
    column = zip(worked.table["User"], worked.table["User mean"])
    assert {user for user, mean in column if mean.startswith("none")} == {"Cy"}
    assert "Overall mean" in worked.steps[0].latex


@pytest.mark.parametrize("share", [10, 40, 50, 90])
def test_the_date_is_drawn_between_the_training_days_and_the_hidden_ones(share):
    rows = [[user, f"Film {n}", day, 3] for user in "AB" for n, day in enumerate((2, 5, 5, 5, 9))]
    (plot,) = parts(visit("splits", timeline={"table": rows}, splits={"split": "date", "share": share}), "plot")
    (line,) = (shape for shape in plot["shapes"] if "dashed" in shape["look"])
    assert [each["point"][0] > line["points"][0][0] for each in plot["handles"]] == [
        each["label"].endswith("test") for each in plot["handles"]
    ]


@pytest.mark.parametrize("days", [(4, 4, 4, 9), (1, 2, 3, 1_000)])
def test_ratings_on_one_day_or_close_together_each_get_their_own_dot_and_label(days):
    rows = [[user, f"Film {n}", day, 3] for user in "AB" for n, day in enumerate(days)]
    (plot,) = parts(visit("splits", timeline={"table": rows}), "plot")
    assert [each["point"][1] for each in plot["handles"]] == [0, -1, -2, 0, -3, -4, -5, -3]
    assert plot["y"]["labels"] == ["A", "", "", "B", "", ""]
    assert all(each["text"].startswith("Film") for each in plot["handles"])


def test_errors_that_decide_a_verdict_are_never_printed_alike():
    rows = [["A", "x", 1, 2], ["B", "x", 2, 4], ["A", "x", 3, 4.00002]]
    found = answer("splits", table=rows, split="date", question="flattery")
    assert found.figures == {"Test MAE": "1.00002", "Training MAE": "1.00000"}
