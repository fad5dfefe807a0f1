"""The scores of two models, A and B, for the same users, and how much of the gap between them could be luck.

The bootstrap measures the luck. It redraws the users at random, putting each back, and takes the means again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.evaluation.intervals import Estimate, Gap, Resampled, draw_resamples
from recsys_core.experiments.noise.t_test import LEVEL, TTest
from recsys_core.messages import InputError
from recsys_core.metrics.base import Scores
from recsys_core.worked import exact

FEWEST_USERS = 2


@dataclass(frozen=True)
class PairedScores:
    a: Sequence[float]  # a score for each row of the lesson's table
    b: Sequence[float]
    copies: int = 1  # how many users who score alike each row stands for
    seed: int = 0  # of the redraws

    def __post_init__(self) -> None:
        if len(self.a) < FEWEST_USERS:
            raise InputError("Luck can only be judged from two users or more. Add some.")

    @property
    def users(self) -> int:
        return len(self.a) * self.copies

    @cached_property
    def gaps(self) -> list[Fraction]:
        """Each row's gap: B less A."""
        return [exact(b) - exact(a) for a, b in zip(self.a, self.b)]

    @cached_property
    def test(self) -> TTest:
        """The paired t-test of the gaps."""
        mean_gap = sum(self.gaps, Fraction(0)) / len(self.gaps)
        squares = [(gap - mean_gap) ** 2 for gap in self.gaps]
        return TTest(self.users, mean_gap, self.copies * sum(squares, Fraction(0)))

    @cached_property
    def means(self) -> dict[str, Floats]:
        """The means of "A", "B" and their "gap". Index 0 is over the users as they are, and index i over redraw i."""
        scores = np.array([self.a, self.b, self.gaps], dtype=float).T  # a row for each user, and three columns
        blocks = [scores.mean(axis=0)]
        for times_drawn in draw_resamples(len(scores), self.copies, self.seed):
            blocks.append(times_drawn @ scores / self.users)
        means = np.vstack(blocks)
        return {"A": means[:, 0], "B": means[:, 1], "gap": means[:, 2]}

    def times_drawn(self, redraw: int) -> Ints:
        """Return how many times each row is in this redraw. The first redraw is number 1."""
        redraws = chain.from_iterable(draw_resamples(len(self.a), self.copies, self.seed))
        return next(islice(redraws, redraw - 1, None))

    @cached_property
    def gap(self) -> Gap:
        """The gap between the models over all of the redraws."""
        return Gap.between(self._resampled("B"), self._resampled("A"))

    def interval(self, of: str = "gap") -> Estimate:
        """Return the 95% interval of "A", "B" or their "gap", by the same code as on the page Compare."""
        if of == "gap":
            return self.gap.interval()
        return self._resampled(of).interval()

    @property
    def is_clear(self) -> bool:
        """Whether the gap's interval leaves out 0."""
        return not self.interval().contains(0)

    def verdict(self, names: tuple[str, str] = ("A", "B"), tries: int = 1) -> str:
        """Return what the gap's interval shows. `tries` is how many models were tried before this one was picked.

        The interval spans the t interval, so it never leaves out 0 while p is above 0.05.
        """
        if not self.is_clear:
            verdict = "The gap's interval includes 0, so the gap could be luck."
            if self.test.p < LEVEL:
                verdict += (
                    f" Here p is under {LEVEL}, but the t-test assumes that the gaps form a bell curve."
                    " The interval is wider, because it also allows for rare users with a large gap."
                )
            return verdict

        name_of_a, name_of_b = names
        leader = name_of_b if self.test.gap > 0 else name_of_a
        if tries > 1 and self.test.p >= LEVEL / tries:
            return (
                f"The gap's interval leaves out 0, but it allows for only one try. After {tries:,} tries, "
                f"p must be under {LEVEL} / {tries:,}. It is not, so {leader}'s lead could be luck."
            )
        return f"The gap's interval leaves out 0, so {leader} is ahead by more than luck."

    def _resampled(self, model: str) -> Resampled:
        """Return the scores of model "A" or "B" for every user, with their mean in each redraw."""
        scores = np.array(self.a if model == "A" else self.b, dtype=float)
        return Resampled(Scores(np.repeat(scores, self.copies)), self.means[model][1:])
