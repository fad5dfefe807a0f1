"""What Undo takes back. For each action, the history has the fields that it changed, with the values that they had."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from pages.kit.state import BrowserState, State, default

MOST_ACTIONS = 100

# A visit's states, by kind and slot. The slot is "" for the state that a page shows, and Undo changes no other.
States = dict[tuple[type[State], str], State]
FieldName = tuple[type[State], str]  # a kind of state, and the name of one of its fields
OldValues = dict[FieldName, Any]
Scope = Collection[FieldName]  # the fields that one Undo button may change, which are those that stand beside it


def scope(*kinds: type[State]) -> Scope:
    """Return every field of these kinds of state."""
    fields = set()
    for kind in kinds:
        fields |= {(kind, name) for name in kind.model_fields}
    return fields


@dataclass
class History:
    past: list[OldValues] = field(default_factory=list)
    future: list[OldValues] = field(default_factory=list)  # what Redo brings back

    def record(self, before: States, after: States) -> bool:
        """Add the action that led from `before` to `after`. Return whether it changed anything."""
        old_values = _old_values(before, after)
        if not old_values:
            return False
        self.past = [*self.past[-MOST_ACTIONS:], old_values]
        self.future = []
        return True

    def forget_last(self, states: States) -> None:
        """Take back the last action as if it had never been made, so that Redo does not offer it."""
        _set_fields(states, self.past.pop())

    def can_undo(self, within: Scope) -> bool:
        return _latest(self.past, within) is not None

    def can_redo(self, within: Scope) -> bool:
        return _latest(self.future, within) is not None

    def undo(self, states: States, within: Scope) -> None:
        _move_latest(self.past, self.future, states, within)

    def redo(self, states: States, within: Scope) -> None:
        _move_latest(self.future, self.past, states, within)


def _old_values(before: States, after: States) -> OldValues:
    """Return the value in `before` of each field that has changed, and that Undo takes back."""
    old_values = {}
    for (kind, slot), new in after.items():
        old = before.get((kind, slot), default(kind))
        if slot or new is old or isinstance(new, BrowserState):
            continue
        for name, value in old:
            if name not in kind.not_undone and getattr(new, name) != value:
                old_values[kind, name] = value
    return old_values


def _latest(actions: list[OldValues], within: Scope) -> int | None:
    """Return the index of the last action that changed a field in the scope."""
    for index in reversed(range(len(actions))):
        if any(name in within for name in actions[index]):
            return index
    return None


def _move_latest(source: list[OldValues], target: list[OldValues], states: States, within: Scope) -> None:
    """Apply the last action in `source` as far as it is in the scope, and add its reverse to `target`."""
    index = _latest(source, within)
    if index is None:
        return
    inside = {name: value for name, value in source[index].items() if name in within}
    outside = {name: value for name, value in source[index].items() if name not in within}
    target.append({(kind, name): getattr(states[kind, ""], name) for kind, name in inside})
    _set_fields(states, inside)
    if outside:
        source[index] = outside
    else:
        del source[index]


def _set_fields(states: States, values: Mapping[FieldName, Any]) -> None:
    for (kind, name), value in values.items():
        states[kind, ""] = states[kind, ""].changed(**{name: value})
