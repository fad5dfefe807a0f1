"""Asking the reader what an action meant, such as whether a pasted 1,200 is 1200 or 1.2.

The code that handles the action calls `chosen`, which raises the question. The board then shows the choices as buttons.
When the reader presses one, the board repeats the action with that answer, and this time `chosen` returns.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pages.kit.board.actions import Action, Press
from pages.kit.board.part import Part
from recsys_core.messages import InputError

T = TypeVar("T")
ANSWERS = "readings"  # the name of the part that holds the choices


class Ambiguous(InputError):
    """Input that can be read in more than one way. The message is the question."""

    def __init__(self, question: str, choices: Collection[str]) -> None:
        super().__init__(question)
        self.choices = list(choices)


def chosen(question: str, readings: Mapping[str, T], answers: Collection[str]) -> T:
    """Return the reading whose label is among the reader's answers. Raise the question if none is."""
    for label, reading in readings.items():
        if label in answers:
            return reading
    raise Ambiguous(question, readings)


@dataclass
class OpenQuestion:
    """An action that waits for the reader to say what it meant. Any other action drops the question."""

    action: Action | None = None
    question: str = ""
    choices: Sequence[str] = ()

    def ask(self, action: Action, doubt: Ambiguous) -> None:
        self.action = action
        self.question = str(doubt)
        self.choices = doubt.choices

    def shown_among(self, parts: Sequence[Part]) -> list[Part]:
        """Return the parts, with the question and its choices after the part that raised it."""
        names = [part.name for part in parts]
        if not self.action or self.action.part not in names:
            return list(parts)
        labels = self._choices_by_button() | {"cancel": "Cancel"}
        buttons = [
            {"do": key, "label": label, "tip": "", "pressed": None, "disabled": False} for key, label in labels.items()
        ]
        question = Part("notes", "which-reading", {"notes": [("warning", self.question)]})
        answers = Part("buttons", ANSWERS, {"label": "", "look": ANSWERS, "buttons": buttons})
        after = names.index(self.action.part) + 1
        return [*parts[:after], question, answers, *parts[after:]]

    def resolve(self, received: Action) -> Action | None:
        """Drop the question, and return the action to apply. For a choice, that is the waiting one with its answer."""
        waiting = self.action
        self.action = None
        if not (isinstance(received, Press) and received.part == ANSWERS):
            return received
        answer = self._choices_by_button().get(received.button)
        if waiting is None or answer is None:
            return None
        return waiting.model_copy(update={"answers": [*waiting.answers, answer]})

    def _choices_by_button(self) -> dict[str, str]:
        return {str(number): choice for number, choice in enumerate(self.choices)}
