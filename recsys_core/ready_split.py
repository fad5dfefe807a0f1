"""A split that came ready-made, as a course's own training and held-out ratings."""

from dataclasses import replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings, Scale
from recsys_core.messages import InputError, Note, counted, quoted
from recsys_core.reading.predictions.matching import with_known_spelling
from recsys_core.reading.questions import ask, choice
from recsys_core.splits import Split, split_by

NAME = "Ready-made split"


def ready_made(train: Ratings, test: Ratings, threshold: float | None = None) -> Split:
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
        _scale(train, test, threshold),
        titles={**test.titles, **train.titles},
        genres={**test.genres, **train.genres},
        times=_times(train, test),
    )
    _refuse_a_leak(both)
    parts = split_by(both, np.arange(len(both)) < len(train), NAME, seed=0)
    if new_items := int(np.sum((parts.test.item_counts > 0) & (parts.train.item_counts == 0))):
        notes.append(Note(f"{counted(new_items, 'held-out item')} had no training rating: still among the candidates."))
    return replace(parts, notes=parts.notes + notes)


def _joined(
    noun: str, ours: list[str], our_index: Ints, theirs: list[str], their_index: Ints, notes: list[Note]
) -> tuple[list[str], Ints]:
    """Return the ids of both sets, the training ones first, and every rating's place among them."""
    theirs = with_known_spelling(theirs, ours, noun, notes)
    ids = list(dict.fromkeys(ours + theirs))
    if len(ids) == len(ours) + len(theirs):
        examples = [", ".join(map(quoted, each[:3])) for each in (ours, theirs)]
        raise InputError(
            f"The two sets have no {noun} in common. The training ratings have {examples[0]} and the held-out ones "
            f"have {examples[1]}. Use the same ids in both, and check which column is which."
        )
    return ids, np.concatenate((our_index, pd.Index(ids).get_indexer(theirs)[their_index]))


def _scale(train: Ratings, test: Ratings, threshold: float | None) -> Scale:
    """Return the scale of the training ratings, which are the more, made wide enough for the held-out ones."""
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
    """One set may hold stars and the other likes or counts, which are relevant from their lowest value."""
    ours, theirs = train.scale, test.scale
    if (test.values == 1).all() and ours.threshold > 1:
        evidence = f"Every held-out rating is 1, but training ratings are relevant from {ours.threshold:g}."
        raise ask(evidence, "Is every held-out item relevant?", choice("Yes, they are likes", threshold=1))
    if ours.relevant_from is not None and theirs.relevant_from is None and not theirs.is_in_doubt:
        raise ask(
            "The training set seems to hold likes or counts, and the held-out set ratings.",
            "Which held-out items are relevant?",
            choice(f"Those rated {theirs.threshold:g} or more", threshold=theirs.threshold),
            choice(f"Those with {ours.threshold:g} or more", threshold=ours.threshold),
        )


def _times(train: Ratings, test: Ratings) -> Floats | None:
    return None if train.times is None or test.times is None else np.concatenate((train.times, test.times))


def _refuse_a_leak(both: Ratings) -> None:
    is_repeat = pd.Index(both.user_index * len(both.items) + both.item_index).duplicated()
    if is_repeat.any():
        first = int(is_repeat.argmax())
        pair = f"user {quoted(both.users[both.user_index[first]])}, item {quoted(both.items[both.item_index[first]])}"
        raise InputError(
            f"The training ratings also hold {counted(int(is_repeat.sum()), 'held-out rating')} (first: {pair}), "
            "so a model would have seen the answers. Remove those from the training ratings."
        )
