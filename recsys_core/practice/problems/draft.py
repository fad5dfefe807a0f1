"""A problem as the dice fell, before it is known to be worth setting."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.marking import Dice
from recsys_core.worked import Worked


@dataclass(frozen=True)
class Draft:
    task: str
    table: Mapping[str, Sequence[str]]
    solve: Callable[[str], Answers]  # as a student would, making this slip or none
    mistakes: Sequence[str]
    work: Callable[[], Worked[Any]]  # as the lesson does
    rounds: bool = False  # as for a Drill


@dataclass(frozen=True)
class Kind:
    label: str
    draw: Callable[[Dice, int], Draft | None]  # at a level. None if the dice fell badly
    draw_revised: Callable[[Dice, int], Draft | None] | None = None  # if the second edition needs other tables


def texts(values: Sequence[float]) -> list[str]:
    return [f"{value:g}" for value in values]
