"""Entering a trained recommender in a comparison.

The recommender is asked once for every user's scores. Its top lists are kept in an `Entry`, and it is then no longer
needed. It may be a student's own class, so whatever it returns is checked, and a fault gets a clear message.

Candidates are the items that a top list is chosen from. Their kind is "unseen", "sampled" or "held-out".
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import HeldOut, ModelOutput, Recommender
from recsys_core.messages import InputError, Level, Note, Steps, quoted

# The key for MAE and RMSE in `Entry.unfair_reasons`. The other keys are kinds of candidates, which those two ignore.
RATING_ERRORS = "ratings"
_NUMBER_KINDS = "fiub"  # NumPy's codes for floats, integers, unsigned integers and booleans


@dataclass(frozen=True)
class Entry:
    """All that a comparison keeps of one model."""

    output: ModelOutput
    notes: list[Note]
    # Why it cannot be ranked beside the other models, for each kind of candidates and for RATING_ERRORS.
    unfair_reasons: dict[str, list[str]] = field(default_factory=dict)
    missing_users: int = 0  # how many users have no prediction at all


def enter(held: HeldOut, model: Recommender, depth: int, kinds: Sequence[str]) -> Steps[Entry]:
    """Return the model's entry, with each user's top `depth` items for each of these kinds of candidates.

    The model must have been fitted already, to `held.train` and nothing else.
    """
    notes = _notes_on_training(model)
    output = yield from held.ask(CheckedModel(model, held.train), depth, kinds, with_places=True)
    return Entry(output, notes)


def check_recommender(model: object) -> None:
    """Raise InputError unless this is an object with the methods `fit` and `scores`."""
    if isinstance(model, type):
        raise InputError(f"This is the class itself. Give an object of the class: {model.__name__}().")
    for method in ("fit", "scores"):
        if not callable(getattr(model, method, None)):
            raise InputError(
                f"This is a {type(model).__name__}, which has no method {method}. Give an object with the methods "
                "fit(ratings) and scores(users), or give predictions as a DataFrame or a path."
            )


def _notes_on_training(model: Recommender) -> list[Note]:
    """Return the model's notes on its last fit, and a warning if its training diverged.

    A student's own class may lack `notes`, or use that name for something else. So only real `Note` objects are taken.
    """
    notes = []
    models_notes = getattr(model, "notes", None)
    if isinstance(models_notes, list):
        notes = [note for note in models_notes if isinstance(note, Note)]
    if getattr(model, "diverged", False):
        warning = (
            "Training diverged on these ratings: the loss did not settle at a lower value. "
            "The results use the last factors that were finite."
        )
        notes.append(Note(warning, Level.WARNING))
    return notes


class CheckedModel:
    """Wraps a model, and raises InputError if its scores cannot be ranked as they were meant."""

    def __init__(self, model: Recommender, train: Ratings) -> None:
        self._model = model
        self._items = train.items
        # `HeldOut.ask` reads these from the wrapper, as it would from the model.
        self.predicts_ratings = bool(getattr(model, "predicts_ratings", False))
        self.users_at_once = getattr(model, "users_at_once", None)

    def scores(self, users: Iterable[object]) -> Floats:
        """Return the model's scores as an array, with a row for each user and a column for each item."""
        user_ids = list(users)
        returned = self._model.scores(list(user_ids))  # a copy, in case the model changes it
        shape = (len(user_ids), len(self._items))
        if isinstance(returned, pd.DataFrame) and returned.shape == shape:
            _check_labels(returned.index, user_ids, "users")
            _check_labels(returned.columns, self._items, "ratings.items")

        scores = _as_array(returned)
        if scores.shape != shape:
            raise InputError(
                f"scores(users) returned the shape {scores.shape}. It must be {shape}: "
                "a row for each of the given users, and a column for each of ratings.items."
            )
        self._check_values(scores, user_ids)
        return scores

    def _check_values(self, scores: Floats, user_ids: list[object]) -> None:
        """Raise InputError for NaN or infinity. A model that only ranks may use -inf, to leave an item out."""
        if self.predicts_ratings:
            is_usable = np.isfinite(scores)
            advice = "Predict a finite number for every rating"
        else:
            is_usable = scores < np.inf  # which is also False for NaN
            advice = "Give a number, or -inf to leave an item out"
        if is_usable.all():
            return
        row, column = np.argwhere(~is_usable)[0]  # the first bad score
        value = "NaN" if np.isnan(scores[row, column]) else scores[row, column]
        raise InputError(
            f"scores(users) returned {value} for user {quoted(user_ids[row])} and item {quoted(self._items[column])}. "
            f"{advice}. A user or an item may have no training ratings."
        )


def _check_labels(labels: pd.Index, ids: Sequence[object], name_of_ids: str) -> None:
    """Raise InputError if a frame's rows or columns have labels, and those are not these ids in order."""
    is_only_numbered = isinstance(labels, pd.RangeIndex)  # 0, 1, 2 and so on, as in a frame with no labels
    if not is_only_numbered and [str(label) for label in labels] != ids:
        raise InputError(
            f"scores(users) returned a DataFrame whose labels are not {name_of_ids}, in that order. "
            "Reindex the DataFrame."
        )


def _as_array(returned: object) -> Floats:
    """Return what a model returned as an array of floats. It may be an array, a frame, lists or a sparse matrix."""
    if hasattr(returned, "toarray"):  # a sparse matrix
        returned = returned.toarray()
    try:
        scores = np.asarray(returned)
    except ValueError:  # rows of unequal length
        scores = None
    if scores is None or scores.dtype.kind not in _NUMBER_KINDS:
        raise InputError(
            f"scores(users) returned {quoted(returned)}. Return an array of numbers, with a row for each user."
        )
    if scores.dtype == np.float32:  # it can be ranked as it is, which saves a copy
        return scores
    return scores.astype(float, copy=False)
