"""The order in which predictions put each user's items: by score, by rank, by distance or by row."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints, places
from recsys_core.data.reading.headings import DISTANCE, has_word, key
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.messages import InputError, Unsettled


@dataclass(frozen=True)
class Order:
    score: Floats  # the highest goes first
    ranks_only: bool = True
    rows: Ints | None = None  # by rank, if that settles ties


def unscored(reading: Reading, found: Entries) -> Order:
    ranks = None if reading.options.order == "rows" else _ranks(reading, found)
    if ranks is None:
        if reading.options.order != "rows" and reading.layout != "lists":
            reading.warn("There is no score or rank, so each list is taken in the order of its rows, best first.")
        return Order(-_places(found))
    if np.isnan(ranks).any():
        raise InputError(f"{reading.table.place(found.row[np.isnan(ranks).argmax()])} has no rank. Fill it in.")
    reading.note("The column of ranks orders each list, lowest first.")
    return Order(-ranks)


def scored(reading: Reading, found: Entries) -> Order:
    order, column = reading.options.order, reading.roles.get("score")
    if order == "rows":
        return Order(-_places(found))
    if order is None and column and has_word(column.heading, DISTANCE):
        reading.note(f"{column} is no score, so the lowest goes first. Set order to change that.")
        order = "lowest-first"
    plain = Order(-found.value) if order == "lowest-first" else Order(found.value, ranks_only=False)
    ranks = _places(found) if _is_listed_in_order(reading) else _ranks(reading, found)
    if ranks is None or np.isnan(ranks).any():
        if order is None:
            _doubt_ranks(reading, found)
        return plain
    rows = np.lexsort((ranks, found.user.codes))
    in_list = np.diff(found.user.codes[rows]) == 0
    if (np.diff(plain.score[rows])[in_list] <= 0).all():
        return Order(plain.score, plain.ranks_only, rows) if np.diff(ranks[rows])[in_list].all() else plain
    if order is None and "rank" in reading.roles and key(reading.roles["rank"].heading) in ("rank", "ranking", ""):
        reading.warn("The ranks and the scores disagree, and the ranks are used. Set order to use the scores.")
        return Order(-ranks)
    return plain


def _ranks(reading: Reading, found: Entries) -> Floats | None:
    if column := reading.roles.get("rank"):
        return reading.numbers(column.cells[found.row], lambda i: reading.table.place(found.row[i]), "rank")
    return None


def _is_listed_in_order(reading: Reading) -> bool:
    """A list has an order, which a mapping from items to scores has not."""
    return reading.layout == "lists" and not reading.roles.get("item", reading.roles["user"]).head[0].startswith("{")


def _places(found: Entries) -> Floats:
    """Each row's place among its user's, from 1."""
    return np.asarray(pd.Series(found.row).groupby(found.user.codes).cumcount() + 1.0)


def _doubt_ranks(reading: Reading, found: Entries) -> None:
    """Whole numbers that run 1, 2, 3 for each user, or rise down each user's rows, may be ranks."""
    values, user = found.value, found.user.codes
    if values.min() < 0 or (values[:1_000] % 1).any() or np.bincount(user).max() < 3:
        return
    steps = pd.Series(values).groupby(user).diff().dropna()
    rows = np.lexsort((values, user)) if values.min() <= 1 else None
    count_up = rows is not None and (values[rows] == values.min() + places(user[rows], int(user.max()) + 1)).all()
    doubt = "The scores are whole numbers such as 1, 2, 3 for each user, so they may be ranks"
    if reading.is_guess and ((steps > 0).all() or (count_up and (steps > 0).any())):
        message = f"{doubt}. Set order to 'lowest-first' if they are, or else to 'highest-first'."
        raise Unsettled(message, "order", ("lowest-first", "highest-first"))
    if count_up and (reading.is_guess or (steps > 0).any()):
        reading.warn(f"{doubt}. The highest goes first. Set order to 'lowest-first' if they are ranks.")
