"""How far a mean could be off by the luck of the users, and which differences between models are more than that.

A model wins exactly when the interval of its gap leaves out 0. That interval spans three others, since each alone
calls luck a win too often when users are few and their gaps are skewed: `middle`, `t_interval` and `with_missed_users`.
"""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.metrics.base import Scores

RESAMPLES = 1_000
AT_ONCE = 50
TAIL = 0.025  # what a 95% interval leaves out at each end
MISSED_USERS = 3  # a kind of user who is 3 in n is missing from about 5% of all samples of n
MISSED_REACH = 2.5  # in typical gaps. Chosen by simulation: see benchmarks/verdicts.py
NO_GAP = 1e-12  # a smaller one comes from the computer's rounding


def draw_resamples(users: int, copies: int = 1, seed: int = 0) -> Iterator[Ints]:
    """How many times each user is drawn, a row for each resample, in blocks. A user may stand for several `copies`."""
    rng, chances = np.random.default_rng(seed), np.full(users, 1 / users)
    return (rng.multinomial(users * copies, chances, AT_ONCE) for _ in range(RESAMPLES // AT_ONCE))


@lru_cache(1)
def shared_resamples(users: int) -> list[Ints]:
    """All models get the same redraws, to pair them."""
    return [block.astype(np.uint8) for block in draw_resamples(users)]


@dataclass(frozen=True)
class Estimate:
    mean: float
    low: float
    high: float

    def contains(self, value: float) -> bool:
        return self.low - NO_GAP <= value <= self.high + NO_GAP

    @property
    def ends(self) -> tuple[str, str]:
        """Print both ends, so that each is seen to be below 0, at 0 or above it."""
        low, high = ("-" + format_size(end) if end < -NO_GAP else format_size(end) for end in (self.low, self.high))
        return low, high

    @property
    def span(self) -> str:
        return " to ".join(self.ends)


def middle(mean: float, redrawn: Floats) -> Estimate:
    """Return the middle 95% of the redrawn means, which is the percentile bootstrap."""
    ordered = np.sort(redrawn[~np.isnan(redrawn)])
    dropped = round(TAIL * len(ordered))
    return Estimate(mean, float(ordered[dropped]), float(ordered[-1 - dropped]))


def critical_t(users: int) -> float:
    """Return the t at which the two-sided p is 0.05."""
    from scipy.special import stdtrit  # only now, so that the lessons on metrics never wait for it

    return float(stdtrit(users - 1, 1 - TAIL))


def t_interval(mean: float, values: Floats) -> Estimate:
    """Return Student's interval. For the users' gaps, it leaves out 0 when the paired t-test has p under 0.05."""
    scale = float(np.abs(values).max())  # or the squares of huge errors would overflow
    if len(values) == 1 or scale == 0:
        return Estimate(mean, mean, mean)
    spread = scale * float(np.std(values / scale, ddof=1))
    margin = critical_t(len(values)) * spread / math.sqrt(len(values))
    return Estimate(mean, mean - margin, mean + margin)


def typical_gap(gaps: Floats) -> float:
    """Return the median size of the gaps that are not 0."""
    sizes = np.abs(gaps)
    return float(np.median(sizes[sizes > NO_GAP])) if sizes.max() > NO_GAP else 0


def missed_gaps(gaps: Floats, limit: float) -> tuple[float, float]:
    """Return the lowest and the highest gap to allow for in a user whom the sample missed."""
    reach = MISSED_REACH * typical_gap(gaps)
    lowest = min(float(gaps.min()), 0) - reach
    highest = max(float(gaps.max()), 0) + reach
    return max(lowest, -limit), min(highest, limit)


def with_missed_users(mean: float, gaps: Floats, limit: float) -> Estimate:
    """Return how far the mean gap would move if a few more users all had a large gap, on one side or the other.

    Small gains for most users can be cancelled by large losses for a few. A small sample often has none of those
    few, and then neither redrawing it nor its spread gives any sign of them.
    """
    share = MISSED_USERS / (len(gaps) + MISSED_USERS)
    low, high = ((1 - share) * mean + share * gap for gap in missed_gaps(gaps, limit))
    return Estimate(mean, low, high)


def spanning(intervals: Collection[Estimate], least: float, most: float) -> Estimate:
    """Return the interval that spans these intervals of one mean, but stays between `least` and `most`."""
    mean = next(iter(intervals)).mean
    low = min(each.low for each in intervals)
    high = max(each.high for each in intervals)
    return Estimate(mean, max(low, least), min(high, most))


@dataclass(frozen=True)
class Resampled:
    """One model under one metric."""

    scores: Scores
    redrawn: Floats  # its mean over each resample of the users

    @cached_property
    def mean(self) -> float:
        return self.scores.mean

    @cached_property
    def pulls(self) -> Floats:
        """Return how far each user pulls the mean up, or NaN for a user who has no value.

        For a plain mean of n users that is (score - mean) / n. MAE and RMSE pool all ratings, so there it is the
        derivative of the metric by the user's weight (the delta method).
        """
        scores = self.scores
        counts = np.where(np.isnan(scores.total), np.nan, scores.count)
        pooled = np.nansum(scores.total) / np.nansum(counts)
        slope = self.mean / (scores.root * pooled) if pooled else scores.unit
        return np.asarray(slope * ((scores.total - pooled * counts) / np.nansum(counts)))

    @cached_property
    def extremes(self) -> tuple[float, float]:
        """Return the lowest and the highest score of any user."""
        per_user = self.scores.per_user
        return float(np.nanmin(per_user)), float(np.nanmax(per_user))

    def interval(self) -> Estimate:
        """Return the 95% interval of its own mean. No verdict rests on it."""
        pulls = self.pulls[~np.isnan(self.pulls)]
        values = self.mean + len(pulls) * pulls
        return spanning([middle(self.mean, self.redrawn), t_interval(self.mean, values)], *self.extremes)


@dataclass(frozen=True)
class Gap:
    """One model less another, on the same users and the same resamples."""

    mean: float
    per_user: Floats
    redrawn: Floats
    limit: float  # the largest size that a gap can have

    @classmethod
    def between(cls, model: Resampled, rival: Resampled) -> "Gap":
        mean = model.mean - rival.mean
        is_scored = ~(np.isnan(model.pulls) & np.isnan(rival.pulls))
        pulls = np.nan_to_num(model.pulls[is_scored]) - np.nan_to_num(rival.pulls[is_scored])
        are_shares = all(0 <= score <= 1 + NO_GAP for score in (*model.extremes, *rival.extremes))
        return cls(mean, mean + len(pulls) * pulls, model.redrawn - rival.redrawn, 1 if are_shares else math.inf)

    @property
    def three_intervals(self) -> tuple[Estimate, Estimate, Estimate]:
        return (
            middle(self.mean, self.redrawn),
            t_interval(self.mean, self.per_user),
            with_missed_users(self.mean, self.per_user, self.limit),
        )

    def interval(self) -> Estimate:
        """Return the 95% interval that the verdict rests on."""
        return spanning(self.three_intervals, -self.limit, self.limit)


def resample_metrics(scores: dict[str, Scores], users: int) -> dict[str, Resampled]:
    """Work out each of these metrics again on every resample of the users."""
    means: dict[str, list[Floats]] = {key: [] for key in scores}
    for block in shared_resamples(users):
        weights = block.astype(float)
        for key, each in scores.items():
            means[key].append(each.resampled(weights))
    return {key: Resampled(scores[key], np.concatenate(blocks)) for key, blocks in means.items()}


def format_size(gap: float, decimals: int = 3) -> str:
    """To so many decimals, unless that would show a real gap as none."""
    is_tiny = NO_GAP < abs(gap) <= 0.5 / 10**decimals
    return np.format_float_positional(abs(gap), 1, fractional=False) if is_tiny else f"{abs(gap):.{decimals}f}"
