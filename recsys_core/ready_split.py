"""A split that came ready-made, as a course's own training and held-out ratings."""

from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, Note, counted, shown
from recsys_core.reading.predictions.matching import respelt
from recsys_core.splits import Split, split_by

NAME = "Ready-made split"


def ready_made(train: Ratings, test: Ratings, seed: int = 0) -> Split:
    """Return the two as one split, in which both list every user and item. Their ids need not line up."""
    notes: list[Note] = []
    users, user_index = _joined("user", train.users, train.user_index, test.users, test.user_index, notes)
    items, item_index = _joined("item", train.items, train.item_index, test.items, test.item_index, notes)
    both = Ratings(
        users,
        items,
        user_index,
        item_index,
        np.concatenate((train.values, test.values)),
        _scale(train, test),
        titles={**test.titles, **train.titles},
        genres={**test.genres, **train.genres},
        times=_times(train, test),
    )
    _refuse_a_leak(both)
    parts = split_by(both, np.arange(len(both)) < len(train), NAME, seed)
    if new_items := int(np.sum((parts.test.item_counts > 0) & (parts.train.item_counts == 0))):
        notes.append(Note(f"{counted(new_items, 'held-out item')} had no training rating: still among the candidates."))
    return replace(parts, notes=parts.notes + notes)


def _joined(
    noun: str, ours: list[str], our_index: Ints, theirs: list[str], their_index: Ints, notes: list[Note]
) -> tuple[list[str], Ints]:
    """Return the ids of both sets, the training ones first, and every rating's place among them."""
    theirs = respelt(theirs, ours, noun, notes)
    ids = list(dict.fromkeys(ours + theirs))
    if len(ids) == len(ours) + len(theirs):
        examples = [", ".join(map(shown, each[:3])) for each in (ours, theirs)]
        raise InputError(
            f"The two sets have no {noun} in common. The training ratings have {examples[0]} and the held-out ones "
            f"have {examples[1]}. Use the same ids in both, and check which column is which."
        )
    return ids, np.concatenate((our_index, pd.Index(ids).get_indexer(theirs)[their_index]))


def _scale(train: Ratings, test: Ratings) -> Scale:
    """Return the scale of the training ratings, which are the more, made wide enough for the held-out ones."""
    scale = train.scale
    if (test.values == 1).all() and scale.threshold > 1:
        raise InputError(
            f"Every held-out rating is 1, as a like is, but training ratings are relevant from {scale.threshold:g}. "
            "Give both as ratings, or both as likes."
        )
    if scale.low <= test.values.min() and test.values.max() <= scale.high:
        return scale
    return replace(scale, low=min(scale.low, test.scale.low), high=max(scale.high, test.scale.high))


def _times(train: Ratings, test: Ratings) -> Floats | None:
    return None if train.times is None or test.times is None else np.concatenate((train.times, test.times))


def _refuse_a_leak(both: Ratings) -> None:
    is_repeat = pd.Index(both.user_index * len(both.items) + both.item_index).duplicated()
    if is_repeat.any():
        first = int(is_repeat.argmax())
        pair = f"user {shown(both.users[both.user_index[first]])}, item {shown(both.items[both.item_index[first]])}"
        raise InputError(
            f"The training ratings also hold {counted(int(is_repeat.sum()), 'held-out rating')} (first: {pair}), "
            "so a model would have seen the answers. Remove those from the training ratings."
        )
