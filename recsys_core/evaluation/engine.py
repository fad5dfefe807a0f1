"""The scoring engine: users' lists joined to their held-out ratings, and scored by any metric.

The held-out ratings are called the truth. Conventions are the choices on which libraries disagree, such as k, the
gain, and what happens to ties. All lists are kept end to end in flat arrays, with a row for each listed item:

    user   item   score   rating_index
       0      7     4.5              2    user 0 gave item 7 the rating truth.values[2]
       0      3     4.1             -1    user 0 has no held-out rating of item 3
       1      3     3.9              5
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.data import Ratings
from recsys_core.messages import InputError, Level, LimitError, Note, counted, in_a_list
from recsys_core.metrics.base import (
    Conventions,
    Judgements,
    Metric,
    Needs,
    Pairs,
    RankedBatch,
    RankedList,
    Scores,
    rank,
)
from recsys_core.worked import Row

NOT_FOUND = -1  # in place of an index
_LARGEST_FLOAT32 = 3e38  # roughly
_ALL_ROWS = slice(None)  # array[_ALL_ROWS] is array[:], which takes every row without copying


class RatingLookup:
    """Finds ratings by the indices of their user and item."""

    def __init__(self, ratings: Ratings) -> None:
        self._item_count = len(ratings.items)
        self._keys = pd.Index(ratings.user_index * self._item_count + ratings.item_index)  # one number for each pair
        # This check also makes pandas build its hash table now. Later, two threads could both try to build it at once.
        assert self._keys.is_unique

    def find(self, user: Ints, item: Ints) -> Ints:
        """Return the index of the rating of each (user, item) pair, or NOT_FOUND if the pair has none.

        `item` may itself hold NOT_FOUND, for an item that is not in the ratings at all.
        """
        keys = np.where(item == NOT_FOUND, NOT_FOUND, user * self._item_count + item)
        rating_index: Ints = self._keys.get_indexer(keys)  # the position of each key, or -1, which is NOT_FOUND
        return rating_index


def rated_pairs(truth: Ratings, user: Ints, score: Floats, rating_index: Ints) -> Pairs:
    """Return the scores that have a held-out rating, each paired with that rating."""
    is_rated = rating_index != NOT_FOUND
    ratings = truth.values[rating_index[is_rated]]
    return Pairs(len(truth.users), user[is_rated], ratings, score[is_rated])


@dataclass(eq=False)
class MatchedLists:
    """The lists of the users who have held-out ratings, with a row for each listed item."""

    truth: Ratings
    user: Ints  # an index of truth.users
    item: Ints  # an index of item_ids
    score: Floats
    rating_index: Ints  # an index of truth.values, or NOT_FOUND
    item_ids: Sequence[str]
    pairs: Pairs | None  # the predicted ratings, for MAE and RMSE. None if the scores only rank
    train: Ratings | None = None  # the training ratings, for metrics such as coverage
    # The last sort of the rows, under the conventions that decided it. Sorting is the main cost of scoring.
    _last_sort: dict[tuple[int | None, str, bool], RankedBatch] = field(default_factory=dict, init=False)

    @cached_property
    def lengths(self) -> Ints:
        """The length of each user's list."""
        return np.bincount(self.user, minlength=len(self.truth.users))

    @cached_property
    def has_ties(self) -> bool:
        """Whether any list has two equal scores."""
        return bool(pd.DataFrame({"user": self.user, "score": self.score}).duplicated().any())

    @property
    def is_rated(self) -> Flags:
        """Whether each row has a held-out rating."""
        return np.not_equal(self.rating_index, NOT_FOUND)

    def of_users(self, users: Ints) -> "MatchedLists":
        """Return the lists and the ratings of these users only. Give their indices in increasing order."""
        truth = self.truth.of_users(users)
        rows = np.isin(self.user, users)
        user = np.searchsorted(users, self.user[rows])  # each user's new index is their position in `users`
        score = self.score[rows]

        # The ratings that are kept get new indices, without gaps: if 0, 2 and 3 are kept, they become 0, 1 and 2.
        is_kept = np.isin(self.truth.user_index, users)
        new_index = np.cumsum(is_kept) - 1
        old_index = self.rating_index[rows]
        rating_index = np.where(old_index == NOT_FOUND, NOT_FOUND, new_index[old_index])

        pairs = rated_pairs(truth, user, score, rating_index)
        return MatchedLists(truth, user, self.item[rows], score, rating_index, self.item_ids, pairs)

    def allows(self, metric: Metric) -> bool:
        """Return whether these lists have all that the metric needs."""
        if metric.needs is Needs.RATINGS:
            return self.pairs is not None
        if metric.needs is Needs.CATALOGUE:
            return self.train is not None
        return True

    def report(self, metrics: Iterable[Metric], conventions: Conventions) -> tuple[dict[str, Scores], list[Note]]:
        """Return the scores of each allowed metric by its key, and notes on the metrics and users left out."""
        scores = {}
        notes = []
        # For example {(3, "nothing relevant"): ["recall", "MAP"]}, for 3 users.
        undefined_for: dict[tuple[int, str], list[str]] = defaultdict(list)
        for metric in metrics:
            if not self.allows(metric):
                continue
            try:
                raw = self.raw(metric, conventions)
            except LimitError as problem:
                notes.append(Note(f"{metric.label} is left out. {problem}"))
                continue
            scores[metric.key] = self.count_users(raw, conventions)

            undefined_count = int(np.isnan(raw.total).sum())
            if metric.needs is Needs.CATALOGUE:  # it has one value for all users together
                if np.isnan(raw.mean):
                    notes.append(Note(f"{metric.label} is left out. It has no value for {metric.undefined_with}."))
            elif undefined_count:
                undefined_for[undefined_count, metric.undefined_with].append(_label_in_a_sentence(metric))

        treatment = "counted as 0 in" if conventions.undefined_as_zero else "left out of"
        for (count, cause), labels in undefined_for.items():
            verb = "is" if count == 1 else "are"
            notes.append(Note(f"{counted(count, 'user')} with {cause} {verb} {treatment} {in_a_list(labels)}."))
        return scores, notes

    def mean(self, metric: Metric, conventions: Conventions) -> float:
        """Return the metric's value over all users."""
        return self.count_users(self.raw(metric, conventions), conventions).mean

    def raw(self, metric: Metric, conventions: Conventions) -> Scores:
        """Return each user's score, or NaN where it is undefined, before `count_users` decides who counts."""
        if metric.needs is Needs.RATINGS:
            return metric.batched(self.pairs)
        return metric.batched(self._ranked_batch(metric.adapt_conventions(conventions)))

    def count_users(self, scores: Scores, conventions: Conventions) -> Scores:
        """Return the scores after applying the three conventions that decide how users count in the mean.

        A user whose total is NaN is left out of the mean.

        - `undefined_as_zero`: a user for whom the metric is undefined scores 0, and is not left out.
        - `skip_unpredicted`: a user with an empty list is left out.
        - `per_user_errors`: each user counts once in MAE and RMSE, however many ratings they have.
        """
        if conventions.undefined_as_zero:
            scores = replace(scores, total=np.nan_to_num(scores.total, posinf=np.inf))  # infinity stays as it is
        if conventions.skip_unpredicted:
            scores = replace(scores, total=np.where(self.lengths == 0, np.nan, scores.total))
        if conventions.per_user_errors:
            scores = Scores(scores.per_user)
        return scores

    def ranked_list(self, metric: Metric, user: int, conventions: Conventions) -> RankedList:
        """Return one user's list, with the rated items that it missed, for a page to work the metric out step by step.

        For MAE and RMSE, only the listed items that have a rating are kept. Raise InputError if there are none.
        """
        measures_errors = metric.needs is Needs.RATINGS
        shift = 0 if measures_errors else self._shift(conventions)

        rows = np.flatnonzero(self.user == user)
        ratings = self._ratings(rows) + shift
        listed = []
        for item, score, rating in zip(self.item[rows], self.score[rows].tolist(), ratings.tolist()):
            item_id = self.item_ids[item]
            listed.append(Row(self.truth.titles.get(item_id, item_id), score, rating))
        if measures_errors:
            listed = [row for row in listed if not np.isnan(row.actual)]
            if not listed:
                raise InputError("None of this user's ratings has a prediction. Choose another user.")

        users_ratings = np.flatnonzero(self.truth.user_index == user)
        missed = []
        for index in np.setdiff1d(users_ratings, self.rating_index[rows]):
            title = self.truth.title(self.truth.item_index[index])
            missed.append(Row(title, np.nan, float(self.truth.values[index] + shift)))
        return RankedList(listed, self._shifted(conventions), missed)

    def grading_notes(self, conventions: Conventions) -> list[Note]:
        """Return notes on how the ratings were changed for ranking, and a warning if none of them is relevant."""
        ratings = self.truth.values
        notes = []
        shift = self._shift(conventions)
        if shift:
            change = f"the ratings and the threshold are shifted up by {shift:g}"
            notes.append(Note(f"A gain cannot be negative. So for the ranking metrics, {change}."))
        if conventions.whole_grades and (ratings != self._grades(ratings, conventions)).any():
            sentences = (
                "This library accepts only whole numbers from 0 as ratings. "
                "So for the ranking metrics, each rating is rounded down to a whole number, and is at least 0."
            )
            notes.append(Note(sentences))
        if conventions.threshold > ratings.max():
            warning = (
                f"No test rating reaches the relevance threshold of {conventions.threshold:g}, so nothing is relevant. "
                f"The highest rating is {ratings.max():g}. Lower the threshold."
            )
            notes.append(Note(warning, Level.WARNING))
        return notes

    def _ratings(self, rows: Ints | slice) -> Floats:
        """Return the held-out rating of each of these rows, or NaN where there is none."""
        rating_index = self.rating_index[rows]
        return np.where(rating_index == NOT_FOUND, np.nan, self.truth.values[rating_index])

    def _shift(self, conventions: Conventions) -> float:
        """Return how far ratings are moved up for ranking, since gains cannot be negative.

        Only a scale that starts below 0 is moved. Whole grades are not moved: they stop at 0 instead.
        """
        return 0 if conventions.whole_grades else self.truth.scale.shift

    def _shifted(self, conventions: Conventions) -> Conventions:
        """Return the conventions with the threshold and the top rating moved up as far as the ratings are."""
        shift = self._shift(conventions)
        return replace(conventions, threshold=conventions.threshold + shift, max_rating=conventions.max_rating + shift)

    def _grades(self, ratings: Floats, conventions: Conventions) -> Floats:
        """Return the ratings as a ranking metric takes them: never below 0, and whole if the conventions say so."""
        if conventions.whole_grades:
            return np.trunc(ratings).clip(0)
        return ratings + self._shift(conventions)

    def _ranked_batch(self, conventions: Conventions) -> RankedBatch:
        """Return all lists in rank order, with their grades, as a ranking metric takes them."""
        # The held-out ratings that count: all of them or, with `listed_only`, only those of items that are listed.
        known = self.rating_index[self.is_rated] if conventions.listed_only else _ALL_ROWS
        grades = self._grades(self.truth.values[known], conventions)
        judged = Judgements(len(self.truth.users), self.truth.user_index[known], grades)

        # Sort again only if one of the conventions that decide the order has changed since the last call.
        sort_key = (conventions.k, conventions.ties, conventions.single)
        batch = self._last_sort.get(sort_key)
        if batch is None:
            batch = self._sort(judged, conventions)
            self._last_sort = {sort_key: batch}
        return replace(
            batch,
            conventions=self._shifted(conventions),
            judged=judged,
            rating=self._grades(batch.rating, conventions),
            train=self.train,
        )

    def _sort(self, judged: Judgements, conventions: Conventions) -> RankedBatch:
        """Return the rows sorted by user, then by score, and cut at k."""
        score = self.score
        if conventions.single:  # in single precision, scores that are very close become ties
            score = score.clip(-_LARGEST_FLOAT32, _LARGEST_FLOAT32).astype(np.float32).astype(float)
        # The sort is stable, so equal scores stay in the order of `rows`.
        rows = self._rows_by_id_descending() if conventions.ties == "id" else _ALL_ROWS
        return rank(self.user[rows], self.item[rows], score[rows], self._ratings(rows), judged, conventions)

    def _rows_by_id_descending(self) -> Ints:
        """Return the rows in reverse alphabetical order of their items' ids."""
        # For the ids ["c", "a", "b"], the items in order are [1, 2, 0], and the place of each item is [2, 0, 1].
        items_in_order = np.argsort(np.array(self.item_ids, dtype=object))
        place_of_item = np.argsort(items_in_order)
        return np.argsort(-place_of_item[self.item], kind="stable")


def _label_in_a_sentence(metric: Metric) -> str:
    """Return the label for the middle of a sentence: "recall", but "NDCG"."""
    return metric.label.lower() if metric.label.istitle() else metric.label
