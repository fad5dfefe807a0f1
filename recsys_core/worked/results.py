"""Final results as text, printed alike on every page, and never so that rounding misleads.

>>> result(0.95218), result(0.5), percent(0.999)
('0.9522', '0.5000', '>99%')
>>> format_distinctly({"A": 0.1231, "B": 0.1234, "C": 0.5}, decimals=3)
{'A': '0.1231', 'B': '0.1234', 'C': '0.5000'}
"""

import math
from collections.abc import Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction

from recsys_core.worked.arithmetic import Value, round_to_four_places
from recsys_core.worked.printing import num

MOST_DECIMALS = 12  # beyond which two floats differ only by the computer's rounding
LARGEST_IN_FULL = 1e9  # a larger result is printed with a power of ten
HALF_A_PERCENT = 0.005


def result(value: float) -> str:
    """Return a metric's value as text, always to four decimal places, so that results look alike side by side.

    A huge value gets a power of ten, and NaN is "undefined".
    """
    if math.isnan(value):
        return "undefined"
    if abs(value) >= LARGEST_IN_FULL:
        return f"{value:.4e}"
    rounded = round_to_four_places(Decimal(f"{value:.14g}"))  # a float's digits after the 14th are rounding error
    return f"{rounded:zf}"  # "z" turns -0.0000 into 0.0000


def padded(value: Value) -> str:
    """Return a result for the end of an equation. It is written as by `num`, but 0.2 becomes 0.2000."""
    four_decimals = result(float(value))
    return four_decimals if Fraction(four_decimals) == value else num(value)


def percent(share: float) -> str:
    """Return a share in whole percent, but never as 0% or 100% unless it is exactly that."""
    if 0 < share <= HALF_A_PERCENT:
        return "<1%"
    if 1 - HALF_A_PERCENT <= share < 1:
        return ">99%"
    return f"{share:.0%}"


def format_distinctly(
    values: Mapping[str, float], decimals: int, most: int = MOST_DECIMALS, distinct_from: Sequence[float] = ()
) -> dict[str, str]:
    """Return each value as text, all to the same number of decimals: so many, or more if two would look alike.

    More decimals are also added where a value would look like a different number in `distinct_from`.
    Values that agree to `most` decimals count as equal. Only those get the same text.
    """
    rounded = {name: round(float(value), most) for name, value in values.items()}
    all_numbers = {*rounded.values(), *distinct_from}
    places = _places_to_tell_apart(all_numbers, decimals, most)
    return {name: f"{value:z.{places}f}" for name, value in rounded.items()}  # "z" turns -0.00 into 0.00


def format_results_distinctly(values: Mapping[str, Value]) -> dict[str, str]:
    """Return each value as `result` prints it, or with more decimals if two different ones would look alike."""
    numbers = {name: round(float(value), MOST_DECIMALS) for name, value in values.items()}
    texts = {name: result(number) for name, number in numbers.items()}
    distinct_numbers = set(numbers.values())
    distinct_as_printed = {float(text) for text in texts.values()}
    printing_keeps_them_apart = len(distinct_as_printed) == len(distinct_numbers)
    if printing_keeps_them_apart:
        return texts
    return format_distinctly(numbers, decimals=5)


def _places_to_tell_apart(numbers: Set[float], fewest: int, most: int) -> int:
    """Return the fewest decimal places at which all of these numbers look different."""
    for places in range(fewest, most):
        if len({round(number, places) for number in numbers}) == len(numbers):
            return places
    return most
