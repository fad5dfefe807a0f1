"""The lesson on the measures that count hits: precision, recall, F1, average precision, R-precision and hit rate.

A hit is a relevant item in the list. `Hits` has a value for each rank in `precisions`, `recalls` and `f1s`. Its `terms`
are what each rank adds to the measure, and `relevant` is the number of relevant items.
Each of the first six functions returns the bars that stand beside the list for one measure.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from pages.kit import charts
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.forms import with_second_form
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson, ranking_page
from pages.kit.ranking.measure import RECIPROCAL_RANK, Measure, labels_unless_zero
from pages.kit.ranking.second_table import SecondTableSettings, second_table
from pages.kit.ranking.solution import Measures, RankingSolution, ScoredList
from pages.kit.ranking.table import Ranked
from pages.kit.state import choice, number
from pages.kit.table import pictures
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise
from pages.topics.precision import counts
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Hits
from recsys_core.metrics.textbook import interpolated
from recsys_core.worked import Worked, column, floats


def precisions(worked: Worked[Hits]) -> list[Picture]:
    return [pictures.bars("Precision at this rank", worked.intermediates.precisions)]


def recalls(worked: Worked[Hits]) -> list[Picture]:
    hits = worked.intermediates
    return [pictures.bars("Recall at this rank", hits.recalls if hits.relevant else ())]


def f1_scores(worked: Worked[Hits]) -> list[Picture]:
    return [pictures.bars("F1 at this rank", worked.intermediates.f1s)]


def precisions_at_hits(worked: Worked[Hits]) -> list[Picture]:
    hits = worked.intermediates
    labels = labels_unless_zero(hits.terms)
    return [pictures.bars("Precision at each hit", hits.terms, ghosts=hits.precisions, labels=labels)]


def precisions_to_rank_r(worked: Worked[Hits]) -> list[Picture]:
    hits = worked.intermediates
    return [pictures.bars(f"Precision, ranks 1 to {hits.relevant}", hits.precisions[: hits.relevant])]


def first_hit(worked: Worked[Hits]) -> list[Picture]:
    earned = worked.intermediates.terms
    return [pictures.bars("1 for the first hit", earned, labels=labels_unless_zero(earned))]


def _measure(key: str, label: str, draw: Callable[[Worked[Hits]], list[Picture]]) -> Measure:
    """Return one measure of the lesson. `key` names its metric, and `draw` returns its bars."""
    return Measure(label, METRICS[key].work, draw, marks_hits="in words", stops_at_k=METRICS[key].stops_at_k)


def eleven_points(worked: Worked[Hits]) -> Part:
    """Return the table of the interpolated precision at the recall levels 0, 0.1, ..., 1."""
    hits = worked.intermediates
    bars = pictures.bars("Interpolated precision", interpolated.at_each_level(hits) if hits.relevant else ())
    levels = {"Recall": column(interpolated.LEVELS)}
    return pictures.read_only_table("eleven", "The 11-point table", levels, [bars])


AT_RECALL = Measure(
    "Interpolated precision",
    interpolated.worked,
    precisions,
    marks_hits="in words",
    unused_settings=("k",),
    stops_at_k=False,
    plot=eleven_points,
    plot_gives_result_away=True,
    is_rare=True,
    companions=("eleven_point",),
    own_settings=("recall",),
    metric=replace(METRICS["r_precision"], recipe=None, symbols=interpolated.SYMBOLS),  # which has no k either
    can_average_ties=False,
)
ELEVEN_POINT = replace(
    AT_RECALL,
    label="11-point average",
    work=interpolated.worked_mean,
    companions=("interpolated",),
    own_settings=(),
)
BY_KEY = {
    "precision": _measure("precision", "Precision", precisions),
    "recall": _measure("recall", "Recall", recalls),
    "f1": _measure("f1", "F1", f1_scores),
    "map": _measure("map", "Average precision (AP)", precisions_at_hits),
    "r_precision": _measure("r_precision", "R-precision", precisions_to_rank_r),
    "hit_rate": _measure("hit_rate", "Hit rate", first_hit),
    "interpolated": AT_RECALL,
    "eleven_point": ELEVEN_POINT,
}


class PrecisionSettings(counts.CountsSettings):
    kind = "precision"
    measure: str = settings.measure("precision", BY_KEY)
    threshold: float = settings.threshold()
    k: int | None = settings.k(3)
    ties: str = settings.ties()
    recall: float = number(
        "Recall level", 0.5, 0, 1, 0.1, tip="The recall at which to calculate the interpolated precision"
    )
    average: str = choice(
        "Averages",
        "macro",
        {"macro": "macro", "micro": "macro and micro"},
        "A micro average adds the counts of all the lists before it divides",
    )
    form: str = settings.form(counts.FORM, "a confusion matrix")


class PrecisionSecondTableSettings(SecondTableSettings):
    kind = "precision-users"


def chart(solution: RankingSolution) -> Chart:
    """Return the precision-recall curve of the open list, or those of both lists if there are two."""
    traces = []
    if solution.has_two_lists:
        for style, scored in enumerate(solution.scored):
            traces += _curves(scored, style, interpolated_style=style, has_ring_at_k=scored is solution.opened)
    else:
        traces += _curves(solution.opened, style=0, interpolated_style=1, has_ring_at_k=True)
    finding = "The list has no relevant item, so there is no precision-recall curve."
    if traces:
        finding = "The precision-recall curve has one point for each rank of the list."
    x_axis = charts.axis("Recall", range=[-0.03, 1.05])
    y_axis = charts.axis("Precision", range=[-0.03, 1.05])
    return Chart("precision", traces, finding, x_axis, y_axis)


def _curves(scored: ScoredList, style: int, interpolated_style: int, has_ring_at_k: bool) -> list[charts.Spec]:
    """Return one list's interpolated curve, its curve, and a ring at rank k. The curves cover the whole list."""
    conventions = scored.ranked_list.conventions
    whole_list = replace(scored.ranked_list, conventions=replace(conventions, k=None))  # a copy with no cut at k
    hits = Hits(whole_list)
    if not hits.relevant or not hits.marks:  # nothing is relevant, or nothing is ranked
        return []
    recall = floats(hits.recalls)
    precision = floats(hits.precisions)
    best = floats(hits.interpolated)
    name = charts.literal(scored.name)

    steps = charts.line(f"{name}, interpolated", [0, *recall], [best[0], *best], interpolated_style)
    steps["line"] |= {"dash": "dash", "shape": "vh"}  # "vh" draws stairs: vertical, then horizontal
    ranks = [f"rank {rank}" for rank in hits.ranked_list.ranks]
    curve = charts.line(name, recall, precision, style, mode="lines+markers", text=ranks)
    curve["line"] |= {"dash": "solid", "width": 1.5}
    traces = [steps, curve]

    k = conventions.k
    if has_ring_at_k and k and k <= len(recall):
        ring = {"symbol": "circle-open", "size": 16, "color": charts.COLOURS[2], "line": {"width": 2}}
        traces.append(charts.line(f"k = {k}", [recall[k - 1]], [precision[k - 1]], mode="markers", marker=ring))
    return traces


