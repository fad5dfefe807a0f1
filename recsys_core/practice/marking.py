"""What every exercise has: dice to set it by, right answers, and the slips that lead to wrong ones."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from recsys_core.metrics.base.mistakes import Answers
from recsys_core.worked import Worked

T = TypeVar("T")
MOST_ATTEMPTS = 10_000  # at finding tables that are worth setting
TOLERANCE = 0.006  # two decimal places are enough for an answer
NEARLY = 0.025  # how far it can stray if every step on the way is rounded to two places as well
CUT_OFF = 0.009  # and if only its last digits are dropped, as in 0.66 for 2/3
ROUNDED = "You came close, as rounding on the way would. Keep four decimal places, and round to two at the end."


@dataclass(frozen=True, kw_only=True)
class Marked(ABC):
    answers: Answers
    mistakes: dict[str, Answers]  # only those that lead to some other answer
    rounds: bool = False  # whether its working passes through numbers that a student would round
    within: float = 0  # the share of its value by which an answer may miss, where two decimals will not do

    @property
    def asked(self) -> str:
        """The name of its result."""
        return list(self.answers)[-1]

    @property
    @abstractmethod
    def table(self) -> Mapping[str, Sequence[str]]: ...

    @property
    @abstractmethod
    def task(self) -> str: ...

    @abstractmethod
    def solution(self) -> list[Worked[Any]]:
        """The result is the last. Any before it are those of single users."""

    def wrong(self, given: Mapping[str, float]) -> list[str]:
        return _differing(given, self.answers, self.within)

    def nearness(self, name: str) -> float:
        """How far from the right answer one is still put down to rounding."""
        right = self.answers[name]
        return 0 if self.within else min(leeway(right, NEARLY) if self.rounds else CUT_OFF, abs(right) / 2)

    def diagnose(self, given: Mapping[str, float]) -> list[str]:
        """Every slip that gives all of these answers or, failing that, all of the wrong ones."""
        wrong = {name: given[name] for name in self.wrong(given)}
        is_near = all(abs(value - self.answers[name]) <= self.nearness(name) for name, value in wrong.items())
        rounding = [ROUNDED] if wrong and is_near else []
        # A slip can also be made in one place only, with the result then worked out rightly from it.
        for evidence in (given, wrong, dict(list(wrong.items())[:1])) if wrong else ():
            if fits := [
                mistake for mistake, values in self.mistakes.items() if not _differing(evidence, values, self.within)
            ]:
                return fits + rounding
        return rounding


class Dice:
    """Draws from a hash, which unlike a library's generator is the same in every version."""

    def __init__(self, seed: str) -> None:
        self._draws = (int.from_bytes(hashlib.sha256(f"{seed}/{n}".encode()).digest()[:8]) for n in count())

    def pick(self, *options: T) -> T:
        return options[next(self._draws) % len(options)]

    def shuffled(self, values: list[T]) -> list[T]:
        return sorted(values, key=lambda _: next(self._draws))


def leeway(value: float, tolerance: float = TOLERANCE) -> float:
    """It grows with the value, since a sum of rounded terms strays further."""
    return tolerance * max(1, abs(value) / 2)


def lead(mistakes: Sequence[str]) -> str:
    """The sentence that stands before a diagnosis."""
    some = {0: "No common slip gives your answer. Check the arithmetic.", 1: "This slip gives your answer:"}
    return some.get(len(mistakes), "Any of these slips gives your answer:")


def _differing(given: Mapping[str, float], right: Answers, within: float, times: int = 1) -> list[str]:
    allowed = {name: within * abs(value) if within else leeway(value) for name, value in right.items()}
    return [name for name, value in given.items() if abs(value - right[name]) > times * allowed[name]]


def telling(slipped: Mapping[str, Answers], right: Answers, within: float = 0) -> dict[str, Answers]:
    """The slips whose answers could not pass for the right ones."""
    return {mistake: values for mistake, values in slipped.items() if _differing(values, right, within, times=2)}
