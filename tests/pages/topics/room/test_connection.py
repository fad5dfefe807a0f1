"""The routes of /join on a real socket of 127.0.0.1, with the rooms of this process."""

import asyncio
import json
import socket
import threading
from contextlib import asynccontextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from harness.links import query
from harness.phone import Phone
from pages.topics.room.hub import ROOMS
from pages.topics.room.phone import connection, routes
from recsys_core import limits
from tests.core.room.classroom import ANN, LECTURER, QUESTION

NEWS = json.dumps({"badge": ANN})
TOO_MANY_ACTIONS = [{"do": "answer", "activity": 1, "text": "1"}] * (limits.PHONE_ACTIONS + 1)


@pytest.fixture(scope="module")
def url():
    has_started = threading.Event()

    @asynccontextmanager
    async def lifespan(app):
        async with connection.passing_on_news():
            has_started.set()
            yield

    app = Starlette(routes=routes.ROUTES, middleware=routes.MIDDLEWARE, lifespan=lifespan)
    server = uvicorn.Server(uvicorn.Config(app, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        thread = threading.Thread(target=server.run, args=([listening],))
        thread.start()
        assert has_started.wait(60)
        yield f"http://127.0.0.1:{listening.getsockname()[1]}"
        server.should_exit = True
        thread.join()


def opened(url, room, origin):
    return connect(f"{url.replace('http', 'ws')}/join/socket?code={room.code}", origin=origin, proxy=None)


def closing_code(phone):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            phone.recv(timeout=60)
    return closed.value.rcvd.code


def test_a_phone_is_told_of_a_question_a_reveal_and_the_end_without_asking(url, served):
    async def take_part():
        async with Phone(url, served.code.lower(), ANN) as phone:
            served.ask(LECTURER, QUESTION)
            await phone.wait_for("answer-1")
            await phone.act(do="answer", activity=1, text="2.24")
            served.reveal(LECTURER)
            await phone.wait_for("won")
            ROOMS.close(served, LECTURER)
            await phone.receive()
            return phone.reply

    assert list(asyncio.run(take_part())) == ["refusal"]


@pytest.mark.parametrize("origin", [None, "null", "http://localhost", "http://127.0.0.1:1"])
def test_a_page_from_elsewhere_cannot_connect(url, served, origin):
    with pytest.raises(InvalidStatus, match="403"):
        opened(url, served, origin)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (NEWS + " " * limits.PHONE_MESSAGE_CHARACTERS, 1009),
        ("not JSON", 1007),
        (NEWS.encode(), 1007),
        (json.dumps({"badge": "short"}), 1007),
        (json.dumps({"badge": ANN, "batch": {"visit": "", "sender": "a", "actions": TOO_MANY_ACTIONS}}), 1007),
    ],
    ids=["too long", "not JSON", "bytes", "no badge", "too many actions"],
)
def test_a_message_that_our_page_would_not_send_ends_the_connection_and_takes_no_seat(url, served, message, code):
    with opened(url, served, url) as phone:
        phone.send(message)
        assert closing_code(phone) == code
    assert served.is_empty


def test_a_phone_that_sends_too_fast_is_disconnected_and_may_come_back(url, served, monkeypatch):
    monkeypatch.setattr(limits, "PHONE_MESSAGES", 3)
    monkeypatch.setattr(connection, "RATE_SECONDS", 3600)
    for _ in range(2):
        with opened(url, served, url) as phone:
            for _ in range(3):
                phone.send(NEWS)
                phone.recv(timeout=60)
            phone.send(NEWS)
            assert closing_code(phone) == 1013


def test_a_silent_phone_is_disconnected(url, served, monkeypatch):
    monkeypatch.setattr(connection, "LONGEST_SILENCE", 0.01)
    with opened(url, served, url) as phone:
        assert closing_code(phone) == 1001


def test_the_number_of_phones_is_bounded(url, served, monkeypatch):
    with opened(url, served, url):
        monkeypatch.setattr(limits, "PHONES", 1)
        with pytest.raises(InvalidStatus, match="403"):
            opened(url, served, url)


@pytest.mark.parametrize(
    ("path", "leads_to"),
    [
        ("/room?code=BCDFGH", "join?code=BCDFGH"),
        ("/room?present=1&code=bcd+fgh%0D%0A%26x", "join?code=bcd+fgh%0D%0A%26x"),
        ("/room", None),
        (f"/room?code=BCDFGH&{query(room={'items': 'Tea'})}", None),  # the lecturer's own list must open
    ],
)
def test_the_address_of_a_room_leads_a_student_to_the_light_page(url, path, leads_to):
    browser = HTTPConnection(urlsplit(url).netloc)
    browser.request("GET", path)
    assert browser.getresponse().getheader("location") == leads_to
    browser.close()
