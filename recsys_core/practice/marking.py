"""How close an answer must be to count as right, and the words that a student is told when it is not."""

from collections.abc import Sequence

TOLERANCE = 0.006  # two decimal places are enough for an answer
ROUNDED_STEPS_MARGIN = 0.025  # how far an answer can stray if every step on the way is rounded to two places as well
DROPPED_DIGITS_MARGIN = 0.009  # how far it can stray if only its last digits are dropped, as in 0.66 for 2/3
TWO_DIGIT_TOLERANCE = 0.05  # the fraction of a value that rounding it to two significant digits can cost
FLOAT_ERROR = 1e-9  # how far two ways of computing the same number can differ

ROUNDED = "You may have rounded too early. Keep four decimal places while you calculate, and round only at the end."


def allowed_error(value: float, tolerance: float = TOLERANCE) -> float:
    """Return how far an answer may be from this value.

    Up to a value of 2 it is the tolerance. Above 2 it grows with the value, since the rounding errors of a larger sum
    are larger too. So an answer may miss 0.5 by 0.006, and 10 by 0.03.
    """
    return tolerance * max(1, abs(value) / 2)


def diagnosis_heading(mistakes: Sequence[str]) -> str:
    """Return the sentence that stands before the list of mistakes that could explain a wrong answer."""
    if not mistakes:
        return "No common mistake gives your answer. Check your arithmetic."
    if len(mistakes) == 1:
        return "This common mistake gives your answer:"
    return "Each of these common mistakes gives your answer:"
