"""A recommender's scores, as they were given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data.ratings import check_columns, check_count, id_column, number_column
from recsys_core.messages import InputError, Note, shown


@dataclass(frozen=True)
class Predictions:
    user: pd.Categorical
    item: pd.Categorical
    score: Floats
    place: Callable[[int], str]  # where a row came from, for a message
    ranks_only: bool = False
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        check_columns(frame, ("user", "item", "score"))
        user, item = id_column(frame, "user"), id_column(frame, "item")
        return cls(user, item, number_column(frame, "score"), lambda row: f"row {frame.index[row]}")

    def check(self) -> None:
        if not len(self.score):
            raise InputError("There are no predictions. Give at least one row with a user, an item and a score.")
        check_count(len(self.score))
        pairs = self.user.codes.astype(np.int64) * len(self.item.categories) + self.item.codes
        if not np.diff(np.sort(pairs)).all():
            second = int(pd.Index(pairs).duplicated().argmax())
            first = int(np.argmax(pairs == pairs[second]))
            raise InputError(
                f"The predictions for user {shown(self.user[first])} hold item {shown(self.item[first])} "
                f"twice, at {self.place(first)} and {self.place(second)}. Keep one of them."
            )
