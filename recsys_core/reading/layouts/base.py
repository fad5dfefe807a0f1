"""What every layout is given, and what it gives back."""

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
from recsys_core.reading.options import LISTS, MATRICES, Options
from recsys_core.reading.table import Column, RawTable


class Evidence(IntEnum):
    POSSIBLE = 0  # nothing speaks against the layout
    LIKELY = 1  # the values fit it
    CERTAIN = 2  # nothing else could explain them


@dataclass(frozen=True)
class Claim:
    evidence: Evidence
    layout: str
    why: str


@dataclass
class Reading:
    """A table on its way to ratings or scores, as `noun` says. The rest is what has been found out so far."""

    table: RawTable
    options: Options
    noun: str
    notes: list[str] = field(default_factory=list)
    files: list[File] = field(default_factory=list)  # its own, then those that came with it
    layout: str = ""
    roles: dict[str, Column] = field(default_factory=dict)
    ignored: list[Column] = field(default_factory=list)  # the columns of a matrix that hold no values
    gap_marks: list[str] = field(default_factory=list)  # what stood for "no value", besides an empty cell
    losses: list[str] = field(default_factory=list)  # the notes on what was left out
    about_titles: list[str] = field(default_factory=list)  # the notes on files of titles
    namesakes: Counter[str] = field(default_factory=Counter)
    is_value_unnamed: bool = False  # neither a heading nor a switch says which column holds the values
    gaps: int = 0  # the cells of a matrix that hold no value

    @property
    def free_columns(self) -> list[Column]:
        """Return the columns that have no role yet, and that no switch leaves out."""
        taken = {*self.roles.values(), *map(self.table.column, self.options.ignore or ())}
        return [column for column in self.table.columns if column not in taken]

    @property
    def is_matrix(self) -> bool:
        return self.layout in MATRICES

    @property
    def is_lists(self) -> bool:
        return self.layout in LISTS

    @property
    def is_dense(self) -> bool:
        return self.is_matrix and not self.gaps

    @property
    def is_chosen(self) -> bool:
        """Return whether the switches name columns that only a long table has."""
        return getattr(self.options, self.noun) is not None or None not in (self.options.user, self.options.item)

    def as_notes(self) -> list[Note]:
        return list(map(Note, self.notes))

    def heading(self, role: str) -> str:
        """Return the heading of the column with this role, or "" if there is none."""
        return self.roles[role].heading if role in self.roles else ""

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def note_loss(self, sentence: str) -> None:
        """Note that something was left out. The pages show these notes, and fold the others away."""
        self.notes.append(sentence)
        self.losses.append(sentence)

    def note_titles(self, sentence: str) -> None:
        self.notes.append(sentence)
        self.about_titles.append(sentence)

    def ids(self, column: Column, noun: str) -> pd.Categorical:
        return values.ids(column.coded, noun, self.notes)

    def numbers(self, cells: values.Cells, at: Callable[[int], str], noun: str = "") -> Floats:
        """Return the cells' numbers, with NaN for a gap. `at` names the place of a cell."""
        noun = noun or self.noun
        found, marks = values.numbers(cells, noun, at, self.options.unseen or (), self.notes)
        if marks:
            named = list(map(quoted, marks[:6]))
            self.note(f"Taken to mean no {noun}: {', '.join(named)}.")
            self.gap_marks += named
        return found


@dataclass(frozen=True)
class Entries:
    user: pd.Categorical
    item: pd.Categorical
    value: Floats  # NaN where there is none
    row: Ints  # in the table

    def where(self, keep: Flags) -> "Entries":
        return self if np.all(keep) else Entries(self.user[keep], self.item[keep], self.value[keep], self.row[keep])

    @property
    def pairs(self) -> Ints:
        """Return a number for each pair of a user and an item."""
        return np.asarray(self.user.codes.astype(np.int64) * len(self.item.categories) + self.item.codes)

    def repeats(self) -> Flags:
        """Return which entries have the user and the item of an earlier one."""
        pairs = self.pairs
        if np.diff(np.sort(pairs)).all():  # which is much the quicker way to see that none has
            return np.zeros(len(pairs), bool)
        return np.asarray(pd.Index(pairs).duplicated())
