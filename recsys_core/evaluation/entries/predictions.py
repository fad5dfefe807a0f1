"""Entering a table of predictions, which was made elsewhere, in a comparison.

The table is made to answer as a trained recommender would. So it is ranked by the very same code, and a model gets
the same scores whether it enters as an object or as a file.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints, offsets, places, rows_of
from recsys_core.data import Predictions
from recsys_core.evaluation.engine import NOT_FOUND, RatingLookup
from recsys_core.evaluation.entries.fairness_checks import UnseenPredictions, check_for_ratings, unfair_reasons
from recsys_core.evaluation.entries.recommender import Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import Note, Steps, counted
from recsys_core.reading.predictions.matching import indices, with_ids_of


def submit(held: HeldOut, predictions: Predictions, depth: int, kinds: Sequence[str]) -> Steps[Entry]:
    """Return the predictions' entry, with each user's top `depth` items for each of these kinds of candidates."""
    predictions = with_ids_of(held.train, predictions)  # so that both name the users and the items in the same way
    # For each prediction, the index of its user and of its item in the training ratings, or NOT_FOUND.
    user = indices("user", held.train.users, predictions.user)
    item = indices("item", held.train.items, predictions.item)
    unseen = _unseen_predictions(held, predictions, user, item)

    are_ratings, notes = check_for_ratings(unseen, predictions.are_ratings)
    notes += _notes_on_unknown_ids("user", predictions.user, user)
    notes += _notes_on_unknown_ids("item", predictions.item, item)
    if unseen.training_item_count:
        notes.append(Note("Items that a user rated in training are left out of that user's list, as for every model."))
    notes += predictions.notes

    output = yield from held.ask(PredictionScorer(unseen, are_ratings), depth, kinds, with_places=True)
    return Entry(output, notes, unfair_reasons(unseen), unseen.missing_users)


def _notes_on_unknown_ids(noun: str, ids: pd.Categorical, index: Ints) -> list[Note]:
    """Return a note if some of the predictions' user or item ids were not found in the ratings."""
    # A Categorical stores each id as a number, its code. So counting the different codes counts the different ids.
    unknown_count = len(np.unique(ids.codes[index == NOT_FOUND]))
    if unknown_count == 0:
        return []
    unknown = counted(unknown_count, noun)
    return [Note(f"The predictions name {unknown} that the ratings do not contain. Those predictions are left out.")]


def _unseen_predictions(held: HeldOut, predictions: Predictions, train_user: Ints, item: Ints) -> UnseenPredictions:
    """Return the predictions that can be ranked: those for a scored user, of an item not rated in training.

    `train_user` and `item` hold each prediction's indices in the training ratings, or NOT_FOUND.
    """
    is_training_item = RatingLookup(held.train).find(train_user, item) != NOT_FOUND

    # Only some users are scored, and they have other indices in the held-out ratings than in the training ratings.
    # `get_indexer` gives each training user's index among the scored users, or NOT_FOUND.
    user_count = len(held.truth.users)
    index_among_scored = pd.Index(held.truth.users).get_indexer(held.train.users)
    user = np.where(train_user == NOT_FOUND, NOT_FOUND, index_among_scored[train_user])
    is_scored_user = user != NOT_FOUND
    is_unseen_item = (item != NOT_FOUND) & ~is_training_item

    rows = np.flatnonzero(is_scored_user & is_unseen_item)
    rows = rows[np.argsort(user[rows], kind="stable")]  # by user, and each user's rows stay in their order
    score = predictions.score[rows]
    if predictions.is_settled:
        # The rows are in rank order, even where scores are equal. To keep that order, lower each score by a tiny step
        # for each row above it in its list. That breaks the ties, and is too small to move MAE or RMSE.
        rows_above = places(user[rows], user_count)
        tiny_step = np.abs(np.spacing(score))  # the distance from each score to the next possible float
        score = score - rows_above * tiny_step

    return UnseenPredictions(
        held=held,
        user=user[rows],
        item=item[rows],
        score=score,
        rating_index=held.lookup.find(user[rows], item[rows]),
        missing_users=user_count - len(np.unique(user[is_scored_user])),
        training_item_count=int(np.sum(is_training_item & is_scored_user)),
    )


class PredictionScorer:
    """Answers as a trained recommender would, by looking its scores up in the predictions."""

    def __init__(self, predictions: UnseenPredictions, predicts_ratings: bool) -> None:
        self._predictions = predictions
        self._held = predictions.held
        self._user_start = offsets(predictions.user, len(self._held.truth.users))  # where each user's rows begin
        self.predicts_ratings = predicts_ratings  # read by `HeldOut.ask`, for MAE and RMSE

    def scores(self, users: Iterable[object]) -> Floats:
        """Return a row of scores for each user. An item without a prediction gets -inf, so it is never listed."""
        user_indices = self._held.truth.indices("user", users)
        # For each prediction of these users: its row in the result, and its row among all the predictions.
        score_rows, prediction_rows = rows_of(self._user_start, user_indices)
        scores = np.full((len(user_indices), len(self._held.train.items)), -np.inf)
        scores[score_rows, self._predictions.item[prediction_rows]] = self._predictions.score[prediction_rows]
        return scores
