"""Predictions joined to held-out ratings, ready to be scored under any recipe."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints, defined_mean, ratio, totals
from recsys_core.errors import InputError, counted, shown
from recsys_core.evaluation.recipes import Recipe
from recsys_core.metrics import mae, ranking, rmse
from recsys_core.metrics.conventions import Conventions
from recsys_core.metrics.lists import Judgements, RankedLists, rank
from recsys_core.predictions import Predictions
from recsys_core.ratings import Ratings, check_count
from recsys_core.worked import ERROR_METRICS, LIST_METRICS
from recsys_core.worked.listing import Listing
from recsys_core.worked.steps import Row, Worked

ERRORS = {"mae": mae, "rmse": rmse}


class Matched:
    """A row for each prediction for a user who has held-out ratings."""

    def __init__(self, truth: Ratings, predictions: Predictions) -> None:
        _check(predictions)
        self.truth, self.ranks_only = truth, predictions.ranks_only
        self.notes = [f"Ratings: {note}" for note in truth.notes] + [
            f"Predictions: {note}" for note in predictions.notes
        ]
        user, item = _indices("user", truth.users, predictions.user), _indices("item", truth.items, predictions.item)
        known = user >= 0
        if not known.all():
            strangers = len(np.unique(predictions.user.codes[~known]))
            self.notes.append(f"{counted(strangers, 'user')} with predictions but no ratings: left out.")
        self.user, item, self.score = user[known], item[known], predictions.score[known]
        self._item: pd.Categorical = predictions.item[known]
        keys = np.where(item < 0, -1, self.user * len(truth.items) + item)
        self._match = pd.Index(truth.user_index * len(truth.items) + truth.item_index).get_indexer(keys)
        self._rated = self._match >= 0
        self.rating = np.where(self._rated, truth.values[self._match], np.nan)
        self.lengths = np.bincount(self.user, minlength=len(truth.users))
        self._ranked: dict[tuple[int | None, str], RankedLists] = {}

    @cached_property
    def has_ties(self) -> bool:
        return bool(pd.DataFrame({"user": self.user, "score": self.score}).duplicated().any())

    @property
    def pairs(self) -> tuple[Floats, Floats]:
        """The ratings that have a prediction, and those predictions."""
        return self.rating[self._rated], self.score[self._rated]

    @property
    def scores_look_like_ratings(self) -> bool:
        actual, predicted = self.pairs
        return bool(len(actual)) and actual.min() - 0.5 <= np.median(predicted) <= actual.max() + 0.5

    def per_user(self, metric: str, recipe: Recipe) -> Floats:
        """NaN for a user who is left out of the mean."""
        return self.counted_as(self.raw(metric, recipe), metric, recipe)

    def raw(self, metric: str, recipe: Recipe) -> Floats:
        """Before the recipe's rules on which users count."""
        if metric in ERRORS:
            (actual, predicted), user, power = self.pairs, self.user[self._rated], 1 + (metric == "rmse")
            with np.errstate(over="ignore"):
                sums = totals(user, abs(predicted - actual) ** power, len(self.lengths))
            return ratio(sums, totals(user, np.ones(len(user)), len(self.lengths))) ** (1 / power)
        lists = self._lists(metric, recipe)
        if not recipe.capped or metric not in ("precision", "recall", "map"):
            return ranking.METRICS[metric](lists)
        k, relevant = min(recipe.k or 2**62, 2**62), ranking.relevant_count(lists)
        length = np.minimum(self.lengths, k).clip(1).astype(float)
        below = {"precision": length, "recall": np.minimum(relevant, k), "map": np.minimum(relevant, length)}[metric]
        return ratio(ranking.precision_sum(lists) if metric == "map" else ranking.hits(lists), below)

    def counted_as(self, values: Floats, metric: str, recipe: Recipe) -> Floats:
        if recipe.undefined_as_zero and metric not in ERRORS:
            values = np.nan_to_num(values)
        return np.where(self.lengths == 0, np.nan, values) if recipe.skip_unpredicted else values

    def mean(self, metric: str, recipe: Recipe, values: Floats | None = None) -> float:
        """`values` are those of `per_user`, if they are at hand."""
        if metric in ERRORS and not recipe.per_user_errors:
            return ERRORS[metric](*self.pairs) if self._rated.any() else np.nan
        return defined_mean(self.per_user(metric, recipe) if values is None else values)

    def worked(self, metric: str, user: int, recipe: Recipe) -> Worked:
        """For a recipe that uses only the lessons' conventions."""
        own, shift, scale = np.flatnonzero(self.user == user), self.shift(recipe), self.truth.scale
        rows = list(map(Row, self._item[own], self.score[own].tolist(), self.rating[own].tolist()))
        if metric in ERRORS:
            if not (rated := [row for row in rows if not np.isnan(row.actual)]):
                raise InputError("None of this user's ratings has a prediction. Choose another user.")
            return ERROR_METRICS[metric](rated, scale.low, scale.high)
        listed = {row.label for row in rows}
        held_out = ((self.truth.items[item], rating) for item, rating in zip(*self.truth.rated_by(user)))
        missed = [Row(item, np.nan, rating + shift) for item, rating in held_out if item not in listed]
        rows = [replace(row, actual=row.actual + shift) for row in rows]
        return LIST_METRICS[metric](Listing(rows, self._rules(recipe), missed))

    def shift(self, recipe: Recipe) -> float:
        """Gains cannot be negative, so a scale that starts below 0 is moved up. Whole grades stop at 0 instead."""
        return 0 if recipe.whole_grades else self.truth.scale.shift

    def _rules(self, recipe: Recipe) -> Conventions:
        shift = self.shift(recipe)
        return replace(recipe.rules(), threshold=recipe.threshold + shift, max_rating=recipe.max_rating + shift)

    def _lists(self, metric: str, recipe: Recipe) -> RankedLists:
        truth, rules = self.truth, self._rules(recipe)

        def graded(ratings: Floats) -> Floats:
            ratings = np.trunc(ratings).clip(0) if recipe.whole_grades else ratings + self.shift(recipe)
            return (ratings >= rules.threshold) * 1.0 if (metric, recipe.gain) == ("ndcg", "binary") else ratings

        judged = self._match[self._rated] if recipe.listed_only else slice(None)
        judgements = Judgements(len(truth.users), truth.user_index[judged], graded(truth.values[judged]))
        key = recipe.k, recipe.ties
        if not (lists := self._ranked.get(key)):
            order = self._by_id_descending() if recipe.ties == "id" else slice(None)
            lists = rank(self.user[order], self.score[order], self.rating[order], judgements, rules)
            self._ranked = {key: lists}
        return replace(lists, rules=rules, judged=judgements, rating=graded(lists.rating))

    def _by_id_descending(self) -> Ints:
        alphabetical = np.argsort(np.argsort(self._item.categories.to_numpy(dtype=object)))
        return np.argsort(-alphabetical[self._item.codes], kind="stable")


