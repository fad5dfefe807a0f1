"""The conventions of other libraries, so that we can score as they do.

A convention is a choice that a metric's name leaves open, such as which ratings are relevant or how ties are ordered.
For example, `conventions_for(truth, k=10, like="trec_eval")` gives the choices that trec_eval makes.
"""

from dataclasses import dataclass
from typing import Any

from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, check_choice, check_number
from recsys_core.metrics.base import EVERY_RATING, Conventions
from recsys_core.reading.ratings.scales import relevance_question


@dataclass(frozen=True)
class Library:
    """Another library that computes metrics."""

    title: str
    checked: tuple[str, ...]  # the keys of the metrics that our tests compare with its own answers
    conventions: dict[str, Any]  # the fields of `Conventions` in which it differs from us


# What the less obvious conventions mean, when they are True:
#   whole_grades        ratings are cut down to whole numbers
#   undefined_as_zero   a user with nothing relevant scores 0, and is not left out of the mean
#   skip_unpredicted    a user with no predictions is left out of the mean, and does not score 0
#   single              scores are compared in single precision, so very close ones tie
#   capped              denominators are capped at k, or at the length of the list
_RANKING_METRICS = ("mrr", "ndcg", "precision", "recall", "map")
_TREC_STYLE = {"threshold": 1, "discount": "trec", "whole_grades": True, "undefined_as_zero": True}

# Each key is a value of the argument `like`.
LIBRARIES = {
    "trec_eval": Library(
        title="trec_eval",
        checked=_RANKING_METRICS,
        conventions=_TREC_STYLE | {"ties": "id", "single": True, "skip_unpredicted": True},
    ),
    "sklearn": Library(
        title="scikit-learn",
        checked=("ndcg", "mae", "rmse"),
        conventions={"discount": "trec", "undefined_as_zero": True},
    ),
    "ranx": Library(
        title="ranx",
        checked=_RANKING_METRICS,
        conventions=_TREC_STYLE | {"ties": "input"},
    ),
    "lenskit": Library(
        title="LensKit",
        checked=_RANKING_METRICS,
        conventions={
            "threshold": EVERY_RATING,
            "gain": "binary",
            "ties": "input",
            "capped": True,
            "skip_unpredicted": True,
        },
    ),
}


def conventions_for(truth: Ratings, k: int | None, like: str | None = None, **chosen: Any) -> Conventions:
    """Return the conventions for scoring against these held-out ratings.

    Each convention comes from the first of these that has it: `chosen` (unless it is None), the library that `like`
    names, the ratings' scale, and our defaults. Raise InputError if the scale leaves it unclear what is relevant.
    """
    check_choice("like", like, (None, *LIBRARIES))
    chosen = {name: value for name, value in chosen.items() if value is not None}
    from_library = LIBRARIES[like].conventions if like else {}
    from_scale: dict[str, Any] = {"threshold": truth.scale.threshold, "max_rating": truth.scale.high}

    has_threshold = "threshold" in chosen or "threshold" in from_library
    if truth.scale.is_in_doubt and not has_threshold:
        # The threshold follows from the top of the scale, so the caller has to say what that is.
        if "max_rating" not in chosen:
            # This error asks the caller for the top. The lambda turns each possible answer into the keyword to give.
            raise relevance_question(truth, lambda top: {"max_rating": top})
        check_number("max_rating", chosen["max_rating"])
        from_scale["threshold"] = Scale(truth.scale.low, chosen["max_rating"]).threshold

    fields: dict[str, Any] = {"k": k} | from_scale | from_library | chosen  # a later one overrides an earlier one
    conventions = Conventions(**fields)
    highest = truth.values.max()
    if highest > conventions.max_rating:
        raise InputError(
            f"The rating {highest:g} is above max_rating, which is {conventions.max_rating:g}. Raise max_rating."
        )
    return conventions
