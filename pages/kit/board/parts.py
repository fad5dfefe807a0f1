"""The small parts of a board: buttons, settings, notes and figures. web/controls.js draws them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pages.kit.board.actions import Action, ChooseLine, Press, SetField, WriteText
from pages.kit.board.part import Json, Part
from pages.kit.session import visit
from pages.kit.session.history import Scope
from pages.kit.state import Control, State, as_typed
from recsys_core import notation
from recsys_core.messages import InputError, Note, check_number, quoted

Setter = Callable[[str, Any], None]  # is given a field's name and its new value


@dataclass(frozen=True)
class Button:
    key: str
    label: str
    tip: str
    press: Callable[[], object] | None = None  # None for a button that only unfolds the part called `key`
    pressed: bool | None = None  # for one of a set of which one is chosen
    disabled: bool = False
    is_folded: bool = False  # whether it is out of sight until More settings is pressed

    @property
    def data(self) -> Json:
        return {
            "do": self.key,
            "label": self.label,
            "tip": self.tip,
            "pressed": self.pressed,
            "disabled": self.disabled,
            "folded": self.is_folded,
        }


def press(offered: Sequence[Button], action: Action) -> None:
    """Call the button that this action presses, if it is among those offered."""
    if not isinstance(action, Press):
        return
    for button in offered:
        if button.key == action.button and button.press:
            button.press()


def buttons(name: str, offered: Sequence[Button], label: str = "") -> Part:
    """Return a row of buttons. Its name is also its CSS class."""
    data = {"label": label, "look": name, "buttons": [button.data for button in offered]}
    return Part("buttons", name, data, partial(press, offered))


def cases(offered: Sequence[Button], starts_open: bool) -> Part:
    """Return the button Examples, which unfolds a button for each case."""
    data = {"buttons": [button.data for button in offered], "startsOpen": starts_open}
    return Part("cases", "cases", data, partial(press, offered))


def tabs(state: State, name: str, set_field: Setter, tips: Sequence[str]) -> Part:
    """Return a button for each option of a field. `tips` has a tooltip for each."""
    control = state.control(name)
    offered = []
    for option, tip in zip(control.options, tips):
        is_chosen = option == getattr(state, name)
        offered.append(Button(str(option), control.label_of(option), tip, partial(set_field, name, option), is_chosen))
    return buttons(name, offered, control.label)


def tools(scope: Scope, reset: Callable[[], None], *more: Button, reset_label: str = "Reset") -> Part:
    """Return Undo and Redo for the fields in `scope`, then Reset, then any `more`."""
    history = visit.current().history
    undo = Button(
        "undo",
        "Undo",
        "Undo the last change (Ctrl+Z)",
        partial(visit.undo, scope),
        disabled=not history.can_undo(scope),
    )
    redo = Button(
        "redo",
        "Redo",
        "Repeat the change that you undid (Ctrl+Y)",
        partial(visit.redo, scope),
        disabled=not history.can_redo(scope),
    )
    start_again = Button("reset", reset_label, "Go back to the original table and settings", reset)
    return buttons("tools", [undo, redo, start_again, *more])


def fields(
    states_by_field: Mapping[str, State], set_field: Setter, folded: Collection[str] = (), name: str = "settings"
) -> Part:
    """Return a box or a menu for each named field of its state. The `folded` ones wait behind More settings."""
    described = []
    for field_name, state in states_by_field.items():
        control = state.control(field_name)
        described.append(
            {
                "name": field_name,
                "label": control.label,
                "tip": control.tip,
                "empty": control.empty,
                "text": as_typed(getattr(state, field_name)),
                "options": [(str(option), control.label_of(option)) for option in control.options],
                "folded": field_name in folded,
            }
        )

    def act(action: Action) -> None:
        if isinstance(action, SetField) and action.field in states_by_field:
            kind = type(states_by_field[action.field])
            set_field(action.field, read_field(kind, action.field, action.text))

    return Part("fields", name, {"fields": described}, act)


def menu(name: str, label: str, chosen: str, options: Sequence[tuple[str, str]], act: Callable[[Action], None]) -> Part:
    """Return one menu whose options depend on the data. Each option is what the browser sends, and what it shows."""
    # The browser fills a menu only once. So one with other options gets another name, and is made anew.
    field_name = f"{name}-{hash(tuple(options))}"
    field = {"name": field_name, "label": label, "tip": "", "empty": "", "text": chosen, "folded": False}
    return Part("fields", name, {"fields": [field | {"options": options}]}, act)


def writing(
    name: str, label: str, words: str, keep: Callable[[str], None], lines: int = 1, placeholder: str = ""
) -> Part:
    """Return a box for text. `keep` is called with the text whenever the reader pauses."""

    def act(action: Action) -> None:
        if isinstance(action, WriteText):
            keep(action.text)

    return Part("writing", name, {"label": label, "text": words, "lines": lines, "placeholder": placeholder}, act)


def read_field(kind: type[State], name: str, text: str) -> Any:
    """Return the value that a reader has written for a field, or raise InputError if the field cannot hold it."""
    control = kind.control(name)
    if control.options:
        value = _read_option(control, text)
    elif control.empty and not text.strip():
        return None
    else:
        value = _read_number(control, text, kind.holds_whole_numbers(name))
    checked = kind.read({name: value})  # a whole state is made, so that the field's own checks run
    return getattr(checked, name)


def _read_option(control: Control, text: str) -> object:
    """Return the option that the text names. Any other text is returned as it is, for the state to refuse."""
    for option in control.options:
        if str(option).lower() == text.strip().lower():
            return option
    return text


def _read_number(control: Control, text: str, is_whole: bool) -> float:
    """Return the typed number. Raise InputError if it is none, is out of bounds, or could be read in two ways."""
    value = notation.number(notation.ungrouped(text) if is_whole else text)
    if value is None:
        raise InputError(f"{control.label} is {quoted(text)}, which is not a number. Type one such as 3.")
    as_thousands = 1_000 * value  # "1,200" was read as 1.2, but the reader may have meant 1200
    could_be_thousands = notation.has_thousands_comma(text) and control.low <= as_thousands <= control.high
    if could_be_thousands and not is_whole:
        raise InputError(f"{control.label} is {quoted(text)}. Type {as_thousands:g} or {value:g}, without a comma.")
    if value.is_integer():
        value = int(value)
    check_number(control.label, value, control.low, control.high, whole=is_whole)
    return value


def notes(found: Sequence[Note], error: str = "", name: str = "notes") -> Part:
    """Return a list of notes, with the error first if there is one. A second list on a board needs its own name."""
    listed = [(note.level.value, str(note)) for note in found]
    if error:
        listed.insert(0, ("error", error))
    return Part("notes", name, {"notes": listed})


def figures(values: Mapping[str, str], css_class: str = "large", remarks: Mapping[str, str] | None = None) -> Part:
    """Return each value under its label, with the remark for that label beneath it."""
    remarks = remarks or {}
    listed = [(label, value, remarks.get(label, "")) for label, value in values.items()]
    return Part("figures", "figures", {"look": css_class, "figures": listed})


def choices(
    name: str,
    title: str,
    columns: Mapping[str, Sequence[str]],
    chosen: int,
    choose: Callable[[int], None],
    footers: Sequence[Sequence[str]] = (),
) -> Part:
    """Return a table of which one line is chosen. A click on a line calls `choose` with its index."""
    lines = list(zip(*columns.values()))

    def act(action: Action) -> None:
        if isinstance(action, ChooseLine):
            choose(min(action.place, len(lines) - 1))

    data = {"title": title, "headings": list(columns), "lines": lines, "footers": footers, "chosen": chosen}
    return Part("choices", name, data, act)


def paste_box(
    noun: str, label: str, placeholder: str, examples: Sequence[tuple[str, str]], use: Callable[[WriteText], None]
) -> Part:
    """Return the box that a button with the key "paste" unfolds. Each example is a text with its meaning."""

    def act(action: Action) -> None:
        if isinstance(action, WriteText):
            use(action)

    data = {"noun": noun, "label": label, "placeholder": placeholder, "examples": examples}
    return Part("paste", "paste", data, act)


def copy(label: str, text: str) -> Part:
    """Return a button that puts the text on the clipboard."""
    return Part("copy", "copy", {"label": label, "text": text})
