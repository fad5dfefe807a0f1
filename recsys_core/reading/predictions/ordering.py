"""Working out the order in which predictions put each user's items.

Usually the highest score comes first. But a table may give ranks or distances, where the lowest comes first, or only
list the items from best to worst. Each case becomes an `Order`, whose scores always have the best item highest.

An entry is one user, item and score. `entries.user.codes` gives each entry's user as a number. The caller can choose
the order with the switch `reading.options.order`, which is otherwise None.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.messages import InputError
from recsys_core.reading.headings import DISTANCE, PREDICTED, has_word
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.predictions import patterns
from recsys_core.reading.questions import ReadError, ask, choice

# In fewer scores than this, a pattern such as 1, 2, 3 could be chance.
MIN_SCORES_IF_NAMED = 5  # if a heading or a switch says that they are scores, it takes more to doubt that
MIN_SCORES_IF_GUESSED = 3  # if their column was chosen only by its contents


@dataclass(frozen=True)
class Order:
    """How each user's items are put in order."""

    score: Floats  # for each entry. The highest comes first
    description: str  # what puts an item first, in words
    is_by_score: bool = False  # whether `score` is the table's own scores, unchanged
    # The entries' indices, sorted by user and then by rank. None unless ranks break the ties between scores.
    entry_indices: Ints | None = None


def without_scores(reading: Reading, entries: Entries) -> Order:
    """Return the order of predictions that have no scores: that of their ranks, or else that of their rows.

    Raise a question if the rows may be in no order: a column of scores is empty, or the items are sorted by id.
    """
    if reading.options.order == "rows":
        return _by_rows(entries)
    if "rank" in reading.roles:
        return _by_ranks(reading, entries)
    if "score" in reading.roles:
        raise _row_order_question(f"There are no scores in {reading.roles['score'].in_words}.")
    if not reading.is_lists and patterns.are_sorted_by_id(entries):
        raise _row_order_question("The table has no scores and no ranks, and each user's items are sorted by their id.")
    return _by_rows(entries)


def with_scores(reading: Reading, entries: Entries) -> Order:
    """Return the order of predictions that have scores. If there are ranks too, they break ties."""
    chosen = reading.options.order
    if chosen == "rows":
        return _by_rows(entries)
    if chosen == "ranks":
        return _by_ranks(reading, entries)

    are_distances = chosen is None and _heading_says_lower_is_better(reading)
    if are_distances or chosen == "lowest-first":
        order = Order(-entries.value, "the lowest value")
    else:
        order = Order(entries.value, "the highest score", is_by_score=True)

    ranks = _places_in_list(entries) if _has_ordered_lists(reading) else _ranks(reading, entries)
    if ranks is not None and not np.isnan(ranks).any():
        return _with_ties_broken(reading, entries, order, ranks)
    if chosen is None and not are_distances:
        _ask_if_scores_are_ranks(reading, entries)
    return order


def _heading_says_lower_is_better(reading: Reading) -> bool:
    """Return whether the scores' heading says that lower is better. Raise a question if it says both."""
    heading = reading.heading("score")
    if has_word(heading, "scores?") and has_word(heading, "loss|cost"):
        meanings = "a score, where higher is better, and a loss, where lower is better"
        raise _low_or_high_question(f"The heading {reading.roles['score']} mentions both {meanings}.")
    return has_word(heading, DISTANCE)


def _with_ties_broken(reading: Reading, entries: Entries, order: Order, ranks: Floats) -> Order:
    """Return the order by score, with its ties broken by the ranks. Raise a question if the two disagree.

    If the caller chose the order, or the ranks are not the recommender's, ranks that disagree are simply ignored.
    """
    indices = np.lexsort((ranks, entries.user.codes))  # by user, and then by rank
    # np.diff gives the change from each entry to the next. Only the changes within one user's list count.
    is_same_user = np.diff(entries.user.codes[indices]) == 0
    score_changes = np.diff(order.score[indices])[is_same_user]
    rank_changes = np.diff(ranks[indices])[is_same_user]

    ranks_agree = (score_changes <= 0).all()  # going down a list, the score never rises
    if ranks_agree:
        ranks_have_ties = (rank_changes == 0).any()
        return order if ranks_have_ties else replace(order, entry_indices=indices)
    if reading.options.order is None and _ranks_are_the_recommenders(reading):
        raise ask(
            f"The ranks in {reading.roles['rank'].in_words} and the scores put the items in different orders.",
            "In which order did the recommender put the items?",
            choice("In the order of the scores", order="highest-first" if order.is_by_score else "lowest-first"),
            choice("In the order of the ranks, with rank 1 first", order="ranks"),
        )
    return order


