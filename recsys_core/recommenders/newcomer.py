"""Recommendations with reasons for a newcomer: a visitor who has just rated a few items, and is not in the ratings.

They come from the model EASE, which has learnt a weight from each item to each other item. It needs no more training,
since a score is a sum of the weights from the items that the visitor rated.

EASE takes even a low rating as some interest. So it can link item A to item B only because the same people rated both,
although they disliked B. A link is therefore used only if those who like A also like B. Each reason says how many of
them rated B, and their mean rating.

Two words are used throughout:

- The leaning of a rating is above 0 for a like, and below 0 for a dislike. On five stars it is the stars minus 3.
- The fans of an item are the users whose rating of it counts as relevant.

`given` is always the visitor's ratings, by item index.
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
ROUNDING = 1e-9  # two means that differ by less than this are equal
NEGLIGIBLE = 1e-12  # a contribution to a score that is no more than a rounding error


@dataclass(frozen=True)
class Reason:
    """Why an item is suggested: the fans of an item that the visitor rated like it too."""

    item: int  # that the visitor rated
    fans: int  # how many of its fans rated the suggested item
    mean: float  # of their ratings of the suggested item


@dataclass(frozen=True)
class Suggestion:
    """An item whose score the visitor's ratings moved."""

    item: int
    reasons: list[Reason]  # the one or two rated items that moved it most


@dataclass(frozen=True)
class WellLiked:
    """An item that a group of users likes."""

    item: int
    raters: int  # how many of the group rated it
    mean: float  # of their ratings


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

    A scale has one if it works like stars. That is so if it uses the usual threshold for a relevant rating. It is also
    so if the person chose a threshold in the upper half of a scale that goes above 1.

    For any other scale, such as counts of plays, return None. Whatever reaches its threshold is a like.
    """
    has_usual_threshold = scale.relevant_from is None
    is_in_upper_half = scale.threshold > (scale.low + scale.high) / 2
    is_chosen_as_for_stars = scale.is_chosen and is_in_upper_half and scale.high > 1
    if has_usual_threshold or is_chosen_as_for_stars:
        return 2 * good_rating(scale) - scale.high  # as far below a good rating as the top is above it
    return None


def good_rating(scale: Scale) -> float:
    """Return the rating on this scale that matches 4 stars in 5. It is the usual threshold, not any chosen one."""
    return Scale(scale.low, scale.high).threshold


def leanings(values: Floats, scale: Scale) -> Floats:
    """Return the leaning of each rating: above 0 for a like, and below 0 for a dislike.

    A neutral rating gives 0, and a good one gives 1. So on five stars, [1, 3, 4, 5] gives [-2, 0, 1, 2]. On a scale
    with no neutral rating, a relevant rating gives 1, and any other gives -1.
    """
    neutral = neutral_rating(scale)
    if neutral is None:
        return np.where(values >= scale.threshold, 1.0, -1.0)
    return np.round((values - neutral) / (good_rating(scale) - neutral), 9)


def suggest(model: EASE, ratings: Ratings, given: Mapping[int, float]) -> tuple[list[Suggestion], list[Suggestion]]:
    """Return up to ten items that the visitor's ratings lift most, and up to five that they push down most."""
    rated, leaning = _items_and_leanings(given, ratings.scale)
    is_like = leaning > 0
    is_dislike = leaning < 0
    weights, fans = _supported_weights(model, ratings, rated)

    # contributions[row, item] is what the visitor's rating of rated[row] adds to the item's score.
    # Very popular items are linked to everything. Dividing by popularity favours what suits this visitor's own taste.
    popularity = np.sqrt(ratings.item_counts + POPULARITY_DAMPING)
    contributions = leaning[:, np.newaxis] * weights / popularity
    # A dislike is no reason to recommend its opposite, so it only ever subtracts.
    contributions[is_dislike] = contributions[is_dislike].clip(max=0)

    lifted = _top_suggestions(contributions, rated, is_like, fans)
    pushed_down = _top_suggestions(-contributions, rated, is_dislike, fans)
    return lifted, pushed_down[:MOST_PUSHED_DOWN]


def unlike_dislikes(model: EASE, ratings: Ratings, given: Mapping[int, float]) -> list[WellLiked]:
    """Return up to ten well-liked items that EASE does not link to the visitor's dislikes.

    "Well liked" is judged without the users who, on average, like the items that the visitor dislikes.
    """
    rated, leaning = _items_and_leanings(given, ratings.scale)
    dislike_strength = -leaning.clip(max=0)  # 0 for a like

    everyones_leanings = ratings.to_matrix(leanings(ratings.values, ratings.scale))
    leaning_to_dislikes = everyones_leanings[:, rated] @ dislike_strength  # a number for each user
    agrees_with_visitor = leaning_to_dislikes <= 0
    opinions = _opinions(ratings, groups=agrees_with_visitor[np.newaxis, :])  # a table with one row, for one group

    weights, _ = _supported_weights(model, ratings, rated)
    linked_items = np.flatnonzero(dislike_strength @ weights > 0)
    return _favourites(opinions, left_out=np.union1d(rated, linked_items))


