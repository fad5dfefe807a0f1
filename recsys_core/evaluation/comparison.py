"""Several recommenders on one split: their means, bootstrap intervals, and which differences are within noise.

Training is done once. Every protocol is then read off the stored lists.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.arrays import Floats
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.engine import Matched
from recsys_core.evaluation.heldout import HeldOut, Output, Recommender
from recsys_core.messages import Level, Note, Progress, Steps
from recsys_core.metrics import REPORTED
from recsys_core.metrics.base import Conventions, Metric, Needs, Scores
from recsys_core.splits import Split
from recsys_core.worked import Worked

RESAMPLES = 1_000


@dataclass(frozen=True)
class Comparison:
    held: HeldOut
    outputs: dict[str, Output]
    notes: list[Note]


def compare(parts: Split, models: Mapping[str, Recommender]) -> Steps[Comparison]:
    """The models see `parts.train` and nothing else."""
    most_cells = min(limits.COMPARED_SCORES, limits.COMPARED_USERS * len(parts.train.items))
    held = HeldOut(parts.train, parts.test, parts.seed, most_cells)
    notes, outputs = parts.notes + held.notes, {}
    for done, (name, model) in enumerate(models.items()):
        yield Progress(done / len(models), f"Training {name}")
        if callable(epochs := getattr(model, "epochs", None)):
            for share in epochs(parts.train):
                yield Progress((done + share) / len(models), f"Training {name}")
        else:
            model.fit(parts.train)
        if getattr(model, "diverged", False):
            notes.append(Note(f"{name} diverged on these ratings. Its last finite factors are scored.", Level.WARNING))
        yield Progress((done + 1) / len(models), f"Ranking with {name}")
        outputs[name] = yield from held.ask(model, limits.COMPARED_RANKS, list(KINDS))
    return Comparison(held, outputs, notes)


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, means: Floats) -> "Estimate":
        """From the mean over the users as they are, then over each resample of them."""
        return cls(float(means[0]), *np.nanpercentile(means[1:], [2.5, 97.5]).tolist())


class Standing:
    """The models on one metric, from their means under the same resamples."""

    def __init__(self, means: dict[str, Floats], lower_is_better: bool, users: int) -> None:
        sign = -1 if lower_is_better else 1
        self.best, *others = sorted(means, key=lambda name: -sign * means[name][0])
        self.estimates = {name: Estimate.of(means[name]) for name in (self.best, *others)}
        self.behind = {name: Estimate.of(sign * (means[self.best] - means[name])) for name in others}
        self.within_noise = [name for name, gap in self.behind.items() if gap.low <= 1e-12 or users < 2]


class Scoreboard:
    """`standings` has the metrics that are a mean over users, and `overall` those that judge all lists together."""

    def __init__(self, comparison: Comparison, rules: Conventions, candidates: str) -> None:
        self._comparison, self._candidates, self.rules = comparison, candidates, replace(rules, ties="input")
        self.models, self.users = list(comparison.outputs), comparison.held.truth.users
        self.scores: dict[str, dict[str, Scores]] = {}  # by model, then by metric
        notes = list(comparison.notes)
        for model in self.models:
            matched = self._matched(model)
            self.scores[model], left_out = matched.report(REPORTED, self.rules)
            notes += matched.grading_notes(self.rules) + left_out
        self.notes = list(dict.fromkeys(notes))

        count = len(self.users)
        drawn = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
        weights = np.vstack([np.ones(count), drawn])
        self.standings: dict[str, Standing] = {}
        self.overall: dict[str, dict[str, float]] = {}
        for metric in sorted(REPORTED, key=lambda metric: metric.needs.value):
            each = {model: scores[metric.key] for model, scores in self.scores.items() if metric.key in scores}
            each = {model: scores for model, scores in each.items() if not np.isnan(scores.mean)}
            if metric.needs is Needs.CATALOGUE:
                self.overall[metric.key] = {model: scores.mean for model, scores in each.items()}
            elif each:
                users = min(np.count_nonzero(~np.isnan(scores.total)) for scores in each.values())
                means = {model: scores.resampled(weights) for model, scores in each.items()}
                self.standings[metric.key] = Standing(means, metric.lower_is_better, int(users))

    def summary(self) -> pd.DataFrame:
        found = {key: {model: vars(e) for model, e in each.estimates.items()} for key, each in self.standings.items()}
        found |= {key: {model: {"mean": mean} for model, mean in each.items()} for key, each in self.overall.items()}
        rows = [{"model": model, "metric": key, **row} for key in found for model, row in found[key].items()]
        return pd.DataFrame(rows)

    def by_user(self) -> pd.DataFrame:
        ranked = [metric.key for metric in REPORTED if metric.needs is Needs.RANKS]
        return pd.concat(
            pd.DataFrame({"model": model, "user": self.users, **{key: scores[key].per_user for key in ranked}})
            for model, scores in self.scores.items()
        )

    def worked(self, metric: Metric, model: str, user: int) -> Worked[Any]:
        return self._matched(model).worked(metric, user, self.rules)

    def _matched(self, model: str) -> Matched:
        return self._comparison.held.match(self._comparison.outputs[model], self._candidates, self.rules.k)


def scoreboards(comparison: Comparison, rules: Conventions) -> Steps[dict[str, Scoreboard]]:
    """One for each kind of candidates."""
    boards: dict[str, Scoreboard] = {}
    for kind in KINDS:
        yield Progress(len(boards) / len(KINDS), "Resampling the users")
        boards[kind] = Scoreboard(comparison, rules, kind)
    return boards
