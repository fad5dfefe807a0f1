"""The models in order on one metric, and the verdict: does the best model win, or is there no clear winner?

The difference between two models is statistically significant if its 95% confidence interval does not contain 0.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recsys_core.arrays import Flags
from recsys_core.evaluation.intervals import MISSED_REACH, MISSED_USERS, Estimate, Gap, Resampled, format_size
from recsys_core.messages import counted
from recsys_core.worked import format_distinctly

FEW_USERS = 5  # with this many users or fewer, the verdict names their number as the reason why nothing is significant
# This is 8. With fewer users, even a small lead that is the same for every user is not statistically significant.
ENOUGH_USERS = math.floor(MISSED_USERS * MISSED_REACH) + 1
SELDOM_SIGNIFICANT = (
    f"With fewer than {ENOUGH_USERS} users, a difference is rarely statistically significant. "
    "Here, no model differs significantly from the best model."
)
DECIMALS = 4  # of a printed mean, unless more are needed
PAIR = 2  # models


@dataclass(frozen=True)
class MetricVerdict:
    """Who wins on one metric, and why."""

    finding: str
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.finding} {self.reason}".strip()


class Standing:
    """The models on one metric, best first.

    The models named in `apart` cannot be compared fairly with the others. They come last, and have no part in the
    verdict. The others are `ranked`.
    """

    def __init__(
        self, models: dict[str, Resampled], lower_is_better: bool, users: int, apart: Collection[str] = ()
    ) -> None:
        self._models = models
        self._user_count = users
        self.lower_is_better = lower_is_better
        best_first = sorted(models, key=lambda name: models[name].mean, reverse=not lower_is_better)
        self.ranked = [name for name in best_first if name not in apart]
        self.apart = [name for name in best_first if name in apart]
        self.best = self.ranked[0] if self.ranked else self.apart[0]

    @cached_property
    def estimates(self) -> dict[str, Estimate]:
        """Each model's mean with its interval, in the order of the standing."""
        return {name: self._models[name].interval() for name in self.ranked + self.apart}

    @cached_property
    def printed(self) -> dict[str, str]:
        """Each model's mean as text, with enough decimals to show the order of the models, and whether it is 0."""
        means = {name: model.mean for name, model in self._models.items()}
        return format_distinctly(means, DECIMALS, distinct_from=[0])

    @property
    def decimals(self) -> int:
        """The number of decimals of every printed mean."""
        _, _, after_point = self.printed[self.best].partition(".")
        return len(after_point)

    def printed_interval(self, model: str) -> str:
        """Return the confidence interval of a model's mean as text, with as many decimals as the means have."""
        estimate = self.estimates[model]
        return f"{estimate.low:z.{self.decimals}f} to {estimate.high:z.{self.decimals}f}"

    @cached_property
    def differences_from_best(self) -> dict[str, Estimate]:
        """Each other model's mean minus the best model's, with its confidence interval."""
        return {name: self.difference(name, self.best) for name in self.estimates if name != self.best}

    @cached_property
    def leaders(self) -> list[str]:
        """The best model, and the models that are not significantly worse."""
        return [name for name in self.ranked if self.is_draw(self.best, name)]

    @property
    def has_significant_gap(self) -> bool:
        """Whether any ranked model is significantly behind the best."""
        return self.leaders != self.ranked

    @property
    def has_value(self) -> Flags:
        """For each user, whether any ranked model has a score."""
        is_scored = [~np.isnan(self._models[name].scores.total) for name in self.ranked]
        return np.asarray(np.any(is_scored, axis=0))

    def difference(self, model: str, rival: str) -> Estimate:
        """Return the model's mean minus the rival's, with its interval."""
        return Gap.between(self._models[model], self._models[rival]).interval()

    def is_draw(self, model: str, rival: str) -> bool:
        """Return whether the difference between the two is not statistically significant."""
        return self.difference(model, rival).contains(0)

    def place(self, model: str, among: Collection[str]) -> int:
        """Return the model's place among these models, from 1. Means that are printed the same share a place."""
        mean = float(self.printed[model])
        other_means = [float(self.printed[other]) for other in among]
        if self.lower_is_better:
            better = [other for other in other_means if other < mean]
        else:
            better = [other for other in other_means if other > mean]
        return 1 + len(better)

    def verdict(self, metric: str) -> MetricVerdict:
        """Return which model wins, or why none does. `metric` is the label to use, such as "NDCG@10"."""
        model_count = len(self.ranked)
        has_others = model_count > 1
        if not has_others:
            return MetricVerdict(f"Fewer than two models can be compared fairly on {metric}.")

        different_means = {self.printed[name] for name in self.ranked}
        are_all_equal = len(different_means) == 1
        if are_all_equal:
            who = "both models" if model_count == PAIR else f"all {model_count} models"
            return MetricVerdict(f"On {metric}, there is a tie: {who} have exactly the same result.")

        if self._user_count <= FEW_USERS and self.leaders == self.ranked:
            users = counted(self._user_count, "user")
            reason = f"With only {users}, no difference from the best model is statistically significant."
            return MetricVerdict(f"On {metric}, there is no clear winner.", reason)

        if len(self.leaders) > 1:
            return self._no_clear_winner(metric)

        second = self.ranked[1]
        lead = format_size(self.difference(self.best, second).mean, self.decimals)
        return MetricVerdict(
            f"On {metric}, “{self.best}” wins.",
            f"It is {lead} better than “{second}”. This difference is statistically significant, "
            "because its 95% confidence interval does not contain 0.",
        )

    def _no_clear_winner(self, metric: str) -> MetricVerdict:
        """Return the verdict when there are several leaders. Two models are named, and more are only counted."""
        if len(self.leaders) == PAIR:
            first, second = sorted(self.leaders)
            return MetricVerdict(
                f"On {metric}, there is no clear winner between “{first}” and “{second}”.",
                "Their difference may be luck. It is not statistically significant, "
                "because its 95% confidence interval contains 0.",
            )
        if self.leaders == self.ranked:
            who = f"all {len(self.ranked)} models"
        else:
            who = f"{len(self.leaders)} of the {len(self.ranked)} models"
        return MetricVerdict(
            f"On {metric}, there is no clear winner among {who}.",
            "Their differences from the best result are not statistically significant, "
            "because each 95% confidence interval contains 0.",
        )
