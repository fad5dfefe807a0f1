"""Lessons from page to page: what follows the reader, and what is shared, saved and exported."""

from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from harness.browser import PHONE
from harness.server import serving
from pages.kit.ranking.table import Ranked
from pages.kit.session import links
from tests.support import AWKWARD, CASES, TEXTBOOK, compiles


def test_the_formula_follows_each_of_several_edits_and_a_reload_keeps_them(visit):
    me = visit("mae")
    for row, value, terms, mean in (
        (1, "3.5", "0.5 + 2 + 0 + 1 + 1", "0.9000"),
        (2, "4", "0.5 + 0 + 0 + 1 + 1", "0.5000"),
        (1, "-7", "10 + 0 + 0 + 1 + 1", "2.4000"),
        (5, "3", "10 + 0 + 0 + 1 + 0", "2.2000"),
    ):
        me.edit(f"Predicted, row {row}", value)
        expect(me.formula(terms)).to_have_count(1)
        expect(me.figure("MAE")).to_have_text(mean)
    me.box("Predicted, row 4").fill("4")  # not yet sent when the next click leaves the page
    me.go("RMSE")
    expect(me.figure("MAE")).to_have_text("2.0000")
    me.page.wait_for_function("() => document.querySelector('.js-plotly-plot')?.data?.[0].y.join() === '1,0,0,0,0'")
    me.box("Predicted, row 1").fill("4")
    me.page.keyboard.press("Enter")
    me.page.wait_for_function("() => !document.querySelector('[data-pending]')")
    me.paint()
    me.page.reload()
    expect(me.figure("MAE")).to_have_text("0.2000")
    me.press("Reset")
    expect(me.figure("RMSE")).to_have_text("1.1832")


def test_settings_and_cases_belong_to_their_lesson(visit):
    me = visit("mrr")
    me.press("Only the top item is shown")
    expect(me.figure("RR@1")).to_have_text("0.0000")
    me.page.get_by_role("link", name="Next: Normalised").click()
    expect(me.figure("NDCG")).to_have_text("0.9522")
    me.select("Gain", "2^rating - 1 (exponential)")
    me.edit("Cut-off k", "1")
    me.go("MRR")
    me.press("Reset")
    me.go("NDCG")
    expect(me.figure("NDCG@1")).to_have_text("0.3237")  # 7 / (2^4.5 - 1)
    me.go("RMSE")
    me.press("The two metrics disagree")
    expect(me.figure("MAE")).to_have_text("0.6000")


def test_a_saved_file_opens_on_its_own_page(visit):
    me = visit("precision?list=RNRNN&k=2")
    me.press("Share")
    saved = me.download("Save as a file")
    you = visit("mae")
    you.press("Share")
    you.upload("Open a saved example", saved)
    expect(you.page).to_have_title("Precision and MAP · RecSys Lab")
    expect(you.figure("Precision@2")).to_have_text("0.5000")
    you.press("Share")
    you.upload("Open a saved example", CASES / "format-1" / "ranking.json")
    expect(you.figure("AP@2")).to_have_text("0.5000")
    expect(you.figure("MAP@2")).to_have_text("1.0000")
    you.go("RMSE")
    you.press("Share")
    you.upload("Open a saved example", CASES / "format-1" / "ranking.json")
    expect(you.figure("NDCG@2")).to_have_text("0.2750")


def test_an_export_has_the_last_edit_can_be_copied_and_fits_the_paper(visit, tmp_path):
    me = visit("ndcg")
    with me.rerun():
        me.text("Export this calculation").click()
    title = "Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb"
    me.box("Item, row 2").fill(title)
    source = me.download("Download LaTeX").read_text()
    assert title in source
    assert compiles(source, tmp_path)
    assert me.copied("Copy LaTeX").strip() == source.strip()


