"""The scores that one recommender gave, and a test of whether such scores are predicted ratings."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data.ratings import Ratings
from recsys_core.data.scale import TOP_STAR
from recsys_core.messages import Note

OVERSHOOT = 2.5  # in stars: how far past an end of the scale a poor prediction may land
MOST_FAR_OFF = 0.05  # the share of predictions that may land even further away
HUGE = 1e100  # scores are cut to this size, so that converting them to stars cannot overflow
FEW_SCORES = 20  # too few to tell much from where their middle lies
FEWEST_WHOLE_PROBABILITIES = 3  # one or two scores of exactly 0 or 1 could just as well be low ratings
LOW_RATING = 2  # if no rating is above this, scores of at most 1 could be predictions of them

# The middle score may be this far from the mean rating: some standard deviations, or a share of the scale's width.
DEVIATIONS_ALLOWED = 1.5
WIDTH_ALLOWED = 0.2
WIDTH_ALLOWED_FOR_FEW = 0.4


@dataclass(frozen=True)
class Predictions:
    """A table with a row for each item that was scored for a user."""

    user: pd.Categorical  # an array of ids that stores each different id only once
    item: pd.Categorical
    score: Floats  # the item with the highest score goes first in its user's list
    are_ratings: bool | None = None  # whether the scores predict ratings. None leaves it to `look_like_ratings`
    is_settled: bool = False  # True if the table had ranks too, so that rows with equal scores are in their right order
    ordered_by: str = "the highest score"  # what orders each list, in words for the reader
    # Some models write places 0, 1, 2 instead of ids. ("item",) says that the items are such places, and () that all
    # are real ids. None means that nobody has said.
    positions: Sequence[str] | None = ()
    notes: list[Note] = field(default_factory=list)


def look_like_ratings(scores: Floats, ratings: Ratings) -> bool:
    """Return whether scores could be predictions of these ratings: about as large, and seldom far off the scale.

    Only such scores get an MAE and an RMSE. Other scores, such as probabilities, only put items in order.
    """
    if _are_often_far_off(scores, ratings) or _look_like_probabilities(scores, ratings):
        return False

    # A few scores pass if they all lie on the scale.
    are_few = len(scores) <= FEW_SCORES
    lowest_rating = min(ratings.values.min(), 1)
    are_on_the_scale = lowest_rating <= scores.min() and scores.max() <= ratings.scale.high
    if are_few and are_on_the_scale:
        return True

    # Otherwise the middle score must be near the mean rating.
    width = ratings.scale.high - ratings.scale.low
    width_allowed = WIDTH_ALLOWED_FOR_FEW if are_few else WIDTH_ALLOWED
    distance_allowed = max(DEVIATIONS_ALLOWED * ratings.values.std(), width * width_allowed)
    distance = abs(np.median(scores) - ratings.values.mean())
    return bool(distance < distance_allowed)


def _are_often_far_off(scores: Floats, ratings: Ratings) -> bool:
    """Return whether too many scores lie far outside 0 to 5 (`TOP_STAR`), once they are converted to stars."""
    stars = ratings.scale.stars(scores.clip(-HUGE, HUGE))
    is_far_off = (stars < -OVERSHOOT) | (stars > TOP_STAR + OVERSHOOT)
    return bool(np.mean(is_far_off) > MOST_FAR_OFF)


def _look_like_probabilities(scores: Floats, ratings: Ratings) -> bool:
    """Return whether the scores lie between -1 and 1, as probabilities and similarities do, and the ratings do not."""
    scores_are_small = np.abs(scores).max() <= 1
    if not scores_are_small:
        return False
    has_fractions = (scores % 1).any()
    if len(scores) < FEWEST_WHOLE_PROBABILITIES and not has_fractions:
        return False
    return bool(ratings.values.max() > LOW_RATING and np.median(ratings.values) > 1)
