"""The results of two models, A and B, for the same users, and whether their difference is statistically significant.

The bootstrap measures the random variation. A resample picks as many users as there are, at random and with repeats,
and takes the means again. The more those means vary between resamples, the wider the confidence interval is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.evaluation.intervals import NO_GAP, Estimate, Gap, Resampled, draw_resamples, format_size
from recsys_core.experiments.noise.t_test import LEVEL, TTest
from recsys_core.messages import InputError
from recsys_core.metrics.base import Scores
from recsys_core.worked import exact, plain

FEWEST_USERS = 2
DECIMALS = 4  # of an interval's ends, as of the mean difference beside it


def format_ends(interval: Estimate) -> list[str]:
    """Return both ends of an interval as text. An end that is not 0 gets more decimals if it would look like 0."""
    ends = []
    for end in (interval.low, interval.high):
        sign = "-" if end < -NO_GAP else ""
        ends.append(sign + format_size(end, DECIMALS))
    return ends


def format_interval(interval: Estimate) -> str:
    """Return an interval as text, such as "-0.0491 to 0.0120"."""
    return " to ".join(format_ends(interval))


@dataclass(frozen=True)
class PairedScores:
    a: Sequence[float]  # a score for each row of the lesson's table
    b: Sequence[float]
    copies: int = 1  # each row stands for this many users, who all have the same scores
    seed: int = 0  # of the resamples

    def __post_init__(self) -> None:
        if len(self.a) < FEWEST_USERS:
            raise InputError("A statistical test needs two users or more. Add a row to the table.")

    @property
    def users(self) -> int:
        """The number of users."""
        return len(self.a) * self.copies

    @cached_property
    def gaps(self) -> list[Fraction]:
        """Each row's difference: B minus A."""
        return [exact(b) - exact(a) for a, b in zip(self.a, self.b)]

    @cached_property
    def test(self) -> TTest:
        """The paired t-test of the differences."""
        mean_gap = sum(self.gaps, Fraction(0)) / len(self.gaps)
        squares = [(gap - mean_gap) ** 2 for gap in self.gaps]
        return TTest(users=self.users, gap=mean_gap, squares=self.copies * sum(squares, Fraction(0)))

    @cached_property
    def means(self) -> dict[str, Floats]:
        """The means of "A", "B" and their "gap". Index 0 is for the real users, and index i for resample i."""
        scores = np.array([self.a, self.b, self.gaps], dtype=float).T  # the table's rows, with three columns
        blocks = [scores.mean(axis=0)]
        # The resamples come in blocks. A block has a row for each resample, with how often each user was picked.
        for times_drawn in draw_resamples(len(scores), self.copies, self.seed):
            blocks.append(times_drawn @ scores / self.users)
        means = np.vstack(blocks)
        return {"A": means[:, 0], "B": means[:, 1], "gap": means[:, 2]}

    def times_drawn(self, resample: int) -> Ints:
        """Return how many times each row is in this resample. The first resample is number 1."""
        blocks = draw_resamples(len(self.a), self.copies, self.seed)  # the same seed gives the same resamples again
        resamples = chain.from_iterable(blocks)  # one resample after another, made only as they are needed
        from_this_one_on: Iterator[Ints] = islice(resamples, resample - 1, None)  # skips the earlier ones
        return next(from_this_one_on)

    @cached_property
    def gap(self) -> Gap:
        """The difference between the models, with its mean in each resample."""
        return Gap.between(self._resampled("B"), self._resampled("A"))

    def interval(self, of: str = "gap") -> Estimate:
        """Return the 95% confidence interval of "A", "B" or their "gap", by the same code as on the page Compare."""
        if of == "gap":
            return self.gap.interval()
        return self._resampled(of).interval()

    @property
    def is_clear(self) -> bool:
        """Whether the difference is statistically significant, which means that its interval does not contain 0."""
        return not self.interval().contains(0)

    def verdict(self, names: tuple[str, str] = ("A", "B"), tries: int = 1) -> str:
        """Return whether the difference is statistically significant, in a sentence. `tries` counts the models tried.

        It is not significant if its confidence interval contains 0. After several tries, the p-value must also be below
        LEVEL / tries (the Bonferroni correction). After one try the p-value needs no check: the confidence interval
        covers the t interval, so it is away from 0 only if the p-value is below LEVEL.
        """
        if not self.is_clear:
            verdict = "The confidence interval contains 0, so the difference is not statistically significant."
            if self.test.p < LEVEL:
                verdict += (
                    f" The p-value is below {LEVEL}, but the t-test assumes that the differences have a normal"
                    " distribution. The confidence interval is more careful, because it also allows for rare users"
                    " with a large difference."
                )
            return verdict

        if tries > 1 and self.test.p >= LEVEL / tries:
            limit = exact(LEVEL) / tries
            printed_limit = f"= {plain(limit)}" if Fraction(plain(limit)) == limit else f"≈ {float(limit):.4g}"
            return (
                f"The confidence interval does not contain 0, but it is valid for only one comparison. With {tries:,} "
                f"comparisons, the p-value must be below {LEVEL} / {tries:,} {printed_limit}. It is not below this "
                "limit, so the difference is not statistically significant."
            )
        name_of_a, name_of_b = names
        leader = name_of_b if self.test.gap > 0 else name_of_a
        return (
            f"{leader} is ahead. The confidence interval does not contain 0, "
            "so the difference is statistically significant."
        )

    def _resampled(self, model: str) -> Resampled:
        """Return the scores of model "A" or "B" for every user, with their mean in each resample."""
        scores = np.array(self.a if model == "A" else self.b, dtype=float)
        return Resampled(Scores(np.repeat(scores, self.copies)), self.means[model][1:])
