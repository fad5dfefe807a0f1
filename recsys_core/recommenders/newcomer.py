"""Lists for someone whom EASE has not met. It needs no retraining: a score is a sum over the items that they rated.

EASE learns from every rating as some interest, so it can link two items that the same people rated and did not both
like. A link therefore counts only if the ratings support it, and each reason carries the figures that do.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, totals
from recsys_core.data import Ratings, Scale
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.ease import EASE

LIST_LENGTH = 10
MOST_PUSHED_DOWN = 5
MOST_REASONS = 2
SMALLEST_REASON = 0.25  # as a share of the largest
WELL_LIKED = 0.5  # the lowest mean leaning of a well-liked item, which is 3.5 stars in 5
POPULARITY_DAMPING = 5  # added to an item's number of ratings
MEAN_DAMPING = 10  # imagined neutral ratings, so that a few high ones do not put an item first
ROUNDING = 1e-9


@dataclass(frozen=True)
class Reason:
    item: int  # that the visitor rated
    fans: int  # how many of its fans rated the suggested item
    mean: float  # of their ratings of the suggested item


@dataclass(frozen=True)
class Suggestion:
    item: int
    reasons: list[Reason]  # the one or two rated items that moved it most


@dataclass(frozen=True)
class WellLiked:
    item: int
    raters: int
    mean: float


@dataclass(frozen=True)
class Opinions:
    """What some groups of users think of each item: a row for each group, and a column for each item."""

    raters: Floats
    mean_rating: Floats
    mean_leaning: Floats

    @property
    def is_well_liked(self) -> Flags:
        return self.mean_leaning >= WELL_LIKED - ROUNDING


def neutral_rating(scale: Scale) -> float | None:
    """Return the rating that is neither a like nor a dislike, which is 3 stars in 5.

    Counts and grades have none. They have a threshold of their own, and whatever reaches it is a like.
    """
    is_in_upper_half = scale.threshold > (scale.low + scale.high) / 2
    are_ratings = scale.relevant_from is None or (scale.is_chosen and is_in_upper_half and scale.high > 1)
    return 2 * good_rating(scale) - scale.high if are_ratings else None


def good_rating(scale: Scale) -> float:
    """Return the rating that stands where 4 stars do, whichever threshold was chosen."""
    return Scale(scale.low, scale.high).threshold


def leanings(values: Floats, scale: Scale) -> Floats:
    """Return how much each rating likes its item: above 0 for a like, below for a dislike. It is stars less 3."""
    neutral = neutral_rating(scale)
    if neutral is None:
        return np.where(values >= scale.threshold, 1.0, -1.0)
    return np.round((values - neutral) / (good_rating(scale) - neutral), 9)


def suggest(model: EASE, ratings: Ratings, given: Mapping[int, float]) -> tuple[list[Suggestion], list[Suggestion]]:
    """Return the ten items that the likes lift most, all things counted, and the five that dislikes push down most."""
    rated, leaning = _rated(given, ratings.scale)
    weights, fans = _checked_weights(model, ratings, rated)
    # Blockbusters go with everything. Holding them back leaves what is particular to this taste.
    parts = leaning[:, None] * weights / np.sqrt(ratings.item_counts + POPULARITY_DAMPING)
    parts[leaning < 0] = parts[leaning < 0].clip(max=0)  # a dislike is no reason to recommend its opposite

    lifted = _most_moved(parts, rated, leaning > 0, fans)
    pushed = _most_moved(-parts, rated, leaning < 0, fans)
    return lifted, pushed[:MOST_PUSHED_DOWN]


def unlike_dislikes(model: EASE, ratings: Ratings, given: Mapping[int, float]) -> list[WellLiked]:
    """Return up to ten well-liked items that EASE does not link to the visitor's dislikes.

    The means leave out the users who like those dislikes on average.
    """
    rated, leaning = _rated(given, ratings.scale)
    dislikes = -leaning.clip(max=0)
    everyones_leanings = ratings.to_matrix(leanings(ratings.values, ratings.scale))
    agrees = everyones_leanings[:, rated] @ dislikes <= 0
    weights, _ = _checked_weights(model, ratings, rated)
    is_linked = dislikes @ weights > 0
    return _favourites(_opinions(ratings, agrees[None, :]), np.union1d(rated, np.flatnonzero(is_linked)))


def best_liked(ratings: Ratings, given: Mapping[int, float]) -> list[WellLiked]:
    """Return up to ten items that all users like best, without those that the visitor has rated."""
    return _favourites(_everyones_opinions(ratings), np.array(list(given)))


def _favourites(group: Opinions, left_out: Ints) -> list[WellLiked]:
    """Return one group's well-liked items, by their damped mean."""
    raters, means = group.raters[0], group.mean_rating[0]
    scores = np.where(group.is_well_liked[0], group.mean_leaning[0] * raters / (raters + MEAN_DAMPING), 0)
    best = best_unrated(scores, left_out, LIST_LENGTH).tolist()
    return [WellLiked(item, int(raters[item]), float(means[item])) for item in best if scores[item] > 0]


