"""A lecturer with a clicker: its keys step the calculation whatever was used last, and the room can read the names."""

import pytest
from playwright.sync_api import expect

from harness.browser import centre

STEPS = "[class*=st-key-working] ol > li"
FORWARD_KEYS = ("Space", "ArrowDown", "ArrowRight", "PageDown")
PROJECTORS = ({"width": 1280, "height": 720}, {"width": 1024, "height": 768}, {"width": 1220, "height": 720})
NAMES_CUT_SHORT = """() => [...document.querySelectorAll('.rows input:not(.number)')]
    .filter(name => name.scrollWidth > name.clientWidth).map(name => name.value)"""


def assert_steps(me, key):
    """Check that the key shows the first step, and take that step back."""
    me.page.keyboard.press(key)
    expect(me.page.locator(STEPS)).to_have_count(1)
    me.page.keyboard.press("PageUp")
    expect(me.page.locator(STEPS)).to_have_count(0)


def test_the_keys_step_after_a_switch_a_button_a_menu_or_a_dialog_was_clicked(visit):
    me = visit("ndcg")
    me.text("Presenter").click()
    me.page.keyboard.press("Space")  # before the buttons for the steps have arrived
    expect(me.page.locator(STEPS)).to_have_count(1)
    expect(me.figure("NDCG")).to_have_text("?")
    me.page.keyboard.press("ArrowLeft")
    expect(me.page.locator(STEPS)).to_have_count(0)

    me.text("Presenter").click()
    expect(me.page.get_by_role("button", name="Next step")).to_have_count(0)
    me.settle()
    me.box("Actual, row 1").fill("2")  # so that the next click has to wait for the server
    me.text("Presenter").click()
    me.page.get_by_role("button", name="Next step").wait_for()
    me.settle()
    assert_steps(me, "ArrowRight")
    assert_steps(me, "Space")

    more = me.page.get_by_role("button", name="More settings")
    more.click()
    assert_steps(me, "Space")
    expect(more).to_have_attribute("aria-expanded", "true")

    menu = me.page.get_by_role("combobox", name="Gain")
    menu.click()
    me.page.keyboard.press("Escape")
    assert_steps(me, "ArrowDown")
    expect(menu).to_have_value("linear")

    me.press("Share")
    me.press("Close")
    assert_steps(me, "Space")
    expect(me.page.get_by_role("dialog")).to_have_count(0)


def test_the_keys_step_after_an_edit_or_a_drag_and_change_nothing(visit):
    me = visit("ndcg?present=1")
    me.box("Actual, row 1").click()
    for rating, key in enumerate(FORWARD_KEYS, start=1):
        me.page.keyboard.type(str(rating))  # and no Enter
        assert_steps(me, key)
        assert me.column("Actual") == [str(rating), "4.5", "4.5", "4", "3"]

    me.page.keyboard.type("1\n2\n3\t")  # down the column, and on to the next row
    assert_steps(me, "Space")
    assert_steps(me, "ArrowDown")
    me.box("Item, row 1").click()
    me.page.keyboard.type("Toy Story\n")
    assert_steps(me, "Space")
    assert me.column("Actual") == ["1", "2", "3", "4", "3"]
    assert me.column("Item") == ["Toy Story", "Item 2", "Item 3", "Item 4", "Item 5"]

    grips = me.page.locator("button.grip")
    me.drag(grips.nth(0), y=centre(grips.nth(1))[1] + 8)
    assert_steps(me, "ArrowDown")
    assert me.column("Item") == ["Item 2", "Toy Story", "Item 3", "Item 4", "Item 5"]
    me.drag(me.page.get_by_role("slider", name="The line at k"), y=centre(grips.nth(2))[1] + 10)
    assert_steps(me, "ArrowDown")
    expect(me.box("Cut-off k")).to_have_value("3")


def test_a_control_that_was_reached_with_tab_keeps_its_keys(visit):
    me = visit("precision?present=1")
    me.page.get_by_role("combobox", name="Calculate").focus()
    for key in ("Tab", "ArrowDown", "ArrowLeft", "ArrowUp"):  # into the table, down a row, to its grip, and up
        me.page.keyboard.press(key)
    assert me.column("Item")[:2] == ["Item 2", "Item 1"]

    me.page.get_by_role("button", name="Add to my lecture").focus()
    me.page.keyboard.press("Shift+Tab")
    assert_steps(me, "ArrowRight")  # a switch has no use for the arrows
    me.page.keyboard.press("Space")
    expect(me.page.get_by_role("button", name="Next step")).to_have_count(0)


@pytest.mark.parametrize(
    ("page", "handle"),
    [("rmse", "input[type=range]"), ("rmse", ".dot.predicted"), ("splits", "button.handle")],
)
def test_the_keys_step_after_a_slider_or_a_handle_was_dragged(visit, page, handle):
    me = visit(f"{page}?present=1", viewport={"width": 1366, "height": 1200})
    dragged = me.page.locator(f".board {handle}").first
    me.drag(dragged, x=centre(dragged)[0] + 40)
    cells = me.page.locator(".rows input")
    before = cells.evaluate_all("cells => cells.map(cell => cell.value)")
    for key in FORWARD_KEYS:
        assert_steps(me, key)
    assert cells.evaluate_all("cells => cells.map(cell => cell.value)") == before


def test_the_keys_step_after_one_of_streamlits_menus_was_used(visit):
    me = visit("data?present=1")
    me.press("Try an example survey")  # which is quick to train on
    me.press("Compare on these")
    me.page.get_by_role("button", name="Next step").wait_for()
    me.choose("Model", "Popular")
    chosen = me.menu("Model").input_value()
    for key in ("Space", "ArrowDown"):
        assert_steps(me, key)
    expect(me.menu("Model")).to_have_value(chosen)


@pytest.mark.parametrize("page", ["precision", "ndcg", "mrr", "err", "auc"])
def test_the_items_names_are_whole_on_a_projector(visit, page):
    me = visit(f"{page}?present=1")
    me.edit("Item, row 1", "Item 10")

    def assert_names_are_whole():
        for size in PROJECTORS:
            me.page.set_viewport_size(size)
            me.paint()
            assert me.page.evaluate(NAMES_CUT_SHORT) == [], size

    assert_names_are_whole()
    me.press("Add a list")
    expect(me.page.locator(".rows")).to_have_count(2)
    assert_names_are_whole()
