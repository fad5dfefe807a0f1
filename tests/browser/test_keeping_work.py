"""What a reader has made survives a reload and a restart, and a copied address gives away only the example."""

from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness.server import free_port, serving
from tests.browser.relay import relaying
from tests.support import EXAMPLES

TEXTBOOK_LIST = "ndcg?list=3,2,3,0,1,2|3,2&k=5&gain=exponential&discount=trec"
# Labels that do not compress, so that no link holds the table. Its errors are 0, 1 and 2 in turn, so its MAE is 1.
LONG_TABLE = "\n".join(f"User {n**7 % 999_983} {n**5 % 99_991}\t{3 + n % 3}\t3" for n in range(198))


def reload(me):
    with me.rerun(), me.page.expect_websocket():
        me.page.reload()


def test_the_settings_behind_a_case_survive_a_reload(visit):
    me = visit(TEXTBOOK_LIST)
    me.press("Add 100 to every prediction")
    reload(me)
    expect(me.figure("NDCG")).to_have_text("0.9522")
    me.press("Back to my table")
    expect(me.figure("NDCG@5")).to_have_text("0.7358")


@pytest.mark.parametrize("then", ["reload", "edit a second case"])
def test_earlier_table_has_the_typed_table_and_its_settings(visit, then):
    me = visit("ndcg")
    me.edit("Item, row 1", "Mine")
    me.edit("Cut-off k", "2")
    me.press("Add 100 to every prediction")
    me.edit("Actual, row 1", "1")
    if then == "reload":
        reload(me)
    else:
        me.press("Worst order")
        me.edit("Actual, row 1", "2")
    me.press("Earlier table")
    assert me.column("Item")[0] == "Mine"
    expect(me.figure("NDCG@2")).to_have_text("0.8333")  # (3 + 4.5) / (4.5 + 4.5)
    me.press("Earlier table")  # the first edited case is kept too
    assert (me.column("Predicted")[0], me.column("Actual")[0]) == ("104.5", "1")


def test_a_title_survives_a_reload_on_another_page(visit):
    me = visit("rmse")
    me.press("Share")
    me.page.get_by_label("Your own title").fill("Week 3")
    with me.rerun():
        me.page.keyboard.press("Enter")
    with me.rerun():
        me.page.keyboard.press("Escape")
    me.go("MAE")
    reload(me)
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Mean absolute error (MAE)")
    me.go("RMSE")
    expect(me.page.get_by_role("heading", level=1)).to_have_text("Week 3")


def test_a_copied_address_shows_the_example_and_says_nothing_of_the_senders_files(visit):
    me = visit("data")
    me.upload("Ratings file", EXAMPLES / "survey.csv")
    me.go("MAE")
    me.edit("Actual, row 1", "0")
    friend = visit(me.address())
    expect(friend.figure("MAE")).to_have_text("1.6000")
    expect(friend.page.get_by_test_id("stAlert")).to_have_count(0)
    reload(me)
    expect(me.text("Your uploaded files are gone")).to_be_visible()


def test_a_table_too_long_for_a_link_survives_a_reload_and_a_restart(visit):
    port = free_port()
    with ExitStack() as server:
        url, _ = server.enter_context(serving(port=port))
        me = visit("mae", at=url)
        me.paste("User, row 1", LONG_TABLE)
        reload(me)
        assert len(me.column("User")) == 198
        expect(me.page.get_by_test_id("stAlert")).to_have_count(0)

        friend = visit(me.address(), at=url)
        expect(friend.text("too large for this address")).to_be_visible()

        me.press("Remove row 198")
        server.close()
        me.box("Predicted, row 197").fill("5")  # typed while the server is away. Its error was 1, and is now 2
        me.page.keyboard.press("Enter")
        with me.reconnection():
            server.enter_context(serving(port=port))
        expect(me.figure("MAE")).to_have_text("1.0000")  # (198 - 2 + 1) / 197
        assert me.column("Predicted")[-3:] == ["5", "3", "5"]


def test_another_link_in_the_same_tab_starts_afresh_and_back_returns_to_the_work(visit, server):
    me = visit(TEXTBOOK_LIST)
    me.press("Add 100 to every prediction")
    me.address()
    with me.rerun(), me.page.expect_websocket():
        me.page.goto(f"{server}/ndcg?case=swap")
    me.press("Back to my table")
    expect(me.figure("NDCG")).to_have_text("0.9522")
    me.page.go_back()
    expect(me.box("Predicted, row 1")).to_have_value("104.5")
    me.settle()
    me.press("Back to my table")
    expect(me.figure("NDCG@5")).to_have_text("0.7358")


def test_where_storage_is_forbidden_the_address_still_keeps_the_table(visit):
    me = visit("mae")
    me.page.add_init_script("Object.defineProperty(window, 'sessionStorage', {get() { throw Error('forbidden') }})")
    reload(me)
    me.edit("Actual, row 1", "0")
    me.address()
    reload(me)
    expect(me.figure("MAE")).to_have_text("1.6000")


def test_the_back_button_returns_to_the_latest_work_after_another_link_has_used_the_same_address(visit, server):
    me = visit("rmse")
    me.paste("User, row 1", LONG_TABLE)
    me.go("NDCG")  # whose address is a bare /ndcg, since the long table is not in it
    with me.rerun(), me.page.expect_websocket():
        me.page.goto(f"{server}/ndcg?list=RNR")
    me.press("Reset")
    me.address()
    me.page.evaluate("history.go(-2)")
    expect(me.box("User, row 198")).to_be_attached()


def test_a_frame_keeps_its_work_when_the_course_page_is_reloaded(visit, server):
    page = visit("mae").page
    frame = f'<iframe src="{server}/mae?embed=true" width="800" height="800"></iframe>'
    page.route(f"{server}/course", lambda route: route.fulfill(body=frame, content_type="text/html"))
    page.goto(f"{server}/course")
    cell = page.frame_locator("iframe").get_by_role("textbox", name="Actual, row 1", exact=True)
    result = page.frame_locator("iframe").locator("[class*=st-key-working] ul > li strong").first
    cell.fill("0")
    cell.press("Enter")
    expect(result).to_have_text("1.6000")
    page.reload()
    expect(cell).to_have_value("0")
    expect(result).to_have_text("1.6000")


def test_a_reload_straight_after_typing_keeps_the_cell_with_or_without_enter(visit):
    me = visit("mae")
    me.box("Actual, row 1").fill("0")
    reload(me)
    expect(me.figure("MAE")).to_have_text("1.6000")
    me.box("Actual, row 2").fill("2")
    me.page.keyboard.press("Enter")
    reload(me)
    expect(me.figure("MAE")).to_have_text("1.2000")


def test_edits_that_a_stalled_server_never_heard_survive_a_reload(visit, server):
    port = free_port()
    with ExitStack() as line:
        me = visit("mae", at=line.enter_context(relaying(port, urlsplit(server).port)))
        me.press("Remove row 2")
        line.close()
        me.box("Predicted, row 2").fill("0")
        me.page.keyboard.press("Enter")
        me.box("Actual, row 1").fill("0")  # and no Enter
        me.page.route("**/_stcore/health", lambda route: route.abort())  # so that it cannot reconnect first
        line.enter_context(relaying(port, urlsplit(server).port))
        me.page.goto("about:blank")
        me.page.unroute("**/_stcore/health")
        me.page.go_back()
        expect(me.figure("MAE")).to_have_text("2.2500")  # (4 + 3 + 1 + 1) / 4
