"""A split that came ready-made as two tables, such as a course's own training set and test set.

Each table was read on its own, so each has its own list of users, its own list of items and its own scale. This module
gives the two the same lists and the same scale, and checks that no rating is in both.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, Note, counted, quoted
from recsys_core.reading.predictions.matching import with_known_spelling
from recsys_core.reading.questions import ask, choice
from recsys_core.splits.base import Split
from recsys_core.splits.dividing import split_by
from recsys_core.splits.methods import user_and_item

NAME = "Ready-made split"
IDS_QUOTED = 3  # from each set, in the error that says that the two have none in common


def ready_made(train: Ratings, test: Ratings, threshold: float | None = None) -> Split:
    """Return the two sets as one split, in which both list every user and item.

    `threshold` is the lowest rating that is relevant. None leaves it to the scales of the two sets.
    """
    notes: list[Note] = []
    users, place_of_test_user = _merged_ids("user", train.users, test.users, notes)
    items, place_of_test_item = _merged_ids("item", train.items, test.items, notes)
    # The training ids come first in the merged lists, so only the test ratings need new indices.
    new_train = replace(
        train,
        users=users,
        items=items,
        scale=_common_scale(train, test, threshold),
        titles={**test.titles, **train.titles},
        genres={**test.genres, **train.genres},
        notes=[],
        time_problem="",
    )
    new_test = replace(
        test,
        users=users,
        items=items,
        user_index=place_of_test_user[test.user_index],
        item_index=place_of_test_item[test.item_index],
    )
    whole = new_train.followed_by(new_test)
    _refuse_a_leak(whole)

    is_training = np.arange(len(whole)) < len(train)
    split = split_by(whole, is_training, NAME, seed=0)
    is_only_held_out = (split.test.item_counts > 0) & (split.train.item_counts == 0)
    if is_only_held_out.any():
        new_items = counted(int(is_only_held_out.sum()), "item")
        notes.append(Note(f"{new_items} of the test set had no training rating. Such items are still candidates."))
    return replace(split, notes=split.notes + notes)


def _merged_ids(noun: str, train_ids: list[str], test_ids: list[str], notes: list[Note]) -> tuple[list[str], Ints]:
    """Return the ids of both sets, the training ones first, and the place of each test id among them.

    Ids that are only spelt differently, such as 007 and 7, are matched, and `notes` gains a sentence on that.
    """
    test_ids = with_known_spelling(test_ids, train_ids, noun, notes)
    merged = list(dict.fromkeys(train_ids + test_ids))  # without repeats, in the same order
    have_none_in_common = len(merged) == len(train_ids) + len(test_ids)
    if have_none_in_common:
        raise InputError(
            f"The two sets have no {noun} in common. The training set has {_examples(train_ids)}, and the test set "
            f"has {_examples(test_ids)}. Use the same ids in both sets, and check that the right columns were read."
        )
    return merged, pd.Index(merged).get_indexer(test_ids)


def _examples(ids: list[str]) -> str:
    return ", ".join(quoted(name) for name in ids[:IDS_QUOTED])


def _common_scale(train: Ratings, test: Ratings, threshold: float | None) -> Scale:
    """Return the scale of the training ratings, which are the larger set, made wide enough for the test ratings.

    A threshold that the person chose is kept. Without one, a question is raised if the sets hold different kinds of
    value, such as likes and stars.
    """
    scale = train.scale
    if threshold is None and test.scale.is_chosen:
        threshold = test.scale.threshold
    if threshold is not None:
        scale = replace(scale, relevant_from=threshold, is_in_doubt=False, is_chosen=True)
    if not scale.is_chosen:
        _ask_if_the_kinds_differ(train, test)
    if scale.low <= test.values.min() and test.values.max() <= scale.high:
        return scale
    return replace(scale, low=min(scale.low, test.scale.low), high=max(scale.high, test.scale.high))


def _ask_if_the_kinds_differ(train: Ratings, test: Ratings) -> None:
    """Raise a question about what is relevant, if one set holds stars and the other holds likes or counts.

    Stars are relevant from 4 of 5, but likes and counts are relevant from their lowest value.
    """
    train_threshold = train.scale.threshold
    test_threshold = test.scale.threshold
    test_holds_likes = (test.values == 1).all()
    if test_holds_likes and train_threshold > 1:
        evidence = f"Every test rating is 1, but the training set's relevance threshold is {train_threshold:g}."
        raise ask(evidence, "Is every item in the test set relevant?", choice("Yes, they are likes", threshold=1))

    # The file reader sets `relevant_from` for likes and counts. For ordinary stars it leaves None.
    train_holds_likes_or_counts = train.scale.relevant_from is not None
    test_holds_stars = test.scale.relevant_from is None and not test.scale.is_in_doubt
    if train_holds_likes_or_counts and test_holds_stars:
        raise ask(
            "The training set seems to hold likes or counts, but the test set seems to hold ratings.",
            "Which items in the test set are relevant?",
            choice(f"Those rated {test_threshold:g} or more", threshold=test_threshold),
            choice(f"Those with {train_threshold:g} or more", threshold=train_threshold),
        )


def _refuse_a_leak(whole: Ratings) -> None:
    """Raise an InputError if the same user rates the same item in both sets."""
    # Two ratings get the same number only if they have the same user and the same item.
    pair_numbers = whole.user_index * len(whole.items) + whole.item_index
    repeats = np.flatnonzero(pd.Index(pair_numbers).duplicated())
    if len(repeats):
        raise InputError(
            f"The training set also contains {counted(len(repeats), 'test rating')} "
            f"(first: {user_and_item(whole, repeats[0])}). "
            "This is data leakage: a model would have seen the answers. Remove the test ratings from the training set."
        )
