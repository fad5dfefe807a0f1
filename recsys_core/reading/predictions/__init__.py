"""From a table to one recommender's predictions."""

from dataclasses import replace

import numpy as np

from recsys_core.data import Predictions
from recsys_core.messages import InputError, in_a_list, quoted
from recsys_core.reading import layouts
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.options import Options
from recsys_core.reading.predictions import models, ordering
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.ratings.marks import FEWEST_TO_SHOW_A_SCALE
from recsys_core.reading.sources import Source, UploadedFiles, opened
from recsys_core.reading.table import MAX_STARS, check_size
from recsys_core.reading.values import MISSING_CODES


def read_predictions(source: Source | UploadedFiles, options: Options | None = None) -> Predictions:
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
    _ask_about_codes(reading, found)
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
        notes=reading.as_notes(),
    )


def _ask_about_codes(reading: Reading, found: Entries) -> None:
    """Ask about -1 or 99 that come again and again among scores that otherwise look like stars."""
    is_code = np.isin(found.value, MISSING_CODES)
    rest = found.value[~is_code]
    if reading.options.unseen is not None or is_code.sum() < 2 or len(rest) < FEWEST_TO_SHOW_A_SCALE:
        return
    if rest.min() > 0 and 2 < rest.max() <= MAX_STARS and reading.layout != "trec":
        codes = [f"{code:g}" for code in np.unique(found.value[is_code])]
        raise ask(
            f"The scores run from {rest.min():.3g} to {rest.max():.3g}, except for {in_a_list(codes)}.",
            "What do those numbers mean?",
            choice("There is no prediction: leave them out", unseen=codes),
            choice("They are real scores", unseen=[]),
        )


def _check_once_each(reading: Reading, found: Entries) -> None:
    if (repeats := found.repeats()).any():
        second = int(repeats.argmax())
        first = int(np.argmax(found.pairs == found.pairs[second]))
        places = " and ".join(dict.fromkeys(reading.table.place(found.row[i]).lower() for i in (first, second)))
        twice = f"The predictions for user {quoted(found.user[first])} hold item {quoted(found.item[first])} twice"
        raise InputError(f"{twice}, at {places}. Keep one of them.")
