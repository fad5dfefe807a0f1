"""The histograms of the lesson on noise. Each resample of the users adds its mean to a pile."""

from pages.kit.board.histogram import Series, histogram
from pages.kit.board.part import Part
from recsys_core.evaluation.intervals import RESAMPLES
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.messages import counted


def histograms(scores: PairedScores, count: int, with_models: bool, is_revealed: bool = True) -> list[Part]:
    """Return a histogram of the mean gap in the first `count` resamples, after one of each model's mean if wanted.

    The intervals are shown only once all the resamples have been made.
    """
    shows_intervals = count == RESAMPLES and is_revealed
    marks = [(0.0, "no gap", "")]
    if 0 < count < RESAMPLES:
        marks.append((float(scores.means["gap"][count]), "latest", "latest green"))
    title = "Each redraw adds its mean gap here"
    if count:
        title = f"The mean gap, B less A, in {counted(count, 'redraw')}"
    if shows_intervals and not with_models:
        title += ", over its 95% interval"
    of_gap = histogram("gaps", title, {"green": _pile(scores, "gap", shows_intervals)}, marks, count, title)
    if not with_models:
        return [of_gap]
    return [_of_models(scores, count, shows_intervals), of_gap]


def _of_models(scores: PairedScores, count: int, shows_intervals: bool) -> Part:
    title = "Each model's mean"
    if shows_intervals:
        title = f"A: {scores.interval('A').span}. B: {scores.interval('B').span}"
    piles = {}
    marks = []
    for model, colour in (("A", "blue"), ("B", "orange")):
        piles[colour] = _pile(scores, model, shows_intervals)
        marks.append((float(scores.means[model][0]), model, colour))
    return histogram("models", title, piles, marks, count, title)


def _pile(scores: PairedScores, of: str, shows_interval: bool) -> Series:
    """Return the resampled means of "A", "B" or "gap", and their interval."""
    resampled = scores.means[of][1:]  # the first mean is that of the users as they are
    if not shows_interval:
        return resampled, None
    interval = scores.interval(of)
    return resampled, (interval.low, interval.high)
