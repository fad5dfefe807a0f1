"""Every metric for predictions that were made elsewhere."""

import os
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data import Predictions, Ratings, Scale
from recsys_core.data.reading import File, Options, read_predictions, read_truth
from recsys_core.evaluation.engine import Matched, Truth
from recsys_core.evaluation.libraries import LIBRARIES, conventions_for
from recsys_core.evaluation.printed import Printed
from recsys_core.messages import InputError, Level, Note, check_number, counted, shown
from recsys_core.metrics import REPORTED
from recsys_core.metrics.base import Conventions, Metric, Needs, Pairs

Table: TypeAlias = pd.DataFrame | str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class Evaluation(Printed):
    mean: dict[str, float]  # NaN for a metric that is undefined or does not apply
    per_user: pd.DataFrame  # indexed by user, with a column for each metric
    notes: list[Note]

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame([self.mean], ["mean"])


def evaluate(
    truth: Table | Ratings,
    predictions: Table,
    *,
    k: int | None = 10,
    like: str | None = None,
    threshold: float | None = None,
    gain: str | None = None,
    discount: str | None = None,
    ties: str | None = None,
    max_rating: float | None = None,
) -> Evaluation:
    """Scores predictions (user, item, score) against held-out ratings (user, item, rating), each a frame or a path.

    `k=None` takes whole lists. A convention left at None follows `like` ("trec_eval", "sklearn", "ranx" or
    "lenskit"), else the ratings' scale and the defaults of `metrics`. docs/conventions.md lists them.
    """
    if isinstance(truth, pd.DataFrame):
        truth = Ratings.from_frame(truth)
    elif not isinstance(truth, Ratings):
        truth = read_truth(File.at(truth), Options())
    if not truth.user_counts.all():  # as in the held-out part of a split
        truth = truth.of_users(np.flatnonzero(truth.user_counts))
    if max_rating is not None and truth.scale not in (Scale(), Scale(0, 1)) and truth.scale.relevant_from is None:
        check_number("max_rating", max_rating)
        truth = truth.on_scale(Scale(truth.scale.low, max_rating))  # the top was only a guess
    given = Submission(truth, predictions_from(predictions))
    chosen = {"threshold": threshold, "gain": gain, "discount": discount, "ties": ties, "max_rating": max_rating}
    result = given.score(REPORTED, conventions_for(truth, k, like, **chosen), given.ranks_only)
    notes = given.notes + result.notes
    if library := LIBRARIES.get(like or ""):
        checked = f"Checked against {library.title}: {', '.join(library.checked)}."
        notes.append(Note(f"{checked} The rest only borrow its conventions."))
    return replace(result, notes=notes)


def predictions_from(table: Table) -> Predictions:
    is_frame = isinstance(table, pd.DataFrame)
    return Predictions.from_frame(table) if is_frame else read_predictions(File.at(table), Options())


class Submission:
    """Predictions joined to held-out ratings by their ids. `notes` say how the two were read and joined."""

    def __init__(self, truth: Ratings, predictions: Predictions) -> None:
        predictions.check()
        sides = {"Ratings": truth.notes, "Predictions": predictions.notes}
        self.notes = [Note(f"{side}: {note}", note.level) for side, notes in sides.items() for note in notes]
        user, item = indices("user", truth.users, predictions.user), indices("item", truth.items, predictions.item)
        known = user >= 0
        if strangers := len(np.unique(predictions.user.codes[~known])):
            self.notes.append(Note(f"{counted(strangers, 'user')} with predictions but no ratings: left out."))
        user, score, listed = user[known], predictions.score[known], predictions.item[known]
        found = Truth(truth).find(user, item[known])
        self.pairs = Pairs(len(truth.users), user[found >= 0], truth.values[found[found >= 0]], score[found >= 0])
        self.matched = Matched(truth, user, listed.codes, score, found, listed.categories.tolist(), self.pairs)
        self.ranks_only = predictions.ranks_only

    @property
    def scores_look_like_ratings(self) -> bool:
        actual = self.pairs.rating
        return bool(len(actual)) and actual.min() - 0.5 <= np.median(self.pairs.predicted) <= actual.max() + 0.5

    def score(self, metrics: Collection[Metric], rules: Conventions, ranks_only: bool) -> Evaluation:
        matched = replace(self.matched, pairs=None) if ranks_only else self.matched
        scores, notes = matched.report(metrics, rules)
        keys = [metric.key for metric in metrics if metric.needs is not Needs.CATALOGUE]
        values = {key: scores[key].per_user if key in scores else np.nan for key in keys}
        return Evaluation(
            {key: scores[key].mean if key in scores else np.nan for key in keys},
            pd.DataFrame(values, index=pd.Index(matched.truth.users, name="user")),
            notes + self._gaps(rules) + matched.grading_notes(rules) + self._doubts(ranks_only),
        )

    def _gaps(self, rules: Conventions) -> list[Note]:
        matched, pairs = self.matched, len(self.pairs.rating)
        fate = "left out" if rules.skip_unpredicted else "scored 0 on the ranking metrics"
        gaps = (
            (int((matched.lengths == 0).sum()), "user", f"no predictions: {fate}"),
            (len(matched.score) - pairs, "predicted item", "no rating: not relevant, and left out of MAE and RMSE"),
            (len(matched.truth) - pairs, "rated item", "no prediction: still in the ideal list and among the relevant"),
        )
        return [Note(f"{counted(count, noun)} with {lack}.") for count, noun, lack in gaps if count]

    def _doubts(self, ranks_only: bool) -> list[Note]:
        pairs, doubts = self.pairs, []
        if len(pairs.rating) > 2 and np.array_equal(pairs.rating, pairs.predicted):
            doubts.append("Every prediction equals its rating. Check that the two come from different columns.")
        if not ranks_only and len(pairs.rating) and not self.scores_look_like_ratings:
            doubts.append("The scores are not on the ratings' scale. If they only rank, MAE and RMSE mean nothing.")
        only_ranks = [Note("The predictions only rank, so there is no MAE or RMSE.")] if ranks_only else []
        return [Note(doubt, Level.WARNING) for doubt in doubts] + only_ranks


def indices(noun: str, ids: list[str], predicted: pd.Categorical) -> Ints:
    """-1 for an id that the ratings lack."""
    known, names = pd.Index(ids, dtype=object), predicted.categories
    of_name = known.get_indexer(names)
    # Our downloads put an apostrophe before an id that a spreadsheet would run as a formula.
    for place in np.flatnonzero((of_name < 0) & names.str.match(r"'\s*[=+@-]")):
        if (plain := names[place][1:]) in known and plain not in names:
            of_name[place] = known.get_loc(plain)
    found: Ints = of_name[predicted.codes]
    if (found < 0).all():
        ours, theirs = (", ".join(map(shown, some[:3])) for some in (ids, list(dict.fromkeys(predicted[:200]))))
        raise InputError(
            f"The two tables have no {noun} in common. The ratings have {ours} and the predictions have {theirs}. "
            "Use the same ids in both, and check which column is which."
        )
    return found
