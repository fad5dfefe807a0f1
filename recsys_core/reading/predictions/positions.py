"""Noticing predictions whose ids are really positions in an array.

A common mistake is to save the row and column numbers of a matrix of scores, 0, 1, 2 and so on, when the ratings' ids
are 1, 2, 3. Most ids then still match, but each matches the wrong user or item, and every metric is silently wrong.
"""

import numpy as np
import pandas as pd

from recsys_core.data import Predictions, Ratings
from recsys_core.messages import InputError, quoted
from recsys_core.reading.questions import ask, choice


def ask_if_ids_count_from_zero(ratings: Ratings, predictions: Predictions) -> None:
    """Raise a question if the predictions' user ids or item ids look like positions."""
    users = _distinct_ids(predictions.user)
    items = _distinct_ids(predictions.item)
    suspects = []  # the kinds of id that look like positions
    if _look_like_positions(users, ratings.users):
        suspects.append("user")
    if _look_like_positions(items, ratings.items):
        suspects.append("item")
    if not suspects:
        return

    # Adding 1 to both kinds of id is offered even if only one kind is a suspect. Whoever saved positions for one kind
    # probably did so for both, and the other can go unnoticed: item 0 may simply be in nobody's list.
    choices = []
    if _are_whole_numbers(users + items):
        choices.append(choice("Yes, add 1 to the user ids and to the item ids", positions=["user", "item"]))
    if len(suspects) == 1:
        choices.append(choice(f"Yes, add 1 to the {suspects[0]} ids only", positions=suspects))
    choices.append(choice("No, they are the real ids", positions=[]))

    plurals = " and ".join(f"{noun}s" for noun in suspects)
    raise ask(
        f"The predictions number the {plurals} from 0, but the ratings do not. "
        "Adding 1 corrects this only if the ids in the ratings are 1, 2, 3 and so on, with no number missing. "
        "Otherwise, write the real ids in the predictions.",
        "Are the ids in the predictions really positions (indices) in an array?",
        *choices,
    )


def plus_one(ids: list[str], noun: str) -> list[str]:
    """Return the ids with 1 added to each. `noun` is "user" or "item"."""
    for name in ids:
        if not name.isdecimal():
            raise InputError(
                f"The {noun} {quoted(name)} is not a whole number, so it cannot be a position in an array. "
                "Use the real ids."
            )
    return [str(int(name) + 1) for name in ids]


def _distinct_ids(column: pd.Categorical) -> list[str]:
    """Return each id in the column once."""
    # pandas calls the distinct values "categories". They can include ids whose rows were dropped earlier.
    in_use = column.remove_unused_categories()
    ids: list[str] = in_use.categories.tolist()
    return ids


def _look_like_positions(predicted: list[str], known: list[str]) -> bool:
    """Return whether the predicted ids look like positions, given the known ids, which are those of the ratings.

    All ids must be whole numbers. The predictions must have 0 and another id, and the ratings must not have 0. Then
    either of two rules is enough:

    1. The predicted ids are 0, 1, 2 and so on with no gap, and the known ids go higher: 0, 1, 2 against 10, 20, 30.
    2. Adding 1 turns every predicted id into a known one: 0, 2, 5 against 1, 3, 6.
    """
    only_predictions_have_zero = "0" in predicted and "0" not in known
    if not only_predictions_have_zero or len(predicted) == 1:
        return False
    if not _are_whole_numbers(predicted + known):
        return False

    highest_predicted = np.array(predicted, dtype=float).max()
    highest_known = max(float(name) for name in known)
    have_no_gap = highest_predicted + 1 == len(predicted)
    if have_no_gap and highest_predicted < highest_known:
        return True
    with_one_added = {str(int(name) + 1) for name in predicted}
    return with_one_added.issubset(known)


def _are_whole_numbers(ids: list[str]) -> bool:
    return all(name.isdecimal() for name in ids)
