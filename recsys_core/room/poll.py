"""A question to the room, and what its answers come to."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from recsys_core.practice.marking import ROUNDED
from recsys_core.practice.questions import Question
from recsys_core.worked.export import Table


@dataclass(frozen=True)
class Verdict:
    value: float
    is_right: bool
    mistakes: tuple[str, ...]


@dataclass(frozen=True)
class PollTally:
    """The answers with nobody's name to them, lowest first."""

    question: Question
    verdicts: list[Verdict]

    @property
    def right(self) -> int:
        return sum(each.is_right for each in self.verdicts)

    @property
    def unexplained(self) -> int:
        return sum(not each.is_right and not each.mistakes for each in self.verdicts)

    @property
    def knows_mistakes(self) -> bool:
        """Whether there were slips to compare the answers with. If not, nothing can be said of an answer's cause."""
        return bool(self.question.mistakes)

    def mistakes(self) -> dict[str, int]:
        """How many made each, commonest first, in words that follow the number: "left out the square root"."""
        groups = Counter(_exact(each.mistakes) for each in self.verdicts if each.mistakes).most_common()
        return {", or ".join(map(_deed, mistakes)): count for mistakes, count in groups}


def _exact(mistakes: tuple[str, ...]) -> tuple[str, ...]:
    """A group is named for rounding only if nothing else fits."""
    return tuple(mistake for mistake in mistakes if mistake != ROUNDED) or mistakes


def _deed(mistake: str) -> str:
    return mistake.removeprefix("You ").partition(". ")[0].removesuffix(".")


@dataclass(frozen=True)
class PollView:
    """What one student may know. Until the reveal, that is nothing of the result."""

    number: int
    caption: str
    name: str
    task: str
    table: Table
    within: float
    count: int
    own: str  # as it was typed
    tally: PollTally | None
    verdict: Verdict | None


@dataclass(frozen=True)
class Poll:
    number: int  # which an answer must quote, so that a late one is not counted for the next question
    question: Question
    caption: str  # the lecturer's own words
    page: str  # that it was asked from
    answers: Mapping[int, tuple[str, float]] = field(default_factory=dict)  # by seat: as typed, and as read
    is_revealed: bool = False

    def awaits(self, question: Question) -> bool:
        """Whether answers to this very question are still being collected."""
        mine, other = ((each.task, each.table, each.answers) for each in (self.question, question))
        return mine == other and not self.is_revealed

    def verdict(self, value: float) -> Verdict:
        given = {self.question.asked: value}
        return Verdict(value, not self.question.wrong(given), tuple(self.question.diagnose(given)))

    @cached_property
    def tally(self) -> PollTally:
        return PollTally(self.question, list(map(self.verdict, sorted(value for _, value in self.answers.values()))))

    def seen_from(self, seat: int) -> PollView:
        question, (typed, value) = self.question, self.answers.get(seat, ("", 0))
        tally = self.tally if self.is_revealed else None
        verdict = self.verdict(value) if tally and typed else None
        posed = question.asked, question.task, question.table, question.within
        return PollView(self.number, self.caption, *posed, len(self.answers), typed, tally, verdict)