def test_a_textbook_problem_shows_its_answers(visit):
    """The other problems are opened without a browser. This one has the longest link."""
    problem = max(TEXTBOOK, key=lambda problem: len(urlencode(problem["link"])))
    me = visit(f"{problem['page']}?{urlencode(problem['link'])}")
    for wanted in problem["shows"].values():
        expect(me.page.locator(f".st-key-lesson-{problem['page']}")).to_contain_text(wanted)


def test_two_lists_stand_side_by_side(visit):
    me = visit("precision?list=One: RNRNN%0ATwo: NRNNR")
    left, right = (me.box(f"Actual, row 1, {name}").bounding_box() for name in ("One", "Two"))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)
    me.edit("Actual, row 1, Two", "R")
    expect(me.text("Two: Precision = 0.6")).to_be_visible()
    expect(me.figure("Mean precision")).to_have_text("0.5000")


def test_the_back_button_leaves_the_page_and_keeps_the_edits(visit):
    me = visit("rmse")
    me.go("MAE")
    for value, mean in (("4", "0.6000"), ("5", "0.8000")):
        me.edit("Predicted, row 2", value)
        expect(me.figure("MAE")).to_have_text(mean)
    me.page.go_back()
    expect(me.page.get_by_role("heading", name="Root mean squared error")).to_be_visible()
    expect(me.figure("MAE")).to_have_text("0.8000")


def test_the_menu_on_a_phone_closes_on_the_new_page(visit):
    me = visit("mae", **PHONE)
    me.page.get_by_test_id("stExpandSidebarButton").tap()
    me.go("ERR")
    expect(me.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_a_link_restores_the_lesson_on_a_fresh_server(visit):
    me = visit("ndcg")
    me.edit("Item, row 1", "Tom & Jerry")
    me.edit("Actual, row 1", "0")
    me.select("Discount", "1 / log2(rank + 1)")
    expect(me.figure("NDCG")).to_have_text("0.7499")  # 7.9724 / 10.6312
    me.settle()
    table = me.page.locator(".st-key-working-ndcg ol").inner_text()
    me.press("Share")
    expect(me.text("only from this computer")).to_be_visible()
    expect(me.page.get_by_alt_text("QR code of the link")).to_be_visible()
    link = urlsplit(me.copied("Copy the link"))
    with serving() as (fresh, _):
        you = visit(f"{link.path[1:]}?{link.query}", at=fresh)
        expect(you.figure("NDCG")).to_have_text("0.7499")
        assert you.page.locator(".st-key-working-ndcg ol").inner_text() == table
        expect(you.box("Item, row 1")).to_have_value("Tom & Jerry")


def test_a_large_example_with_awkward_labels_is_opened_and_saved_as_a_file(visit, write):
    rows = [[None, f"{AWKWARD[n % len(AWKWARD)]} {n**5}", n / 7, n % 11 / 2] for n in range(200)]
    table = Ranked.read({"table": rows})
    me = visit("mae")
    me.press("Share")
    me.upload("Open a saved example", write(links.to_file("ndcg", [table]), "example.json"))
    expect(me.text("too large for the address bar")).to_be_visible()
    with me.rerun():
        me.text("Export this calculation").click()
    for label in AWKWARD:
        expect(me.table("NDCG, row by row")).to_contain_text(label)
    me.go("ERR")
    me.press("Share")
    assert links.to_file("", [table]).split(b'"examples": ')[1][:-3] in me.download("Save as a file").read_bytes()


def test_the_presenter_switch_is_kept_in_the_link(visit):
    me = visit("rmse")
    with me.rerun():
        me.text("Presenter").click()
    expect(me.figure("RMSE")).to_have_text("?")
    you = visit(me.address())
    expect(you.page.get_by_text("How to read the result")).to_have_count(0)
    for _ in range(3):
        expect(you.figure("RMSE")).to_have_text("?")
        you.press("Next step")
    expect(you.figure("RMSE")).to_have_text("1.1832")
    expect(you.page.locator(".js-plotly-plot")).to_have_count(0)
    you.press("Show more")
    expect(you.page.locator(".js-plotly-plot")).to_be_visible()
    assert "sqrt{35}" in you.page.content()
