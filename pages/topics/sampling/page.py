from functools import partial
from typing import Annotated

import numpy as np

from pages.kit import (
    Answer,
    Bound,
    Bounded,
    Cells,
    MethodLesson,
    RealPart,
    Table,
    base,
    bounded,
    charts,
    choice,
    drawing,
    method,
    number,
    parts,
    pictures,
    visit,
)
from pages.kit.board.mount import Part
from pages.kit.board.parts import Button
from recsys_core import limits
from recsys_core.experiments.sampling import comparison, working
from recsys_core.experiments.sampling.comparison import ExactAndSampled, compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS, rank_chances
from recsys_core.experiments.sampling.questions import model_figures, sampled_question
from recsys_core.messages import Note, counted
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.worked import result

USERS = tuple(f"User {n}" for n in range(1, 6))
RANKS = ("A", 100, 100, 100, 100, 100), ("B", 40, 40, 8437, 9266, 4482), ("C", 212, 2, 743, 5342, 1548)
STATIONS = 1, 2, 5, 10, 20, 50, 99, 200, 500, 1_000, 2_000, 5_000, 9_999
ENDS = f"{STATIONS[0]}", f"{STATIONS[-1]:,}"
LOOKS = "blue", "orange dashed", "green thick", "violet", "grey"
TIPS = "Average precision: 1 / rank", "1 / log2(rank + 1)", "1 inside the top ten", "The share of items beneath"


class Ranks(Bounded):
    kind = "ranks"
    table: Annotated[Cells, Table(("Model",), USERS, whole=USERS)] = RANKS
    items: int = number("Items", 10_000, 2, 1_000_000, tip="The size of the catalogue")

    def bounds(self) -> dict[str, Bound]:
        return dict.fromkeys(USERS, Bound(1, self.items, whole=True))

    def models(self) -> dict[str, tuple[int, ...]]:
        bounded.distinct([row[0] for row in self.rows()], "model")
        return {name: tuple(map(int, ranks)) for name, *ranks in self.rows()}


class Settings(base.Settings):
    kind = "sampling"
    case: Ranks | None = None
    measure: str = choice("Metric", "map", {key: each.label for key, each in RANK_METRICS.items()})
    negatives: int = number("Negatives", 99, 1, STATIONS[-1])
    opened: int = number("Model", 0, 0, limits.LESSON_ROWS)  # the one that is worked out


class Real(RealPart):
    kind = "sampling-real"
    negatives: int = number("Negatives", 99, 1, STATIONS[-1])


def sides(name: str, found: ExactAndSampled, metric: str, is_revealed: bool = True) -> Part:
    """The exact values beside the sampled ones, on one scale."""
    drawn = []
    for heading, values in (("Exact", found.exact), ("Sampled", found.sampled)):
        places, printed = comparison.places(values), comparison.printed(values)
        lengths, words = list(values.values()), [f"#{places[model]} · {printed[model]}" for model in values]
        if heading == "Sampled" and not is_revealed:
            lengths, words = [0] * len(values), ["?"] * len(values)
        drawn.append(pictures.bars(f"{heading} {metric}", lengths, words=words))
    return bounded.shown(name, f"Exact and sampled {metric}", {"Model": list(found.exact)}, drawn)


class SamplingLesson(MethodLesson[Ranks]):
    def work(self, table: Ranks, settings: Settings) -> Answer:
        models, label = table.models(), RANK_METRICS[settings.measure].label
        name = list(models)[min(settings.opened, len(models) - 1)]
        worked = working.worked(settings.measure, models, name, table.items, settings.negatives)
        figures = {f"Sampled {label} of {name}": result(worked.value)}
        figures[f"Exact {label} of {name}"] = result(worked.intermediates.exact[name])
        notes = table.notes()
        if settings.negatives >= table.items - 1 > 1:
            notes.append(Note("Negatives are drawn with replacement, so even this many can miss some items."))
        verdict = worked.intermediates.verdict(label, settings.negatives) if len(models) > 1 else ""
        return Answer(figures, [worked], notes, is_pair=True, verdict=verdict)

    def question(self, answer: Answer) -> Exercise:
        table, settings = self.table, self.settings
        model = list(table.models())[min(settings.opened, len(table.models()) - 1)]
        return sampled_question(settings.measure, table.models(), model, table.items, settings.negatives)

    def offer(self, answer: Answer) -> offers.Offer:
        table, settings = self.table, self.settings
        others = model_figures(settings.measure, table.models(), table.items, settings.negatives)
        return offers.Offer(self.question(answer), others, table.as_text("table"))

    def formula(self, settings: Settings) -> str:
        return working.formula(settings.measure)

    def symbols_of(self, settings: Settings) -> str:
        return settings.measure

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        hint = f"The rank of each user's one relevant item, among {self.table.items:,}"
        board = [self.table.part(self.editor, hint=hint), notes, self.tabs("measure", TIPS)]
        curves = self._curves() if self.told(answer) else None
        board.append(drawing.setting_slider(self.settings, "negatives", self.set, ENDS, STATIONS, curves))
        if answer:
            found, label = answer.calculations[0].intermediates, RANK_METRICS[self.settings.measure].label
            opened = min(self.settings.opened, len(found.exact) - 1)
            models = [
                Button(str(n), name, "Show its working", partial(visit.look, Settings, opened=n), n == opened)
                for n, name in enumerate(found.exact)
            ]
            board += [
                sides("sides", found, label, bool(self.told(answer))),
                parts.buttons("opened", models, "Work out"),
            ]
        return [*board, self.fields("items"), self.tools()]

    def _curves(self) -> Part:
        """Each of the first few models, at every station of the slider."""
        table, settings = self.table, self.settings
        models = dict(list(table.models().items())[: len(LOOKS)])
        found = [compare_models(settings.measure, models, table.items, count).sampled for count in STATIONS]
        here = drawing.notch(settings.negatives, STATIONS)
        shapes = [drawing.line([(here, 0), (here, 1)], "grey thin")]
        shapes += [drawing.line(enumerate(each[name] for each in found), look) for name, look in zip(models, LOOKS)]
        axes = drawing.axis(0, len(STATIONS) - 1, ticks=0), drawing.axis(0, 1, ticks=0)
        finding = (
            f"The sampled {RANK_METRICS[settings.measure].label} of {', '.join(models)}, for each number of negatives"
        )
        return drawing.plot("curves", axes, shapes, finding, dict(zip(LOOKS, models)))

    def chart(self, answer: Answer) -> None:
        table, count = self.table, self.settings.negatives
        name, (rank, *_) = list(table.models().items())[min(self.settings.opened, len(table.models()) - 1)]
        chances = rank_chances(np.array([(rank - 1) / (table.items - 1)]), count)[0]
        likely = np.flatnonzero(chances > 1e-4)
        bars = charts.bars("Chance", (likely + 1).tolist(), chances[likely].tolist())
        finding = (
            f"{name} ranks User 1's item number {rank:,}. This is where it lands among {counted(count, 'negative')}."
        )
        charts.show(
            "sampling", [bars], finding, charts.axis("Sampled rank", dtick=len(likely) // 10 + 1), "Chance", 240
        )


REAL = method.on_request(Real, f"{__package__}.on_real_ratings")
LESSON = SamplingLesson(Settings, Ranks, noun="Model", larger=Real, draw_larger=REAL)
TOPIC = LESSON.topic(__file__, "Sampling", "What does the shortcut cost?", 94)