def read_own_link(parameters: Mapping[str, str]) -> Mapping[str, object]:
    """Return the changes to the settings for a link with four counts, or with a level of recall."""
    changes = dict(counts.read_link(parameters))
    if "recall" in parameters and "measure" not in parameters:
        changes["measure"] = "interpolated"
    return changes


PASTE_EXAMPLES = [("TP=9 FP=3 FN=15 TN=13", "a confusion matrix")]
MEASURES = Measures(BY_KEY, read_second_form=counts.read_text, paste_examples=PASTE_EXAMPLES)
STEP_SETTINGS = {
    "move": {"measure": "precision"},
    "cut-off": {"measure": "recall"},
    "f1": {"measure": "f1"},
    "ap": {"measure": "map"},
    "users": {"measure": "map"},
}
EXAMPLE: RankingExample = Example(Ranked, PrecisionSettings, STEP_SETTINGS)
ON_LISTS = ranking_lesson(EXAMPLE, MEASURES, chart)
LESSON = with_second_form(ON_LISTS, counts.lesson(EXAMPLE, MEASURES))
TOPIC = ranking_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Precision and MAP",
    title="Precision, recall and MAP",
    place=50,
    exercise=EndExercise("f1", first_seed=2),
    read_own_link=read_own_link,
    after_lesson=second_table(PrecisionSecondTableSettings, Measures({"map": BY_KEY["map"], "mrr": RECIPROCAL_RANK})),
)
