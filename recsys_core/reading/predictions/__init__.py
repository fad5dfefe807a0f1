"""From a table to one recommender's predictions."""

from dataclasses import replace

import numpy as np

from recsys_core.data import Predictions
from recsys_core.messages import InputError, shown
from recsys_core.reading import layouts
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.options import Options
from recsys_core.reading.predictions import models, ordering
from recsys_core.reading.sources import Sent, Source, opened
from recsys_core.reading.table import check_size


def read_predictions(source: Source | Sent, options: Options | None = None) -> Predictions:
    with opened(source, options or Options(), "predictions") as reading:
        return predictions_in(reading)


def predictions_in(reading: Reading) -> Predictions:
    found = models.of_one_model(reading, layouts.read(reading))
    is_unscored = bool(np.isnan(found.value).all()) and not reading.is_matrix
    if is_unscored:
        found = replace(found, value=np.zeros(len(found.value)))
    found = layouts.checked(reading, found)
    check_size(len(found.value))
    _check_once_each(reading, found)
    order = ordering.unscored(reading, found) if is_unscored else ordering.scored(reading, found)
    rows = slice(None) if order.rows is None else order.rows
    could_be_ratings = order.is_by_score and reading.layout != "trec"
    return Predictions(
        found.user[rows],
        found.item[rows],
        order.score[rows],
        are_ratings=reading.options.are_ratings if could_be_ratings else False,
        is_settled=order.rows is not None,
        ordered_by=order.by,
        positions=reading.options.positions,
        notes=reading.said,
    )


def _check_once_each(reading: Reading, found: Entries) -> None:
    if (repeats := found.repeats()).any():
        second = int(repeats.argmax())
        first = int(np.argmax(found.pairs == found.pairs[second]))
        places = " and ".join(dict.fromkeys(reading.table.place(found.row[i]).lower() for i in (first, second)))
        twice = f"The predictions for user {shown(found.user[first])} hold item {shown(found.item[first])} twice"
        raise InputError(f"{twice}, at {places}. Keep one of them.")
