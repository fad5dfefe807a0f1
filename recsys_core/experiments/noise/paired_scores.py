"""The scores of two models, A and B, for the same users, and how much of the gap between them could be luck.

The bootstrap measures the luck. A redraw picks as many users again, at random and with repeats, and takes the means
again. The more those means vary between redraws, the more of the gap could be luck.
"""

from collections.abc import Iterator, Sequence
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
    copies: int = 1  # each row stands for this many users, who all have the same scores
    seed: int = 0  # of the redraws

    def __post_init__(self) -> None:
        if len(self.a) < FEWEST_USERS:
            raise InputError("Luck can only be judged from two users or more. Add some.")

    @property
    def users(self) -> int:
        """The number of users."""
        return len(self.a) * self.copies

    @cached_property
    def gaps(self) -> list[Fraction]:
        """Each row's gap: B minus A."""
        return [exact(b) - exact(a) for a, b in zip(self.a, self.b)]

    @cached_property
    def test(self) -> TTest:
        """The paired t-test of the gaps."""
        mean_gap = sum(self.gaps, Fraction(0)) / len(self.gaps)
        squares = [(gap - mean_gap) ** 2 for gap in self.gaps]
        return TTest(users=self.users, gap=mean_gap, squares=self.copies * sum(squares, Fraction(0)))

    @cached_property
    def means(self) -> dict[str, Floats]:
        """The means of "A", "B" and their "gap". Index 0 is over the users as they are, and index i over redraw i."""
        scores = np.array([self.a, self.b, self.gaps], dtype=float).T  # the table's rows, with three columns
        blocks = [scores.mean(axis=0)]
        # The redraws come in blocks. A block has a row for each redraw, with the times that each table row was picked.
        for times_drawn in draw_resamples(len(scores), self.copies, self.seed):
            blocks.append(times_drawn @ scores / self.users)
        means = np.vstack(blocks)
        return {"A": means[:, 0], "B": means[:, 1], "gap": means[:, 2]}

    def times_drawn(self, redraw: int) -> Ints:
        """Return how many times each row is in this redraw. The first redraw is number 1."""
        blocks = draw_resamples(len(self.a), self.copies, self.seed)  # the same seed gives the same redraws again
        redraws = chain.from_iterable(blocks)  # one redraw after another, made only as they are needed
        from_this_one_on: Iterator[Ints] = islice(redraws, redraw - 1, None)  # skips the earlier ones
        return next(from_this_one_on)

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

        The gap could be luck if its interval includes 0. It could also be luck after several tries, unless the t-test's
        p is under LEVEL / tries, where LEVEL is 0.05. After one try p needs no check: the interval contains the
        t interval, so it leaves out 0 only if p is under 0.05.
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
