"""A link to /mae or /rmse that is written by hand, such as /mae?predicted=4,2&actual=3,4&min_rating=1&max_rating=5."""

from collections.abc import Mapping

from pages.kit.accuracy.lesson import Accuracy, AccuracySettings
from pages.kit.board import parts
from pages.kit.state import State, check_size, default
from pages.kit.table import cells
from recsys_core import InputError, notation

SCALE_FIELDS = {"min_rating": "low", "max_rating": "high"}  # by the name of their parameter


def read_link(parameters: Mapping[str, str], link_states: Mapping[type[State], State]) -> tuple[list[State], list[str]]:
    """Return the states that the link asks for, and a sentence for each part of it that is not used."""
    table = link_states.get(Accuracy, default(Accuracy))
    problems = []
    if "predicted" in parameters or "actual" in parameters:
        try:
            table = table.changed(table=_rows(parameters.get("predicted", ""), parameters.get("actual", "")))
        except InputError as problem:
            return [], [f"The ratings in the link could not be read, so this is the default example. {problem}"]

    scale = {}
    for parameter, field in SCALE_FIELDS.items():
        if parameter in parameters:
            try:
                scale[field] = parts.read_field(Accuracy, field, parameters[parameter])
            except InputError as problem:
                problems.append(f"A setting in the link was not used. {problem}")
    for settings in link_states.values():
        if isinstance(settings, AccuracySettings) and settings.case:
            return [table, settings.changed(case=settings.case.changed(**scale))], problems
    return [table.changed(**scale)], problems


def _rows(predicted: str, actual: str) -> tuple[tuple[object, ...], ...]:
    predictions = notation.split_numbers(predicted)
    ratings = notation.split_numbers(actual)
    if len(predictions) != len(ratings):
        raise InputError(
            f"It has {len(predictions)} under predicted, but {len(ratings)} under actual. Give the same number of each."
        )
    check_size(len(ratings))
    rows = []
    for number, texts in enumerate(zip(predictions, ratings), 1):
        rows.append((f"User {number}", *(cells.read(text, wants_number=True) for text in texts)))
    return tuple(rows)
