"""Editing one of several ranked lists: moving its rows, and naming, copying and removing it."""

import string
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from pages.kit.board.mount import Action
from pages.kit.state import Cells
from pages.kit.table import cells
from pages.kit.table.cells import BENEATH, Line, is_number
from pages.kit.table.editor import Editor
from pages.kit.table.ranked import ACTUAL, ITEM, NAME, PREDICTED, OneList, Ranked
from recsys_core import notation
from recsys_core.messages import InputError, quoted


@dataclass(kw_only=True)
class ListEditor(Editor):
    hidden = 1
    large: Sequence[str] = ("Predicted",)  # a score can be a count
    current: Callable[[], OneList]
    cut: Callable[[str], None]  # told where the line at k was put
    touched: Callable[[], None]

    def act(self, action: Action) -> None:
        self.touched()
        if action.do == "cut":
            self.cut(action.text)
        else:
            super().act(action)

    def edited(self, rows: list[Line], action: Action) -> list[Line] | None:
        own = self.current()
        at = next((at for at in own.order if rows[at].id == action.row), None)
        if action.do == "rename":
            return _renamed(rows, own, action.text.strip() or None)
        if action.do == "drop":
            return [row for row in rows if row[NAME] != own.name]
        if action.do in ("rank", "sink") and at is not None:
            return moved(rows, own.order, at, action.place, action.do == "sink")
        return super().edited(rows, action)

    def blank(self, rows: list[Line]) -> tuple[Any, ...]:
        """At the end of the list, so that it only needs a rating."""
        name = self.current().name
        own = [row for row in rows if row[NAME] == name]
        return name, cells.next_name(self.noun, (row[ITEM] for row in own)), _lower(_scores(own)), None

    def filled(self, row: Line, texts: dict[int, str]) -> Line:
        mark = notation.MARKS.get(notation.tidy(texts.get(ACTUAL, "")).upper())
        is_mark = mark is not None and self.current().source.binary
        return super().filled(row, texts | ({ACTUAL: f"{mark:g}"} if is_mark else {}))

    def pasted(self, rows: list[Line], pasted: list[dict[int, str]], action: Action) -> list[Line]:
        """A block that names each row's list replaces all the lists. Items with only ratings are in rank order."""
        is_whole = NAME in pasted[0] or (action.order[:1] == [action.row] and len(pasted) > 1)
        if is_whole and pasted[0].keys() - {NAME} == {ITEM, ACTUAL}:
            pasted = [texts | {PREDICTED: str(len(pasted) - n)} for n, texts in enumerate(pasted)]
        if NAME in pasted[0]:
            if len({texts[NAME] for texts in pasted}) == len(pasted) > 1:
                raise InputError(
                    "By its first column, each row would be a list of its own. Copy it without that column."
                )
            return [self.filled(Line([None] * 4, cells.new_id()), texts) for texts in pasted]
        return super().pasted(rows, pasted, action)


def moved(rows: list[Line], order: Sequence[int], at: int, place: int, beneath: bool) -> list[Line]:
    """The scores stay with the ranks, so the row takes the score of the rank that it lands on."""
    others = [rows[each] for each in order if each != at]
    above, below = ([row for row in others if (row[PREDICTED] == BENEATH) == side] for side in (False, True))
    if beneath:
        below.insert(place, rows[at].having(PREDICTED, BENEATH))
    else:
        scores = _scores(above)
        scores = sorted(
            [*scores, rows[at][PREDICTED] if is_number(rows[at][PREDICTED]) else _lower(scores)], reverse=True
        )
        above.insert(min(place, len(scores) - 1), rows[at])
        above[: len(scores)] = [row.having(PREDICTED, score) for row, score in zip(above, scores)]
    placed = dict(zip(sorted(order), above + below))
    return [placed.get(each, row) for each, row in enumerate(rows)]


def with_copy(lists: Ranked, of: OneList) -> Cells:
    """The copy is a second system with the same items, or another user, once it has been changed."""
    letters = chain(string.ascii_uppercase, map(str, count(1)))
    free = (name for letter in letters if (name := f"List {letter}") not in lists.names())
    rows = cells.lines(lists.table)
    if lists.names() == [None]:
        rows = _renamed(rows, of, next(free))
    name = next(free)
    return (*rows, *(Line((name, *rows[at][ITEM:]), cells.new_id()) for at in of.order))


def _renamed(rows: list[Line], own: OneList, name: str | None) -> list[Line]:
    if name != own.name and name in own.source.names():
        raise InputError(f"Another list is called {quoted(name or '')}. Choose another name.")
    if name is None and own.has_company:
        raise InputError("Each of several lists needs a name. Type one, or remove the list.")
    return [row.having(NAME, name) if row[NAME] == own.name else row for row in rows]


def _scores(rows: Sequence[Line]) -> list[float]:
    return [row[PREDICTED] for row in rows if is_number(row[PREDICTED])]


def _lower(scores: Sequence[float]) -> float:
    step = 1 if all(score == int(score) for score in scores) else 0.5
    return round(min(scores, default=6) - step, 10) + 0.0
