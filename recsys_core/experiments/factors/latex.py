r"""Numbers, vectors and dot products in LaTeX, for steps whose arithmetic was done in floats.

>>> print(dot_product([1, 0.5], [2, -4]))
1 \cdot 2 + 0.5 \cdot (-4)
"""

from collections.abc import Iterable

from recsys_core.worked import Value, added, exact, num, printing

NEW_LINE = r" \\ "
SHORT_DECIMALS = 6
ROUNDING_ERROR = 1e-13


def exact_if_short(value: float) -> Value:
    """Return a short decimal, such as 0.25, as an exact fraction, so that it prints with = and not with ≈.

    Any other number, such as 0.3333333, stays a float.
    """
    short = round(float(value), SHORT_DECIMALS)
    if abs(value - short) < ROUNDING_ERROR:
        return exact(short)
    return float(value)


def text(value: float) -> str:
    """Return a number as plain text, for a table or a sentence."""
    return printing.plain(exact_if_short(value))


def column(values: Iterable[float]) -> list[str]:
    """Return numbers as plain text for one column of a table, all with the same number of decimal places."""
    return printing.column([exact_if_short(value) for value in values])


def number(value: float) -> str:
    return num(exact_if_short(value))


def operand(value: float) -> str:
    """Return a number as it is written after a sign, which is in brackets if it is negative."""
    return printing.operand(exact_if_short(value))


def vector(factors: Iterable[float]) -> str:
    """Return a vector as a row of numbers in brackets. The braces keep it on one line."""
    return "{(" + r",\ ".join(number(factor) for factor in factors) + ")}"


def scaled(multiplier: float, factors: Iterable[float]) -> str:
    """Return a number times a vector."""
    return rf"{{{operand(multiplier)} \, {vector(factors)}}}"


def dot_product(first: Iterable[float], second: Iterable[float]) -> str:
    """Return the products of two vectors' factors, with plus signs between them."""
    return added([rf"{operand(a)} \cdot {operand(b)}" for a, b in zip(first, second)])
