"""Working out the scale of a table's ratings, and its threshold: the lowest rating that makes an item relevant.

Ratings from 1 to 4.5 are taken to be on the usual scale of 0 to 5, and relevant from 4. Ratings from 1 to 3 could be
out of 3 or out of 5, or be counts. Such a scale is marked as in doubt, and whatever needs the threshold then asks.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError
from recsys_core.reading import headings
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import Choice, ask, choice
from recsys_core.reading.ratings import kinds

# The "top" of a scale is its highest possible rating.
USUAL_TOPS = (1, 5, 7, 10, 20, 100)  # of a scale that starts at 0
USUAL_SYMMETRIC_TOPS = (1, 2, 3, 5, 10, 100)  # of a scale such as -10 to 10
LIKERT_TOP = 7  # surveys often use a scale of seven points, called a Likert scale
TOP_AFTER_LIKERT = 10  # ratings that fit seven points may also be out of this
MIN_VALUES_TO_SHOW_A_SCALE = 6
MAX_HEADINGS_CHECKED = 20


def scale_of(reading: Reading, values: Floats) -> Scale:
    """Return the scale that a switch or a heading states, or else the one that the values suggest.

    If the caller gave a threshold, it replaces the scale's own.
    """
    if ends := stated_ends(reading):
        scale = Scale(*ends)
    elif reading.layout == "trec":  # the format of search tasks, which holds grades of relevance
        scale = Scale(0, max(float(values.max()), 1), relevant_from=1)
    else:
        scale = _inferred_scale(reading, values)
    threshold = reading.options.threshold
    if threshold is not None:
        return replace(scale, relevant_from=threshold, is_in_doubt=False, is_chosen=True)
    return scale


def stated_ends(reading: Reading) -> tuple[float, float] | None:
    """Return the ends of the scale, if a switch or a heading such as "Rating (1-10)" gives them."""
    if reading.options.scale:
        low, high = reading.options.scale
        return low, high
    if not reading.is_matrix:
        return headings.stated_scale(reading.heading("rating"))

    # A survey repeats its question in the heading of every item, so all those headings must state the same scale.
    other_columns = [*reading.ignored, *reading.roles.values()]
    value_columns = [column for column in reading.table.columns if column not in other_columns]
    stated = {headings.stated_scale(column.heading) for column in value_columns[:MAX_HEADINGS_CHECKED]}
    if len(value_columns) > 1 and len(stated) == 1:
        return stated.pop()
    return None


def usual_ends(values: Floats) -> tuple[float, float]:
    """Return the ends of the smallest usual scale that holds the values."""
    largest = float(np.abs(values).max())
    if values.min() < 0:
        top = _smallest_top(USUAL_SYMMETRIC_TOPS, largest)
        return -top, top
    return 0, _smallest_top(USUAL_TOPS, largest)


def _smallest_top(tops: Sequence[int], value: float) -> float:
    """Return the first top that the value does not pass, or the value itself if it passes them all."""
    for top in tops:
        if value <= top:
            return top
    return value


def _inferred_scale(reading: Reading, values: Floats) -> Scale:
    """Return the scale and the threshold that the values suggest. The first rule that applies decides."""
    usual = Scale(*usual_ends(values))
    positive = values[values > 0]
    if len(positive) == 0 or values.min() < 0:
        # All are 0, or the scale is one such as -10 to 10. It is in doubt if no positive rating would be relevant.
        return replace(usual, is_in_doubt=0 < values.max() < usual.threshold)
    if kinds.are_likes(values) or kinds.are_counts(reading, values):
        return replace(usual, relevant_from=float(positive.min()))
    if kinds.are_grades(reading, values):
        return Scale(0, float(values.max()), relevant_from=1)
    may_not_be_stars = kinds.could_be_grades(reading, values) or kinds.could_be_small_counts(reading, values)
    return replace(usual, is_in_doubt=may_not_be_stars or _may_be_on_another_scale(values, usual))


def _may_be_on_another_scale(values: Floats, usual: Scale) -> bool:
    """Return whether the ratings leave so much of the usual scale unused that they may be on another."""
    if usual.high == LIKERT_TOP:
        # The ratings must reach both 7 and the lower half. Ratings of 5 to 7 could as well be out of 10.
        fill_seven_points = values.max() == LIKERT_TOP and values.min() < LIKERT_TOP / 2
        return not fill_seven_points
    return bool(values.max() < usual.threshold)  # on the usual scale, no item would be relevant


def relevance_question(ratings: Ratings, top_as: Callable[[float], Mapping[str, object]]) -> InputError:
    """Return the question to raise for a scale that is in doubt. Each choice sets a threshold.

    `top_as` returns the caller's own switches for a scale with a given top, such as {"max_rating": 5}.
    """

    def out_of(top: float, threshold: float) -> Choice:
        """Return the choice that the ratings are out of `top`, and relevant from `threshold`."""
        switches = {"threshold": _int_if_whole(threshold), **top_as(top)}
        return Choice(f"Ratings out of {top:g}, where {threshold:g} or more is relevant", switches)

    values = ratings.values
    usual = ratings.scale
    highest = _int_if_whole(values.max())
    choices = []

    # The scale may end at the highest rating that was given: if that is too low to be relevant, or if it is 6.
    if highest < usual.threshold or highest == LIKERT_TOP - 1:
        top = math.ceil(highest) if highest > 1 else highest
        relevant_from = min(highest, Scale(usual.low, top).threshold)
        lowest_relevant = values[values >= relevant_from].min()
        choices.append(out_of(top, lowest_relevant))

    # Or it is a usual scale, and nobody happened to give the top rating.
    usual_tops = [LIKERT_TOP, TOP_AFTER_LIKERT] if usual.high == LIKERT_TOP else [usual.high]
    for top in usual_tops:
        choices.append(out_of(top, Scale(usual.low, top).threshold))

    # Or the values are not ratings in stars at all.
    lowest_positive = _int_if_whole(values[values > 0].min())
    meaning = f"Counts or relevance grades, where {lowest_positive:g} or more is relevant"
    choices.append(choice(meaning, threshold=lowest_positive))

    evidence = (
        f"The lowest rating is {values.min():g} and the highest is {highest:g}. "
        "These values do not show the relevance threshold, which is the lowest rating that makes an item relevant."
    )
    return ask(evidence, "What do these numbers mean?", *choices)


def _int_if_whole(number: float) -> float:
    """Return a plain Python number, so that a message shows threshold=4 and not threshold=np.float64(4.0)."""
    return int(number) if float(number).is_integer() else float(number)
