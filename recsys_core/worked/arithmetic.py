"""Arithmetic that stays exact for as long as it can.

A `Value` is a Fraction while it is exact, and a float once something, such as a logarithm, has been rounded.
Its type therefore says whether a worked calculation may print "=" or must print "approximately".

>>> total([exact(0.1), exact(0.2)])
Fraction(3, 10)
>>> root(Fraction(9, 4)), root(Fraction(2))
(Fraction(3, 2), 1.4142135623730951)
"""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Value = Fraction | float

DECIMAL_CONTEXT = Context(prec=40, rounding=ROUND_HALF_UP)  # rounds a half up, as people do by hand
LARGEST_EXACT_DENOMINATOR = 10**30
LARGEST_SAFE_FLOAT = 1e300  # a much larger fraction would overflow as a float


def exact(number: float) -> Fraction:
    """Return the decimal that was typed: 1/10 for 0.1, and not the binary fraction nearest to it."""
    return Fraction(repr(float(number)))  # repr gives the short text "0.1", which Fraction reads exactly


def float_if_long(value: Value) -> Value:
    """Return the value, as a float if its fraction is too long to be worth printing or to compute with quickly."""
    is_long = isinstance(value, Fraction) and value.denominator > LARGEST_EXACT_DENOMINATOR
    if is_long and -LARGEST_SAFE_FLOAT < value < LARGEST_SAFE_FLOAT:
        return float(value)
    return value


def total(values: Iterable[Value]) -> Value:
    """Return the sum. It is exact if all the values are, unless its fraction grows too long."""
    running_sum: Value = Fraction(0)
    for value in values:
        running_sum = float_if_long(running_sum + value)
    return running_sum


def floats(values: Iterable[Value]) -> list[float]:
    return [float(value) for value in values]


def power_of_two(exponent: Fraction) -> Value:
    """Return 2 to this power. It is exact if the exponent is a whole number."""
    if exponent.denominator == 1:
        return Fraction(2) ** exponent.numerator
    return math.pow(2, exponent)


def root(value: Fraction) -> Value:
    """Return the square root. It is exact if the value is the square of a fraction."""
    # isqrt is the square root rounded down to a whole number.
    candidate = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    if candidate**2 == value:
        return candidate
    return float(DECIMAL_CONTEXT.sqrt(to_decimal(value)))


def to_decimal(value: Value) -> Decimal:
    """Return the value as a Decimal. A float keeps 14 digits, since its last ones are only rounding error."""
    if isinstance(value, Fraction):
        return DECIMAL_CONTEXT.divide(value.numerator, value.denominator)
    return Decimal(f"{value:z.14g}")  # "z" turns -0 into 0


def round_to_four_places(number: Decimal) -> Decimal:
    return DECIMAL_CONTEXT.quantize(number, Decimal("0.0001"))
