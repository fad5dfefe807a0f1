"""What the reader asks when the evidence does not settle how to read a table.

A question is data. `ReadError` puts it into words for Python, and the pages put it into buttons.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from recsys_core.messages import InputError


@dataclass(frozen=True)
class Choice:
    """One answer to a question: what it means, and the values of the switches that give it."""

    meaning: str
    switches: Mapping[str, Any]


@dataclass(frozen=True)
class ReadQuestion:
    text: str
    choices: tuple[Choice, ...]
    picks_model: bool = False  # True if every choice is right, each for another model


@dataclass(frozen=True)
class ReadProblem:
    """Why a table was not read: a question to answer, or a fault to mend."""

    evidence: str  # what the table shows, with no word of switches
    question: ReadQuestion | None = None
    switches: Sequence[str] = ()  # those that may help, where there is no question
    file: str = ""

    @property
    def statement(self) -> str:
        """Return the evidence, after the name of its file."""
        return f"{self.file}: {self.evidence}" if self.file else self.evidence


class ReadError(InputError):
    """A problem, in words for Python. `names` gives the caller's own keyword for a switch, where that differs."""

    def __init__(self, problem: ReadProblem, names: Mapping[str, str] | None = None) -> None:
        super().__init__(_in_python(problem, names or {}))
        self.problem = problem

    def __reduce__(self) -> tuple[type[Self], tuple[ReadProblem]]:
        return type(self), (self.problem,)


def choice(meaning: str, **switches: object) -> Choice:
    return Choice(meaning, switches)


def ask(evidence: str, text: str, *choices: Choice, picks_model: bool = False) -> ReadError:
    """Return the error to raise for a question."""
    return ReadError(ReadProblem(evidence, ReadQuestion(text, choices, picks_model)))


def refuse(cause: str, *switches: str) -> ReadError:
    """Return the error to raise for a table that cannot be read as it is. One of the switches may help."""
    return ReadError(ReadProblem(cause, switches=switches))


def problem_of(error: InputError) -> ReadProblem:
    """Return what an error says as data, which does not keep the table alive as a traceback would."""
    return error.problem if isinstance(error, ReadError) else ReadProblem(str(error))


def _in_python(problem: ReadProblem, names: Mapping[str, str]) -> str:
    if problem.question:
        lines = [f"{problem.statement} {problem.question.text} Answer with one of these:"]
        for each in problem.question.choices:
            keywords = ", ".join(f"{names.get(switch, switch)}={value!r}" for switch, value in each.switches.items())
            lines.append(f"  {keywords}  # {each.meaning}")
        return "\n".join(lines)
    if problem.switches:
        return f"{problem.statement} Or set {' or '.join(names.get(switch, switch) for switch in problem.switches)}."
    return problem.statement