def _check(predictions: Predictions) -> None:
    if not len(predictions.score):
        raise InputError("There are no predictions. Give at least one row with a user, an item and a score.")
    check_count(len(predictions.score))
    pairs = predictions.user.codes.astype(np.int64) * len(predictions.item.categories) + predictions.item.codes
    if not np.diff(np.sort(pairs)).all():
        second = int(pd.Index(pairs).duplicated().argmax())
        first = int(np.argmax(pairs == pairs[second]))
        raise InputError(
            f"The predictions for user {shown(predictions.user[first])} hold item {shown(predictions.item[first])} "
            f"twice, at {predictions.place(first)} and {predictions.place(second)}. Keep one of them."
        )


def _indices(noun: str, ids: list[str], predicted: pd.Categorical) -> Ints:
    """-1 for an id that the ratings lack."""
    indices: Ints = pd.Index(ids, dtype=object).get_indexer(predicted.categories)[predicted.codes]
    if (indices < 0).all():
        ours, theirs = (", ".join(map(shown, some[:3])) for some in (ids, list(dict.fromkeys(predicted[:200]))))
        raise InputError(
            f"The two tables have no {noun} in common. The ratings have {ours} and the predictions have {theirs}. "
            "Use the same ids in both, and check which column is which."
        )
    return indices
