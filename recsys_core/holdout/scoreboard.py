"""A comparison under one protocol: means, their bootstrap intervals, and which differences are within noise."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from recsys_core.arrays import Floats, ratio, totals
from recsys_core.errors import counted
from recsys_core.examples.kinds import Example
from recsys_core.holdout.comparison import MODELS, Comparison, Progress
from recsys_core.holdout.scoring import CANDIDATES
from recsys_core.holdout.split import usual_k
from recsys_core.metrics import ranking
from recsys_core.metrics.conventions import Conventions
from recsys_core.ratings import Ratings
from recsys_core.worked.listing import Listing
from recsys_core.worked.steps import Row

RESAMPLES = 1_000
LOWER_IS_BETTER = ("mae", "rmse")


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Standing:
    """The models on one metric."""

    estimates: dict[str, Estimate]  # best first
    behind: dict[str, Estimate]  # how far each of the others trails the best, on the same users
    users: int

    @property
    def best(self) -> str:
        return next(iter(self.estimates))

    @property
    def within_noise(self) -> list[str]:
        return [name for name, gap in self.behind.items() if gap.low <= 1e-12 or self.users < 2]


class Scoreboard:
    def __init__(self, comparison: Comparison, rules: Conventions, candidates: str) -> None:
        held = comparison.held
        self._held, self._tops = held, {name: comparison.tops[name, candidates] for name in MODELS}
        shift = held.train.scale.shift
        self._ratings = held.rating + shift
        self.rules = replace(
            rules, ties="input", threshold=rules.threshold + shift, max_rating=held.train.scale.high + shift
        )
        self.users = [held.train.users[user] for user in held.users]
        self.notes = list(comparison.notes)
        if shift:
            self.notes.append(f"Gains cannot be negative, so ratings and the threshold are shifted up by {shift:g}.")

        lists = {name: held.lists(top, self.rules, self._ratings) for name, top in self._tops.items()}
        self.per_user = {
            metric: {name: function(lists[name]) for name in MODELS} for metric, function in ranking.METRICS.items()
        }
        self.coverage = {
            name: np.setdiff1d(top.item[:, : rules.k], [-1]).size / len(held.train.items)
            for name, top in self._tops.items()
        }

        count = len(held.users)
        drawn = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)
        weights = np.vstack([np.ones(count), drawn])  # the users as they are, then each resample of them
        self.standings: dict[str, Standing] = {}
        for metric, values in self.per_user.items():
            defined = ~np.isnan(values[MODELS[0]])
            if defined.any():
                means = {name: ratio(weights @ np.nan_to_num(each), weights @ defined) for name, each in values.items()}
                self.standings[metric] = _standing(means, 1, int(defined.sum()))
        for metric, lack, names in (("recall", "relevant item", "recall and MAP"), ("ndcg", "gain", "NDCG")):
            if without := int(np.isnan(self.per_user[metric][MODELS[0]]).sum()):
                self.notes.append(f"{counted(without, 'user')} with no held-out {lack}: left out of {names}.")
        pairs = weights @ np.bincount(held.row, minlength=count)
        for metric, power in zip(LOWER_IS_BETTER, (1, 2)):
            sums = {name: totals(held.row, abs(errors) ** power, count) for name, errors in comparison.errors.items()}
            means = {name: (weights @ each / pairs) ** (1 / power) for name, each in sums.items()}
            self.standings[metric] = _standing(means, -1, count)

    def summary(self) -> pd.DataFrame:
        rows = [
            {"model": model, "metric": metric, **vars(estimate)}
            for metric, standing in self.standings.items()
            for model, estimate in standing.estimates.items()
        ]
        return pd.DataFrame(rows + [{"model": m, "metric": "coverage", "mean": c} for m, c in self.coverage.items()])

    def by_user(self) -> pd.DataFrame:
        return pd.concat(
            pd.DataFrame({"model": model, "user": self.users, **{m: v[model] for m, v in self.per_user.items()}})
            for model in MODELS
        )

    def listing(self, model: str, row: int) -> Listing:
        """One scored user's top k, with the held-out items that it missed."""
        held, top = self._held, self._tops[model]
        known = dict(zip(held.item[held.row == row].tolist(), self._ratings[held.row == row].tolist()))
        listed = zip(top.item[row, : self.rules.k].tolist(), top.score[row].tolist())
        rows = [Row(held.train.title(item), score, known.pop(item, np.nan)) for item, score in listed if item >= 0]
        return Listing(
            rows, self.rules, [Row(held.train.title(item), np.nan, rating) for item, rating in known.items()]
        )


def rules_for(train: Ratings, example: Example) -> Conventions:
    threshold = train.scale.threshold if example["threshold"] is None else example["threshold"]
    return Conventions(example["k"] or usual_k(train), threshold, example["gain"], example["discount"])


def scoreboards(comparison: Comparison, rules: Conventions) -> Iterator[Progress | dict[str, Scoreboard]]:
    """One for each choice of candidates."""
    boards: dict[str, Scoreboard] = {}
    for kind in CANDIDATES:
        yield len(boards) / len(CANDIDATES), "Resampling the users"
        boards[kind] = Scoreboard(comparison, rules, kind)
    yield boards


def _standing(means: dict[str, Floats], sign: int, users: int) -> Standing:
    best, *others = sorted(means, key=lambda name: -sign * means[name][0])
    behind = {name: _estimate(sign * (means[best] - means[name])) for name in others}
    return Standing({name: _estimate(means[name]) for name in (best, *others)}, behind, users)


def _estimate(means: Floats) -> Estimate:
    low, high = np.nanpercentile(means[1:], [2.5, 97.5])
    return Estimate(float(means[0]), float(low), float(high))
