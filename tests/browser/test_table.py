"""The table, used with a mouse, a keyboard and a finger, carefully and not."""

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, centre
from harness.links import link
from tests.support import AWKWARD

ITEMS = [f"Item {n}" for n in range(1, 6)]


def grip(me, row):
    return me.page.get_by_role("button", name=f"Move row {row}", exact=True)


def test_a_dragged_row_takes_its_ranks_score_and_the_line_cuts_the_list(visit):
    me = visit("ndcg")
    me.drag(grip(me, 1), y=centre(grip(me, 4))[1] + 8)
    assert me.column("Item") == ["Item 2", "Item 3", "Item 4", "Item 1", "Item 5"]
    assert me.column("Predicted") == ["4.5", "4.3", "4", "3.5", "3"]
    expect(me.figure("NDCG")).to_have_text("1.0000")
    expect(me.page.get_by_role("table", name="The ideal list").locator("tbody tr").first).to_contain_text("Item 2")
    me.press("Undo")
    assert me.column("Item") == ITEMS

    me.drag(me.page.get_by_role("slider", name="The line at k"), y=centre(grip(me, 2))[1] + 10)
    expect(me.figure("NDCG@2")).to_have_text("0.8333")
    expect(me.box("Cut-off k")).to_have_value("2")
    me.page.get_by_role("button", name="Rate 1").first.click()
    expect(me.figure("NDCG@2")).to_have_text("0.6111")
    me.drag(grip(me, 2), y=centre(me.page.locator(".divider"))[1] + 30)
    assert me.column("Predicted") == ["4.5", "4", "3.5", "3", "-"]


def test_both_ends_of_a_gap_are_dragged_and_one_slider_moves_every_prediction(visit):
    me = visit("rmse")
    lane = me.page.locator(".rows .line .lane").nth(1).bounding_box()
    me.drag(me.page.locator(".dot.predicted").nth(1), x=lane["x"] + lane["width"] * 1 / 5)
    me.drag(me.page.locator(".dot.actual").nth(1), x=lane["x"] + lane["width"] + 40)
    assert (me.column("Predicted")[1], me.column("Actual")[1]) == ("1", "5")
    expect(me.formula("1 + 16 + 0 + 1 + 1")).to_have_count(1)
    square = me.page.locator(".gap.square").nth(1).bounding_box()
    assert [square["width"], square["height"]] == pytest.approx([lane["width"] * 4 / 5] * 2, abs=1)
    me.unfold()
    me.drag(me.page.get_by_role("slider", name="One prediction"), x=lane["x"] + lane["width"] * 3 / 5)
    assert me.column("Predicted") == ["3"] * 5
    expect(me.figure("MAE")).to_have_text("0.6000")
    me.press("Undo")
    assert me.column("Predicted") == ["4", "1", "3", "5", "2"]


def test_fast_typing_loses_nothing_and_undo_takes_back_one_cell(visit):
    me = visit(link("mae", accuracy={"table": [[f"U{n}", 0, 0] for n in range(20)]}))
    me.box("Predicted, row 1").click()
    for key in "".join(f"{n % 5},5\t{n % 3}\t\t" for n in range(19)) + "1\t2\n":
        me.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
    me.settle()
    assert me.column("Predicted") == [f"{n % 5}.5" for n in range(19)] + ["1"]
    assert me.column("Actual") == [str(n % 3) for n in range(19)] + ["2"]

    me.press("Reset")
    me.box("Predicted, row 1").click()
    me.page.keyboard.type("1\n1\n1")
    me.press("Undo")
    assert me.column("Predicted") == ["1", "1", "3", "5", "2"]


def test_typing_down_the_predictions_meets_each_row_once_though_they_move(visit):
    me = visit("ndcg")
    me.box("Predicted, row 1").click()
    for score in "12345":
        me.page.keyboard.type(f"{score}\n")
        me.settle()
    assert (me.column("Item"), me.column("Predicted")) == (ITEMS[::-1], list("54321"))


def test_the_keyboard_alone(visit):
    me = visit("precision", reduced_motion="reduce")
    keys = me.page.keyboard

    def press(*names):
        for name in names:
            keys.press(name)
        me.settle()

    me.page.get_by_role("combobox", name="Calculate").focus()
    press("Tab", "ArrowDown", "ArrowRight", "ArrowRight")
    expect(me.box("Actual, row 2")).to_be_focused()
    press("9", "Escape", "Alt+ArrowUp")
    expect(me.box("Actual, row 1")).to_be_focused()
    assert me.column("Actual") == ["4.5", "3", "4.5", "4", "3"]
    assert me.page.evaluate("document.querySelector('.rows').getAnimations({subtree: true}).length") == 0
    press("?", "Enter")
    expect(me.figure("Precision@3")).to_have_text("0.3333")
    press("ArrowRight", "Enter")
    assert me.column("Item") == ["Item 2", "Item 3", "Item 4", "Item 5"]
    press("Control+Z")
    assert len(me.column("Item")) == 5
    me.page.get_by_role("slider", name="The line at k").focus()
    press("ArrowDown")
    expect(me.figure("Precision@4")).to_have_text("0.5000")
    me.box("Actual, row 5").focus()
    press("Tab", "Enter", "Tab", "Tab", "5", "Enter")  # to Add a row, and along the new one
    expect(me.figure("Recall@4")).to_have_text("0.6667")


