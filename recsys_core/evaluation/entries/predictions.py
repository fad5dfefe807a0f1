"""Predictions that were made elsewhere enter a comparison, ranked just as a recommender's scores are."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, offsets, places, rows_of
from recsys_core.data import Predictions
from recsys_core.evaluation.engine import Truth
from recsys_core.evaluation.entries import fairness_checks
from recsys_core.evaluation.entries.fairness_checks import Listed
from recsys_core.evaluation.entries.recommender import Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import Note, Steps, counted
from recsys_core.reading.predictions.matching import indices, with_ids_of


def submit(held: HeldOut, predictions: Predictions, depth: int, kinds: Sequence[str]) -> Steps[Entry]:
    predictions = with_ids_of(held.train, predictions)
    listed, notes = _listed(held, predictions)
    are_ratings, why = fairness_checks.are_ratings(listed, predictions.are_ratings)
    output = yield from held.ask(Submitted(listed, are_ratings), depth, kinds, whole=True)
    if listed.passed_over:
        notes.append(Note("Its training items are passed over, as for every model."))
    return Entry(output, why + notes + predictions.notes, fairness_checks.unfair(listed), listed.absent)


def _listed(held: HeldOut, predictions: Predictions) -> tuple[Listed, list[Note]]:
    train, notes = held.train, []
    user, item = indices("user", train.users, predictions.user), indices("item", train.items, predictions.item)
    for noun, index, ids in (("user", user, predictions.user), ("item", item, predictions.item)):
        if strangers := len(np.unique(ids.codes[index < 0])):
            notes.append(Note(f"It names {counted(strangers, noun)} that the ratings lack: left out."))
    is_trained = Truth(train).find(user, item) >= 0
    user = np.where(user >= 0, pd.Index(held.truth.users).get_indexer(train.users)[user], -1)  # among those scored
    absent = len(held.truth.users) - len(np.unique(user[user >= 0]))
    rows = np.flatnonzero((user >= 0) & (item >= 0) & ~is_trained)
    rows = rows[np.argsort(user[rows], kind="stable")]
    found, passed_over = held.lookup.find(user[rows], item[rows]), int(np.sum(is_trained & (user >= 0)))
    score = predictions.score[rows]
    if predictions.is_settled:  # each falls by the least that a float can, which settles ties and moves no error
        score = score - places(user[rows], len(held.truth.users)) * np.abs(np.spacing(score))
    return Listed(held, user[rows], item[rows], score, found, absent, passed_over), notes


class Submitted:
    """Answers as a trained recommender would. An item without a prediction is never listed."""

    def __init__(self, listed: Listed, predicts_ratings: bool) -> None:
        self._listed, self.predicts_ratings = listed, predicts_ratings
        self._start = offsets(listed.user, len(listed.held.truth.users))

    def scores(self, users: Iterable[object]) -> Floats:
        listed = self._listed
        asked = listed.held.truth.indices("user", users)
        row, theirs = rows_of(self._start, asked)
        scores = np.full((len(asked), len(listed.held.train.items)), -np.inf)
        scores[row, listed.item[theirs]] = listed.score[theirs]
        return scores
