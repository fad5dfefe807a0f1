"""What stands around every page: its title and prose, a teacher's own words, and notices."""

import re

import pytest
from streamlit.testing.v1 import AppTest

from pages.topics import TOPICS
from tests.driving import (
    address,
    answer_as_tab,
    choose,
    figures,
    go,
    opened,
    press,
    recording,
    reloaded,
    said,
    snapshot,
    visit,
)
from tests.support import ROOT

# Compare trains all of its models as it opens.
PAGES = [pytest.param(page, marks=pytest.mark.exhaustive) if page == "compare" else page for page in TOPICS]


@pytest.mark.parametrize("present", [False, True])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_has_its_title_and_all_its_prose(page, present):
    app = visit(page, present)
    assert [title.value for title in app.title] == [TOPICS[page].title]
    assert not app.error
    assert "Add a line" not in said([*app.markdown, *app.caption])


def test_own_words_stay_with_their_page_and_too_many_are_named():
    app = opened("mae", {"title": "Week 3", "question": "Why?"})
    assert (app.title[0].value, "**Why?**" in said(app.markdown)) == ("Week 3", True)
    assert go(app, "rmse").title[0].value == TOPICS["rmse"].title
    assert "title" not in address(app)
    again = reloaded(app, "rmse")
    assert go(app, "mae").title[0].value == go(again, "mae").title[0].value == "Week 3"
    assert "up to 100 characters" in said(opened("mae", {"title": "x" * 101}).warning)


def test_a_damaged_link_opens_the_default_with_a_message():
    app = AppTest.from_file(str(ROOT / "app.py"))
    app.query_params = {"v": "1", "accuracy": "broken"}
    assert "damaged" in said(app.run().warning)
    assert figures(go(app, "mae"))["MAE"] == "1.0000"


def test_a_visit_that_starts_afresh_says_what_it_lost():
    app = go(press(visit("data"), "Try an example survey"), "train")
    recording(app)
    choose(app, "Factors", 3)
    again = reloaded(app, "home")
    assert re.search("reloaded.*uploaded files are gone.*training runs are gone", said(again.warning))
    assert not again.run().warning
    assert "runs" not in said(reloaded(press(app, "Reset"), "home").warning)


def test_the_warning_of_a_loss_stays_when_a_slow_server_hears_the_tab_twice():
    app = press(visit("data"), "Try an example survey")
    again = answer_as_tab(reloaded(app, "home"), snapshot(app)["work"])
    assert len(again.warning) == 1
