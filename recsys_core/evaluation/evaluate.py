"""Every metric for predictions that were made elsewhere."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.arrays import Ints
from recsys_core.data import Predictions, Ratings, Scale
from recsys_core.data.reading import Options
from recsys_core.data.sources import OWN, SHARED, Sent, Source, check_switches, opened, respelling, respelt
from recsys_core.evaluation.engine import Matched, Truth, paired
from recsys_core.evaluation.libraries import LIBRARIES, conventions_for
from recsys_core.evaluation.printed import Printed
from recsys_core.messages import InputError, Level, Note, check_number, counted, shown
from recsys_core.metrics import REPORTED
from recsys_core.metrics.base import Conventions, Metric, Needs

# What `evaluate` calls a switch that both tables have, when it is meant for the held-out ratings.
OF_TRUTH = {name: f"truth_{name}" for name in SHARED if name != "unseen"}


@dataclass(frozen=True, repr=False)
class Evaluation(Printed):
    mean: dict[str, float]  # NaN for a metric that is undefined or does not apply
    per_user: pd.DataFrame  # indexed by user, with a column for each metric
    notes: list[Note]

    def _table(self) -> pd.DataFrame:
        return pd.DataFrame([self.mean], ["mean"])


def evaluate(
    truth: Source | Ratings,
    predictions: Source,
    *,
    k: int | None = 10,
    like: str | None = None,
    threshold: float | None = None,
    gain: str | None = None,
    discount: str | None = None,
    ties: str | None = None,
    max_rating: float | None = None,
    **switches: Any,
) -> Evaluation:
    """Scores predictions (user, item, score) against held-out ratings (user, item, rating), each a frame or a path.

    `k=None` takes whole lists. A convention left at None follows `like` ("trec_eval", "sklearn", "ranx" or
    "lenskit"), else the ratings' scale and the defaults of `metrics`. docs/conventions.md lists them.

    `switches` settle how the tables are read, as docs/files.md explains. One that either table could take is for the
    predictions, and with "truth_" before it for the held-out ratings.
    """
    check_switches(switches, (*SHARED, *OWN["score"], *OWN["rating"], *OF_TRUTH.values()))
    if max_rating is not None:
        check_number("max_rating", max_rating)
    if not isinstance(truth, Ratings):
        is_one_table = truth is predictions or (isinstance(truth, str | PathLike) and str(truth) == str(predictions))
        truth = _truth(truth, switches, is_one_table, max_rating or 0)
    elif unused := sorted(switches.keys() - {*SHARED, *OWN["score"]}):
        raise InputError(f"The held-out ratings have been read already. Give {unused[0]} to read_ratings instead.")
    if not truth.user_counts.all():  # as in the held-out part of a split
        truth = truth.of_users(np.flatnonzero(truth.user_counts))
    if max_rating is not None and truth.scale not in (Scale(), Scale(0, 1)) and not truth.scale.is_trec:
        truth = truth.on_scale(Scale(truth.scale.low, max_rating))  # the top was only a guess
    options = Options(**{name: switches[name] for name in (*SHARED, *OWN["score"]) if name in switches})
    listed = predictions_from(predictions, options)
    given = Submission(truth, listed)
    chosen = {"threshold": threshold, "gain": gain, "discount": discount, "ties": ties, "max_rating": max_rating}
    chosen["ties"] = ties or (None if like else given.usual_ties)
    result = given.score(REPORTED, conventions_for(truth, k, like, **chosen), given.ranks_only)
    notes = given.notes + result.notes
    if library := LIBRARIES.get(like or ""):
        checked = f"Checked against {library.title}: {', '.join(library.checked)}."
        notes.append(Note(f"{checked} The rest only borrow its conventions."))
    return replace(result, notes=notes)


def _truth(source: Source, switches: dict[str, Any], is_one_table: bool, highest: float) -> Ratings:
    shared = [name for name in SHARED if name == "unseen" or (is_one_table and name != "member")]
    own = {name: switches[name] for name in (*OWN["rating"], *shared) if name in switches}
    own |= {name: switches[spelt] for name, spelt in OF_TRUTH.items() if spelt in switches}
    with respelling(OF_TRUTH), opened(source, Options(**own), "held-out ratings") as reading:
        truth = Ratings.read(reading, highest=highest)
    return replace(truth, notes=[respelt(note, OF_TRUTH) for note in truth.notes])


def predictions_from(source: Source | Sent, options: Options | None = None) -> Predictions:
    """Without `options` the caller has no switches, so no message recommends one."""
    names: dict[str, str] | None = {} if options else None
    with respelling(names), opened(source, options or Options(), "predictions") as reading:
        found = Predictions.read(reading)
    return replace(found, notes=[respelt(note, names) for note in found.notes])


class Submission:
    """Predictions joined to held-out ratings by their ids. `notes` say how the two were read and joined."""

    def __init__(self, truth: Ratings, predictions: Predictions) -> None:
        sides = {"Ratings": truth.notes, "Predictions": predictions.notes}
        self.notes = [Note(f"{side}: {note}", note.level) for side, notes in sides.items() for note in notes]
        user, item = indices("user", truth.users, predictions.user), indices("item", truth.items, predictions.item)
        known = user >= 0
        if strangers := len(np.unique(predictions.user.codes[~known])):
            self.notes.append(Note(f"{counted(strangers, 'user')} with predictions but no ratings: left out."))
        user, score, listed = user[known], predictions.score[known], predictions.item[known]
        found = Truth(truth).find(user, item[known])
        self.pairs = paired(truth, user, score, found)
        self.matched = Matched(truth, user, listed.codes, score, found, listed.categories.tolist(), self.pairs)
        self.ranks_only, self.usual_ties = predictions.ranks_only, "average"
        if predictions.is_settled and self.matched.has_ties:
            self.usual_ties = "input"
            self.notes.append(Note("Predictions: Their ranks settle equal scores, unless you set a rule for ties."))

    @property
    def scores_look_like_ratings(self) -> bool:
        return bool(len(self.pairs.rating)) and self.matched.truth.resembles(self.pairs.predicted)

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
        if ranks_only and not self.ranks_only and len(pairs.rating) and not self.scores_look_like_ratings:
            ours, theirs = (f"{each.min():.3g} to {each.max():.3g}" for each in (pairs.predicted, pairs.rating))
            why = f"The scores run from {ours} and their ratings from {theirs}, so the scores are taken only to rank"
            only_ranks = [Note(f"{why}, and there is no MAE or RMSE.")]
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
