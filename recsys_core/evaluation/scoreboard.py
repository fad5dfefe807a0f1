"""The entries of a comparison under one protocol. Training is done by now: every protocol is read off stored lists."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import USER_KEYS, ModelScores
from recsys_core.evaluation.standing import Standing
from recsys_core.evaluation.whole_ranking import WholeRanking
from recsys_core.messages import Note, counted
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, Conventions, Metric, Needs, RankedList
from recsys_core.splits import Split
from recsys_core.worked import Worked


class Scoreboard:
    """`standings` has the metrics that are a mean over users, and `overall` those that judge all lists together."""

    def __init__(
        self, held: HeldOut, rows: Mapping[str, ModelScores], conventions: Conventions, candidates: str
    ) -> None:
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
