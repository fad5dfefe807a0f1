"""The one engine: lists joined to held-out ratings, and scored by any metric under any conventions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, Ints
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


class Truth:
    """Held-out ratings, looked up by the indices of their user and item."""

    def __init__(self, ratings: Ratings) -> None:
        self._items = len(ratings.items)
        self._keys = pd.Index(ratings.user_index * self._items + ratings.item_index)
        assert self._keys.is_unique  # which also builds the hash table, before threads can race to do so

    def find(self, user: Ints, item: Ints) -> Ints:
        """Each pair's place among the ratings, or -1. An item that they lack is given as -1."""
        found: Ints = self._keys.get_indexer(np.where(item < 0, -1, user * self._items + item))
        return found


def paired(truth: Ratings, user: Ints, score: Floats, found: Ints) -> Pairs:
    """The scores that have a rating, with it."""
    return Pairs(len(truth.users), user[found >= 0], truth.values[found[found >= 0]], score[found >= 0])


@dataclass(eq=False)
class MatchedLists:
    """A row for each item in the list of a user who has held-out ratings."""

    truth: Ratings
    user: Ints
    item: Ints
    score: Floats
    found: Ints  # the row's place in the truth, or -1
    ids: Sequence[str]  # what `item` indexes
    pairs: Pairs | None  # None if the scores only rank
    train: Ratings | None = None
    _ranked: dict[tuple[int | None, str, bool], RankedBatch] = field(default_factory=dict, init=False)

    @cached_property
    def lengths(self) -> Ints:
        return np.bincount(self.user, minlength=len(self.truth.users))

    @cached_property
    def has_ties(self) -> bool:
        return bool(pd.DataFrame({"user": self.user, "score": self.score}).duplicated().any())

    def of_users(self, users: Ints) -> "MatchedLists":
        """The indices must rise."""
        truth, rows = self.truth.of_users(users), np.isin(self.user, users)
        place = np.append(np.cumsum(np.isin(self.truth.user_index, users)) - 1, -1)  # the last is for an unrated item
        user, score, found = np.searchsorted(users, self.user[rows]), self.score[rows], place[self.found[rows]]
        return MatchedLists(truth, user, self.item[rows], score, found, self.ids, paired(truth, user, score, found))

    def allows(self, metric: Metric) -> bool:
        return {Needs.RATINGS: bool(self.pairs), Needs.CATALOGUE: bool(self.train)}.get(metric.needs, True)

    def report(self, metrics: Iterable[Metric], conventions: Conventions) -> tuple[dict[str, Scores], list[Note]]:
        """Each of the metrics that these lists allow, by its key, and what was left out."""
        scores, notes, undefined = {}, [], defaultdict(list)
        for metric in filter(self.allows, metrics):
            try:
                raw = self.raw(metric, conventions)
            except LimitError as problem:
                notes.append(f"{metric.label} is left out. {problem}")
                continue
            scores[metric.key] = self.counted_as(raw, conventions)
            if metric.needs is Needs.CATALOGUE:
                if np.isnan(raw.mean):
                    notes.append(f"{metric.label} is left out: it has no value for {metric.undefined_with}.")
            elif users := int(np.isnan(raw.total).sum()):
                name = metric.label.lower() if metric.label.istitle() else metric.label
                undefined[f"{counted(users, 'user')} with {metric.undefined_with}"].append(name)
        fate = "scored 0 on" if conventions.undefined_as_zero else "left out of"
        notes += [f"{who}: {fate} {in_a_list(names)}." for who, names in undefined.items()]
        return scores, list(map(Note, notes))

    def mean(self, metric: Metric, conventions: Conventions) -> float:
        return self.counted_as(self.raw(metric, conventions), conventions).mean

    def raw(self, metric: Metric, conventions: Conventions) -> Scores:
        """Before the conventions on which users count."""
        return metric.batched(
            self.pairs if metric.needs is Needs.RATINGS else self._lists(metric.adapt_conventions(conventions))
        )

    def counted_as(self, scores: Scores, conventions: Conventions) -> Scores:
        if conventions.undefined_as_zero:
            scores = replace(scores, total=np.nan_to_num(scores.total, posinf=np.inf))
        if conventions.skip_unpredicted:
            scores = replace(scores, total=np.where(self.lengths == 0, np.nan, scores.total))
        return Scores(scores.per_user) if conventions.per_user_errors else scores

    def ranked_list(self, metric: Metric, user: int, conventions: Conventions) -> RankedList:
        """Under conventions that one list can take."""
        own, truth, is_error = np.flatnonzero(self.user == user), self.truth, metric.needs is Needs.RATINGS
        shift = 0 if is_error else self._shift(conventions)
        labels = [truth.titles.get(self.ids[item], self.ids[item]) for item in self.item[own]]
        rows = list(map(Row, labels, self.score[own].tolist(), (self._ratings(own) + shift).tolist()))
        if is_error and not (rows := [row for row in rows if not np.isnan(row.actual)]):
            raise InputError("None of this user's ratings has a prediction. Choose another user.")
        unlisted = np.setdiff1d(np.flatnonzero(truth.user_index == user), self.found[own])
        missed = [Row(truth.title(truth.item_index[i]), np.nan, float(truth.values[i] + shift)) for i in unlisted]
        return RankedList(rows, self._shifted(conventions), missed)

    def grading_notes(self, conventions: Conventions) -> list[Note]:
        notes, values = [], self.truth.values
        if shift := self._shift(conventions):
            what = "the ratings and the threshold"
            notes.append(Note(f"Gains cannot be negative, so for ranking {what} are shifted up by {shift:g}."))
        if conventions.whole_grades and (values != np.trunc(values).clip(0)).any():
            notes.append(Note("This library takes whole grades from 0, so ratings were cut down to them for ranking."))
        if conventions.threshold > values.max():
            lack = f"No held-out rating reaches the threshold of {conventions.threshold:g}, so nothing is relevant"
            notes.append(Note(f"{lack}. The highest is {values.max():g}: lower the threshold.", Level.WARNING))
        return notes

    def _ratings(self, rows: Ints | slice) -> Floats:
        return np.where(self.found[rows] >= 0, self.truth.values[self.found[rows]], np.nan)

    def _shift(self, conventions: Conventions) -> float:
        """Gains cannot be negative, so a scale that starts below 0 is moved up. Whole grades stop at 0 instead."""
        return 0 if conventions.whole_grades else self.truth.scale.shift

    def _shifted(self, conventions: Conventions) -> Conventions:
        shift = self._shift(conventions)
        return replace(conventions, threshold=conventions.threshold + shift, max_rating=conventions.max_rating + shift)

    def _lists(self, conventions: Conventions) -> RankedBatch:
        def graded(ratings: Floats) -> Floats:
            return np.trunc(ratings).clip(0) if conventions.whole_grades else ratings + self._shift(conventions)

        truth, known = self.truth, self.found[self.found >= 0] if conventions.listed_only else slice(None)
        judged = Judgements(len(truth.users), truth.user_index[known], graded(truth.values[known]))
        order = conventions.k, conventions.ties, conventions.single
        if not (lists := self._ranked.get(order)):  # sorting is the cost, so the last order is kept
            score = self.score.clip(-3e38, 3e38).astype(np.float32).astype(float) if conventions.single else self.score
            rows = self._by_id_descending() if conventions.ties == "id" else slice(None)
            lists = rank(self.user[rows], self.item[rows], score[rows], self._ratings(rows), judged, conventions)
            self._ranked = {order: lists}
        return replace(
            lists, conventions=self._shifted(conventions), judged=judged, rating=graded(lists.rating), train=self.train
        )

    def _by_id_descending(self) -> Ints:
        alphabetical = np.argsort(np.argsort(np.array(self.ids, dtype=object)))
        return np.argsort(-alphabetical[self.item], kind="stable")
