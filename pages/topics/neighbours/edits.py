"""What the reader's actions do to the matrix and the settings of the lesson on neighbours."""

from pages.kit.board import mount
from pages.kit.board.actions import Action, ChooseLine, EditFilm, Look, PasteCells, RemoveRow, TypeCell, WriteText
from pages.kit.lesson import earlier
from pages.kit.lesson.example import close_case, replace_table
from pages.kit.session import visit
from pages.kit.state import Cells, Columns, as_typed
from pages.kit.steps import presenter
from pages.kit.table import cells, matrix_columns
from pages.kit.table.cells import Line
from pages.kit.table.editor import Editor, Texts
from pages.topics.neighbours import pasting
from pages.topics.neighbours.pasting import ASKED, PastedMatrix
from pages.topics.neighbours.states import EXAMPLE, SIDE, NeighbourSettings, TypedMatrix
from recsys_core.experiments.neighbours.matrix import Position
from recsys_core.messages import counted


def act(action: Action) -> None:
    """Apply an action on the grid."""
    if isinstance(action, Look):
        if action.user is not None and action.film is not None:
            predict((action.user, action.film))
    elif isinstance(action, ChooseLine):
        EXAMPLE.set("compared", min(action.place + 1, SIDE))
    elif isinstance(action, EditFilm):
        _edit_item(action)
    elif isinstance(action, PasteCells):
        _paste_into_grid(action)
    else:
        _edit_rows(action)


def predict(cell: Position) -> None:
    """Make this the cell to predict, if the matrix has it."""
    user, item = cell
    matrix = EXAMPLE.table
    if cell == matrix.marked_cell() or user >= len(matrix.table) or item >= len(matrix.items):
        visit.edit(NeighbourSettings, row=None, column=None)
    else:
        visit.edit(NeighbourSettings, row=user + 1, column=item + 1)


def _look_afresh() -> None:
    visit.edit(NeighbourSettings, row=None, column=None, compared=None)


def _keep_asking_after_removal(asked: Position, user: int | None = None, item: int | None = None) -> None:
    """Go on predicting the same cell, now that the row or the column with this index has been removed."""
    _look_afresh()
    asked_user, asked_item = asked
    if user == asked_user or item == asked_item:
        return
    if user is not None and user < asked_user:
        asked_user -= 1
    if item is not None and item < asked_item:
        asked_item -= 1
    predict((asked_user, asked_item))


class RatingsEditor(Editor):
    def filled(self, row: Line, texts: Texts) -> Line:
        """Return a row with these texts in its cells. A dash is a missing rating, as an empty cell is."""
        for column, text in texts.items():
            row = row.with_cell(column, pasting.cell_of(text) if column else text.strip() or None)
        return row


def _put_rows(rows: Cells) -> None:
    pasting.check_size(len(rows), len(EXAMPLE.table.items))
    EXAMPLE.put_rows(rows)


def _edit_rows(action: Action) -> None:
    """Type into a cell, or add or remove a user. The same cell stays predicted, unless a ? is typed into another."""
    asked = EXAMPLE.settings.cell(EXAMPLE.table)
    ids = [row.id for row in EXAMPLE.rows]
    columns = Columns(("User",), tuple(EXAMPLE.table.item_names))
    RatingsEditor(columns, lambda: tuple(EXAMPLE.rows), _put_rows, "User").act(action)

    if isinstance(action, RemoveRow) and action.row in ids:
        _keep_asking_after_removal(asked, user=ids.index(action.row))
    elif isinstance(action, TypeCell) and action.row in ids and action.column and pasting.cell_of(action.text) == ASKED:
        predict((ids.index(action.row), action.column - 1))
    else:
        predict(asked)


def _edit_item(action: EditFilm) -> None:
    matrix = EXAMPLE.table
    asked = EXAMPLE.settings.cell(matrix)
    items, rows = matrix_columns.edited(matrix.items, matrix.table, action, "Item", SIDE)
    EXAMPLE.put_table(matrix.changed(items=items, table=rows))
    if len(items) < len(matrix.items):
        _keep_asking_after_removal(asked, item=action.column - 1)
    else:
        predict(asked)


def swap_users_and_items() -> None:
    """Turn the matrix, for one that was given with the items in its rows."""
    matrix = EXAMPLE.table
    user, item = EXAMPLE.settings.cell(matrix)
    users, *columns = zip(*matrix.table)
    rows = tuple(Line((name, *column), cells.new_id()) for name, column in zip(matrix.items, columns))
    EXAMPLE.put_table(matrix.changed(items=tuple(as_typed(name) or None for name in users), table=rows))
    _look_afresh()
    predict((item, user))


