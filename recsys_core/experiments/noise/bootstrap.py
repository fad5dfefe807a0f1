"""The worked steps of the bootstrap: the mean gap between two models, its redraws, and its 95% interval.

A user's gap is their score under model B minus their score under model A. A redraw picks as many users again, at random
and with repeats, and takes their mean gap. There are 1,000 redraws (RESAMPLES). The final interval spans three others:
the middle 95% of the redraws, the t interval, and one that allows for a few rare users whom the sample missed.

The arithmetic is in `paired_scores` and `evaluation.intervals`. This module writes it out for a student to follow.
"""

from collections.abc import Sequence
from fractions import Fraction

from recsys_core.evaluation import intervals
from recsys_core.evaluation.intervals import MISSED_REACH, MISSED_USERS, RESAMPLES, Estimate
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.t_test import LEVEL
from recsys_core.worked import Step, Worked, added, equation, exact, num, operand, over, plain, significant
from recsys_core.worked.printing import ROUNDED

FORMULA = r"\bar{d} = \frac{1}{n} \sum_{u=1}^{n} (b_u - a_u)"
INTERVAL_FORMULA = r"\text{95\% interval} = [\text{lowest end},\ \text{highest end}]"
TRUSTED_DECIMALS = 9  # later digits of a float come from the computer's rounding


def worked_mean_gap(scores: PairedScores, user_names: Sequence[str], redraws: int) -> Worked[PairedScores]:
    """Work out the mean gap. `redraws` is how many redraws have been made so far.

    If some are made, a second step shows the latest one. If all are made, it shows their middle 95% instead.
    """
    mean_gap = scores.test.gap
    caption = "Add up the users' gaps, B less A, and divide by their number."
    if scores.copies > 1:
        caption += f" Each row counts {scores.copies} times, here and in every step below."
    steps = [Step(caption, equation(r"\bar{d}", over(num(mean_gap * scores.users), scores.users), num(mean_gap)))]
    if redraws >= RESAMPLES:
        steps.append(_middle_step(scores))
    elif redraws > 0:
        steps.append(_redraw_step(scores, redraws))

    table = {
        "User": list(user_names),
        "A": [plain(exact(score)) for score in scores.a],
        "B": [plain(exact(score)) for score in scores.b],
        "Gap d": [plain(gap) for gap in scores.gaps],
        "Squared distance from the mean gap": [plain((gap - mean_gap) ** 2) for gap in scores.gaps],
    }
    return Worked("Mean gap", mean_gap, FORMULA, steps, table, intermediates=scores)


def _redraw_step(scores: PairedScores, redraw: int) -> Step:
    """Return the step that takes the mean gap of the users in one redraw."""
    terms = []
    total = Fraction(0)
    for times, gap in zip(scores.times_drawn(redraw).tolist(), scores.gaps):
        if times > 0:
            terms.append(rf"{{{times} \cdot {operand(gap)}}}")
            total += times * gap
    return Step(
        f"Redraw {redraw}: pick {scores.users} users at random, putting each back. Take their mean gap.",
        equation(r"\bar{d}^*", f"({added(terms)}) / {scores.users}", num(total / scores.users)),
    )


def _middle_step(scores: PairedScores) -> Step:
    middle, _, _ = scores.gap.three_intervals
    return Step(
        f"Sort the {RESAMPLES:,} redrawn means, and drop {intervals.TAIL * RESAMPLES:.0f} at each end.",
        _approximately(r"\text{Middle 95\%}", middle),
    )


def worked_interval(scores: PairedScores) -> Worked[Estimate]:
    """Work out the two intervals that widen the middle 95% of the redraws, and the one that spans all three."""
    _, t_interval, with_missed_users = scores.gap.three_intervals
    interval = scores.gap.interval()

    caption = "Take the lowest and the highest end of these three intervals."
    # `limit` is the largest size that a gap can have. The t interval can go past it, but the final interval cannot.
    is_cut_short = t_interval.low < interval.low or t_interval.high > interval.high
    if is_cut_short:
        caption += f" No gap can be beyond ±{scores.gap.limit}."
    steps = [
        _t_interval_step(scores, t_interval),
        _missed_users_step(scores, with_missed_users),
        Step(caption, _approximately(r"\text{95\% interval}", interval)),
    ]
    return Worked(
        "Mean gap, with its interval", scores.test.gap, INTERVAL_FORMULA, steps, table={}, intermediates=interval
    )


def _t_interval_step(scores: PairedScores, interval: Estimate) -> Step:
    critical_t = f"{intervals.critical_t(scores.users):.3f}"
    margin = rf"{critical_t} \cdot {significant(scores.test.spread)} / \sqrt{{{scores.users}}}"
    return Step(
        "Redraws of few users vary too little, so find the t interval too. "
        f"With {scores.users} users, p is {LEVEL} where t is {critical_t}.",
        _approximately(rf"{significant(scores.test.gap)} \pm {margin}", interval),
    )


def _missed_users_step(scores: PairedScores, interval: Estimate) -> Step:
    """Return the step that adds a few users with a very low gap, or a few with a very high one."""
    gap = scores.gap
    lowest, highest = intervals.missed_gaps(gap.per_user, gap.limit)
    typical = _as_decimal(intervals.typical_gap(gap.per_user))

    def mean_with(missed_gap: float) -> str:
        total = num(scores.test.gap * scores.users)
        missed_total = rf"{MISSED_USERS} \cdot {operand(_as_decimal(missed_gap))}"
        return over(f"{total} + {missed_total}", f"{scores.users} + {MISSED_USERS}")

    caption = (
        f"A sample can miss rare users, so add {MISSED_USERS} with a very low gap, or {MISSED_USERS} with a very "
        f"high one. Go {MISSED_REACH} times the typical gap, {plain(typical)}, beyond 0 and all the gaps"
    )
    reaches_limit = _as_decimal(lowest) == -gap.limit or _as_decimal(highest) == gap.limit
    if reaches_limit:
        caption += f", but no further than ±{gap.limit}"
    return Step(f"{caption}.", _approximately(rf"\left[{mean_with(lowest)},\ {mean_with(highest)}\right]", interval))


def _as_decimal(value: float) -> Fraction:
    """Return the short decimal that a float stands for: 0.30000000000000004 gives 0.3."""
    return exact(round(value, TRUSTED_DECIMALS))


def _approximately(left_side: str, interval: Estimate) -> str:
    """Return "left side ≈ [low, high]" in LaTeX.

    `num` puts the mark ROUNDED after a rounded number. Those marks are removed, since the ≈ already says so.
    """
    low, high = interval.ends
    return rf"{left_side.replace(ROUNDED, '')} \approx [{low},\ {high}]"
