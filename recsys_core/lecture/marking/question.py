"""Marking the answers of a class to one question, and counting their mistakes.

Homework says at once whether an answer is correct, so most answers that are handed in are correct. The first answer
that a student checked is therefore marked too, and it shows most of the mistakes.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from recsys_core.lecture.hand_in import GivenAnswer
from recsys_core.messages import InputError
from recsys_core.practice import answers
from recsys_core.practice.exercise import Exercise
from recsys_core.room.poll import described, option_letter


class AnswerResult(Enum):
    first_try = "correct at the first try"
    later = "correct later"
    wrong = "wrong"
    unanswered = "unanswered"
    not_asked = "not in their version"  # of the lecture


@dataclass(frozen=True, order=True)
class StudentMistake:
    words: str  # in plain text, which can follow a number of students: "left out the square root"
    option: int = 0  # the number of the wrong option that was chosen, from 1, or 0 for any other mistake


@dataclass(frozen=True)
class MarkedAnswer:
    given: GivenAnswer
    result: AnswerResult
    mistakes: frozenset[StudentMistake] = frozenset()  # of the first answer and the last


NOT_ASKED = MarkedAnswer(GivenAnswer(), AnswerResult.not_asked)


@dataclass(frozen=True)
class QuestionMarks:
    title: str
    question: Exercise
    counts: Counter[AnswerResult]
    mistakes: list[tuple[StudentMistake, int]]  # each with its number of students, commonest first

    @property
    def correct(self) -> int:
        return self.counts[AnswerResult.first_try] + self.counts[AnswerResult.later]


def mark_answer(question: Exercise, given: GivenAnswer) -> MarkedAnswer:
    """Return the result of one student's answers. An answer that was never checked is the first try."""
    typed = {text.strip() for text in (given.first, given.last)} - {""}
    mistake_in = {text: mistake for text in typed if (mistake := _mistake(question, text))}
    if not given.last.strip():
        result = AnswerResult.unanswered
    elif given.last.strip() in mistake_in:
        result = AnswerResult.wrong
    elif given.first.strip() in mistake_in:
        result = AnswerResult.later
    else:
        result = AnswerResult.first_try
    return MarkedAnswer(given, result, frozenset(mistake_in.values()))


def summarise(title: str, question: Exercise, marked: Sequence[MarkedAnswer]) -> QuestionMarks:
    """Return how many students had each result, and how many made each mistake."""
    counts = Counter(answer.result for answer in marked)
    students_by_mistake = Counter(mistake for answer in marked for mistake in answer.mistakes)
    mistakes = sorted(students_by_mistake.items(), key=lambda pair: (-pair[1], pair[0]))
    return QuestionMarks(title, question, counts, mistakes)


def as_shown(question: Exercise, typed: str) -> str:
    """Return an answer as the student saw it. A file has the number of an option, but a page shows its letter."""
    letters = {str(number): option_letter(number) for number in range(1, len(question.options) + 1)}
    return letters.get(typed, typed)


def _mistake(question: Exercise, typed: str) -> StudentMistake | None:
    """Return the mistake in an answer, or None if the answer is correct."""
    try:
        value = answers.parse(typed).value
    except InputError:
        return StudentMistake("typed something that is not a number")
    given = {question.asked: value}
    if not question.wrong(given):
        return None

    if question.options:
        if value in range(1, len(question.options) + 1):
            return StudentMistake(f"chose {option_letter(value)}", int(value))
        return StudentMistake("gave a number that is not one of the choices")
    if common_mistakes := question.diagnose(given):
        return StudentMistake(described(common_mistakes))
    return StudentMistake(f"answered {value:.10g}")
