"""Removing the numbers in a table that are not ratings.

People write a number such as -1, 99 or 0 to mean "not rated". Such a number is called a mark. They also make typing
mistakes, such as 45 for 4.5. Where the table shows that a number is one of those, it is dropped with a note. Where it
could be a real rating, the program asks the person.
"""

from dataclasses import dataclass, replace

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.messages import counted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.ratings import kinds, scales, strays, zeros
from recsys_core.reading.table import MAX_POINTS
from recsys_core.reading.values import MISSING_CODES

FAR_FACTOR = 4  # a number that is more than this many times the largest rating is far from the ratings
MAX_BESIDE_DISLIKES = 2  # beside ratings that go no higher, such as 0 and 1, the number -1 is a dislike
MAX_UNHEADED_RATING = 1_000  # larger numbers under no known heading are ids, unless they look like counts


@dataclass(frozen=True)
class KnownScale:
    """What the caller knows about the scale, so that the program need not ask."""

    top: float = 0  # no rating up to this is doubted
    zero_is_a_grade: bool = False  # whether 0 is known to be on the scale


def without_marks(reading: Reading, entries: Entries, known: KnownScale) -> Entries:
    """Return the entries whose values are real ratings.

    Three kinds of value may be dropped, in this order: codes such as -1 and 99, zeros that mean "not rated", and
    strays, which are the few values that lie off the scale of all the others.
    """
    if reading.layout == "trec":  # the format of search tasks, in which every number is a grade of relevance
        if entries.value.min() < 0:
            reading.note("Negative relevance grades are read as 0.")
        return replace(entries, value=entries.value.clip(0))

    unseen = reading.options.unseen
    has_no_marks = unseen is not None and len(unseen) == 0  # the caller says so with unseen=[]
    stated_ends = scales.stated_ends(reading)  # (1, 10) for a heading such as "Rating (1-10)", or else None

    if not has_no_marks:
        entries = _without_missing_codes(reading, entries)
    if not stated_ends:
        _refuse_ids_as_ratings(reading, entries.value)
    entries = zeros.without_zero_marks(reading, entries, known.zero_is_a_grade)

    if stated_ends:
        low, high = stated_ends
        _check_within_scale(reading, entries, low, high)
    elif not has_no_marks and not kinds.is_headed_as_counts(reading):
        entries = strays.without_strays(reading, entries, known.top)
    return entries


def _without_missing_codes(reading: Reading, entries: Entries) -> Entries:
    """Return the entries without codes such as -1 and 99, where those stand apart from all the ratings."""
    values = entries.value
    is_code = np.isin(values, MISSING_CODES)
    if not is_code.any() or is_code.all():
        return entries
    ratings = strays.values_on_scale(values[~is_code])

    # A flag for each value. |= sets more of the flags, and &= clears some.
    stands_apart = np.zeros(len(values), dtype=bool)
    if ratings.min() >= 0 and ratings.max() > MAX_BESIDE_DISLIKES:
        stands_apart |= values < 0
    if not kinds.is_headed_as_counts(reading):  # 99 plays are possible, however few the others are
        stands_apart |= np.abs(values) > FAR_FACTOR * np.abs(ratings).max()
    if reading.options.scale:  # a number on the caller's own scale is always a rating
        low, high = reading.options.scale
        stands_apart &= (values < low) | (values > high)

    is_mark = is_code & stands_apart
    marks, counts = np.unique(values[is_mark], return_counts=True)
    for mark, count in zip(marks, counts):
        reading.note(f"The value {mark:g} was read as 'not rated', so it is left out ({counted(int(count), 'cell')}).")
        reading.gap_marks.append(f"{mark:g}")
    return entries.where(~is_mark)


def _refuse_ids_as_ratings(reading: Reading, values: Floats) -> None:
    """Raise an error if values that no heading calls ratings are too large to be ratings."""
    if not (reading.is_matrix or reading.is_value_column_guessed):
        return
    values = strays.values_on_scale(values)
    largest = np.abs(values).max()
    cause = (
        f"The values that were read as ratings are as large as {largest:,.12g}, so they seem to be ids or other "
        f"numbers. {reading.advice_on_headings}"
    )
    if reading.is_matrix:
        if largest > MAX_POINTS and not reading.options.layout:  # no rating is above 100
            raise refuse(cause, "layout", "scale")
    elif largest > MAX_UNHEADED_RATING and not kinds.look_like_counts(values):
        raise refuse(cause, "rating")


def _check_within_scale(reading: Reading, entries: Entries, low: float, high: float) -> None:
    """Raise a question if any value lies outside the scale that a switch or a heading states."""
    is_outside = (entries.value < low) | (entries.value > high)
    if not is_outside.any():
        return
    first = int(is_outside.argmax())  # argmax finds the first True
    place = reading.table.place(entries.row[first])
    raise ask(
        f"{place} has the rating {entries.value[first]:g}, which is outside the scale of {low:g} to {high:g}.",
        "What do the values outside this scale mean?",
        strays.choice_to_leave_out(reading, entries.value[is_outside]),
        choice("They are ratings, on a wider scale", scale=scales.usual_ends(entries.value)),
    )
