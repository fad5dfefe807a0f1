"""The headings and sentences of an exported lecture, in plain text."""

import math
from collections.abc import Iterator
from fractions import Fraction

from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.questions import SMALL_RESULT, is_small
from recsys_core.worked import result

SMALL_ANSWERS = f"Give an answer between -{SMALL_RESULT} and {SMALL_RESULT} to at least two significant digits."
CHOOSE_ONE = "Choose one answer."
DECIMALS = 4
DECIMALS_OF_SMALL_ANSWER = 6


def headed_entries(lecture: PreparedLecture) -> Iterator[tuple[str, PreparedEntry]]:
    """Yield each entry with its heading. That of a question starts with its number."""
    number = 0
    for entry in lecture.entries:
        if entry.question:
            number += 1
            label = f"Question {number}"
            yield (label if entry.title == label else f"{label}. {entry.title}"), entry
        else:
            yield entry.title, entry


def page_sentence(entry: PreparedEntry) -> str:
    """Return what stands for a page that cannot be printed, such as a training run."""
    return f"This part of the lecture is shown in RecSys Lab, on the page {entry.page}."


def answer_label(question: Exercise) -> str:
    """Return the name of what a question asks for. A lecturer's own question has no task, and gives it no name."""
    return question.asked if question.task else "Answer"


def answer_number(question: Exercise, value: float) -> str:
    """Return the right answer or a wrong one, with as many decimal places as the question needs."""
    if question.is_whole and value.is_integer():
        return f"{value:z.0f}"
    if is_small(question.value):
        return f"{value:z.{DECIMALS_OF_SMALL_ANSWER}f}"
    return result(value)


def accepted_sentence(question: Exercise) -> str:
    """Return the range of answers that are marked right. Its ends are rounded inwards, so that it is never too wide."""
    decimals = DECIMALS_OF_SMALL_ANSWER if is_small(question.value) else DECIMALS
    step = Fraction(1, 10**decimals)
    low, high = (Fraction(f"{end:.12f}") for end in question.accepted)  # without the rounding error of a float
    lowest = float(math.ceil(low / step) * step)
    highest = float(math.floor(high / step) * step)
    return f"Accept any answer from {lowest:z.{decimals}f} to {highest:z.{decimals}f}."


def mistake_rows(question: Exercise) -> dict[str, list[str]]:
    """Return a table of the wrong answers that common mistakes give, from the lowest up. It is empty if none do."""
    given = [(answers[question.asked], mistake) for mistake, answers in question.mistakes.items()]
    wrong = sorted((value, mistake) for value, mistake in given if question.wrong({question.asked: value}))
    if not wrong:
        return {}
    return {
        "Wrong answer": [answer_number(question, float(value)) for value, _ in wrong],
        "The common mistake that gives it": [mistake for _, mistake in wrong],
    }
