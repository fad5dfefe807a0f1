"""Every metric for many users."""

import os
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from recsys_core.errors import InputError, check_choice, check_number, counted
from recsys_core.evaluation.matching import ERRORS, Matched
from recsys_core.evaluation.recipes import LIBRARIES, RANKING, Recipe
from recsys_core.predictions import Predictions
from recsys_core.ratings import Ratings
from recsys_core.reading.archive import File
from recsys_core.reading.options import Options
from recsys_core.reading.predictions import read_predictions, read_truth
from recsys_core.scale import Scale

Table: TypeAlias = pd.DataFrame | str | os.PathLike[str]


@dataclass(frozen=True)
class Evaluation:
    mean: dict[str, float]  # NaN for a metric that is undefined or does not apply
    per_user: pd.DataFrame  # indexed by user, with a column for each metric
    notes: list[str]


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
    if max_rating is not None and truth.scale not in (Scale(), Scale(0, 1)) and truth.scale.relevant_from is None:
        check_number("max_rating", max_rating)
        truth = truth.on_scale(Scale(truth.scale.low, max_rating))  # the top was only a guess
    is_frame = isinstance(predictions, pd.DataFrame)
    matched = Matched(
        truth, Predictions.from_frame(predictions) if is_frame else read_predictions(File.at(predictions), Options())
    )
    chosen = {"threshold": threshold, "gain": gain, "discount": discount, "ties": ties, "max_rating": max_rating}
    return score(matched, recipe_for(truth, k, like, **chosen), like, matched.ranks_only)


def recipe_for(truth: Ratings, k: int | None, like: str | None = None, **chosen: Any) -> Recipe:
    check_choice("like", like, (None, *LIBRARIES))
    usual: dict[str, Any] = {"k": k, "threshold": truth.scale.threshold, "max_rating": truth.scale.high}
    library = LIBRARIES[like].conventions if like else {}
    recipe = Recipe(**usual | library | {name: value for name, value in chosen.items() if value is not None})
    if truth.values.max() > recipe.max_rating:
        raise InputError(f"The rating {truth.values.max():g} is above max_rating, {recipe.max_rating:g}. Raise it.")
    return recipe


def score(matched: Matched, recipe: Recipe, like: str | None, ranks_only: bool) -> Evaluation:
    users, notes = matched.truth.users, list(matched.notes)
    values, mean = {}, {}
    for metric in (*ERRORS, *RANKING):
        values[metric], mean[metric] = np.full(len(users), np.nan), np.nan
        if metric in ERRORS and ranks_only:
            continue
        try:
            raw = matched.raw(metric, recipe)
        except InputError as problem:
            if metric != "err":
                raise
            notes.append(f"ERR is left out. {problem}")
            continue
        values[metric] = matched.counted_as(raw, metric, recipe)
        mean[metric] = matched.mean(metric, recipe, values[metric])
        if metric in ("ndcg", "recall") and (undefined := int(np.isnan(raw).sum())):
            lack, names = (
                ("no gain in any rating", "NDCG") if metric == "ndcg" else ("nothing relevant", "recall and MAP")
            )
            fate = "scored 0 on" if recipe.undefined_as_zero else "left out of"
            notes.append(f"{counted(undefined, 'user')} with {lack}: {fate} {names}.")
    notes += _coverage_notes(matched, recipe, ranks_only)
    if like:
        library = LIBRARIES[like]
        notes.append(
            f"Checked against {library.title}: {', '.join(library.checked)}. The rest only borrow its conventions."
        )
    return Evaluation(mean, pd.DataFrame(values, index=pd.Index(users, name="user")), notes)


def _coverage_notes(matched: Matched, recipe: Recipe, ranks_only: bool) -> list[str]:
    notes, pairs = [], len(matched.pairs[0])
    if unpredicted := int((matched.lengths == 0).sum()):
        fate = "left out" if recipe.skip_unpredicted else "scored 0 on the ranking metrics"
        notes.append(f"{counted(unpredicted, 'user')} with no predictions: {fate}.")
    if unrated := len(matched.score) - pairs:
        notes.append(
            f"{counted(unrated, 'predicted item')} with no rating: not relevant, and left out of MAE and RMSE."
        )
    if missed := len(matched.truth) - pairs:
        notes.append(
            f"{counted(missed, 'rated item')} with no prediction: still in the ideal list and among the relevant."
        )
    if shift := matched.shift(recipe):
        notes.append(
            f"Gains cannot be negative, so for ranking the ratings and the threshold are shifted up by {shift:g}."
        )
    if recipe.whole_grades and (matched.truth.values != np.trunc(matched.truth.values).clip(0)).any():
        notes.append("This library takes whole grades from 0, so ratings were cut down to them for ranking.")
    if pairs > 2 and np.array_equal(*matched.pairs):
        notes.append("Every prediction equals its rating. Check that the two come from different columns.")
    if ranks_only:
        notes.append("The predictions only rank, so there is no MAE or RMSE.")
    elif pairs and not matched.scores_look_like_ratings:
        notes.append("The scores are not on the ratings' scale. If they only rank, MAE and RMSE mean nothing.")
    return notes
