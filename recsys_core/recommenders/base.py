"""What our recommenders share: ids in and out, around a model that works on indices."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import InputError, check_number, shown


class Model(ABC):
    predicts_ratings = False  # or its scores only order items
    _ratings: Ratings | None = None

    def fit(self, ratings: Ratings) -> Self:
        self._ratings = checked(ratings)
        return self

    def scores(self, users: Iterable[object]) -> Floats:
        """User ids in; a row each out, with columns as `ratings.items`. Higher is better."""
        if isinstance(users, str) or not isinstance(users, Iterable):
            raise InputError(f"users is {shown(users)}. Give a list of ids.")
        return self._scores(self._train.indices("user", users))

    def recommend(self, user: object, n: int = 10) -> pd.DataFrame:
        """The columns item and score, best first. Never an item that the user rated."""
        check_number("n", n, 1, whole=True)
        rows = self._train.indices("user", [user])
        scores = self._scores(rows)[0]
        best = best_unrated(scores, self._train.rated_by(rows[0])[0], n)
        return pd.DataFrame({"item": pd.Index(self._train.items).take(best), "score": scores[best].astype(float)})

    @abstractmethod
    def _scores(self, users: Ints) -> Floats: ...

    @property
    def _train(self) -> Ratings:
        if self._ratings is None:
            raise InputError("The model has not been trained. Call fit first.")
        return self._ratings


@dataclass(frozen=True)
class Entrant:
    """A row of Compare."""

    name: str
    about: str  # its score for an item, in a sentence
    make: Callable[[int], Model]  # from a seed


def best_unrated(scores: Floats, rated: Ints, n: int) -> Ints:
    enough = min(n + len(rated), len(scores))
    contenders = np.flatnonzero(scores >= np.partition(scores, -enough)[-enough])
    order = contenders[np.argsort(-scores[contenders], kind="stable")]
    return order[~np.isin(order, rated)][:n]


def checked(ratings: Ratings) -> Ratings:
    if not isinstance(ratings, Ratings):
        raise InputError(f"Got a {type(ratings).__name__}. Make Ratings with Ratings.from_frame or read_ratings.")
    return ratings
