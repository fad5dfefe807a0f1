"""A clicker, a lecturer's own words, a lesson in a frame, and downloads straight after typing."""

import json

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.checks import CLIPPED, CUT_OFF
from tests.lessons import LESSONS, METHOD_LESSONS

STEPS = "[class*=st-key-working] ol > li"


def test_keys_step_through_a_calculation_except_while_typing(visit):
    me = visit("err?present=1")

    def after(*keys):
        for key in keys:
            me.page.keyboard.press(key)
        me.settle()
        return me.page.locator(STEPS).count()

    assert after("PageDown", "ArrowRight") == 2
    assert after("PageUp", "ArrowLeft", "ArrowUp", "ArrowDown") == 1
    me.page.get_by_role("textbox", name="Item, row 1").click()
    assert after("a", "Space", "ArrowLeft", "ArrowRight", "b") == 1
    assert after("Enter", "PageDown") == 2
    assert me.column("Item")[0] == "a b"
    me.press("An excellent first item")
    assert after("Space", "Space", "Space", "Space") == 3
    expect(me.page.locator(STEPS).last).to_be_in_viewport(ratio=0.99)
    me.page.mouse.wheel(0, 600)
    me.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 200")
    expect(me.text("expect the user to stop?")).to_be_in_viewport(ratio=1)


def test_keys_step_the_calculation_in_view_and_the_room_leads_back_to_it(visit):
    me = visit("online?present=1")
    toy, test = (me.page.locator(f"[class*=st-key-working-{name}]") for name in ("online", "test"))
    test.scroll_into_view_if_needed()
    with me.rerun():
        me.page.keyboard.press("PageDown")
    assert [each.locator("ol > li").count() for each in (toy, test)] == [0, 1]
    test.get_by_role("button", name="Ask the room").click()
    me.page.get_by_role("button", name="Send to the phones").click()
    expect(me.text("Calculate the margin")).to_be_visible()
    me.page.reload()
    me.page.get_by_role("button", name="Back to Online tests").click()
    expect(test.get_by_role("button", name="Next step")).to_be_in_viewport(ratio=1)


def test_with_two_calculations_in_view_the_keys_stay_with_the_one_begun(visit):
    me = visit("online?present=1", viewport={"width": 1366, "height": 2200})
    me.press("Next step", 1)
    for key in ("PageDown", "PageDown", "PageUp"):
        with me.rerun():
            me.page.keyboard.press(key)
    assert [each.locator("ol > li").count() for each in me.page.locator("[class*=st-key-working]").all()] == [0, 2]


def test_the_room_leads_back_to_the_user_who_was_asked_about(visit):
    me = visit("compare?present=1")
    me.page.get_by_role("button", name="Ask the room").wait_for()
    me.page.keyboard.press("PageDown")  # far above the working
    row = me.table("Users, worst first").locator("tbody tr").nth(2)
    user = row.locator("th").inner_text()
    with me.rerun():
        row.click()
    expect(me.page.locator(STEPS)).to_have_count(0)
    me.page.get_by_role("button", name="Ask the room").click()
    me.page.get_by_role("button", name="Send to the phones").click()
    expect(me.page.get_by_role("button", name="Reveal")).to_be_visible()
    me.page.get_by_role("button", name="Back to Compare").click()
    expect(me.page.get_by_role("combobox", name="User")).to_have_value(user)


def test_a_menu_that_was_just_used_leaves_the_keys_to_the_steps(visit):
    me = visit("ndcg?present=1")
    menu = me.page.get_by_role("combobox", name="Gain")
    menu.focus()
    for key in ("PageDown", "ArrowDown"):
        with me.rerun():
            me.page.keyboard.press(key)
    expect(me.page.locator(STEPS)).to_have_count(2)
    expect(menu).to_have_value("linear")


def test_the_room_is_asked_about_what_was_typed_just_before(visit):
    me = visit("mae?present=1")
    me.box("Actual, row 1").fill("1")  # the errors are now 3, 2, 0, 1 and 1
    me.page.get_by_role("button", name="Ask the room").click()
    me.page.get_by_role("button", name="Send to the phones").click()
    me.page.get_by_role("button", name="Reveal").click()
    expect(me.page.locator(".board .figures")).to_contain_text("1.4")


def test_share_asks_whom_the_link_is_for_and_carries_own_words_as_text(visit, server):
    me, title = visit("mae?present=1"), "<i>Week</i> *3* $x$"
    me.press("Share")
    me.box("Your own title").fill(title)
    assert json.loads(me.download("Save as a file").read_text())["title"] == title
    me.box("Your own question").fill("So long that the link grows by a line, and moves the buttons. " * 2)
    with me.page.expect_download() as started:
        me.page.get_by_role("button", name="Save as a file").click(delay=1000)
    assert "grows" in started.value.path().read_text()
    me.box("Your own question").fill("![p](p.png) & why?")
    for_students = me.copied("Copy the link")
    with me.rerun():
        me.text("For presenting").click()
    for url, result in ((for_students, "1.0000"), (me.copied("Copy the link"), "?")):
        you = visit(url.removeprefix(f"{server}/"))
        you.page.reload()
        expect(you.figure("MAE")).to_have_text(result)
        expect(you.page.get_by_role("heading", level=1)).to_have_text(title)
        expect(you.text("![p](p.png) & why?")).to_be_visible()


@pytest.mark.parametrize("page", [*LESSONS, *METHOD_LESSONS])
def test_an_embedded_lesson_has_no_menu_and_is_whole_at_800_pixels(visit, page):
    me = visit(f"{page}?embed=true", viewport={"width": 800, "height": 800})
    expect(me.page.locator(".lab-menu, [data-testid=stSidebar], [data-testid=stPageLink]")).to_have_count(0)
    assert me.page.evaluate(CLIPPED) == me.page.evaluate(CUT_OFF) == []
    assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    for part in (me.page.get_by_role("button", name="Examples"), me.page.locator("[class*=st-key-working]")):
        expect(part.first).to_be_in_viewport(ratio=1)
    me.unfold("Examples")
    with me.rerun():
        me.page.locator("[data-look=cases] button").first.click()
    assert "embed=true" in me.address()
    assert "v=4" in me.address()


def test_a_download_waits_for_the_models_that_typing_has_set_off(visit):
    me = visit("data")
    me.press("Try an example survey")
    me.press("Compare on these")
    me.text("More settings").click()
    me.text("All the metrics: tables").click()
    for label, column, value in (("Cut-off k", "k", 2), ("Seed", "seed", 7), ("Seed", "seed", 8)):
        me.page.get_by_role("spinbutton", name=label, exact=True).fill(str(value))
        assert set(pd.read_csv(me.download("Results"))[column]) == {value}


def test_what_was_wrong_with_a_link_goes_once_the_example_is_edited(visit):
    me = visit("mae?v=2&accuracy=broken")
    notice = me.page.get_by_test_id("stAlertContentWarning")
    expect(notice).to_be_visible()
    place = me.box("Actual, row 1").bounding_box()
    for rating in ("1", "2"):
        me.edit("Actual, row 1", rating)
        expect(notice).to_be_hidden(timeout=10_000)
    assert me.box("Actual, row 1").bounding_box() == place


def test_escape_does_not_lose_a_question_that_was_being_typed(visit):
    me = visit("mae")
    me.press("Share")
    me.box("Your own question").press_sequentially("Which row costs most?")
    with me.rerun():
        me.page.keyboard.press("Escape")
    me.page.reload()
    expect(me.text("Which row costs most?")).to_be_visible()
