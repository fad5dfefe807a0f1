"""The histograms of the lesson on significance. Each resample of the users adds its mean to a bar."""

from pages.kit.board.histogram import Series, histogram
from pages.kit.board.part import Part
from recsys_core.evaluation.intervals import RESAMPLES
from recsys_core.experiments.noise.paired_scores import PairedScores, format_interval
from recsys_core.messages import counted


def histograms(scores: PairedScores, count: int, with_models: bool, is_revealed: bool = True) -> list[Part]:
    """Return a histogram of the mean difference in the first `count` resamples.

    `with_models` puts a histogram of each model's own mean before it. The intervals are shown only when all of the
    resamples have been made, and a presenter has revealed the result.
    """
    shows_intervals = count == RESAMPLES and is_revealed
    marks = [(0.0, "no difference", "")]  # each is an upright line: its place, its label and its CSS class
    if 0 < count < RESAMPLES:
        marks.append((float(scores.means["gap"][count]), "latest", "latest green"))
    title = "Each resample adds its mean difference to this histogram"
    if count:
        title = f"The mean difference, B minus A, in {counted(count, 'resample')}"
    if shows_intervals and not with_models:
        title += ". The thick line is the 95% confidence interval."
    of_gap = histogram("gaps", title, {"green": _series(scores, "gap", shows_intervals)}, marks, count, finding=title)
    if not with_models:
        return [of_gap]
    return [_of_models(scores, count, shows_intervals), of_gap]


def _of_models(scores: PairedScores, count: int, shows_intervals: bool) -> Part:
    """Return one histogram with the resampled means of both models, and a line at each model's real mean."""
    title = "Each model's mean result in the resamples"
    if shows_intervals:
        of_a, of_b = (format_interval(scores.interval(model)) for model in "AB")
        title = f"The 95% confidence interval is {of_a} for A, and {of_b} for B"
    series = {}
    marks = []
    for model, colour in (("A", "blue"), ("B", "orange")):
        series[colour] = _series(scores, model, shows_intervals)
        marks.append((float(scores.means[model][0]), model, colour))
    return histogram("models", title, series, marks, count, finding=title)


def _series(scores: PairedScores, name: str, shows_interval: bool) -> Series:
    """Return the resampled means of "A", "B" or "gap", and their confidence interval."""
    resampled = scores.means[name][1:]  # the first mean is that of the users as they are
    if not shows_interval:
        return resampled, None
    interval = scores.interval(name)
    return resampled, (interval.low, interval.high)
