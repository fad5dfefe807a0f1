"""An A/B test: two groups of visitors get different recommenders, and we compare how many liked what they saw.

The difference between the two fractions, b - a, has a 95% confidence interval from the normal approximation.
If that interval does not contain 0, the difference is statistically significant.
"""

import math

from recsys_core.evaluation.intervals import Estimate
from recsys_core.worked import Step, Worked, equation, exact, format_distinctly, num, over, padded

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations of its mean
FORMULA = r"b - a \pm 1.96 \sqrt{\frac{a (1 - a)}{n} + \frac{b (1 - b)}{n}}"
SYMBOLS = "$a$ and $b$ are the fractions of groups A and B who liked their film, and $n$ is the size of one group."
DECIMALS = 4


def gap_interval(a: float, b: float, group_size: int) -> Estimate:
    """Return the difference b - a between the fractions of two groups, with its 95% confidence interval."""
    gap = b - a
    variance = (a * (1 - a) + b * (1 - b)) / group_size
    margin = Z * math.sqrt(variance)
    return Estimate(gap, gap - margin, gap + margin)


def worked(liked_in_a: int, liked_in_b: int, group_size: int) -> Worked[Estimate]:
    """Calculate the difference and its confidence interval, from how many visitors in each group liked their film."""
    a = exact(liked_in_a) / group_size
    b = exact(liked_in_b) / group_size
    gap = gap_interval(float(a), float(b), group_size)

    a_line = equation("a", over(liked_in_a, group_size), padded(a))
    b_line = equation("b", over(liked_in_b, group_size), padded(b))
    variance = over(rf"{num(a)} \cdot {num(1 - a)} + {num(b)} \cdot {num(1 - b)}", group_size)
    # An end that is near 0 gets more decimals, so that the reader can see on which side of 0 it is.
    low, high = format_distinctly({"low": gap.low, "high": gap.high}, DECIMALS, distinct_from=[0]).values()
    steps = [
        Step("For each group, find the fraction of the visitors who liked their film.", rf"{a_line}, \quad {b_line}"),
        Step(
            "Calculate the margin of error m. It is smaller for larger groups.",
            equation("m", rf"{Z} \sqrt{{{variance}}}", num(gap.high - gap.mean)),
        ),
        Step("Subtract and add the margin m to get the confidence interval.", rf"b - a \pm m \approx [{low},\ {high}]"),
    ]
    return Worked("Difference", b - a, FORMULA, steps, table={}, intermediates=gap)


def verdict(gap: Estimate, true_gap: float) -> str:
    """Return whether the difference is significant, and whether that is right. Only a simulation knows the truth."""
    if gap.contains(0):
        finding = "The confidence interval contains 0, so the difference is not statistically significant."
        if true_gap == 0:
            return f"{finding} This is correct: there is no true difference."
        return f"{finding} There is a true difference, but the test has not found it yet."

    winner = "B" if gap.mean > 0 else "A"
    finding = "The confidence interval does not contain 0, so the difference is statistically significant. "
    finding += f"Group {winner} wins."
    if true_gap == 0:
        return f"{finding} This is a false positive: the two lists are really equal."
    has_wrong_sign = gap.mean * true_gap < 0
    if has_wrong_sign:
        return f"{finding} This is wrong: the other group's list is really better."
    return f"{finding} This is correct."
