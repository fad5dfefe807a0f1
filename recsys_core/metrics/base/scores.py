"""A metric's value for each of many users, in a form from which their overall value can be found too.

The overall value is not always the mean of the users' values. MAE pools everyone's errors, so a user with more ratings
counts for more. Each user therefore has a total and a count. Here one user has errors that add up to 2 in 1 rating,
and another has errors that add up to 3 in 3 ratings:

>>> scores = Scores(total=np.array([2.0, 3.0]), count=np.array([1.0, 3.0]))
>>> scores.per_user.tolist(), scores.mean
([2.0, 1.0], 1.25)

For a ranking metric every count is 1, so the total is the user's value, and the overall value is the usual mean.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from recsys_core.arrays import Floats, ratio


@dataclass(frozen=True)
class Scores:
    """A total and a count for each user. Over one user or many, the value is unit x (total / count)^(1 / root)."""

    total: Floats  # NaN for a user who has no value
    count: Floats | float = 1
    unit: float = 1  # what the errors were divided by, to keep their sums from overflowing
    root: int = 1  # 2 for RMSE, which ends with a square root

    @property
    def per_user(self) -> Floats:
        """Each user's value, or NaN for a user who has none."""
        return self._value(self.total, self.count)

    @property
    def mean(self) -> float:
        """The overall value, of all the users who have a value."""
        has_value = ~np.isnan(self.total)
        counts = np.where(has_value, self.count, 0)
        return float(self._value(self.total[has_value].sum(), counts.sum()))

    def resampled(self, weights: Floats) -> Floats:
        """Return the overall value of each bootstrap sample of the users.

        `weights` has a row for each sample, which says how many times each user is in it.
        """
        has_value = ~np.isnan(self.total)
        totals = np.nan_to_num(self.total)  # NaN becomes 0
        counts = np.where(has_value, self.count, 0)
        return self._value(weights @ totals, weights @ counts)  # each @ gives a weighted sum for every sample

    def _value(self, total: Any, count: Any) -> Floats:
        """Return the value for a total and a count, which may be single numbers or arrays."""
        with np.errstate(over="ignore"):  # a value too large for a float becomes infinity, with no warning
            return self.unit * ratio(total, count) ** (1 / self.root)
