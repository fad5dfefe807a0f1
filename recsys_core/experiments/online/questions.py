"""The questions that the lesson on online evaluation can put to a live room. A `system` is "New" or "Old".

The old recommender made a log, which holds a like only if the film was shown. Precision is found in three ways:
"truth" uses everyone who would like its films, "counted" uses the logged likes, and "weighted" divides each logged like
by the film's propensity. Each `mistakes` has the answer that every common mistake gives.
"""

from collections.abc import Sequence
from dataclasses import replace

from recsys_core.experiments.online.exercise import NO_LENGTH, UNWEIGHTED, margin_exercise
from recsys_core.experiments.online.logs import USERS, Log
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.marking import TWO_DIGIT_TOLERANCE
from recsys_core.practice.questions import ask_for_worked_result, make_question
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# What a student is told when their answer is the one that a common mistake gives.
TRUE_LIKES_MISTAKE = "You counted every user who would like a film. The log has only the users who saw the film."


def logged_precision_question(name: str, worked: Worked[Log], way: str, system: str = "New") -> Exercise:
    """Return the question about a system's precision on the log. `way` is "counted" or "weighted"."""
    log = worked.intermediates
    precision = float(log.precisions(way)[system])
    mistakes = {
        NO_LENGTH: precision * len(log.lists[system]),  # not divided by the length of the list
        TRUE_LIKES_MISTAKE: float(log.precisions("truth")[system]),
        UNWEIGHTED: float(log.precisions("counted")[system]),  # `make_question` drops it if it is the right answer
    }
    task = f"There are {USERS} users. A film's propensity is the probability that it is shown. "
    task += "A like is logged only if the film is shown. "
    if way == "weighted":
        task += f"Calculate the weighted precision of {system}, with inverse propensity scoring."
    else:
        task += f"Calculate the logged precision of {system}."
    return make_question(
        name=name,
        value=precision,
        task=task,
        table=log_table(worked, [system]),
        solution=[worked],
        mistakes=mistakes,
        has_rounded_steps=True,
    )


def true_precision_question(name: str, worked: Worked[Log], system: str) -> Exercise:
    """Return the question about the precision that a system would have if every user saw its films."""
    log = worked.intermediates
    precision = float(log.precisions("truth")[system])
    mistakes = {NO_LENGTH: precision * len(log.lists[system])}  # not divided by the length of the list
    task = f"Suppose that all {USERS} users see every film. Calculate the true precision of {system}."
    return make_question(name=name, value=precision, task=task, table=log_table(worked, [system]), mistakes=mistakes)


def log_table(worked: Worked[Log], systems: Sequence[str]) -> Table:
    """Return what is given about each film, with a column for each system that says whether it lists the film."""
    log = worked.intermediates
    table = {heading: worked.table[heading] for heading in ("Film", "Users who would like it", "Propensity")}
    for system in systems:
        listed = log.lists[system]  # the places of its films in `log.films`
        table[f"In {system}'s list"] = ["yes" if place in listed else "no" for place in range(len(log.films))]
    return table


def margin_question(liked_in_a: int, liked_in_b: int, group_size: int) -> Exercise:
    """Return the question about an A/B test's margin. Margins are small, so two significant digits are asked for."""
    exercise = margin_exercise(liked_in_a, liked_in_b, group_size)
    # An exercise asks for several figures. A room takes one answer, so ask only for the final result.
    question = ask_for_worked_result(exercise, relative_tolerance=TWO_DIGIT_TOLERANCE)
    task = (
        "This A/B test compares the fractions of two groups who liked their film. "
        "Calculate the margin of error of the 95% confidence interval of the difference."
    )
    return replace(question, task=task)
