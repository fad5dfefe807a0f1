"""Adding, renaming and removing a column of a rating matrix. Each row starts with its user's name."""

from pages.kit.board.actions import EditFilm
from pages.kit.state import Cells
from pages.kit.table import cells
from pages.kit.table.cells import Line
from recsys_core import InputError

Names = tuple[str | None, ...]


def edited(names: Names, matrix: Cells, action: EditFilm, noun: str, most: int) -> tuple[Names, Cells]:
    """Return the columns' names and the rows after the action. `noun` is what a new column is called.

    An action on a column that has gone, as after a double click, does nothing.
    """
    rows = cells.lines(matrix)
    if action.do == "add-film":
        if len(names) >= most:
            raise InputError(
                f"The matrix has room for {most} {noun.lower()}s. Upload a larger matrix on the page Your data."
            )
        return (*names, cells.next_name(noun, names)), tuple(Line((*row, None), row.id) for row in rows)

    index = action.column - 1  # since column 0 has the users' names
    if not 0 <= index < len(names):
        return names, matrix
    if action.do == "rename-film":
        return (*names[:index], action.text.strip() or None, *names[index + 1 :]), matrix
    if len(names) == 1:
        raise InputError(f"The matrix needs at least one {noun.lower()}. Add another before you remove this one.")
    without_column = tuple(Line(row[: action.column] + row[action.column + 1 :], row.id) for row in rows)
    return names[:index] + names[index + 1 :], without_column
