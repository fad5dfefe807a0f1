"""What a visitor types or chooses on the page Your data.

Each is a BrowserState, so it survives a reload but is in no link. A link could not carry the files that it is about.
"""

from pydantic import Field

from pages.kit.state import BrowserState, choice, number
from recsys_core import limits
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES

LONGEST_TYPED_NUMBER = 40


class PastedTable(BrowserState):
    """The text in the box "Or paste a table"."""

    kind = "pasted-table"
    text: str = Field("", max_length=limits.PASTED_CHARACTERS)


class ScoringSettings(BrowserState):
    """The conventions under which the uploaded predictions are scored."""

    kind = "scoring"
    k: int | None = number("Cut-off k", 10, 1, 10**6, empty="whole list")
    threshold: float = number("Relevance threshold", 4, -1e300, 1e300, 0.5)
    gain: str = choice("Gain", "linear", GAINS)
    discount: str = choice("Discount", "jarvelin", DISCOUNTS)
    ties: str = choice("Ties", "average", TIES)
    are_ratings: bool = choice("Scores are predicted ratings", True, (True, False))


class FileDefaults(BrowserState):
    """The scale and the rule for ties of the files that were scored last.

    Comparing with these shows whether new files have another scale, and whether the visitor has changed the rule.
    """

    kind = "file-defaults"
    scale: tuple[float, float, float] | None = None  # its lowest rating, highest rating and usual threshold
    ties: str = "average"


class NumberToExplain(BrowserState):
    """A result that the visitor got somewhere else, as they typed it under "Why is my number different?"."""

    kind = "number-to-explain"
    text: str = Field("", max_length=LONGEST_TYPED_NUMBER)
