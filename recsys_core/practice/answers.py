"""Reading a number that a student typed, such as 0.75, 0,75, 3/4 or 75%.

The text is matched against a pattern. It is never evaluated.
"""

import re
import unicodedata
from dataclasses import dataclass

from recsys_core.messages import InputError, quoted
from recsys_core.practice.marking import FLOAT_ERROR

_TO_ASCII = str.maketrans({"\N{MINUS SIGN}": "-", "\N{FRACTION SLASH}": "/", ",": "."})
# This matches the place between the two parts of 1½ or 2², and no character.
_BEFORE_SMALL_DIGITS = re.compile(
    r"""
    (?<=[0-9])            # after an ordinary digit
    (?=[²³¹¼-¾⁰-⁹⅐-⅞])    # and before a raised digit or a fraction sign
    """,
    re.VERBOSE,
)
_DECIMAL = r"""(?:
      [0-9]{1,12} (?: \. [0-9]{0,20} )?   # digits, and perhaps a point and more digits: 12 or 12.5
    | \. [0-9]{1,20}                      # or a point and digits: .5
)"""
_ANSWER = re.compile(
    rf"""
    (?P<number> [+-]? {_DECIMAL} )                    # a number, with or without a sign
    (?:
        [ ]? / [ ]? (?P<denominator> {_DECIMAL} )     # then a slash and a second number: 3/4
      | [ ]? (?P<percent> % )                         # or a percent sign: 75%
    )?                                                # or neither
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class TypedNumber:
    value: float
    rounding: float  # how far the value may be from the number that was rounded to it: 0.005 for "0.75"


def parse(text: str) -> TypedNumber:
    """Return the number in a decimal, a fraction or a percentage. Raise InputError for any other text."""
    match = _ANSWER.fullmatch(_normalised(text))
    if not match:
        advice = "Type only the number: a decimal such as 12.5 or 12,5, or a fraction such as 25/2."
        raise InputError(f"{quoted(text)} is not a number. {advice}")
    number = float(match["number"])

    if match["denominator"]:  # a fraction is exact, so only the computer's tiny error is allowed for
        denominator = float(match["denominator"])
        if denominator == 0:
            raise InputError(f"{quoted(text)} divides by 0. Check the number after the slash.")
        return TypedNumber(number / denominator, FLOAT_ERROR)

    unit = 0.01 if match["percent"] else 1
    _, _, decimals = match["number"].partition(".")
    half_of_last_digit = 0.5 * 10.0 ** -len(decimals)
    return TypedNumber(number * unit, half_of_last_digit * unit + FLOAT_ERROR)


def _normalised(text: str) -> str:
    """Return the text with ordinary digits and signs: ½ becomes 1/2, and 0,5 becomes 0.5."""
    # Normalising would run 1½ together into 11/2, and 2² into 22. A space keeps them apart, so that they are refused.
    spaced = _BEFORE_SMALL_DIGITS.sub(" ", text)
    ordinary = unicodedata.normalize("NFKC", spaced)  # NFKC replaces special forms, such as ½, by ordinary digits
    return ordinary.strip().translate(_TO_ASCII)
