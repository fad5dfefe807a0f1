"""The small parts of a board. web/controls.js draws them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pages.kit.board.mount import Action, Part
from pages.kit.session import visit
from pages.kit.session.history import Scope
from pages.kit.state import Control, State, typed
from recsys_core import notation
from recsys_core.messages import InputError, Note, check_number, quoted


@dataclass(frozen=True)
class Button:
    key: str
    label: str
    tip: str
    press: Callable[[], None] | None = None  # None for one that unfolds the part called `key`
    pressed: bool | None = None  # for one of a set of which one is chosen
    disabled: bool = False

    @property
    def data(self) -> dict[str, Any]:
        return {"do": self.key} | {name: getattr(self, name) for name in ("label", "tip", "pressed", "disabled")}


def press(offered: Sequence[Button], action: Action) -> None:
    for button in offered:
        if button.key == action.do and button.press:
            button.press()


def buttons(name: str, offered: Sequence[Button], label: str = "") -> Part:
    data = {"label": label, "look": name, "buttons": [button.data for button in offered]}
    return Part("buttons", name, data, lambda action: press(offered, action))


def tools(scope: Scope, reset: Callable[[], None], *more: Button, label: str = "Reset") -> Part:
    """Undo and Redo for the fields in `scope`, and Reset."""
    now = visit.current()
    back, on = (not now.history.can_undo(scope, redo) for redo in (False, True))
    offered = [
        Button("undo", "Undo", "Take back the last change (Ctrl+Z)", lambda: visit.undo(scope), disabled=back),
        Button("redo", "Redo", "Make it again (Ctrl+Y)", lambda: visit.undo(scope, redo=True), disabled=on),
        Button("reset", label, "Back to what the page opens on. Undo takes this back too", reset),
    ]
    return buttons("tools", [*offered, *more])


def fields(shown_for: Mapping[str, State], put: Callable[[str, Any], None], folded: Collection[str] = ()) -> Part:
    """A box or a menu for each named field of its state. The `folded` ones wait behind More settings."""

    def describe(name: str, state: State) -> dict[str, Any]:
        control: Control = state.about(name)
        options = [(str(option), control.words(option)) for option in control.options]
        about = {"name": name, "label": control.label, "tip": control.tip, "empty": control.empty}
        return about | {"text": typed(getattr(state, name)), "options": options, "folded": name in folded}

    def act(action: Action) -> None:
        if state := shown_for.get(action.do):
            put(action.do, setting(type(state), action.do, action.text))

    return Part("fields", "settings", {"fields": [describe(*each) for each in shown_for.items()]}, act)


def setting(kind: type[State], name: str, text: str) -> Any:
    """The value of a field, from what a reader has written for it."""
    control: Control = kind.about(name)
    value: Any = {str(option).lower(): option for option in control.options}.get(text.strip().lower(), text)
    if not control.options:
        if control.empty and not text.strip():
            return None
        if (value := notation.number(notation.ungrouped(text) if kind.is_whole(name) else text)) is None:
            raise InputError(f"{control.label} is {quoted(text)}, which is not a number. Type one such as 3.")
        could_be_thousands = notation.has_thousands_comma(text) and control.low <= 1_000 * value <= control.high
        if could_be_thousands and not kind.is_whole(name):
            raise InputError(
                f"{control.label} is {quoted(text)}. Type {1_000 * value:g} or {value:g}, without a comma."
            )
        value = int(value) if value.is_integer() else value
        check_number(control.label, value, control.low, control.high, whole=kind.is_whole(name))
    return getattr(kind.read({name: value}), name)


def notes(found: Sequence[Note], error: str = "") -> Part:
    listed = [("error", error)] * bool(error) + [(note.level.value, str(note)) for note in found]
    return Part("notes", "notes", {"notes": listed})


def figures(values: Mapping[str, str], look: str = "large", remarks: Mapping[str, str] | None = None) -> Part:
    listed = [(label, value, (remarks or {}).get(label, "")) for label, value in values.items()]
    return Part("figures", "figures", {"look": look, "figures": listed})


def choices(
    name: str,
    title: str,
    columns: Mapping[str, Sequence[str]],
    chosen: int,
    choose: Callable[[int], None],
    footer: Sequence[str] = (),
) -> Part:
    """A table of which one line is chosen."""
    lines = list(zip(*columns.values()))
    data = {"title": title, "headings": list(columns), "lines": lines, "footer": footer, "chosen": chosen}
    return Part("choices", name, data, lambda action: choose(min(action.place, len(lines) - 1)))


def copy(label: str, text: str) -> Part:
    return Part("copy", "copy", {"label": label, "text": text})
