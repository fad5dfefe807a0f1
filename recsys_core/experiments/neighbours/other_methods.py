"""Finding the method that gives the number that a student got, by trying every method.

There are so many methods that one of them may give a number by accident. So those that differ least from the method on
screen are preferred, and a k of its own is tried only together with at most one other change.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from recsys_core.experiments.neighbours.method import WORDS, NeighbourMethod
from recsys_core.experiments.neighbours.prediction import Prediction
from recsys_core.practice.answers import TypedNumber
from recsys_core.practice.marking import FLOAT_ERROR

TWO_PLACES = 0.005 + FLOAT_ERROR  # how far a number is from its value to two decimal places, at most
HALF_A_UNIT = 0.5
ROUNDED_ON_THE_WAY = 0.012  # how far a result can stray if each step was rounded to two decimal places
MOST_CHANGES_WITH_ANOTHER_K = 2
MOST_MATCHES = 3


@dataclass(frozen=True)
class MethodResult:
    """A number that one method gives."""

    method: NeighbourMethod
    changes: tuple[str, ...]  # the choices in which it differs from the method on screen
    value: float
    is_similarity: bool = False  # whether it is the similarity that is calculated in full, and not the prediction
    is_rounding: bool = True  # whether the typed number is this value rounded, or only close to it


def matches(prediction: Prediction, compared: int | None, typed: TypedNumber) -> list[MethodResult]:
    """Return the results that the typed number may be a rounding of. Only those with the fewest changes are kept."""
    results = list(_every_result(prediction, compared))
    is_whole_number = typed.rounding >= HALF_A_UNIT  # "5" must not stand for anything from 4.5 to 5.5
    rounding = TWO_PLACES if is_whole_number else typed.rounding
    for tolerance in (rounding, ROUNDED_ON_THE_WAY):
        found = [each for each in results if abs(each.value - typed.value) <= tolerance]
        if found:
            fewest = min(len(each.changes) for each in found)
            best = [each for each in found if len(each.changes) == fewest][:MOST_MATCHES]
            return [replace(each, is_rounding=tolerance == rounding) for each in best]
    return []


def _every_result(shown: Prediction, compared: int | None) -> Iterator[MethodResult]:
    """Yield what every method gives for the same cell."""
    for prediction in _every_prediction(shown):
        method = prediction.method
        changes = _changes(shown.method, method)
        if prediction.is_defined:
            yield MethodResult(method, changes, float(prediction.value))

        changes_only_similarity = set(changes) <= {"similarity", "means", "blanks"}
        if compared is not None and changes_only_similarity and prediction.similarities[compared].is_defined:
            yield MethodResult(method, changes, float(prediction.similarities[compared].value), is_similarity=True)

        if len(changes) < MOST_CHANGES_WITH_ANOTHER_K:
            for k in range(1, len(prediction.candidates) + 1):
                value = float(prediction.from_nearest(k))
                if k != len(prediction.neighbours) and not math.isnan(value):
                    yield MethodResult(replace(method, neighbours=k), (*changes, "neighbours"), value)


def _every_prediction(shown: Prediction) -> Iterator[Prediction]:
    """Yield the cell's prediction under each combination of the choices that can change it."""
    for by, similarity, means, blanks in product(WORDS["by"], WORDS["similarity"], WORDS["means"], WORDS["blanks"]):
        if similarity == "adjusted" and by == "user":
            continue
        similarities = None
        for centred, negatives in product(WORDS["centred"], WORDS["negatives"]):
            method = NeighbourMethod(by, similarity, means, blanks, shown.method.neighbours, centred, negatives)
            if _changes_an_unused_choice(shown.method, method):
                continue
            prediction = Prediction(shown.matrix, shown.cell, method)
            if similarities is None:
                similarities = prediction.similarities
            prediction.similarities = similarities  # the slow part, which these two choices do not change
            yield prediction


def _changes(shown: NeighbourMethod, other: NeighbourMethod) -> tuple[str, ...]:
    return tuple(choice for choice in WORDS if getattr(shown, choice) != getattr(other, choice))


def _changes_an_unused_choice(shown: NeighbourMethod, other: NeighbourMethod) -> bool:
    return any(choice not in other.used_choices() for choice in _changes(shown, other))
