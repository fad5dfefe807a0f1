"""The table that the ranking lessons share, and how its cells become lists that can be scored.

A row is a list's name, an item, its prediction and its actual rating. Rows with one name form one list.
A prediction of "-" (BENEATH) means that the item was never recommended. A rating of "?" (UNRATED) means it has none.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import NonNegativeInt, model_validator

from pages.kit.state import Cells, Columns, TableState, as_typed, check_size, choice, number
from pages.kit.table import cells
from pages.kit.table.cells import BENEATH, UNRATED, is_number
from recsys_core import limits, notation
from recsys_core.data import Scale
from recsys_core.messages import InputError, Note, quoted
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.metrics.base.ranked_list import sort_key
from recsys_core.notation import systems
from recsys_core.worked import Row

NAME, ITEM, PREDICTED, ACTUAL = range(4)  # the columns
COLUMNS = Columns(("List", "Item"))
USUAL_TOPS = (5, 10, 100)  # of a scale
HIGHEST_TOP = USUAL_TOPS[-1]

_FIRST_ROWS = (
    (None, "Item 1", 4.5, 3),
    (None, "Item 2", 4.3, 4.5),
    (None, "Item 3", 4, 4.5),
    (None, "Item 4", 3.5, 4),
    (None, "Item 5", 3, 3),
)


class Ranked(TableState):
    """One or more ranked lists. If no row has a name, the rows are all one list."""

    kind = "ranked"
    table: Annotated[Cells, COLUMNS] = _FIRST_ROWS
    max_rating: float = number("Top rating", default=5, low=1, high=HIGHEST_TOP, tip="The highest rating on the scale")
    binary: bool = choice(
        "Ratings are",
        default=False,
        options={False: "grades", True: "relevant or not"},
        tip="Grades such as 1 to 5 stars, or 1 for relevant and 0 for not",
    )
    # Whether `max_rating` was only made high enough to hold a written list. A lesson whose result depends on it asks.
    is_top_guessed: bool = choice("Top rating is a guess", default=False, options=(False, True))
    # A list that was written in rank order has no predictions. Its column Predicted then only holds that order, unseen.
    has_scores: bool = choice(
        "The order comes from",
        True,
        {False: "the list as written", True: "predicted scores"},
        "Only predicted scores can have ties",
    )
    are_systems: bool = choice(
        "The lists are of",
        default=False,
        options={False: "users or queries", True: "different systems"},
        tip="The lists of different systems are compared, and never averaged",
    )
    # A list's name, and its number of relevant items in all, for each list whose problem gives that number.
    relevant_in_all: tuple[tuple[str | None, NonNegativeInt], ...] = ()

    @model_validator(mode="after")
    def _check_totals(self) -> Self:
        check_relevant_in_all(dict(self.relevant_in_all))
        return self

    @classmethod
    def written(cls, text: str) -> Self:
        """Return lists that are written as courses write them, such as "R N R" or "3 2 0 | 3".

        Such a list has no predictions, so each item gets a hidden one that gives it its rank.
        """
        lists = notation.read(text)
        check_size(sum(len(one.ranked) + len(one.missed) for one in lists))
        rows = []
        for one in lists:
            pairs: list[tuple[float | str, float | str | None]] = []
            for index, grade in enumerate(one.ranked):
                pairs.append((len(one.ranked) - index, UNRATED if grade is None else grade))
            pairs += [(BENEATH, grade) for grade in one.missed]
            items = one.items or [f"Item {count}" for count in range(1, len(pairs) + 1)]
            rows += [(one.name or None, item, *pair) for item, pair in zip(items, pairs)]

        highest = _highest_grade(rows)
        if highest > HIGHEST_TOP:
            remedy = "Put spaces between grades, or rescale them."
            raise InputError(f"The grade {highest:g} is above {HIGHEST_TOP}. {remedy}")
        top = next(top for top in USUAL_TOPS if highest <= top)
        table = cls.read({"table": rows, "max_rating": top, "binary": notation.is_binary(lists), "has_scores": False})
        return table.with_relevant_in_all({one.name or None: one.relevant for one in lists})

    def with_relevant_in_all(self, totals: Mapping[str | None, int | None]) -> Self:
        """Return the table with these lists' numbers of relevant items changed. None takes a list's number away."""
        merged = {**dict(self.relevant_in_all), **totals}
        kept = {name: total for name, total in merged.items() if total is not None and name in self.names()}
        check_relevant_in_all(kept)
        return self.changed(relevant_in_all=tuple(kept.items()))

    def with_rows(self, rows: Cells) -> Self:
        """Return the table with these rows. A list that was renamed keeps its number of relevant items."""
        edited = self.changed(table=rows)
        old_names = [name for name in self.names() if name not in edited.names()]
        new_names = [name for name in edited.names() if name not in self.names()]
        is_renaming = len(old_names) == 1 and len(new_names) == 1 and len(rows) == len(self.table)
        if is_renaming:
            return edited.with_relevant_in_all({new_names[0]: dict(self.relevant_in_all).get(old_names[0])})
        return edited.with_relevant_in_all({})

    def systems_and_queries(self) -> list[tuple[str, str]]:
        """Return the system and the query of each list. Every system is "" unless the table compares systems."""
        names = [name or "" for name in self.names()]
        split = systems.split_names(names)
        if self.are_systems and len(names) > 1 and not any(system for system, _ in split):
            return [(name, "") for name in names]
        return split

    def as_text(self, name: str = "table") -> dict[str, list[str]]:
        """Return the table as it was typed, by heading. Without scores, it has each item's rank in their place."""
        by_heading = super().as_text(name)
        if self.has_scores:
            return by_heading
        ranks = ["" for _ in self.table]
        for one in self.lists():
            for rank, index in enumerate(one.order, 1):
                ranks[index] = BENEATH if one.is_beneath(index) else str(rank)
        by_heading.pop("Predicted", None)
        return {"Rank": ranks} | by_heading

    @property
    def scale(self) -> Scale:
        return Scale(0, 1 if self.binary else self.max_rating)

    @property
    def highest_grade(self) -> float:
        return _highest_grade(self.table)

    def faults(self, index: int) -> dict[int, str]:
        """Return what is wrong with the cells of the row at this index, by column."""
        row = self.table[index]
        faults = {
            PREDICTED: cells.fault(row[PREDICTED], None, BENEATH),
            ACTUAL: cells.fault(row[ACTUAL], self.scale, UNRATED),
        }
        if self.binary and row[ACTUAL] not in (0, 1, None, UNRATED):
            remedy = "Type 1 or 0, or change “Ratings are” to grades."
            faults[ACTUAL] = f"has {quoted(row[ACTUAL])} where ratings are relevant or not. {remedy}"
        return {column: fault for column, fault in faults.items() if fault}

    def names(self) -> list[str | None]:
        """Return the names of the lists. An empty table counts as one list with no name."""
        if not self.table:
            return [None]
        return list(dict.fromkeys(row[NAME] for row in self.table))  # in the table's order, without repeats

    def lists(self, ties: str = "average") -> list["OneList"]:
        """Return the lists, each with its rows in the order in which they stand on screen."""
        indexes_of: dict[str | None, list[int]] = {name: [] for name in self.names()}
        for index, row in enumerate(self.table):
            indexes_of[row[NAME]].append(index)
        lists = []
        for name, indexes in indexes_of.items():
            lists.append(
                OneList(self, name, self._in_screen_order(indexes, ties), is_one_of_several=len(indexes_of) > 1)
            )
        return lists

    def _in_screen_order(self, indexes: list[int], ties: str) -> list[int]:
        """Return the rows by rank, then those whose prediction is missing or mistyped, then those beneath the list."""
        ranked = [index for index in indexes if is_number(self.table[index][PREDICTED])]
        beneath = [index for index in indexes if self.table[index][PREDICTED] == BENEATH]
        others = sorted(set(indexes) - set(ranked) - set(beneath))
        ranked.sort(key=lambda index: sort_key(_as_row(self.table[index], row_number=0), ties))
        return ranked + others + beneath


