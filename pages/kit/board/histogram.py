"""A histogram for a board, whose bars grow as random results come in. web/histogram.js draws it."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from pages.kit.board import drawing
from pages.kit.board.part import Part
from recsys_core.arrays import Floats

FEWEST_BINS = 10
MOST_BINS = 36
STAGES = 12  # the frames in which the bars grow
LEAST_TOP = 5  # the count at the top of the picture, so that the first few results do not fill it
MARGIN_SHARE = 0.06  # the space at each end of the axis, as a fraction of the range of the values
LEAST_MARGIN = 0.005  # so that the axis has some length even if all the values are equal

Series = tuple[Floats, tuple[float, float] | None]  # the random results, and any confidence interval to show below
Mark = tuple[float, str, str]  # an upright line: its place, its words and its CSS class


def histogram(
    name: str, title: str, series: Mapping[str, Series], marks: Sequence[Mark], count: int, finding: str
) -> Part:
    """Return a histogram of the first `count` results of each series. A series is named by its CSS class.

    The axis has room for all of the results, so that it does not move while they come in.
    """
    edges = _bin_edges(series, marks)
    shares_by_stage = np.linspace(0, 1, STAGES) ** 2  # squared, so that the first results come in slowly
    draws_by_stage = np.unique(np.round(count * shares_by_stage).astype(int))
    counts = {}  # for each series, a row for each stage and a column for each bin
    for css_class, (draws, _) in series.items():
        counts[css_class] = np.array([np.histogram(draws[:n], edges)[0] for n in draws_by_stage])
    top = max(LEAST_TOP, *(by_stage[-1].max() for by_stage in counts.values()))

    drawn = []
    for css_class, (_, interval) in series.items():
        heights = np.round(counts[css_class].T / top, 3)  # now a row for each bin, with heights from 0 to 1
        drawn.append({"look": css_class, "bars": heights.tolist(), "interval": interval})
    data = {
        "axis": drawing.axis(float(edges[0]), float(edges[-1]), title),
        "series": drawn,
        "draws": count,
        "finding": finding,
        "marks": [{"at": place, "text": text, "look": css_class} for place, text, css_class in marks],
    }
    return Part("histogram", name, data)


def _bin_edges(series: Mapping[str, Series], marks: Sequence[Mark]) -> Floats:
    """Return the edges of bins that cover everything in the picture.

    Means of a few round scores fall on a grid. Bins that took unequal numbers of its points would be tall and short in
    turn, so each bin is a whole number of the grid's steps wide.
    """
    places = [place for place, _, _ in marks]
    for draws, interval in series.values():
        places += [draws.min(), draws.max(), *(interval or ())]
    margin = max((max(places) - min(places)) * MARGIN_SHARE, LEAST_MARGIN)
    low = min(places) - margin
    high = max(places) + margin

    first_draws, _ = next(iter(series.values()))  # the grid is read from the first series
    widest = (high - low) / FEWEST_BINS
    distinct_values = np.unique(first_draws.round(9))  # sorted. Rounding removes floating-point noise
    grid_step = min(np.diff(distinct_values), default=widest)  # the smallest distance between two neighbours
    grid_step /= math.ceil(grid_step / widest)  # a coarse grid is split evenly, so that its bars are evenly spaced
    width = grid_step * math.ceil((high - low) / MOST_BINS / grid_step)
    one_edge = first_draws[0] - grid_step / 2  # midway between two points of the grid
    first_bin = (low - one_edge) // width
    last_bin = (high - one_edge) // width
    return np.asarray(one_edge + width * np.arange(first_bin, last_bin + 2))
