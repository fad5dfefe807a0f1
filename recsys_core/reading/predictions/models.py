"""One model's rows, of a table that may hold those of several."""

import numpy as np
import pandas as pd

from recsys_core.messages import InputError, check_choice, quoted
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_CHOICES, Column, find_column

MANY_REPEATS = 0.1  # of the rows
MOST_MODELS = 100


def of_one_model(reading: Reading, found: Entries) -> Entries:
    """Return the rows of the model that the switch names. Ask which, if there are several."""
    column, chosen = _model_column(reading, found), reading.options.model
    if not column:
        if chosen is not None:
            raise InputError(f"No column tells the model {quoted(chosen)} from others. Head that column 'model'.")
        return found
    model = reading.ids(column, "model")[found.row]
    names = model.remove_unused_categories().categories.tolist()
    if chosen is not None:
        check_choice("model", str(chosen), names)
        return found.where(np.asarray(model == str(chosen)))
    if len(names) == 1:
        return found
    choices = [choice(name, model=name) for name in names[:MAX_CHOICES]]
    if not found.repeats().any():
        choices.append(choice("All rows, as one model", ignore=[*(reading.options.ignore or ()), column.reference]))
    evidence = f"It holds several models, as {column} says: {', '.join(map(quoted, names[:10]))}."
    raise ask(evidence, "Which model should be scored?", *choices, picks_model=True)


def _model_column(reading: Reading, found: Entries) -> Column | None:
    """Return the column that is headed so, or else one that tells apart many rows with the same user and item."""
    free = [] if reading.is_matrix else reading.free_columns
    if (named := find_column("model", free)) or not free or found.repeats().mean() <= MANY_REPEATS:
        return named
    for column in free[:10]:
        codes, names = column.coded
        if len(names) <= MOST_MODELS and not pd.MultiIndex.from_arrays([found.pairs, codes[found.row]]).has_duplicates:
            return column
    return None
