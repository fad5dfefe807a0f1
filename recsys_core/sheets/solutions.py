"""The calculations of a worked solution, each with a title that says whose it is."""

from typing import Any

from recsys_core.practice.exercise import Exercise
from recsys_core.worked import Worked

ONE_OF_SEVERAL = "One of the lists, as an example"


def before_the_result(exercise: Exercise) -> list[tuple[str, Worked[Any]]]:
    """Return the title and the calculation of each user or list that is worked out before the result.

    An exercise from Practice works out every user. A lesson works out only one list, and does not say which.
    """
    calculations = exercise.solution()[:-1]
    users = [f"User {name}" for name in exercise.table.get("User", ())]
    titles = list(dict.fromkeys(users or exercise.table.get("List", ())))  # each once, in the order of the table
    if len(titles) != len(calculations):
        titles = [ONE_OF_SEVERAL for _ in calculations]
    return list(zip(titles, calculations))
