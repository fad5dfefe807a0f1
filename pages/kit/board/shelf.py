"""Texts that a browser keeps for good, such as a lecturer's own lectures. web/shelf.js is the other half.

    shelved = shelf.fetch("lectures")
    if shelved.has_arrived:
        shelved.put(shelved.text + "more")

A state lasts only as long as its tab, and each tab has its own. A text on the shelf is in `localStorage`, so all the
browser's tabs share it. It is fetched only when a page asks for it, and fetched again if another tab changes it.
"""

from dataclasses import dataclass, field

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from pages.kit.board.component import component
from pages.kit.session import visit
from recsys_core import limits


class ShelfDelivery(BaseModel):
    """What the browser sends."""

    visit: str  # the token of the visit that it is meant for
    delivery: str  # a random name. The browser repeats a delivery until it is confirmed
    text: str = Field(max_length=limits.STORED_CHARACTERS)


@dataclass
class Shelved:
    """This visit's copy of one text."""

    text: str = ""
    delivery: str = ""  # the last one that has arrived
    revision: int = 0  # grows with each change, so that the browser never stores an older text over a newer one

    @property
    def has_arrived(self) -> bool:
        """Whether the browser has sent its text. Until it has, the text must not be read or changed."""
        return bool(self.delivery)

    def put(self, text: str) -> None:
        assert self.has_arrived
        self.text = text
        self.revision += 1


@dataclass
class Shelf:
    by_name: dict[str, Shelved] = field(default_factory=dict)


def fetch(name: str) -> Shelved:
    """Return the text with this name. The first call asks the browser for it, and the page is drawn again with it."""
    return visit.memory(Shelf).by_name.setdefault(name, Shelved())


def exchange() -> None:
    """Draw an unseen element for each text that this visit has asked for. frame.py ends every page with this."""
    for name, shelved in visit.memory(Shelf).by_name.items():
        _draw_element(name, shelved)


def _draw_element(name: str, shelved: Shelved) -> None:
    key = f"shelf-{name}"
    token = visit.current().token

    def receive() -> None:
        try:
            sent = ShelfDelivery.model_validate(st.session_state[key].get("delivered"))
        except ValidationError:
            return
        if sent.visit == token and sent.delivery != shelved.delivery:
            shelved.text = sent.text
            shelved.delivery = sent.delivery

    data = {"name": name, "visit": token, "delivery": shelved.delivery, "revision": shelved.revision}
    component()(key=key, data={"shelf": data | {"text": shelved.text}}, on_delivered_change=receive)
