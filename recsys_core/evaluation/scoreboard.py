"""The models of a comparison side by side, on every metric.

A scoreboard holds for one protocol: one split, one kind of candidates (the items that each list is chosen from) and
one set of conventions, such as k. Training is done by now, so another protocol only reads the stored lists again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.model_scores import USER_KEYS, ModelScores
from recsys_core.evaluation.standing import Standing
from recsys_core.evaluation.too_few.shortage import Shortage, find_shortage
from recsys_core.evaluation.whole_ranking.scores import WholeRanking
from recsys_core.evaluation.whole_ranking.working import working_for_user
from recsys_core.messages import Note, counted, in_a_list
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, Conventions, Metric, Needs, RankedList
from recsys_core.splits import Split
from recsys_core.worked import Worked


class Scoreboard:
    """A table with a row for each model, by its name, and a column for each metric, by its key."""

    def __init__(
        self, held: HeldOut, rows: Mapping[str, ModelScores], conventions: Conventions, candidates: str
    ) -> None:
        self._held = held
        self.rows = rows
        self.conventions = conventions
        self.candidates = candidates
        self.users = held.truth.users
        # The metrics that are a mean over users, such as NDCG. They have intervals and a verdict.
        self.standings: dict[str, Standing] = {}
        # The metrics that judge all lists together, such as coverage. They have only a value for each model.
        self.overall: dict[str, dict[str, float]] = {}

        # `needs` says what a metric looks at. Sorting by it puts similar metrics together, in the order of the pages.
        for metric in sorted(METRICS.values(), key=lambda metric: metric.needs.value):
            if metric.needs is Needs.CATALOGUE:
                self._add_overall(metric)
            else:
                self._add_standing(metric)

    def _add_overall(self, metric: Metric) -> None:
        """Add each model's value of the metric, unless no model has one."""
        values = {model: row.scores[metric.key].mean for model, row in self.rows.items()}
        if not np.isnan(list(values.values())).all():
            self.overall[metric.key] = values

    def _add_standing(self, metric: Metric) -> None:
        """Add the metric's standing, which puts the models that have a value in order. Do nothing if none has one."""
        key = metric.key
        models = {model: row.resampled[key] for model, row in self.rows.items() if key in row.resampled}
        if not models:
            return
        # For each model, how many users have a value.
        user_counts = [int(np.sum(~np.isnan(resampled.scores.total))) for resampled in models.values()]
        apart = [model for model in models if not self.rows[model].is_comparable(metric)]
        self.standings[key] = Standing(models, metric.lower_is_better, users=min(user_counts), apart=apart)

    def shortage(self, key: str) -> Shortage | None:
        """Return why the data are too few to tell the models apart on the metric with this key, or None if not."""
        if key not in self.standings:
            return None
        return find_shortage(self.standings[key], METRICS[key], self._held, self.conventions, self.candidates)

    @cached_property
    def short_of_data(self) -> list[str]:
        """The keys of the metrics on which the data are too few to tell the models apart."""
        return [key for key in self.standings if self.shortage(key)]

    def metric_names(self, keys: Sequence[str]) -> str:
        """Return the metrics with these keys as a sentence lists them: "NDCG@10, AUC and MAE"."""
        return in_a_list([METRICS[key].at(self.conventions.k) for key in keys])

    def protocol(self, split: Split) -> str:
        """Return the sentences that say how the models were tested."""
        conventions = self.conventions
        return (
            f"Split: {split.name}, seed {split.seed}, {counted(len(self.users), 'user')}, top {conventions.k}. "
            f"Candidates: {KINDS[self.candidates].lower()}. "
            f"The relevance threshold is {conventions.threshold:g}. NDCG uses the {conventions.gain} gain "
            f"and the discount {DISCOUNTS[conventions.discount]}."
        )

    @property
    def grading_notes(self) -> list[Note]:
        """The notes on the way of scoring. Most are the same for every model, and each is given once."""
        notes: list[Note] = []
        for row in self.rows.values():
            notes += row.grading_notes
        return list(dict.fromkeys(notes))  # drops the repeats, and keeps the order

    def notes_on(self, model: str) -> list[Note]:
        """Return the notes on one model, each starting with its name."""
        return [Note(f"{model}: {note}", note.level) for note in self.rows[model].notes]

    def summary(self) -> pd.DataFrame:
        """Return a frame with a row for each metric and model: its mean, its interval, and whether it is fair."""
        records = []
        for key, standing in self.standings.items():
            for model, estimate in standing.estimates.items():
                records.append((model, key, estimate.mean, estimate.low, estimate.high, model in standing.ranked))
        for key, values in self.overall.items():
            for model, value in values.items():
                records.append((model, key, value, np.nan, np.nan, self.rows[model].is_comparable(METRICS[key])))
        return pd.DataFrame(records, columns=["model", "metric", "mean", "low", "high", "comparable"])

    def by_user(self) -> pd.DataFrame:
        """Return a frame with a row for each model and user, and a column for each metric."""
        frames = []
        for model, row in self.rows.items():
            columns: dict[str, object] = {"model": model, "user": self.users}
            for key in USER_KEYS:
                columns[key] = row.scores[key].per_user if key in row.scores else np.nan
            frames.append(pd.DataFrame(columns))
        return pd.concat(frames)

    def ranked_list(self, metric: Metric, model: str, user: int) -> RankedList | Worked[None]:
        """Return what a page needs to show one user's value of the metric step by step.

        That is usually the user's top list. For MAE and RMSE, it is all their held-out ratings, and for Kendall's tau
        their held-out items. AUC and R-precision rank too many items to list, so they give the finished calculation.
        """
        output = self.rows[model].entry.output
        if not metric.stops_at_k:
            ranking = WholeRanking(self._held.truth, output.places[self.candidates], self.conventions)
            return working_for_user(ranking, metric, user)
        if metric.needs is Needs.RATINGS and output.pairs is not None:
            return self._held.match_ratings(output.pairs).ranked_list(metric, user, self.conventions)
        top_lists = self._held.match(output, self.candidates, self.conventions.k)
        as_stored = replace(self.conventions, ties="input")  # the stored lists have their ties settled already
        return top_lists.ranked_list(metric, user, as_stored)
