"""Where other libraries stand on each convention."""

from dataclasses import dataclass
from typing import Any

from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, check_choice, check_number
from recsys_core.metrics.base import EVERY_RATING, Conventions
from recsys_core.reading.ratings.scales import relevance_question


@dataclass(frozen=True)
class Library:
    title: str
    checked: tuple[str, ...]  # the metrics that tests compare with its own answers
    conventions: dict[str, Any]


_TREC = {"threshold": 1, "discount": "trec", "whole_grades": True, "undefined_as_zero": True}
_LENSKIT = {"threshold": EVERY_RATING, "gain": "binary", "ties": "input", "capped": True, "skip_unpredicted": True}
_FIVE = ("mrr", "ndcg", "precision", "recall", "map")

LIBRARIES = {
    "trec_eval": Library("trec_eval", _FIVE, _TREC | {"ties": "id", "single": True, "skip_unpredicted": True}),
    "sklearn": Library("scikit-learn", ("ndcg", "mae", "rmse"), {"discount": "trec", "undefined_as_zero": True}),
    "ranx": Library("ranx", _FIVE, _TREC | {"ties": "input"}),
    "lenskit": Library("LensKit", _FIVE, _LENSKIT),
}


def conventions_for(truth: Ratings, k: int | None, like: str | None = None, **chosen: Any) -> Conventions:
    """Return those `chosen` and not None, else the library's, else those that suit the ratings' scale."""
    check_choice("like", like, (None, *LIBRARIES))
    usual: dict[str, Any] = {"k": k, "threshold": truth.scale.threshold, "max_rating": truth.scale.high}
    library = LIBRARIES[like].conventions if like else {}
    chosen = {name: value for name, value in chosen.items() if value is not None}
    if truth.scale.is_in_doubt and "threshold" not in library | chosen:
        if "max_rating" not in chosen:
            raise relevance_question(truth, lambda top: {"max_rating": top})
        check_number("max_rating", chosen["max_rating"])
        usual["threshold"] = Scale(truth.scale.low, chosen["max_rating"]).threshold
    conventions = Conventions(**usual | library | chosen)
    if truth.values.max() > conventions.max_rating:
        raise InputError(
            f"The rating {truth.values.max():g} is above max_rating, {conventions.max_rating:g}. Raise it."
        )
    return conventions
