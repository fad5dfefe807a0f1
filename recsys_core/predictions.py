"""A recommender's scores, as they were given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.ratings import check_columns, id_column, number_column


@dataclass(frozen=True)
class Predictions:
    user: pd.Categorical
    item: pd.Categorical
    score: Floats
    place: Callable[[int], str]  # where a row came from, for a message
    ranks_only: bool = False
    notes: list[str] = field(default_factory=list)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        check_columns(frame, ("user", "item", "score"))
        user, item = id_column(frame, "user"), id_column(frame, "item")
        return cls(user, item, number_column(frame, "score"), lambda row: f"row {frame.index[row]}")
