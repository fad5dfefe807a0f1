"""Dividing ratings into training and held-out ones. A method says which to train on, and names the result."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date as Date
from hashlib import sha256

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, places
from recsys_core.data import Ratings
from recsys_core.data.ratings import checked
from recsys_core.data.times import day, moment
from recsys_core.messages import InputError, Note, check_choice, check_number, counted, quoted

FEW = 200


@dataclass(frozen=True)
class Plan:
    method: str = "share"
    given: int | None = None  # None suits it to the ratings
    share: float = 0.8
    seed: int = 0
    fold: int = 1
    folds: int = 5
    date: str | float | None = None  # the first moment to hold out, in place of a share


def given(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """N random ratings of each user: 10, or fewer where that would leave the typical user little to hold out."""
    count = plan.given or int(np.clip(np.median(ratings.user_counts) * 0.6, 1, 10))
    return user_places(ratings, plan.seed) < count, f"Given {count}"


def share(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """A random share of each user's ratings."""
    return user_places(ratings, plan.seed) < kept(ratings, plan), f"{plan.share * 100:.0f}/{100 - plan.share * 100:.0f}"


def fold(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Deals the ratings into piles, user by user, and holds one pile out. A user's only rating always trains."""
    pile = (ratings.by_user.start[ratings.user_index] + user_places(ratings, plan.seed)) % plan.folds + 1
    return (pile != plan.fold) | (counts(ratings) == 1), f"Fold {plan.fold} of {plan.folds}"


def latest(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """Each user's earliest ratings, as many as `share` keeps."""
    return user_places(ratings, plan.seed, times(ratings)) < kept(ratings, plan), f"Latest {1 - plan.share:.0%}"


def last(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """All but each user's last rating."""
    return user_places(ratings, plan.seed, times(ratings)) < np.maximum(counts(ratings) - 1, 1), "Last one out"


def date(ratings: Ratings, plan: Plan) -> tuple[Flags, str]:
    """All ratings before one moment, so that nobody's future is trained on. No time is on both sides of the cut."""
    when = times(ratings)
    if plan.date is not None:
        return _before(when, plan.date), f"Cut before {plan.date}"
    moments, counts = np.unique(when, return_counts=True)
    if len(moments) == 1:
        raise InputError(f"Every rating has the time {day(moments[0])}, so no date divides them. Use a random split.")
    trained = np.cumsum(counts)[:-1]  # if the cut comes just after each moment but the last
    last_trained = moments[np.argmin(np.abs(trained - round(len(ratings) * plan.share)))]
    return when <= last_trained, f"Cut at {day(last_trained)}"


def _before(when: Floats, cut: str | float) -> Flags:
    is_earlier = when < moment(cut, when)
    if is_earlier.all() or not is_earlier.any():
        span = f"The ratings run from {day(when.min())} to {day(when.max())}"
        raise InputError(f"{span}, so all of them lie on one side of {cut}. Give a date between the two.")
    return is_earlier


@dataclass(frozen=True)
class Method:
    label: str
    choose: Callable[[Ratings, Plan], tuple[Flags, str]]
    hides: str
    reads: tuple[str, ...] = ()  # the fields of the plan that a reader sets for it, besides the seed
    by_time: bool = False


METHODS = {
    "given": Method("Given N", given, "all but N random ratings of each user", ("given",)),
    "share": Method("A share", share, "a random share of each user's ratings", ("share",)),
    "fold": Method("A fold", fold, "one of several random piles, so that each rating can have its turn", ("fold",)),
    "latest": Method("Latest share", latest, "each user's latest ratings", ("share",), True),
    "last": Method("Last one out", last, "each user's last rating", (), True),
    "date": Method("One date", date, "everything after one moment, the same for all users", ("share",), True),
}


@dataclass(frozen=True)
class Split:
    """`train` and `test` both list every user and item, so that a model's columns fit both. The rest is internal.

    Two splits are equal if they divide the same content in the same way.
    """

    train: Ratings = field(compare=False)
    test: Ratings = field(compare=False)
    notes: list[Note] = field(compare=False)
    plan: Plan | None = field(compare=False)  # None if it came ready-made
    name: str
    seed: int
    source: str  # the digest of the ratings
    division: str  # and of which ones train

    def __repr__(self) -> str:
        sizes = f"{len(self.train):,} ratings to train on, {len(self.test):,} held out"
        return "\n".join([f"<Split {self.name}, seed {self.seed}: {sizes}>", *self.notes])

    @property
    def key(self) -> tuple[str, str, int]:
        """Stands for it where the ratings should not be kept alive."""
        return self.source, self.division, self.seed

    @property
    def division_key(self) -> tuple[str, str]:
        """Return a key that is the same for all splits that hold out the same ratings, whatever their seeds."""
        return self.source, self.division

    @property
    def method(self) -> str:
        return self.plan.method if self.plan else "ready-made"

    @property
    def explained(self) -> str:
        if not self.plan:
            return "The training ratings and the held-out ratings came as two tables."
        kept = f"{int(self.train.user_counts.max())} random ratings"
        return f"{self.name} means holding out {METHODS[self.method].hides.replace('N random ratings', kept)}."

    @property
    def record(self) -> dict[str, object]:
        """For a download. The method's name also keeps a spreadsheet from reading 10/90 as a date."""
        size = f"{len(self.train) + len(self.test)} by {len(self.train.users)} users of {len(self.train.items)} items"
        return {"ratings": size, "split": f"{self.name} ({self.method})", "seed": self.seed}

    @property
    def call(self) -> str:
        """The Python that makes it again."""
        if not self.plan:
            return '(read_ratings("train.csv"), read_ratings("held-out.csv"))'
        names = METHODS[self.method].reads if self.plan.date is None else ("date",)
        settings = (f"{name}={getattr(self.plan, name)!r}" for name in (*names, "seed"))
        return f'split(ratings, "{self.method}", {", ".join(settings)})'

    @property
    def whole(self) -> Ratings:
        """Return the ratings of both parts, the training ones first."""
        train, test = self.train, self.test
        return replace(
            train,
            user_index=np.concatenate((train.user_index, test.user_index)),
            item_index=np.concatenate((train.item_index, test.item_index)),
            values=np.concatenate((train.values, test.values)),
            times=None if train.times is None or test.times is None else np.concatenate((train.times, test.times)),
        )

    @property
    def usual_k(self) -> int:
        """10, or fewer where a top 10 would hold most of what the typical user has not seen."""
        return int(np.clip(np.ceil((len(self.train.items) - np.median(self.train.user_counts)) / 2), 2, 10))


def split(
    ratings: Ratings,
    method: str = "share",
    *,
    seed: int = 0,
    share: float = 0.8,
    given: int | None = None,
    fold: int = 1,
    folds: int = 5,
    date: str | Date | float | None = None,
) -> Split:
    """Holds some ratings out, by the method "share", "given", "fold", "latest", "last" or "date".

    `share` is the part to train on, `given` the number that each user keeps, and `fold` the one of `folds` to hold
    out, from 1. With the method "date", a `date` such as "2022-01-01" holds out that day and all later ones. The seed
    makes every random choice, and orders a user's equal times.
    """
    check_choice("method", method, METHODS)
    check_number("seed", seed, 0, whole=True)
    check_number("share", share, 0.01, 0.99)
    check_number("given", 1 if given is None else given, 1, 10**9, whole=True)
    check_number("folds", folds, 2, 1_000, whole=True)
    check_number("fold", fold, 1, folds, whole=True)
    plan = Plan(method, given and int(given), float(share), int(seed), int(fold), int(folds), _plain_date(date))
    if date is not None and (method != "date" or share != Plan.share):
        raise InputError('A date goes with the method "date", and takes the place of share. Leave one of them out.')
    for name, owner in {"share": "share", "given": "given", "fold": "fold", "folds": "fold"}.items():
        if getattr(plan, name) != getattr(Plan, name) and owner not in METHODS[method].reads:
            raise InputError(f'The method "{method}" takes no {name}. Leave it out, or use the method "{owner}".')
    return divide(checked(ratings), plan)


def _plain_date(given: str | Date | float | None) -> str | float | None:
    """Return the date as text or as a plain number, which a plan can print."""
    if given is None or isinstance(given, str):
        return given
    if isinstance(given, Date | np.datetime64):
        return str(given)
    check_number("date", given)
    return int(given) if float(given).is_integer() else float(given)


def divide(ratings: Ratings, plan: Plan) -> Split:
    training, name = METHODS[plan.method].choose(ratings, plan)
    if training.all():
        most = int(ratings.user_counts.max())
        fix = "Lower the number given." if plan.method == "given" else "Use fewer folds, or another."
        fix = fix if most > 1 else "At least one user needs two ratings."
        raise InputError(f"No user has more than {counted(most, 'rating')}, so none can be held out. {fix}")
    return split_by(ratings, training, name, plan.seed, plan)


def split_by(ratings: Ratings, training: Flags, name: str, seed: int, plan: Plan | None = None) -> Split:
    """Return the split in which these ratings train, with notes on who cannot be scored."""
    train, test = ratings.subset(training), ratings.subset(~training)
    trained, tested = train.user_counts > 0, test.user_counts > 0
    if not (scored := int(test.user_counts[trained].sum())):
        fix = "Move the date, or hold out each user's latest." if plan else "Use the same users in both."
        raise InputError(f"No user has both training and held-out ratings. {fix}")
    notes = []
    if short := int((trained & ~tested).sum()):
        why = "no rating after the date" if plan and plan.method == "date" else "too few ratings to hold any out"
        notes.append(
            f"{counted(short, 'user')} had {why if plan else 'no held-out rating'}: trained on, but not scored."
        )
    if new := int((tested & ~trained).sum()):
        why = "came only after the date" if plan else "had no training rating"
        left = f"That leaves {counted(int((trained & tested).sum()), 'user')} to score"
        notes.append(f"{counted(new, 'user')} {why}, so a model knows nothing of them. {left}.")
    if plan and METHODS[plan.method].by_time and (tied := _tied_share(train, test)) > 0.2:
        notes.append(f"{tied:.0%} of the held-out ratings share a time with a training rating, so the seed chose them.")
    if scored < FEW:
        luck = f"With only {counted(scored, 'held-out rating')}, much of any score is luck."
        notes.append(f"{luck} Try a few seeds." if plan and plan.method != "date" else luck)
    division = sha256(training.data).hexdigest()
    return Split(train, test, list(map(Note, notes)), plan, name, seed, ratings.digest, division)


def counts(ratings: Ratings) -> Ints:
    """For each rating, how many its user gave."""
    return ratings.user_counts[ratings.user_index]


def kept(ratings: Ratings, plan: Plan) -> Floats:
    """For each rating, how many of its user's train: the plan's share, with at least one on each side."""
    return np.asarray(np.clip(np.round(counts(ratings) * plan.share), 1, np.maximum(counts(ratings) - 1, 1)))


def luck(ratings: Ratings, seed: int) -> Floats:
    return np.random.default_rng(seed).random(len(ratings))


def user_places(ratings: Ratings, seed: int, *first_by: Floats) -> Ints:
    """Each rating's place, from 0, among its user's: in a random order, or by a key with its ties in a random order."""
    order = np.lexsort((luck(ratings, seed), *first_by, ratings.user_index))
    place = np.empty_like(order)
    place[order] = places(ratings.user_index[order], len(ratings.users))
    return place


def times(ratings: Ratings, other: str = "choose a random split") -> Floats:
    """`other` is the way out for ratings that have none."""
    if ratings.times is None:
        fix = ratings.time_problem or "Give a row for each rating, with a column named time."
        raise InputError(f"These ratings have no times, so they cannot be split by time. {fix} Or {other}.")
    if len(lacking := np.flatnonzero(np.isnan(ratings.times))):
        user, item = ratings.users[ratings.user_index[lacking[0]]], ratings.items[ratings.item_index[lacking[0]]]
        raise InputError(
            f"There is no time for {counted(len(lacking), 'rating')} "
            f"(first: user {quoted(user)}, item {quoted(item)}). "
            f"Fill the times in, drop those rows, or {other}."
        )
    return ratings.times


def _tied_share(train: Ratings, test: Ratings) -> float:
    newest = np.full(len(train.users), -np.inf)
    np.maximum.at(newest, train.user_index, times(train))
    return float(np.mean(times(test) == newest[test.user_index]))
