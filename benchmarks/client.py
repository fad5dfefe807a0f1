"""A visitor without a browser: it speaks Streamlit's protocol, so that sixty of them fit on one machine."""

import asyncio
import json
import time
from typing import Any, Self

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

TIMEOUT = 120


class Client:
    def __init__(self, url: str, page: str, query: str = "") -> None:
        self._url, self._page, self._query = url.replace("http", "ws") + "/_stcore/stream", page, query
        self._widgets: dict[str, tuple[str, str]] = {}  # by label or type: the id, and its fragment
        self._timer: tuple[float, str] | None = None
        self._asked: tuple[float, str] | None = None
        self._page_hash = self._visit = ""
        self._actions = 0
        self._said: list[str] = []
        self.boards: dict[str, tuple[str, str, dict[str, Any]]] = {}  # by a part's name: the id, the fragment, the part

    async def __aenter__(self) -> Self:
        self._socket = await connect(self._url, max_size=None, proxy=None, open_timeout=TIMEOUT, ping_interval=None)
        await self._rerun()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._socket.close()

    async def set(self, widget: str, **value: Any) -> float:
        """Seconds until the page has been redrawn in full."""
        began, (widget_id, fragment) = time.perf_counter(), self._widgets[widget]
        await self._rerun(fragment, id=widget_id, **value)
        return time.perf_counter() - began

    async def type(self, rating: str) -> float:
        """Into the first row of a lesson's table. Seconds until the table and the working have been redrawn."""
        self._actions += 1
        action = {"n": self._actions, "part": "table-0", "do": "cell", "row": "0", "column": 2, "text": rating}
        mail = {"visit": self._visit, "sender": "client", "actions": [action]}
        seconds = await self.set("board", json_value=json.dumps({"mail": mail}))
        if not any(f"{{{rating}}}" in words for words in self._said):
            raise RuntimeError(f"the formula does not have {rating}")
        return seconds

    async def act(self, part: str, **action: Any) -> None:
        """On the board that has this part."""
        self._actions += 1
        mail = {"visit": self._visit, "sender": "client", "actions": [{"n": self._actions, "part": part, **action}]}
        await self._rerun(self.boards[part][1], id=self.boards[part][0], json_value=json.dumps({"mail": mail}))

    async def refresh(self, part: str) -> dict[str, Any]:
        """As the timer of its fragment does."""
        await self._rerun(self.boards[part][1])
        return self.boards[part][2]

    async def woken(self) -> None:
        """Waits for the end of a run, which the server may have begun by itself."""
        async with asyncio.timeout(TIMEOUT):
            while not self._take(ForwardMsg.FromString(await self._socket.recv(decode=False))):
                pass

    @property
    def query(self) -> str:
        return self._query

    async def follow(self) -> float:
        """What a browser asks for once the reader has paused: the chart and the table of steps."""
        return await self.set("follower", json_value=json.dumps({"wanted": self._actions}))

    async def train(self) -> float:
        """Presses Train, and answers the page's timer as a browser does until the run has ended."""
        began = time.perf_counter()
        await self.set("Train", trigger_value=True)
        while self._timer:
            interval, fragment = self._timer
            await asyncio.sleep(interval - (time.perf_counter() - began) % interval)
            await self._rerun(fragment)
        if not any("Out of epochs" in words for words in self._said):
            raise RuntimeError(f"the run did not finish: {self._said}")
        return time.perf_counter() - began

    async def _rerun(self, fragment: str = "", **widget: Any) -> None:
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.query_string, state.fragment_id = self._page, self._query, fragment
        state.page_script_hash = self._page_hash
        if widget:
            state.widget_states.widgets.add(**widget)
        await self._socket.send(request.SerializeToString())
        await self.woken()

    def _take(self, message: ForwardMsg) -> bool:
        """Returns whether the run has ended."""
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self._asked, self._said = None, []
        elif kind == "navigation":
            self._page_hash = message.navigation.page_script_hash
        elif kind == "auto_rerun" and message.auto_rerun.interval < TIMEOUT:  # not the frame's idle timer
            self._asked = message.auto_rerun.interval, message.auto_rerun.fragment_id
        elif kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            self._timer = self._asked  # a run of the whole page ends any timer that it does not set again
        elif kind == "page_info_changed":
            self._query = message.page_info_changed.query_string
        elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
            element = getattr(message.delta.new_element, name)
            if name == "exception" or (name == "alert" and element.format == element.ERROR):
                raise RuntimeError(f"the page failed: {element}")
            if name in ("alert", "markdown"):
                self._said.append(element.body)
            if name == "bidi_component":
                data = json.loads(element.json or element.mixed.json)
                self.boards |= {p["name"]: (element.id, message.delta.fragment_id, p) for p in data.get("parts", ())}
                name, self._visit = "follower" if "follows" in data else "board", data.get("visit", self._visit)
            if getattr(element, "id", ""):
                self._widgets[getattr(element, "label", name)] = element.id, message.delta.fragment_id
        return kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
