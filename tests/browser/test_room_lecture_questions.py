"""A multiple-choice question from a lecture, on the projector and on two phones."""

import time

import pandas as pd
from playwright.sync_api import expect

from harness.server import free_port, serving
from recsys_core.room.rooms import Rooms
from tests.browser.checks import assert_accessible
from tests.browser.rooms import joined, shows
from tests.core.room.classroom import CHOICE, LECTURER, ask_settled

NARROW_AND_DARK = {"viewport": {"width": 320, "height": 568}, "color_scheme": "dark"}
FITS_THE_WIDTH = "document.documentElement.scrollWidth <= visualViewport.width"


def store_room_with_question(folder, port):
    rooms = Rooms(time.time)
    rooms.keep_in(folder, port)
    ask_settled(rooms.open(LECTURER), CHOICE, "One <b>hit</b>", "rmse")
    rooms.store.close()


def test_a_class_taps_changes_its_mind_and_sees_the_bars_and_the_explanation(visit, tmp_path):
    port = free_port()
    store_room_with_question(tmp_path, port)
    with serving(port=port, data=tmp_path) as (url, _):
        lecturer = visit("room?present=1", at=url)
        lecturer.page.evaluate("badge => localStorage.setItem('recsys-lab-badge', badge)", LECTURER)
        lecturer.page.reload()
        shows(lecturer, "One <b>hit</b>")
        expect(lecturer.page.locator(".st-key-room-option-2 .katex .mfrac")).to_be_visible()
        ann, bob = joined(visit, lecturer, at=url), joined(visit, lecturer, at=url, **NARROW_AND_DARK)

        for phone, place, letter in ((ann, 0, "A"), (ann, 1, "B"), (bob, 2, "C")):
            phone.page.locator(".choices button").nth(place).tap()
            shows(phone, f"Sent: {letter}.")
        ann.page.reload()
        expect(ann.page.locator(".choices [aria-pressed=true] mfrac")).to_be_visible()
        expect(bob.page.locator(".choices [aria-pressed=true]")).to_have_text("C =None of <b>")
        shows(lecturer, "2 of 2 answered")
        for me in (lecturer, ann, bob):
            assert_accessible(me)
            assert "Reciprocal means" not in me.page.content()

        lecturer.page.keyboard.press("PageDown")
        expect(lecturer.page.locator(".lab-option-count b")).to_have_text(["0", "1", "1"])
        expect(lecturer.page.locator(".st-key-room-option-2-right")).to_be_visible()
        expect(ann.page.locator(".votes .green.chosen .letter")).to_have_text("B")
        expect(bob.page.locator(".votes .grey.chosen .letter")).to_have_text("C")
        for me in (lecturer, ann, bob):
            shows(me, "Reciprocal means")
            assert_accessible(me)
            assert me.page.evaluate(FITS_THE_WIDTH)
            assert "Private:" not in me.page.content()
        answers = pd.read_csv(lecturer.download("Download all answers"))
        assert answers[["typed", "is_correct"]].to_numpy().tolist() == [["B", True], ["C", False]]

        lecturer.page.keyboard.press("PageDown")
        lecturer.page.wait_for_url("**/rmse*")
        lecturer.settle()
