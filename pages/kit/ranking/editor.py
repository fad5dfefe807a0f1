"""Editing one of the ranked lists in a table. Beyond what any table allows, its rows can be moved to another rank, and
the list can be renamed, copied and removed."""

import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from pages.kit.board.actions import Action, MoveCutoff, MoveRow, PasteCells, RemoveList, RenameList, TypeCell
from pages.kit.ranking.table import ACTUAL, COLUMNS, ITEM, NAME, PREDICTED, OneList
from pages.kit.state import Cells
from pages.kit.table import cells
from pages.kit.table.cells import BENEATH, Line, is_number
from pages.kit.table.editor import Editor, Texts
from recsys_core import notation
from recsys_core.messages import InputError, quoted

FIRST_SCORE = 5  # the prediction of the first row in an empty list


@dataclass(kw_only=True)
class ListEditor(Editor):
    """Edits one list. The `rows` that its methods take and return are those of the whole table, with every list."""

    hidden_columns = 1  # the list's name is typed once, above its rows
    large_columns: Sequence[str] = ("Predicted",)  # a score can be a count, so "1,200" may mean 1200 or 1.2
    get_list: Callable[[], OneList]
    on_touch: Callable[[], None]  # is called at every action on this list
    on_cutoff: Callable[[str], None]  # is told where the line at k was put
    on_scores: Callable[[bool], None]  # is told whether the list now has real predictions
    read_problem: Callable[[str], bool]  # takes a pasted text that is a whole problem, and returns whether it was one
    has_scores: bool | None = None  # whether the action under way has given the list real predictions, or taken them

    def act(self, action: Action) -> None:
        self.has_scores = None
        self.on_touch()
        if isinstance(action, MoveCutoff):
            self.on_cutoff(action.text)
        elif not (isinstance(action, PasteCells) and self.read_problem(action.text)):
            super().act(action)
            if self.has_scores is not None:  # only now, since the action may have been refused
                self.on_scores(self.has_scores)

    def edited(self, rows: list[Line], action: Action) -> list[Line]:
        if isinstance(action, RenameList):
            return _renamed(rows, self.get_list(), action.text.strip() or None)
        if isinstance(action, RemoveList):
            name = self.get_list().name
            return [row for row in rows if row[NAME] != name]
        if isinstance(action, TypeCell) and action.column + self.hidden_columns == PREDICTED:
            self.has_scores = True
        if isinstance(action, MoveRow):
            return _moved(rows, self.get_list(), action)
        return super().edited(rows, action)

    def new_row(self, rows: list[Line]) -> tuple[Any, ...]:
        """Return a row for the end of the list, so that it needs only a rating."""
        name = self.get_list().name
        own_rows = [row for row in rows if row[NAME] == name]
        item = cells.next_name(self.noun, [row[ITEM] for row in own_rows])
        return name, item, _score_below(_scores(own_rows)), None

    def filled(self, row: Line, texts: Texts) -> Line:
        """Return a row with these texts in its cells. Where ratings are relevant or not, R and N stand for 1 and 0."""
        mark = notation.tidy(texts.get(ACTUAL, "")).upper()
        if mark in notation.MARKS and self.get_list().source.binary:
            texts = texts | {ACTUAL: f"{notation.MARKS[mark]:g}"}
        return super().filled(row, texts)

    def pasted(self, rows: list[Line], pasted: list[Texts], action: PasteCells) -> list[Line]:
        """Return the rows after a paste. A block that names each row's list replaces all the lists."""
        names_lists = NAME in pasted[0]
        starts_at_top = action.order[:1] == [action.row]
        replaces_list = starts_at_top and len(pasted) > 1
        has_only_ratings = pasted[0].keys() - {NAME} == {ITEM, ACTUAL}
        if PREDICTED in pasted[0]:
            self.has_scores = True
        if (names_lists or replaces_list) and has_only_ratings:  # the items are in rank order, so count down
            if names_lists or not self.get_list().is_one_of_several:
                self.has_scores = False
            pasted = [texts | {PREDICTED: str(len(pasted) - index)} for index, texts in enumerate(pasted)]
        if not names_lists:
            return super().pasted(rows, pasted, action)

        names = {texts[NAME] for texts in pasted}
        if len(pasted) > 1 and len(names) == len(pasted):
            raise InputError(
                "The first column would make each row a separate list. Copy the table without that column."
            )
        empty = [None for _ in COLUMNS.headings]
        return [self.filled(Line(empty, cells.new_id()), texts) for texts in pasted]


