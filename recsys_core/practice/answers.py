"""Reading a typed number. It is matched against a pattern, never evaluated."""

import re
import unicodedata
from dataclasses import dataclass

from recsys_core.messages import InputError, quoted

_SAME = str.maketrans("\N{MINUS SIGN}\N{FRACTION SLASH},", "-/.")
_DECIMAL = r"(?:[0-9]{1,12}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_ANSWER = re.compile(rf"(?P<above>[+-]?{_DECIMAL})(?: ?/ ?(?P<below>{_DECIMAL})| ?(?P<percent>%))?")


@dataclass(frozen=True)
class Typed:
    value: float
    rounding: float  # how far the value may be from the number that was rounded to it


def parse(text: str) -> Typed:
    """A decimal with a point or a comma, a fraction or a percentage."""
    # Normalising would run 1½ or 2² together into another number, so those are kept apart, and refused.
    normal = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])(?=[²³¹¼-¾⁰-⁹⅐-⅞])", " ", text)).strip()
    found = _ANSWER.fullmatch(normal.translate(_SAME))
    if not found:
        advice = "Write a decimal such as 0.75 or 0,75, or a fraction such as 3/4."
        raise InputError(f"{quoted(text)} is not a number. {advice}")
    if found["below"]:
        if not float(found["below"]):
            raise InputError(f"{quoted(text)} divides by 0. Check the number below the line.")
        return Typed(float(found["above"]) / float(found["below"]), 1e-9)
    unit, places = 0.01 if found["percent"] else 1, len(found["above"].partition(".")[2])
    return Typed(float(found["above"]) * unit, 0.5 * 10.0**-places * unit + 1e-9)
