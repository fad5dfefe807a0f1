"""What every layout is given, and what it gives back."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.data.reading import values
from recsys_core.data.reading.archive import File
from recsys_core.data.reading.options import Options
from recsys_core.data.reading.table import Column, Table
from recsys_core.messages import Level, Note

POSSIBLE, LIKELY, CERTAIN = range(3)  # nothing speaks against it; its values fit; nothing else could explain them


@dataclass(frozen=True)
class Claim:
    evidence: int
    layout: str
    why: str


@dataclass
class Reading:
    """A table on its way to ratings or scores, as `noun` says. The rest is what has been found out so far."""

    table: Table
    options: Options
    noun: str
    notes: list[str] = field(default_factory=list)
    files: list[File] = field(default_factory=list)  # its own, then those that came with it
    layout: str = ""
    roles: dict[str, Column] = field(default_factory=dict)
    ignored: list[Column] = field(default_factory=list)
    namesakes: Counter[str] = field(default_factory=Counter)
    is_guess: bool = False  # neither a heading nor a switch says which column holds the values
    is_dense: bool = False  # a matrix with no gap

    @property
    def free(self) -> list[Column]:
        taken = {*self.roles.values(), *map(self.table.column, self.options.ignore or ())}
        return [column for column in self.table.columns if column not in taken]

    @property
    def is_matrix(self) -> bool:
        return self.layout.endswith("in-rows")

    @property
    def is_chosen(self) -> bool:
        """Whether the switches name columns that only a long table has."""
        return getattr(self.options, self.noun) is not None or None not in (self.options.user, self.options.item)

    @property
    def said(self) -> list[Note]:
        return [note if isinstance(note, Note) else Note(note) for note in self.notes]

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def warn(self, sentence: str) -> None:
        self.notes.append(Note(sentence, Level.WARNING))

    def ids(self, column: Column, noun: str) -> pd.Categorical:
        return values.ids(column.coded, noun, None if self.table.is_frame else self.notes)

    def numbers(self, cells: values.Cells, at: Callable[[int], str], noun: str = "") -> Floats:
        return values.numbers(cells, noun or self.noun, at, self.options.unseen or (), self.notes)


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
        """A number for each pair of a user and an item."""
        return np.asarray(self.user.codes.astype(np.int64) * len(self.item.categories) + self.item.codes)

    def repeats(self, keep: str = "first") -> Flags:
        are_all_new = np.diff(np.sort(pairs := self.pairs)).all()  # which is much the quicker
        return np.zeros(len(pairs), bool) if are_all_new else np.asarray(pd.Index(pairs).duplicated(keep))
