"""The choices on which a metric's value depends, and on which textbooks and libraries disagree.

Two libraries can give different values of NDCG for the same list, only because they choose differently here.

>>> conventions = Conventions(k=5, gain="exponential")
>>> conventions.words("k"), conventions.words("gain"), conventions.words("threshold")
('the top 5', 'exponential gain', 'relevance threshold 4')
"""

import math
from dataclasses import dataclass
from typing import Any

from recsys_core.messages import check_choice, check_number

# The options for scoring a single list. Gains and discounts come with their labels.
# An evaluation of many users can also take the gain "binary" and the rule for ties "id": see WORDS.
GAINS = {"linear": "rating (linear)", "exponential": "2^rating - 1 (exponential)"}
DISCOUNTS = {"jarvelin": "1 / max(1, log2 rank)", "trec": "1 / log2(rank + 1)"}
TIES = ("average", "input", "best", "worst")

EVERY_RATING = -1e300  # a threshold so low that every rated item is relevant

# For each field of Conventions, its options and the words for them. Our default comes first.
WORDS: dict[str, dict[Any, str]] = {
    "gain": {"linear": "linear gain", "exponential": "exponential gain", "binary": "a gain of 1 for any relevant item"},
    "discount": {name: f"the discount {formula}" for name, formula in DISCOUNTS.items()},
    "ties": {
        "average": "ties averaged",
        "input": "ties in the order given",
        "best": "ties in their best order",
        "worst": "ties in their worst order",
        "id": "ties by item id, descending",
    },
    "whole_grades": {False: "ratings as they are", True: "ratings cut to whole numbers"},
    "single": {False: "scores as they are", True: "scores cut to single precision"},
    "listed_only": {False: "missed items counted", True: "rated items missing from the list ignored"},
    "capped": {False: "dividing by k and by all relevant items", True: "denominators capped at k or the list's length"},
    "undefined_as_zero": {False: "users with nothing relevant left out", True: "users with nothing relevant scored 0"},
    "skip_unpredicted": {False: "users with no predictions scored 0", True: "users with no predictions left out"},
    "per_user_errors": {False: "errors pooled over all pairs", True: "errors averaged for each user first"},
}


@dataclass(frozen=True)
class Conventions:
    """One set of choices. Making it raises InputError if a choice is not allowed."""

    k: int | None = None  # the cut-off: only the top k items are judged. None means the whole list
    threshold: float = 4  # an item is relevant if its rating is at least this
    gain: str = "linear"  # what a rating is worth to NDCG
    discount: str = "jarvelin"  # how NDCG lowers the worth of later ranks
    ties: str = "average"  # how items with the same prediction are ordered
    max_rating: float = 5  # the top of the rating scale, which ERR needs

    # These are switched on only to get the same values as another library. WORDS says what each does.
    whole_grades: bool = False
    listed_only: bool = False
    capped: bool = False
    undefined_as_zero: bool = False
    skip_unpredicted: bool = False
    per_user_errors: bool = False
    single: bool = False  # as in "single precision", which means 32-bit floats

    def __post_init__(self) -> None:
        if self.k is not None:
            check_number("k", self.k, low=1, whole=True)
        check_number("threshold", self.threshold)
        check_number("max_rating", self.max_rating, low=0)
        check_choice("gain", self.gain, WORDS["gain"])
        check_choice("discount", self.discount, WORDS["discount"])
        check_choice("ties", self.ties, WORDS["ties"])

    @property
    def last_rank(self) -> float:
        """The last rank that is judged: k, or infinity if there is no cut-off."""
        return math.inf if self.k is None else float(self.k)

    @property
    def record(self) -> dict[str, object]:
        """The main choices by name, to be saved beside the results in a download."""
        return {"k": self.k or "all", "threshold": self.threshold, "gain": self.gain, "discount": self.discount}

    def words(self, field: str) -> str:
        """Return the choice in the field of this name, as words that fit into a sentence."""
        if field == "k":
            return f"the top {self.k}" if self.k else "the whole list"
        if field == "threshold":
            if self.threshold == EVERY_RATING:
                return "every rated item relevant"
            return f"relevance threshold {self.threshold:g}"
        choice = getattr(self, field)
        return WORDS[field][choice]
