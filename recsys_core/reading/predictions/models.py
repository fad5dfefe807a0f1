"""Picking one model's rows from a table that may hold the predictions of several models.

For example:

    user,item,score,model
    Ann,Alien,4.5,svd
    Ann,Alien,3.9,knn
"""

import numpy as np
import pandas as pd

from recsys_core.messages import InputError, check_choice, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ReadError, ask, choice
from recsys_core.reading.table import MAX_CHOICES, MAX_NAMES_LISTED, Column, find_column

MAX_SHARE_OF_REPEATS = 0.1  # if more rows than this repeat a user and an item, they may come from several models
MAX_MODELS = 100
MAX_COLUMNS_TRIED = 10


def of_one_model(reading: Reading, entries: Entries) -> Entries:
    """Return the entries of the model that the switch `model` names. Without it, ask if there are several models."""
    chosen = reading.options.model
    column = _model_column(reading, entries)
    if not column:
        if chosen is not None:
            cause = f"The model {quoted(chosen)} was chosen, but no column holds the names of models."
            raise InputError(f"{cause} Give the column of model names the heading 'model'.")
        return entries

    model_of_entry = reading.ids(column, "model")[entries.row]
    # The ids are a pandas Categorical, whose "categories" are its distinct values. Only those in use are wanted.
    names = model_of_entry.remove_unused_categories().categories.tolist()
    if chosen is not None:
        check_choice("model", str(chosen), names)
        return entries.where(np.asarray(model_of_entry == str(chosen)))
    if len(names) == 1:
        return entries
    raise _which_model(reading, entries, column, names)


def _model_column(reading: Reading, entries: Entries) -> Column | None:
    """Return the column that names each row's model, if there is one.

    It has a heading such as "model". Or else many rows have the same user and item, and this column tells them apart.
    """
    if reading.is_matrix:
        return None
    unused_columns = reading.free_columns
    if not unused_columns:
        return None
    if headed := find_column("model", unused_columns):
        return headed
    share_of_repeats = entries.repeats().mean()
    if share_of_repeats <= MAX_SHARE_OF_REPEATS:
        return None
    for column in unused_columns[:MAX_COLUMNS_TRIED]:
        if _tells_repeats_apart(column, entries):
            return column
    return None


def _tells_repeats_apart(column: Column, entries: Entries) -> bool:
    """Return whether the column has few distinct values, and no two entries share their user, item and that value."""
    code_of_row, distinct_texts = column.coded  # rows with the same text have the same code
    if len(distinct_texts) > MAX_MODELS:
        return False
    # `entries.pairs` has one number for each pair of a user and an item. A MultiIndex is like a list of tuples.
    pairs_with_codes = pd.MultiIndex.from_arrays([entries.pairs, code_of_row[entries.row]])
    return not pairs_with_codes.has_duplicates


def _which_model(reading: Reading, entries: Entries, column: Column, names: list[str]) -> ReadError:
    """Return the question of which model to score."""
    choices = [choice(name, model=name) for name in names[:MAX_CHOICES]]
    if not entries.repeats().any():  # so the rows could make up one set of predictions
        ignored = [*(reading.options.ignore or ()), column.reference]
        choices.append(choice("All the rows, as one model", ignore=ignored))
    listed = ", ".join(quoted(name) for name in names[:MAX_NAMES_LISTED])
    evidence = f"The table holds the predictions of several models. Their names are in {column.in_words}: {listed}."
    return ask(evidence, "Which model should be evaluated?", *choices, picks_model=True)