@dataclass(frozen=True)
class OneList:
    """One of the lists in a table, as it was typed. Its rows may be incomplete or wrong."""

    source: Ranked
    name: str | None
    order: Sequence[int]  # the indexes of its rows in the table, as the rows stand on screen
    is_one_of_several: bool

    @property
    def relevant_in_all(self) -> int | None:
        """The number of relevant items, in the list or not, if the reader has given it."""
        return dict(self.source.relevant_in_all).get(self.name)

    def is_beneath(self, index: int) -> bool:
        """Return whether a row's item was never recommended, so that it stands beneath the list."""
        return bool(self.source.table[index][PREDICTED] == BENEATH)

    def is_complete(self, index: int) -> bool:
        """Return whether a row can be scored. Among several lists, it also needs the name of its own."""
        if self.is_one_of_several and self.name is None:
            return False
        row = self.source.table[index]
        says_nothing = row[PREDICTED] == BENEATH and row[ACTUAL] == UNRATED
        return cells.is_filled(row) and not says_nothing

    @property
    def complete_rows(self) -> list[int]:
        return [index for index in self.order if self.is_complete(index)]

    def as_written(self) -> str:
        """Return the list as a course would write it, such as "3, 2, 0 | 3"."""
        ranked = []
        missed = []
        for index in self.complete_rows:
            grade = as_typed(self.source.table[index][ACTUAL])
            if self.is_beneath(index):
                missed.append(grade)
            else:
                ranked.append(grade)
        written = ", ".join(ranked)
        return f"{written} | {', '.join(missed)}" if missed else written

    def ranked_list(self, conventions: Conventions) -> RankedList | None:
        """Return the complete rows, ready to be scored, or None if there are none. Raise InputError for a wrong one."""
        ranked = []
        missed = []
        row_of_item: dict[str, int] = {}
        for row_number, index in enumerate(self.order, 1):
            if not self.is_complete(index):
                continue
            cells.refuse_faults(f"Row {row_number}{self._of_which}", self.source.faults(index))
            item = self.source.table[index][ITEM]
            if self.name and item and item in row_of_item:
                rows = f"Rows {row_of_item[item]} and {row_number}{self._of_which}"
                raise InputError(f"{rows} are both {quoted(item)}. Rename or remove one of them.")
            row_of_item[item] = row_number
            row = _as_row(self.source.table[index], row_number)
            if self.is_beneath(index):
                missed.append(row)
            else:
                ranked.append(row)
        return RankedList(ranked, conventions, missed, has_scores=self.source.has_scores) if ranked or missed else None

    def notes(self) -> list[Note]:
        """Return a note on the rows that are not complete, if there are any."""
        row_numbers = []
        advice = ""
        for row_number, index in enumerate(self.order, 1):
            row = self.source.table[index]
            if not self.is_complete(index):
                row_numbers.append(row_number)
                if row[ACTUAL] is None and is_number(row[PREDICTED]):
                    advice = " To keep the rank of an item with no rating, type ?."
        return cells.left_out(row_numbers, self._of_which, advice)

    @property
    def _of_which(self) -> str:
        """The words that follow "Row 3" in a message, to say which list is meant."""
        if not self.is_one_of_several:
            return ""
        return f" of {quoted(self.name or 'the list with no name')}"


def check_relevant_in_all(totals: Mapping[str | None, int]) -> None:
    """Raise InputError if the lists are said to have more relevant items than a lesson takes."""
    if sum(totals.values()) > limits.RELEVANT_ITEMS:
        raise InputError(
            f"That makes {sum(totals.values()):,} relevant items, over the limit of {limits.RELEVANT_ITEMS:,}. "
            "For precision and recall, give the counts as a confusion matrix."
        )


def _highest_grade(rows: Sequence[Sequence[Any]]) -> float:
    return float(max((row[ACTUAL] for row in rows if is_number(row[ACTUAL])), default=0))


def _as_row(line: Sequence[Any], row_number: int) -> Row:
    """Return a row of cells for a metric, with NaN for a sign such as "?"."""
    predicted = line[PREDICTED] if is_number(line[PREDICTED]) else math.nan
    actual = line[ACTUAL] if is_number(line[ACTUAL]) else math.nan
    return Row(line[ITEM] or f"Row {row_number}", predicted, actual)
