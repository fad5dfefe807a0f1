"""The leakage of a split: the fraction of training ratings that come after a test rating of the same user.

A real service cannot learn from the future, so data leakage makes a model look better than it is. If a user has a test
rating on day 3, and training ratings on days 1, 5 and 8, the leakage is 2/3.

The leakage across users is the fraction of training ratings that come after the first test rating of any user.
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

LEAKAGE = "Leakage"
LEAKAGE_ACROSS_USERS = "Leakage across users"
FORMULA = r"\text{Leakage} = \frac{\text{training ratings from the user's future}}{\text{all training ratings}}"
SYMBOLS = "$h_u$ is the day of the first test rating of user $u$. The user's future is the time after this day."
USERS_TABLE = "user"  # the sums have a term for each user, and not for each rating


def worked(events: Sequence[Event]) -> Worked[SplitFindings]:
    """Calculate the leakage, and then the leakage across users. Each event is a training or a test rating."""
    first_days = first_held_out_days(events)
    training_count = len(with_role(events, Role.TRAINING))
    marked = [replace(event, role=_role_in_time(event, first_days)) for event in events]

    own_future = with_role(marked, Role.OWN_FUTURE)
    anyones_future = with_role(marked, Role.OWN_FUTURE, Role.OTHERS_FUTURE)
    leak = Fraction(len(own_future), training_count)
    leak_across_users = Fraction(len(anyones_future), training_count)

    find_days = "Find the day of each user's first test rating."
    users = users_of(events)
    if len(first_days) < len(users):
        find_days += " Leave out the users who have no test rating."
    user_rows = [users.index(user) for user in first_days]
    days = listed([f"{day:g}" for day in first_days.values()])
    future_users = [event.user for event in own_future]
    counts = added([str(future_users.count(user)) for user in first_days])
    steps = [
        Step(find_days, f"h_u = {days}", user_rows, USERS_TABLE),
        Step(
            "Count each user's training ratings after that day. Add the counts, and divide by the number of all "
            "training ratings.",
            equation(r"\text{Leakage}", over(counts, training_count), over(len(own_future), training_count), num(leak)),
            user_rows,
            USERS_TABLE,
        ),
        Step(
            f"The earliest test rating of all is on day {min(first_days.values()):g}. "
            "Count all the training ratings after that day, and divide in the same way.",
            equation(r"\text{Leakage across users}", over(len(anyones_future), training_count), num(leak_across_users)),
        ),
    ]

    figures = {LEAKAGE: leak, LEAKAGE_ACROSS_USERS: leak_across_users}
    findings = SplitFindings(marked, figures, _verdict(training_count, len(own_future), len(anyones_future)))
    return Worked(
        LEAKAGE, leak, FORMULA, steps, events_table(marked), intermediates=findings, notes=_notes_on_users(marked)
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
    """Return a sentence on the leakage, given how many training ratings there are of each sort."""
    ratings = counted(training_count, "training rating")
    if from_own_future:
        return f"{from_own_future} of the {ratings} came after a test rating of the same user."
    if from_anyones_future:
        return (
            "No training rating comes after a test rating of the same user. "
            f"But {from_anyones_future} of the {ratings} came after a test rating of another user."
        )
    return "No training rating comes after a test rating. This is also true in a real service."


def _notes_on_users(events: Sequence[Event]) -> list[Note]:
    """Return a note that names the users with no test rating or no training rating, if there are any."""
    tested = {event.user for event in events if event.role is Role.HELD_OUT}
    trained = {event.user for event in events if event.role is not Role.HELD_OUT}
    untested = [user for user in users_of(events) if user not in tested]
    untrained = [user for user in users_of(events) if user not in trained]

    sentences = []
    if untested:
        sentences.append(f"A user with no test rating cannot be evaluated: {', '.join(untested)}.")
    if untrained:
        sentences.append(f"A user with no training rating has a cold start: {', '.join(untrained)}.")
    return [Note(" ".join(sentences))] if sentences else []
