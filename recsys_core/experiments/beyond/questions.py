"""The questions that the lesson beyond accuracy can put to a live room: each measure of the reader's own shop."""

import math
from functools import partial

from recsys_core.experiments.beyond import exercise
from recsys_core.experiments.beyond.measures import MEASURES
from recsys_core.experiments.beyond.shop import Shop
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import QuestionMakers
from recsys_core.practice.questions import ask_for_worked_result

_EXERCISES = {
    "coverage": exercise.coverage_exercise,
    "gini": exercise.gini_exercise,
    "novelty": exercise.novelty_exercise,
    "diversity": exercise.diversity_exercise,
}


def measure_question(key: str, shop: Shop) -> Exercise:
    """Return the question about the measure with this key."""
    make_exercise = _EXERCISES[key]
    # An exercise asks for several figures. A room takes one answer, so ask only for the final result.
    return ask_for_worked_result(make_exercise(shop))


def measure_question_makers(shop: Shop) -> QuestionMakers:
    """Return, for each measure that is defined for this shop, a function that makes the question about it."""
    makers: QuestionMakers = {}
    for key, measure in MEASURES.items():
        worked = measure.work(shop)
        if math.isfinite(worked.value):  # an undefined measure is NaN
            makers[worked.name] = partial(measure_question, key, shop)
    return makers
