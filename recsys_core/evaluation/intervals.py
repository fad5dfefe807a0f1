"""Confidence intervals: how far a model's mean, or the gap between two models, could be off by chance.

The users who are scored are only a sample, and other users would give another mean. A model beats another exactly
when the 95% interval of their gap leaves out 0. A user's gap is their score under one model minus that under the other.

That interval is made wide enough to cover three others. When users are few and their gaps are skewed, each of the
three alone would too often report a win that was only luck:

- `bootstrap_interval` resamples the users: it picks as many as there are at random, with replacement, many times.
- `t_interval` is the interval of the paired t-test.
- `with_missed_users` allows for a rare kind of user whom the sample missed.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.metrics.base import Scores

RESAMPLES = 1_000
RESAMPLES_PER_BLOCK = 50  # they are drawn and used a block at a time, to save memory
TAIL = 0.025  # what a 95% interval leaves out at each end
# If 3 in every n users are of some rare kind, then about 5% of all samples of n users have none of them.
MISSED_USERS = 3
MISSED_REACH = 2.5  # how far out such a user's gap lies, in typical gaps. Chosen by simulation: benchmarks/verdicts.py
NO_GAP = 1e-12  # a smaller gap comes from the computer's rounding


@dataclass(frozen=True)
class Estimate:
    """A mean, with the two ends of its interval."""

    mean: float
    low: float
    high: float

    def contains(self, value: float) -> bool:
        """Return whether the value is in the interval, allowing for the computer's rounding."""
        return self.low - NO_GAP <= value <= self.high + NO_GAP


def format_size(gap: float, decimals: int = 3) -> str:
    """Return the gap's size, without its sign, as text.

    A real gap gets more decimals if it would print as 0. So -0.0123 gives "0.012", and 0.00004 gives "0.00004".
    """
    size = abs(gap)
    would_print_as_zero = NO_GAP < size <= 0.5 / 10**decimals
    if would_print_as_zero:
        return np.format_float_positional(size, precision=1, fractional=False)  # one significant digit
    return f"{size:.{decimals}f}"


