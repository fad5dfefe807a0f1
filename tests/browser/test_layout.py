"""What must hold on every page, on a projector and on a phone."""

import pytest
from playwright.sync_api import expect

from harness.links import link
from pages.topics import TOPICS
from tests.browser.checks import CLIPPED, CONTROLS, CUT_OFF, VIEWS, assert_accessible
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS

MOST_CONTROLS = 14  # three are in the heading: Presenter, Add to my lecture and Share


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("page", TOPICS)
def test_nothing_is_clipped_and_axe_finds_nothing_serious(visit, page, view):
    query, context = VIEWS[view]
    me = visit(("" if page == "home" else page) + query, **context)
    if view == "presenter" and me.page.get_by_role("button", name="Show result").count():
        me.press("Show result")
    assert me.page.evaluate(CLIPPED) == []
    assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert me.page.evaluate(CUT_OFF) == []
    if page in (*LESSONS, *METHOD_LESSONS, *MODEL_LESSONS) and view in ("light", "dark"):
        for part in (
            me.page.locator(".board :is(.table, .plot, .product, .neighbours)"),
            me.page.locator("[class*=st-key-working]"),
        ):
            box = part.first.bounding_box()
            assert box["y"] + box["height"] <= 768
        assert len(me.page.evaluate(CONTROLS)) <= MOST_CONTROLS
    assert_accessible(me)


@pytest.mark.parametrize("view", ["light", "dark", "phone"])
@pytest.mark.parametrize("lists", ["A: R N ? | R%0AB: N R R", "A: 3 2 | 4%0AB: 1%0AC: 5 4"])
def test_nor_with_several_lists_a_bad_cell_and_every_fold_open(visit, lists, view):
    me = visit(f"precision?list={lists}&k=2", **VIEWS[view][1])
    me.page.get_by_role("button", name="More settings").click()
    me.paste_list("R Q")
    assert me.page.evaluate(CUT_OFF) == []
    assert_accessible(me)
    me.page.get_by_role("textbox", name="Actual, row 1").first.fill("x")
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".notes .error")).to_be_visible()
    me.settle()
    assert_accessible(me)


@pytest.mark.parametrize("view", ["dark", "phone"])
@pytest.mark.parametrize("page", ["splits", "noise", "sampling", "beyond"])
def test_nor_on_real_ratings(visit, page, view):
    me = visit(link(page, **{f"{page}-real": {"running": 1}}), **VIEWS[view][1])
    expect(me.page.locator(".st-key-real").get_by_text("seed 0").first).to_be_visible()
    me.settle()
    assert me.page.evaluate(CLIPPED) == []
    assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    assert_accessible(me)


def test_the_unfolded_menu_and_the_route_fit_a_projector(visit):
    page = visit("").page
    page.locator(".lab-menu summary").click()
    for link_to_page in (*page.locator(".lab-menu a").all(), *page.locator(".lab-route ol a, .lab-start a").all()):
        expect(link_to_page).to_be_in_viewport(ratio=1)
