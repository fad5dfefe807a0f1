"""What Undo takes back: the fields that each action changed, with the values that they had."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from pages.kit.state import State, default

DEPTH = 100

States = dict[type[State], Any]
Place = tuple[type[State], str]
Scope = Collection[Place]  # the fields that one Undo button may change, which are those that stand beside it


def scope(*kinds: type[State]) -> Scope:
    return {(kind, name) for kind in kinds for name in kind.model_fields}


@dataclass
class History:
    past: list[dict[Place, Any]] = field(default_factory=list)
    future: list[dict[Place, Any]] = field(default_factory=list)

    def record(self, before: Mapping[type[State], State], after: States) -> bool:
        """Returns whether anything had changed."""
        pairs = [
            (before.get(kind) or default(kind), state) for kind, state in after.items() if state is not before.get(kind)
        ]
        if old := {
            (type(was), name): value for was, now in pairs for name, value in was if getattr(now, name) != value
        }:
            self.past, self.future = [*self.past[-DEPTH:], old], []
        return bool(old)

    def take_back(self, states: States) -> None:
        """The last action, as if it had never been."""
        for (kind, name), value in self.past.pop().items():
            states[kind] = states[kind].changed(**{name: value})

    def can_undo(self, within: Scope, redo: bool = False) -> bool:
        return any(place in within for entry in (self.future if redo else self.past) for place in entry)

    def undo(self, states: States, within: Scope, redo: bool = False) -> None:
        source, target = (self.future, self.past) if redo else (self.past, self.future)
        for entry in reversed(source):
            if places := [place for place in entry if place in within]:
                target.append({(kind, name): getattr(states[kind], name) for kind, name in places})
                for kind, name in places:
                    states[kind] = states[kind].changed(**{name: entry.pop((kind, name))})
                source[:] = filter(None, source)
                return
