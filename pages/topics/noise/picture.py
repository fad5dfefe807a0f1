"""The redrawn means, piled up."""

from pages.kit import drawing
from pages.kit.board.mount import Part
from recsys_core.arrays import Floats
from recsys_core.evaluation.intervals import RESAMPLES
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.messages import counted


def histograms(rivals: PairedScores, count: int, with_models: bool, is_revealed: bool = True) -> list[Part]:
    """Of the first `count` redraws. The intervals wait for the last."""
    is_done, means = count == RESAMPLES and is_revealed, rivals.means

    def pile(of: str) -> tuple[Floats, drawing.Point | None]:
        return means[of][1:], (rivals.interval(of).low, rivals.interval(of).high) if is_done else None

    marks = [(0.0, "no gap", "")]
    if 0 < count < RESAMPLES:
        marks.append((float(means["gap"][count]), "latest", "latest green"))
    title = f"The mean gap, B less A, in {counted(count, 'redraw')}" if count else "Each redraw adds its mean gap here"
    title += ", over its 95% interval" if is_done and not with_models else ""
    gap = drawing.histogram("gaps", title, {"green": pile("gap")}, marks, count, title)
    if not with_models:
        return [gap]
    title = f"A: {rivals.interval('A').span}. B: {rivals.interval('B').span}" if is_done else "Each model's mean"
    marks = [(float(means[name][0]), name, look) for name, look in (("A", "blue"), ("B", "orange"))]
    return [drawing.histogram("models", title, {"blue": pile("A"), "orange": pile("B")}, marks, count, title), gap]
