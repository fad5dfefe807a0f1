"""The marks of a class as a CSV file, with a row for each hand-in.

A spreadsheet turns 3/4 into a date and 007 into 7, whether or not the cell is in quotes. So a cell that a student typed
gets an apostrophe in front if it could be read as anything but text. `to_csv` does the same for a formula.
"""

import pandas as pd

from recsys_core.lecture.marking.class_marks import ClassMarks, StudentMarks
from recsys_core.lecture.marking.question import AnswerResult, QuestionMarks, as_shown
from recsys_core.worked.export import to_csv

STUDENT_COLUMNS = ["student", "correct", "correct_at_first_try", "questions", "note", "file"]
QUESTION_COLUMNS = ["result", "first_answer", "last_answer"]  # each question has these, as q1_result and so on
TRUTH_VALUES = ("true", "false")


def as_csv(marks: ClassMarks) -> bytes:
    numbers = range(1, len(marks.questions) + 1)
    columns = STUDENT_COLUMNS + [f"q{number}_{column}" for number in numbers for column in QUESTION_COLUMNS]
    rows = [_row(student, marks.questions) for student in marks.students]
    return to_csv(pd.DataFrame(rows, columns=columns))


def cell_count(marks: ClassMarks) -> int:
    return len(marks.students) * (len(STUDENT_COLUMNS) + len(QUESTION_COLUMNS) * len(marks.questions))


def _row(student: StudentMarks, questions: list[QuestionMarks]) -> list[str | int]:
    first_tries = student.count(AnswerResult.first_try)
    row: list[str | int] = [_as_text(student.student), student.correct, first_tries, student.asked]
    row += [_note(student), student.file]
    for summary, answer in zip(questions, student.answers):
        first = as_shown(summary.question, answer.given.first)
        last = as_shown(summary.question, answer.given.last)
        row += [answer.result.value, _as_text(first), _as_text(last)]
    return row


def _note(student: StudentMarks) -> str:
    sentences = []
    if student.namesake:
        sentences.append(f"File {student.namesake} with this name.")
    if student.is_earlier_version:
        sentences.append("From an earlier version of the lecture.")
    return " ".join(sentences)


def _as_text(typed: str) -> str:
    one_line = " ".join(typed.split())
    has_digit = any(character.isdigit() for character in one_line)
    if has_digit or one_line.lower() in TRUTH_VALUES:
        return f"'{one_line}"
    return one_line
