"""The last step of reading predictions: from the users, items and scores in a table to `Predictions`.

Predictions are what one recommender made: for each user, some items in an order, usually with a score for each.
`predictions_in` lists the steps. `matching.py` comes later, when the predictions meet the ratings that judge them.
"""

from dataclasses import replace

import numpy as np

from recsys_core.data import Predictions
from recsys_core.messages import InputError, in_a_list, quoted
from recsys_core.reading import layouts
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.options import Options
from recsys_core.reading.predictions import models, ordering
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.ratings.scales import MIN_VALUES_TO_SHOW_A_SCALE
from recsys_core.reading.sources import Source, UploadedFiles, opened
from recsys_core.reading.table import MAX_STARS, check_size
from recsys_core.reading.values import MISSING_CODES

MIN_USES_OF_A_CODE = 2  # a code is a number such as -1 or 99 that stands for "no prediction"
MIN_TOP_OF_STARS = 2  # scores that go no higher than this are not predicted stars


def read_predictions(source: Source | UploadedFiles, options: Options | None = None) -> Predictions:
    """Return the predictions in a file, a frame or an upload."""
    with opened(source, options or Options(), "predictions") as reading:
        return predictions_in(reading)


def predictions_in(reading: Reading) -> Predictions:
    """Return the predictions in a table that has been opened."""
    entries = models.of_one_model(reading, layouts.read(reading))
    is_unscored = bool(np.isnan(entries.value).all()) and not reading.is_matrix
    if is_unscored:  # the next step drops entries that have no value, so each gets a 0 for now
        entries = replace(entries, value=np.zeros(len(entries.value)))
    entries = layouts.checked(reading, entries)
    check_size(len(entries.value))
    _refuse_repeats(reading, entries)
    _ask_about_missing_codes(reading, entries)

    order = ordering.without_scores(reading, entries) if is_unscored else ordering.with_scores(reading, entries)
    # If ranks break the ties between scores, `order.entry_indices` sorts the entries by user and rank.
    # Otherwise they stay as they are: slice(None) means [:].
    indices = slice(None) if order.entry_indices is None else order.entry_indices
    could_be_ratings = order.is_by_score and reading.layout != "trec"  # "trec" holds a search engine's scores
    return Predictions(
        user=entries.user[indices],
        item=entries.item[indices],
        score=order.score[indices],
        are_ratings=reading.options.are_ratings if could_be_ratings else False,
        is_settled=order.entry_indices is not None,
        ordered_by=order.description,
        positions=reading.options.positions,
        notes=reading.as_notes(),
    )


def _refuse_repeats(reading: Reading, entries: Entries) -> None:
    """Raise InputError if an item is predicted twice for one user."""
    is_repeat = entries.repeats()
    if not is_repeat.any():
        return
    # argmax finds the first True. `entries.pairs` has one number for each pair of a user and an item.
    second = int(is_repeat.argmax())
    first = int(np.argmax(entries.pairs == entries.pairs[second]))
    first_place = reading.table.place(entries.row[first]).lower()
    second_place = reading.table.place(entries.row[second]).lower()
    places = first_place if first_place == second_place else f"{first_place} and {second_place}"
    user = quoted(entries.user[first])
    item = quoted(entries.item[first])
    cause = f"The predictions for user {user} contain item {item} twice, at {places}."
    raise InputError(f"{cause} Delete one of these two predictions.")


def _ask_about_missing_codes(reading: Reading, entries: Entries) -> None:
    """Raise a question if -1, 99 or the like comes more than once, and the other scores look like stars, up to 10."""
    if reading.options.unseen is not None or reading.layout == "trec":
        return
    is_code = np.isin(entries.value, MISSING_CODES)
    scores = entries.value[~is_code]
    if is_code.sum() < MIN_USES_OF_A_CODE or len(scores) < MIN_VALUES_TO_SHOW_A_SCALE:
        return
    look_like_stars = scores.min() > 0 and MIN_TOP_OF_STARS < scores.max() <= MAX_STARS
    if look_like_stars:
        codes = [f"{code:g}" for code in np.unique(entries.value[is_code])]
        raise ask(
            f"The scores are between {scores.min():.3g} and {scores.max():.3g}, except for {in_a_list(codes)}.",
            f"What does a score of {in_a_list(codes, 'or')} mean?",
            choice("These scores are codes for a missing prediction: leave them out", unseen=codes),
            choice("These are real scores: keep them", unseen=[]),
        )