def _checked_weights(model: EASE, ratings: Ratings, rated: Ints) -> tuple[Floats, Opinions]:
    """Return EASE's weights from these items without the links that their fans contradict, and those fans' opinions."""
    fans = _opinions(ratings, _fans(ratings, rated))
    everyone = _everyones_opinions(ratings)
    is_supported = fans.is_well_liked & (fans.mean_leaning >= everyone.mean_leaning - ROUNDING)
    weights = model.weights(rated)
    weights[(weights > 0) & ~is_supported] = 0
    return weights, fans


def _rated(given: Mapping[int, float], scale: Scale) -> tuple[Ints, Floats]:
    """Return the items that the visitor rated, and their leaning towards each."""
    values = np.array(list(given.values()), dtype=float)
    return np.array(list(given)), leanings(values, scale)


def _fans(ratings: Ratings, items: Ints) -> Flags:
    """Return a row for each item, which marks the users whose rating of it counts as relevant."""
    is_relevant = ratings.values >= ratings.scale.threshold
    fans = np.zeros((len(items), len(ratings.users)), dtype=bool)
    for row, item in enumerate(items):
        fans[row, ratings.user_index[is_relevant & (ratings.item_index == item)]] = True
    return fans


def _everyones_opinions(ratings: Ratings) -> Opinions:
    return _opinions(ratings, np.ones((1, len(ratings.users)), dtype=bool))


def _opinions(ratings: Ratings, groups: Flags) -> Opinions:
    """Return the opinions of these groups, each a row that marks its users. A mean of no ratings is 0."""
    size = len(ratings.items)
    raters, rating_sums, leaning_sums = np.zeros((3, len(groups), size))
    for row, is_member in enumerate(groups):
        theirs = np.flatnonzero(is_member[ratings.user_index])
        items, values = ratings.item_index[theirs], ratings.values[theirs]
        raters[row] = np.bincount(items, minlength=size)
        rating_sums[row] = totals(items, values, size)
        leaning_sums[row] = totals(items, leanings(values, ratings.scale), size)
    return Opinions(raters, rating_sums / raters.clip(1), leaning_sums / raters.clip(1))


def _most_moved(parts: Floats, rated: Ints, may_be_reason: Flags, fans: Opinions) -> list[Suggestion]:
    """Return the items whose parts have the largest sums above 0, each with its largest parts as reasons."""
    scores = parts.sum(axis=0)
    found = []
    for item in best_unrated(scores, rated, LIST_LENGTH).tolist():
        pull = np.where(may_be_reason, parts[:, item], 0)
        least = max(1e-12, SMALLEST_REASON * pull.max())
        rows = [row for row in np.argsort(-pull)[:MOST_REASONS] if pull[row] > least]
        reasons = [
            Reason(int(rated[row]), int(fans.raters[row, item]), float(fans.mean_rating[row, item])) for row in rows
        ]
        if scores[item] > 0 and reasons:
            found.append(Suggestion(item, reasons))
    return found
