"""A poll: the lecturer asks the room a question, each student answers, and the answers are marked and counted.

An answer is a number. In a multiple-choice question it is the number of an option, which people see as a letter.
Students are known by their seat, which is a number that the room gives them when they join.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from recsys_core.messages import InputError
from recsys_core.practice.answers import parse
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import ROUNDED
from recsys_core.worked import result
from recsys_core.worked.export import Table


class PollAnswer(NamedTuple):
    """One student's answer, such as PollAnswer("1/2", 0.5), or PollAnswer("B", 2) for the second option."""

    typed: str
    value: float


def option_letter(number: float) -> str:
    """Return the letter of the option with this number: 1 gives "A"."""
    return ascii_uppercase[int(number) - 1]


def right_answer(question: Exercise) -> str:
    """Return the right answer as it is shown, such as "0.7500", "12" or "B"."""
    if question.options:
        return option_letter(question.value)
    if question.is_whole:
        return f"{question.value:z.0f}"
    return result(question.value)


@dataclass(frozen=True)
class Verdict:
    """One answer, marked."""

    value: float
    is_right: bool
    mistakes: tuple[str, ...]  # the common mistakes that would give this value, such as "You left out the square root."


@dataclass(frozen=True)
class OptionCount:
    """One option of a multiple-choice question, and how many students chose it."""

    letter: str
    words: str  # the lecturer's Markdown
    count: int
    share: float  # of all the answers, from 0 to 1
    is_right: bool


@dataclass(frozen=True)
class PollTally:
    """All the marked answers, lowest first, with nobody's name on them."""

    question: Exercise
    verdicts: list[Verdict]

    @property
    def right(self) -> int:
        """How many answers are right."""
        return len([verdict for verdict in self.verdicts if verdict.is_right])

    @property
    def unexplained(self) -> int:
        """How many answers are wrong in a way that no common mistake explains."""
        return len([verdict for verdict in self.verdicts if not verdict.is_right and not verdict.mistakes])

    @property
    def knows_mistakes(self) -> bool:
        """Whether the question has common mistakes at all. If not, nothing can be said of a wrong answer's cause."""
        return bool(self.question.mistakes)

    def option_counts(self) -> list[OptionCount]:
        """Return how many students chose each option, in the order of the options."""
        counts = Counter(verdict.value for verdict in self.verdicts)
        answer_count = max(len(self.verdicts), 1)
        return [
            OptionCount(
                letter=option_letter(number),
                words=words,
                count=counts[number],
                share=counts[number] / answer_count,
                is_right=number == self.question.value,
            )
            for number, words in enumerate(self.question.options, start=1)
        ]

    def mistakes(self) -> dict[str, int]:
        """Return how many students made each mistake, commonest first, such as {"left out the square root": 3}."""
        counts = Counter(described(verdict.mistakes) for verdict in self.verdicts if verdict.mistakes)
        return dict(counts.most_common())


def described(mistakes: Sequence[str]) -> str:
    """Return the mistakes that fit one answer, in words that can follow a number of students.

    They cannot be told apart, so they are joined with "or". Rounding is named only if nothing else fits.
    """
    # ROUNDED is the sentence for an answer that is slightly off, because its steps were rounded too early.
    other_than_rounding = [mistake for mistake in mistakes if mistake != ROUNDED]
    return ", or ".join(_after_a_count(mistake) for mistake in other_than_rounding or mistakes)


def _after_a_count(mistake: str) -> str:
    """Return the mistake in words that can follow a number: "You left out the root. ..." gives "left out the root"."""
    first_sentence = mistake.split(". ")[0]
    return first_sentence.removeprefix("You ").removesuffix(".")


def as_lists(table: Table) -> dict[str, list[str]]:
    """Return the table with each column as a list, whatever kind of sequence it was."""
    return {heading: list(cells) for heading, cells in table.items()}


@dataclass(frozen=True)
class PollView:
    """What one student may know of a poll. Until the lecturer reveals the result, that is nothing of the result."""

    number: int  # of the poll
    caption: str  # the lecturer's own words
    name: str  # of the number that is asked for, such as "RMSE"
    words: str  # the Markdown of a question from a lecture
    task: str
    table: Table
    options: tuple[str, ...]  # of a multiple-choice question, in Markdown
    within: float  # the fraction by which a right answer may be off, or 0 if it must be right to two decimals
    count: int  # how many students have answered
    own: str  # this student's answer as it was typed, or "" if there is none
    late: str  # an answer of theirs that arrived after the reveal, and was not counted, or ""
    tally: PollTally | None  # None until the reveal
    verdict: Verdict | None  # None until the reveal, and for a student who did not answer


@dataclass(frozen=True)
class Poll:
    """One question with its answers so far. It is never changed: a new answer makes a new Poll."""

    number: int  # each answer is sent with it, so that a late answer is not counted for the next question
    question: Exercise
    caption: str  # the lecturer's own words
    page: str  # the page that it was asked from
    answers: Mapping[int, PollAnswer] = field(default_factory=dict)  # by seat
    is_revealed: bool = False
    late: Mapping[int, PollAnswer] = field(default_factory=dict)  # by seat: what arrived after the reveal

    @property
    def owes_result(self) -> bool:
        """Whether some students have answered, and have not been told the result."""
        return bool(self.answers) and not self.is_revealed

    def awaits(self, question: Exercise, caption: str) -> bool:
        """Return whether answers to this very question are still being collected."""
        is_same_question = (
            question.task == self.question.task
            and as_lists(question.table) == as_lists(self.question.table)
            and question.words == self.question.words
            and question.options == self.question.options
            and question.answers == self.question.answers
        )
        if not question.table:  # it is the lecturer's own, and its caption may be the whole question
            is_same_question = is_same_question and caption == self.caption
        return is_same_question and not self.is_revealed

    def read_answer(self, text: str) -> PollAnswer:
        """Return the answer in the text that a phone sent, or raise InputError. An option is sent as its number."""
        text = text.strip()
        if self.question.options:
            numbers = [str(number) for number in range(1, len(self.question.options) + 1)]
            if text not in numbers:
                raise InputError("Tap one of the listed choices.")
            return PollAnswer(option_letter(int(text)), float(text))
        if not text:
            raise InputError("Type a number first.")
        return PollAnswer(text, parse(text).value)

    def mark(self, value: float) -> Verdict:
        """Return whether this answer is right, and which common mistakes would give it."""
        given = {self.question.asked: value}  # an exercise takes answers by name, such as {"RMSE": 0.5}
        is_right = not self.question.wrong(given)
        mistakes = tuple(self.question.diagnose(given))
        return Verdict(value, is_right, mistakes)

    @cached_property
    def tally(self) -> PollTally:
        """All the answers, marked."""
        values = sorted(answer.value for answer in self.answers.values())
        return PollTally(self.question, [self.mark(value) for value in values])

    def seen_from(self, seat: int) -> PollView:
        """Return what the student in this seat may know."""
        answer = self.answers.get(seat)
        late_answer = self.late.get(seat)
        return PollView(
            number=self.number,
            caption=self.caption,
            name=self.question.asked,
            words=self.question.words,
            task=self.question.task,
            table=self.question.table,
            options=self.question.options,
            within=self.question.relative_tolerance,
            count=len(self.answers),
            own=answer.typed if answer else "",
            late=late_answer.typed if late_answer and late_answer != answer else "",
            tally=self.tally if self.is_revealed else None,
            verdict=self.mark(answer.value) if answer and self.is_revealed else None,
        )
