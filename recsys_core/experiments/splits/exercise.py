"""The exercise on splits: count the training ratings that come from a user's future, and calculate the leakage.

A user's future is the time after their first test rating. The leakage is the fraction of training ratings in it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from recsys_core.experiments.splits import leak
from recsys_core.experiments.splits.events import Event, Role, SplitFindings, users_of, with_role
from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.dice import Dice
from recsys_core.practice.exercise import Exercise, number_cells
from recsys_core.practice.generation import DrawOptions, ExerciseKind
from recsys_core.practice.solving import answers_by_mistake, try_solving
from recsys_core.worked import Worked

ANYONES = "You counted from the first test rating of any user. Count from each user's own first test rating."
LAST_HIDDEN = "You counted from each user's last test rating. Count from the user's first test rating."
BEFORE = "You counted the training ratings before the first test rating. Count the training ratings after it."
OVER_ALL = "You divided by the number of all ratings. Divide by the number of training ratings."
MISTAKES = (ANYONES, LAST_HIDDEN, BEFORE, OVER_ALL)

DAYS = range(1, 13)
HELD_OUT_PER_USER = 2
# By level. The second edition varies the number of ratings, or the leakage could take only a few values.
USERS = {1: "AB", 2: "AB", 3: "ABC"}
RATINGS_PER_USER = {1: 4, 2: 5, 3: 5}
REVISED_RATINGS_PER_USER = {1: (4, 5), 2: (4, 5, 6), 3: (4, 5)}


def draw_leak(dice: Dice, options: DrawOptions) -> Exercise:
    """Return the exercise on a random timeline. At level 1, each user's ratings are in the order of their days."""
    users = USERS[options.level]
    if options.is_revised:
        counts = [dice.pick(REVISED_RATINGS_PER_USER[options.level]) for _ in users]
    else:
        counts = [RATINGS_PER_USER[options.level] for _ in users]

    events = []
    for user, count in zip(users, counts):
        days = dice.shuffled(DAYS)[:count]
        if options.level == 1:
            days.sort()
        training_count = count - HELD_OUT_PER_USER
        roles = dice.shuffled([Role.HELD_OUT] * HELD_OUT_PER_USER + [Role.TRAINING] * training_count)
        for day, role in zip(days, roles):
            events.append(Event(user, film="", day=day, rating=0, role=role))  # film and rating are not used
    return leak_exercise(events)


def leak_exercise(events: Sequence[Event]) -> Exercise:
    """Return the exercise on these events, each of which is a training or a test rating."""
    solve = partial(_student_answers, events)
    return Exercise(
        task=(
            "A training rating is from the future if it comes after a test rating of the same user. "
            "Calculate the leakage, which is the fraction of the training ratings that are from the future."
        ),
        table=_table(events),
        answers=try_solving(solve),
        mistakes=answers_by_mistake(solve, MISTAKES),
        work_out=partial(_solution, events),
        symbols=leak.SYMBOLS,
    )


def _student_answers(events: Sequence[Event], mistake: str) -> Answers:
    """Return the answers of a student who makes this mistake, or none."""
    training = with_role(events, Role.TRAINING)
    held_out = with_role(events, Role.HELD_OUT)
    starts = {user: _start_of_future(user, held_out, mistake) for user in users_of(training)}

    count = 0
    for event in training:
        start = starts[event.user]
        is_counted = event.day < start if mistake == BEFORE else event.day > start
        if is_counted:
            count += 1

    divisor = len(events) if mistake == OVER_ALL else len(training)
    return {"Number of ratings from the future": count, leak.LEAKAGE: count / divisor}


def _start_of_future(user: str, held_out: Sequence[Event], mistake: str) -> float:
    """Return the day after which a student takes this user's ratings to be from the future."""
    days = [event.day for event in held_out if event.user == user or mistake == ANYONES]
    if not days:
        return math.inf  # this user has no test rating, so no day is in their future
    return max(days) if mistake == LAST_HIDDEN else min(days)


def _table(events: Sequence[Event]) -> dict[str, list[str]]:
    return {
        "User": [event.user for event in events],
        "Day": number_cells([event.day for event in events]),
        "Used as": [event.role.value for event in events],
    }


def _solution(events: Sequence[Event]) -> list[Worked[SplitFindings]]:
    """Return the lesson's calculation without its last step, the leakage across users, which is not asked for."""
    worked = leak.worked(events)
    return [replace(worked, steps=worked.steps[:-1], table=_table(worked.intermediates.events))]


KINDS = [ExerciseKind("leak", "Data leakage", draw_leak, revised_levels=(1, 2, 3))]
