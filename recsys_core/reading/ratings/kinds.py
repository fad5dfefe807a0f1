"""Recognising values that are not ratings in stars, from their headings and from the values themselves.

There are three other kinds. In each, every value above 0 makes an item relevant, which is not so with stars.

- Likes: every value is the same, usually 1.
- Counts: how often a user played, viewed or bought an item.
- Grades of relevance, as in search: 0 is not relevant, and 1, 2 and 3 are more and more relevant.
"""

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.reading import headings
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.table import MAX_STARS

TOP_GRADE = 3  # as in the search tasks of TREC
TOP_HEADED_GRADE = 4  # grades may go this high if the headings say that they are grades
MIN_VALUES_TO_SHOW_COUNTS = 8
MIN_SKEW_OF_COUNTS = 5  # the largest count is more than this many times the median


def are_likes(values: Floats) -> bool:
    """Return whether the values are all the same number, and it is at most 3."""
    return bool(values.min() == values.max() and values.max() <= TOP_GRADE)


def are_counts(reading: Reading, values: Floats) -> bool:
    """Return whether the heading, the caller's wish to add up repeats, or the values show that they are counts."""
    return is_headed_as_counts(reading) or reading.options.repeats == "sum" or look_like_counts(values)


def is_headed_as_counts(reading: Reading) -> bool:
    """Return whether the column of values has a heading such as "plays"."""
    return headings.names_counts(reading.heading("rating"))


def look_like_counts(values: Floats) -> bool:
    """Return whether most values are small and a few are far larger, as with plays or clicks."""
    if values.min() < 0 or values.max() <= MAX_STARS:  # values up to 10 could be stars
        return False
    return bool(np.median(values[values > 0]) < values.max() / MIN_SKEW_OF_COUNTS)


def could_be_small_counts(reading: Reading, values: Floats) -> bool:
    """Return whether the values are whole, most of those above 0 are 1, and the heading does not call them ratings."""
    if not _are_whole(values) or len(values) < MIN_VALUES_TO_SHOW_COUNTS:
        return False
    if headings.has_word(reading.heading("rating"), "ratings?|stars?"):
        return False
    positive = values[values > 0]
    return bool(np.sum(positive == 1) > len(positive) / 2)


def are_grades(reading: Reading, values: Floats) -> bool:
    """Return whether the values are surely grades of relevance. They must be whole numbers.

    Under the headings of a search task, they go up to 4 at most, and either start at 0 or belong to queries.
    Under other headings, they start at 0 and go up to 3 at most.
    """
    if not _are_whole(values):
        return False
    starts_at_zero = bool(values.min() == 0)
    if is_headed_as_grades(reading):
        return could_be_grades(reading, values) and (starts_at_zero or _users_are_queries(reading))
    # In a survey, 0 to 3 may well be stars. Only 0 and 1 are then taken as grades.
    is_survey = reading.is_matrix or headings.has_word(reading.heading("rating"), "stars?")
    top = 1 if is_survey else TOP_GRADE
    return starts_at_zero and bool(values.max() <= top)


def could_be_grades(reading: Reading, values: Floats) -> bool:
    """Return whether the headings speak of grades of relevance, and the values are small enough to be such grades."""
    return is_headed_as_grades(reading) and bool(values.max() <= TOP_HEADED_GRADE)


def is_headed_as_grades(reading: Reading) -> bool:
    """Return whether the headings are those of a search task, such as "query" or "relevance"."""
    return _users_are_queries(reading) or headings.has_word(reading.heading("rating"), headings.RELEVANCE)


def _users_are_queries(reading: Reading) -> bool:
    """Return whether the column of users has a heading such as "query". In search, a query takes a user's place."""
    return headings.has_word(reading.heading("user"), headings.QUERY)


def _are_whole(values: Floats) -> bool:
    return not (values % 1).any()