def _moved(rows: list[Line], one: OneList, action: MoveRow) -> list[Line]:
    """Return the rows after one has been dragged to another rank, or beneath the list."""
    own_rows = [rows[index] for index in one.order]
    moving = next((row for row in own_rows if row.id == action.row), None)
    if moving is None:
        return rows
    above = [row for row in own_rows if row is not moving and row[PREDICTED] != BENEATH]
    below = [row for row in own_rows if row is not moving and row[PREDICTED] == BENEATH]
    if action.do == "sink":  # dragged beneath the list, among the items that were never recommended
        below.insert(action.place, moving.with_cell(PREDICTED, BENEATH))
    else:
        above = _with_row_at_rank(above, moving, action.place)

    moved = list(rows)
    for index, row in zip(sorted(one.order), above + below):  # the list keeps its own places among the other lists
        moved[index] = row
    return moved


def _with_row_at_rank(rows: list[Line], new: Line, place: int) -> list[Line]:
    """Return the rows with one more among them. The scores stay with the ranks, so each row takes its rank's score."""
    scores = _scores(rows)
    scores.append(new[PREDICTED] if is_number(new[PREDICTED]) else _score_below(scores))
    scores.sort(reverse=True)
    rows = list(rows)
    rows.insert(min(place, len(scores) - 1), new)
    for index, score in enumerate(scores):  # any rows after these have no score yet
        rows[index] = rows[index].with_cell(PREDICTED, score)
    return rows


def with_copy(one: OneList) -> Cells:
    """Return the rows of the whole table, with a copy of this list under a new name. An unnamed list is named too."""
    system, _ = one.source.systems_and_queries()[one.source.names().index(one.name)]
    has_query = one.name is not None and system not in ("", one.name)
    free_names = _free_names(one.source.names(), system if has_query else "")
    rows = cells.lines(one.source.table)
    if one.source.names() == [None]:
        rows = _renamed(rows, one, next(free_names))
    name = next(free_names)
    copies = [Line((name, *rows[index][ITEM:]), cells.new_id()) for index in one.order]
    return (*rows, *copies)


def _free_names(taken: Sequence[str | None], system: str) -> Iterator[str]:
    """Yield List A to List Z, then List 1 and so on, or else a system's queries. Skip the names that are taken."""
    if system:
        names = (f"{system}/q{number}" for number in count(1))
    else:
        names = (f"List {suffix}" for suffix in chain(string.ascii_uppercase, count(1)))
    return (name for name in names if name not in taken)


def _renamed(rows: list[Line], one: OneList, name: str | None) -> list[Line]:
    """Return the rows with this list renamed. Raise InputError if the name is taken, or is needed and missing."""
    if name != one.name and name in one.source.names():
        raise InputError(f"Another list is called {quoted(name or '')}. Choose another name.")
    if name is None and one.is_one_of_several:
        raise InputError("When there are several lists, each list needs a name. Type a name, or remove the list.")
    return [row.with_cell(NAME, name) if row[NAME] == one.name else row for row in rows]


def _scores(rows: Sequence[Line]) -> list[float]:
    return [row[PREDICTED] for row in rows if is_number(row[PREDICTED])]


def _score_below(scores: Sequence[float]) -> float:
    """Return a round score that ranks below all of these."""
    if not scores:
        return float(FIRST_SCORE)
    step = 1 if all(score == int(score) for score in scores) else 0.5
    return round(min(scores) - step, 10) + 0.0  # rounding removes floating-point noise, and + 0.0 turns -0.0 into 0.0
