"""Whether the gap between two models is more than the luck of the users: by redrawing them, and by a paired t-test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice

import numpy as np

from recsys_core.arrays import Floats, Ints
from recsys_core.evaluation import intervals
from recsys_core.evaluation.intervals import (
    MISSED_REACH,
    MISSED_USERS,
    RESAMPLES,
    Estimate,
    Gap,
    Resampled,
    draw_resamples,
)
from recsys_core.messages import InputError
from recsys_core.metrics.base import Scores
from recsys_core.worked import (
    Step,
    Worked,
    added,
    equation,
    exact,
    num,
    operand,
    over,
    plain,
    results_apart,
    significant,
)
from recsys_core.worked.printing import ROUNDED

FORMULA = r"\bar{d} = \frac{1}{n} \sum_{u=1}^{n} (b_u - a_u)"
T_FORMULA = r"t = \frac{\bar{d}}{s / \sqrt{n}}, \quad s^2 = \frac{1}{n - 1} \sum_{u=1}^{n} (d_u - \bar{d})^2"
INTERVAL_FORMULA = r"\text{95\% interval} = [\text{lowest end},\ \text{highest end}]"
LEVEL = 0.05
LEAST_P = 0.0001  # that is printed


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
        drawn = [counts @ scores / self.users for counts in draw_resamples(len(scores), self.copies, self.seed)]
        return dict(zip(("A", "B", "gap"), np.vstack([scores.mean(axis=0), *drawn]).T))

    def drawn(self, redraw: int) -> Ints:
        """How many times each user is in that redraw, from 1."""
        return next(islice(chain.from_iterable(draw_resamples(len(self.a), self.copies, self.seed)), redraw - 1, None))

    def _model(self, name: str) -> Resampled:
        scores = np.array(self.a if name == "A" else self.b, dtype=float)
        return Resampled(Scores(np.repeat(scores, self.copies)), self.means[name][1:])

    @cached_property
    def gap(self) -> Gap:
        return Gap.between(self._model("B"), self._model("A"))

    def interval(self, of: str = "gap") -> Estimate:
        """Return the 95% interval of "A", "B" or their "gap", by the same code as on Compare."""
        return self.gap.interval() if of == "gap" else self._model(of).interval()

    @property
    def is_clear(self) -> bool:
        return not self.interval().contains(0)

    def verdict(self, names: tuple[str, str] = ("A", "B"), tries: int = 1) -> str:
        """Say what the gap's interval shows. `tries` is how many models were tried before this one was picked.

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
        leader = names[self.test.gap > 0]
        if tries > 1 and self.test.p >= LEVEL / tries:
            return (
                f"The gap's interval leaves out 0, but it allows for only one try. After {tries:,} tries, "
                f"p must be under {LEVEL} / {tries:,}. It is not, so {leader}'s lead could be luck."
            )
        return f"The gap's interval leaves out 0, so {leader} is ahead by more than luck."


def bootstrap(rivals: Rivals, names: Sequence[str], redrawn: int) -> Worked[Rivals]:
    """After so many redraws. The interval waits for all of them."""
    gaps, gap = rivals.gaps, rivals.test.gap
    table = {"User": list(names)} | {
        heading: list(map(plain, values))
        for heading, values in (("A", map(exact, rivals.a)), ("B", map(exact, rivals.b)), ("Gap d", gaps))
    }
    table["Squared distance from the mean gap"] = [plain((each - gap) ** 2) for each in gaps]
    mean = equation(r"\bar{d}", over(num(gap * rivals.users), rivals.users), num(gap))
    caption = "Add up the users' gaps, B less A, and divide by their number."
    if rivals.copies > 1:
        caption += f" Each row counts {rivals.copies} times, here and in every step below."
    steps = [Step(caption, mean)]
    if redrawn >= RESAMPLES:
        caption = f"Sort the {RESAMPLES:,} redrawn means, and drop {intervals.TAIL * RESAMPLES:.0f} at each end."
        steps.append(Step(caption, rf"\text{{Middle 95\%}} \approx {_bracketed(rivals.gap.three_intervals[0])}"))
    elif redrawn:
        counts = rivals.drawn(redrawn).tolist()
        terms = [rf"{{{count} \cdot {operand(each)}}}" for count, each in zip(counts, gaps) if count]
        again = sum((count * each for count, each in zip(counts, gaps)), Fraction(0)) / rivals.users
        caption = f"Redraw {redrawn}: pick {rivals.users} users at random, putting each back. Take their mean gap."
        steps.append(Step(caption, equation(r"\bar{d}^*", f"({added(terms)}) / {rivals.users}", num(again))))
    return Worked("Mean gap", gap, FORMULA, steps, table, rivals)


