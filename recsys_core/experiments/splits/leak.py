"""The leak of a split: the share of training ratings that come after a held-out rating of the same user.

A real service cannot learn from the future, so a leak makes a model look better than it is. If a user's rating of day 3
is held out, and those of days 1, 5 and 8 are trained on, the leak is 2/3.

The leak across users is the share of training ratings that come after the first held-out rating of anyone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from recsys_core.experiments.splits.events import (
    Event,
    Role,
    SplitFindings,
    events_table,
    first_held_out_days,
    users_of,
    with_role,
)
from recsys_core.messages import Note, counted
from recsys_core.worked import Step, Worked, added, equation, listed, num, over

FORMULA = r"\text{Leak} = \frac{1}{n} \sum_{u} \#\{\text{training ratings of } u \text{ after day } h_u\}"
SYMBOLS = "$h_u$ is the first held-out day of user $u$, and $n$ the number of training ratings."


def worked(events: Sequence[Event]) -> Worked[SplitFindings]:
    """Work out the leak within users, and then the leak across users. Each event is for training or held out."""
    first_days = first_held_out_days(events)
    training_count = len(with_role(events, Role.TRAINING))
    marked = [replace(event, role=_role_in_time(event, first_days)) for event in events]

    own_future = with_role(marked, Role.OWN_FUTURE)
    anyones_future = with_role(marked, Role.OWN_FUTURE, Role.OTHERS_FUTURE)
    leak = Fraction(len(own_future), training_count)
    leak_across_users = Fraction(len(anyones_future), training_count)

    find_days = "Find the day of each user's first held-out rating."
    if len(first_days) < len(users_of(events)):
        find_days += " Skip the users who have none."
    days = listed([f"{day:g}" for day in first_days.values()])
    future_users = [event.user for event in own_future]
    counts = added([str(future_users.count(user)) for user in first_days])
    steps = [
        Step(find_days, f"h_u = {days}"),
        Step(
            "Count each user's training ratings after that day, and divide by all training ratings.",
            equation(r"\text{Leak}", over(counts, training_count), over(len(own_future), training_count), num(leak)),
        ),
        Step(
            f"Do the same from day {min(first_days.values()):g}, the first held-out day of anyone.",
            equation(r"\text{Leak across users}", over(len(anyones_future), training_count), num(leak_across_users)),
        ),
    ]

    figures = {"Leak": leak, "Leak across users": leak_across_users}
    findings = SplitFindings(marked, figures, _verdict(training_count, len(own_future), len(anyones_future)))
    return Worked(
        "Leak", leak, FORMULA, steps, events_table(marked), intermediates=findings, notes=_notes_on_users(marked)
    )


def _role_in_time(event: Event, first_days: Mapping[str, float]) -> Role:
    """Return the event's role, which for a training rating also says whose future it comes from."""
    if event.role is Role.HELD_OUT:
        return event.role
    if event.user in first_days and event.day > first_days[event.user]:
        return Role.OWN_FUTURE
    if event.day > min(first_days.values()):
        return Role.OTHERS_FUTURE
    return event.role


def _verdict(training_count: int, from_own_future: int, from_anyones_future: int) -> str:
    """Return a sentence on what leaks, given how many training ratings there are of each sort."""
    ratings = counted(training_count, "training rating")
    if from_own_future:
        return f"Of {ratings}, {from_own_future} came after a held-out rating of the same user."
    if from_anyones_future:
        return (
            f"No user's own future is trained on. But of {ratings}, "
            f"{from_anyones_future} came after another user's held-out rating."
        )
    return "No training rating comes after a held-out one, as in a real service."


def _notes_on_users(events: Sequence[Event]) -> list[Note]:
    """Return a note that names the users with no held-out rating or no training rating, if there are any."""
    tested = {event.user for event in events if event.role is Role.HELD_OUT}
    trained = {event.user for event in events if event.role is not Role.HELD_OUT}
    untested = [user for user in users_of(events) if user not in tested]
    untrained = [user for user in users_of(events) if user not in trained]

    sentences = []
    if untested:
        sentences.append(f"Nothing held out, so no score: {', '.join(untested)}.")
    if untrained:
        sentences.append(f"Nothing to learn from, a cold start: {', '.join(untrained)}.")
    return [Note(" ".join(sentences))] if sentences else []
