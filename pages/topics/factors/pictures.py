"""The two pictures that every stage shows: the tables that multiply into the scores, and the plane of the vectors."""

from collections.abc import Collection, Sequence

from pages.kit.board import vectors
from pages.kit.board.actions import Action, ChooseLine, PasteCells, TypeCell
from pages.kit.board.drawing import Point
from pages.kit.board.part import Json, Part
from pages.kit.state import Cells, as_typed
from pages.topics.factors.states import EXAMPLE, FILMS, USERS, FactorTables
from recsys_core.arrays import Flags, Floats
from recsys_core.experiments.factors.tables import FACTORS, Cell, Factorisation, is_factor, is_rating_or_gap

LEAST_AXIS = (-0.5, 3)
DARKEST_ERROR = 3  # an error of this size or more gives a cell its darkest colour
LEGEND = {"no-key": "In each cell: the rating (top) and the score (bottom).", "heat": "Large error"}
# The field of FactorTables that holds each row, and the row's id in it, by the name that the browser gives the row.
ROWS = {
    f"{field} {index}": (field, str(index))
    for field, names in (("table", USERS), ("user_vectors", USERS), ("film_vectors", FILMS))
    for index in range(len(names))
}


def product(
    tables: FactorTables,
    model: Factorisation | None,
    chosen: Cell,
    hidden: Collection[Cell] = (),
    held_out: Flags | None = None,
) -> Part:
    """Return the user table, the film table, and the ratings with their scores. web/product.js draws them.

    Without a `model` there are no scores. The scores of the `hidden` cells wait for a presenter to show them.
    With flags for the `held_out` ratings, the vectors are those that training gave the model, and cannot be typed.
    """
    legend = dict(LEGEND)
    if held_out is None:
        users = _typed_vectors("user_vectors", tables.user_vectors)
        films = _typed_vectors("film_vectors", tables.film_vectors)
    else:
        users = _trained_vectors("user_vectors", USERS, model.U if model else None)
        films = _trained_vectors("film_vectors", FILMS, model.V if model else None)
        legend["green hollow"] = "Test set"

    cells = []
    for user, (name, *ratings) in enumerate(tables.table):
        for film, rating in enumerate(ratings):
            cell = (user, film)
            box = _box(f"table {user}", film + 1, f"{name}'s rating of {FILMS[film]}", as_typed(rating))
            box["isFaulty"] = not is_rating_or_gap(rating)
            is_held_out = held_out is not None and bool(held_out[cell]) and isinstance(rating, int | float)
            score = _score(model, cell) if model and cell not in hidden else _unknown_score(cell)
            cells.append({"rating": box, "isHeldOut": is_held_out, **score})

    chosen_user, chosen_film = chosen
    data = {
        "factors": FACTORS,
        "users": users,
        "films": films,
        "cells": cells,
        "chosen": chosen_user * len(FILMS) + chosen_film,
        "legend": list(legend.items()),
    }
    return Part("product", "product", data, _act)


def _box(row: str, column: int, label: str, text: str) -> Json:
    return {"row": row, "column": column, "label": label, "text": text, "isFaulty": False, "isReadOnly": False}


def _factor_boxes(field: str, index: int, name: str, texts: Sequence[str]) -> list[Json]:
    row = f"{field} {index}"
    return [_box(row, n + 1, f"{FACTORS[n]} of {name}", text) for n, text in enumerate(texts)]


def _typed_vectors(field: str, table: Cells) -> list[Json]:
    drawn = []
    for index, (name, *factors) in enumerate(table):
        boxes = _factor_boxes(field, index, name, [as_typed(factor) for factor in factors])
        for box, factor in zip(boxes, factors):
            box["isFaulty"] = not is_factor(factor)
        drawn.append({"name": name, "factors": boxes})
    return drawn


def _trained_vectors(field: str, names: Sequence[str], table: Floats | None) -> list[Json]:
    drawn = []
    for index, name in enumerate(names):
        texts = ["" for _ in FACTORS] if table is None else [f"{factor:z.2f}" for factor in table[index]]
        boxes = [box | {"isReadOnly": True} for box in _factor_boxes(field, index, name, texts)]
        drawn.append({"name": name, "factors": boxes})
    return drawn


def _score(model: Factorisation, cell: Cell) -> Json:
    score = f"{model.scores[cell]:z.2f}"
    description = f"{model.name_of(cell)}: the score is {score}"
    if not model.is_rated[cell]:
        return {"score": score, "description": f"{description}, and there is no rating", "heat": 0}
    error = float(model.errors[cell])
    heat = round(min(1, abs(error) / DARKEST_ERROR), 2)
    return {"score": score, "description": f"{description}, and the error is {error:z.2f}", "heat": heat}


def _unknown_score(cell: Cell) -> Json:
    user, film = cell
    return {"score": "?", "description": f"{USERS[user]} and {FILMS[film]}: no score is shown", "heat": 0}


def _act(action: Action) -> None:
    """Choose a cell, or hand typed text to the editor of the table that it was typed into."""
    if isinstance(action, ChooseLine):
        EXAMPLE.set("opened", min(action.place, len(USERS) * len(FILMS) - 1))
    elif isinstance(action, TypeCell | PasteCells) and action.row in ROWS:
        field, row = ROWS[action.row]
        for_editor = action.model_copy(update={"row": row})
        if isinstance(for_editor, PasteCells):
            for_editor.order = [ROWS[name][1] for name in for_editor.order if name in ROWS]
        EXAMPLE.editor_of(field).act(for_editor)


def names_in(cell: Cell) -> tuple[str, str]:
    """Return the cell's user and its film."""
    user, film = cell
    return USERS[user], FILMS[film]


def drag(name: str, point: Point) -> None:
    EXAMPLE.put_table(vectors.with_vectors(EXAMPLE.table, {name: point}))
