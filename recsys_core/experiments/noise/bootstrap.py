"""The steps of the bootstrap: the mean difference between two models, its resamples, and its confidence interval.

A user's difference (a `gap` in the code) is the result of model B minus the result of model A. A resample picks as many
users as there are, at random and with repeats, and takes their mean difference. There are 1,000 resamples (RESAMPLES).
The 95% confidence interval covers three others: the middle 95% of the resamples, the t interval, and one that allows
for a few rare users whom the sample missed.

The arithmetic is in `paired_scores` and `evaluation.intervals`. This module writes it out for a student to follow.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from recsys_core.evaluation import intervals
from recsys_core.evaluation.intervals import MISSED_REACH, MISSED_USERS, RESAMPLES, Estimate
from recsys_core.experiments.noise import t_test
from recsys_core.experiments.noise.paired_scores import PairedScores, format_ends
from recsys_core.experiments.noise.t_test import TTest
from recsys_core.worked import Step, Worked, added, column, equation, exact, num, operand, over, plain, significant
from recsys_core.worked.printing import ROUNDED

MEAN_DIFFERENCE = "Mean difference"
CONFIDENCE_INTERVAL = "95% confidence interval"
FORMULA = r"\bar{d} = \frac{1}{n} \sum_{u=1}^{n} d_u"
INTERVAL_FORMULA = r"\text{95\% confidence interval} = [\text{lowest end},\ \text{highest end}]"
TRUSTED_DECIMALS = 9  # later digits of a float come from the computer's rounding


def worked_mean_gap(scores: PairedScores, user_names: Sequence[str], redraws: int) -> Worked[PairedScores]:
    """Calculate the mean difference. `redraws` is the number of resamples that have been made so far.

    If some are made, a second step shows the latest one. If all are made, it shows their middle 95% instead.
    """
    mean_gap = scores.test.gap
    caption = "Add the differences, and divide by the number of users."
    if scores.copies > 1:
        caption += f" Each row counts as {scores.copies} users, here and in every step below."
    differences = added([operand(gap) for gap in scores.gaps])
    total = num(mean_gap * scores.users)
    latex = equation(
        r"\bar{d}",
        f"{_times_copies(scores)}({differences}) / {scores.users}",
        f"{total} / {scores.users}",
        num(mean_gap),
    )
    steps = [Step(caption, latex, rows=range(len(scores.gaps)))]
    if redraws >= RESAMPLES:
        steps.append(_middle_step(scores))
    elif redraws > 0:
        steps.append(_resample_step(scores, redraws))

    table = {
        "User": list(user_names),
        "A": column([exact(score) for score in scores.a]),
        "B": column([exact(score) for score in scores.b]),
        "Difference d": column(scores.gaps),
        "Squared distance from the mean difference": column([(gap - mean_gap) ** 2 for gap in scores.gaps]),
    }
    return Worked(MEAN_DIFFERENCE, mean_gap, FORMULA, steps, table, intermediates=scores)


def worked_t_test(scores: PairedScores, tries: int = 1) -> Worked[TTest]:
    """Calculate the paired t-test, with a first step that has a term for each row of the table."""
    test = scores.test
    squares = added([f"{operand(gap - test.gap)}^2" for gap in scores.gaps])
    if scores.copies > 1:
        squares = f"{_times_copies(scores)}({squares})"
    caption = "Subtract the mean from each difference. Square the results, and add them."
    latex = equation(r"\textstyle\sum (d_u - \bar{d})^2", squares, num(test.squares))
    worked = t_test.worked(test, tries)
    return replace(worked, steps=[Step(caption, latex, rows=range(len(scores.gaps))), *worked.steps])


def _times_copies(scores: PairedScores) -> str:
    """Return the factor before a sum over the rows, if each row counts as several users."""
    return rf"{scores.copies} \cdot " if scores.copies > 1 else ""


def _resample_step(scores: PairedScores, resample: int) -> Step:
    """Return the step that takes the mean difference of the users in one resample."""
    terms = []
    rows = []
    total = Fraction(0)
    for row, (times, gap) in enumerate(zip(scores.times_drawn(resample).tolist(), scores.gaps)):
        if times > 0:
            terms.append(rf"{{{times} \cdot {operand(gap)}}}")
            rows.append(row)
            total += times * gap
    return Step(
        f"For resample {resample}, count each difference as many times as its user was picked, and take the mean.",
        equation(r"\bar{d}_\text{resample}", f"({added(terms)}) / {scores.users}", num(total / scores.users)),
        rows,
    )


def _middle_step(scores: PairedScores) -> Step:
    middle, _, _ = scores.gap.three_intervals
    removed = f"{intervals.TAIL * RESAMPLES:.0f}"
    return Step(
        f"Sort the means of the {RESAMPLES:,} resamples. Remove the {removed} lowest and the {removed} highest. "
        "The confidence interval may be wider than this.",
        _approximately(r"\text{Middle 95\%}", middle),
    )


def worked_interval(scores: PairedScores) -> Worked[Estimate]:
    """Calculate the two intervals that widen the middle 95% of the resamples, and the one that covers all three."""
    _, t_interval, with_missed_users = scores.gap.three_intervals
    interval = scores.gap.interval()

    caption = "We now have three intervals, including the middle 95%. Take their lowest end and their highest end."
    # `limit` is the largest size that a difference can have. The t interval can go past it, but the final one cannot.
    is_cut_short = t_interval.low < interval.low or t_interval.high > interval.high
    if is_cut_short:
        caption += f" A difference cannot be beyond ±{scores.gap.limit}, so the interval stops there."
    steps = [
        _t_interval_step(scores, t_interval),
        _missed_users_step(scores, with_missed_users),
        Step(caption, _approximately(r"\text{95\% confidence interval}", interval)),
    ]
    name = f"{MEAN_DIFFERENCE}, with its confidence interval"
    return Worked(name, scores.test.gap, INTERVAL_FORMULA, steps, table={}, intermediates=interval)


def _t_interval_step(scores: PairedScores, interval: Estimate) -> Step:
    critical_t = f"{intervals.critical_t(scores.users):.4f}"
    margin = rf"{critical_t} \cdot {significant(scores.test.spread)} / \sqrt{{{scores.users}}}"
    return Step(
        "With few users, the resamples vary too little. So calculate a second interval from the t-test. "
        f"A t-table gives the factor {critical_t} for 95% and n − 1 = {scores.users - 1:,} degrees of freedom.",
        _approximately(rf"{significant(scores.test.gap)} \pm {margin}", interval),
    )


def _missed_users_step(scores: PairedScores, interval: Estimate) -> Step:
    """Return the step that adds a few users with a very low difference, or a few with a very high one."""
    gap = scores.gap
    lowest, highest = intervals.missed_gaps(gap.per_user, gap.limit)
    typical = _as_decimal(intervals.typical_gap(gap.per_user))

    def mean_with(missed_gap: float) -> str:
        total = num(scores.test.gap * scores.users)
        missed_total = rf"{MISSED_USERS} \cdot {operand(_as_decimal(missed_gap))}"
        return over(f"{total} + {missed_total}", f"{scores.users} + {MISSED_USERS}")

    lowest_seen, highest_seen = map(_as_decimal, intervals.range_with_zero(gap.per_user))
    reach = f"{MISSED_REACH} × {plain(typical)}"
    caption = (
        "A small sample may have no user with a very large difference. So calculate a third interval. "
        f"The differences, together with 0, run from {plain(lowest_seen)} to {plain(highest_seen)}. Their typical size "
        f"is {plain(typical)}. Go {reach} below this range. Imagine {MISSED_USERS} more users with that difference, "
        "and take the mean. This is the low end. For the high end, go equally far above the range."
    )
    reaches_limit = _as_decimal(lowest) == -gap.limit or _as_decimal(highest) == gap.limit
    if reaches_limit:
        caption += f" But a difference cannot be beyond ±{gap.limit}."
    return Step(caption, _approximately(rf"\left[{mean_with(lowest)},\ {mean_with(highest)}\right]", interval))


def _as_decimal(value: float) -> Fraction:
    """Return the short decimal that a float stands for: 0.30000000000000004 gives 0.3."""
    return exact(round(value, TRUSTED_DECIMALS))


def _approximately(left_side: str, interval: Estimate) -> str:
    """Return "left side ≈ [low, high]" in LaTeX.

    `num` puts the mark ROUNDED after a rounded number. Those marks are removed, since the ≈ already says so.
    """
    low, high = format_ends(interval)
    return rf"{left_side.replace(ROUNDED, '')} \approx [{low},\ {high}]"
