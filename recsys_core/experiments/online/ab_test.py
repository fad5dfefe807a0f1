"""An A/B test: two groups of visitors get different recommenders, and we compare the shares who liked what they saw.

The gap between the shares a and b has a 95% interval, from the normal approximation.
If that interval does not include 0, the group with the higher share wins.
"""

import math

from recsys_core.evaluation.intervals import Estimate
from recsys_core.worked import Step, Worked, equation, exact, num, over

Z = 1.96  # 95% of a normal distribution lies within this many standard deviations of its mean
FORMULA = r"b - a \pm 1.96 \sqrt{\frac{a (1 - a)}{n} + \frac{b (1 - b)}{n}}"
SYMBOLS = "$a$ and $b$ are the groups' shares, and $n$ the size of one group."


def gap_interval(a: float, b: float, group_size: int) -> Estimate:
    """Return the gap b - a between the shares of two groups, with its 95% interval."""
    gap = b - a
    variance = (a * (1 - a) + b * (1 - b)) / group_size
    margin = Z * math.sqrt(variance)
    return Estimate(gap, gap - margin, gap + margin)


def worked(liked_in_a: int, liked_in_b: int, group_size: int) -> Worked[Estimate]:
    """Work out the gap and its interval, from how many visitors in each group liked what they saw."""
    a = exact(liked_in_a) / group_size
    b = exact(liked_in_b) / group_size
    gap = gap_interval(float(a), float(b), group_size)

    a_line = equation("a", over(liked_in_a, group_size), num(a))
    b_line = equation("b", over(liked_in_b, group_size), num(b))
    variance = over(rf"{num(a)} \cdot {num(1 - a)} + {num(b)} \cdot {num(1 - b)}", group_size)
    low, high = gap.ends  # the interval's two ends, as text
    steps = [
        Step("Find the share of each group who liked what they saw.", rf"{a_line}, \quad {b_line}"),
        Step(
            "The margin shrinks with the root of a group's size.",
            equation("m", rf"{Z} \sqrt{{{variance}}}", num(gap.high - gap.mean)),
        ),
        Step("Take the margin from the gap b − a, and add it.", rf"b - a \pm m \approx [{low},\ {high}]"),
    ]
    return Worked("Gap", b - a, FORMULA, steps, table={}, intermediates=gap)


def verdict(gap: Estimate, true_gap: float) -> str:
    """Return which group wins, and whether that is right. Only a simulation knows the true gap."""
    if gap.contains(0):
        if true_gap == 0:
            return "The interval includes 0, so there is no winner, which is right."
        return "The interval includes 0, so there is no winner yet, although there is a true gap."

    winner = "B" if gap.mean > 0 else "A"
    finding = f"The interval leaves out 0, so {winner} wins"
    if true_gap == 0:
        return f"{finding}. That is a false alarm: in truth the two are equal."
    has_wrong_sign = gap.mean * true_gap < 0
    if has_wrong_sign:
        return f"{finding}. That is bad luck: in truth the other group's list is better."
    return f"{finding}, which is right."
