"""The entries of a comparison under one protocol. Training is done by now: every protocol is read off stored lists."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.recommender import RATINGS, Entry
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.intervals import Standing, resampled
from recsys_core.evaluation.whole_ranking import WholeRanking
from recsys_core.messages import Level, Note, counted
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import DISCOUNTS, Conventions, Metric, Needs, RankedList
from recsys_core.splits import Split
from recsys_core.worked import Worked

USER_KEYS = [metric.key for metric in OF_USERS]


class Row:
    """One model under every metric. It does not depend on which others are compared."""

    def __init__(self, held: HeldOut, entry: Entry, conventions: Conventions, candidates: str) -> None:
        self.entry, matched = entry, held.match(entry.output, candidates, conventions.k)
        self.scores, left_out = matched.report(
            [each for each in METRICS.values() if each.cut], replace(conventions, ties="input")
        )
        whole_scores, self._not_whole = WholeRanking(held.truth, entry.output.places[candidates], conventions).report()
        self.scores |= whole_scores
        self.grading_notes = matched.grading_notes(conventions) + left_out
        choices = held.candidates(candidates)
        if np.median(choices) < 2:
            why = "Most users have only one candidate, so there is nothing to rank. Choose other candidates."
            self.grading_notes.append(Note(why, Level.WARNING))
        elif choices.max() == 2 and conventions.discount == "jarvelin":
            why = "No user has more than two candidates, and this discount counts ranks 1 and 2 alike"
            self.grading_notes.append(Note(f"{why}, so every order has the same NDCG.", Level.WARNING))
        defined = {key: each for key, each in self.scores.items() if key in USER_KEYS and not np.isnan(each.mean)}
        self.means = resampled(defined, len(held.truth.users))

        self._unfair_lists, self._unfair_errors = [*entry.unfair.get(candidates, [])], entry.unfair.get(RATINGS, [])
        is_short = matched.lengths < np.minimum(choices, conventions.last_rank)
        if short := int(is_short.sum()) - entry.absent:
            self._unfair_lists.append(_why_short(counted(short, "user"), conventions.k, candidates))

    def unfair(self, metric: Metric) -> list[str]:
        """Why it cannot be ranked beside the others, if it cannot."""
        return self._unfair_errors if metric.needs is Needs.RATINGS else self._unfair_lists

    @property
    def notes(self) -> list[Note]:
        reasons = dict.fromkeys(self._unfair_lists + self._unfair_errors)
        return [Note(reason, Level.WARNING) for reason in reasons] + self.entry.notes + self._not_whole


def _why_short(users: str, k: int | None, candidates: str) -> str:
    if candidates != "unseen":
        return f"It leaves candidates unscored for {users}. These candidates need a score each, not a top list."
    return f"The lists of {users} are shorter than {k}. Give longer lists, or lower k."


class Scoreboard:
    """`standings` has the metrics that are a mean over users, and `overall` those that judge all lists together."""

    def __init__(self, held: HeldOut, rows: Mapping[str, Row], conventions: Conventions, candidates: str) -> None:
        self._held, self.rows, self.conventions, self.candidates = held, rows, conventions, candidates
        self.users = held.truth.users
        self.standings: dict[str, Standing] = {}
        self.overall: dict[str, dict[str, float]] = {}
        for metric in sorted(METRICS.values(), key=lambda metric: metric.needs.value):
            key = metric.key
            if metric.needs is Needs.CATALOGUE:
                values = {model: row.scores[key].mean for model, row in rows.items()}
                if not np.isnan(list(values.values())).all():
                    self.overall[key] = values
            elif means := {model: row.means[key] for model, row in rows.items() if key in row.means}:
                users = min(int(np.sum(~np.isnan(rows[model].scores[key].total))) for model in means)
                apart = [model for model in means if rows[model].unfair(metric)]
                self.standings[key] = Standing(means, metric.lower_is_better, users, apart)

    def protocol(self, parts: Split) -> str:
        conventions = self.conventions
        return (
            f"{parts.name}, seed {parts.seed}, {counted(len(self.users), 'user')}, top {conventions.k}. Candidates: "
            f"{KINDS[self.candidates].lower()}. Relevant from {conventions.threshold:g}, {conventions.gain} gain, "
            f"discount {DISCOUNTS[conventions.discount]}."
        )

    @property
    def grading_notes(self) -> list[Note]:
        return list(dict.fromkeys(note for row in self.rows.values() for note in row.grading_notes))

    def notes_on(self, model: str) -> list[Note]:
        return [Note(f"{model}: {note}", note.level) for note in self.rows[model].notes]

    def summary(self) -> pd.DataFrame:
        rows = [
            {"model": model, "metric": key, **vars(estimate), "comparable": model in standing.ranked}
            for key, standing in self.standings.items()
            for model, estimate in standing.estimates.items()
        ]
        rows += [
            {"model": model, "metric": key, "mean": mean, "comparable": not self.rows[model].unfair(METRICS[key])}
            for key, means in self.overall.items()
            for model, mean in means.items()
        ]
        return pd.DataFrame(rows, columns=["model", "metric", "mean", "low", "high", "comparable"])

    def by_user(self) -> pd.DataFrame:
        return pd.concat(
            pd.DataFrame(
                {"model": model, "user": self.users}
                | {key: row.scores[key].per_user if key in row.scores else np.nan for key in USER_KEYS}
            )
            for model, row in self.rows.items()
        )

    def ranked_list(self, metric: Metric, model: str, user: int) -> RankedList | Worked[Any]:
        """Return one user's list to work out, or the calculation itself where the list is the whole catalogue."""
        output = self.rows[model].entry.output
        if not metric.cut:
            return WholeRanking(self._held.truth, output.places[self.candidates], self.conventions).working(
                metric, user
            )
        if metric.needs is Needs.RATINGS and output.pairs:
            return self._held.match_ratings(output.pairs).ranked_list(metric, user, self.conventions)
        matched = self._held.match(output, self.candidates, self.conventions.k)
        return matched.ranked_list(metric, user, replace(self.conventions, ties="input"))
