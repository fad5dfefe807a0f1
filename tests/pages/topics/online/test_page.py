"""The lesson on logs and online tests."""

import re

import pytest

from recsys_core.experiments.online import world
from tests.driving import (
    act,
    address,
    choose,
    figures,
    formulas,
    go_to_step,
    noted,
    opened,
    parts,
    press,
    readout,
    said,
    settings,
    slide,
    visit,
)
from tests.lessons import answer


@pytest.mark.parametrize(("skew", "films"), [(0, 20), (1, 17), (2, 7)])
def test_the_larger_world_says_how_much_a_user_sees(skew, films):
    """The propensities are 1 / 10, 3.4 / r and 12.2 / r², but at most 1."""
    app = visit("online", **{"online-world": {"skew": skew}})
    assert f"about {films} of the 200 films" in noted(app)
    shares = [int(each) / 100 for each in re.findall(r"records about (\d+)%", noted(app))]
    simulated = world.simulate(0)
    logged = [simulated.logged(name, skew, 500)[0].mean() / simulated.truth(name) for name in ("Old", "New")]
    assert (shares * 2)[:2] == pytest.approx(logged, abs=0.007)


def test_the_toy_log_shows_the_digits_that_its_verdict_rests_on():
    """New's one film is shown to one user in 225, so its 1 like gives 0.0000444."""
    rows = [[f"Film {n}", int(n == 15), int(n == 15)] for n in range(1, 16)]
    found = answer("online", table=rows, skew=2)
    assert list(found.figures.values()) == ["0.00004", "0.00000", "0.01000", "0.00000"]
    (part,) = parts(visit("online", log={"table": rows}, online={"skew": 2}), "table")
    assert part["rows"][-1]["pictures"][2]["text"] == "0.0044"


@pytest.mark.parametrize(
    ("likes", "skew", "words"),
    [(30, 0, "same .*, and .* equally"), (30, 1, "Old .*, but .* equally"), (60, 1, "same .*, but .* prefer New")],
)
def test_a_tie_on_the_toy_log_is_called_one(likes, skew, words):
    assert re.search(words, answer("online", table=[["x", 30, None], ["y", likes, 1]], skew=skew).verdict)


def test_skew_flips_the_verdict_on_screen_in_both_simulations():
    app = visit("online")
    assert re.search("Old has the higher .*, but .* prefer New", said(app.markdown))
    assert re.search("New has the higher .*, and .* prefer New", said(slide(app, "skew", 0.5).markdown))
    for skew, stars in ((1, ["Old"]), (0, ["New"])):
        rows = readout(visit("online", **{"online-world": {"skew": skew}}), "sides")
        assert [row[0] for row in rows if "★" in row[2]] == stars


def test_weighted_figures_name_every_listed_film_that_is_never_shown():
    (note,) = answer("online", reach=1).notes
    assert note.endswith(": Avatar, Amélie, Moon.")


def precisions(app, kind):
    """Return the precision of this kind, such as "Logged", of New and then of Old."""
    return [float(figures(app)[f"{kind} precision of {system}"]) for system in ("New", "Old")]


def drawn_column(app, index):
    return [row["pictures"][index] for row in parts(app, "table")[0]["rows"]]


def test_each_step_of_the_guide_does_what_it_says():
    app = visit("online")
    assert precisions(app, "Logged") == [0.145, 0.2]
    assert precisions(slide(app, "skew", 0), "Logged") == precisions(app, "True") == [0.65, 0.25]

    slide(go_to_step(app, 2), "skew", 2)
    assert [cell["text"] for cell in drawn_column(app, 2)[3:]] == ["0.0625", "0.0400"]
    assert precisions(app, "Logged") == pytest.approx([(60 / 16 + 70 / 25) / 200, (30 + 20 / 4) / 200], abs=1e-4)

    choose(go_to_step(app, 3), "Calculate", "weighted")
    assert precisions(app, "Weighted") == [0.65, 0.25]
    assert all(bar["share"] == bar["ghost"] for bar in drawn_column(app, 3))

    assert settings(app)["Films that Old shows"]["folded"]
    assert not settings(go_to_step(app, 4))["Films that Old shows"]["folded"]
    assert precisions(choose(app, "Films that Old shows", 3), "Weighted") == [0, 0.25]
    assert precisions(slide(go_to_step(app, 1), "skew", 0), "Logged") == [0.65, 0.25]


def test_each_term_names_the_row_of_its_film():
    assert answer("online").rows_of_steps == [["3", "4"], ["3", "4"], ["0", "1"]]


def world_on_screen(app):
    seeds = {part["fields"][0]["text"] for part in parts(app, "fields") if part["name"] == "seed"}
    return seeds, readout(app, "sides"), figures(app)["True difference"]


def test_a_reader_can_return_to_a_world_by_a_button_by_its_seed_or_by_a_link():
    app = visit("online")
    first = world_on_screen(app)
    assert world_on_screen(press(app, "Previous world")) == first  # there is no seed below 0
    second = world_on_screen(press(app, "Next world"))
    assert (first[0], second[0]) == ({"0"}, {"1"})
    assert first[1] != second[1]
    assert world_on_screen(press(app, "Previous world")) == first

    _, sides, _ = world_on_screen(choose(app, "Seed of the world", 4_321))
    assert float(sides[0][1]) == pytest.approx(world.simulate(4_321).truth("Old"), abs=1e-4)
    assert world_on_screen(opened("online", address(app))) == world_on_screen(app)
    beside_the_ab_test = {"part": "seed", "do": "set", "field": "seed", "text": "1"}
    assert world_on_screen(act(app, beside_the_ab_test, board=1)) == second


@pytest.mark.parametrize("text", ["-1", "1000000", "1.5", "x", ""])
def test_a_wrong_seed_is_refused_and_the_world_stays(text):
    app = choose(visit("online", **{"online-world": {"seed": 7}}), "Seed of the world", text)
    assert "Seed of the world" in noted(app)
    assert world_on_screen(app)[0] == {"7"}


def decimals(texts):
    """Return the different numbers of decimals among all the numbers in these texts."""
    return {len(number.partition(".")[2]) for number in re.findall(r"[\d.]+", " ".join(texts))}


@pytest.mark.parametrize("skew", [0.5, 1, 2])
def test_numbers_side_by_side_have_the_same_decimals(skew):
    app = visit("online", online={"skew": skew}, **{"online-world": {"skew": skew}})
    assert decimals(figures(app).values()) == {4}
    assert decimals(cell for row in readout(app, "sides") for cell in row) == {4}
    for index in (2, 3):  # the propensities, and the logged likes
        assert len(decimals(cell["text"] for cell in drawn_column(app, index))) == 1


def test_the_calculations_end_with_the_figures_as_they_are_printed():
    app = visit("online")
    latex = " ".join(formulas(app))
    assert "= 0.1450" in latex
    assert "= 0.2000" in latex
    low, high = figures(app)["95% confidence interval"].split(" to ")
    assert rf"[{low},\ {high}]" in latex
