"""A few ratings on a timeline, and the role that a split gives to each: training, validation or test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

import numpy as np
import pandas as pd

from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError
from recsys_core.splits import METHODS, Plan, user_places


class Role(Enum):
    TRAINING = "training"
    OWN_FUTURE = "training, after this user's first test rating"
    OTHERS_FUTURE = "training, after another user's test rating"
    VALIDATION = "validation"
    HELD_OUT = "test"


@dataclass(frozen=True)
class Event:
    """One user's rating of one film, on some day."""

    user: str
    film: str
    day: float
    rating: float
    role: Role = Role.TRAINING


@dataclass(frozen=True)
class SplitFindings:
    """What a calculation found out about a split, for the lesson to show beside the steps."""

    events: Sequence[Event]
    figures: dict[str, Fraction]  # by name, with the main result first
    verdict: str = ""


def hold_out(events: Sequence[Event], plan: Plan) -> list[Event]:
    """Return the events, each marked as a training or a test rating, by the method that the plan names.

    Raise InputError if that method leaves the test set empty.
    """
    days = {event.day for event in events}
    if plan.method == "date" and len(days) == 1:
        raise InputError("Every rating is on the same day, so no date divides them. Move a rating to another day.")
    # METHODS holds the code that splits real ratings too.
    is_training, _ = METHODS[plan.method].choose(_as_ratings(events), plan)
    if is_training.all():
        raise InputError("This split leaves the test set empty. Give a user more ratings, or choose another split.")
    roles = [Role.TRAINING if trains else Role.HELD_OUT for trains in is_training]
    return [replace(event, role=role) for event, role in zip(events, roles)]


def set_aside_validation(events: Sequence[Event], plan: Plan) -> list[Event]:
    """Return the events with one training rating of each user marked for validation, if the user has several.

    It is the user's latest training rating if the split is temporal, and a random one otherwise.
    """
    positions = [position for position, event in enumerate(events) if event.role is Role.TRAINING]
    training = [events[position] for position in positions]
    ratings = _as_ratings(training)

    newest_first = None
    if METHODS[plan.method].is_by_time:
        newest_first = -np.array([event.day for event in training])
    # This numbers each user's ratings from 0: by the sort key, or at random if there is none. The seed is not the
    # split's own, so that the two random choices are independent.
    comes_first = user_places(ratings, seed=plan.seed + 1, sort_key=newest_first) == 0
    user_has_several = ratings.user_counts[ratings.user_index] > 1
    is_validation = comes_first & user_has_several
    if not is_validation.any():
        raise InputError(
            "No user has two training ratings, so no rating can go into the validation set. "
            "Make the training set larger."
        )

    marked = list(events)
    for position, is_chosen in zip(positions, is_validation):
        if is_chosen:
            marked[position] = replace(events[position], role=Role.VALIDATION)
    return marked


def with_role(events: Sequence[Event], *roles: Role) -> list[Event]:
    """Return the events that have one of these roles."""
    return [event for event in events if event.role in roles]


def users_of(events: Sequence[Event]) -> list[str]:
    """Return each user once, in the order in which they first appear."""
    return list(dict.fromkeys(event.user for event in events))


def first_held_out_days(events: Sequence[Event]) -> dict[str, float]:
    """Return the day of the first test rating of each user who has one."""
    held_out = with_role(events, Role.HELD_OUT)
    first_days = {}
    for user in users_of(events):
        days = [event.day for event in held_out if event.user == user]
        if days:
            first_days[user] = min(days)
    return first_days


def events_table(events: Sequence[Event]) -> dict[str, list[str]]:
    return {
        "User": [event.user for event in events],
        "Film": [event.film for event in events],
        "Day": [f"{event.day:g}" for event in events],
        "Rating": [f"{event.rating:g}" for event in events],
        "Used as": [event.role.value for event in events],
    }


def _as_ratings(events: Sequence[Event]) -> Ratings:
    """Return the events as Ratings, which is what the methods of splitting take."""
    # factorize numbers the names: Ann, Bo, Ann gives the index 0, 1, 0 and the names Ann, Bo.
    user_index, users = pd.factorize(pd.Series([event.user for event in events]))
    film_index, films = pd.factorize(pd.Series([event.film for event in events]))
    values = np.array([event.rating for event in events], dtype=float)
    days = np.array([event.day for event in events], dtype=float)
    return Ratings(list(users), list(films), user_index, film_index, values, Scale(), times=days)
