"""The order in which predictions put each user's items: by score, by rank, by distance or by row."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import InputError
from recsys_core.reading.headings import DISTANCE, PREDICTED, has_word
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import ask, choice

FEWEST_VALUES = 5  # in fewer, any pattern could be chance, and the heading is the better evidence
FEWEST_UNNAMED = 3
FEWEST_STEPS = 8
MOST_FIRST_RANK = 1.5  # of two items that tie for the top
BY_SCORE = "the highest score"


@dataclass(frozen=True)
class Order:
    score: Floats  # the highest goes first
    by: str  # what puts an item first, in words
    rows: Ints | None = None  # by rank, if that settles ties

    @property
    def is_by_score(self) -> bool:
        return self.by == BY_SCORE


def unscored(reading: Reading, found: Entries) -> Order:
    """Return the order of predictions that have no scores: by their ranks, else as they stand."""
    if reading.options.order == "rows":
        return _by_rows(found)
    if "rank" in reading.roles:
        return _by_ranks(reading, found)
    if "score" in reading.roles:
        raise _ask_about_the_rows(f"The column {reading.roles['score']} has no scores.")
    if not reading.is_lists and _are_sorted_by_id(found):
        raise _ask_about_the_rows("There is no score or rank, and each user's items are sorted by their id.")
    return _by_rows(found)


def scored(reading: Reading, found: Entries) -> Order:
    """Return the order of predictions that have scores. Ranks beside them settle ties."""
    order = reading.options.order
    if order == "rows":
        return _by_rows(found)
    if order == "ranks":
        return _by_ranks(reading, found)
    heading = reading.heading("score")
    is_distance = order is None and has_word(heading, DISTANCE)
    if is_distance and has_word(heading, "scores?") and has_word(heading, "loss|cost"):
        raise _ask_which_is_best(f"The heading {reading.roles['score']} speaks of both a score and a loss.")
    if is_distance or order == "lowest-first":
        plain = Order(-found.value, "the lowest value")
    else:
        plain = Order(found.value, BY_SCORE)
    ranks = _places(found) if _is_listed_in_order(reading) else _ranks(reading, found)
    if ranks is None or np.isnan(ranks).any():
        if order is None and not is_distance:
            _ask_if_scores_are_ranks(reading, found)
        return plain
    rows = np.lexsort((ranks, found.user.codes))
    in_one_list = np.diff(found.user.codes[rows]) == 0
    ranks_agree = (np.diff(plain.score[rows])[in_one_list] <= 0).all()
    if ranks_agree and np.diff(ranks[rows])[in_one_list].all():
        return replace(plain, rows=rows)
    if not ranks_agree and order is None and _has_own_ranks(reading):
        raise ask(
            f"The ranks in {reading.roles['rank']} and the scores put the items in different orders.",
            "Which order is the recommender's?",
            choice("By score", order="lowest-first" if is_distance else "highest-first"),
            choice("By rank, with 1 first", order="ranks"),
        )
    return plain


def _by_rows(found: Entries) -> Order:
    return Order(-_places(found), "the earliest place in its list")


def _by_ranks(reading: Reading, found: Entries) -> Order:
    ranks = _ranks(reading, found)
    if ranks is None:
        raise InputError("The order is to follow the ranks, but no column holds ranks. Head that column 'rank'.")
    if np.isnan(ranks).any():
        raise InputError(f"{reading.table.place(found.row[np.isnan(ranks).argmax()])} has no rank. Fill it in.")
    return Order(-ranks, "the lowest rank")


def _ranks(reading: Reading, found: Entries) -> Floats | None:
    if column := reading.roles.get("rank"):
        return reading.numbers(column.cells[found.row], lambda i: reading.table.place(found.row[i]), "rank")
    return None


def _has_own_ranks(reading: Reading) -> bool:
    """Return whether the ranks are the recommender's, and not such as a column popularity_rank holds."""
    column = reading.roles.get("rank")
    if column is None:
        return False
    return not column.heading or column.is_headed_as("rank") or has_word(column.heading, rf"{PREDICTED}|rec\w*|final")


def _is_listed_in_order(reading: Reading) -> bool:
    """A list has an order, which a mapping from items to scores has not."""
    return reading.layout == "lists" and not reading.roles.get("item", reading.roles["user"]).head[0].startswith("{")


def _places(found: Entries) -> Floats:
    """Return each row's place among its user's, from 1."""
    return np.asarray(pd.Series(found.row).groupby(found.user.codes).cumcount() + 1.0)


def _steps(found: Entries, values: Floats | Ints) -> Floats:
    """Return how the values change from each of a user's rows to the next."""
    return np.asarray(pd.Series(values).groupby(found.user.codes).diff().dropna())


def _are_sorted_by_id(found: Entries) -> bool:
    """Return whether every user's items run up or down the alphabet or the numbers, which no ranking would."""
    names = found.item.categories.to_series()
    for keys in (names, names.str.casefold(), pd.to_numeric(names, errors="coerce")):
        steps = _steps(found, keys.rank().to_numpy()[found.item.codes])
        if len(steps) and ((steps > 0).all() or (steps < 0).all()):
            return True
    return False


def _ask_about_the_rows(evidence: str) -> InputError:
    yes = choice("Yes, each user's best item comes first", order="rows")
    return ask(f"{evidence} If the rows are in no order, add a score or a rank.", "Are they in rank order?", yes)


def _ask_if_scores_are_ranks(reading: Reading, found: Entries) -> None:
    """Ask about values that run 1, 2, 3 for each user, or that rise down every user's rows."""
    if len(found.value) < (FEWEST_UNNAMED if reading.is_value_unnamed else FEWEST_VALUES):
        return
    if _always_rise(reading, found):
        raise _ask_which_is_best("The scores rise down each user's rows, so they may be ranks or distances.")
    if _count_up(found) and (_steps(found, found.value) > 0).any():
        raise _ask_which_is_best("The scores are 1, 2, 3 and so on for each user, so they may be ranks.")


def _always_rise(reading: Reading, found: Entries) -> bool:
    """Decimals that are headed as scores may simply be sorted upwards. Any others are doubtful if they always rise."""
    are_whole = found.value.min() >= 0 and not (found.value[:1_000] % 1).any()
    if not (are_whole or reading.is_value_unnamed):
        return False
    steps = _steps(found, found.value)
    steps_needed = 2 if are_whole and reading.is_value_unnamed else FEWEST_STEPS
    return len(steps) >= steps_needed and bool((steps > 0).all())


def _ask_which_is_best(evidence: str) -> InputError:
    return ask(
        evidence,
        "Which item is the best?",
        choice("The one with the lowest value, as with ranks", order="lowest-first"),
        choice("The one with the highest value, as with scores", order="highest-first"),
    )


def _count_up(found: Entries) -> bool:
    """Return whether each user's values are 1, 2, 3 and so on, or the same from 0, in any order and with ties."""
    values = found.value
    if not 0 <= values.min() <= MOST_FIRST_RANK or (values[:1_000] % 0.5).any():
        return False
    first = min(values.min(), 1)
    by_user = pd.Series(values).groupby(found.user.codes)
    return any((by_user.rank(method) - 1 + first == values).all() for method in ("min", "average"))
