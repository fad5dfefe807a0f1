"""One part of a board."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pages.kit.board.actions import Action

Json = dict[str, Any]  # what is sent to the browser


@dataclass(frozen=True)
class Part:
    """What the browser draws, and the function that handles the reader's actions on it.

    `act` may be called several times between two draws, so it must read the state afresh.
    It may raise InputError to refuse the action, or call `mount.tell` to remark on it.
    """

    type: str  # a key of PART_TYPES in web/parts.js
    name: str  # no other part of its board has this name
    data: Json
    act: Callable[[Action], None] | None = None
    is_folded: bool = False  # whether it is out of sight until More settings is pressed

    def to_json(self) -> Json:
        return {"type": self.type, "name": self.name, "folded": self.is_folded, **self.data}
