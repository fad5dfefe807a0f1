"""Asking the reader what an action meant. The board shows the choices, and repeats the action with the one chosen."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from recsys_core.messages import InputError

T = TypeVar("T")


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
