"""A last check of the entries that were read from a table, whatever its layout.

Some results cannot be what anybody meant, such as items called Year and Runtime. They show that the table was misread,
so it is refused.
"""

import re

import numpy as np

from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading import headings
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import Column, check_size

TOO_MANY_WITH_ONE_NAME = 100  # rows or columns of a matrix
COLUMNS_CHECKED_FOR_FACTS = 50
ENOUGH_FACTS = 2  # so many headings such as Year show a catalogue, however many other columns there are

# Headings of facts about an item or a person, in lower case and without spaces.
_FACT = re.compile(
    r"""
      (release|start|end)? year (published)? | runtime\w*                     # when, and how long
    | (num|number) of \w+ | (vote|rating|read|review) s? _? count | (num)?votes  # counts, such as "numberofpages"
    | (imdb|average|avg|mean) (rating|score) | voteaverage                    # the mean of many people's ratings
    | price | budget | revenue | popularity | episodes | members              # other facts about an item
    | age | gender | occupation | zipcode                                     # facts about a person
    """,
    re.VERBOSE,
)


def checked(reading: Reading, entries: Entries) -> Entries:
    """Return the entries that have a value. Raise an InputError if there are none, too many, or misread ones."""
    entries = _without_gaps(reading, entries)
    if len(entries.value) == 0:
        raise InputError(f"The table has no {reading.value_role}s. Give at least one, with its user and its item.")
    if reading.is_dense:  # a matrix with no empty cell. Its zeros may mean "not rated", so they do not count yet
        check_size(int(np.count_nonzero(entries.value)))
    else:
        check_size(len(entries.value))
    person_chose_the_layout = reading.options.layout or reading.switches_imply_long
    if not person_chose_the_layout:
        _refuse_a_catalogue(reading)
        _refuse_many_with_one_name(reading)
    return entries


def _without_gaps(reading: Reading, entries: Entries) -> Entries:
    """Return the entries that have a value, and note how many had none."""
    is_gap = np.isnan(entries.value)
    gap_rows = entries.row[is_gap]
    if len(gap_rows) == 0:
        return entries
    first = reading.table.place(gap_rows[0]).lower()
    rows = counted(len(gap_rows), "row")
    reading.note_loss(f"The {reading.value_role} is missing in {rows}. The first is {first}. Such rows are left out.")
    return entries.where(~is_gap)


def _refuse_a_catalogue(reading: Reading) -> None:
    """Refuse a table whose users or items would be facts, such as Year and Runtime.

    One such heading among many is not enough, since a film may well be called Price.
    """
    columns = _columns_of_users_or_items(reading)
    facts = [column for column in columns if _FACT.fullmatch(headings.key(column.heading))]
    if not facts:
        return
    are_at_least_half = len(facts) >= len(columns) / 2
    if len(facts) >= ENOUGH_FACTS or are_at_least_half:
        cause = (
            f"The table seems to describe items or people, because it has {facts[0].in_words}. "
            "It may be a catalogue of items, or one person's ratings from a website."
        )
        raise refuse(f"{cause} {reading.advice_on_headings}", "layout")


def _columns_of_users_or_items(reading: Reading) -> list[Column]:
    """Return the columns that were taken to hold users or items, or in a matrix to be users or items."""
    if not reading.is_matrix:
        return [column for role, column in reading.roles.items() if role in ("user", "item")]
    columns = reading.free_columns[:COLUMNS_CHECKED_FOR_FACTS]
    return [column for column in columns if column not in reading.ignored and not column.is_headed_as("aside")]


def _refuse_many_with_one_name(reading: Reading) -> None:
    """Refuse a matrix in which one name comes so often that the table must really have a row for each rating."""
    if not reading.repeated_names:
        return
    name, repeat_count = reading.repeated_names.most_common(1)[0]
    count = repeat_count + 1  # the first use of a name is not a repeat
    if count >= TOO_MANY_WITH_ONE_NAME:
        cause = (
            f"The table does not seem to be a matrix, because {count:,} rows or columns would have the same name, "
            f"{quoted(name)}."
        )
        raise refuse(f"{cause} {reading.advice_on_headings}", "layout")
