"""Who rated what."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_core.arrays import Flags, Floats, Ints, offsets
from recsys_core.data.ids import as_text, in_order_of_appearance
from recsys_core.data.scale import Scale
from recsys_core.data.titles import spoken
from recsys_core.messages import InputError, Note, quoted

OVERSHOOT = 2.5  # in stars: how far past an end of the scale a poor prediction may land
FEW_SCORES = 20  # too few to tell much from where their middle lies

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix


@dataclass(frozen=True)
class ByUser:
    """Ratings grouped by user, each user's in input order: rows start[u] to start[u + 1]."""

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
    user_index: Ints
    item_index: Ints
    values: Floats
    scale: Scale
    titles: Mapping[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    genres: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    times: Floats | None = None  # NaN for a rating without one
    time_problem: str = ""  # why there are none, if the source had a column of them

    @staticmethod
    def from_frame(frame: pd.DataFrame, **switches: Any) -> "Ratings":
        """Read a frame with the columns user, item and rating, or any that a file may have, as `read_ratings` does."""
        if not isinstance(frame, pd.DataFrame):
            raise InputError(f"Got a {type(frame).__name__}. Give a pandas frame with the columns user, item, rating.")
        reader = import_module("recsys_core.reading.ratings")  # only now, since the reader is built on this class
        ratings: Ratings = reader.read_ratings(frame, **switches)
        return ratings

    @classmethod
    def of(cls, users: ArrayLike, items: ArrayLike, values: ArrayLike, scale: Scale) -> Self:
        """Make ratings of three columns that need no checking: each pair comes once, and the scale is known."""
        user_index, user_ids = in_order_of_appearance(users)
        item_index, item_ids = in_order_of_appearance(items)
        return cls(user_ids, item_ids, user_index, item_index, np.array(values, dtype=float), scale)

    def to_frame(self, *, time: bool = False) -> pd.DataFrame:
        """The columns user, item and rating. `time=True` adds the column time, where the source had one."""
        users, items = pd.Index(self.users).take(self.user_index), pd.Index(self.items).take(self.item_index)
        frame = pd.DataFrame({"user": users, "item": items, "rating": self.values})
        if time and self.times is not None:
            are_whole = (self.times % 1 == 0).all() and np.abs(self.times).max(initial=0) < 2**63
            frame["time"] = self.times.astype(np.int64 if are_whole else float)
        return frame

    def to_matrix(self, values: Floats | None = None) -> "csr_matrix":
        """A sparse matrix with rows as `users` and columns as `items`, of the ratings or of a value for each."""
        from scipy.sparse import csr_matrix  # only now, so that the lessons never wait for it

        filled = self.values if values is None else values
        return csr_matrix((filled, (self.user_index, self.item_index)), (len(self.users), len(self.items)))

    def __len__(self) -> int:
        return len(self.values)

    def __repr__(self) -> str:
        return f"<Ratings: {len(self):,} by {len(self.users):,} users of {len(self.items):,} items>"

    def subset(self, keep: Flags) -> Self:
        """Some of the ratings, with every user and item still at its index."""
        user, item = self.user_index[keep], self.item_index[keep]
        times = None if self.times is None else self.times[keep]
        return replace(self, user_index=user, item_index=item, values=self.values[keep], times=times)

    def of_users(self, users: Ints) -> Self:
        """Their ratings, with no other user listed. The indices must rise."""
        theirs = self.subset(np.isin(self.user_index, users))
        ids = [self.users[user] for user in users]
        return replace(theirs, users=ids, user_index=np.searchsorted(users, theirs.user_index))

    def aligned_to(self, other: "Ratings") -> "Ratings":
        """These ratings on the other set's indices and scale, without the users and items that it lacks."""
        user = pd.Index(other.users).get_indexer(self.users)[self.user_index]
        item = pd.Index(other.items).get_indexer(self.items)[self.item_index]
        aligned = replace(other, user_index=user, item_index=item, values=self.values, times=self.times)
        return aligned.subset((user >= 0) & (item >= 0))

    def in_stars(self) -> Self:
        """With the threshold in stars too."""
        threshold = float(self.scale.stars(np.array(self.scale.threshold)))
        return replace(self, values=self.scale.stars(self.values).clip(0), scale=Scale(relevant_from=threshold))

    def resembles(self, scores: Floats) -> bool:
        """Return whether scores could be predictions of these ratings: about as large, and seldom far off the scale."""
        stars = self.scale.stars(scores.clip(-1e100, 1e100))
        if np.mean((stars < -OVERSHOOT) | (stars > 5 + OVERSHOOT)) > 0.05:
            return False
        are_shares = np.abs(scores).max() <= 1 and (len(scores) > 2 or (scores % 1).any())
        if are_shares and self.values.max() > 2 and np.median(self.values) > 1:
            return False
        are_few = len(scores) <= FEW_SCORES
        if are_few and min(self.values.min(), 1) <= scores.min() <= scores.max() <= self.scale.high:
            return True
        width = self.scale.high - self.scale.low
        reach = max(1.5 * self.values.std(), width * (0.4 if are_few else 0.2))
        return bool(abs(np.median(scores) - self.values.mean()) < reach)

    def indices(self, noun: str, ids: Iterable[object]) -> Ints:
        """Where each id stands among the users or, if `noun` is "item", among the items."""
        known = self._indices[noun]
        try:
            return np.array([known[as_text(each)] for each in ids], dtype=np.int64)
        except KeyError as unknown:
            advice = f"Use an id like {quoted(next(iter(known)))}."
            raise InputError(f"The {noun} {quoted(unknown.args[0])} is not in the training ratings. {advice}") from None

    def title(self, item: int) -> str:
        return self.titles.get(self.items[item], self.items[item])

    def rated_by(self, user: int) -> tuple[Ints, Floats]:
        rows = slice(*self.by_user.start[user : user + 2])
        return self.by_user.item[rows], self.by_user.rating[rows]

    @cached_property
    def by_user(self) -> ByUser:
        order = np.argsort(self.user_index, kind="stable")
        return ByUser(offsets(self.user_index, len(self.users)), self.item_index[order], self.values[order])

    @cached_property
    def user_counts(self) -> Ints:
        return np.bincount(self.user_index, minlength=len(self.users))

    @cached_property
    def item_counts(self) -> Ints:
        return np.bincount(self.item_index, minlength=len(self.items))

    @cached_property
    def by_title(self) -> dict[str, int]:
        """Each item under its title as people say it, most rated first. Of two with one title, only the first."""
        found: dict[str, int] = {}
        for item in np.argsort(-self.item_counts, kind="stable").tolist():
            found.setdefault(spoken(self.title(item)), item)
        return found

    @cached_property
    def _indices(self) -> dict[str, dict[str, int]]:
        return {"user": dict(zip(self.users, count())), "item": dict(zip(self.items, count()))}

    @cached_property
    def digest(self) -> str:
        """Equal only for equal content, names included, so that it can key a cache that visitors share."""
        digest = hashlib.sha256(repr((self.users, self.items, self.titles, self.genres, self.scale)).encode())
        for array in (self.user_index, self.item_index, self.values, self.times):
            digest.update(b"" if array is None else array.tobytes())
        return digest.hexdigest()


def checked(ratings: Ratings) -> Ratings:
    if not isinstance(ratings, Ratings):
        raise InputError(f"Got a {type(ratings).__name__}. Make Ratings with Ratings.from_frame or read_ratings.")
    return ratings
