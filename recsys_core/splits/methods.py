"""The ways to choose which ratings a model trains on. The other ratings are the test set.

A method is a function. It returns a flag for each rating, which is True if the rating trains, and a name for the split.
`METHODS` lists them all.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, places
from recsys_core.data import Ratings
from recsys_core.data.times import date_as_time, time_as_date
from recsys_core.messages import InputError, counted, quoted

# Unless the plan gives N, "Given N" trains on 10 ratings of each user, or on this fraction of the typical user's
# ratings if that is fewer. Otherwise the typical user would have few test ratings.
USUAL_GIVEN = 10
MOST_GIVEN_SHARE = 0.6


@dataclass(frozen=True)
class Plan:
    """The settings of a split. Each method reads only some of them."""

    method: str = "share"  # a key of METHODS
    given: int | None = None  # how many ratings of each user train. With None, `given_n` chooses a number
    share: float = 0.8  # the fraction of the ratings that are in the training set
    seed: int = 0
    fold: int = 1  # which fold is the test set, from 1
    folds: int = 5
    date: str | float | None = None  # the first moment of the test set, in place of `share`


def given_n(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Train on N random ratings of each user."""
    typical_count = np.median(ratings.user_counts)
    n = plan.given or int(np.clip(typical_count * MOST_GIVEN_SHARE, 1, USUAL_GIVEN))
    is_training = user_places(ratings, plan.seed) < n
    return is_training, f"Given {n}"


