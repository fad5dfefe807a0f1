"""A visitor without a browser. It speaks Streamlit's protocol over a websocket, so sixty of them fit on one machine.

    async with Client(url, "ndcg") as client:
        seconds = await client.type_rating("4.5")

The client asks the server to rerun the page's script, or one fragment of it. The server answers with a message for
each element that it draws, and then with one that says the run has finished.
"""

import asyncio
import json
import re
import secrets
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Delta_pb2 import Delta
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

TIMEOUT_SECONDS = 120
ACTUAL_COLUMN = 2  # of a ranking lesson's table
ASK_AGAIN_SECONDS = 0.15  # these three are as in web/training/playback.js
ASK_AGAIN_WHILE_WAITING_SECONDS = 0.7
SHARE_PLAYED_BEFORE_ASKING = 0.6


@dataclass(frozen=True)
class Widget:
    id: str
    fragment: str  # the part of the page that runs again when the widget changes. Empty for the whole page


class PageView:
    """What a browser would know of the page, from the messages that the server has sent."""

    def __init__(self, query: str) -> None:
        self.query = query  # as it stands in the address bar
        self.script_hash = ""
        self.visit = ""  # the token that a board must send with its actions
        self.room_code = ""  # if the page is a room's projector
        self.texts: list[str] = []  # the Markdown and the alerts of the last run
        self.widgets: dict[str, Widget] = {}  # by label
        self.parts: dict[str, dict[str, Any]] = {}  # the tables, buttons and so on of every board, by name
        self.boards: dict[str, Widget] = {}  # the board that holds each part

    def shows(self, words: str) -> bool:
        return any(words in text for text in self.texts)

    def read(self, message: ForwardMsg) -> None:
        """Take note of one message from the server."""
        kind = message.WhichOneof("type")
        if kind == "new_session":  # a run begins
            self.texts = []
        elif kind == "navigation":
            self.script_hash = message.navigation.page_script_hash
        elif kind == "delta":
            self._read_element(message.delta)

    def _read_element(self, delta: Delta) -> None:
        kind = delta.new_element.WhichOneof("type")
        if kind is None:
            return
        element = getattr(delta.new_element, kind)
        is_error = kind == "alert" and element.format == element.ERROR
        if kind == "exception" or is_error:
            raise RuntimeError(f"the page failed: {element}")
        if kind in ("alert", "markdown"):
            self.texts.append(element.body)
        elif kind == "html":
            if code := re.search(r'aria-label="Room code">(\w+) (\w+)<', element.body):
                self.room_code = "".join(code.groups())
        elif kind == "bidi_component":
            self._read_board(Widget(element.id, delta.fragment_id), json.loads(element.json or element.mixed.json))
        elif getattr(element, "id", ""):
            self.widgets[getattr(element, "label", kind)] = Widget(element.id, delta.fragment_id)

    def _read_board(self, board: Widget, data: dict[str, Any]) -> None:
        self.visit = data.get("visit", self.visit)
        if snapshot := data.get("tab"):
            self.query = snapshot["address"]
        if "follows" in data:  # the invisible component that asks for a lesson's chart
            self.widgets["follower"] = board
        for part in data.get("parts", ()):
            self.parts[part["name"]] = part
            self.boards[part["name"]] = board


class Client:
    """One visit to one page. Entering it connects and waits for the page, and leaving it disconnects."""

    def __init__(self, url: str, page: str, query: str = "") -> None:
        self.view = PageView(query)
        self._url = url.replace("http", "ws") + "/_stcore/stream"
        self._page = page
        self._actions_sent = 0

    async def __aenter__(self) -> Self:
        self._socket = await connect(
            self._url, max_size=None, proxy=None, open_timeout=TIMEOUT_SECONDS, ping_interval=None
        )
        await self._rerun()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    async def set_widget(self, label: str, **value: object) -> float:
        """Change a widget, as in `double_value=3`. Return the seconds until the page has been redrawn."""
        widget = self.view.widgets[label]
        return await self._rerun(widget.fragment, id=widget.id, **value)

    async def act(self, part: str, **action: object) -> float:
        """Send an action to the board that has this part. Return the seconds until it has been redrawn."""
        self._actions_sent += 1
        numbered = {"n": self._actions_sent, "part": part, **action}
        batch = {"visit": self.view.visit, "sender": "client", "actions": [numbered]}
        board = self.view.boards[part]
        return await self._rerun(board.fragment, id=board.id, json_value=json.dumps({"batch": batch}))

    async def type_rating(self, rating: str) -> float:
        """Type into the first row of a ranking lesson. Return the seconds until its calculation has been redrawn."""
        seconds = await self.act("table-0", do="cell", row="0", column=ACTUAL_COLUMN, text=rating)
        if not self.view.shows("{" + rating + "}"):
            raise RuntimeError(f"the formula does not have {rating}")
        return seconds

    async def ask_for_chart(self) -> float:
        """Ask for a lesson's chart, as a browser does once the reader has paused. Return the seconds that it takes."""
        return await self.set_widget("follower", json_value=json.dumps({"wanted": self._actions_sent}))

    async def refresh(self, part: str) -> dict[str, Any]:
        """Rerun the fragment that holds this part, as its timer would, and return the part."""
        await self._rerun(self.view.boards[part].fragment)
        return self.view.parts[part]

    async def compute_run(self, is_playing: bool = False) -> dict[str, Any]:
        """Ask for more of Training's run, as a browser does, until it has ended. Return its recording."""
        began = time.perf_counter()
        while True:
            player = self.view.parts["playback"]
            if player["problem"]:
                raise RuntimeError(player["problem"])
            recording: dict[str, Any] = player.get("recording", {})
            if recording.get("isFinished") and not player["isPlain"]:
                return recording
            delay = ASK_AGAIN_WHILE_WAITING_SECONDS if player["waiting"] else ASK_AGAIN_SECONDS
            if is_playing and recording:
                seconds_in_hand = recording["computed"] / recording["epochsASecond"] - (time.perf_counter() - began)
                delay = max(delay, SHARE_PLAYED_BEFORE_ASKING * seconds_in_hand)
            await asyncio.sleep(delay)
            await self.act("playback", do="press", button="more")

    async def wait_for_run(self) -> None:
        """Read messages until a run has finished. The server may have begun that run by itself."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                message = ForwardMsg.FromString(await self._socket.recv(decode=False))
                self.view.read(message)
                is_interrupted = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
                if message.HasField("script_finished") and not is_interrupted:
                    return

    async def _rerun(self, fragment: str = "", **widget_state: Any) -> float:
        """Ask for a run, perhaps with one widget's new state. Return the seconds until it has finished."""
        began = time.perf_counter()
        request = BackMsg()
        run = request.rerun_script
        run.page_name = self._page
        run.page_script_hash = self.view.script_hash
        run.query_string = self.view.query
        run.fragment_id = fragment
        if widget_state:
            run.widget_states.widgets.add(**widget_state)
        await self._socket.send(request.SerializeToString())
        await self.wait_for_run()
        return time.perf_counter() - began


async def ask_question(stack: AsyncExitStack, url: str) -> Client:
    """Open a room, send it the question of the lesson on RMSE, and return the lecturer."""
    lecturer = await stack.enter_async_context(Client(url, "rmse", "present=1"))
    await lecturer.act("steps", do="press", button="ask")
    await lecturer.act("badge", do="hello", badge=secrets.token_hex(16))
    await lecturer.act("steps", do="press", button="next-send")
    return lecturer
