from collections.abc import Sequence
from dataclasses import replace

from pages.kit import Measure, Picture, RankingSettings, Scored, TwoTableLesson, charts, pictures, ranking
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Hits
from recsys_core.worked import Worked, floats, plain


def precisions(worked: Worked[Hits]) -> list[Picture]:
    return [pictures.bars("Precision so far", worked.intermediates.precisions)]


def recalls(worked: Worked[Hits]) -> list[Picture]:
    return [pictures.bars("Recall so far", worked.intermediates.recalls if worked.intermediates.relevant else ())]


def f1s(worked: Worked[Hits]) -> list[Picture]:
    return [pictures.bars("F1 so far", worked.intermediates.f1s)]


def at_hits(worked: Worked[Hits]) -> list[Picture]:
    hits = worked.intermediates
    return [
        pictures.bars(
            "Precision at a hit", hits.terms, 1, hits.precisions, words=(plain(t) if t else "" for t in hits.terms)
        )
    ]


def down_to_m(worked: Worked[Hits]) -> list[Picture]:
    return [
        pictures.bars(
            f"Precision, to rank {worked.intermediates.relevant}",
            worked.intermediates.precisions[: worked.intermediates.relevant],
        )
    ]


def first_hit(worked: Worked[Hits]) -> list[Picture]:
    return [
        pictures.bars(
            "The first hit earns 1",
            worked.intermediates.terms,
            words=(plain(t) if t else "" for t in worked.intermediates.terms),
        )
    ]


MEASURES = {
    key: Measure(label, tip, METRICS[key].work, picture, hits="named", cuts=METRICS[key].cut)
    for key, label, tip, picture in (
        ("precision", "Precision", "How much of the top k is relevant", precisions),
        ("recall", "Recall", "How much of what is relevant is in the top k", recalls),
        ("f1", "F1", "Precision and recall in one number", f1s),
        ("map", "AP", "Average precision: every hit counts, and early ones most", at_hits),
        ("r_precision", "R-precision", "Precision as far down as there are relevant items", down_to_m),
        ("hit_rate", "Hit rate", "Whether the top k has any hit at all", first_hit),
    )
}


class Settings(RankingSettings):
    kind = "precision"
    measure: str = ranking.measure("Work out", "precision", MEASURES)
    threshold: float = ranking.threshold()
    k: int | None = ranking.k(3)
    ties: str = ranking.ties()


def chart(opened: Scored, every: Sequence[Scored]) -> None:
    """Of the whole list, whatever k is. Two systems are drawn together."""
    traces = []
    for style, scored in enumerate(every if len(every) == 2 else [opened]):
        hits = Hits(replace(scored.ranked_list, conventions=replace(scored.ranked_list.conventions, k=None)))
        if not (hits.relevant and hits.marks):
            continue
        recall, precision, best = map(floats, (hits.recalls, hits.precisions, hits.interpolated))
        name, ranks = charts.literal(scored.name), [f"rank {rank}" for rank in hits.ranked_list.ranks]
        curve = charts.line(name, recall, precision, style, mode="lines+markers", text=ranks)
        steps = charts.line(f"{name}, interpolated", [0, *recall], [best[0], *best], style if len(every) == 2 else 1)
        curve["line"] |= {"dash": "solid", "width": 1.5}
        steps["line"] |= {"dash": "dash", "shape": "vh"}
        traces += [steps, curve]
        if scored is opened and (k := scored.ranked_list.conventions.k) and k <= len(recall):
            ring = {"symbol": "circle-open", "size": 16, "color": charts.COLOURS[2], "line": {"width": 2}}
            traces.append(charts.line(f"k = {k}", [recall[k - 1]], [precision[k - 1]], mode="markers", marker=ring))
    finding = "Nothing relevant is ranked, so there is no precision-recall curve."
    if traces:
        finding = (
            "The precision-recall curve has a point for each rank: a hit moves it right, and any other straight down. "
            "Interpolating takes the best precision at that recall or beyond."
        )
    x, y = (charts.axis(name, range=[-0.03, 1.05]) for name in ("Recall", "Precision"))
    charts.show("precision", traces, finding, x, y)


LESSON = TwoTableLesson(Settings, measures=MEASURES, draw_chart=chart, second_measure="map")
TOPIC = LESSON.topic(__file__, "Precision and MAP", "Precision, recall and MAP", 50)
