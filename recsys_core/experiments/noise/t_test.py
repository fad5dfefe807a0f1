"""The paired t-test, which asks whether the mean difference between two models is large for its standard deviation.

Each user has a difference (a `gap` in the code): the result of model B minus the result of model A. The differences
1, 5, 5 and 5 have the mean 4 and the standard deviation 2, so t = 4 / (2 / sqrt(4)) = 4.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

from recsys_core.worked import Step, Worked, equation, format_results_distinctly, num, over, significant

FORMULA = r"t = \frac{\bar{d}}{s / \sqrt{n}}, \quad s^2 = \frac{1}{n - 1} \sum_{u=1}^{n} (d_u - \bar{d})^2"
SYMBOLS = (
    r"$d_u$ is the difference B minus A for user $u$, and $n$ is the number of users. $\bar{d}$ is the mean of the "
    "differences, and $s$ is their standard deviation."
)
P_VALUE = "p-value"
LEVEL = 0.05  # the significance level: a p-value below it is statistically significant
SMALLEST_PRINTED_P = 0.0001


@dataclass(frozen=True)
class TTest:
    users: int
    gap: Fraction  # the mean difference
    squares: Fraction  # the sum of each user's squared distance from the mean difference

    @property
    def spread(self) -> float:
        """The standard deviation s of the differences."""
        return math.sqrt(self.squares / (self.users - 1))

    @property
    def t(self) -> float:
        """The t statistic. It is NaN if every user has the same difference."""
        if self.spread == 0:
            return math.nan
        standard_error = self.spread / math.sqrt(self.users)
        return float(self.gap) / standard_error

    @property
    def p(self) -> float:
        """The two-sided p-value: the probability that two equal models give a t at least this far from 0."""
        from scipy.special import stdtr  # only now, so that other lessons never wait for it

        one_side = stdtr(self.users - 1, -abs(self.t))  # the probability of a lower value, in the t distribution
        return float(2 * one_side)


def worked(test: TTest, tries: int = 1) -> Worked[TTest]:
    """Calculate s, t and the p-value. `tries` is the number of models that were tried, including B."""
    users = test.users
    spread = significant(test.spread)
    spread_line = equation("s", rf"\sqrt{{{over(num(test.squares), f'{users} - 1')}}}", spread)
    if math.isnan(test.t):
        steps = [
            Step(
                "Every user has the same difference. So the standard deviation s is 0, and t is undefined.", spread_line
            )
        ]
        return Worked("t", test.t, FORMULA, steps, table={}, intermediates=test)

    t_line = equation("t", over(significant(test.gap), rf"{spread} / \sqrt{{{users}}}"), num(test.t))
    p_line = f"p < {SMALLEST_PRINTED_P}" if _is_tiny(test.p, tries) else rf"p \approx {format_p(test, tries)}"
    steps = [
        Step(
            "Calculate the standard deviation s, and then t of the paired t-test.",
            rf"{spread_line}, \quad {t_line}",
        ),
        Step(
            f"A computer or a t-table gives the p-value for this t and n − 1 = {users - 1:,} degrees of freedom. "
            "If the models are equally good, p is the probability that t is at least this far from 0.",
            p_line,
        ),
    ]
    if tries > 1:
        steps.append(_multiple_comparisons_step(tries))
    return Worked("t", test.t, FORMULA, steps, table={}, intermediates=test)


def _multiple_comparisons_step(tries: int) -> Step:
    caption = (
        f"Suppose that we make {tries:,} independent tests of equally good models. Calculate the probability that "
        f"at least one test has a p-value below {LEVEL}, in favour of either model."
    )
    return Step(caption, equation(f"1 - {1 - LEVEL}^{{{tries}}}", num(false_alarm_chance(tries))))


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
    """Return the probability that at least one of so many independent tests of equal models is significant."""
    return 1 - (1 - LEVEL) ** tries


def _is_tiny(p: float, tries: int) -> bool:
    """Return whether p is too small for its digits to matter."""
    return p < min(SMALLEST_PRINTED_P, LEVEL / tries)
