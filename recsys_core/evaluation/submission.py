"""Scoring a table of predictions that was made elsewhere, against a table of held-out ratings (the truth).

The two tables are joined by their user and item ids. They seldom fit each other exactly, so the result comes with
notes on all that did not fit, and on the metrics that these predictions cannot have.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats
from recsys_core.data import Predictions, Ratings
from recsys_core.data.predictions import look_like_ratings
from recsys_core.evaluation.candidates import WHOLE_CATALOGUE
from recsys_core.evaluation.engine import NOT_FOUND, MatchedLists, RatingLookup, rated_pairs
from recsys_core.evaluation.printed import PrintedResult
from recsys_core.messages import Level, Note, counted
from recsys_core.metrics.base import Conventions, Metric
from recsys_core.reading.predictions.matching import indices, with_ids_of

FEW_UNSCORED = 0.05  # the share of the held-out ratings that a whole ranking may lack
EXACT_BY_LUCK = 2  # up to this many predictions may all equal their ratings by luck, so they get no warning


@dataclass(frozen=True, repr=False)
class Evaluation(PrintedResult):
    """What `evaluate` returns."""

    mean: dict[str, float]  # by the metric's key. NaN for a metric that is undefined or does not apply
    per_user: pd.DataFrame  # indexed by user, with a column for each metric
    notes: list[Note]

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame([self.mean], index=["mean"])


class Submission:
    """Predictions joined to held-out ratings, ready to be scored. `notes` say how the two were read and joined."""

    def __init__(self, truth: Ratings, predictions: Predictions) -> None:
        predictions = with_ids_of(truth, predictions)  # so that both name the users and the items in the same way
        self.predictions = predictions
        self.notes = [Note(f"Ratings: {note}", note.level) for note in truth.notes]
        self.notes += [Note(f"Predictions: {note}", note.level) for note in predictions.notes]

        # For each prediction, the index of its user and of its item in the truth, or NOT_FOUND.
        # `predictions.user` and `predictions.item` are pandas Categoricals: `categories` lists each different id
        # once, and `codes` has each row's index in that list.
        user = indices("user", truth.users, predictions.user)
        item = indices("item", truth.items, predictions.item)
        # Users without held-out ratings are left out. Items without them stay in the lists, as not relevant.
        is_known_user = user != NOT_FOUND
        self._unknown_user_count = len(np.unique(predictions.user.codes[~is_known_user]))
        user = user[is_known_user]
        score = predictions.score[is_known_user]
        listed_items = predictions.item[is_known_user]
        rating_index = RatingLookup(truth).find(user, item[is_known_user])

        self.pairs = rated_pairs(truth, user, score, rating_index)
        item_ids = listed_items.categories.tolist()
        self.matched = MatchedLists(truth, user, listed_items.codes, score, rating_index, item_ids, self.pairs)

        self.usual_ties = "average"  # the rule for ties, unless the caller sets another
        if predictions.is_settled and self.matched.has_ties:  # settled: tied rows are already in rank order
            self.usual_ties = "input"
            sentence = "Items with equal scores are ordered by their given ranks, unless you choose a rule for ties."
            self.notes.append(Note(f"Predictions: {sentence}"))

    @property
    def _pair_count(self) -> int:
        """How many predictions have a held-out rating."""
        return len(self.pairs.rating)

    @cached_property
    def are_ratings(self) -> bool:
        """Whether the scores predict ratings, and so have an MAE and an RMSE. Unless we were told, it is a guess."""
        if self.predictions.are_ratings is not None:
            return self.predictions.are_ratings
        return self._pair_count > 0 and look_like_ratings(self.pairs.predicted, self.matched.truth)

    @cached_property
    def ranks_all_candidates(self) -> bool:
        """Whether the lists are whole rankings, which AUC needs, and not top lists.

        They must score nearly all held-out items of their users. They must also hold either no other item, or most of
        the catalogue (the share WHOLE_CATALOGUE).
        """
        matched = self.matched
        has_list = matched.lengths > 0
        unscored_share = 1 - self._pair_count / matched.truth.user_counts[has_list].sum()
        if unscored_share > FEW_UNSCORED:
            return False
        if matched.is_rated.all():
            return True
        catalogue_size = len(set(matched.truth.items) | set(matched.item_ids))
        return bool(len(matched.score) >= WHOLE_CATALOGUE * catalogue_size * has_list.sum())

    def score(self, metrics: Collection[Metric], conventions: Conventions, are_ratings: bool) -> Evaluation:
        """Return the value of every metric. `are_ratings` says whether to take the scores as predicted ratings."""
        matched = self.matched if are_ratings else replace(self.matched, pairs=None)
        allowed = [metric for metric in metrics if metric.key != "auc" or self.ranks_all_candidates]
        scores, left_out_notes = matched.report(allowed, conventions)

        means = {metric.key: np.nan for metric in metrics}
        per_user: dict[str, Floats | float] = dict(means)  # a metric that stays NaN becomes a whole column of NaN
        for key in scores:
            means[key] = scores[key].mean
            per_user[key] = scores[key].per_user

        notes = [
            *self._notes_on_unmatched(conventions),
            *left_out_notes,
            *matched.grading_notes(conventions),
            *self._notes_on_errors(are_ratings),
            *self._notes_on_candidates(),
            self._note_on_auc(),
        ]
        users = pd.Index(matched.truth.users, name="user")
        return Evaluation(means, pd.DataFrame(per_user, index=users), notes)

    def _notes_on_unmatched(self, conventions: Conventions) -> list[Note]:
        """Return notes on the users and items that are in only one of the two tables."""
        users_without_list = int((self.matched.lengths == 0).sum())
        unrated_predictions = len(self.matched.score) - self._pair_count
        unpredicted_ratings = len(self.matched.truth) - self._pair_count

        sentences = []
        if users_without_list:
            treatment = "is left out" if conventions.skip_unpredicted else "gets 0 on the ranking metrics"
            users = counted(users_without_list, "user")
            sentences.append(f"There are no predictions for {users}. Such a user {treatment}.")
        if self._unknown_user_count:
            users = counted(self._unknown_user_count, "user")
            sentences.append(f"There are predictions but no test ratings for {users}. Such a user is left out.")
        if unrated_predictions:
            items = counted(unrated_predictions, "predicted item")
            sentences.append(
                f"There is no test rating for {items}. Such an item is not relevant, and is left out of MAE and RMSE."
            )
        if unpredicted_ratings:
            items = counted(unpredicted_ratings, "rated item")
            sentences.append(
                f"There is no prediction for {items}. Such an item is still in the ideal list, "
                "and still counts as relevant if its rating reaches the threshold."
            )
        return [Note(sentence) for sentence in sentences]

    def _notes_on_errors(self, are_ratings: bool) -> list[Note]:
        """Return at most one note on MAE and RMSE.

        It says that the predictions copy the ratings, that some are outside the scale, or why there is no MAE or RMSE.
        """
        pairs = self.pairs
        if self._pair_count > EXACT_BY_LUCK and np.array_equal(pairs.rating, pairs.predicted):
            return [Note("Every prediction equals its rating.", Level.WARNING)]
        if are_ratings:
            return self._notes_on_clipping()

        was_guessed = self.predictions.are_ratings is None and self._pair_count > 0
        if was_guessed and not self.are_ratings:
            sentences = (
                f"The scores run from {_range_of(pairs.predicted)} and their ratings from {_range_of(pairs.rating)}, "
                "so the scores are not predicted ratings. There is no MAE or RMSE."
            )
            return [Note(sentences)]
        return [Note("The predictions only rank the items. They are not ratings, so there is no MAE or RMSE.")]

    def _notes_on_clipping(self) -> list[Note]:
        """Return a note if some predicted ratings are outside the scale."""
        scale = self.matched.truth.scale
        predicted = self.pairs.predicted
        outside_count = int(np.sum((predicted < scale.low) | (predicted > scale.high)))
        if outside_count == 0:
            return []
        verb = "is" if outside_count == 1 else "are"
        sentences = (
            f"{counted(outside_count, 'prediction')} {verb} outside the scale of {scale}. "
            "Here, MAE and RMSE use each prediction as it is. The page Compare clips such a prediction, "
            "which means that it uses the nearest end of the scale, so it gives smaller errors."
        )
        return [Note(sentences)]

    def _notes_on_candidates(self) -> list[Note]:
        """Return a note if only rated items were ranked, which is a much easier test."""
        if not self.matched.is_rated.all():
            return []
        sentences = (
            "Every predicted item has a test rating, so the model did not have to find these items in the whole "
            "catalogue. Ranking metrics are usually much lower when the lists also contain unrated items."
        )
        return [Note(sentences)]

    def _note_on_auc(self) -> Note:
        """Return a note on which items AUC compares, or on why it is left out."""
        if self.ranks_all_candidates:
            return Note("AUC compares only the items that have a score for the user.")
        return Note(
            "AUC is left out. It compares each relevant item with all other candidates, but these lists contain only "
            "some of the candidates. To get an AUC, give a score for every item and every user."
        )


def _range_of(values: Floats) -> str:
    return f"{values.min():.3g} to {values.max():.3g}"
