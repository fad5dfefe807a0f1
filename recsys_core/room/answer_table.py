"""A room's answers as one table, for the lecturer to download."""

from collections.abc import Sequence

import pandas as pd

from recsys_core import words
from recsys_core.practice.exercise import Exercise
from recsys_core.room.poll import Poll
from recsys_core.room.survey import student_id

COLUMNS = ["question", "text", "asked_for", "correct_answer", "student", "typed", "answer", "is_correct", "mistakes"]


def answer_table(polls: Sequence[Poll]) -> pd.DataFrame:
    """Return a row for each answer that was counted. The questions that got an answer are numbered from 1."""
    answered_polls = [poll for poll in polls if poll.answers]
    rows = []
    for place, poll in enumerate(answered_polls, start=1):
        question = poll.question
        about_question = [place, _text(poll), question.asked, _cell(question, question.value)]
        cells = {value: _cell(question, value) for _, value in set(poll.answers.values())}
        for seat, answer in sorted(poll.answers.items()):
            verdict = poll.mark(answer.value)
            about_answer = [answer.typed, cells[answer.value], verdict.is_right, " ".join(verdict.mistakes)]
            rows.append([*about_question, student_id(seat), *about_answer])
    return pd.DataFrame(rows, columns=COLUMNS)


def _text(poll: Poll) -> str:
    """Return the question as plain text: the lecturer's title and words if there are any, and else the task."""
    pieces = [poll.caption, words.to_plain(poll.question.words)]
    return " / ".join(piece for piece in pieces if piece) or poll.question.task


def _cell(question: Exercise, answer: float) -> float | str:
    """Return an answer as a number, or as the plain text of the option that has this number."""
    if question.options:
        return words.to_plain(question.options[int(answer) - 1])
    return answer
