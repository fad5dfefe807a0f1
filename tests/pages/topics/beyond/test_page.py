"""The lesson on what lies beyond accuracy."""

import math

import pytest

from tests.driving import (
    address,
    choose,
    figures,
    go,
    go_to_step,
    noted,
    opened,
    parts,
    press,
    readout,
    settings,
    type_in,
    visit,
)
from tests.lessons import answer


def test_films_without_genres_are_named():
    found = answer("beyond", table=[["x", None, 5, 1, 1, None], ["y", "Drama", 5, 1, None, None]])
    assert found.figures["Diversity"] == "undefined"
    assert "without genres: x" in " ".join(found.notes)


def change_of(app, label):
    """Return a figure before and after the reader's last change."""
    now = figures(app)[label]
    return float(figures(app, earlier=True).get(label, now)), float(now)


def test_each_step_of_the_guide_does_what_it_says():
    app = type_in(visit("beyond"), 6, "Ann", "1")
    assert change_of(app, "Coverage") == (5 / 8, 6 / 8)

    type_in(go_to_step(app, 2), 2, "Cy", "1")
    assert settings(app)["Calculate"]["text"] == "gini"
    assert change_of(app, "Coverage") == (6 / 8, 6 / 8)
    assert change_of(app, "Gini index") == pytest.approx((34 / 80, 39 / 88), abs=5e-5)

    before, after = change_of(type_in(go_to_step(app, 3), 8, "Bob", "1"), "Novelty")
    assert settings(app)["Calculate"]["text"] == "novelty"
    assert after - before == pytest.approx(((4 + math.log2(100)) / 4 - 4 / 3) / 3, abs=1e-4)

    before, after = change_of(type_in(go_to_step(app, 4), 5, "Ann", "1"), "Diversity")
    assert settings(app)["Calculate"]["text"] == "diversity"
    assert after - before == pytest.approx((6.5 / 10 - 2.5 / 6) / 3, abs=1e-4)


@pytest.mark.parametrize(
    ("measure", "rows"),
    [
        ("coverage", ["01234567", ""]),
        ("gini", ["56734120", "34120", ""]),
        ("novelty", ["0", "013", "012", "024", ""]),
    ],
)
def test_each_term_names_the_row_of_its_film(measure, rows):
    assert ["".join(step) for step in answer("beyond", measure=measure).rows_of_steps] == rows


def test_the_novelty_of_each_film_has_the_same_decimals():
    rows = parts(visit("beyond", beyond={"measure": "novelty"}), "table")[0]["rows"]
    assert [row["pictures"][-1]["text"] for row in rows[3:5]] == ["2.0000", "3.3219"]


def on_survey():
    state = {"beyond-real": {"data": "own", "running": 1}}
    return go(press(visit("data", **state), "Try an example survey"), "beyond")


def user_on_screen(app):
    (films,) = (part for part in parts(app, "readout") if part["name"] == "films")
    user = settings(app)["User ID"]["text"]
    assert films["title"].endswith(f" {user}")
    return user, readout(app, "films")


def test_a_reader_chooses_the_user_whose_list_is_shown():
    app = on_survey()
    typical = user_on_screen(app)
    following = user_on_screen(press(app, "Next user"))
    assert following[0] != typical[0]
    press(app, "Next user")
    assert user_on_screen(choose(app, "User ID", f" {following[0]} ")) == following

    assert "'nobody'" in noted(choose(app, "User ID", "nobody"))
    assert user_on_screen(app) == following
    assert user_on_screen(choose(app, "User ID", "")) == typical


@pytest.mark.exhaustive
def test_a_link_keeps_the_chosen_user_of_the_sample():
    app = choose(visit("beyond", **{"beyond-real": {"running": 1}}), "User ID", 123)
    assert user_on_screen(app)[0] == "123"
    assert user_on_screen(opened("beyond", address(app))) == user_on_screen(app)


def test_the_metrics_of_the_re_ranked_lists_have_the_same_decimals():
    (shown,) = (part for part in parts(on_survey(), "figures") if part["look"] == "large")
    assert {len(value.partition(".")[2]) for _, value, _ in shown["figures"]} == {4}
