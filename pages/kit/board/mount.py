"""Puts a board on the page, and hands each of the reader's actions to the part that it came from.

The browser numbers its actions and sends all that have not been confirmed. Each is applied here once, in order, so
typing that outruns the server loses nothing, and Undo takes back one action however they were batched.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from pydantic import BaseModel, Field, ValidationError
from streamlit.components.v1 import declare_component

from pages.kit.board.asking import Ambiguous
from pages.kit.session import address, visit
from recsys_core import InputError, limits

WEB = Path(__file__).with_name("web")
ANSWERS = "readings"  # the part that holds the choices of a question


class Action(BaseModel):
    n: int = 0
    part: str = ""
    do: str
    row: str = ""
    column: int = Field(0, ge=0)
    text: str = ""
    place: int = Field(0, ge=0)
    order: list[str] = []  # the rows, as they stood on screen
    gesture: str = ""
    answers: list[str] = []  # to the questions that this action has raised


class Mail(BaseModel):
    visit: str
    sender: str
    actions: list[Action]


@dataclass(frozen=True)
class Part:
    """`act` may be called several times between two draws, so it reads the state afresh.

    It may raise InputError, or call `tell`.
    """

    type: str  # a key of PART_TYPES in web/parts.js
    name: str
    data: dict[str, Any]
    act: Callable[[Action], None] | None = None


@dataclass
class Heard:
    """The last action that was applied, and what there is to say of it."""

    sender: str = ""
    n: int = 0
    part: str = ""
    problem: str = ""
    remark: str = ""


@dataclass
class Waiting:
    """An action that could mean several things, and the question about it. Any other action drops the question."""

    action: Action | None = None
    question: str = ""
    choices: Sequence[str] = ()

    def shown_among(self, parts: Sequence[Part]) -> list[Part]:
        """Return the parts, with the question and its choices after the part that raised it."""
        names = [part.name for part in parts]
        if not self.action or self.action.part not in names:
            return list(parts)
        labels = {str(n): choice for n, choice in enumerate(self.choices)} | {"cancel": "Cancel"}
        buttons = [
            {"do": key, "label": label, "tip": "", "pressed": None, "disabled": False} for key, label in labels.items()
        ]
        question = Part("notes", "which-reading", {"notes": [("warning", self.question)]})
        answers = Part("buttons", ANSWERS, {"label": "", "look": ANSWERS, "buttons": buttons})
        after = names.index(self.action.part) + 1
        return [*parts[:after], question, answers, *parts[after:]]

    def resolve(self, received: Action) -> Action | None:
        """Drop the question, and return the action to apply. For a choice, that is the waiting one with its answer."""
        waiting, self.action = self.action, None
        if received.part != ANSWERS:
            return received
        answer = {str(n): choice for n, choice in enumerate(self.choices)}.get(received.do)
        if waiting is None or answer is None:
            return None
        return waiting.model_copy(update={"answers": [*waiting.answers, answer]})


def show(name: str, parts: Sequence[Part], version: str = "", act: Callable[[Action], None] | None = None) -> None:
    """A board with a `version` has a follower, and keeps the address bar up to date until that has caught up.

    `act` takes the actions that no part does, also those of a part that has gone.
    """
    visit.travel()
    key, heard = f"board-{name}", visit.memory(Heard, name)
    waiting = visit.memory(Waiting, name)
    drawn = [{"type": part.type, "name": part.name, **part.data} for part in waiting.shown_among(parts)]
    data = {"visit": visit.current().token, "heard": dict(vars(heard)), "parts": drawn, "version": version}
    if version:
        data["address"] = urlencode(address.wanted()[0])
    _component()(
        key=key, data=data, on_mail_change=lambda: _apply(st.session_state[key].get("mail"), parts, heard, waiting, act)
    )
    heard.problem = heard.remark = ""  # they are shown once


def tell(remark: str) -> None:
    """What an action has done that the reader might not expect."""
    visit.memory(list, "remarks").append(remark)


def follower(version: str) -> None:
    """Draws nothing. When the reader pauses and the board has another `version`, it reruns its own fragment."""
    address.write()  # this redraws Streamlit's whole frame, which an edit should not wait for
    _component()(key="follower", data={"follows": version}, on_wanted_change=lambda: None)


def _apply(
    received: object, parts: Sequence[Part], heard: Heard, waiting: Waiting, rest: Callable[[Action], None] | None
) -> None:
    try:
        mail = Mail.model_validate(received)
    except ValidationError:
        return
    if mail.visit != visit.current().token:  # meant for a visit that has ended; the browser will send it again
        return
    fresh = [action for action in mail.actions if mail.sender != heard.sender or action.n > heard.n]
    acts = {part.name: part.act for part in parts}
    if fresh:
        vars(heard).update(vars(Heard(mail.sender, fresh[-1].n)))
    for action in filter(None, map(waiting.resolve, fresh)):
        try:
            if len(action.text) > limits.EXAMPLE_BYTES:
                raise InputError(
                    f"That is past the limit of {limits.EXAMPLE_BYTES:,} characters. Use the page Your data."
                )
            if act := acts.get(action.part) or rest:
                with visit.action(action.gesture):
                    act(action)
        except Ambiguous as doubt:
            waiting.action, waiting.question, waiting.choices = action, str(doubt), doubt.choices
        except InputError as problem:
            heard.part, heard.problem = action.part, str(problem)
        if remarks := visit.memory(list, "remarks"):
            heard.part, heard.remark = heard.part or action.part, " ".join(remarks)
            remarks.clear()


@cache
def _component() -> Callable[..., object]:
    """Its modules are served as they are, at an address that changes with them, so that no browser mixes versions."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(WEB.iterdir()))).hexdigest()[:10]
    main = f"component/{declare_component(digest, path=WEB).name}/main.js"
    # Every component on a page imports the loader at the same time. WebKit starts only the first of them if the loader
    # has a top-level await (its bug 242740), so the waiting is inside the function.
    loader = f"""
        const main = import(new URL("{main}", location.href));
        export default async (component) => (await main).draw(component);
    """
    return st.components.v2.component("board", js=loader, isolate_styles=False)
