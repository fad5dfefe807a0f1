"""Every convention that moves a mean over users, and where each library stands on them."""

from dataclasses import dataclass, field
from typing import Any

from recsys_core.errors import check_choice
from recsys_core.metrics.conventions import GAINS, TIES, Conventions

RANKING = ("mrr", "ndcg", "err", "precision", "recall", "map")
EVERY_RATING = -1e300  # as a threshold

# For each convention, its options and the words for them. Ours come first.
WORDS: dict[str, dict[Any, str]] = {
    "gain": {"linear": "linear gain", "exponential": "exponential gain", "binary": "a gain of 1 for any relevant item"},
    "discount": {"jarvelin": "the jarvelin discount", "trec": "the trec discount"},
    "ties": {
        "average": "ties averaged",
        "input": "ties in the order given",
        "best": "ties in their best order",
        "worst": "ties in their worst order",
        "id": "ties by item id, descending",
    },
    "whole_grades": {False: "ratings as they are", True: "ratings cut to whole numbers"},
    "listed_only": {False: "missed items counted", True: "rated items missing from the list ignored"},
    "capped": {False: "dividing by k and by all relevant items", True: "denominators capped at k or the list's length"},
    "undefined_as_zero": {False: "users with nothing relevant left out", True: "users with nothing relevant scored 0"},
    "skip_unpredicted": {False: "users with no predictions scored 0", True: "users with no predictions left out"},
    "per_user_errors": {False: "errors pooled over all pairs", True: "errors averaged for each user first"},
}


@dataclass(frozen=True)
class Recipe:
    k: int | None
    threshold: float
    max_rating: float
    gain: str = "linear"
    discount: str = "jarvelin"
    ties: str = "average"
    whole_grades: bool = False
    listed_only: bool = False
    capped: bool = False
    undefined_as_zero: bool = False
    skip_unpredicted: bool = False
    per_user_errors: bool = False

    def __post_init__(self) -> None:
        for name in ("gain", "ties"):
            check_choice(name, getattr(self, name), WORDS[name])
        self.rules()

    def rules(self) -> Conventions:
        """For one list. A binary gain and ties by id are applied beforehand, to the ratings and to the rows."""
        gain, ties = self.gain if self.gain in GAINS else "linear", self.ties if self.ties in TIES else "input"
        return Conventions(self.k, self.threshold, gain, self.discount, ties, self.max_rating)

    def words(self, convention: str) -> str:
        if convention == "k":
            return f"the top {self.k}" if self.k else "the whole list"
        if convention == "threshold":
            return (
                "every rated item relevant" if self.threshold == EVERY_RATING else f"relevant from {self.threshold:g}"
            )
        return WORDS[convention][getattr(self, convention)]


@dataclass(frozen=True)
class Library:
    title: str
    checked: tuple[str, ...]  # the metrics that tests compare with its own answers
    conventions: dict[str, Any] = field(default_factory=dict)


_TREC = {"threshold": 1, "discount": "trec", "whole_grades": True, "undefined_as_zero": True}
_FIVE = ("mrr", "ndcg", "precision", "recall", "map")

LIBRARIES = {
    "trec_eval": Library("trec_eval", _FIVE, _TREC | {"ties": "id", "skip_unpredicted": True}),
    "sklearn": Library("scikit-learn", ("ndcg", "mae", "rmse"), {"discount": "trec", "undefined_as_zero": True}),
    "ranx": Library("ranx", _FIVE, _TREC | {"ties": "input"}),
    "lenskit": Library(
        "LensKit",
        _FIVE,
        {"threshold": EVERY_RATING, "gain": "binary", "ties": "input", "capped": True, "skip_unpredicted": True},
    ),
}
