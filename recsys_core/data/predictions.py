"""One recommender's scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.messages import Note


@dataclass(frozen=True)
class Predictions:
    """A row for each item that was scored for a user."""

    user: pd.Categorical
    item: pd.Categorical
    score: Floats  # the highest goes first
    are_ratings: bool | None = None  # whether the scores predict ratings. None leaves it to how they look
    is_settled: bool = False  # ranks have put equal scores in the order of the rows
    ordered_by: str = "the highest score"
    positions: Sequence[str] | None = ()  # "user" or "item", where ids count from 0. None if nobody has said
    notes: list[Note] = field(default_factory=list)
