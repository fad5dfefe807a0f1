"""The tabs beneath the dashboard of the page Training."""

import pytest

from tests.driving import address, choose, go, look_at, open_tab, press, recording, reloaded, said, table, visit
from tests.support import ratings_of


def trained(app):
    return look_at(app, epoch=recording(app)["last"])


@pytest.mark.exhaustive
def test_the_four_objectives_have_as_many_factors_and_stand_beside_two_baselines():
    app = go(press(visit("data"), "Try an example survey"), "train")
    rows = table(press(app, "Train all four"), "four objectives")
    _, *objectives, popularity, ease = rows.values()
    assert [row[-1].split(", ")[:2] for row in objectives] == [["32 factors", "200 epochs"]] * 4
    assert list(rows)[-2:] == ["Popularity", "EASE"]
    assert (popularity[0], ease[0]) == ("", "")  # they predict no ratings
    lowest_rmse = min(objectives, key=lambda row: float(row[0].split()[0]))
    assert "★" in lowest_rmse[0]


def rate(app, title):
    """Search for a title, and choose the best match."""
    choose(app, "Search for an item to rate", title)
    return press(app, matches(app)[0])


def matches(app):
    return [button.label for button in app.button if (button.key or "").startswith("found-title-")]


def given(app):
    return {slider.label.replace("\\", ""): slider.value for slider in app.slider}


def test_for_you_needs_no_run_and_has_a_list_when_nothing_is_liked():
    app = press(open_tab(visit("train"), "For you"), "Five cartoons")
    assert "Beauty and the Beast" in table(app, "Your top ten")["1"][0]
    assert "100,004 ratings" in said(app.markdown)
    for slider in app.slider:
        slider.set_value(1.0)
    rows = table(app.run(), "Your top ten")
    assert [rank for rank, row in rows.items() if "Children" not in row[1]] == ["Rank", *map(str, range(1, 11))]
    assert "Beauty and the Beast (1991)" in table(app, "lowered scores")

    # These ratings do not pass to other items that have the same ids.
    app.session_state["visit"].ratings = ratings_of(("Ann", "1", 5), ("Ann", "588", 2), ("Bob", "1", 4))
    assert not choose(app, "Ratings", "own").slider


def test_the_search_ignores_accents_and_articles_in_the_sample_and_in_uploaded_titles():
    app = rate(rate(open_tab(visit("train"), "For you"), "leon"), "Matrix, The")
    assert [title.split()[0] for title in given(app)] == ["Matrix,", "Léon:"]
    assert len(matches(choose(app, "Search for an item to rate", "matrix re"))) == 2  # the two sequels
    assert matches(choose(app, "Search for an item to rate", "qqq")) == []

    uploaded = ratings_of(("Ann", "Café, Le", 5), ("Ann", "*Up*", 2), ("Bob", "*Up*", 4))
    app.session_state["visit"].ratings = uploaded
    choose(choose(app, "Ratings", "own"), "Search for an item to rate", "")
    assert matches(app) == [r"\*Up\*", r"Café\, Le"]
    assert list(given(rate(app, "le cafe"))) == ["Café, Le"]


def test_on_the_example_survey_alien_gives_science_fiction_and_the_run_is_not_flattered():
    app = press(press(visit("data"), "Try an example survey"), "Train on these ratings")
    app = rate(open_tab(trained(go(app, "train")), "For you"), "Alien")
    listed = {row[0] for rank, row in table(app, "Your top").items() if rank != "Rank"}
    by_run = {row[0] for rank, row in table(app, "The run").items() if rank != "Rank"}
    assert listed == {"Blade Runner", "Dune", "The Matrix", "Arrival"}
    assert len(by_run) == 4  # all nine of the other films would share the whole list
    assert any(f"has {len(listed & by_run)} " in expander.label for expander in app.expander)


def test_the_readers_ratings_and_the_open_tab_survive_a_reload_and_are_in_no_link():
    app = visit("train")
    link = address(app)
    rate(rate(rate(open_tab(app, "For you"), "Alien (1979)"), "Dune (1984)"), "Heat (1995)")
    app.slider[0].set_value(1.5).run()
    press(app, "Remove Dune \\(1984\\)")
    assert address(app) == link

    again = reloaded(app, "train")
    assert list(given(again).items()) == [("Heat (1995)", 1.5), ("Alien (1979)", 5)]
    assert table(again, "Your top ten") == table(app, "Your top ten")
    assert not again.warning
    assert not given(reloaded(press(again, "Clear my ratings"), "train"))
