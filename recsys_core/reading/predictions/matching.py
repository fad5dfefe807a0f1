"""Matching predictions to their ratings, by their ids."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data import Predictions, Ratings
from recsys_core.messages import InputError, Note, counted, quoted
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.questions import ask, choice


def check_two_columns(truth: Reading, predictions: Reading) -> None:
    """Ask before one column of one table serves as the ratings and as their predictions."""
    rating, score = truth.roles.get("rating"), predictions.roles.get("score")
    is_one_member = truth.files[:1] == predictions.files[:1]
    if is_one_member and rating and score and rating.position == score.position and predictions.options.score is None:
        raise ask(
            f"The ratings and the predictions would both come from {score}. Give the predictions in another column.",
            "Or should the ratings be scored against themselves?",
            choice("Yes, show what a perfect recommender gets", score=score.reference),
        )


def with_ids_of(ratings: Ratings, predictions: Predictions) -> Predictions:
    """Return the predictions with each id written as the ratings write it, where it plainly is the same id."""
    positions = predictions.positions
    if positions is None:
        _ask_about_positions(ratings, predictions)
    notes, sides = list(predictions.notes), {}
    for noun, known, ids in (("user", ratings.users, predictions.user), ("item", ratings.items, predictions.item)):
        ids = ids.remove_unused_categories()
        names = ids.categories.tolist()
        if noun in (positions or ()):
            names = _plus_one(names, noun)
            notes.append(Note(f"Added 1 to each {noun} id, since they count from 0."))
        sides[noun] = ids.rename_categories(pd.Index(with_known_spelling(names, known, noun, notes), dtype=object))
    return replace(predictions, user=sides["user"], item=sides["item"], positions=(), notes=notes)


def indices(noun: str, known: list[str], predicted: pd.Categorical) -> Ints:
    """Return each predicted id's place among the known ones, or -1. Refuse two tables with none in common."""
    found: Ints = pd.Index(known, dtype=object).get_indexer(predicted.categories)[predicted.codes]
    if (found < 0).all():
        ours, theirs = (", ".join(map(quoted, some[:3])) for some in (known, list(dict.fromkeys(predicted[:200]))))
        raise InputError(
            f"The two tables have no {noun} in common. The ratings have {ours} and the predictions have {theirs}. "
            "Use the same ids in both, and check which column is which."
        )
    return found


def with_known_spelling(names: list[str], known: list[str], noun: str, notes: list[Note]) -> list[str]:
    """Return the names, each as the known id that differs from it only as saving changes ids, if there is just one."""
    known_ids = set(known)
    if not (strangers := [name for name in names if name not in known_ids]):
        return names
    ours, theirs = Counter(map(_form, known)), Counter(map(_form, names))
    by_form = {_form(name): name for name in known}
    matches = {name: by_form[form] for name in strangers if ours[form := _form(name)] == theirs[form] == 1}
    if matches:
        example = " and ".join(map(quoted, next(iter(matches.items()))))
        differ = "that the two tables write with other leading zeros, capitals or apostrophes"
        notes.append(Note(f"Matched {counted(len(matches), f'{noun} id')} {differ}, such as {example}."))
    return [matches.get(name, name) for name in names]


def _form(name: str) -> str:
    """Return what is left of an id once a spreadsheet, or one of our own downloads, has had it."""
    if name.startswith("'") and name[1:].lstrip().startswith(("=", "+", "-", "@")):
        name = name[1:]  # a download puts an apostrophe before what a spreadsheet would run as a formula
    return name.lstrip("0") if name.isdecimal() else name.casefold()


def _ask_about_positions(ratings: Ratings, predictions: Predictions) -> None:
    """Ask about ids that run 0, 1, 2 and so on, where those of the ratings start later and end later."""
    users, items = (each.remove_unused_categories().categories for each in (predictions.user, predictions.item))
    suspects = [
        noun
        for noun, known, names in (("user", ratings.users, users), ("item", ratings.items, items))
        if _are_positions(names.tolist(), known)
    ]
    if not suspects:
        return
    choices = []
    if all(map(str.isdecimal, [*users, *items])):
        choices.append(choice("Positions: add 1 to the users' ids and to the items'", positions=["user", "item"]))
    if len(suspects) == 1:
        choices.append(choice(f"Positions: add 1 to the {suspects[0]}s' ids only", positions=suspects))
    raise ask(
        f"The predictions number the {' and '.join(f'{noun}s' for noun in suspects)} from 0, and the ratings do not. "
        "Adding 1 mends that only if the ratings' ids run 1, 2, 3 with no gap. Otherwise write the real ids.",
        "Are the predictions' ids positions in an array?",
        *choices,
        choice("No, they are the real ids", positions=[]),
    )


def _are_positions(names: list[str], known: list[str]) -> bool:
    if "0" not in names or "0" in known or not all(map(str.isdecimal, names + known)):
        return False
    numbers = np.array(names, dtype=float)
    have_no_gap = numbers.max() + 1 == len(numbers)
    end_earlier = numbers.max() < max(map(float, known))
    fit_once_shifted = {str(int(name) + 1) for name in names} <= set(known)
    return len(names) > 1 and bool((have_no_gap and end_earlier) or fit_once_shifted)


def _plus_one(names: list[str], noun: str) -> list[str]:
    if odd := next((name for name in names if not name.isdecimal()), None):
        raise InputError(f"The {noun} {quoted(odd)} is not a whole number, so it is no position. Use the real ids.")
    return [str(int(name) + 1) for name in names]
