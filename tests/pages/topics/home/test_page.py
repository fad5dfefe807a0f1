"""The home page, whose slider blends the predictions of two models."""

import math
from itertools import pairwise

import pytest

from pages.kit.topic import Topic
from pages.topics.home.page import HomeTable
from tests.driving import (
    act,
    cells,
    parts,
    reloaded,
    remove_row,
    slide,
    type_in,
    visit,
)

L3 = math.log2(3)
L5 = math.log2(5)


def test_on_the_home_page_rmse_only_improves_while_ndcg_only_worsens():
    tables = [HomeTable().blended(5 * n) for n in range(21)]
    rmse, ndcg = ([table.work(key).value for table in tables] for key in ("rmse", "ndcg"))
    assert all(a > b for a, b in pairwise(rmse))
    assert all(a >= b for a, b in pairwise(ndcg))
    assert (ndcg[0], ndcg[-1]) == pytest.approx((1, (1 + 2 + 3 / L3 + 4 / 2 + 5 / L5) / (5 + 4 + 3 / L3 + 1 + 1 / L5)))


def test_the_home_pages_slider_moves_only_predictions():
    app = slide(type_in(visit("home"), 1, "Film", "Mine"), "slider", 100)
    assert cells(app)[-1] == ["Mine", "2", "5"]


def test_on_the_home_page_each_film_keeps_its_predictions_through_a_reload():
    app = type_in(remove_row(visit("home"), 2), 2, "Film", "Mine")  # Up goes, and Dune is renamed
    act(app, {"part": "table", "do": "add", "row": "new"})
    again = reloaded(app, "home")
    assert parts(again, "figures") == parts(app, "figures")
    for each in (app, again):
        predictions = {row[0]: row[1] for row in cells(slide(each, "slider", 100))}
        assert predictions == {"Alien": "2", "Mine": "2.4", "Jaws": "2.6", "Cats": "2.8", "Film 5": ""}


def test_a_stored_link_to_the_home_page_knows_its_films_by_their_names():
    app = visit("home", home={"table": [["Dune", 0.45, 3], ["Cats", 0, 1]]})
    assert cells(slide(app, "slider", 100)) == [["Cats", "2.8", "1"], ["Dune", "2.4", "3"]]


def test_home_names_a_section_that_a_teacher_has_removed(monkeypatch):
    read = Topic.read
    monkeypatch.setattr(Topic, "read", lambda topic, name: read(topic, name).replace("<!-- route -->", ""))
    assert any("Add a line `&lt;!-- route --&gt;`" in each.proto.body for each in visit("home").get("html"))
