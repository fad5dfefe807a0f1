"""The errors that the file reader raises, and its questions about a table that could be read in several ways.

A question is data, so that each caller can show it in its own way. The pages show a button for each choice. In Python,
`ReadError` shows the keyword argument, called a switch, that gives each choice:

    survey.csv: Many values are 0 (12 of 30). What does a zero mean? Answer with one of these keyword arguments:
      zero_is_unseen=True  # 0 means that the item is not rated
      zero_is_unseen=False  # 0 is a real rating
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
    """A question about how to read a table, with the answers that the person can choose from."""

    text: str
    choices: tuple[Choice, ...]
    picks_model: bool = False  # True if no choice is wrong, because each picks the predictions of another model


@dataclass(frozen=True)
class ReadProblem:
    """Why a table was not read: there is a question to answer, or a fault to correct."""

    evidence: str  # what the table shows. It names no switches, since each caller has its own words for those
    question: ReadQuestion | None = None
    switches: Sequence[str] = ()  # those that may help, if there is no question
    file: str = ""

    @property
    def statement(self) -> str:
        """Return the evidence, after the name of its file."""
        return f"{self.file}: {self.evidence}" if self.file else self.evidence


class ReadError(InputError):
    """An error that keeps its problem as data, and whose message is written for someone who uses Python.

    `keywords` gives the caller's own name for a switch, where that differs, as in {"header": "truth_header"}.
    """

    def __init__(self, problem: ReadProblem, keywords: Mapping[str, str] | None = None) -> None:
        super().__init__(_python_message(problem, keywords or {}))
        self.problem = problem

    def __reduce__(self) -> tuple[type[Self], tuple[ReadProblem]]:
        """Tell pickle how to rebuild the error, so that it can be passed to another process."""
        return type(self), (self.problem,)


def choice(meaning: str, **switches: object) -> Choice:
    """Return a choice, as in `choice("0 is a real rating", zero_is_unseen=False)`."""
    return Choice(meaning, switches)


def ask(evidence: str, text: str, *choices: Choice, picks_model: bool = False) -> ReadError:
    """Return the error to raise for a question. `evidence` is what the table shows, and `text` is the question."""
    return ReadError(ReadProblem(evidence, question=ReadQuestion(text, choices, picks_model)))


def refuse(cause: str, *switches: str) -> ReadError:
    """Return the error to raise for a table that cannot be read as it is. One of the switches may help."""
    return ReadError(ReadProblem(cause, switches=switches))


def problem_of(error: InputError) -> ReadProblem:
    """Return what an error says, as data. Keeping the error would keep the table in memory, through its traceback."""
    if isinstance(error, ReadError):
        return error.problem
    return ReadProblem(str(error))


def _python_message(problem: ReadProblem, keywords: Mapping[str, str]) -> str:
    """Return the problem in words, with the keyword arguments that may solve it."""

    def keyword(switch: str) -> str:
        return keywords.get(switch, switch)

    if problem.question:
        lines = [f"{problem.statement} {problem.question.text} Answer with one of these keyword arguments:"]
        for answer in problem.question.choices:
            arguments = ", ".join(f"{keyword(switch)}={value!r}" for switch, value in answer.switches.items())
            lines.append(f"  {arguments}  # {answer.meaning}")
        return "\n".join(lines)
    if problem.switches:
        helpful = " or ".join(keyword(switch) for switch in problem.switches)
        return f"{problem.statement} Or say how the table should be read, with the keyword argument {helpful}."
    return problem.statement
