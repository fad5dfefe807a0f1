"""A recommender enters a comparison: it is asked for its lists, and is then no longer needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.evaluation.heldout import HeldOut, ModelOutput, Recommender
from recsys_core.messages import InputError, Level, Note, Steps, quoted

RATINGS = "ratings"  # stands for MAE and RMSE, which have no candidates


@dataclass(frozen=True)
class Entry:
    output: ModelOutput
    notes: list[Note]
    unfair: dict[str, list[str]] = field(default_factory=dict)  # why, for a kind of candidates or for RATINGS
    absent: int = 0  # users with no prediction at all


def enter(held: HeldOut, model: Recommender, depth: int, kinds: Sequence[str]) -> Steps[Entry]:
    """The model has been fitted, to `held.train` and nothing else."""
    said = getattr(model, "notes", None)
    notes = [note for note in said if isinstance(note, Note)] if isinstance(said, list) else []
    if getattr(model, "diverged", False):
        notes.append(Note("It diverged on these ratings. Its last finite factors are scored.", Level.WARNING))
    return Entry((yield from held.ask(Checked(model, held.train), depth, kinds, whole=True)), notes)


def check_recommender(model: object) -> None:
    if isinstance(model, type):
        raise InputError(f"It is the class itself. Give one of its objects: {model.__name__}().")
    if lacking := [name for name in ("fit", "scores") if not callable(getattr(model, name, None))]:
        raise InputError(
            f"It is a {type(model).__name__}, with no method {lacking[0]}. Give an object with fit(ratings) and "
            "scores(users), or predictions as a frame or a path."
        )


class Checked:
    """Lets through only scores that can be ranked as they were meant."""

    def __init__(self, model: Recommender, train: Ratings) -> None:
        self._model, self._train = model, train
        self.predicts_ratings = bool(getattr(model, "predicts_ratings", False))

    def scores(self, users: Iterable[object]) -> Floats:
        asked = list(users)
        scores = self._array(self._model.scores(list(asked)), asked)
        if scores.shape != (wanted := (len(asked), len(self._train.items))):
            raise InputError(
                f"scores(users) returned the shape {scores.shape}. It must be {wanted}: "
                "a row for each user asked about, and a column for each of ratings.items."
            )
        usable = np.isfinite(scores) if self.predicts_ratings else scores < np.inf
        if not usable.all():
            row, column = np.argwhere(~usable)[0]
            found = "NaN" if np.isnan(scores[row, column]) else scores[row, column]
            fix = "Predict every rating" if self.predicts_ratings else "Give a number, or -inf to leave an item out"
            raise InputError(
                f"scores(users) returned {found} for user {quoted(asked[row])} and item "
                f"{quoted(self._train.items[column])}. {fix}. A user or an item may have no training ratings."
            )
        return scores

    def _array(self, returned: Any, users: list[object]) -> Floats:
        if isinstance(returned, pd.DataFrame) and returned.shape == (len(users), len(self._train.items)):
            for labels, ids, order in (
                (returned.index, users, "users"),
                (returned.columns, self._train.items, "ratings.items"),
            ):
                if not isinstance(labels, pd.RangeIndex) and list(map(str, labels)) != ids:
                    raise InputError(
                        f"scores(users) returned a frame whose labels are not {order}, in order. Reindex it."
                    )
        if hasattr(returned, "toarray"):
            returned = returned.toarray()
        try:
            scores = np.asarray(returned)
        except ValueError:  # rows of unequal length
            scores = np.asarray(None)
        if scores.dtype.kind not in "fiub":
            raise InputError(
                f"scores(users) returned {quoted(returned)}. Return an array of numbers, a row for each user."
            )
        return scores if scores.dtype == np.float32 else scores.astype(float, copy=False)
