"""A lecturer's own question as an `Exercise`, so that it is marked, printed and sent to a room like any other."""

from recsys_core import limits, notation
from recsys_core.lecture.lecture import LectureEntry
from recsys_core.messages import InputError, quoted
from recsys_core.practice import answers
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import TWO_DIGIT_TOLERANCE
from recsys_core.practice.offers import TYPED_NAME
from recsys_core.practice.questions import is_small

FEWEST_OPTIONS = 2
SMALLEST_KEY = 0.001  # results are shown to four decimal places, which must give two significant digits


def own_question(entry: LectureEntry) -> Exercise:
    """Return the question of an entry that has an answer or options. Raise InputError if it is unfinished."""
    is_whole = True
    if entry.options:
        value = float(_number_of_right_option(entry))
    else:
        value = _typed_answer(entry.answer or "")
        has_decimals = any(mark in (entry.answer or "") for mark in ".,%")
        is_whole = value.is_integer() and not has_decimals
    return Exercise(
        task="",
        table={},
        answers={TYPED_NAME: value},
        relative_tolerance=TWO_DIGIT_TOLERANCE if is_small(value) else 0,
        is_whole=is_whole,
        words=entry.words,
        options=tuple(option.words for option in entry.options),
        explanation=entry.explanation,
    )


def _typed_answer(typed: str) -> float:
    if not typed.strip():
        raise InputError("The question has no answer yet. Give the correct number, such as 0.75 or 3/4.")
    if notation.has_thousands_comma(typed):
        raise InputError(f"The answer {quoted(typed)} can be read in two ways. Use a decimal point, or no comma.")
    try:
        value = answers.parse(typed).value
    except InputError:
        advice = "For any other answer, offer choices. In a file, those are lines that start with - [ ] or - [x]."
        raise InputError(f"The answer {quoted(typed)} is not a number, such as 0.75 or 3/4. {advice}") from None
    if 0 < abs(value) < SMALLEST_KEY:
        raise InputError(
            f"The answer is nearer to 0 than {SMALLEST_KEY}. Ask for it in a smaller unit, such as per million."
        )
    return value


def _number_of_right_option(entry: LectureEntry) -> int:
    """Return the number of the correct option, counted from 1."""
    if not FEWEST_OPTIONS <= len(entry.options) <= limits.QUESTION_OPTIONS:
        count = len(entry.options)
        raise InputError(
            f"A question needs {FEWEST_OPTIONS} to {limits.QUESTION_OPTIONS} choices, and this has {count}."
        )
    if not all(option.words for option in entry.options):
        raise InputError("One of the choices is empty. Write its words, or remove it.")
    right = [number for number, option in enumerate(entry.options, 1) if option.is_right]
    if not right:
        raise InputError("No choice is marked as correct. Choose the correct one. In a file, mark it with [x].")
    if len(right) > 1:
        raise InputError(f"Only one choice can be correct, but {len(right)} are marked. Remove the x from the others.")
    return right[0]