def draw_resamples(users: int, copies: int = 1, seed: int = 0) -> Iterator[Ints]:
    """Yield blocks of resamples. A resample is a row that says how many times each user was picked.

    `users` is how many users there are. With 4, the row [2, 0, 1, 1] has the first user twice and the second not at
    all. With `copies=10`, ten times as many picks are made, as if each user stood for ten who all score alike.
    """
    rng = np.random.default_rng(seed)
    chances = np.full(users, 1 / users)
    for _ in range(RESAMPLES // RESAMPLES_PER_BLOCK):
        yield rng.multinomial(users * copies, chances, RESAMPLES_PER_BLOCK)


@lru_cache(1)
def shared_resamples(users: int) -> list[Ints]:
    """Return the blocks of resamples that all models get, so that two models are always compared on the same users."""
    # The counts are small, so one byte holds each. `lru_cache(1)` keeps the result for the last number of users.
    return [block.astype(np.uint8) for block in draw_resamples(users)]


def bootstrap_interval(mean: float, resample_means: Floats) -> Estimate:
    """Return the middle 95% of the resamples' means, which is the percentile bootstrap."""
    ordered = np.sort(resample_means[~np.isnan(resample_means)])
    dropped = round(TAIL * len(ordered))  # at each end
    return Estimate(mean, float(ordered[dropped]), float(ordered[-1 - dropped]))


def critical_t(users: int) -> float:
    """Return how many standard errors a 95% t interval reaches to each side. For many users it is about 1.96."""
    # This is the inverse of the t distribution. It is imported only now, so that the lessons never wait for SciPy.
    from scipy.special import stdtrit

    return float(stdtrit(users - 1, 1 - TAIL))


def t_interval(mean: float, values: Floats) -> Estimate:
    """Return Student's interval. For the users' gaps, it leaves out 0 when the paired t-test has p under 0.05."""
    largest = float(np.abs(values).max())
    if len(values) == 1 or largest == 0:
        return Estimate(mean, mean, mean)
    # The values are scaled down first, or the squares of huge errors would overflow.
    standard_deviation = largest * float(np.std(values / largest, ddof=1))
    margin = critical_t(len(values)) * standard_deviation / math.sqrt(len(values))
    return Estimate(mean, mean - margin, mean + margin)


def typical_gap(gaps: Floats) -> float:
    """Return the median size of the gaps that are not 0, or 0 if they all are."""
    sizes = np.abs(gaps)
    if sizes.max() > NO_GAP:
        return float(np.median(sizes[sizes > NO_GAP]))
    return 0


def range_with_zero(gaps: Floats) -> tuple[float, float]:
    """Return the lowest and the highest of the gaps and 0."""
    return min(float(gaps.min()), 0), max(float(gaps.max()), 0)


def missed_gaps(gaps: Floats, limit: float) -> tuple[float, float]:
    """Return the lowest and the highest gap to allow for in a user whom the sample missed. Neither passes `limit`."""
    reach = MISSED_REACH * typical_gap(gaps)
    lowest, highest = range_with_zero(gaps)
    return max(lowest - reach, -limit), min(highest + reach, limit)


def with_missed_users(mean: float, gaps: Floats, limit: float) -> Estimate:
    """Return how far the mean gap would move if a few more users all had a large gap, on one side or the other.

    Small gains for most users can be cancelled by large losses for a few. A small sample often has none of those
    few, and then the other two intervals cannot know that they exist.
    """
    missed_share = MISSED_USERS / (len(gaps) + MISSED_USERS)
    lowest, highest = missed_gaps(gaps, limit)
    low = (1 - missed_share) * mean + missed_share * lowest
    high = (1 - missed_share) * mean + missed_share * highest
    return Estimate(mean, low, high)


def spanning(intervals: Sequence[Estimate], least: float, most: float) -> Estimate:
    """Return the smallest interval that covers all these intervals of one mean, cut off at `least` and `most`."""
    low = min(interval.low for interval in intervals)
    high = max(interval.high for interval in intervals)
    return Estimate(intervals[0].mean, max(low, least), min(high, most))


@dataclass(frozen=True)
class Resampled:
    """One model's scores on one metric, with their mean over each resample of the users."""

    scores: Scores
    resample_means: Floats

    @cached_property
    def mean(self) -> float:
        return self.scores.mean

    @cached_property
    def influences(self) -> Floats:
        """How far each user pulls the mean up, or NaN for a user who has no value.

        For a plain mean of n users that is (score - mean) / n. MAE and RMSE pool all ratings, so a user with many
        ratings pulls harder. The formula here covers both: it is the derivative of the metric by the user's weight
        (the delta method).

        `scores` has a total and a count for each user, such as their sum of errors and their number of ratings.
        `pooled` is the sum of the totals over the sum of the counts. The metric is unit x pooled^(1 / root), where
        the root is 2 for RMSE and otherwise 1, and the unit undoes any scaling of the errors.
        """
        scores = self.scores
        counts = np.where(np.isnan(scores.total), np.nan, scores.count)
        pooled = np.nansum(scores.total) / np.nansum(counts)
        influence_on_pooled = (scores.total - pooled * counts) / np.nansum(counts)
        # The derivative of the metric by `pooled`.
        slope = self.mean / (scores.root * pooled) if pooled else scores.unit
        return np.asarray(slope * influence_on_pooled)

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest score of any user."""
        per_user = self.scores.per_user
        return float(np.nanmin(per_user)), float(np.nanmax(per_user))

    def interval(self) -> Estimate:
        """Return the 95% interval of this model's own mean. It is only shown: `Gap.interval` decides who wins."""
        influences = self.influences[~np.isnan(self.influences)]
        per_user = self.mean + len(influences) * influences  # for a plain mean, these are the users' scores
        intervals = [bootstrap_interval(self.mean, self.resample_means), t_interval(self.mean, per_user)]
        lowest, highest = self.extremes
        return spanning(intervals, lowest, highest)


def resample_metrics(scores: dict[str, Scores], users: int) -> dict[str, Resampled]:
    """Return each of these metrics, by its key, worked out again on every resample of the users."""
    blocks_of_means: dict[str, list[Floats]] = {key: [] for key in scores}
    for block in shared_resamples(users):
        weights = block.astype(float)
        for key in scores:
            blocks_of_means[key].append(scores[key].resampled(weights))
    return {key: Resampled(scores[key], np.concatenate(blocks_of_means[key])) for key in scores}


@dataclass(frozen=True)
class Gap:
    """One model's score minus another's, on the same users and the same resamples."""

    mean: float
    per_user: Floats
    resample_means: Floats
    limit: float  # the largest size that a gap can have

    @classmethod
    def between(cls, model: Resampled, rival: Resampled) -> "Gap":
        """Return the model minus the rival."""
        mean = model.mean - rival.mean
        # A user counts if either model has a value for them. A missing value has no influence.
        is_scored = ~(np.isnan(model.influences) & np.isnan(rival.influences))
        influences = np.nan_to_num(model.influences[is_scored]) - np.nan_to_num(rival.influences[is_scored])
        per_user = mean + len(influences) * influences  # for plain means, these are the users' own gaps

        # Scores between 0 and 1, such as NDCG, cannot be more than 1 apart.
        are_shares = all(0 <= score <= 1 + NO_GAP for score in model.extremes + rival.extremes)
        limit = 1 if are_shares else math.inf
        return cls(mean, per_user, model.resample_means - rival.resample_means, limit)

    @cached_property
    def three_intervals(self) -> tuple[Estimate, Estimate, Estimate]:
        """The bootstrap interval, the t interval, and the interval with missed users."""
        return (
            bootstrap_interval(self.mean, self.resample_means),
            t_interval(self.mean, self.per_user),
            with_missed_users(self.mean, self.per_user, self.limit),
        )

    def interval(self) -> Estimate:
        """Return the 95% interval of the gap, which covers the three. If it contains 0, the two models tie."""
        return spanning(self.three_intervals, -self.limit, self.limit)
