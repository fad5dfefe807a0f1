"""A small summary of an uploaded table: its headings, its first rows, and what each column was taken to be.

A page keeps the summary instead of the table, which may be large. There is a summary even if the table was refused,
so that the person can see what went wrong.
"""

from dataclasses import dataclass, field
from typing import Self

from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import LISTS, MATRICES

SHOWN_ROWS = 5
SHOWN_COLUMNS = 40
LONGEST_CELL = 80
LONGEST_LABEL = 36
# A heading that is too long for a label keeps this many characters from its start, and from its end.
LABEL_START = 16
LABEL_END = 18


@dataclass(frozen=True)
class TablePreview:
    """What a page shows of one table. A column is given by its position, from 0."""

    members: list[str] = field(default_factory=list)  # the files of an archive, or the sheets. The first was read
    headings: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)  # for each of the first columns, its first cells
    layout: str = ""  # how the table is arranged, such as "long" or "users-in-rows". It is "" if that is not known
    roles: dict[str, int] = field(default_factory=dict)  # such as {"user": 0, "item": 1, "rating": 2}
    ignored: list[int] = field(default_factory=list)  # the columns that are not used
    gap_marks: list[str] = field(default_factory=list)  # what stands for "not rated" in this table
    losses: list[str] = field(default_factory=list)  # sentences about what was left out
    about_titles: list[str] = field(default_factory=list)  # sentences about where the items' titles came from

    @classmethod
    def of(cls, reading: Reading) -> Self:
        """Return the summary of a table, as far as it has been read."""
        cells = []
        for column in reading.table.columns[:SHOWN_COLUMNS]:
            cells.append([cell[:LONGEST_CELL] for cell in column.head[:SHOWN_ROWS]])
        return cls(
            members=[file.name for file in reading.files],
            headings=reading.table.headings,
            cells=cells,
            layout=reading.layout,
            roles={role: column.position for role, column in reading.roles.items()},
            ignored=_ignored_positions(reading),
            gap_marks=reading.gap_marks,
            losses=reading.losses,
            about_titles=reading.about_titles,
        )

    @property
    def is_matrix(self) -> bool:
        return self.layout in MATRICES

    @property
    def is_lists(self) -> bool:
        return self.layout in LISTS

    def label(self, position: int) -> str:
        """Return a column's heading, cut to fit on a button."""
        heading = " ".join(self.headings[position].split()) or f"Column {position + 1}"
        if len(heading) > LONGEST_LABEL and heading.endswith("]"):
            # A survey's heading is a long question that ends in the film's name: "How much do you like ...? [Alien]".
            heading = heading[heading.rfind("[") + 1 : -1]
        if len(heading) > LONGEST_LABEL:
            return f"{heading[:LABEL_START]}…{heading[-LABEL_END:]}"
        return heading


def _ignored_positions(reading: Reading) -> list[int]:
    """Return the columns that the file reader left out by itself, and those that its option `ignore` names."""
    named = set(reading.options.ignore or ())
    positions = []
    for column in reading.table.columns:
        is_named = column.heading in named or column.position in named
        if is_named or column in reading.ignored:
            positions.append(column.position)
    return positions
