"""Each lecture that comes with the app, presented from its title to its last entry with a clicker alone."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pages.kit.lecture import preparing
from pages.kit.lecture.tour import TITLE_SLIDE
from pages.topics import TOPICS
from pages.topics.lecture.opening import ready_made
from recsys_core.lecture import file
from tests.browser.checks import BROKEN

COMPLAINTS = f"{BROKEN}, [data-testid=stAlertContentWarning], [data-testid=stAlertContentError]"
MOST_PRESSES = 12  # on one entry: for each of its steps, and then to leave it


def shown_index(me):
    """Return the index of the entry that is being presented."""
    return int(me.page.get_by_role("combobox", name="Entry", exact=True).input_value())


def click_through_entry(me):
    """Press PageDown until another entry is shown, and check the page after each press."""
    index = shown_index(me)
    for _ in range(MOST_PRESSES):
        with me.rerun():
            me.page.keyboard.press("PageDown")
        assert me.page.locator(COMPLAINTS).all_inner_texts() == []
        if shown_index(me) != index:
            return


@pytest.mark.parametrize("name", ready_made())
def test_page_down_reaches_each_entry_in_order(visit, name):
    lecture = preparing.prepare(file.read(ready_made()[name]), list(TOPICS.values())).lecture
    me = visit(f"lecture?open={name}")
    me.page.get_by_role("button", name="Present", exact=True).click()
    expect(me.page.get_by_role("heading", level=1)).to_have_text(lecture.title)
    me.settle()
    assert shown_index(me) == TITLE_SLIDE

    for index, entry in enumerate(lecture.entries):
        click_through_entry(me)
        assert shown_index(me) == index
        expect(me.page.get_by_role("heading", level=1)).to_have_text(entry.title)
        is_example = entry.link and not entry.question
        assert urlsplit(me.page.url).path == (urlsplit(entry.link).path if is_example else "/lecture")