def _by_rows(entries: Entries) -> Order:
    """Return the order in which the entries stand. Places 1, 2, 3 get the scores -1, -2, -3."""
    return Order(-_places_in_list(entries), "the first position in the user's list")


def _by_ranks(reading: Reading, entries: Entries) -> Order:
    """Return the order that the column of ranks gives. Raise InputError if any rank is missing."""
    ranks = _ranks(reading, entries)
    if ranks is None:
        raise InputError(
            "You chose to order the items by rank, but no column of ranks was found. "
            "Give the column of ranks the heading 'rank'."
        )
    is_missing = np.isnan(ranks)
    if is_missing.any():
        place = reading.table.place(entries.row[is_missing.argmax()])
        raise InputError(f"{place} has no rank. Add the rank, or delete that row.")
    return Order(-ranks, "the smallest rank number")


def _ranks(reading: Reading, entries: Entries) -> Floats | None:
    """Return each entry's rank, with NaN for an empty cell, or None if there is no column of ranks."""
    column = reading.roles.get("rank")
    if column is None:
        return None

    def place_of_entry(index: int) -> str:
        return reading.table.place(entries.row[index])  # such as "Line 4", for an error message

    return reading.numbers(column.cells[entries.row], place_of_entry, noun="rank")


def _places_in_list(entries: Entries) -> Floats:
    """Return each entry's place among those of its user, from 1."""
    earlier_entries = pd.Series(entries.row).groupby(entries.user.codes).cumcount()  # 0, 1, 2 within each user
    return np.asarray(earlier_entries + 1.0)


def _ranks_are_the_recommenders(reading: Reading) -> bool:
    """Return whether there are ranks that the recommender gave, unlike those in a column such as popularity_rank."""
    column = reading.roles.get("rank")
    if column is None:
        return False
    if not column.heading or column.is_headed_as("rank"):  # no heading, or a usual one for ranks
        return True
    return has_word(column.heading, rf"{PREDICTED}|rec\w*|final")  # "pred_rank", "rec_rank", "final_rank"


def _has_ordered_lists(reading: Reading) -> bool:
    """Return whether each user has a list, such as [14, 15]. A dictionary, such as {14: 4.5, 15: 4}, has no order."""
    if reading.layout != "lists":
        return False
    column = reading.roles.get("item") or reading.roles["user"]  # the column that holds the lists, if one does
    return not column.head[0].startswith("{")


def _ask_if_scores_are_ranks(reading: Reading, entries: Entries) -> None:
    """Raise a question if the scores rise down each user's rows, or are 1, 2, 3 and so on for each user."""
    min_scores = MIN_SCORES_IF_GUESSED if reading.is_value_column_guessed else MIN_SCORES_IF_NAMED
    if len(entries.value) < min_scores:
        return
    if patterns.always_rise(entries, is_column_guessed=reading.is_value_column_guessed):
        raise _low_or_high_question(
            "For each user, the scores increase from one row to the next, so they may be ranks or distances."
        )
    if patterns.look_like_ranks(entries):
        raise _low_or_high_question("The scores are 1, 2, 3 and so on for each user, so they may be ranks.")


def _row_order_question(evidence: str) -> ReadError:
    """Return an error to raise, which asks whether the rows run from the best item to the worst."""
    yes = choice("Yes, each user's best item comes first", order="rows")
    fix = "If the order of the rows has no meaning, add a column of scores or ranks."
    return ask(f"{evidence} {fix}", "Are each user's rows in rank order, from the best item to the worst?", yes)


def _low_or_high_question(evidence: str) -> ReadError:
    """Return an error to raise, which asks whether a low value or a high value is better."""
    return ask(
        evidence,
        "Which item is at the top of a user's list?",
        choice("The item with the lowest value, as with ranks", order="lowest-first"),
        choice("The item with the highest value, as with scores", order="highest-first"),
    )
