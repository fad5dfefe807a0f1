"""Matching predictions to the ratings that judge them, by the ids of their users and items.

The two tables may write one id differently. A spreadsheet saves "007" as "7", for example. Such ids are matched with a
note, where only one match is possible. Throughout, `noun` is "user" or "item", and `known` are the ratings' ids.

A column of ids is a pandas Categorical. It holds each distinct id once, in `categories`, and for each row the position
of its id there, in `codes`. So renaming a category changes that id in every row.
"""

from collections import Counter
from dataclasses import replace

import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data import Predictions, Ratings
from recsys_core.messages import InputError, Note, counted, quoted
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.predictions import positions
from recsys_core.reading.questions import ask, choice

EXAMPLE_IDS = 3  # in a message
ROWS_SEARCHED_FOR_EXAMPLES = 200

_FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet runs a cell that starts with one of these


def check_two_columns(truth: Reading, predictions: Reading) -> None:
    """Raise a question if one column would serve as both ratings and predictions, when a table is given twice.

    `truth` is the table of the ratings.
    """
    rating_column = truth.roles.get("rating")
    score_column = predictions.roles.get("score")
    if not rating_column or not score_column:
        return
    is_same_file = truth.files[:1] == predictions.files[:1]  # a table's own file is the first, and a frame has none
    is_same_column = is_same_file and rating_column.position == score_column.position
    if is_same_column and predictions.options.score is None:
        raise ask(
            f"The ratings and the predictions would both come from {score_column.in_words}. "
            "Give the predictions in another column.",
            "Or do you want to use the ratings themselves as the predictions?",
            choice("Yes, show the results of a perfect recommender", score=score_column.reference),
        )


def with_ids_of(ratings: Ratings, predictions: Predictions) -> Predictions:
    """Return the predictions with each id written as the ratings write it, where it plainly is the same id.

    `predictions.positions` says which kinds of id count from 0, and those first get 1 added. If it is None, nobody has
    said, and a question is raised if the ids seem to count from 0.
    """
    if predictions.positions is None:
        positions.ask_if_ids_count_from_zero(ratings, predictions)
    counted_from_zero = predictions.positions or ()
    notes = list(predictions.notes)

    def matched(noun: str, ids: pd.Categorical, known: list[str]) -> pd.Categorical:
        """Return one column of ids as the ratings write them."""
        ids = ids.remove_unused_categories()  # forget the ids that no row has
        names = ids.categories.tolist()
        if noun in counted_from_zero:
            names = positions.plus_one(names, noun)
            notes.append(Note(f"The {noun} ids in the predictions count from 0, so 1 was added to each id."))
        names = with_known_spelling(names, known, noun, notes)
        return ids.rename_categories(pd.Index(names, dtype=object))

    users = matched("user", predictions.user, ratings.users)
    items = matched("item", predictions.item, ratings.items)
    return replace(predictions, user=users, item=items, positions=(), notes=notes)


def indices(noun: str, known: list[str], predicted: pd.Categorical) -> Ints:
    """Return the index of each predicted id among the known ones, or -1. Raise InputError if not one is known."""
    index_of_category = pd.Index(known, dtype=object).get_indexer(predicted.categories)
    index_of_row: Ints = index_of_category[predicted.codes]
    if (index_of_row < 0).all():
        first_predicted = list(dict.fromkeys(predicted[:ROWS_SEARCHED_FOR_EXAMPLES]))  # without repeats
        raise InputError(
            f"The two tables have no {noun} in common. "
            f"The ratings have ids such as {_examples(known)}, and the predictions have ids such as "
            f"{_examples(first_predicted)}. "
            "Use the same ids in both tables, and check that the columns of users and items are not swapped."
        )
    return index_of_row


def _examples(ids: list[str]) -> str:
    return ", ".join(quoted(name) for name in ids[:EXAMPLE_IDS])


def with_known_spelling(names: list[str], known: list[str], noun: str, notes: list[Note]) -> list[str]:
    """Return the names, with each unknown one replaced by the known id that is only spelled differently, if any.

    For example, if "007" and "Alien" are known, ["7", "alien", "Up"] becomes ["007", "Alien", "Up"].
    """
    known_ids = set(known)
    unknown = [name for name in names if name not in known_ids]
    if not unknown:
        return names

    known_by_form = {_bare_form(name): name for name in known}
    known_count = Counter(_bare_form(name) for name in known)
    name_count = Counter(_bare_form(name) for name in names)
    matches = {}
    for name in unknown:
        form = _bare_form(name)
        if known_count[form] == 1 and name_count[form] == 1:  # if both "07" and "007" are known, "7" matches neither
            matches[name] = known_by_form[form]

    if matches:
        name, match = next(iter(matches.items()))  # the first, as an example
        ids = counted(len(matches), f"{noun} id")
        difference = f"The two tables write {ids} with different leading zeros, capital letters or apostrophes"
        example = f"{quoted(name)} and {quoted(match)}"
        notes.append(Note(f"{difference}, such as {example}. Such ids are treated as the same {noun}."))
    return [matches.get(name, name) for name in names]


def _bare_form(name: str) -> str:
    """Return an id without what a spreadsheet or one of our downloads may change: zeros, capitals, an apostrophe."""
    if name.startswith("'") and name[1:].lstrip().startswith(_FORMULA_STARTS):
        name = name[1:]  # our downloads put an apostrophe before what a spreadsheet would run as a formula
    return name.lstrip("0") if name.isdecimal() else name.casefold()