def widening(rivals: Rivals) -> Worked[Estimate]:
    """Work out the two intervals that widen the middle 95% of the redraws, and the one that spans all three."""
    gap, test, n = rivals.gap, rivals.test, rivals.users
    _, by_t, by_missed = gap.three_intervals
    margin = rf"{intervals.critical_t(n):.3f} \cdot {significant(test.spread)} / \sqrt{{{n}}}"
    lowest, highest = (exact(round(each, 9)) for each in intervals.missed_gaps(gap.per_user, gap.limit))
    typical = exact(round(intervals.typical_gap(gap.per_user), 9))
    low, high = (
        over(rf"{num(test.gap * n)} + {MISSED_USERS} \cdot {operand(each)}", f"{n} + {MISSED_USERS}")
        for each in (lowest, highest)
    )
    stop = f", but no further than ±{gap.limit}" if gap.limit in (-lowest, highest) else ""
    interval = gap.interval()
    is_cut = by_t.low < interval.low or by_t.high > interval.high
    steps = [
        Step(
            "Redraws of few users vary too little, so find the t interval too. "
            f"With {n} users, p is {LEVEL} where t is {intervals.critical_t(n):.3f}.",
            _approximately(rf"{significant(test.gap)} \pm {margin}", by_t),
        ),
        Step(
            f"A sample can miss rare users, so add {MISSED_USERS} with a very low gap, or {MISSED_USERS} with a very "
            f"high one. Go {MISSED_REACH} times the typical gap, {plain(typical)}, beyond 0 and all the gaps{stop}.",
            _approximately(rf"\left[{low},\ {high}\right]", by_missed),
        ),
        Step(
            "Take the lowest and the highest end of these three intervals."
            + (f" No gap can be beyond ±{gap.limit}." if is_cut else ""),
            rf"\text{{95\% interval}} \approx {_bracketed(interval)}",
        ),
    ]
    return Worked("Mean gap, with its interval", test.gap, INTERVAL_FORMULA, steps, {}, interval)


def _approximately(working: str, interval: Estimate) -> str:
    return rf"{working.replace(ROUNDED, '')} \approx {_bracketed(interval)}"


def _bracketed(interval: Estimate) -> str:
    return r"[{},\ {}]".format(*interval.ends)


def t_test(test: TTest, tries: int = 1) -> Worked[TTest]:
    n, s = test.users, significant(test.spread)
    spread = equation("s", rf"\sqrt{{{num(test.squares)} / {n - 1}}}", s)
    if math.isnan(test.t):
        steps = [Step("Every user has the same gap. With no spread, t is undefined.", spread)]
        return Worked("t", test.t, T_FORMULA, steps, {}, test)
    t = equation("t", over(significant(test.gap), rf"{s} / \sqrt{{{n}}}"), num(test.t))
    p = f"p < {LEAST_P}" if _is_tiny(test.p, tries) else rf"p \approx {p_value(test, tries)}"
    steps = [
        Step("The paired t-test sets the mean gap against the spread s of the gaps.", rf"{spread}, \quad {t}"),
        Step(f"p is how often equal models would give a t this far from 0, with {n} users.", p),
    ]
    if tries > 1:
        caption = f"In {tries} independent tests of equal models, the chance of some p under {LEVEL}, for either side:"
        steps.append(Step(caption, equation(f"1 - {1 - LEVEL}^{{{tries}}}", num(false_alarm(tries)))))
    return Worked("t", test.t, T_FORMULA, steps, {}, test)


def p_value(test: TTest, tries: int = 1) -> str:
    """Print p with enough decimals to show on which side it lies of the levels that a verdict names."""
    if math.isnan(test.p):
        return "undefined"
    if _is_tiny(test.p, tries):
        return f"under {LEAST_P}"
    return results_apart({"p": test.p, "one try": LEVEL, "all tries": LEVEL / tries})["p"]


def _is_tiny(p: float, tries: int) -> bool:
    """Return whether p is too small for its digits to matter."""
    return p < min(LEAST_P, LEVEL / tries)


def false_alarm(tries: int) -> float:
    return 1 - (1 - LEVEL) ** tries
