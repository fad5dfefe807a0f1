from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from pages.kit import Measure, Picture, RankingLesson, RankingSettings, Scored, charts, drawing, mount, ranking
from recsys_core.metrics import METRICS
from recsys_core.metrics.auc import Walk
from recsys_core.metrics.base import Tally
from recsys_core.practice.on_metrics.figures import list_figures
from recsys_core.worked import Worked, result

MOST_GRID_LINES = 25


def squares(heading: str, tallies: Sequence[Tally], words: Sequence[str]) -> list[Picture]:
    """A square for each pair. The wrong ones come first, as in the grid beneath the list."""
    counts = [[(look, vars(each)[look]) for look in ("wrong", "tied", "right")] for each in tallies]
    return [Picture("pairs", heading, [{"counts": each, "text": text} for each, text in zip(counts, words)])]


def beaten(worked: Worked[Walk]) -> list[Picture]:
    tallies, (others, _) = worked.intermediates.tallies, worked.intermediates.corners[-1]
    words = [f"↑ above {each.wins:g} of {others}" if each != Tally() else "→" * bool(others) for each in tallies]
    return squares("The walk, and its pairs", tallies, words)


def compared(worked: Worked[list[Tally]]) -> list[Picture]:
    words = [f"{each.right} right, {each.wrong} wrong" * (each != Tally()) for each in worked.intermediates]
    return squares("Pairs with the items beneath", worked.intermediates, words)


def roc(worked: Worked[Walk]) -> mount.Part:
    corners = worked.intermediates.corners
    wide, high = (max(size, 1) for size in corners[-1])
    grid = [[(x, 0), (x, high)] for x in range(1, wide) if wide <= MOST_GRID_LINES]
    grid += [[(0, y), (wide, y)] for y in range(1, high) if high <= MOST_GRID_LINES]
    shapes = [
        drawing.area([*corners, (corners[-1][0], 0)], "blue"),
        *(drawing.line(each, "grey thin") for each in grid),
    ]
    shapes.append(drawing.line(corners, "blue thick"))
    shapes += [drawing.dot(corner, "blue") for corner in corners if len(corners) <= MOST_GRID_LINES]
    x, y = (drawing.axis(0, size, name, min(size, 5)) for size, name in ((wide, "not relevant"), (high, "relevant")))
    slant = " A tie goes slantwise." * any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(corners))
    finding = (
        f"The ROC curve walks down the list: up for a relevant item, right for any other.{slant} "
        "Each square is a pair, and AUC is the shaded share."
    )
    return drawing.plot(
        "roc", (x, y), shapes, finding, {"right": "The relevant item is on top", "wrong": "It is beneath"}
    )


MEASURES = {
    "auc": Measure("AUC", "For items that are relevant or not", METRICS["auc"].work, beaten, "edged", plot=roc),
    "kendall_tau": Measure("Kendall's tau", "For items with grades", METRICS["kendall_tau"].work, compared),
}


class Settings(RankingSettings):
    kind = "auc"
    measure: str = ranking.measure("Work out", "auc", MEASURES)
    threshold: float = ranking.threshold()


def contrast(scored: Scored) -> dict[str, str]:
    return {"AP, which minds the top": result(METRICS["map"].work(scored.ranked_list).value)}


def chart(opened: Scored, every: Sequence[Scored]) -> None:
    traces = []
    for style, scored in enumerate(every if len(every) == 2 else [opened]):
        corners = scored.workings["auc"].intermediates.corners
        if all(corners[-1]):
            x, y = ([count / counts[-1] for count in counts] for counts in zip(*corners))
            traces.append(charts.line(charts.literal(scored.name), x, y, style, mode="lines+markers"))
    finding = "The same walk, as shares of each kind of item. A random order follows the diagonal, with an area of 0.5."
    if not traces:
        finding = "There is no curve without both a relevant item and another."
    across = charts.axis("False positive rate: other items passed", range=[-0.03, 1.03])
    up = charts.axis("True positive rate: recall", range=[-0.03, 1.05])
    charts.show("roc", [*traces, charts.line("Random order", (0, 1), (0, 1), 4)], finding, across, up)


AP_OF_EACH = partial(list_figures, METRICS["map"], METRICS["map"].work)
LESSON = RankingLesson(Settings, measures=MEASURES, draw_chart=chart, beside=contrast, more_to_ask=AP_OF_EACH)
TOPIC = LESSON.topic(__file__, "AUC and tau", "Pairs in order: AUC and Kendall's tau", 55)
