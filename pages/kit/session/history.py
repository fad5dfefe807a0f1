"""What Undo takes back. For each action, the history has the fields that it changed, with the values that they had."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from pages.kit.state import BrowserState, State, default

MOST_ACTIONS = 100

States = dict[tuple[type[State], str], State]  # a visit's, by kind and slot. The slot is "" for what a page shows
OldValues = dict[tuple[type[State], str, str], Any]  # by the kind, the slot and the name of a field
# The fields that stand beside one Undo button, each a kind and a name. The button takes back the last action that
# changed one of them, with all else that the same action changed.
Scope = Collection[tuple[type[State], str]]


def scope(*kinds: type[State]) -> Scope:
    """Return every field of these kinds of state."""
    fields = set()
    for kind in kinds:
        fields |= {(kind, name) for name in kind.model_fields}
    return fields


@dataclass
class History:
    """The actions that can be undone and redone. In both lists, the next one to use is last."""

    past: list[OldValues] = field(default_factory=list)
    future: list[OldValues] = field(default_factory=list)  # what Redo brings back

    def record(self, before: States, after: States) -> bool:
        """Add the action that led from `before` to `after`. Return whether Undo has anything to take back."""
        old_values = _old_values(before, after)
        # A typed answer or a chosen tab is no step of Undo by itself, and nor is a change to a copy in a named slot.
        if all(slot or issubclass(kind, BrowserState) for kind, slot, _ in old_values):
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
        if new is old:
            continue
        for name, value in old:
            if name not in kind.not_undone and getattr(new, name) != value:
                old_values[kind, slot, name] = value
    return old_values


def _latest(actions: list[OldValues], within: Scope) -> int | None:
    """Return the index of the last action that changed a field in the scope."""
    for index in reversed(range(len(actions))):
        if any(not slot and (kind, name) in within for kind, slot, name in actions[index]):
            return index
    return None


def _move_latest(source: list[OldValues], target: list[OldValues], states: States, within: Scope) -> None:
    """Take the last action in the scope out of `source`, set its old values, and add its reverse to `target`."""
    index = _latest(source, within)
    if index is None:
        return
    old_values = source.pop(index)
    for later_action in source[index:]:  # made on another page. What it changed must stay as it is
        old_values = {field_key: value for field_key, value in old_values.items() if field_key not in later_action}
    target.append({(kind, slot, name): getattr(states[kind, slot], name) for kind, slot, name in old_values})
    _set_fields(states, old_values)


def _set_fields(states: States, values: OldValues) -> None:
    for (kind, slot, name), value in values.items():
        states[kind, slot] = states[kind, slot].changed(**{name: value})
