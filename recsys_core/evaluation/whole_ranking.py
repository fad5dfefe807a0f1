"""R-precision, AUC and Kendall's tau of a recommender. They judge its ranking of all candidates, not a top list."""

import math
from fractions import Fraction
from typing import Any

import numpy as np

from recsys_core.arrays import Flags, Floats, Ints, ratio, totals
from recsys_core.data import Ratings
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.evaluation.places import Places
from recsys_core.messages import Note, in_a_list
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, Metric, RankedList, Scores
from recsys_core.worked import Step, Value, Worked, added, equation, fraction, num, over

NEARLY_ALL = 0.9  # of the candidates. A model may have no score for a few, which then tie at the bottom


class WholeRanking:
    """One recommender's places, under one set of conventions."""

    def __init__(self, truth: Ratings, found: Places, conventions: Conventions) -> None:
        self._truth, self._places, self._rules = truth, found, conventions
        self._is_scored = found.score > -np.inf
        self._is_relevant = truth.values >= conventions.threshold
        self._relevant = self._per_user(self._is_relevant)
        rows = np.flatnonzero(self._is_scored)
        user, item = truth.user_index[rows], truth.item_index[rows]
        self._held_out = MatchedLists(truth, user, item, found.score[rows], rows, truth.items, None)

    def report(self) -> tuple[dict[str, Scores], list[Note]]:
        """Return each metric that the scores allow, by its key, and why any other is left out."""
        found, scores = self._places, {}
        ranks_all = found.scored.sum() >= NEARLY_ALL * (found.unrated.sum() + len(self._truth))
        if ranks_all or (found.scored >= self._relevant)[found.scored > 0].all():
            scores["r_precision"] = self._r_precision()
        if ranks_all:
            scores["auc"] = self._auc()
        if ranks_all or self._is_scored.all():
            scores["kendall_tau"] = self._held_out.raw(METRICS["kendall_tau"], self._rules)
        lacking = [metric.label for key, metric in METRICS.items() if not metric.cut and key not in scores]
        why = f"It gets no {in_a_list(lacking, 'or')}. For that, it must score every candidate and not only a top list."
        return scores, [Note(why)] if lacking else []

    def _r_precision(self) -> Scores:
        return Scores(ratio(self._per_user(self._hits), self._relevant))

    @property
    def _hits(self) -> Flags:
        return self._is_relevant & self._is_scored & (self._places.rank <= self._relevant[self._truth.user_index])

    def _auc(self) -> Scores:
        """Add the pairs with an unrated item to the pairs of two held-out items, which the engine counts."""
        found, disliked = self._places, self._truth.user_counts - self._relevant
        among_held_out = np.nan_to_num(self._held_out.raw(METRICS["auc"], self._rules).total, nan=0.5)
        beneath = found.unrated[self._truth.user_index] - found.unrated_above - found.unrated_tied / 2
        right = among_held_out * self._relevant * disliked + self._per_user(self._is_relevant * beneath)
        return Scores(ratio(right, self._relevant * (disliked + found.unrated)))

    def _per_user(self, values: Floats | Flags) -> Floats:
        return totals(self._truth.user_index, values, len(self._truth.users))

    def working(self, metric: Metric, user: int) -> RankedList | Worked[Any]:
        """Return one user's calculation, or for Kendall's tau the list to work it out on."""
        if metric.key == "kendall_tau":
            return self._held_out.ranked_list(metric, user, self._rules)
        own = np.flatnonzero(self._truth.user_index == user)
        own = own[np.argsort(self._places.rank[own])]
        relevant = own[self._is_relevant[own]]
        table = {
            "Rank": [f"{self._places.rank[row]:,}" if self._is_scored[row] else "no score" for row in relevant],
            "Relevant item": [self._truth.title(self._truth.item_index[row]) for row in relevant],
            "Actual": [f"{value:g}" for value in self._truth.values[relevant]],
        }
        if metric.key == "auc":
            return self._worked_auc(user, relevant, own[~self._is_relevant[own]], table)
        return self._worked_r_precision(relevant, table)

    def _worked_auc(self, user: int, relevant: Ints, disliked: Ints, table: dict[str, list[str]]) -> Worked[None]:
        found = self._places
        own, theirs = found.score[relevant, None], found.score[disliked]
        others = int(found.unrated[user]) + len(disliked)
        tied = found.unrated_tied[relevant] + np.sum(own == theirs, axis=1)
        beneath = others - tied - found.unrated_above[relevant] - np.sum(own < theirs, axis=1)
        wins = [int(each) + Fraction(int(halves), 2) for each, halves in zip(beneath, tied)]
        sizes = rf"{{m = {len(relevant)}}}, \quad\allowbreak {{q = {others}}}"
        steps = [Step("Count the relevant items, and all the other candidates.", sizes)]
        value: Value = math.nan
        if len(relevant) and others:
            right = sum(wins, Fraction(0))
            value = right / (len(relevant) * others)
            caption = "For each relevant item, count the others beneath it, and add. A tie counts half."
            steps.append(Step(caption, equation("C", added(list(map(num, wins))), num(right))))
            quotient = over(num(right), rf"{len(relevant)} \cdot {others}")
            steps.append(Step("Divide by the number of such pairs.", equation(r"\mathrm{AUC}", quotient, num(value))))
        table = table | {"Others beneath": list(map(str, beneath)), "Others tied": list(map(str, tied))}
        return Worked("AUC", value, r"\mathrm{AUC} = \frac{C}{m \, q}", steps, table, None, self._convention, [])

    def _worked_r_precision(self, relevant: Ints, table: dict[str, list[str]]) -> Worked[None]:
        count, hits = len(relevant), self._hits[relevant]
        steps = [Step("Count the relevant items.", f"m = {count}")]
        value: Value = math.nan
        if count:
            value = Fraction(int(hits.sum()), count)
            steps.append(Step(f"Count those that stand in the top {count}.", f"h_m = {hits.sum()}"))
            sides = over(hits.sum(), count), fraction(value), num(value)
            steps.append(Step("Divide by the number of relevant items.", equation(r"\mathrm{RP}", *sides)))
        table = table | {"In the top m": ["yes" if hit else "no" for hit in hits]}
        return Worked("R-precision", value, r"\mathrm{RP} = \frac{h_m}{m}", steps, table, None, self._convention, [])

    @property
    def _convention(self) -> str:
        return f"relevant from {self._rules.threshold:g}, all candidates"
