"""Who rated what."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints, offsets
from recsys_core.data.gaps import ratings_in
from recsys_core.data.reading import File, Options, archive
from recsys_core.data.reading.layouts.base import Reading
from recsys_core.data.reading.table import check_size
from recsys_core.data.reading.values import as_text
from recsys_core.data.scale import Scale
from recsys_core.data.sources import OWN, SHARED, Source, check_switches, opened, respelling, respelt
from recsys_core.data.times import read_times
from recsys_core.data.titles import about_items, beside, packed_with, spoken
from recsys_core.messages import InputError, Note, counted, shown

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
        """From the columns user, item and rating, or any that a file may have, and time or timestamp if there is one.

        Ids become strings. Of a repeated pair, the last rating wins.
        """
        if not isinstance(frame, pd.DataFrame):
            raise InputError(f"Got a {type(frame).__name__}. Give a pandas frame with the columns user, item, rating.")
        with respelling(None), opened(frame, Options(), "ratings") as reading:
            ratings = cls.read(reading)
        return replace(ratings, notes=[respelt(note, None) for note in ratings.notes])

    @classmethod
    def read(cls, reading: Reading, named: Iterable[File] = (), highest: float = 0) -> Self:
        """`named` may hold the items' titles. No rating up to `highest` is taken for a slip."""
        found = ratings_in(reading, highest)
        if not len(found.value):
            raise InputError("Every rating is 0, which is taken as not seen. Set zero_is_unseen to change that.")
        check_size(len(found.value))
        (user_index, users), (item_index, items) = map(in_order_of_appearance, (found.user, found.item))
        when, times, time_problem = reading.roles.get("time"), None, ""
        try:
            times = read_times(when.cells[found.row]) if when else None
        except InputError as problem:  # the ratings are of use without them
            time_problem = str(problem)
            reading.note(f"The times are left out. {problem}")
        names, genres = about_items(reading, found, named)
        ratings = cls(
            users, items, user_index, item_index, found.value, Scale(), names, [], genres, times, time_problem
        )
        if (repeated := found.repeats(keep="last")).any():
            first, count = repeated.argmax(), int(repeated.sum())
            pair = f"user {shown(found.user[first])}, item {shown(found.item[first])}"
            say = reading.warn if count > max(2, len(repeated) / 10) else reading.note
            dropped = f"Dropped {counted(count, 'rating')} whose user and item come again further down"
            say(f"{dropped} (first: {pair}). The last one counts.")
            ratings = ratings.subset(~repeated)
        ratings, known = replace(ratings, notes=reading.said), reading.options.scale
        if reading.layout == "trec" and not known:
            return replace(ratings, scale=Scale(0, max(ratings.values.max(), 1), relevant_from=1, is_trec=True))
        return ratings.on_scale(Scale(*known) if known else Scale.detect(ratings.values))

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
        stale = [form for note in self.scale.notes() for form in (note, respelt(note, None))]
        notes = [note for note in self.notes if note not in stale]
        return replace(self, scale=scale, notes=notes + scale.notes())

    def in_stars(self) -> Self:
        """With the threshold in stars too."""
        threshold = float(self.scale.stars(np.array(self.scale.threshold)))
        return replace(self, values=self.scale.stars(self.values).clip(0), scale=Scale(relevant_from=threshold))

    def resembles(self, scores: Floats) -> bool:
        """Whether scores could be predictions of these ratings: about as large, and seldom far off the scale."""
        stars, width = self.scale.stars(scores.clip(-1e100, 1e100)), self.scale.high - self.scale.low
        reach = max(1.5 * self.values.std(), width * (0.2 if len(scores) > 20 else 0.4))
        are_shares = len(scores) > 2 and np.abs(scores).max() <= 1 < np.median(self.values) and self.values.max() > 2
        is_centred = abs(np.median(scores) - self.values.mean()) < reach
        return bool(is_centred and not are_shares and np.mean((stars < -1) | (stars > 6)) <= 0.05)

    def indices(self, noun: str, ids: Iterable[object]) -> Ints:
        """Where each id stands among the users or, if `noun` is "item", among the items."""
        known = self._indices[noun]
        try:
            return np.array([known[as_text(each)] for each in ids], dtype=np.int64)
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


def read_ratings(path: Source, *, titles: Source | Literal[False] | None = None, **switches: Any) -> Ratings:
    """Reads a file, or a frame, in any layout that docs/files.md lists. The result's `notes` say how.

    `titles` is a file that names the items. By default one is looked for in the archive or beside the file; False
    turns that off. What the table leaves open is settled by the switches member, encoding, separator, header, layout,
    user, item, rating, ignore, unseen, zero_is_unseen, likes, scale and time.
    """
    check_switches(switches, ("titles", *SHARED, *OWN["rating"]))
    named = archive.unpack(File.at(titles))[:1] if titles else []
    with opened(path, Options(**switches), "ratings") as reading:
        if titles is None and reading.files:
            named = packed_with(reading) + beside(Path(path))
        return Ratings.read(reading, named)


def in_order_of_appearance(ids: pd.Categorical) -> tuple[Ints, list[str]]:
    index, used = pd.factorize(ids.codes)
    return index.astype(np.int64, copy=False), ids.categories.take(used).tolist()
