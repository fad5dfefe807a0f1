"""The lesson on logs and online tests."""

import re

import pytest

from recsys_core.experiments.online import world
from tests.driving import (
    noted,
    parts,
    readout,
    said,
    slide,
    visit,
)
from tests.lessons import answer


@pytest.mark.parametrize(("skew", "films"), [(0, 20), (1, 17), (2, 7)])
def test_the_larger_world_says_how_much_a_user_sees(skew, films):
    """The chances are 1 / 10, 3.4 / r and 12.2 / r², but at most 1."""
    app = visit("online", **{"online-world": {"skew": skew}})
    assert f"about {films} of the 200 films" in noted(app)
    shares = [int(each) / 100 for each in re.findall(r"(\d+)% of (?:each|the likes|those)", noted(app))]
    simulated = world.simulate(0)
    logged = [simulated.logged(name, skew, 500)[0].mean() / simulated.truth(name) for name in ("Old", "New")]
    assert (shares * 2)[:2] == pytest.approx(logged, abs=0.007)


def test_the_toy_log_shows_the_digits_that_its_verdict_rests_on():
    """New's one film is shown to one user in 225, so its 1 like gives 0.0000444."""
    rows = [[f"Film {n}", int(n == 15), int(n == 15)] for n in range(1, 16)]
    found = answer("online", table=rows, skew=2)
    assert (found.figures["New on the log"], found.figures["Old on the log"]) == ("0.00004", "0.00000")
    (part,) = parts(visit("online", log={"table": rows}, online={"skew": 2}), "table")
    assert part["rows"][-1]["pictures"][2]["text"] == "<1%"


@pytest.mark.parametrize(
    ("likes", "skew", "words"),
    [(30, 0, "gives a tie, and so"), (30, 1, "Old, but users would like both"), (60, 1, "tie, but users would prefer")],
)
def test_a_tie_on_the_toy_log_is_called_one(likes, skew, words):
    assert words in answer("online", table=[["x", 30, None], ["y", likes, 1]], skew=skew).verdict


def test_skew_flips_the_verdict_on_screen_in_both_simulations():
    app = visit("online")
    assert re.search("prefers Old, but .* New", said(app.markdown))
    assert "prefers New, and so" in said(slide(app, "skew", 0.5).markdown)
    for skew, stars in ((1, ["Old"]), (0, ["New"])):
        rows = readout(visit("online", **{"online-world": {"skew": skew}}), "sides")
        assert [row[0] for row in rows if "★" in row[2]] == stars


def test_weighted_figures_name_every_listed_film_that_is_never_shown():
    (note,) = answer("online", reach=1).notes
    assert note.endswith(": Avatar, Amélie, Moon.")