def test_pasting_a_number_a_block_and_a_list(visit):
    me = visit("mae")
    me.paste("Predicted, row 1", "3,5")
    me.page.keyboard.press("Enter")
    expect(me.figure("MAE")).to_have_text("0.9000")
    me.edit("Predicted, row 1", "35")
    expect(me.text("far outside the scale")).to_be_visible()
    me.paste("User, row 1", "Who\tPredicted\tActual\n" + "".join(f"{name}\t3,5\t4\n" for name in AWKWARD))
    assert me.column("User") == AWKWARD
    expect(me.figure("MAE")).to_have_text("0.5000")
    with me.rerun():
        me.text("Export this calculation").click()
    for label in AWKWARD:
        expect(me.table("MAE, row by row")).to_contain_text(label)

    me.paste("Predicted, row 1", "4,3\n2,4")
    me.press("Two columns")
    assert (me.column("Predicted"), me.column("Actual")) == (["4", "2"], ["3", "4"])

    me.go("Precision and MAP")
    me.paste_list("R N Q")
    expect(me.page.get_by_role("alert")).to_contain_text("'Q' is not R")
    expect(me.box("The list, in rank order")).to_have_value("R N Q")
    me.paste_list("RRNNN NNNRN RNNNR NNNNR | RR")
    expect(me.figure("AP")).to_have_text("0.4163")
    me.paste_list("\n".join(f"{name}: R N" for name in AWKWARD))
    for label in AWKWARD:
        me.page.get_by_role("button", name=label, exact=True).click()
        expect(me.page.locator(".st-key-working-precision")).to_contain_text(f"{label}: Precision = 0.5")


@pytest.mark.parametrize(("rows", "delay"), [(12, 0), (12, 150), (5, 0)])
def test_a_double_click_on_remove_removes_one_row(visit, rows, delay):
    me = visit(link("mae", accuracy={"table": [[f"U{n}", 1, 1] for n in range(1, rows + 1)]}))
    me.page.get_by_role("button", name="Remove row 2", exact=True).dblclick(delay=delay)
    me.settle()
    assert me.column("User") == [f"U{n}" for n in range(1, rows + 1) if n != 2]
    me.press("Undo")
    assert len(me.column("User")) == rows


def test_on_a_phone_a_row_moves_by_touch_and_share_opens_straight_after_typing(visit):
    me = visit("ndcg", **PHONE)
    (x, y), end = centre(grip(me, 1)), centre(grip(me, 3))[1] + 15
    touch = me.page.context.new_cdp_session(me.page)
    for kind, points in (("Start", [y]), *(("Move", [y + (end - y) * n / 5]) for n in range(1, 6)), ("End", [])):
        if kind == "End":  # the finger rests first. After a flick, Chromium uses the next tap only to stop the motion
            me.page.wait_for_timeout(200)
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": p} for p in points]}
        )
    me.settle()
    assert me.column("Item")[:3] == ["Item 2", "Item 3", "Item 1"]

    me.box("Actual, row 3").fill("4")
    me.page.get_by_role("button", name="Share").tap()
    you = visit(me.copied("Copy the link").split("/", 3)[3])
    expect(you.figure("NDCG")).to_have_text("1.0000")

    me = visit("practice", **PHONE)  # one of Streamlit's own boxes
    me.page.get_by_label("Exercise number").fill("7")
    me.page.get_by_role("button", name="Share").tap()
    expect(visit(me.copied("Copy the link").split("/", 3)[3]).page.get_by_label("Exercise number")).to_have_value("7")


def test_the_home_page_moves_and_leads_to_a_lesson(visit):
    me = visit("")
    me.page.get_by_role("slider").press("End")
    expect(me.text("Better than model A")).to_be_visible()
    expect(me.text("Worse than model A's 1.0")).to_be_visible()
    assert me.column("Film")[0] == "Cats"
    me.page.locator(".lab-route").get_by_role("link", name="xCLiMF").click()
    expect(me.page.get_by_role("heading", name="xCLiMF", level=1)).to_be_in_viewport()
