"""The paired t-test, which asks whether the mean gap between two models is large, compared with their spread.

Each user has a gap: their score under model B minus their score under model A. The gaps 1, 5, 5 and 5 have the mean 4
and the spread (standard deviation) 2, so t = 4 / (2 / sqrt(4)) = 4.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from recsys_core.worked import Step, Worked, equation, format_results_distinctly, num, over, significant

FORMULA = r"t = \frac{\bar{d}}{s / \sqrt{n}}, \quad s^2 = \frac{1}{n - 1} \sum_{u=1}^{n} (d_u - \bar{d})^2"
SYMBOLS = r"$d_u$ is the gap of user $u$, and $\bar{d}$ the mean gap."
LEVEL = 0.05  # the significance level: a p below it counts as more than luck
SMALLEST_PRINTED_P = 0.0001


@dataclass(frozen=True)
class TTest:
    users: int
    gap: Fraction  # the mean gap
    squares: Fraction  # the sum of each user's squared distance from the mean gap

    @property
    def spread(self) -> float:
        """The standard deviation s of the gaps."""
        return math.sqrt(self.squares / (self.users - 1))

    @property
    def t(self) -> float:
        """The t statistic. It is NaN if every user has the same gap."""
        if self.spread == 0:
            return math.nan
        standard_error = self.spread / math.sqrt(self.users)
        return float(self.gap) / standard_error

    @property
    def p(self) -> float:
        """How often two equal models would give a t this far from 0, on either side."""
        from scipy.special import stdtr  # only now, so that other lessons never wait for it

        one_side = stdtr(self.users - 1, -abs(self.t))  # the chance of a lower value, in Student's t distribution
        return float(2 * one_side)


def worked(test: TTest, tries: int = 1) -> Worked[TTest]:
    """Work out s, t and p. `tries` is how many models were tried before this one was picked."""
    users = test.users
    spread = significant(test.spread)
    spread_line = equation("s", rf"\sqrt{{{num(test.squares)} / {users - 1}}}", spread)
    if math.isnan(test.t):
        steps = [Step("Every user has the same gap. With no spread, t is undefined.", spread_line)]
        return Worked("t", test.t, FORMULA, steps, table={}, intermediates=test)

    t_line = equation("t", over(significant(test.gap), rf"{spread} / \sqrt{{{users}}}"), num(test.t))
    p_line = f"p < {SMALLEST_PRINTED_P}" if _is_tiny(test.p, tries) else rf"p \approx {format_p(test, tries)}"
    steps = [
        Step(
            "The paired t-test sets the mean gap against the spread s of the gaps.",
            rf"{spread_line}, \quad {t_line}",
        ),
        Step(f"p is how often equal models would give a t this far from 0, with {users} users.", p_line),
    ]
    if tries > 1:
        caption = f"In {tries} independent tests of equal models, the chance of some p under {LEVEL}, for either side:"
        steps.append(Step(caption, equation(f"1 - {1 - LEVEL}^{{{tries}}}", num(false_alarm_chance(tries)))))
    return Worked("t", test.t, FORMULA, steps, table={}, intermediates=test)


def format_p(test: TTest, tries: int = 1) -> str:
    """Return p as text, with enough decimals to show whether it is above or below LEVEL, and LEVEL / tries.

    For example, 0.04999 is not rounded to 0.0500. A tiny p is "under 0.0001".
    """
    if math.isnan(test.p):
        return "undefined"
    if _is_tiny(test.p, tries):
        return f"under {SMALLEST_PRINTED_P}"
    printed = format_results_distinctly({"p": test.p, "level of one try": LEVEL, "level of all tries": LEVEL / tries})
    return printed["p"]


def false_alarm_chance(tries: int) -> float:
    """Return the chance that at least one of so many independent tests of equal models is significant."""
    return 1 - (1 - LEVEL) ** tries


def _is_tiny(p: float, tries: int) -> bool:
    """Return whether p is too small for its digits to matter."""
    return p < min(SMALLEST_PRINTED_P, LEVEL / tries)
