"""The base class of our recommenders, and a few helpers that several of them use.

People name users and items by ids, such as "Ann". A model works with indices: 0, 1, 2 and so on. `Model` translates
between the two and checks the input, so a subclass only has to write `_scores`, and `fit` if it learns anything.
"""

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

SMALLEST_PENALTY = 1e-6  # a penalty or a damping of 0 could lead to a division by zero


class Model(ABC):
    """A recommender: it learns from ratings, and then gives each user a score for every item."""

    predicts_ratings = False  # if False, the scores only put the items in order
    notes: Sequence[Note] = ()  # what the person who trained it should know about the last fit
    _ratings: Ratings | None = None

    def fit(self, ratings: Ratings) -> Self:
        """Learn from the ratings, and return the model itself."""
        self._ratings = checked(ratings)
        return self

    def epochs(self, ratings: Ratings) -> Iterator[float]:
        """Fit the model in steps, and yield the share of the work that is done after each.

        Here there is one step. A model that trains for long yields often, so that the app can do other work between.
        """
        self.fit(ratings)
        yield 1

    def scores(self, users: Iterable[object]) -> Floats:
        """Return a row of scores for each user id, with a column for each of `ratings.items`. Higher is better."""
        if isinstance(users, str) or not isinstance(users, Iterable):
            raise InputError(f"The argument users is {quoted(users)}. Give a list of user ids.")
        return self._scores(self._train.indices("user", users))

    def recommend(self, user: object, n: int = 10) -> pd.DataFrame:
        """Return the user's best n unrated items, best first, as a table with the columns item and score."""
        check_number("n", n, 1, whole=True)
        user_indices = self._train.indices("user", [user])
        scores = self._scores(user_indices)[0]
        rated_items, _ = self._train.rated_by(user_indices[0])
        best = best_unrated(scores, rated_items, n)
        item_ids = pd.Index(self._train.items).take(best)
        return pd.DataFrame({"item": item_ids, "score": scores[best].astype(float)})

    def __repr__(self) -> str:
        state = "not fitted" if self._ratings is None else "fitted"
        return f"<{type(self).__name__}, {state}>"

    @abstractmethod
    def _scores(self, users: Ints) -> Floats:
        """Return a row of scores for each user index, with a column for each item."""

    @property
    def _train(self) -> Ratings:
        """Return the ratings of the last fit, or raise InputError if there was none."""
        if self._ratings is None:
            raise InputError("The model has not been trained. Call fit first.")
        return self._ratings


@dataclass(frozen=True)
class ModelSpec:
    """How the app makes a built-in model, and what it shows of it. `registry.py` finds each one by its key."""

    description: str  # what the model is, in one line. Compare shows it below the model's bar
    make: Callable[[int], Model]  # takes a seed, and returns an untrained model
    plain_file: str  # the source file that students are shown
    fast_file: str | None = None  # the source file that does the work, if that is another one
    check_size: Callable[[Ratings], None] | None = None  # raises InputError if the ratings are too many for the app


def best_unrated(scores: Floats, rated: Ints, n: int) -> Ints:
    """Return the n items with the highest scores, best first, without those in `rated`. Ties keep their order."""
    # Sorting every item would be slow, so sort only the best few: enough to leave n when the rated ones are removed.
    enough = min(n + len(rated), len(scores))
    lowest_score = np.partition(scores, -enough)[-enough]  # finds the lowest of the best few, without a full sort
    shortlist = np.flatnonzero(scores >= lowest_score)
    best_first = shortlist[np.argsort(-scores[shortlist], kind="stable")]
    is_rated = np.isin(best_first, rated)
    return best_first[~is_rated][:n]


def ratings_per_user(ratings: Ratings) -> float:
    """Return the mean number of ratings of the users who have any. With fewer, a model needs a stronger penalty."""
    return len(ratings) / int(np.count_nonzero(ratings.user_counts))


def check_factors(factors: int, ratings: Ratings) -> None:
    """Raise InputError if a vector of this length for every user and item would take far too much memory.

    This limit is for calls from Python. The app checks a lower one before it trains.
    """
    cells = int(factors) * (len(ratings.users) + len(ratings.items))
    if cells > limits.PYTHON_FACTOR_CELLS:
        raise InputError(
            f"factors is {quoted(factors)}. The vectors of all users and items would hold more than the limit of "
            f"{limits.PYTHON_FACTOR_CELLS:,} numbers. Use fewer factors."
        )
