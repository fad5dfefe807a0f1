"""The server is killed in the middle of each activity of a room. Nobody reloads, and no confirmed answer is lost."""

from contextlib import ExitStack

import pandas as pd
import pytest
from playwright.sync_api import expect

from harness.server import free_port, serving
from recsys_core import limits
from tests.browser.rooms import code_of, give_stars, joined, shows, tap


class Server:
    """A server that comes back on the same port, with the same folder."""

    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.running = ExitStack()

    def start(self):
        self.url, _ = self.running.enter_context(serving(port=self.port, data=self.folder))

    def kill(self):
        self.running.close()

    def start_for(self, lecturer):
        with lecturer.reconnection():
            self.start()
        expect(lecturer.page.locator(".lab-code")).to_be_visible()
        lecturer.settle()


@pytest.fixture
def own(tmp_path):
    server = Server(tmp_path / "data")
    yield server
    server.kill()


def answer(phone, text):
    phone.box("RMSE").fill(text)
    tap(phone, "Send")


def test_a_question_survives_a_crash_while_it_is_checked_answered_and_revealed(visit, own):
    own.start()
    lecturer = visit("rmse?present=1", at=own.url)
    tap(lecturer, "Ask the room")
    code = code_of(lecturer)
    ann, bob, cy = (joined(visit, lecturer, at=own.url) for _ in range(3))
    own.kill()
    own.start_for(lecturer)
    tap(lecturer, "Send to the phones")

    answer(ann, "1.18")  # the RMSE is the root of 1.4
    shows(ann, "Sent: 1.18")
    expect(bob.box("RMSE")).to_be_visible()
    expect(cy.box("RMSE")).to_be_visible()
    own.kill()
    answer(bob, "1.4")  # while the server is away
    expect(bob.page.locator("#offline")).to_be_visible()
    own.start_for(lecturer)
    shows(lecturer, "2 of 3 answered")
    shows(bob, "Sent: 1.4")
    expect(bob.page.locator("#offline")).to_be_hidden()

    cy.page.context.set_offline(True)
    own.kill()  # which also ends the websocket that Cy has open
    answer(cy, "1.2")
    own.start_for(lecturer)
    tap(lecturer, "Reveal")
    expect(ann.page.locator("[data-part=won]")).to_be_visible()
    shows(lecturer, "Download all answers")  # Streamlit fetches a button's script when it first draws one
    own.kill()
    own.start_for(lecturer)
    cy.page.context.set_offline(False)
    expect(cy.page.locator("[data-part=late]")).to_contain_text("1.2")
    expect(cy.page.locator("main")).not_to_contain_text("did not answer")
    shows(lecturer, "1 left out the square root")
    assert code_of(lecturer) == code
    assert pd.read_csv(lecturer.download("Download all answers"))["answer"].tolist() == [1.18, 1.4]

    tap(lecturer, "Back to RMSE")
    expect(lecturer.box("Actual, row 1")).to_be_visible()
    lecturer.settle()
    assert "/rmse" in lecturer.page.url  # so Ask the room was not pressed a second time


def test_ratings_survive_a_crash_while_they_are_collected_and_after_the_results(visit, own):
    items = ["Tea", "Coffee", "Milk", "Juice", "Water"]
    own.start()
    lecturer = visit("room", at=own.url)
    for button in ("Open a room", "Rate films"):
        tap(lecturer, button)
    lecturer.box("Items to rate, one on each line").fill("\n".join(items))
    tap(lecturer, "Start rating")
    phone = joined(visit, lecturer, at=own.url)
    give_stars(phone, "Tea", 5)
    give_stars(phone, "Coffee", 4)
    shows(phone, "You have rated 2 items")

    own.kill()
    for _ in range(limits.PHONE_ACTIONS):  # so that the ratings do not fit into one message
        give_stars(phone, "Milk", 1)
    for item, stars in zip(items[2:], (3, 2, 1)):
        give_stars(phone, item, stars)
    address = phone.page.url
    phone.page.goto("about:blank")  # the phone puts the page away, with its ratings unsent
    own.start_for(lecturer)
    phone.open(address)
    shows(phone, "You have rated 5 items")
    assert pd.read_csv(lecturer.download("Download the ratings"))["rating"].tolist() == [5, 4, 3, 2, 1]

    tap(lecturer, "Show results")
    scores = phone.table("Your scores").inner_text()
    own.kill()
    own.start_for(lecturer)
    phone.page.reload()
    assert phone.table("Your scores").inner_text() == scores

    tap(lecturer, "Close the room")
    lecturer.page.get_by_role("button", name="Close it and delete its data").press("Enter")
    shows(phone, "has been closed")
    assert not any(b"Coffee" in path.read_bytes() for path in own.folder.iterdir())


def test_the_projector_warns_only_if_the_room_cannot_be_stored(visit, own):
    own.folder.write_text("a file, where the folder should be")
    own.start()
    for options, warnings in (({"at": own.url}, 1), ({}, 0)):
        lecturer = visit("room", **options)
        tap(lecturer, "Open a room")
        shows(lecturer, "0 joined")
        expect(lecturer.page.locator(".st-key-door").get_by_role("alert")).to_have_count(warnings)
