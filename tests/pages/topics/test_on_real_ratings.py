"""The parts of the lessons on method that train on real ratings."""

import re

import pytest

from recsys_core.evaluation.heldout import HeldOut
from recsys_core.recommenders import registry
from tests.driving import (
    act,
    figures,
    go,
    noted,
    parts,
    press,
    readout,
    said,
    slide,
    table,
    visit,
)


@pytest.fixture
def trained(monkeypatch):
    """Each model that is asked for its lists, which it is once after training."""
    asked, ask = [], HeldOut.ask
    monkeypatch.setattr(HeldOut, "ask", lambda *given, **named: asked.append(1) or ask(*given, **named))
    return asked


@pytest.mark.exhaustive
def test_the_real_parts_share_their_models_with_compare_and_no_slider_trains(trained):
    seed = {"seed": 4_321}
    app = visit("noise", **{f"{name}-real": seed for name in ("noise", "sampling", "beyond", "splits")})
    assert not trained
    assert "EASE is ahead" in said(press(app, "Train the models").markdown)
    assert len(trained) == 2
    interval = "95% confidence interval"
    assert figures(press(app, "8"))[interval] != figures(press(app, "128"))[interval]

    before = readout(press(go(app, "sampling"), "Train the models"), "models")
    assert len(trained) == 6
    mail = {"part": "negatives", "do": "slide", "text": "500"}
    after = readout(act(app, mail, board=-1), "models")
    assert [row[:2] for row in before] == [row[:2] for row in after]
    assert before != after
    act(app, mail | {"text": "9999"}, board=-1)
    assert "5,000 negatives" in noted(app)  # of some 9,000

    before = readout(press(go(app, "beyond"), "Train the models"), "films")
    assert readout(slide(app, "rarity", 0.5), "films") != before
    assert readout(slide(slide(app, "rarity", 0), "variety", 0.8), "films") != before
    assert len(trained) == 6

    at_random = table(press(go(app, "splits"), "Train the models"), "Each model under the two splits")["EASE"][0]
    assert len(trained) == 9
    assert "On MovieLens" in said(app.markdown)
    assert table(visit("compare", compare=seed), "The models by")["EASE"][0] == at_random[:6]
    assert len(trained) == 9 + len(registry.KEYS) - 6


def on_survey(page, **fields):
    state = {f"{page}-real": {"data": "own", "running": 1} | fields}
    return go(press(visit("data", **state), "Try an example survey"), page)


def test_own_ratings_without_times_or_genres_say_what_is_left_out(trained):
    assert re.search("no times.*choose the sample", said(on_survey("splits").error))
    assert not trained
    app = on_survey("beyond")
    assert "no genres" in said(app.info)
    assert "On MovieLens" not in said(app.markdown)
    assert [part["name"] for part in parts(app, "slider")] == ["rarity"]
    assert "more than 20" in said(on_survey("sampling").error)
    assert "Mean difference" in figures(on_survey("noise"))
    assert "two different models" in said(on_survey("noise", a="ease").error)


@pytest.mark.parametrize("page", ["splits", "noise", "sampling", "beyond"])
def test_a_link_to_uploaded_ratings_asks_for_them(page):
    assert "Upload them" in said(visit(page, **{f"{page}-real": {"data": "own", "running": 1}}).error)
