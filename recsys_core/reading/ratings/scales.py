"""The scale of a table's ratings, and from which rating an item is relevant."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError
from recsys_core.reading import headings
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import Choice, ask, choice
from recsys_core.reading.table import MAX_STARS

USUAL_TOPS = (1, 5, 7, 10, 20, 100)
USUAL_REACHES = (1, 2, 3, 5, 10, 100)  # of a scale that is symmetric about 0
TOP_GRADE = 3  # of relevance, as in TREC
TOP_NAMED_GRADE = 4  # where the headings say that they are grades
FEWEST_COUNTS = 8
LIKERT_TOP = 7


def scale_of(reading: Reading, values: Floats) -> Scale:
    """Return the scale that a switch or a heading states, else the smallest usual one that holds the values."""
    options, ends = reading.options, stated(reading)
    if ends:
        scale = Scale(*ends)
    elif reading.layout == "trec":
        scale = Scale(0, max(float(values.max()), 1), relevant_from=1)
    else:
        scale = _with_relevance(reading, values, Scale(*usual_ends(values)))
    if options.threshold is not None:
        return replace(scale, relevant_from=options.threshold, is_in_doubt=False, is_chosen=True)
    return scale


def _with_relevance(reading: Reading, values: Floats, usual: Scale) -> Scale:
    """Return the scale with its threshold. The first rule that applies decides."""
    positive = values[values > 0]
    if not len(positive) or values.min() < 0:
        return replace(usual, is_in_doubt=0 < values.max() < usual.threshold)
    if _are_likes(values) or _are_counts(reading, values):
        return replace(usual, relevant_from=float(positive.min()))
    if _are_grades(reading, values):
        return Scale(0, float(values.max()), relevant_from=1)
    could_be_grades = is_headed_as_grades(reading) and bool(values.max() <= TOP_NAMED_GRADE)
    is_in_doubt = could_be_grades or _could_be_small_counts(reading, values) or _fall_short(values, usual)
    return replace(usual, is_in_doubt=is_in_doubt)


def _are_likes(values: Floats) -> bool:
    return bool(np.ptp(values) == 0 and values.max() <= TOP_GRADE)


def _are_counts(reading: Reading, values: Floats) -> bool:
    return is_headed_as_counts(reading) or reading.options.repeats == "sum" or look_like_counts(values)


def _are_grades(reading: Reading, values: Floats) -> bool:
    """Return whether the values are grades of relevance, as in search: 0 is not relevant, and all the rest are."""
    if (values % 1).any():
        return False
    if is_headed_as_grades(reading):
        return bool(values.max() <= TOP_NAMED_GRADE and (values.min() == 0 or _is_by_query(reading)))
    is_survey = reading.is_matrix or headings.has_word(reading.heading("rating"), "stars?")
    return bool(values.min() == 0 and values.max() <= (1 if is_survey else TOP_GRADE))


def _could_be_small_counts(reading: Reading, values: Floats) -> bool:
    """Return whether most values are 1, under a heading that does not call them ratings."""
    if (values % 1).any() or headings.has_word(reading.heading("rating"), "ratings?|stars?"):
        return False
    return bool(len(values) >= FEWEST_COUNTS and np.mean(values[values > 0] == 1) > 0.5)


def _fall_short(values: Floats, usual: Scale) -> bool:
    """Return whether the ratings leave so much of the usual scale unused that they may be on another."""
    if usual.high == LIKERT_TOP:
        return not _fill_seven_points(values)
    return bool(values.max() < usual.threshold)


def _fill_seven_points(values: Floats) -> bool:
    """Return whether ratings reach both 7 and the lower half. Ratings of 5 to 7 could as well be out of 10."""
    return bool(values.max() == LIKERT_TOP and values.min() < LIKERT_TOP / 2)


def stated(reading: Reading) -> tuple[float, float] | None:
    """Return the ends of the scale, if a switch or a heading such as "Rating (1-10)" gives them."""
    if reading.options.scale:
        return reading.options.scale[0], reading.options.scale[1]
    if reading.is_matrix:  # where the question is repeated over every film
        used = [each for each in reading.table.columns if each not in (*reading.ignored, *reading.roles.values())]
        found = {headings.stated_scale(each.heading) for each in used[:20]}
        return found.pop() if len(found) == 1 and len(used) > 1 else None
    return headings.stated_scale(reading.heading("rating"))


def usual_ends(values: Floats) -> tuple[float, float]:
    """Return the ends of the smallest usual scale that holds the values."""
    reach = float(np.abs(values).max())
    if values.min() < 0:
        top = next((top for top in USUAL_REACHES if reach <= top), reach)
        return -top, top
    return 0, next((top for top in USUAL_TOPS if reach <= top), reach)


def is_headed_as_counts(reading: Reading) -> bool:
    return headings.names_counts(reading.heading("rating"))


def is_headed_as_grades(reading: Reading) -> bool:
    """Return whether the headings are those of a search task, whose grades are relevant from 1."""
    return _is_by_query(reading) or headings.has_word(reading.heading("rating"), headings.RELEVANCE)


def _is_by_query(reading: Reading) -> bool:
    return headings.has_word(reading.heading("user"), headings.QUERY)


def look_like_counts(values: Floats) -> bool:
    """Return whether most values are small and a few are far larger, as with plays or clicks."""
    return bool(values.min() >= 0 and values.max() > MAX_STARS and np.median(values[values > 0]) < values.max() / 5)


def relevance_question(ratings: Ratings, top_as: Callable[[float], Mapping[str, object]]) -> InputError:
    """Return the question for a scale that is in doubt. `top_as` gives the caller's switch for the top of a scale."""

    def out_of(top: float, threshold: float) -> Choice:
        switches = {"threshold": _plain(threshold), **top_as(top)}
        return Choice(f"Ratings out of {top:g}: relevant from {threshold:g}", switches)

    values, usual = ratings.values, ratings.scale
    highest = _plain(values.max())
    choices = []
    if highest < usual.threshold or highest == LIKERT_TOP - 1:
        top = math.ceil(highest) if highest > 1 else highest
        relevant_from = min(highest, Scale(usual.low, top).threshold)
        choices.append(out_of(top, values[values >= relevant_from].min()))
    for top in (LIKERT_TOP, 10) if usual.high == LIKERT_TOP else (usual.high,):
        choices.append(out_of(top, Scale(usual.low, top).threshold))
    lowest = _plain(values[values > 0].min())
    choices.append(choice(f"Counts or grades: relevant from {lowest:g}", threshold=lowest))
    evidence = f"The ratings run from {values.min():g} to {highest:g}, which does not show what counts as relevant."
    return ask(evidence, "What do these numbers mean?", *choices)


def _plain(number: float) -> float:
    return int(number) if float(number).is_integer() else float(number)
