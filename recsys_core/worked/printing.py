r"""The numbers and equations of a worked step, printed so that a reader who redoes a line gets the next one.

A line must not say "=" where a number was rounded. So `num` puts the mark ROUNDED after whatever it had to round.
`equation` removes the marks again, and writes "approximately" beside each side that had one.

>>> print(equation("x", over(1, 4), num(Fraction(1, 4))))
x = \frac{1}{4} = 0.25
>>> print(equation("x", over(1, 3), num(Fraction(1, 3))))
x = \frac{1}{3} \approx 0.3333

Every function here returns LaTeX, except `plain` and `column`.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from recsys_core.worked.arithmetic import DECIMAL_CONTEXT, Value, root, round_to_four_places, to_decimal

ROUNDED = "\N{ALMOST EQUAL TO}"
GAP = r", \quad\allowbreak "  # between two equations on one line. The line may break there
COMMA = r",\allowbreak\ "  # between the terms of a list. The line may break there

EXACT_PLACES = 6  # an exact number with up to this many decimal places is printed in full
MOST_PLACES_IN_COLUMN = 4
SMALLEST_ORDINARY = 1e-4  # a smaller number is printed with a power of ten
LARGEST_ORDINARY = 10**9  # and so is a larger one
SMALLEST_WITH_FOUR_DIGITS = 0.1  # below this, four decimal places hold fewer than four significant digits
SHORT_NUMERATOR = 10**6  # a fraction is printed as one only if its two parts are below these
SHORT_DENOMINATOR = 10**5
SHORT_UNDER_ROOT = 10**6  # a root sign is printed only if both parts of the fraction under it are below this
LONGEST_SUM = 10  # a sum or a list of more terms is printed with dots in the middle
LONG_SUM = 4  # two sums of this many terms do not share a line


def plain(value: Value) -> str:
    """Return the number as plain text: in full if it is short and exact, else to four places."""
    text, _ = _to_text(value)
    return text


def column(values: Sequence[Value]) -> list[str]:
    """Return numbers as `plain` does, but with zeros added so that a column of them has the same decimal places.

    Only an exact number with more than four places, such as 0.21875, stays longer than the others.

    >>> column([Fraction(3), Fraction(9, 2)]), column([Fraction(1, 2), Fraction(1, 3)])
    (['3.0', '4.5'], ['0.5000', '0.3333'])
    """
    texts = [plain(value) for value in values]
    in_full = [text for text in texts if "e" not in text]  # the others have a power of ten, such as 1.5000e+10
    places = min(max(map(_decimal_places, in_full), default=0), MOST_PLACES_IN_COLUMN)
    cells = []
    for text in texts:
        is_long_enough = "e" in text or _decimal_places(text) >= places
        cells.append(text if is_long_enough else f"{Decimal(text):.{places}f}")
    return cells


def _decimal_places(text: str) -> int:
    _, _, decimals = text.partition(".")
    return len(decimals)


def num(value: Value) -> str:
    """Return the number as a decimal, with the mark ROUNDED after it if it had to be rounded."""
    text, is_exact = _to_text(value)
    latex = text
    if "e" in text:  # 2e+9 becomes 2 x 10^9
        digits, exponent = text.split("e")
        latex = digits + r"{\times}10^{" + exponent.removeprefix("+") + "}"
    return latex if is_exact else latex + ROUNDED


def significant(value: Value) -> str:
    """Return the number as `num` does, but keep four significant digits of a small one.

    0.00123456 is printed as 0.001235, and not as 0.0012. This matters in a division, which enlarges a rounding error.
    """
    latex = num(value)
    if ROUNDED in latex and SMALLEST_ORDINARY <= abs(float(value)) < SMALLEST_WITH_FOUR_DIGITS:
        return f"{float(value):#.4g}{ROUNDED}"  # "#" keeps any zeros at the end
    return latex


def operand(value: Value) -> str:
    """Return the number as `num` does, but in brackets where a sign or a power of ten would be misread."""
    latex = num(value)
    if latex.startswith("-") or "times" in latex:
        return f"({latex})"
    return latex


def fraction(value: Value) -> str:
    """Return the number as a fraction if it is a short, exact one. Return any other number as `num` does."""
    if not isinstance(value, Fraction) or value.denominator == 1:
        return num(value)
    if abs(value.numerator) >= SHORT_NUMERATOR or value.denominator >= SHORT_DENOMINATOR:
        return num(value)
    sign = "-" if value < 0 else ""
    return sign + over(abs(value.numerator), value.denominator)


def surd(value: Fraction) -> str:
    """Return the square root in its simplest exact form, such as 2 sqrt(2) for 8, or as a decimal if that is long."""
    import sympy  # slow to import, and only this needs it

    if max(value.numerator, value.denominator) >= SHORT_UNDER_ROOT:
        return num(root(value))
    square_root = sympy.sqrt(sympy.Rational(value.numerator, value.denominator))
    return str(sympy.latex(square_root))


def over(numerator: object, denominator: object) -> str:
    """Return the numerator written over the denominator."""
    return rf"\frac{{{numerator}}}{{{denominator}}}"


def added(terms: Sequence[str]) -> str:
    """Return the terms with plus signs between them, or 0 if there is none."""
    if not terms:
        return "0"
    return " + ".join(shorten(terms, dots=r"\cdots"))


def listed(terms: Sequence[str]) -> str:
    """Return the terms with commas between them."""
    return COMMA.join(shorten(terms, dots=r"\ldots"))


def side_by_side(*equations: str) -> str:
    """Return the equations on one line. Each is in braces, so that the line breaks only between them."""
    return GAP.join("{" + latex + "}" for latex in equations)


def equation(name: str, *sides: str) -> str:
    """Return "name = side = side", with "approximately" in place of "=" beside a side that was rounded.

    A side that repeats the one before it is left out. A long sum that follows another starts a new line.
    """
    latex = name
    previous = ""
    for side in sides:
        if side == previous:
            continue
        if _is_long_sum(previous) and _is_long_sum(side):
            latex += r" \\ \qquad"
        if ROUNDED in previous or ROUNDED in side:
            latex += r" \approx "
        else:
            latex += " = "
        latex += side.replace(ROUNDED, "")
        previous = side
    return latex


def _is_long_sum(side: str) -> bool:
    return len(side.split(" + ")) >= LONG_SUM


def shorten(terms: Sequence[str], dots: str) -> Sequence[str]:
    """Return the terms, or if there are too many, the first four, the dots and the last two."""
    if len(terms) <= LONGEST_SUM:
        return terms
    if any(ROUNDED in term for term in terms):
        dots += ROUNDED  # a rounded term may be among those that the dots hide
    return [*terms[:4], dots, *terms[-2:]]


def _to_text(value: Value) -> tuple[str, bool]:
    """Return the number as text, and whether that text is exactly the number.

    A short exact number is printed in full: 0.125. Any other of ordinary size is rounded to four places: 0.3333.
    A very large or very small one gets a power of ten: 2.0000e+9.
    """
    number = to_decimal(value)
    if number == 0:
        return "0", True

    has_few_places = isinstance(value, Fraction) and (value * 10**EXACT_PLACES).denominator == 1
    if has_few_places and abs(number) < LARGEST_ORDINARY:
        without_trailing_zeros = number.normalize(DECIMAL_CONTEXT)
        return f"{without_trailing_zeros:f}", True

    if SMALLEST_ORDINARY <= abs(number) < LARGEST_ORDINARY:
        return f"{round_to_four_places(number):f}", False

    text = f"{number:.4e}"
    is_exact = isinstance(value, Fraction) and Fraction(text) == value
    return text, is_exact
