"""Stage 6: the flaw. Once the scores are large, the objective peaks where two films are in the wrong order."""

from dataclasses import dataclass

import numpy as np

from pages.kit import charts, prose
from pages.kit.board import drawing, sliders
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Scene
from pages.kit.lesson.stages import Stage
from pages.kit.lesson.working import Figure, Working
from pages.kit.session import visit
from pages.topics.xclimf.states import EXAMPLE, FILMS, XclimfSettings, XclimfTables
from recsys_core.experiments.learning_to_rank import flaw, objective, questions
from recsys_core.experiments.learning_to_rank.flaw import Landscape
from recsys_core.messages import Note
from recsys_core.worked import Worked

TWO_FILMS = FILMS[:2]
GAP_TITLE = f"Difference: the score of {FILMS[0]} minus the score of {FILMS[1]}"
WIDEST_GAP = float(flaw.GAPS[-1])
TRIED = f"Only differences up to ±{WIDEST_GAP:g} were tried."
EVERY_TWENTIETH = slice(None, None, 20)  # values[EVERY_TWENTIETH] is values[::20], which is enough for a smooth curve
MEAN = XclimfSettings.control("mean")
MEANS = np.arange(MEAN.low, MEAN.high + MEAN.step, MEAN.step).tolist()


@dataclass(frozen=True)
class FlawSolution:
    first: float  # the two ratings
    second: float
    mean: float
    worked: Worked[Landscape]


def solve(_: XclimfTables, settings: XclimfSettings) -> FlawSolution:
    worked = flaw.worked_peak(TWO_FILMS, settings.first, settings.second, settings.mean)
    return FlawSolution(settings.first, settings.second, settings.mean, worked)


def working(solution: FlawSolution) -> Working:
    gap = solution.worked.value
    notes = []
    if abs(gap) == WIDEST_GAP:
        notes.append(Note(f"{TRIED} The true peak may be outside this range."))
    verdict = flaw.verdict(TWO_FILMS, solution.first, solution.second, gap)
    return Working(
        [Figure("gap", flaw.NAME, f"{gap:+.2f}")], [solution.worked], notes, verdict=verdict, exports_main_table=False
    )


def board(scene: Scene[XclimfTables, XclimfSettings, FlawSolution]) -> list[Part]:
    assert scene.result  # any settings can be solved
    ends = (f"{MEAN.low:g}", f"{MEAN.high:g}")
    return [
        _landscape(scene.result, is_shown=scene.visible.result),
        sliders.for_field(scene.settings, "mean", EXAMPLE.set, ends),
        scene.notes,
        EXAMPLE.fields("first", "second"),
    ]


def _landscape(solution: FlawSolution, is_shown: bool) -> Part:
    """Return a plot of the objective and its two terms against the difference, with the wrong order shaded."""
    landscape = solution.worked.intermediates
    lowest = float(landscape.total.min())
    shapes = [drawing.line([(0, lowest), (0, 0)], "grey thin")]
    legend = {"grey": objective.LIFT_TERM, "orange": objective.PAIR_TERM, "blue": objective.NAME}
    if solution.first != solution.second:
        wrong_end = -WIDEST_GAP if solution.first > solution.second else WIDEST_GAP
        shapes.append(drawing.area([(0, lowest), (wrong_end, lowest), (wrong_end, 0), (0, 0)], "wrong-order"))
        legend["wrong-order"] = "Wrong order"
    if is_shown:
        lift_term, pair_term = landscape.terms.values()
        gaps = flaw.GAPS[EVERY_TWENTIETH].round(2).tolist()
        for values, css_class in ((lift_term, "grey"), (pair_term, "orange dashed"), (landscape.total, "blue thick")):
            shapes.append(drawing.line(zip(gaps, values[EVERY_TWENTIETH].round(4).tolist()), css_class))
        shapes.append(drawing.dot((landscape.best_gap, float(landscape.total.max())), "violet large", "Peak"))
    axes = drawing.axis(-WIDEST_GAP, WIDEST_GAP, GAP_TITLE), drawing.axis(lowest, 0, "Objective", ticks=4)
    return drawing.plot(
        "landscape", axes, shapes, "The objective and its two terms, for each difference between the scores", legend
    )


def chart(solution: FlawSolution) -> Chart:
    """Return the difference at the peak against the mean of the two scores, for both objectives."""
    traces = []
    for style, (name, landscape) in enumerate((("xCLiMF", flaw.original), ("Repaired objective", flaw.repaired))):
        peaks = [landscape(solution.first, solution.second, mean).best_gap for mean in MEANS]
        traces.append(charts.line(name, MEANS, peaks, style))
    finding = f"Where a curve is above 0, {FILMS[0]} comes first. {TRIED}"
    return Chart("peaks", traces, finding, MEAN.label, charts.axis(flaw.NAME, zeroline=True))


def explanation(_scene: object) -> list[Part]:
    """Return the paragraphs on why the flaw arises. A presenter has none, and does the talking."""
    if visit.is_presenting():
        return []
    return [Part("paragraphs", "why-flaw", {"paragraphs": prose.section("why-flaw").split("\n\n")})]


STAGE = Stage(
    tip="With large scores, the objective prefers the wrong order",
    formula=objective.FORMULA,
    solve=solve,
    board=board,
    beneath=explanation,
    working=working,
    chart=chart,
    question=lambda solution: questions.on_flaw(TWO_FILMS, solution.first, solution.second, solution.mean),
)
