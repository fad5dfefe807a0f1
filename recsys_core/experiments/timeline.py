"""A few ratings in time: which of them a split hides, what it gives away, and what a simple model then scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from statistics import mean

import numpy as np
import pandas as pd

from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, Note, counted
from recsys_core.splits import METHODS, Plan, user_places
from recsys_core.worked import Step, Worked, added, equation, exact, fraction, listed, num, over, plain

LEAK = r"\text{Leak} = \frac{1}{n} \sum_{u} \#\{\text{training ratings of } u \text{ after day } h_u\}"
ERROR = r"\mathrm{MAE} = \frac{1}{n} \sum_{i=1}^{n} \lvert p_i - r_i \rvert"
MODELS = {"film": "film's mean", "user": "user's mean"}  # each guesses the mean training rating with the same one


class Role(Enum):
    TRAINING = "training"
    OWN_FUTURE = "training, from the user's future"
    OTHERS_FUTURE = "training, from another user's future"
    VALIDATION = "validation"
    HELD_OUT = "held out"


@dataclass(frozen=True)
class Event:
    user: str
    film: str
    day: float
    rating: float
    role: Role = Role.TRAINING


@dataclass(frozen=True)
class Judged:
    events: Sequence[Event]
    figures: dict[str, Fraction]
    verdict: str = ""


def hide(events: Sequence[Event], plan: Plan) -> list[Event]:
    """By the same code that splits real ratings."""
    if plan.method == "date" and len({event.day for event in events}) == 1:
        raise InputError("Every rating is on the same day, so no date divides them. Move a rating to another day.")
    trains = METHODS[plan.method].choose(_as_ratings(events), plan)[0]
    if trains.all():
        raise InputError("This split hides nothing here. Give a user more ratings, or choose another split.")
    return [replace(event, role=Role.TRAINING if does else Role.HELD_OUT) for event, does in zip(events, trains)]


def set_aside(events: Sequence[Event], plan: Plan) -> list[Event]:
    """One training rating of each user who has several, for validation: the latest, if the split goes by time."""
    training = [place for place, event in enumerate(events) if event.role is Role.TRAINING]
    ratings = _as_ratings([events[place] for place in training])
    newest_first = [-np.array([events[place].day for place in training])] if METHODS[plan.method].by_time else []
    is_aside = (user_places(ratings, plan.seed + 1, *newest_first) == 0) & (ratings.user_counts[ratings.user_index] > 1)
    if not (aside := {place for place, does in zip(training, is_aside) if does}):
        raise InputError("No user has a training rating to spare for validation. Train on more of them.")
    return [replace(event, role=Role.VALIDATION) if place in aside else event for place, event in enumerate(events)]


def first_hidden(events: Sequence[Event]) -> dict[str, float]:
    """The day of the first held-out rating of each user who has one."""
    days: dict[str, list[float]] = {event.user: [] for event in events}
    for event in _having(events, Role.HELD_OUT):
        days[event.user].append(event.day)
    return {user: min(own) for user, own in days.items() if own}


def leak(events: Sequence[Event]) -> Worked[Judged]:
    """The share of training ratings that their user gave after one that the model must guess."""
    first = first_hidden(events)
    start, n = min(first.values()), len(_having(events, Role.TRAINING))

    def role(event: Event) -> Role:
        if event.role is Role.HELD_OUT or event.day <= start:
            return event.role
        return Role.OWN_FUTURE if event.day > first.get(event.user, np.inf) else Role.OTHERS_FUTURE

    events = [replace(event, role=role(event)) for event in events]
    counts = [sum(event.user == user for event in _having(events, Role.OWN_FUTURE)) for user in first]
    later = len(_having(events, Role.OWN_FUTURE, Role.OTHERS_FUTURE))
    own, anyones = Fraction(sum(counts), n), Fraction(later, n)
    days = listed([f"{day:g}" for day in first.values()])
    share = equation(r"\text{Leak}", over(added(list(map(str, counts))), n), over(sum(counts), n), num(own))
    finding = "Find the day of each user's first held-out rating."
    if len(first) < len({event.user for event in events}):
        finding += " Skip the users who have none."
    steps = [
        Step(finding, f"h_u = {days}"),
        Step("Count each user's training ratings after that day, and divide by all training ratings.", share),
        Step(
            f"Do the same from day {start:g}, the first held-out day of anyone.",
            equation(r"\text{Leak across users}", over(later, n), num(anyones)),
        ),
    ]
    verdict = "No training rating comes after a held-out one, as in a real service."
    if own:
        verdict = f"Of {counted(n, 'training rating')}, {sum(counts)} came after a held-out rating of the same user."
    elif anyones:
        verdict = (
            f"No user's own future is trained on. But of {counted(n, 'training rating')}, "
            f"{later} came after another user's held-out rating."
        )
    judged = Judged(events, {"Leak": own, "Leak across users": anyones}, verdict)
    return Worked("Leak", own, LEAK, steps, _table(events), judged, notes=_unscored(events))


def flattery(events: Sequence[Event]) -> Worked[Judged]:
    """One model, scored on the ratings that it learnt from and on those that it did not."""
    guesses = _guesses(events, "film")
    seen, on_seen = _error(events, guesses, Role.TRAINING, "training")
    unseen, on_unseen = _error(events, guesses, Role.HELD_OUT, "held out")
    steps = [
        Step("The model guesses each film's mean training rating. Score it on those same ratings.", on_seen),
        *_fallback(events, {"film": (Role.HELD_OUT,)}),
        Step("Score the same guesses on the held-out ratings.", on_unseen),
    ]
    verdict = "The model looks better on the ratings that it has seen."
    if seen >= unseen:
        verdict = "Here the training error is no lower. With so few ratings, luck can do that."
    judged = Judged(events, {"MAE, held out": unseen, "MAE, training": seen}, verdict)
    return Worked("MAE, held out", unseen, ERROR, steps, _table(events, film=guesses), judged)


def validation(events: Sequence[Event]) -> Worked[Judged]:
    """Two models compete on the validation ratings, and only the winner meets the held-out ones."""
    guesses = {key: _guesses(events, key) for key in MODELS}
    trials = {key: _error(events, guesses[key], Role.VALIDATION, key) for key in MODELS}
    winner = min(trials, key=lambda key: trials[key][0])
    error, latex = _error(events, guesses[winner], Role.HELD_OUT, "held out")
    scored = {key: [Role.VALIDATION] for key in MODELS}
    scored[winner].append(Role.HELD_OUT)
    steps = _fallback(events, scored)
    steps += [Step(f"On the validation ratings, guess the {MODELS[key]}.", trials[key][1]) for key in MODELS]
    steps.append(Step(f"Keep the {MODELS[winner]}, which did no worse. Only now use the held-out ratings.", latex))
    figures = {"MAE, held out": error} | {f"Validation, {MODELS[key]}": trials[key][0] for key in MODELS}
    return Worked("MAE, held out", error, ERROR, steps, _table(events, **guesses), Judged(events, figures))


def _having(events: Sequence[Event], *roles: Role) -> list[Event]:
    return [event for event in events if event.role in roles]


def _guesses(events: Sequence[Event], same: str) -> list[Fraction]:
    """For each event, the mean training rating of the same film or user, or of all if there is none."""
    training = pd.DataFrame(map(vars, _having(events, Role.TRAINING)))
    means = {name: mean(map(exact, ratings)) for name, ratings in training.groupby(same)["rating"]}
    overall = mean(map(exact, training["rating"]))
    return [means.get(getattr(event, same), overall) for event in events]


def _has_mean(events: Sequence[Event], same: str) -> list[bool]:
    """Return, for each event, whether the same film or user has a training rating."""
    trained = {getattr(event, same) for event in _having(events, Role.TRAINING)}
    return [getattr(event, same) in trained for event in events]


def _fallback(events: Sequence[Event], scored: Mapping[str, Sequence[Role]]) -> list[Step]:
    """Return the step that finds the overall mean, if a model needs it for a rating in one of its `scored` roles."""
    lacking = [
        same
        for same, roles in scored.items()
        if any(event.role in roles and not has for event, has in zip(events, _has_mean(events, same)))
    ]
    if not lacking:
        return []
    ratings = [exact(event.rating) for event in _having(events, Role.TRAINING)]
    caption = f"A {' or a '.join(lacking)} with no training rating has no mean. Guess the mean of all training ratings."
    summed = f"({added(list(map(num, ratings)))}) / {len(ratings)}"
    return [Step(caption, equation(r"\text{Overall mean}", summed, num(mean(ratings))))]


def _error(events: Sequence[Event], guesses: Sequence[Fraction], role: Role, name: str) -> tuple[Fraction, str]:
    sizes = [abs(guess - exact(event.rating)) for event, guess in zip(events, guesses) if event.role is role]
    summed = f"{over(1, len(sizes))} ({added(list(map(fraction, sizes)))})"
    return mean(sizes), equation(rf"\mathrm{{MAE}}_\text{{{name}}}", summed, num(mean(sizes)))


def _table(events: Sequence[Event], **guesses: Sequence[Fraction]) -> dict[str, list[str]]:
    return {
        "User": [event.user for event in events],
        "Film": [event.film for event in events],
        "Day": [f"{event.day:g}" for event in events],
        "Rating": [f"{event.rating:g}" for event in events],
        "Used as": [event.role.value for event in events],
    } | {MODELS[same].capitalize(): _means_column(events, same, values) for same, values in guesses.items()}


def _means_column(events: Sequence[Event], same: str, guesses: Sequence[Fraction]) -> list[str]:
    return [
        plain(guess) if has_mean else f"none, so the overall mean {plain(guess)}"
        for guess, has_mean in zip(guesses, _has_mean(events, same))
    ]


def _unscored(events: Sequence[Event]) -> list[Note]:
    users, tested = dict.fromkeys(event.user for event in events), first_hidden(events)
    trained = {event.user for event in events if event.role is not Role.HELD_OUT}
    fates = {
        "Nothing held out, so no score": [user for user in users if user not in tested],
        "Nothing to learn from, a cold start": [user for user in users if user not in trained],
    }
    sentences = [f"{fate}: {', '.join(who)}." for fate, who in fates.items() if who]
    return [Note(" ".join(sentences))] if sentences else []


def _as_ratings(events: Sequence[Event]) -> Ratings:
    frame = pd.DataFrame(map(vars, events))
    (user, users), (film, films) = pd.factorize(frame["user"]), pd.factorize(frame["film"])
    values, days = frame["rating"].to_numpy(float), frame["day"].to_numpy(float)
    return Ratings(list(users), list(films), user, film, values, Scale(), times=days)
