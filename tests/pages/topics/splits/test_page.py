"""The lesson on splits."""

import re

import pytest

from tests.driving import (
    parts,
    visit,
)
from tests.lessons import answer


def test_one_date_leaves_only_bob_on_both_sides():
    (note,) = answer("splits", "date").notes
    assert re.search("no score: Ann.*cold start: Cy", note)
    assert "Bob" not in note


def test_a_film_without_a_training_rating_has_no_mean():
    """Days 1 to 7 train: Alien 5, Up 3 and 4, Jaws 4, Cats 1 and 2. Heat and Dune get 19 / 6."""
    (worked,) = answer("splits", split="date", share=40, question="flattery").calculations
    means = dict(zip(worked.table["Film"], worked.table["Film's mean"]))
    assert (means["Up"], means["Heat"]) == ("3.5", "none, so the overall mean 3.1667")
    assert worked.steps[1].latex.endswith(r"(5 + 3 + 4 + 2 + 4 + 1) / 6 \approx 3.1667")
    assert worked.value == pytest.approx((11 / 6 + 2 + 7 / 6 + 1 + 1 / 6 + 11 / 6 + 1 + 1.5 + 1.5) / 9)


def test_a_user_without_a_training_rating_has_no_mean():
    (worked,) = answer("splits", split="date", question="validation").calculations
    column = zip(worked.table["User"], worked.table["User's mean"])
    assert {user for user, mean in column if mean.startswith("none")} == {"Cy"}
    assert "Overall mean" in worked.steps[0].latex


@pytest.mark.parametrize("share", [10, 40, 50, 90])
def test_the_date_is_drawn_between_the_training_days_and_the_hidden_ones(share):
    rows = [[user, f"Film {n}", day, 3] for user in "AB" for n, day in enumerate((2, 5, 5, 5, 9))]
    (plot,) = parts(visit("splits", timeline={"table": rows}, splits={"split": "date", "share": share}), "plot")
    (line,) = (shape for shape in plot["shapes"] if "dashed" in shape["look"])
    assert [each["point"][0] > line["points"][0][0] for each in plot["handles"]] == [
        each["label"].endswith("held out") for each in plot["handles"]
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
    assert found.figures == {"MAE, held out": "1.00002", "MAE, training": "1.00000"}
