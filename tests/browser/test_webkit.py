"""The app in Safari's engine. The values are worked out by hand."""

import pytest
from selenium.webdriver import ActionChains, Keys

from pages.topics import TOPICS
from tests.browser.checks import CLIPPED, CUT_OFF
from tests.browser.rooms import code_of, tap
from tests.browser.webkit import webkit
from tests.lessons import LESSONS, METHOD_LESSONS

STEPS = "[class*=st-key-working] ol > li"
RESULT = "[class*=st-key-working] ul > li strong"
TABLE_OF_STEPS = ".st-key-details .lab-table"

# Selenium warns of a deprecated call that its own class for WebKit makes.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")


@pytest.fixture(scope="module")
def me(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as visitor:
        yield visitor


def last_column(me):
    return me.texts(f"{TABLE_OF_STEPS} tbody td:last-child")


def open_export(me):
    """The table of steps is in the fold with the export."""
    me.click(me.find(".st-key-details summary"))
    me.find(TABLE_OF_STEPS)


def test_the_table_of_steps_follows_an_edit_and_a_presenters_steps(me, server):
    me.open(f"{server}/rmse")
    open_export(me)
    assert last_column(me) == ["1", "4", "0", "1", "1"]  # the squares of 4-3, 2-4, 3-3, 5-4 and 2-3

    me.edit("Predicted, row 1", "0")
    me.wait_for_text(RESULT, "1.7321")  # the root of 15 / 5
    assert last_column(me) == ["9", "4", "0", "1", "1"]

    me.click(me.find(".st-key-heading label"))  # the switch Presenter
    me.wait_for_text(RESULT, "?")
    me.settle()
    assert (me.texts(STEPS), last_column(me)) == ([], [])
    shown = 0
    while me.find_all("[data-do=next][aria-disabled=false]"):
        me.keys(Keys.PAGE_DOWN)
        shown += 1
        me.wait_until(lambda shown=shown: len(me.texts(STEPS)) == shown, f"step {shown}")
        me.settle()
    assert me.texts(RESULT)[0] == "1.7321"
    me.press("Show more")
    if not last_column(me):  # the fold closed while the result was hidden
        open_export(me)
    assert last_column(me) == ["9", "4", "0", "1", "1"]

    me.edit("Actual, row 2", "2")
    me.wait_for_text(RESULT, "1.4832")  # the root of 11 / 5
    assert last_column(me) == ["9", "0", "0", "1", "1"]


@pytest.mark.parametrize("page", TOPICS)
def test_every_page_opens_with_all_of_its_components_and_nothing_clipped(me, server, page):
    me.open(f"{server}/{'' if page == 'home' else page}")
    assert me.texts("h1") == [TOPICS[page].title]
    assert me.evaluate(CLIPPED) == []
    assert me.evaluate(CUT_OFF) == []


@pytest.mark.parametrize("page", [*LESSONS, *METHOD_LESSONS])
def test_every_lesson_can_be_presented(me, server, page):
    me.open(f"{server}/{page}?present=1")
    assert last_column(me) == []
    me.keys(Keys.PAGE_DOWN)
    me.wait_until(lambda: len(me.texts(STEPS)) == 1, "the first step")
    me.press("Show result")
    if me.find_all("[data-do=sides]"):
        me.press("Show more")
    open_export(me)
    assert last_column(me)


def test_a_row_can_be_dragged_to_another_rank_and_that_undone(me, server):
    me.open(f"{server}/mrr?list=NNR")
    last, first = (me.find(f"[aria-label='Move row {row}']") for row in (3, 1))
    ActionChains(me.driver).click_and_hold(last).move_to_element(first).release().perform()
    me.wait_for_text(RESULT, "1.0000")
    assert me.evaluate("() => getSelection().toString()") == ""
    me.press("Undo")
    me.wait_for_text(RESULT, "0.3333")


def test_a_training_run_plays_to_its_end(me, server):
    me.open(f"{server}/train")
    me.wait_until(lambda: me.find_all(".scores .cell"), "the scores")
    me.click(me.find("[data-do=next-play]"))
    me.wait_for_text(".counter b", "120 of 120")
    me.wait_for_text(".quality .reading", "1.000")


def test_a_student_takes_part_in_a_room_to_its_end(me, server, visit):
    lecturer = visit("rmse?present=1")
    tap(lecturer, "Ask the room")
    tap(lecturer, "Send to the phones")
    me.driver.get(f"{server}/join")
    me.click(me.find("#door:not([hidden]) input"))
    me.keys(code_of(lecturer), Keys.ENTER)
    me.click(me.find("[data-part=answer-1] input"))
    me.keys("1,18", Keys.ENTER)
    me.wait_for_text("main", "Sent: 1,18")
    tap(lecturer, "Reveal")
    me.wait_for_text("main", "Correct. You answered 1,18")
    me.click(me.find("summary"))
    numerator, denominator = me.find("mfrac").find_elements("xpath", "*")
    assert numerator.rect["y"] < denominator.rect["y"]  # so it is drawn as a fraction

    tap(lecturer, "Rate films")
    tap(lecturer, "Start rating")
    for place, stars in enumerate((5, 4, 1, 2, 3), start=1):
        me.click(me.find(f".ballot > :nth-child({place}) [value='{stars}']"))
    me.wait_for_text("main", "You have rated 5 items")
    tap(lecturer, "Show results")
    me.wait_for_text("main", "Your NDCG is")
    tap(lecturer, "Close the room")
    lecturer.page.get_by_role("button", name="Close it and delete its data").press("Enter")
    me.wait_for_text("#refusal", "has been closed")
