"""Predictions joined to held-out ratings by their ids, and every metric that they allow."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_core.data import Predictions, Ratings
from recsys_core.data.predictions import look_like_ratings
from recsys_core.evaluation.candidates import WHOLE_CATALOGUE
from recsys_core.evaluation.engine import MatchedLists, Truth, paired
from recsys_core.evaluation.printed import Printed
from recsys_core.messages import Level, Note, counted
from recsys_core.metrics.base import Conventions, Metric
from recsys_core.reading.predictions.matching import indices, with_ids_of

FEW_UNSCORED = 0.05  # of the held-out ratings


@dataclass(frozen=True, repr=False)
class Evaluation(Printed):
    mean: dict[str, float]  # NaN for a metric that is undefined or does not apply
    per_user: pd.DataFrame  # indexed by user, with a column for each metric
    notes: list[Note]

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame([self.mean], ["mean"])


class Submission:
    """`notes` say how the two tables were read and joined."""

    def __init__(self, truth: Ratings, predictions: Predictions) -> None:
        self.predictions = predictions = with_ids_of(truth, predictions)
        sides = {"Ratings": truth.notes, "Predictions": predictions.notes}
        self.notes = [Note(f"{side}: {note}", note.level) for side, notes in sides.items() for note in notes]
        user = indices("user", truth.users, predictions.user)
        item = indices("item", truth.items, predictions.item)
        known = user >= 0
        self._strangers = len(np.unique(predictions.user.codes[~known]))
        user, score, listed = user[known], predictions.score[known], predictions.item[known]
        found = Truth(truth).find(user, item[known])
        self.pairs = paired(truth, user, score, found)
        self.matched = MatchedLists(truth, user, listed.codes, score, found, listed.categories.tolist(), self.pairs)
        self.usual_ties = "average"
        if predictions.is_settled and self.matched.has_ties:
            self.usual_ties = "input"
            self.notes.append(Note("Predictions: Their ranks settle equal scores, unless you set a rule for ties."))

    @cached_property
    def are_ratings(self) -> bool:
        """Return whether the scores predict ratings, and so have an MAE and an RMSE."""
        if self.predictions.are_ratings is not None:
            return self.predictions.are_ratings
        return bool(len(self.pairs.rating)) and look_like_ratings(self.pairs.predicted, self.matched.truth)

    @cached_property
    def ranks_all_candidates(self) -> bool:
        """Return whether the candidates are known: the rated items alone, or the whole catalogue."""
        matched, truth = self.matched, self.matched.truth
        has_list = matched.lengths > 0
        unscored = 1 - len(self.pairs.rating) / truth.user_counts[has_list].sum()
        if unscored > FEW_UNSCORED:
            return False
        catalogue = len({*truth.items, *matched.ids})
        return bool((matched.found >= 0).all() or len(matched.score) >= WHOLE_CATALOGUE * catalogue * has_list.sum())

    def score(self, metrics: Collection[Metric], conventions: Conventions, are_ratings: bool) -> Evaluation:
        matched = self.matched if are_ratings else replace(self.matched, pairs=None)
        allowed = [metric for metric in metrics if metric.key != "auc" or self.ranks_all_candidates]
        scores, notes = matched.report(allowed, conventions)
        keys = [metric.key for metric in metrics]
        values = {key: scores[key].per_user if key in scores else np.nan for key in keys}
        notes = self._gaps(conventions) + notes + matched.grading_notes(conventions)
        notes += self._on_errors(are_ratings) + self._on_candidates() + self._on_auc()
        return Evaluation(
            {key: scores[key].mean if key in scores else np.nan for key in keys},
            pd.DataFrame(values, index=pd.Index(matched.truth.users, name="user")),
            notes,
        )

    def _gaps(self, conventions: Conventions) -> list[Note]:
        matched, pairs = self.matched, len(self.pairs.rating)
        fate = "left out" if conventions.skip_unpredicted else "scored 0 on the ranking metrics"
        gaps = (
            (int((matched.lengths == 0).sum()), "user", f"no predictions: {fate}"),
            (self._strangers, "user", "predictions but no ratings: left out"),
            (len(matched.score) - pairs, "predicted item", "no rating: not relevant, and left out of MAE and RMSE"),
            (len(matched.truth) - pairs, "rated item", "no prediction: still in the ideal list and among the relevant"),
        )
        return [Note(f"{counted(count, noun)} with {lack}.") for count, noun, lack in gaps if count]

    def _on_errors(self, are_ratings: bool) -> list[Note]:
        pairs = self.pairs
        if len(pairs.rating) > 2 and np.array_equal(pairs.rating, pairs.predicted):
            return [Note("Every prediction equals its rating.", Level.WARNING)]
        if are_ratings:
            return self._on_clipping()
        if self.predictions.are_ratings is False or self.are_ratings or not len(pairs.rating):
            return [Note("The predictions only rank, so there is no MAE or RMSE.")]
        ours, theirs = (f"{each.min():.3g} to {each.max():.3g}" for each in (pairs.predicted, pairs.rating))
        why = f"The scores run from {ours} and their ratings from {theirs}, so the scores are not predicted ratings"
        return [Note(f"{why}. There is no MAE or RMSE.")]

    def _on_clipping(self) -> list[Note]:
        scale, predicted = self.matched.truth.scale, self.pairs.predicted
        if outside := int(np.sum((predicted < scale.low) | (predicted > scale.high))):
            fact = f"{counted(outside, 'prediction')} outside the scale of {scale}: not clipped for MAE and RMSE"
            return [Note(f"{fact}. Compare clips them, and so gives smaller errors.")]
        return []

    def _on_auc(self) -> list[Note]:
        if not self.ranks_all_candidates:
            why = "AUC is left out. It compares each relevant item with all other candidates, and these lists hold only"
            return [Note(f"{why} some of them. For an AUC, score every item for each user.")]
        return [Note("AUC is taken among the items that were scored for each user.")]

    def _on_candidates(self) -> list[Note]:
        if not (self.matched.found >= 0).all():
            return []
        fact = "Every predicted item has a rating, so no item had to be found in the whole catalogue"
        return [Note(f"{fact}. Ranking metrics are usually much higher this way than with unrated items in the lists.")]
