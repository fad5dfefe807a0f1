"""One recommender's scores, from a table that may hold those of several."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data import ordering
from recsys_core.data.reading import layouts
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.reading.table import Column, check_size, find
from recsys_core.messages import InputError, Note, Unsettled, check_choice, shown


@dataclass(frozen=True)
class Predictions:
    user: pd.Categorical
    item: pd.Categorical
    score: Floats  # the highest goes first
    ranks_only: bool = False
    is_settled: bool = False  # ranks have put equal scores in the order of the rows
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def read(cls, reading: Reading) -> Self:
        found = _of_one_model(reading, layouts.read(reading))
        has_order = reading.layout == "lists" or "rank" in reading.roles or "score" not in reading.roles
        if is_unscored := has_order and bool(np.isnan(found.value).all()):
            found = replace(found, value=np.zeros(len(found.value)))
        found = layouts.checked(reading, found)
        check_size(len(found.value))
        _check_once_each(reading, found)
        order = ordering.unscored(reading, found) if is_unscored else ordering.scored(reading, found)
        rows = slice(None) if order.rows is None else order.rows
        ranks_only, is_settled = order.ranks_only or reading.layout == "trec", order.rows is not None
        return cls(found.user[rows], found.item[rows], order.score[rows], ranks_only, is_settled, reading.said)


def _of_one_model(reading: Reading, found: Entries) -> Entries:
    column, chosen = _model_column(reading, found), reading.options.model
    if not column:
        if chosen is not None:
            raise InputError(f"No column tells the model {shown(chosen)} from others. Head that column 'model'.")
        return found
    model = reading.ids(column, "model")[found.row]
    models = model.remove_unused_categories().categories.tolist()
    if chosen is not None:
        check_choice("model", str(chosen), models)
        return found.where(np.asarray(model == str(chosen)))
    if pd.Series(model.codes).groupby(found.user.codes).nunique().max() > 1:
        names = ", ".join(map(shown, models[:10]))
        message = f"It holds several models, as {column} says: {names}. Give one at a time, or set model."
        raise Unsettled(message, "model", models)
    return found


def _model_column(reading: Reading, found: Entries) -> Column | None:
    """One that is headed so, or else one that tells apart the many rows that repeat a user and an item."""
    free = [] if reading.is_matrix else reading.free
    if (named := find("model", free)) or not free or found.repeats().sum() <= len(found.row) / 10:
        return named
    for column in free[:10]:
        codes, names = column.coded
        if len(names) <= 100 and not pd.MultiIndex.from_arrays([found.pairs, codes[found.row]]).has_duplicates:
            return column
    return None


def _check_once_each(reading: Reading, found: Entries) -> None:
    if (repeats := found.repeats()).any():
        second = int(repeats.argmax())
        first = int(np.argmax(found.pairs == found.pairs[second]))
        places = " and ".join(dict.fromkeys(reading.table.place(found.row[i]).lower() for i in (first, second)))
        twice = f"The predictions for user {shown(found.user[first])} hold item {shown(found.item[first])} twice"
        raise InputError(f"{twice}, at {places}. Keep one of them.")
