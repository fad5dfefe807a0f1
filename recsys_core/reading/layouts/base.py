"""The records that all layouts share. A layout is a way to arrange ratings in a table, such as a matrix.

A layout is given a `Reading`: the table, the person's switches, and what is known so far. It first makes a `Claim` that
the table has that layout. If its claim wins, it reads the table into `Entries`.

A switch is a keyword such as `rating="stars"`, by which the person says how the table should be read.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.messages import Note, quoted
from recsys_core.reading import values
from recsys_core.reading.files.archive import File
from recsys_core.reading.id_columns import read_ids
from recsys_core.reading.number_columns import read_numbers
from recsys_core.reading.options import LISTS, MATRICES, Options
from recsys_core.reading.table import Column, RawTable

GAP_MARKS_QUOTED = 6  # at most, in a note


class Evidence(IntEnum):
    """How strongly a table supports a layout."""

    POSSIBLE = 0  # nothing speaks against the layout
    LIKELY = 1  # the values fit it
    CERTAIN = 2  # nothing else could explain them


@dataclass(frozen=True)
class Claim:
    """A layout's answer that a table could be of its kind."""

    evidence: Evidence
    layout: str  # a key of options.LAYOUTS
    reason: str = ""  # ends the note "The table was read as a matrix, because ...". Empty if no note is needed


@dataclass
class Reading:
    """One table while it is being read. Each step of the file reader adds what it has found out."""

    table: RawTable
    options: Options  # the switches, by which the person can say how to read the table
    value_role: str  # what the values are: "rating" or "score". It is their key in `roles`, and their name in messages
    notes: list[str] = field(default_factory=list)
    files: list[File] = field(default_factory=list)  # the table's own file, then those that came with it
    layout: str = ""
    roles: dict[str, Column] = field(default_factory=dict)  # which column holds the "user", the "item", and so on
    ignored: list[Column] = field(default_factory=list)  # the columns of a matrix that hold no values
    gap_marks: list[str] = field(default_factory=list)  # what stood for "no value", besides an empty cell
    losses: list[str] = field(default_factory=list)  # the notes on what was left out
    about_titles: list[str] = field(default_factory=list)  # the notes on files of titles
    repeated_names: Counter[str] = field(default_factory=Counter)  # how often a matrix uses a name after the first time
    is_value_column_guessed: bool = False  # True if no heading or switch named the column that was taken for the values
    gaps: int = 0  # a count: how many cells of a matrix hold no value
    zeros_without_entries: int = 0  # how many cells of a matrix hold a 0 that plainly means "not rated"

    @property
    def free_columns(self) -> list[Column]:
        """Return the columns that have no role yet, and that no switch leaves out."""
        taken = {*self.roles.values(), *self.columns_switched_off}
        return [column for column in self.table.columns if column not in taken]

    @property
    def columns_switched_off(self) -> list[Column]:
        """Return the columns that the switch `ignore` names."""
        return [self.table.column(name) for name in self.options.ignore or ()]

    @property
    def is_matrix(self) -> bool:
        return self.layout in MATRICES

    @property
    def is_lists(self) -> bool:
        return self.layout in LISTS

    @property
    def is_dense(self) -> bool:
        """Return whether the table is a matrix with a value in every cell."""
        return self.is_matrix and self.gaps == 0

    @property
    def switches_imply_long(self) -> bool:
        """Return whether the switches name columns that only a long table has: the values, or both kinds of id."""
        names_the_values = getattr(self.options, self.value_role) is not None  # options.rating or options.score
        names_both_ids = self.options.user is not None and self.options.item is not None
        return names_the_values or names_both_ids

    @property
    def advice_on_headings(self) -> str:
        """Return the sentence of an error that recommends the plainest layout."""
        return f"Write one row for each {self.value_role}, under the headings user, item and {self.value_role}."

    def heading(self, role: str) -> str:
        """Return the heading of the column with this role, or "" if there is none."""
        return self.roles[role].heading if role in self.roles else ""

    def note(self, sentence: str) -> None:
        """Add a sentence to what the person is told about how the table was read."""
        self.notes.append(sentence)

    def note_loss(self, sentence: str) -> None:
        """Note that something was left out. The pages show these notes, and fold the others away."""
        self.notes.append(sentence)
        self.losses.append(sentence)

    def note_titles(self, sentence: str) -> None:
        """Note something about a file of titles. The pages show these notes on a line of their own."""
        self.notes.append(sentence)
        self.about_titles.append(sentence)

    def as_notes(self) -> list[Note]:
        """Return all the sentences so far, as the notes of a result."""
        return [Note(sentence) for sentence in self.notes]

    def ids(self, column: Column, noun: str) -> pd.Categorical:
        """Return a column's cells as tidied ids, and note what was tidied. `noun` is "user" or "item"."""
        return read_ids(column.coded, noun, self.notes)

    def numbers(self, cells: values.Cells, place_of: Callable[[int], str], noun: str = "") -> Floats:
        """Return the cells' numbers, with NaN for a gap, and note which marks were taken for gaps.

        `place_of` names the place of a cell for an error, as in "Line 4". `noun` is by default that of the values.
        """
        noun = noun or self.value_role
        numbers, marks = read_numbers(cells, noun, place_of, self.options.unseen or (), self.notes)
        if marks:
            quoted_marks = [quoted(mark) for mark in marks[:GAP_MARKS_QUOTED]]
            self.note(f"These values were read as a missing {noun}: {', '.join(quoted_marks)}.")
            self.gap_marks += quoted_marks
        return numbers


@dataclass(frozen=True)
class Entries:
    """What a layout found in a table: four arrays of equal length, with one entry for each rating or score.

    A Categorical is an array that stores each different id once. For Ann, Bob, Ann, its `categories` are Ann and Bob,
    and its `codes` are 0, 1, 0.
    """

    user: pd.Categorical
    item: pd.Categorical
    value: Floats  # NaN where there is none
    row: Ints  # the row of the table that the entry came from

    def where(self, keep: Flags) -> "Entries":
        """Return the entries for which `keep` is True."""
        if np.all(keep):
            return self
        return Entries(self.user[keep], self.item[keep], self.value[keep], self.row[keep])

    @property
    def pairs(self) -> Ints:
        """Return a number for each entry. Two entries get the same number if they have the same user and item."""
        item_count = len(self.item.categories)
        return np.asarray(self.user.codes.astype(np.int64) * item_count + self.item.codes)

    def repeats(self) -> Flags:
        """Return which entries have the user and the item of an earlier one."""
        # Usually nothing repeats. The quickest way to see that is to sort, and find that no neighbours are equal.
        in_order = self.pairs
        in_order.sort()
        if (in_order[1:] != in_order[:-1]).all():
            return np.zeros(len(in_order), bool)
        return np.asarray(pd.Index(self.pairs).duplicated())
