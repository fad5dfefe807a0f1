"""The choices on which libraries disagree."""

import math
from dataclasses import dataclass
from typing import Any

from recsys_core.messages import check_choice, check_number

# Those that one list can take. Over many users, WORDS offers more.
GAINS = {"linear": "rating (linear)", "exponential": "2^rating - 1 (exponential)"}
DISCOUNTS = {"jarvelin": "1 / max(1, log2 rank) (jarvelin)", "trec": "1 / log2(rank + 1) (trec)"}
TIES = ("average", "input", "best", "worst")
EVERY_RATING = -1e300  # as a threshold

# For each convention, its options and the words for them. Ours come first.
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
    k: int | None = None
    threshold: float = 4
    gain: str = "linear"
    discount: str = "jarvelin"
    ties: str = "average"
    max_rating: float = 5
    whole_grades: bool = False
    listed_only: bool = False
    capped: bool = False
    undefined_as_zero: bool = False
    skip_unpredicted: bool = False
    per_user_errors: bool = False
    single: bool = False

    def __post_init__(self) -> None:
        if self.k is not None:
            check_number("k", self.k, 1, whole=True)
        check_number("threshold", self.threshold)
        check_number("max_rating", self.max_rating, 0)
        for name in ("gain", "discount", "ties"):
            check_choice(name, getattr(self, name), WORDS[name])

    @property
    def last_rank(self) -> float:
        return float(self.k or math.inf)

    @property
    def record(self) -> dict[str, object]:
        """For a download."""
        return {"k": self.k or "all", "threshold": self.threshold, "gain": self.gain, "discount": self.discount}

    def words(self, convention: str) -> str:
        if convention == "k":
            return f"the top {self.k}" if self.k else "the whole list"
        if convention != "threshold":
            return WORDS[convention][getattr(self, convention)]
        return "every rated item relevant" if self.threshold == EVERY_RATING else f"relevant from {self.threshold:g}"