def set_field(name: str, value: object) -> None:
    """Set a setting. The adjusted cosine is only for items, so either of those two choices can change the other."""
    by_before = EXAMPLE.settings.by
    EXAMPLE.set(name, value)
    if EXAMPLE.settings.similarity == "adjusted" and EXAMPLE.settings.by == "user":
        if name == "similarity":
            EXAMPLE.set("by", "item")
            mount.tell("The adjusted cosine compares items, so the neighbours are now items.")
        else:
            EXAMPLE.set("similarity", "pearson")
            mount.tell("The adjusted cosine is only for items, so the similarity is now Pearson.")
    if EXAMPLE.settings.by != by_before:
        EXAMPLE.set("compared", None)


# Pasting.


def paste_matrix(action: WriteText) -> None:
    """Replace the matrix with the one in the box of Paste a matrix."""
    _replace_matrix(pasting.read(action.text, action.answers), action)


def _paste_into_grid(action: PasteCells) -> None:
    """Paste a block. A whole matrix replaces the one on screen. Any other block fills the cells from where it lands."""
    ids = [row.id for row in EXAMPLE.rows]
    if action.row not in ids:
        return
    pasted = pasting.read(action.text, action.answers)
    first_user = ids.index(action.row)
    is_at_top_left = first_user == 0 and action.column <= 1
    has_rows_and_columns = len(pasted.rows) > 1 and len(pasted.rows[0]) > 1
    if has_rows_and_columns and (is_at_top_left or pasted.items):
        _replace_matrix(pasted, action)
    else:
        _fill_in(pasted, first_user, first_item=max(action.column - 1, 0))


def _replace_matrix(pasted: PastedMatrix, action: Action) -> None:
    pasted = pasting.with_zeros_settled(pasted, action.answers)
    if EXAMPLE.settings.case:  # the reader's own matrix is out of sight, so they cannot mean to throw it away
        EXAMPLE.keep_what_is_behind_case()
        close_case(NeighbourSettings)
    before = EXAMPLE.table
    matrix = before.filled_with(pasted)
    replace_table(matrix)
    earlier.note_origin(TypedMatrix, is_from_case=False)
    _look_afresh()
    presenter.hide(EXAMPLE.name)

    size = f"{counted(len(matrix.table), 'user')} and {counted(len(matrix.items), 'item')}"
    mount.tell(" ".join([f"Pasted {size}.", *pasted.remarks]))
    mount.tell("If the rows of your matrix are items, press Swap rows and columns.")
    _tell_of_scale(before, matrix)


def _fill_in(pasted: PastedMatrix, first_user: int, first_item: int) -> None:
    """Write a block into the matrix from this cell on, with more users and items if it needs them."""
    before = EXAMPLE.table
    asked = EXAMPLE.settings.cell(before)
    item_count = max(len(before.items), first_item + len(pasted.rows[0]))
    user_count = max(len(before.table), first_user + len(pasted.rows))
    pasting.check_size(user_count, item_count)

    items = list(before.items)
    while len(items) < item_count:
        items.append(cells.next_name("Item", items))
    rows = EXAMPLE.rows
    while len(rows) < user_count:
        rows.append(Line([cells.next_name("User", [row[0] for row in rows])], cells.new_id()))
    rows = [Line([*row, *(None for _ in range(1 + item_count - len(row)))], row.id) for row in rows]

    for item, name in enumerate(pasted.items, first_item):
        items[item] = name
    for user, name in enumerate(pasted.users, first_user):
        rows[user] = rows[user].with_cell(0, name)
    for user, ratings in enumerate(pasted.rows, first_user):
        for item, rating in enumerate(ratings, first_item):
            rows[user] = rows[user].with_cell(1 + item, rating)
    EXAMPLE.put_table(before.changed(items=tuple(items), table=tuple(rows)).with_scale_that_fits())
    predict(asked)
    _tell_of_scale(before, EXAMPLE.table)


def _tell_of_scale(before: TypedMatrix, after: TypedMatrix) -> None:
    if after.scale != before.scale:
        mount.tell(
            f"The rating scale is now {after.scale}, so that it includes these ratings. You can change it below."
        )
