from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pages.kit.session import links
from pages.topics.ndcg.page import Ranking
from tests.browser.harness import PHONE, serving
from tests.support import AWKWARD

LABEL, PREDICTED, ACTUAL = 0.2, 0.55, 0.9


def test_the_formula_follows_each_of_several_edits(visit):
    me = visit("mae")
    for row, value, terms, mean in (
        (1, "3.5", "0.5 + 2 + 0 + 1 + 1", "0.9"),
        (2, "4", "0.5 + 0 + 0 + 1 + 1", "0.5"),
        (1, "-7", "10 + 0 + 0 + 1 + 1", "2.4"),
        (5, "3", "10 + 0 + 0 + 1 + 0", "2.2"),
    ):
        me.edit(row, PREDICTED, value)
        expect(me.formula(terms)).to_have_count(1)
        expect(me.figure("MAE")).to_have_text(mean)
    me.go("NDCG")
    me.go("RMSE")
    expect(me.figure("MAE")).to_have_text("2.2")
    me.edit(1, PREDICTED, "3")
    expect(me.figure("MAE")).to_have_text("0.2")
    me.page.reload()
    expect(me.figure("MAE")).to_have_text("0.2")
    me.press("Reset")
    expect(me.figure("RMSE")).to_have_text("1.1832")


def test_an_edit_is_kept_when_the_next_click_leaves_the_page(visit):
    me = visit("mae")
    me.type_in_cell(2, PREDICTED, "4")
    me.go("RMSE")
    expect(me.page.get_by_role("heading", name="Root mean squared error")).to_be_visible()
    expect(me.figure("MAE")).to_have_text("0.6")


@pytest.mark.exhaustive
def test_the_back_button_leaves_the_page_and_keeps_the_edits(visit):
    me = visit("rmse")
    me.go("MAE")
    for value, mean in (("4", "0.6"), ("5", "0.8")):
        me.edit(2, PREDICTED, value)
        expect(me.figure("MAE")).to_have_text(mean)
    me.page.go_back()
    expect(me.page.get_by_role("heading", name="Root mean squared error")).to_be_visible()
    expect(me.figure("MAE")).to_have_text("0.8")


@pytest.mark.exhaustive
def test_rows_are_added_and_removed_in_the_grid(visit):
    me = visit("mae")
    box = me.page.get_by_test_id("stDataFrame").bounding_box()
    me.page.mouse.click(box["x"] + 100, box["y"] + 35 * 6 + 17)
    expect(me.text("Row 6 is not complete")).to_be_visible()
    me.page.keyboard.press("Escape")
    me.edit(6, PREDICTED, "8")
    me.edit(6, ACTUAL, "1")
    expect(me.figure("MAE")).to_have_text("2.0")
    me.page.mouse.click(box["x"] + 15, box["y"] + 35 * 2 + 17)
    me.page.get_by_role("button", name="Delete row(s)").click()
    expect(me.formula("1 + 0 + 1 + 1 + 7")).to_have_count(1)


def test_a_table_is_edited_by_keyboard_on_a_phone(visit):
    me = visit("ndcg", **PHONE)
    me.page.get_by_label("Item, row 2").focus()
    me.page.keyboard.press("Tab")
    me.page.keyboard.type("1")
    me.page.keyboard.press("Tab")
    expect(me.formula(r"\frac{3}{1} + \frac{4.5}{\log_2 2} + \frac{4}{\log_2 3}")).to_have_count(1)
    expect(me.page.get_by_label("Actual, row 2")).to_be_focused()
    me.press("Remove row 1")
    me.press("Undo")
    expect(me.page.get_by_label("Item, row 5")).to_have_value("Item 5")
    me.press("Remove row 1")
    me.press("Add a row")
    expect(me.text("Row 5 is not complete")).to_be_visible()


@pytest.mark.exhaustive
def test_a_link_restores_the_lesson_on_a_fresh_server(visit):
    me = visit("ndcg")
    me.edit(1, LABEL, "Tom & Jerry")
    me.edit(1, ACTUAL, "0")
    me.choose("Discount", "trec")
    expect(me.figure("NDCG")).to_have_text("0.7499")  # 7.9724 / 10.6312
    table = me.table("NDCG, row by row").inner_text()
    me.press("Share")
    expect(me.text("others cannot reach")).to_be_visible()
    expect(me.page.get_by_alt_text("QR code of the link")).to_be_visible()
    link = urlsplit(me.page.get_by_role("dialog").locator("code").first.inner_text())
    with serving() as (fresh, _):
        you = visit(f"{link.path[1:]}?{link.query}", at=fresh)
        expect(you.figure("NDCG")).to_have_text("0.7499")
        assert you.table("NDCG, row by row").inner_text() == table
        expect(you.page.get_by_test_id("glide-cell-1-0")).to_have_text("Tom & Jerry")


@pytest.mark.exhaustive
def test_a_large_example_with_awkward_labels_is_opened_and_saved_as_a_file(visit, write):
    rows = [[f"{AWKWARD[n % len(AWKWARD)]} {n**5}", n / 7, n % 11 / 2] for n in range(200)]
    data = links.to_file(Ranking.read({"table": rows}))
    me = visit("mae")
    me.press("Share")
    me.upload("Open a saved example", write(data, "example.json"))
    expect(me.text("too large for the address bar")).to_be_visible()
    for label in AWKWARD:
        expect(me.table("NDCG, row by row")).to_contain_text(label)
    me.go("ERR")
    me.press("Share")
    assert me.download("Save as a file").read_bytes() == data


@pytest.mark.exhaustive
def test_the_presenter_switch_is_kept_in_the_link(visit):
    me = visit("rmse")
    with me.rerun():
        me.text("Presenter").click()
    expect(me.figure("RMSE")).to_have_text("?")
    you = visit(me.page.url.split("/")[-1])
    expect(you.page.get_by_text("Reading the result")).to_have_count(0)
    for _ in range(3):
        expect(you.figure("RMSE")).to_have_text("?")
        you.press("Next step")
    expect(you.figure("RMSE")).to_have_text("1.1832")
    assert "sqrt{35}" in you.page.content()