def random_share(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Train on a random fraction of each user's ratings."""
    is_training = user_places(ratings, plan.seed) < _training_counts(ratings, plan.share)
    percent = plan.share * 100
    return is_training, f"{percent:.0f}/{100 - percent:.0f}"


def one_fold_out(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Deal the ratings into folds like cards, user by user, and train on all the folds but one.

    The dealing goes on from one user to the next. With 3 folds, if Ann's two ratings go to folds 1 and 2, Bob's go to
    3, 1, 2 and so on. A user's only rating always trains.
    """
    # For each rating, how many ratings the earlier users have in all.
    dealt_before_user = ratings.by_user.start[ratings.user_index]
    turn = dealt_before_user + user_places(ratings, plan.seed)
    fold = turn % plan.folds + 1
    is_only_rating = user_totals(ratings) == 1
    is_training = (fold != plan.fold) | is_only_rating
    return is_training, f"Fold {plan.fold} of {plan.folds}"


def latest_share_out(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Train on each user's earliest ratings: as many as `random_share` trains on."""
    place_in_time = user_places(ratings, plan.seed, times_of(ratings))
    is_training = place_in_time < _training_counts(ratings, plan.share)
    return is_training, f"Latest {1 - plan.share:.0%}"


def last_one_out(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Train on all but each user's last rating. A user's only rating always trains."""
    place_in_time = user_places(ratings, plan.seed, times_of(ratings))
    is_training = place_in_time < _all_but_one(ratings)
    return is_training, "Leave last out"


def cut_at_one_date(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Train on all ratings before one moment, so that a model sees nobody's future.

    Ratings with the same time always stay on the same side of the cut.
    """
    times = times_of(ratings)
    if plan.date is not None:
        return _is_before(times, plan.date), f"Cut before {plan.date}"
    last_trained = _time_nearest_to_share(times, plan.share)
    return times <= last_trained, f"Cut at {time_as_date(last_trained)}"


@dataclass(frozen=True)
class Method:
    """A way to split, with what the pages say about it."""

    label: str
    choose: Callable[[Ratings, Plan], tuple[Flags, str]]
    what_is_held_out: str  # ends the sentence "The test set is ..."
    settings_used: tuple[str, ...] = ()  # the fields of the plan that a reader sets for it, besides the seed
    is_by_time: bool = False  # True if it needs the time of each rating


METHODS = {
    "given": Method("Given N", given_n, "everything except N random ratings of each user", settings_used=("given",)),
    "share": Method("Random", random_share, "a random part of each user's ratings", settings_used=("share",)),
    "fold": Method(
        "Cross-validation",
        one_fold_out,
        "one of several random parts of the ratings, which are called folds",
        settings_used=("fold",),
    ),
    "latest": Method(
        "Temporal, per user", latest_share_out, "each user's latest ratings", settings_used=("share",), is_by_time=True
    ),
    "last": Method("Leave last out", last_one_out, "each user's last rating", is_by_time=True),
    "date": Method(
        "Temporal, one date",
        cut_at_one_date,
        "every rating after one date, which is the same for all users",
        settings_used=("share",),
        is_by_time=True,
    ),
}


def user_totals(ratings: Ratings) -> Ints:
    """Return, for each rating, how many ratings its user gave."""
    return ratings.user_counts[ratings.user_index]


def user_places(ratings: Ratings, seed: int, sort_key: Floats | None = None) -> Ints:
    """Return each rating's place, from 0, among the ratings of its user.

    The order is random. With a `sort_key`, such as the times, the lowest key comes first and only ties are random.
    """
    random_key = np.random.default_rng(seed).random(len(ratings))
    # np.lexsort sorts by its last key first.
    if sort_key is None:
        order = np.lexsort((random_key, ratings.user_index))
    else:
        order = np.lexsort((random_key, sort_key, ratings.user_index))
    # In that order, number each user's ratings 0, 1, 2. Then put each number back at its rating's own row.
    place_when_sorted = places(ratings.user_index[order], len(ratings.users))
    place = np.empty_like(order)
    place[order] = place_when_sorted
    return place


def times_of(ratings: Ratings, alternative: str = "choose a random split") -> Floats:
    """Return the time of each rating. If any has none, raise an InputError that suggests the `alternative`."""
    if ratings.times is None:
        fix = ratings.time_problem or "Give a row for each rating, with a column named time."
        raise InputError(
            f"These ratings have no times, so a temporal split is not possible. {fix} You can also {alternative}."
        )
    without_time = np.flatnonzero(np.isnan(ratings.times))
    if len(without_time):
        raise InputError(
            f"There is no time for {counted(len(without_time), 'rating')} "
            f"(first: {user_and_item(ratings, without_time[0])}). "
            f"Add the missing times, remove those rows, or {alternative}."
        )
    return ratings.times


def user_and_item(ratings: Ratings, row: int) -> str:
    """Return the words that name one rating in a message: "user 'Ann', item 'Up'"."""
    user = ratings.users[ratings.user_index[row]]
    item = ratings.items[ratings.item_index[row]]
    return f"user {quoted(user)}, item {quoted(item)}"


def _all_but_one(ratings: Ratings) -> Ints:
    """Return, for each rating, one less than the number of its user's ratings, but at least 1."""
    return np.maximum(user_totals(ratings) - 1, 1)


def _training_counts(ratings: Ratings, share: float) -> Floats:
    """Return, for each rating, its user's number of training ratings. Each set gets at least one, if it can."""
    wanted = np.round(user_totals(ratings) * share)
    return np.asarray(np.clip(wanted, 1, _all_but_one(ratings)))


def _is_before(times: Floats, date: str | float) -> Flags:
    """Return which times are before the date. Raise an InputError if all of them are, or none."""
    is_earlier = times < date_as_time(date, times)
    if is_earlier.all() or not is_earlier.any():
        span = f"The ratings run from {time_as_date(times.min())} to {time_as_date(times.max())}"
        raise InputError(f"{span}, so they are all on the same side of {date}. Give a date in that range.")
    return is_earlier


def _time_nearest_to_share(times: Floats, share: float) -> float:
    """Return the last time to train on, so that the training set's fraction is as near to `share` as it can be."""
    moments, counts = np.unique(times, return_counts=True)
    if len(moments) == 1:
        only_time = time_as_date(moments[0])
        raise InputError(f"Every rating has the time {only_time}, so no date divides them. Use a random split.")
    # How many ratings would train if the cut came just after each moment. After the last, the test set would be empty.
    training_counts = np.cumsum(counts)[:-1]
    wanted_count = round(len(times) * share)
    nearest = np.argmin(np.abs(training_counts - wanted_count))
    return float(moments[nearest])
