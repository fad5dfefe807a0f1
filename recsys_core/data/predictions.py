"""A recommender's scores, and the order in which they put each user's items."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, totals
from recsys_core.data.reading import layouts
from recsys_core.data.reading.check import check
from recsys_core.data.reading.headings import DISTANCE, has_word
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.reading.table import check_size
from recsys_core.messages import InputError, Level, Note, Unsettled, check_choice, shown


@dataclass(frozen=True)
class Predictions:
    user: pd.Categorical
    item: pd.Categorical
    score: Floats  # the highest goes first
    ranks_only: bool = False
    is_settled: bool = False  # ranks have put equal scores in the order of the rows
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def read(cls, reading: Reading) -> Self:
        found, order = _of_one_model(reading, layouts.read(reading)), reading.options.order
        is_scored = not np.isnan(found.value).all()
        if is_scored or not (reading.layout == "lists" or "rank" in reading.roles or "score" not in reading.roles):
            found = layouts.without_gaps(reading, found)
        if not len(found.value):
            raise InputError("There are no predictions. Give at least one row with a user, an item and a score.")
        check_size(len(found.value))
        check(reading, found)
        _check_once_each(reading, found)
        ranks, column, notes = _ranks(reading, found), reading.roles.get("score"), reading.notes
        if order is None and column and has_word(column.heading, DISTANCE):
            order = "lowest-first"
            notes.append(f"{column} is no score, so the lowest goes first. Set order to change that.")
        score, ranks_only = -found.value if order == "lowest-first" else found.value, order == "lowest-first"
        rows: slice | np.typing.NDArray[np.intp] = slice(None)
        if order == "rows" or (not is_scored and ranks is None):
            score, ranks_only = -_places(found), True
            doubt = "There is no score or rank, so each list is taken in the order of its rows, the first at the top."
            notes += [Note(doubt, Level.WARNING)] * (order != "rows")
        elif ranks is not None:
            by_rank = np.lexsort((ranks, found.user.codes))
            in_list = np.diff(found.user.codes[by_rank]) == 0
            if is_scored and (np.diff(score[by_rank])[in_list] <= 0).all():
                rows = by_rank if np.diff(ranks[by_rank])[in_list].all() else rows
            elif not is_scored or (order is None and "rank" in reading.roles and _count_up(found, ranks)):
                doubt = "The ranks and the scores disagree, and the ranks are used. Set order to use the scores."
                notes += [Note(doubt, Level.WARNING)] * is_scored
                notes += ["The column of ranks orders each list, lowest first."] * ("rank" in reading.roles)
                score, ranks_only = -ranks, True
        elif order is None and _count_up(found, score):
            _doubt_ranks(reading, found)
        said = [note if isinstance(note, Note) else Note(note) for note in notes]
        is_settled = not isinstance(rows, slice)
        return cls(
            found.user[rows], found.item[rows], score[rows], ranks_only or reading.layout == "trec", is_settled, said
        )


def _places(found: Entries) -> Floats:
    """Each row's place among its user's, from 1."""
    return np.asarray(pd.Series(found.row).groupby(found.user.codes).cumcount() + 1.0)


def _ranks(reading: Reading, found: Entries) -> Floats | None:
    """A list has an order, which a mapping from items to scores has not."""
    if column := reading.roles.get("rank"):
        ranks = reading.numbers(column.cells[found.row], lambda i: reading.table.place(found.row[i]), "rank")
        if not np.isnan(ranks).any():
            return ranks
        if np.isnan(found.value).all():
            raise InputError(f"{reading.table.place(found.row[np.isnan(ranks).argmax()])} has no rank. Fill it in.")
    listed = reading.roles.get("item")
    return _places(found) if reading.layout == "lists" and not (listed and listed.head[0].startswith("{")) else None


def _count_up(found: Entries, values: Floats) -> bool:
    """Whether each user's values are 1, 2, 3 or 0, 1, 2, in any order. Their sums and sums of squares tell."""
    if not 0 <= values.min() <= 1 or values.max() > len(values):
        return False
    user, users, places = found.user.codes, len(found.user.categories), values - values.min() + 1
    n = np.bincount(user, minlength=users).astype(float)
    wanted = n * (n + 1) / 2, n * (n + 1) * (2 * n + 1) / 6
    return n.max() > 1 and all(
        np.allclose(totals(user, places**power, users), wanted[power - 1], 1e-12) for power in (1, 2)
    )


def _doubt_ranks(reading: Reading, found: Entries) -> None:
    """Scores that fall down the rows are plainly scores."""
    if np.ptp(found.value) > 1 and (pd.Series(found.value).groupby(found.user.codes).diff() > 0).any():
        doubt = "The scores are 1, 2, 3 for each user, so they may be ranks"
        if reading.is_guess:
            message = f"{doubt}. Set order to 'lowest-first' if they are, or else to 'highest-first'."
            raise Unsettled(message, "order", ("lowest-first", "highest-first"))
        fix = "Set order to 'lowest-first' if they are ranks."
        reading.notes.append(Note(f"{doubt}. The highest goes first. {fix}", Level.WARNING))


def _pairs(found: Entries) -> pd.Index:
    return pd.Index(found.user.codes.astype(np.int64) * len(found.item.categories) + found.item.codes)


def _of_one_model(reading: Reading, found: Entries) -> Entries:
    """A column holds models if it is headed so, or if it tells apart the rows that repeat a user and an item."""
    free = [each for each in reading.table.columns if each not in reading.roles.values()]
    chosen = reading.options.model
    for column in sorted(free, key=lambda each: not each.names("model")) * (reading.layout in ("long", "trec")):
        if not column.names("model") and (len(free) > 9 or _pairs(found).duplicated().mean() < 0.1):
            break
        model = reading.ids(column, "model")[found.row]
        rows = pd.DataFrame({"pair": _pairs(found), "user": found.user.codes, "model": model.codes})
        is_shared = rows.drop_duplicates(["user", "model"])["user"].duplicated().any()
        if len(model.categories) > 100 or (not column.names("model") and rows.duplicated().any()):
            continue
        reading.models = model.categories.tolist()
        if chosen is not None:
            check_choice("model", str(chosen), reading.models)
            return found.where(np.asarray(model == str(chosen)))
        if is_shared:
            names = ", ".join(map(shown, model.categories[:10]))
            message = f"It holds several models, as {column} says: {names}. Give one at a time, or set model."
            raise Unsettled(message, "model", model.categories)
    if chosen is not None:
        raise InputError(
            f"No column tells the model {shown(chosen)} from others. Head one 'model', or leave model unset."
        )
    return found


def _check_once_each(reading: Reading, found: Entries) -> None:
    if not np.diff(np.sort(pairs := _pairs(found))).all():
        second = int(pairs.duplicated().argmax())
        first = int(np.argmax(pairs == pairs[second]))
        places = " and ".join(dict.fromkeys(reading.table.place(found.row[i]).lower() for i in (first, second)))
        twice = f"The predictions for user {shown(found.user[first])} hold item {shown(found.item[first])} twice"
        raise InputError(f"{twice}, at {places}. Keep one of them.")
