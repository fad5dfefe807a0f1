"""Who rated what."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.arrays import Flags, Floats, Ints, offsets
from recsys_core.data.scale import Scale
from recsys_core.data.times import read_times
from recsys_core.messages import InputError, Level, Note, counted, shown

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
    `notes` holds a sentence on each thing that was guessed, merged or dropped. The rest is internal.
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

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> Self:
        """From the columns user, item and rating, and time or timestamp if there is one.

        Ids become strings. Of a repeated pair, the last rating wins.
        """
        check_columns(frame, ("user", "item", "rating"))
        when = next((frame[name] for name in ("time", "timestamp") if list(frame.columns).count(name) == 1), None)
        return cls.build(id_column(frame, "user"), id_column(frame, "item"), number_column(frame, "rating"), when)

    @classmethod
    def build(cls, user: pd.Categorical, item: pd.Categorical, values: Floats, when: pd.Series | None = None) -> Self:
        if not len(values):
            raise InputError("There are no ratings. Give at least one row with a user, an item and a rating.")
        check_count(len(values))
        (user_index, users), (item_index, items) = in_order_of_appearance(user), in_order_of_appearance(item)
        notes, times, time_problem = [], None, ""
        try:
            times = None if when is None else read_times(when)
        except InputError as problem:  # the ratings are of use without them
            time_problem = str(problem)
            notes.append(Note(f"The times are left out. {problem}"))
        pairs = user_index * len(items) + item_index
        if not np.diff(np.sort(pairs)).all():
            repeated = pd.Index(pairs).duplicated(keep="last")
            first = repeated.argmax()
            dropped = f"Dropped {counted(int(repeated.sum()), 'rating')} whose user and item come again further down"
            pair = f"user {shown(users[user_index[first]])}, item {shown(items[item_index[first]])}"
            notes.append(Note(f"{dropped} (first: {pair}). The last one counts."))
            user_index, item_index, values = user_index[~repeated], item_index[~repeated], values[~repeated]
            times = None if times is None else times[~repeated]
        scale, top = Scale.detect(values), values.argmax()
        if len(values) > 4 and values[top] / 2 > max(np.partition(values, -2)[-2], 2.5):
            pair = f"by user {shown(users[user_index[top]])} for item {shown(items[item_index[top]])}"
            why = "It is over twice any other, and it alone sets the scale."
            notes.append(Note(f"Check the rating {values[top]:g}, {pair}. {why}", Level.WARNING))
        notes += scale.notes()
        return cls(users, items, user_index, item_index, values, scale, {}, notes, {}, times, time_problem)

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

    def on_scale(self, scale: Scale) -> Self:
        """The same ratings, on a scale that is known rather than detected."""
        if not scale.low <= self.values.min() <= self.values.max() <= scale.high or scale.low == scale.high:
            raise InputError(
                f"The ratings run from {self.values.min():g} to {self.values.max():g}, "
                f"which does not fit a scale of {scale}. Widen the scale."
            )
        notes = [note for note in self.notes if note not in self.scale.notes()]
        return replace(self, scale=scale, notes=notes + scale.notes())

    def in_stars(self) -> Self:
        return replace(self, values=self.scale.stars(self.values).clip(0), scale=Scale())

    def indices(self, noun: str, ids: Iterable[object]) -> Ints:
        """Where each id stands among the users or, if `noun` is "item", among the items."""
        known = self._indices[noun]
        try:
            return np.array([known[id_text(each)] for each in ids], dtype=np.int64)
        except KeyError as unknown:
            advice = f"Use an id like {shown(next(iter(known)))}."
            raise InputError(f"The {noun} {shown(unknown.args[0])} is not in the training ratings. {advice}") from None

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


def check_count(rows: int) -> None:
    if rows > limits.RATINGS:
        raise InputError(f"There are more rows than the limit of {limits.RATINGS:,} ratings. Keep a sample of users.")


def check_columns(frame: pd.DataFrame, names: tuple[str, ...]) -> None:
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Got a {type(frame).__name__}. Give a pandas frame with the columns {', '.join(names)}.")
    for name in names:
        if list(frame.columns).count(name) != 1:
            raise InputError(
                f"The frame needs one column named {name!r} and has {shown(list(frame.columns))}. "
                f"Name its columns {', '.join(names)}."
            )


def id_text(value: object) -> str:
    """7, 7.0 and "7" are one id, and "007" is another."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def id_column(frame: pd.DataFrame, name: str) -> pd.Categorical:
    try:
        codes, distinct = pd.factorize(frame[name])
    except TypeError:
        raise InputError(f"The column {name!r} holds lists. Give a row for each user and item.") from None
    if (codes < 0).any():
        raise InputError(f"Row {frame.index[codes.argmin()]} has no {name}. Fill it in, or drop the row.")
    merged, categories = pd.factorize(pd.Index(list(map(id_text, distinct.tolist())), dtype=object))
    return pd.Categorical.from_codes(merged[codes], categories, validate=False)


def number_column(frame: pd.DataFrame, name: str) -> Floats:
    column = frame[name].astype(object) if frame[name].dtype == "category" else frame[name]
    if column.dtype.kind in "Mmc":  # which pandas would turn into numbers
        kind = "complex numbers" if column.dtype.kind == "c" else "dates or times"
        raise InputError(f"The column {name!r} holds {kind}. Give the {name}s as plain numbers.")
    if column.dtype == object:
        column = column.map(lambda cell: np.nan if _is_unfit(cell) else cell)
    values: Floats = pd.to_numeric(column, errors="coerce").to_numpy(dtype=float, na_value=np.nan, copy=True)
    if len(bad := np.flatnonzero(~np.isfinite(values))):
        raise InputError(
            f"Row {frame.index[bad[0]]} has the {name} {shown(frame[name].iloc[bad[0]])}. "
            "Give a finite number, or drop the row."
        )
    return values


def _is_unfit(cell: object) -> bool:
    """A number that no float can hold."""
    return isinstance(cell, complex) or (isinstance(cell, int) and cell.bit_length() > 1023)


def in_order_of_appearance(ids: pd.Categorical) -> tuple[Ints, list[str]]:
    index, used = pd.factorize(ids.codes)
    return index.astype(np.int64, copy=False), ids.categories.take(used).tolist()
