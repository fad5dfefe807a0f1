"""The ranked lists that the ranking lessons share, from their cells to what can be scored."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pages.kit.state import Cells, State, Table, check_size, choice, number, typed
from pages.kit.table import cells
from pages.kit.table.cells import BENEATH, UNRATED, is_number
from recsys_core import notation
from recsys_core.data import Scale
from recsys_core.messages import InputError, Note, quoted
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.metrics.base.ranked_list import sort_key
from recsys_core.worked import Row

NAME, ITEM, PREDICTED, ACTUAL = range(4)
HIGHEST = 100
TABLE = Table(("List", "Item"))
_ORIGINAL = cells.numbered("Item", (4.5, 4.3, 4, 3.5, 3), (3, 4.5, 4.5, 4, 3))


class Ranked(State):
    """Rows with one name form a list. Where no row has a name, they are all one."""

    kind = "ranked"
    table: Annotated[Cells, TABLE] = tuple((None, *row) for row in _ORIGINAL)
    max_rating: float = number("Top rating", 5, 1, HIGHEST, tip="The highest rating on the scale")
    binary: bool = choice(
        "Ratings are",
        False,
        {False: "grades", True: "relevant or not"},
        tip="Grades such as stars, or 1 for relevant and 0 for not",
    )
    # Whether `max_rating` was only made high enough to hold a written list. A lesson whose result depends on it asks.
    is_top_guessed: bool = choice("Top rating is a guess", False, (False, True))

    @classmethod
    def written(cls, text: str) -> Self:
        """From the notation of courses. Each item's prediction is made up, to give it its rank."""
        lists, table = notation.read(text), []
        check_size(sum(len(each.ranked) + len(each.missed) for each in lists))
        for each in lists:
            ranked = zip(range(len(each.ranked), 0, -1), (UNRATED if r is None else r for r in each.ranked))
            pairs = [*ranked, *((BENEATH, r) for r in each.missed)]
            table += [(each.name or None, f"Item {i}", *pair) for i, pair in enumerate(pairs, 1)]
        if (most := max(grade or 0 for each in lists for grade in (*each.ranked, *each.missed))) > HIGHEST:
            raise InputError(f"The grade {most:g} is above {HIGHEST}. Put spaces between grades, or rescale them.")
        top = next(top for top in (5, 10, HIGHEST) if most <= top)
        return cls.read({"table": table, "max_rating": top, "binary": notation.is_binary(lists)})

    @property
    def scale(self) -> Scale:
        return Scale(0, 1 if self.binary else self.max_rating)

    @property
    def highest_grade(self) -> float:
        return float(max((row[ACTUAL] for row in self.table if is_number(row[ACTUAL])), default=0))

    def faults(self, at: int) -> dict[int, str]:
        row = self.table[at]
        found = {
            PREDICTED: cells.fault(row[PREDICTED], None, BENEATH),
            ACTUAL: cells.fault(row[ACTUAL], self.scale, UNRATED),
        }
        if self.binary and row[ACTUAL] not in (0, 1, None, UNRATED):
            found[ACTUAL] = (
                f"has {quoted(row[ACTUAL])} where ratings are relevant or not. Type 1 or 0, or set them to grades."
            )
        return {column: fault for column, fault in found.items() if fault}

    def names(self) -> list[str | None]:
        return list(dict.fromkeys(row[NAME] for row in self.table)) or [None]

    def lists(self, ties: str = "average") -> list["OneList"]:
        names = self.names()
        places: dict[str | None, list[int]] = {name: [] for name in names}
        for at, row in enumerate(self.table):
            places[row[NAME]].append(at)

        def on_screen(at: int) -> tuple[Any, ...]:
            predicted = self.table[at][PREDICTED]
            return (
                (0, *sort_key(_row(self.table[at], 0), ties)) if is_number(predicted) else (1 + (predicted == BENEATH),)
            )

        return [OneList(self, name, sorted(ats, key=on_screen), len(names) > 1) for name, ats in places.items()]


class Users(Ranked):
    """The second table of a link of format 1, which two lessons showed beneath the first."""

    kind = "users"
    table: Annotated[Cells, TABLE] = ()


@dataclass(frozen=True)
class OneList:
    source: Ranked
    name: str | None
    order: Sequence[int]  # the places of its rows, as they stand on screen: by rank, then unscored, then beneath
    has_company: bool

    @property
    def where(self) -> str:
        return f" of {quoted(self.name or 'the list with no name')}" * self.has_company

    def is_beneath(self, at: int) -> bool:
        return bool(self.source.table[at][PREDICTED] == BENEATH)

    def is_finished(self, at: int) -> bool:
        """Among several lists, a row needs the name of its own."""
        pair = self.source.table[at][PREDICTED:]
        return None not in pair and pair != (BENEATH, UNRATED) and not (self.has_company and self.name is None)

    def as_written(self) -> str:
        rows = [self.source.table[at] for at in self.order if self.is_finished(at)]
        ranked, missed = (
            [typed(row[ACTUAL]) for row in rows if (row[PREDICTED] == BENEATH) == side] for side in (0, 1)
        )
        return " ".join(ranked + ["|"] * bool(missed) + missed)

    def ranked_list(self, conventions: Conventions) -> RankedList | None:
        """Its rows are the finished ones, as they stand on screen. None if there are none."""
        table = self.source.table
        seen: dict[str, int] = {}
        finished = [(n, at) for n, at in enumerate(self.order, 1) if self.is_finished(at)]
        for n, at in finished:
            for fault in self.source.faults(at).values():
                raise InputError(f"Row {n}{self.where} {fault}")
            if self.name and (item := table[at][ITEM]) and seen.setdefault(item, n) != n:
                raise InputError(
                    f"Rows {seen[item]} and {n}{self.where} are both {quoted(item)}. Rename or remove one."
                )
        rows = [_row(table[at], n) for n, at in finished]
        ranked = [row for row in rows if not math.isnan(row.predicted)]
        return RankedList(ranked, conventions, rows[len(ranked) :]) if rows else None

    def notes(self) -> list[Note]:
        unfinished = {n: self.source.table[at] for n, at in enumerate(self.order, 1) if not self.is_finished(at)}
        is_unrated = any(row[ACTUAL] is None and is_number(row[PREDICTED]) for row in unfinished.values())
        return cells.left_out(
            list(unfinished), self.where, " To keep the rank of an item with no rating, type ?." * is_unrated
        )


def _row(line: Sequence[Any], number: int) -> Row:
    return Row(line[ITEM] or f"Row {number}", *(cell if is_number(cell) else math.nan for cell in line[PREDICTED:]))
