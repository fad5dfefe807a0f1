"""What our recommenders share: ids in and out, around a model that works on indices."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.data.ratings import checked
from recsys_core.messages import InputError, Note, check_number, quoted


class Model(ABC):
    predicts_ratings = False  # or its scores only order items
    notes: Sequence[Note] = ()  # on the last fit
    _ratings: Ratings | None = None

    def fit(self, ratings: Ratings) -> Self:
        self._ratings = checked(ratings)
        return self

    def epochs(self, ratings: Ratings) -> Iterator[float]:
        """Fits it, yielding the share done. One that trains for long pauses often, so that other work gets a turn."""
        self.fit(ratings)
        yield 1

    def scores(self, users: Iterable[object]) -> Floats:
        """User ids in; a row each out, with columns as `ratings.items`. Higher is better."""
        if isinstance(users, str) or not isinstance(users, Iterable):
            raise InputError(f"users is {quoted(users)}. Give a list of ids.")
        return self._scores(self._train.indices("user", users))

    def recommend(self, user: object, n: int = 10) -> pd.DataFrame:
        """The columns item and score, best first. Never an item that the user rated."""
        check_number("n", n, 1, whole=True)
        rows = self._train.indices("user", [user])
        scores = self._scores(rows)[0]
        best = best_unrated(scores, self._train.rated_by(rows[0])[0], n)
        return pd.DataFrame({"item": pd.Index(self._train.items).take(best), "score": scores[best].astype(float)})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}, {'not ' * (self._ratings is None)}fitted>"

    @abstractmethod
    def _scores(self, users: Ints) -> Floats: ...

    @property
    def _train(self) -> Ratings:
        if self._ratings is None:
            raise InputError("The model has not been trained. Call fit first.")
        return self._ratings


@dataclass(frozen=True)
class ModelSpec:
    """A row of Compare."""

    description: str  # its score for an item, in a sentence
    make: Callable[[int], Model]  # from a seed
    plain_file: str  # to read in class
    check: Callable[[Ratings], None] = lambda train: None  # refuses ratings that are too much for the app


def interest(ratings: Ratings) -> Floats:
    """Each rating in stars, squared so that favourites stand out, and scaled so that a typical one counts 1."""
    squares = ratings.scale.stars(ratings.values) ** 2
    return np.asarray(squares / (np.sqrt(np.mean(squares**2)) or 1))


def list_length(ratings: Ratings) -> float:
    """The mean number of ratings of a user who has any. The fewer they are, the more a model must be held back."""
    return len(ratings) / int(np.count_nonzero(ratings.user_counts))


def most_rated(ratings: Ratings) -> Ints:
    """As many items as a matrix of items by items has room for."""
    return np.argsort(-ratings.item_counts, kind="stable")[: limits.MODEL_SIDE]


def only_among(known: Ints, ratings: Ratings) -> list[Note]:
    """A note, if the items that a model leaves out hold enough ratings to matter."""
    share = 1 - ratings.item_counts[known].sum() / len(ratings)
    sentence = (
        f"To save memory it knows only the {len(known):,} most-rated items. The rest have {share:.0%} of the ratings."
    )
    return [Note(sentence)] if share > 0.1 else []


def blocks(count: int) -> list[slice]:
    """Rows to work on at once, so that no large matrix is ever copied whole."""
    return [slice(first, first + 250) for first in range(0, count, 250)]


def best_unrated(scores: Floats, rated: Ints, n: int) -> Ints:
    enough = min(n + len(rated), len(scores))
    contenders = np.flatnonzero(scores >= np.partition(scores, -enough)[-enough])
    order = contenders[np.argsort(-scores[contenders], kind="stable")]
    return order[~np.isin(order, rated)][:n]


def check_factors(factors: int, ratings: Ratings) -> None:
    """Python has none of the app's limits, but some requests no computer could meet."""
    if int(factors) * (len(ratings.users) + len(ratings.items)) > limits.PYTHON_FACTOR_CELLS:
        raise InputError(
            f"factors is {quoted(factors)}. So many numbers for every user and item are past the limit of "
            f"{limits.PYTHON_FACTOR_CELLS:,}. Use fewer factors."
        )
