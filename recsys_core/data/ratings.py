"""Who rated what, and how highly.

Ratings are kept as three arrays of equal length, with one row for each rating. If Ann gave Up 5 stars, and Bob gave
Up 2 and Heat 4:

    users = ["Ann", "Bob"]    user_index = [0, 1, 1]
    items = ["Up", "Heat"]    item_index = [0, 0, 1]
                              values     = [5, 2, 4]
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_core.arrays import Flags, Floats, Ints, offsets
from recsys_core.data.ids import as_text, in_order_of_appearance
from recsys_core.data.scale import Scale
from recsys_core.data.titles import with_article_first
from recsys_core.messages import InputError, Note, quoted

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

INT64_LIMIT = 2**63  # numpy's integers must be smaller than this


@dataclass(frozen=True)
class ByUser:
    """Ratings sorted by user. Those of user u are the rows from start[u] up to start[u + 1], in the order given."""

    start: Ints
    item: Ints
    rating: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Ratings:
    """A set of ratings. Make one with `from_frame`, `read_ratings` or `load_sample`.

    `users` and `items` list the ids in order of first appearance, `titles` and `genres` go by item id, and
    `notes` holds a sentence on each thing that was merged or dropped. The rest is internal.
    """

    users: list[str]
    items: list[str]
    user_index: Ints  # for each rating, the place of its user in `users`
    item_index: Ints  # for each rating, the place of its item in `items`
    values: Floats
    scale: Scale
    titles: Mapping[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    genres: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    times: Floats | None = None  # when each rating was given, with NaN for a rating without a time
    time_problem: str = ""  # why there are no times, if the source had a column of them

    @staticmethod
    def from_frame(frame: pd.DataFrame, **switches: Any) -> "Ratings":
        """Read a frame with the columns user, item and rating, or any that a file may have, as `read_ratings` does."""
        if not isinstance(frame, pd.DataFrame):
            fix = "Give a pandas DataFrame with the columns user, item and rating."
            raise InputError(f"The ratings have the type {type(frame).__name__}. {fix}")
        # The file reader imports this module, so it cannot be imported at the top.
        file_reader = import_module("recsys_core.reading.ratings")
        ratings: Ratings = file_reader.read_ratings(frame, **switches)
        return ratings

    @classmethod
    def of(cls, users: ArrayLike, items: ArrayLike, values: ArrayLike, scale: Scale) -> Self:
        """Make ratings of three columns that need no checking: each pair comes once, and the scale is known."""
        user_index, user_ids = in_order_of_appearance(users)
        item_index, item_ids = in_order_of_appearance(items)
        return cls(user_ids, item_ids, user_index, item_index, np.array(values, dtype=float), scale)

    def to_frame(self, *, time: bool = False) -> pd.DataFrame:
        """Return a frame with the columns user, item and rating. `time=True` adds the times, if there are any."""
        users = pd.Index(self.users).take(self.user_index)
        items = pd.Index(self.items).take(self.item_index)
        frame = pd.DataFrame({"user": users, "item": items, "rating": self.values})
        if time and self.times is not None:
            are_whole = (self.times % 1 == 0).all()
            fit_integers = are_whole and np.abs(self.times).max(initial=0) < INT64_LIMIT
            frame["time"] = self.times.astype(np.int64 if fit_integers else float)
        return frame

    def to_matrix(self, values: Floats | None = None) -> "csr_matrix":
        """Return a sparse matrix with a row for each of `users` and a column for each of `items`.

        Its cells hold the ratings, or else `values`, which has one number for each rating.
        """
        from scipy.sparse import csr_matrix  # it is slow to import, and the lessons do not need it

        cells = self.values if values is None else values
        shape = (len(self.users), len(self.items))
        return csr_matrix((cells, (self.user_index, self.item_index)), shape)

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Ratings: {len(self):,} by {len(self.users):,} users of {len(self.items):,} items>"

    def subset(self, keep: Flags) -> Self:
        """Return the ratings for which `keep` is True. Every user and item is still listed, and keeps its index."""
        return replace(
            self,
            user_index=self.user_index[keep],
            item_index=self.item_index[keep],
            values=self.values[keep],
            times=None if self.times is None else self.times[keep],
        )

    def followed_by(self, other: "Ratings") -> Self:
        """Return these ratings and then the other set's. Both sets must list the same users and items."""
        times = None
        if self.times is not None and other.times is not None:
            times = np.concatenate((self.times, other.times))
        return replace(
            self,
            user_index=np.concatenate((self.user_index, other.user_index)),
            item_index=np.concatenate((self.item_index, other.item_index)),
            values=np.concatenate((self.values, other.values)),
            times=times,
        )

    def of_users(self, users: Ints) -> Self:
        """Return the ratings of these users, with no other user listed. Their indices must be in rising order."""
        kept = self.subset(np.isin(self.user_index, users))
        ids = [self.users[user] for user in users]
        # Each user's new index is their place in `users`. If that is [3, 8], the indices 8, 3, 8 become 1, 0, 1.
        new_index = np.searchsorted(users, kept.user_index)
        return replace(kept, users=ids, user_index=new_index)

    def aligned_to(self, other: "Ratings") -> "Ratings":
        """Return these ratings with the other set's indices and scale, without the users and items that it lacks."""
        # get_indexer gives the place of each of our ids in the other set's list, or -1 if it is not there.
        user_index = pd.Index(other.users).get_indexer(self.users)[self.user_index]
        item_index = pd.Index(other.items).get_indexer(self.items)[self.item_index]
        aligned = replace(other, user_index=user_index, item_index=item_index, values=self.values, times=self.times)
        return aligned.subset((user_index >= 0) & (item_index >= 0))

    def in_stars(self) -> Self:
        """Return the ratings, and their threshold of relevance, converted to the scale of 0 to 5 stars."""
        stars = self.scale.stars(self.values).clip(min=0)
        threshold = float(self.scale.stars(np.array(self.scale.threshold)))
        return replace(self, values=stars, scale=Scale(relevant_from=threshold))

    def indices(self, noun: str, ids: Iterable[object]) -> Ints:
        """Return the place of each id in `users` if `noun` is "user", or in `items` if it is "item"."""
        index_of = self._index_of_id[noun]
        try:
            return np.array([index_of[as_text(name)] for name in ids], dtype=np.int64)
        except KeyError as error:
            unknown = quoted(error.args[0])
            first_id = next(iter(index_of))
            advice = f"Use one of their ids, such as {quoted(first_id)}."
            raise InputError(f"The {noun} {unknown} is not in the training ratings. {advice}") from None

    def title(self, item: int) -> str:
        """Return the title of the item at this index, or its id if it has no title."""
        item_id = self.items[item]
        return self.titles.get(item_id, item_id)

    def rated_by(self, user: int) -> tuple[Ints, Floats]:
        """Return the indices of the items that the user at this index rated, and the ratings."""
        by_user = self.by_user
        rows = slice(by_user.start[user], by_user.start[user + 1])
        return by_user.item[rows], by_user.rating[rows]

    @cached_property
    def by_user(self) -> ByUser:
        """Return the ratings sorted by user."""
        order = np.argsort(self.user_index, kind="stable")
        return ByUser(offsets(self.user_index, len(self.users)), self.item_index[order], self.values[order])

    @cached_property
    def user_counts(self) -> Ints:
        """Return how many ratings each user gave."""
        return np.bincount(self.user_index, minlength=len(self.users))

    @cached_property
    def item_counts(self) -> Ints:
        """Return how many ratings each item got."""
        return np.bincount(self.item_index, minlength=len(self.items))

    @cached_property
    def by_title(self) -> dict[str, int]:
        """Return each item's index under its title, the most rated first. Of two with one title, the first is kept."""
        most_rated_first = np.argsort(-self.item_counts, kind="stable")
        index_of_title: dict[str, int] = {}
        for item in most_rated_first.tolist():
            index_of_title.setdefault(with_article_first(self.title(item)), item)
        return index_of_title

    @cached_property
    def digest(self) -> str:
        """Return a hash of the content, names included, so that it can be the key in a cache that visitors share."""
        description = repr((self.users, self.items, self.titles, self.genres, self.scale))
        digest = hashlib.sha256(description.encode())
        for array in (self.user_index, self.item_index, self.values, self.times):
            if array is not None:
                digest.update(array.tobytes())
        return digest.hexdigest()

    @cached_property
    def _index_of_id(self) -> dict[str, dict[str, int]]:
        """Return the index of each id, as in {"user": {"Ann": 0, "Bob": 1}, "item": {"Up": 0}}."""
        return {
            "user": {user: index for index, user in enumerate(self.users)},
            "item": {item: index for index, item in enumerate(self.items)},
        }


def checked(ratings: Ratings) -> Ratings:
    """Return the ratings. Raise an InputError if a caller gave something else, such as a frame."""
    if not isinstance(ratings, Ratings):
        fix = "Give a Ratings object, which you can make with Ratings.from_frame or read_ratings."
        raise InputError(f"The ratings have the type {type(ratings).__name__}. {fix}")
    return ratings
