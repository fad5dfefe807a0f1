"""Numbers and equations in LaTeX, printed so that a reader who redoes a line gets the next one.

A Fraction is exact and a float is not. `num` marks whatever it had to round, and `equation` joins marked
sides with an "approximately" sign.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

Value = Fraction | float

ROUNDED = "\N{ALMOST EQUAL TO}"
EXACT_PLACES = 6
LONGEST_SUM = 10
MOST_DECIMALS = 12  # beyond which two floats differ only by the computer's rounding
_DIGITS = Context(prec=40, rounding=ROUND_HALF_UP)


def exact(number: float) -> Fraction:
    """The decimal that was typed, not the binary fraction nearest to it."""
    return Fraction(repr(float(number)))


def float_if_long(value: Value) -> Value:
    """Gives up exactness once a fraction is too long to be worth printing, or to compute with quickly."""
    return float(value) if isinstance(value, Fraction) and value.denominator > 10**30 and abs(value) < 1e300 else value


def total(values: Iterable[Value]) -> Value:
    result: Value = Fraction(0)
    for value in values:
        result = float_if_long(result + value)
    return result


def floats(values: Iterable[Value]) -> list[float]:
    return [float(value) for value in values]


def power_of_two(exponent: Fraction) -> Value:
    return Fraction(2) ** exponent.numerator if exponent.denominator == 1 else math.pow(2, exponent)


def root(value: Fraction) -> Value:
    guess = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    return guess if guess**2 == value else float(_DIGITS.sqrt(_decimal(value)))


def plain(value: Value) -> str:
    """As text: in full if it is short and exact, else to four places."""
    return _print(value)[0]


def result(value: float) -> str:
    """A metric's value, as every page prints it."""
    if math.isnan(value):
        return "undefined"
    if abs(value) >= 1e9:
        return f"{value:.4e}"
    rounded = _DIGITS.quantize(Decimal(f"{value:.14g}"), Decimal("0.0001"))
    return f"{float(rounded):.1f}" if abs(value - round(value, 1)) < 1e-12 else f"{rounded:f}"


def percent(share: float) -> str:
    """Print a share in whole percent, but never as 0% or 100% unless it is that."""
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def told_apart(
    values: Mapping[str, float], decimals: int, most: int = MOST_DECIMALS, unlike: Sequence[float] = ()
) -> dict[str, str]:
    """Print each value to so many decimals, or to more where it would look like another, or like one of `unlike`.

    Values that agree to `most` decimals are a tie. They are printed alike, and no others are.
    """
    rounded = {name: round(float(value), most) for name, value in values.items()}

    def printed(value: float) -> str:
        others = {other for other in (*rounded.values(), *unlike) if other != value}
        for places in range(decimals, most):
            if all(round(other, places) != round(value, places) for other in others):
                return f"{value:z.{places}f}"
        return f"{value:z.{most}f}"

    return {name: printed(value) for name, value in rounded.items()}


def results_apart(values: Mapping[str, Value]) -> dict[str, str]:
    """Print each value as `result` does, or with more decimals if two different ones would look alike."""
    numbers = {name: round(float(value), MOST_DECIMALS) for name, value in values.items()}
    usual = {name: result(number) for name, number in numbers.items()}
    if len(set(map(float, usual.values()))) == len(set(numbers.values())):
        return usual
    return told_apart(numbers, 5)


def num(value: Value) -> str:
    text, is_exact = _print(value)
    return re.sub(r"e\+?(-?\d+)", r"{\\times}10^{\1}", text) + ("" if is_exact else ROUNDED)


def significant(value: Value) -> str:
    """With four significant digits, where a quotient would magnify what four places lose."""
    return f"{float(value):#.4g}{ROUNDED}" if ROUNDED in num(value) and 1e-4 <= abs(float(value)) < 0.1 else num(value)


def operand(value: Value) -> str:
    """In brackets where a sign or a power of ten would be misread."""
    text = num(value)
    return f"({text})" if text.startswith("-") or "times" in text else text


def fraction(value: Value) -> str:
    """A short exact fraction as one, anything else as a decimal."""
    if isinstance(value, Fraction) and 1 < value.denominator < 10**5 and abs(value.numerator) < 10**6:
        return "-" * (value < 0) + over(abs(value.numerator), value.denominator)
    return num(value)


def surd(value: Fraction) -> str:
    """The root of `value` in its simplest exact form, where that is short."""
    import sympy  # slow to import, and only this needs it

    if max(value.numerator, value.denominator) < 10**6:
        return str(sympy.latex(sympy.sqrt(sympy.Rational(value.numerator, value.denominator))))
    return num(root(value))


def over(above: object, below: object) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def added(terms: Sequence[str]) -> str:
    return " + ".join(_shortened(terms, r"\cdots")) or "0"


def listed(terms: Sequence[str]) -> str:
    return r",\allowbreak\ ".join(_shortened(terms, r"\ldots"))


def _shortened(terms: Sequence[str], dots: str) -> Sequence[str]:
    if len(terms) <= LONGEST_SUM:
        return terms
    hidden = ROUNDED if any(ROUNDED in term for term in terms) else ""
    return [*terms[:4], dots + hidden, *terms[-2:]]


def equation(name: str, *sides: str) -> str:
    """name = side = side. Repeats are dropped, and a second long sum starts a new line."""
    line, previous = name, ""
    for side in sides:
        if side != previous:
            if min(side.count(" + "), previous.count(" + ")) > 2:
                line += r" \\ \qquad"
            line += (r" \approx " if ROUNDED in side + previous else " = ") + side.replace(ROUNDED, "")
            previous = side
    return line


def _decimal(value: Value) -> Decimal:
    if isinstance(value, Fraction):
        return _DIGITS.divide(value.numerator, value.denominator)
    return Decimal(f"{value + 0:.14g}")


def _print(value: Value) -> tuple[str, bool]:
    number = _decimal(value)
    if number == 0:
        return "0", True
    if isinstance(value, Fraction) and abs(number) < 10**9 and (value * 10**EXACT_PLACES).denominator == 1:
        return f"{number.normalize(_DIGITS):f}", True
    if 1e-4 <= abs(number) < 10**9:
        return f"{_DIGITS.quantize(number, Decimal('0.0001')):f}", False
    text = f"{number:.4e}"
    return text, isinstance(value, Fraction) and Fraction(text) == value
