"""Whether the gap between two models is more than the luck of the users: by redrawing them, and by a paired t-test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.evaluation.intervals import FEWEST_USERS, RESAMPLES, Estimate, redraws, tail
from recsys_core.messages import InputError
from recsys_core.worked import Step, Worked, added, equation, exact, num, operand, over, plain, result, significant

FORMULA = r"\bar{d} = \frac{1}{n} \sum_{u=1}^{n} (b_u - a_u)"
T_FORMULA = r"t = \frac{\bar{d}}{s / \sqrt{n}}, \quad s^2 = \frac{1}{n - 1} \sum_{u=1}^{n} (d_u - \bar{d})^2"
LEVEL = 0.05


@dataclass(frozen=True)
class TTest:
    users: int
    gap: Fraction
    squares: Fraction  # of each user's distance from the mean gap, added up

    @property
    def spread(self) -> float:
        return math.sqrt(self.squares / (self.users - 1))

    @property
    def t(self) -> float:
        """NaN if every user has the same gap."""
        return float(self.gap) / (self.spread / math.sqrt(self.users)) if self.spread else math.nan

    @property
    def p(self) -> float:
        from scipy.special import stdtr  # only now, so that other lessons never wait for it

        return float(2 * stdtr(self.users - 1, -abs(self.t)))


@dataclass(frozen=True)
class Rivals:
    """The scores of models A and B for the same users. Each may stand for several `copies` who score alike."""

    a: Sequence[float]
    b: Sequence[float]
    copies: int = 1
    seed: int = 0

    def __post_init__(self) -> None:
        if len(self.a) < 2:
            raise InputError("Luck can only be judged from two users or more. Add some.")

    @property
    def users(self) -> int:
        return len(self.a) * self.copies

    @cached_property
    def gaps(self) -> list[Fraction]:
        return [exact(b) - exact(a) for a, b in zip(self.a, self.b)]

    @cached_property
    def test(self) -> TTest:
        gap = sum(self.gaps, Fraction(0)) / len(self.gaps)
        return TTest(self.users, gap, self.copies * sum(((each - gap) ** 2 for each in self.gaps), Fraction(0)))

    @cached_property
    def means(self) -> dict[str, Floats]:
        """Of "A", "B" and their "gap": over the users as they are, then over each redraw of them."""
        scores = np.array([self.a, self.b, self.gaps], dtype=float).T
        drawn = [counts @ scores / self.users for counts in redraws(len(scores), self.copies, self.seed)]
        return dict(zip(("A", "B", "gap"), np.vstack([scores.mean(axis=0), *drawn]).T))

    def drawn(self, redraw: int) -> Ints:
        """How many times each user is in that redraw, from 1."""
        return next(islice(chain.from_iterable(redraws(len(self.a), self.copies, self.seed)), redraw - 1, None))

    def interval(self, of: str = "gap") -> Estimate:
        return Estimate.of(self.means[of], self.users)

    @property
    def is_clear(self) -> bool:
        return self.users >= FEWEST_USERS and not self.interval().holds(0)

    def verdict(self, names: tuple[str, str] = ("A", "B"), tries: int = 1) -> str:
        """`tries` is how many models were tried before this one was picked."""
        leader, is_significant = names[self.test.gap > 0], self.test.p < LEVEL
        if self.users < FEWEST_USERS:
            return f"With only {self.users} users, neither the interval nor p can be trusted. It takes {FEWEST_USERS}."
        if not self.is_clear:
            close = " The t-test just disagrees, so it is a close call." if is_significant else ""
            return f"The gap's interval holds 0, so it could be luck.{close}"
        if tries > 1 and self.test.p * tries >= LEVEL:
            return f"Alone, {leader} would be ahead by more than luck. As the best of {tries} tries, it may not be."
        close = " The t-test just disagrees, so it is a close call." if self.test.p >= LEVEL else ""
        return f"The gap's interval leaves out 0, so {leader} is ahead by more than luck.{close}"


def bootstrap(rivals: Rivals, names: Sequence[str], redrawn: int) -> Worked[Rivals]:
    """After so many redraws. The interval waits for all of them."""
    gaps, gap = rivals.gaps, rivals.test.gap
    table = {"User": list(names)} | {
        heading: list(map(plain, values))
        for heading, values in (("A", map(exact, rivals.a)), ("B", map(exact, rivals.b)), ("Gap d", gaps))
    }
    table["Squared distance from the mean gap"] = [plain((each - gap) ** 2) for each in gaps]
    mean = equation(r"\bar{d}", over(num(gap * rivals.users), rivals.users), num(gap))
    steps = [Step("Add up the users' gaps, B less A, and divide by their number.", mean)]
    if redrawn >= RESAMPLES:
        steps.append(_interval_step(rivals))
    elif redrawn:
        counts = rivals.drawn(redrawn).tolist()
        terms = [rf"{{{count} \cdot {operand(each)}}}" for count, each in zip(counts, gaps) if count]
        again = sum((count * each for count, each in zip(counts, gaps)), Fraction(0)) / rivals.users
        caption = f"Redraw {redrawn}: pick {rivals.users} users at random, putting each back. Take their mean gap."
        steps.append(Step(caption, equation(r"\bar{d}^*", f"({added(terms)}) / {rivals.users}", num(again))))
    return Worked("Mean gap", gap, FORMULA, steps, table, rivals)


def _interval_step(rivals: Rivals) -> Step:
    interval, cut = rivals.interval(), round(tail(rivals.users) * (RESAMPLES - 1))
    why = f" Dropping the usual 25 gives too narrow an interval for {rivals.users} users." if cut < 24 else ""
    caption = f"Sort the {RESAMPLES:,} redrawn means, and drop {cut} at each end.{why}"
    return Step(caption, rf"\text{{95\% interval}} \approx [{interval.low:z.3f},\ {interval.high:z.3f}]")


def t_test(test: TTest, tries: int = 1) -> Worked[TTest]:
    n, s = test.users, significant(test.spread)
    spread = equation("s", rf"\sqrt{{{num(test.squares)} / {n - 1}}}", s)
    if math.isnan(test.t):
        steps = [Step("Every user has the same gap. With no spread, t is undefined.", spread)]
        return Worked("t", test.t, T_FORMULA, steps, {}, test)
    t = equation("t", over(significant(test.gap), rf"{s} / \sqrt{{{n}}}"), num(test.t))
    p = "p < 0.0001" if test.p < 1e-4 else equation("p", num(test.p))
    steps = [
        Step("The paired t-test sets the mean gap against the spread s of the gaps.", rf"{spread}, \quad {t}"),
        Step(f"p is how often equal models would give a t this far from 0, with {n} users.", p),
    ]
    if tries > 1:
        caption = f"In {tries} independent tests of equal models, the chance of some p under {LEVEL}, for either side:"
        steps.append(Step(caption, equation(f"1 - {1 - LEVEL}^{{{tries}}}", num(false_alarm(tries)))))
    return Worked("t", test.t, T_FORMULA, steps, {}, test)


def p_value(test: TTest) -> str:
    return "under 0.0001" if test.p < 1e-4 else result(test.p)


def false_alarm(tries: int) -> float:
    return 1 - (1 - LEVEL) ** tries
