"""Deciding whether a 0 in a table is a real rating, or a mark that means "not rated".

A matrix with no empty cells must be using 0 for "not rated". So does the list of one person's books that Goodreads
exports. Elsewhere 0 is a rating, unless there are so many zeros that the program has to ask the person.
"""

import math

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.messages import counted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice, refuse
from recsys_core.reading.ratings import kinds

MAX_SHARE_OF_ZEROS = 1 / 5  # of the values in a matrix
MAX_DISLIKES_PER_GAP = 2  # in a matrix of 0 and 1, where a dislike is a 0 and a gap is an empty cell
LOW_PART_OF_SCALE = 1 / 4  # a rating is low if it is at most this share of the highest one
MAX_ZEROS_PER_LOW_RATING = 2
BEYOND_CHANCE = 2.5  # standard deviations


def without_zero_marks(reading: Reading, entries: Entries, zero_is_a_grade: bool) -> Entries:
    """Return the entries without their zeros if those mean "not rated", and otherwise as they are.

    The caller's switch `zero_is_unseen` decides, if it is set. With `zero_is_a_grade`, the caller knows that 0 is on
    the scale, so the program does not ask.
    """
    if reading.zeros_without_entries:
        _note_zero_marks(reading, reading.zeros_without_entries)
    is_zero = entries.value == 0
    if not is_zero.any():
        return entries
    are_marks = reading.options.zero_is_unseen
    if are_marks is None:
        are_marks = _zeros_are_marks(reading, entries.value, zero_is_a_grade)
    if not are_marks:
        return entries

    _note_zero_marks(reading, int(is_zero.sum()))
    if is_zero.all():
        raise refuse(
            "Every value is 0, and 0 is read as 'not rated', so there are no ratings. Add some ratings that are not 0.",
            "zero_is_unseen",
        )
    return entries.where(~is_zero)


def _note_zero_marks(reading: Reading, count: int) -> None:
    reading.note(f"The value 0 was read as 'not rated', so it is left out ({counted(count, 'cell')}).")
    reading.gap_marks.append("0")


def _zeros_are_marks(reading: Reading, values: Floats, zero_is_a_grade: bool) -> bool:
    """Return whether the table shows that 0 means "not rated". Raise a question if it leaves that in doubt."""
    zero_count = int(np.sum(values == 0))
    if zero_count == len(values):
        return False
    has_no_other_mark = reading.is_dense or reading.layout == "one-person"  # a dense matrix has no empty cells
    if has_no_other_mark and values.min() == 0:  # on a scale such as -10 to 10, a 0 may well be a rating
        return True

    if reading.is_matrix:
        is_doubtful = _too_many_for_a_matrix(values, zero_count, gap_count=reading.gaps)
    else:
        is_doubtful = _too_many_for_the_scale(reading, values, zero_count)
    if is_doubtful and not zero_is_a_grade:
        raise ask(
            f"Many values are 0 ({zero_count:,} of {len(values):,}).",
            "What does a zero mean?",
            choice("0 means that the item is not rated", zero_is_unseen=True),
            choice("0 is a real rating", zero_is_unseen=False),
        )
    return False


def _too_many_for_a_matrix(values: Floats, zero_count: int, gap_count: int) -> bool:
    """Return whether a matrix has so many zeros that they may mean "not rated", though it has empty cells too."""
    is_zero_the_lowest = values.min() == 0
    if is_zero_the_lowest and values.max() == 1:
        # With many empty cells, those mean "not rated", and 0 is a dislike. A few could have been left by accident.
        return zero_count > MAX_DISLIKES_PER_GAP * gap_count
    if is_zero_the_lowest and zero_count > gap_count:
        return True
    return zero_count > MAX_SHARE_OF_ZEROS * len(values)


def _too_many_for_the_scale(reading: Reading, values: Floats, zero_count: int) -> bool:
    """Return whether 0 is far more common than the other low ratings."""
    # Many zeros are normal among grades of relevance, among counts, and in the middle of a scale.
    # Grades of relevance, as in search, run from 0 to TOP_GRADE, which is 3.
    are_grades = values.max() <= kinds.TOP_GRADE or kinds.is_headed_as_grades(reading)
    are_zeros_normal = are_grades or kinds.is_headed_as_counts(reading) or values.min() < 0
    if are_zeros_normal:
        return False
    is_low = (values > 0) & (values <= LOW_PART_OF_SCALE * values.max())
    low_count = int(is_low.sum())
    # If zeros and low ratings were equally likely, the difference of their counts would have this standard deviation.
    deviation = math.sqrt(zero_count + low_count)
    is_beyond_chance = zero_count - low_count > BEYOND_CHANCE * deviation
    return is_beyond_chance and zero_count > MAX_ZEROS_PER_LOW_RATING * low_count
