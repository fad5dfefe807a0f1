"""Predictions that were made elsewhere enter a comparison, ranked just as a recommender's scores are.

Nobody saw them being made, so they are searched for signs that they answer another question than the others do.
"""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints, offsets, places
from recsys_core.data import Predictions
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.engine import Truth
from recsys_core.evaluation.entries import RATINGS, Entry
from recsys_core.evaluation.evaluate import indices
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import Level, Note, Steps, counted


def submit(held: HeldOut, predictions: Predictions, depth: int, kinds: Sequence[str]) -> Steps[Entry]:
    predictions.check()
    given = Submitted(held, predictions)
    output = yield from held.ask(given, depth, kinds)
    return Entry(output, given.notes, given.unfair, given.absent, given.training_pairs > 0)


class Submitted:
    """A row for each prediction that could be listed, by user. An item without one is never listed."""

    def __init__(self, held: HeldOut, predictions: Predictions) -> None:
        self._train, self._truth = train, truth = held.train, held.truth
        self.notes = [note for note in predictions.notes if note.level is Level.WARNING or "rank" in note]
        self.unfair: dict[str, list[str]] = {kind: [] for kind in (*KINDS, RATINGS)}

        user, item = indices("user", train.users, predictions.user), indices("item", train.items, predictions.item)
        for noun, index, ids in (("user", user, predictions.user), ("item", item, predictions.item)):
            if strangers := len(np.unique(ids.codes[index < 0])):
                self.notes.append(Note(f"It names {counted(strangers, noun)} that the ratings lack: left out."))
        known = (user >= 0) & (item >= 0)
        trained = known & (Truth(train).find(user, item) >= 0)
        user = np.where(known, pd.Index(truth.users).get_indexer(train.users)[user], -1)  # among those scored
        self.training_pairs = int(np.sum(trained & (user >= 0)))
        if self.training_pairs:
            pairs = counted(self.training_pairs, "training item")
            self.notes.append(Note(f"It has scores for {pairs}. They are passed over, as for every model."))
        self.absent = len(truth.users) - len(np.unique(user[user >= 0]))
        if self.absent:
            who = f"{self.absent:,} of the {counted(len(truth.users), 'user')}"
            self._doubt(KINDS, f"Users are missing: it has nothing for {who}, who score 0. Give every user a list.")

        rows = np.flatnonzero((user >= 0) & ~trained)
        rows = rows[np.argsort(user[rows], kind="stable")]
        self._user, self._item, self._score = user[rows], item[rows], predictions.score[rows]
        self._start = offsets(self._user, len(truth.users))
        found = Truth(truth).find(self._user, self._item)
        self._check_choice_of_items(found >= 0, held.candidates("unseen"))
        self.predicts_ratings = not predictions.ranks_only and self._are_ratings(found)

    def scores(self, users: Iterable[object]) -> Floats:
        asked = self._truth.indices("user", users)
        row = np.repeat(np.arange(len(asked)), np.diff(self._start)[asked])
        theirs = self._start[asked][row] + places(row, len(asked))
        scores = np.full((len(asked), len(self._train.items)), -np.inf)
        scores[row, self._item[theirs]] = self._score[theirs]
        return scores

    def _doubt(self, kinds: Iterable[str], reason: str) -> None:
        for kind in kinds:
            self.unfair[kind].append(reason)

    def _check_choice_of_items(self, is_held_out: Flags, unseen: Ints) -> None:
        """Scores for the held-out items and few others mean that the answers were used to choose what to score."""
        present = np.diff(self._start) > 0
        hits, scored = is_held_out.sum(), len(is_held_out)
        wanted, possible = self._truth.user_counts[present].sum(), unseen[present].sum()
        fix = f'Rank every unseen item, or set the candidates to "{KINDS["held-out"]}".'
        why = f"so it never had to find them in the catalogue. {fix}"
        if hits >= max(0.8 * wanted, 0.99 * scored) and scored < possible:
            self._doubt(("unseen", "sampled"), f"It scores the held-out items alone, {why}")
        elif hits >= 0.99 * wanted and scored < possible / 4:
            if self._share_at_the_bottom(is_held_out) < 0.15:
                self._doubt(("unseen", "sampled"), f"It scores the held-out items and a sample of others, {why}")
            else:
                self._doubt(
                    ("sampled",), "It scores every held-out item, but few of the sampled ones. Choose other candidates."
                )

    def _share_at_the_bottom(self, is_held_out: Flags) -> float:
        """Held-out items that were added to an honest top list, for MAE and RMSE, mostly score below all of it."""
        lowest = np.full(len(self._truth.users), np.inf)
        np.minimum.at(lowest, self._user[~is_held_out], self._score[~is_held_out])
        return float(np.mean((self._score < lowest[self._user])[is_held_out]))

    def _are_ratings(self, found: Ints) -> bool:
        predicted, actual, known = self._score[found >= 0], self._truth.values[found[found >= 0]], self._train.values
        if len(predicted) < len(self._truth) / 2 or not abs(np.median(predicted) - known.mean()) < known.std():
            return False
        if len(actual) > 2 and np.array_equal(predicted, actual) and actual.std():
            self._doubt(
                self.unfair, "Every score equals the held-out rating. Give a model's predictions, not the answers."
            )
        if lacking := len(self._truth) - len(predicted):
            self.notes.append(
                Note(f"It gets no MAE or RMSE: there is no score for {counted(lacking, 'held-out rating')}.")
            )
        else:
            self.notes.append(Note("Its scores look like ratings, so it gets an MAE and an RMSE."))
        return not lacking
