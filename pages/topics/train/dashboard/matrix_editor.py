"""The small matrix on the dashboard: what the browser is sent, and what the reader's actions do to it.

web/training/grid.js draws it. Typing, pasting, and adding or removing a user work as in every other table.
"""

from pages.kit import prose
from pages.kit.board.actions import Action, EditFilm, HoldOut, Look
from pages.kit.board.part import Json, Part
from pages.kit.session import visit
from pages.kit.state import Cells, Columns, as_typed
from pages.kit.table import cells, matrix_columns
from pages.kit.table.cells import Line
from pages.kit.table.editor import Editor, Texts
from pages.topics.train import matrix
from pages.topics.train.dashboard import player
from pages.topics.train.state import Training
from recsys_core import InputError, limits
from recsys_core.recommenders.bpr import MIDDLE_STAR


def part(state: Training) -> Part:
    rows = []
    for place, line in enumerate(cells.lines(state.matrix)):
        rows.append(
            {"id": line.id, "at": place, "name": as_typed(line[0]), "cells": [_cell(each) for each in line[1:]]}
        )
    data = {
        "heading": prose.titled("ratings"),
        "films": [as_typed(film) for film in state.films],
        "rows": rows,
    }
    return Part("grid", "ratings", data, _act)


def _cell(cell: object) -> Json:
    rating = matrix.rating_of(cell)
    return {
        "text": matrix.text_of(cell),
        "isHeldOut": matrix.is_held_out(cell),
        "isFaulty": matrix.is_mistake(cell),
        "heat": 0 if rating is None else (rating - MIDDLE_STAR) / MIDDLE_STAR,  # from -1 for cold to 1 for hot
    }


def _act(action: Action) -> None:
    state = visit.state(Training)
    if isinstance(action, Look):
        player.look(action)
    elif isinstance(action, EditFilm):
        _edit_film(state, action)
    elif isinstance(action, HoldOut):
        _hold_out(state, action)
    else:
        columns = Columns(("User",), tuple(matrix.film_names(state.films)))
        MatrixEditor(columns, lambda: state.matrix, _put_rows, "User").act(action)


class MatrixEditor(Editor):
    def filled(self, row: Line, texts: Texts) -> Line:
        """Return a row with these texts read into its cells. A held-out cell stays held out until it is emptied."""
        edited = super().filled(row, texts)
        for column in texts:
            was_held_out = column > 0 and matrix.is_held_out(row[column])
            if was_held_out and edited[column] is not None:
                edited = edited.with_cell(column, _marked(edited[column], is_held_out=True))
        return edited


def _marked(cell: object, is_held_out: bool) -> object:
    """Return a cell with the same rating, which is held out or is not."""
    if is_held_out:
        return matrix.text_of(cell) + matrix.HELD_OUT
    return cells.read(matrix.text_of(cell), wants_number=True)


def _put_rows(rows: Cells) -> None:
    """Store the edited rows, unless there are now too many or none."""
    most_users = max(limits.MATRIX_USERS, len(visit.state(Training).matrix))
    if len(rows) > most_users:
        raise InputError(
            f"The matrix can have at most {most_users} users. For more, upload a file on the page Your data."
        )
    if not rows:
        raise InputError("The matrix needs at least one user. Add another user before you remove this one.")
    visit.edit(Training, matrix=rows)


def _hold_out(state: Training, action: HoldOut) -> None:
    rows = cells.lines(state.matrix)
    for place, row in enumerate(rows):
        if row.id == action.row and 0 < action.column < len(row):
            if row[action.column] is None:
                raise InputError("An empty cell cannot be a test rating. Type a rating first.")
            rows[place] = row.with_cell(action.column, _marked(row[action.column], action.is_held_out))
    visit.edit(Training, matrix=tuple(rows))


def _edit_film(state: Training, action: EditFilm) -> None:
    films, rows = matrix_columns.edited(state.films, state.matrix, action, "Film", limits.MATRIX_FILMS)
    visit.edit(Training, films=films, matrix=rows)