def best_liked(ratings: Ratings, given: Mapping[int, float]) -> list[WellLiked]:
    """Return up to ten items that all users like best, without those that the visitor has rated."""
    return _favourites(_everyones_opinions(ratings), left_out=np.array(list(given)))


def _favourites(group: Opinions, left_out: Ints) -> list[WellLiked]:
    """Return up to ten items that one group likes well, best first, without those in `left_out`.

    They are ranked by their mean leaning, which is pulled towards 0 if few of the group rated the item.
    """
    raters = group.raters[0]
    mean_ratings = group.mean_rating[0]
    damped_means = group.mean_leaning[0] * raters / (raters + MEAN_DAMPING)
    scores = np.where(group.is_well_liked[0], damped_means, 0)
    best = best_unrated(scores, left_out, LIST_LENGTH).tolist()
    return [WellLiked(item, int(raters[item]), float(mean_ratings[item])) for item in best if scores[item] > 0]


def _supported_weights(model: EASE, ratings: Ratings, rated: Ints) -> tuple[Floats, Opinions]:
    """Return EASE's weights from each rated item, and the opinions of each rated item's fans.

    A positive weight becomes 0 unless the fans like the other item, and like it no less than everyone does.
    """
    fans = _opinions(ratings, _fans(ratings, rated))
    everyone = _everyones_opinions(ratings)
    is_supported = fans.is_well_liked & (fans.mean_leaning >= everyone.mean_leaning - ROUNDING)
    weights = model.weights(rated)
    weights[(weights > 0) & ~is_supported] = 0
    return weights, fans


def _items_and_leanings(given: Mapping[int, float], scale: Scale) -> tuple[Ints, Floats]:
    """Return the items that the visitor rated, and their leaning towards each."""
    values = np.array(list(given.values()), dtype=float)
    return np.array(list(given)), leanings(values, scale)


def _fans(ratings: Ratings, items: Ints) -> Flags:
    """Return a row for each item, which marks the users who are its fans."""
    is_relevant = ratings.values >= ratings.scale.threshold
    is_fan = np.zeros((len(items), len(ratings.users)), dtype=bool)
    for row, item in enumerate(items):
        fans = ratings.user_index[is_relevant & (ratings.item_index == item)]
        is_fan[row, fans] = True
    return is_fan


def _everyones_opinions(ratings: Ratings) -> Opinions:
    """Return the opinions of one group, which holds all users."""
    return _opinions(ratings, np.ones((1, len(ratings.users)), dtype=bool))


def _opinions(ratings: Ratings, groups: Flags) -> Opinions:
    """Return the opinions of these groups, each a row that marks its users. A mean of no ratings is 0."""
    item_count = len(ratings.items)
    raters = np.zeros((len(groups), item_count))
    rating_sums = np.zeros_like(raters)
    leaning_sums = np.zeros_like(raters)
    for row, is_member in enumerate(groups):
        by_members = np.flatnonzero(is_member[ratings.user_index])
        items = ratings.item_index[by_members]
        values = ratings.values[by_members]
        raters[row] = np.bincount(items, minlength=item_count)
        rating_sums[row] = totals(items, values, item_count)
        leaning_sums[row] = totals(items, leanings(values, ratings.scale), item_count)
    divisors = raters.clip(min=1)
    return Opinions(raters, rating_sums / divisors, leaning_sums / divisors)


def _top_suggestions(contributions: Floats, rated: Ints, may_be_reason: Flags, fans: Opinions) -> list[Suggestion]:
    """Return up to ten unrated items whose contributions have the largest positive sums, each with its reasons.

    `contributions` has a row for each rated item, and `may_be_reason` marks the rows that can be named as a reason.
    An item with no such reason is left out.
    """
    scores = contributions.sum(axis=0)
    suggestions = []
    for item in best_unrated(scores, rated, LIST_LENGTH).tolist():
        reasons = []
        for row in _largest_contributors(np.where(may_be_reason, contributions[:, item], 0)):
            reasons.append(Reason(int(rated[row]), int(fans.raters[row, item]), float(fans.mean_rating[row, item])))
        if scores[item] > 0 and reasons:
            suggestions.append(Suggestion(item, reasons))
    return suggestions


def _largest_contributors(contributions: Floats) -> list[int]:
    """Return the positions of the one or two largest contributions, without any that is too small to mention."""
    threshold = max(NEGLIGIBLE, SMALLEST_REASON * contributions.max())
    largest = np.argsort(-contributions)[:MOST_REASONS].tolist()
    return [row for row in largest if contributions[row] > threshold]
