"""A double click or a double tap acts once, except on a button that is made to be pressed again and again."""

import pytest
from playwright.sync_api import expect

from harness.browser import PHONE, centre

THREE_LISTS = "ndcg?list=A: 3 2%0AB: 1 4%0AC: 5 4"


def button(me, name):
    return me.page.get_by_role("button", name=name).first


def count_lists(me):
    me.settle()
    return me.page.locator(".choices tbody tr").count()


def test_a_double_click_adds_removes_or_toggles_once_but_undoes_or_steps_twice(visit):
    me = visit(THREE_LISTS)
    button(me, "Add a list").dblclick()
    assert count_lists(me) == 4
    button(me, "Add a list").click()
    assert count_lists(me) == 5
    button(me, "Remove the list").dblclick(delay=150)
    assert count_lists(me) == 4
    button(me, "Undo").dblclick()  # back to five lists, and then to four
    assert count_lists(me) == 4

    button(me, "More settings").dblclick()
    expect(button(me, "More settings")).to_have_attribute("aria-expanded", "true")

    me.text("Presenter").dblclick()
    button(me, "Next step").wait_for()
    me.settle()
    button(me, "Next step").dblclick()
    expect(me.page.locator("[class*=st-key-working] ol > li")).to_have_count(2)


def test_a_double_tap_adds_or_removes_one_list(visit):
    me = visit(THREE_LISTS, **PHONE)
    touch = me.page.context.new_cdp_session(me.page)
    for name, expected in (("Add a list", 4), ("Remove the list", 3)):
        button(me, name).evaluate("button => button.scrollIntoView({block: 'center'})")
        me.paint()
        x, y = centre(button(me, name))
        now = me.page.evaluate("Date.now() / 1000")
        # Each touch carries its time, so that the two are a double tap however busy the computer is.
        for start in (now, now + 0.2):
            finger = [{"x": x, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger, "timestamp": start})
            touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": start + 0.05})
        assert count_lists(me) == expected


def test_a_checkbox_toggles_once(visit):
    me = visit("beyond")
    checkbox = me.page.locator(".rows").get_by_role("checkbox").first
    was_checked = checkbox.is_checked()
    checkbox.dblclick()
    me.settle()
    assert checkbox.is_checked() != was_checked


@pytest.mark.parametrize(
    ("page", "name"),
    [("noise", "Resample once"), ("xclimf?case=shared", "Next update"), ("practice", "Next exercise")],
)
def test_a_button_that_is_made_to_be_repeated_gets_both_clicks(visit, page, name):
    me = visit(page)
    repeatable = button(me, name)
    repeatable.evaluate("button => { window.clicks = 0; button.addEventListener('click', () => window.clicks++) }")
    repeatable.dblclick()
    assert me.page.evaluate("window.clicks") == 2
