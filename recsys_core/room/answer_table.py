"""A room's answers as one table, for the lecturer to download."""

from collections.abc import Sequence

import pandas as pd

from recsys_core.room.poll import Poll
from recsys_core.room.survey import student_id

COLUMNS = ["question", "text", "asked_for", "correct_answer", "student", "typed", "answer", "is_correct", "mistakes"]


def answer_table(polls: Sequence[Poll]) -> pd.DataFrame:
    """Return a row for each answer that was counted. The questions that got an answer are numbered from 1."""
    answered_polls = [poll for poll in polls if poll.answers]
    rows = []
    for place, poll in enumerate(answered_polls, start=1):
        question = poll.question
        about_question = [place, poll.caption or question.task, question.asked, question.value]
        for seat, answer in sorted(poll.answers.items()):
            verdict = poll.mark(answer.value)
            about_answer = [answer.typed, answer.value, verdict.is_right, " ".join(verdict.mistakes)]
            rows.append([*about_question, student_id(seat), *about_answer])
    return pd.DataFrame(rows, columns=COLUMNS)
