"""The lesson on sampled metrics. They rank each relevant item among a few others, and can change who wins.

The calculations are in recsys_core/experiments/sampling/.

Those few others are the "negatives": items that the user never rated, picked at random.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

import numpy as np

from pages.kit import charts
from pages.kit.board import drawing, parts, sliders
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.larger_part import OnRealRatings, on_real_ratings
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.page import lesson_page
from pages.kit.lesson.settings import LessonSettings
from pages.kit.lesson.working import Figure, Working
from pages.kit.state import Cells, Columns, choice, number
from pages.kit.table import bounded, pictures
from pages.kit.table.bounded import Bound, Bounded
from pages.kit.table.pictures import Picture
from pages.kit.topic import EndExercise
from recsys_core import limits
from recsys_core.experiments.sampling import comparison
from recsys_core.experiments.sampling import working as steps
from recsys_core.experiments.sampling.comparison import ExactAndSampled, compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS, rank_chances
from recsys_core.experiments.sampling.questions import model_question_makers, sampled_question
from recsys_core.messages import Note, counted
from recsys_core.practice.offers import Offer
from recsys_core.worked import Worked, result

USERS = ("User 1", "User 2", "User 3", "User 4", "User 5")
FIRST_ROWS = (
    ("A", 100, 100, 100, 100, 100),
    ("B", 40, 40, 8437, 9266, 4482),
    ("C", 212, 2, 743, 5342, 1548),
)
STATIONS = (1, 2, 5, 10, 20, 50, 99, 200, 500, 1_000, 2_000, 5_000, 9_999)  # the numbers of negatives on the slider
CURVE_STYLES = ("blue", "orange dashed", "green thick", "violet", "grey")  # only so many models get a curve
LEAST_CHANCE_DRAWN = 1e-4


class Ranks(Bounded):
    """For each model, the rank that it gives to each user's one relevant item."""

    kind = "ranks"
    table: Annotated[Cells, Columns(("Model",), USERS, whole=USERS)] = FIRST_ROWS
    items: int = number("Items", default=10_000, low=2, high=1_000_000, tip="The number of items in the catalogue")

    def bounds(self) -> dict[str, Bound]:
        return {user: Bound(1, self.items, whole=True) for user in USERS}

    def by_model(self) -> dict[str, tuple[int, ...]]:
        rows = self.rows()
        bounded.check_distinct([row[0] for row in rows], "model")
        return {name: tuple(int(rank) for rank in ranks) for name, *ranks in rows}


class SamplingSettings(LessonSettings[Ranks]):
    kind = "sampling"
    measure: str = choice("Metric", "map", {key: metric.label for key, metric in RANK_METRICS.items()})
    negatives: int = number("Negatives", default=99, low=1, high=STATIONS[-1])
    opened: int = number("Model", default=0, low=0, high=limits.LESSON_ROWS)  # the index of the one that is calculated


class SamplingOnRatings(OnRealRatings):
    kind = "sampling-real"
    negatives: int = number("Negatives", default=99, low=1, high=STATIONS[-1])


STEP_SETTINGS: dict[str, dict[str, object]] = {
    "sample": {"measure": "map"},
    "easy": {"measure": "map"},
    "expected": {"measure": "map", "negatives": 1, "opened": 0},
}
EXAMPLE = Example(Ranks, SamplingSettings, STEP_SETTINGS)


@dataclass(frozen=True)
class SamplingSolution:
    table: Ranks
    settings: SamplingSettings
    ranks: Mapping[str, tuple[int, ...]]  # by model
    model: str  # the one that is calculated
    worked: Worked[ExactAndSampled]

    @property
    def metric_label(self) -> str:
        return RANK_METRICS[self.settings.measure].label


def solve(table: Ranks, settings: SamplingSettings) -> SamplingSolution:
    """Return every model's exact and sampled value, with the steps for the model that the reader has opened."""
    ranks = table.by_model()
    models = list(ranks)
    model = models[min(settings.opened, len(models) - 1)]  # the last one, if the opened row has been deleted
    worked = steps.worked(settings.measure, ranks, model, table.items, settings.negatives)
    return SamplingSolution(table, settings, ranks, model, worked)


def working(solution: SamplingSolution) -> Working:
    """Return the opened model's sampled and exact values, with a verdict if there are several models."""
    settings = solution.settings
    label = solution.metric_label
    values = solution.worked.intermediates
    figures = [
        Figure(f"sampled-{settings.measure}", f"Sampled {label}", result(solution.worked.value), of=solution.model),
        Figure(f"exact-{settings.measure}", f"Exact {label}", result(values.exact[solution.model]), of=solution.model),
    ]
    notes = solution.table.notes()
    other_items = solution.table.items - 1
    if other_items > 1 and settings.negatives >= other_items:
        notes.append(
            Note(
                "Negatives are sampled with replacement: the same item can be picked more than once. "
                "So even a sample of this size can miss some items."
            )
        )
    verdict = values.verdict(label, settings.negatives) if len(solution.ranks) > 1 else ""
    return Working(figures, [solution.worked], notes, verdict=verdict, compares_two_figures=True)


def room_questions(solution: SamplingSolution) -> Offer:
    """Return the sampled value as a question for a live room, with the models' other values as further choices."""
    settings = solution.settings
    items = solution.table.items
    main = sampled_question(settings.measure, solution.ranks, solution.model, items, settings.negatives)
    others = model_question_makers(settings.measure, solution.ranks, items, settings.negatives)
    return Offer(main, others, solution.table.as_text())


def board(scene: Scene[Ranks, SamplingSettings, SamplingSolution]) -> list[Part]:
    """Return the table of ranks, the slider for the negatives, the models' bars, and the settings."""
    solution = scene.result
    hint = f"Each number is the rank of that user's relevant item among all {scene.table.items:,} items."
    curves = _curves(solution) if solution and scene.visible.result else None
    ends = (str(STATIONS[0]), f"{STATIONS[-1]:,}")
    drawn = [
        scene.table.part(EXAMPLE.editor("Model"), hint=hint),
        sliders.for_field(scene.settings, "negatives", EXAMPLE.set, ends, stations=STATIONS, curves=curves),
    ]
    if solution:
        values = solution.worked.intermediates
        drawn.append(exact_beside_sampled("sides", values, solution.metric_label, scene.visible.result))
    drawn.append(scene.notes)  # below the slider, so that a new note does not move it during a drag
    drawn.append(parts.fields({"measure": scene.settings}, EXAMPLE.set, name="measure"))
    drawn.append(EXAMPLE.fields("items", folded=["items"]))
    if solution:
        is_folded = scene.step is not None and scene.settings.opened == 0  # a presenter has no guide, and so has room
        drawn.append(replace(_model_buttons(solution), is_folded=is_folded))
    return [*drawn, EXAMPLE.tools()]


def exact_beside_sampled(name: str, values: ExactAndSampled, metric: str, shows_sampled: bool = True) -> Part:
    """Return a row for each model, with a bar for its exact value and one for its sampled value."""
    printed_exact, printed_sampled = values.printed()
    exact = _bars(f"Exact {metric} (#1 is the best model)", values.exact, printed_exact)
    if shows_sampled:
        sampled = _bars(f"Sampled {metric}", values.sampled, printed_sampled)
    else:
        sampled = pictures.bars(f"Sampled {metric}", [0 for _ in values.sampled], labels=["?" for _ in values.sampled])
    columns = {"Model": list(values.exact)}
    return pictures.read_only_table(name, f"Exact and sampled {metric}", columns, [exact, sampled])


def _bars(heading: str, by_model: Mapping[str, float], printed: Mapping[str, str]) -> Picture:
    """Return a bar for each model, labelled with its place and its value, such as "#1: 0.6366"."""
    places = comparison.places(by_model)
    labels = [f"#{places[model]}: {printed[model]}" for model in by_model]
    return pictures.bars(heading, list(by_model.values()), labels=labels)


def _model_buttons(solution: SamplingSolution) -> Part:
    buttons = []
    for index, model in enumerate(solution.ranks):
        open_model = partial(EXAMPLE.set, "opened", index)
        tip = "Show the calculation for this model"
        buttons.append(Button(str(index), model, tip, open_model, pressed=model == solution.model))
    return parts.buttons("opened", buttons, "Calculate for model")


def _curves(solution: SamplingSolution) -> Part:
    """Return a plot of the first few models' sampled values, at every station of the slider."""
    settings = solution.settings
    models = list(solution.ranks)[: len(CURVE_STYLES)]
    ranks = {model: solution.ranks[model] for model in models}
    at_stations = [compare_models(settings.measure, ranks, solution.table.items, count).sampled for count in STATIONS]

    here = sliders.position(settings.negatives, STATIONS)
    shapes = [drawing.line([(here, 0), (here, 1)], "grey thin")]  # an upright line where the slider stands
    for model, style in zip(models, CURVE_STYLES):
        shapes.append(drawing.line([(place, values[model]) for place, values in enumerate(at_stations)], style))
    axes = drawing.axis(0, len(STATIONS) - 1, ticks=0), drawing.axis(0, 1, ticks=0)
    finding = f"The sampled {solution.metric_label} of {', '.join(models)}, for each number of negatives"
    legend = {style: f"Sampled {solution.metric_label} of {model}" for style, model in zip(CURVE_STYLES, models)}
    return drawing.plot("curves", axes, shapes, finding, legend)


def chart(solution: SamplingSolution) -> Chart:
    """Return the probability of each sampled rank, for the first user's item under the model that is calculated."""
    negatives = solution.settings.negatives
    rank = solution.ranks[solution.model][0]
    share_above = (rank - 1) / (solution.table.items - 1)  # the probability that one negative ranks above the item
    chances = rank_chances(np.array([share_above]), negatives)[0]
    likely = np.flatnonzero(chances > LEAST_CHANCE_DRAWN)  # their indices. Index 0 is rank 1
    finding = (
        f"Model {solution.model} gives User 1's relevant item the rank {rank:,} among all items. "
        f"The bars show its possible ranks in a sample with {counted(negatives, 'negative')}."
    )
    bars = charts.bars("Probability", (likely + 1).tolist(), chances[likely].tolist())
    ranks_between_ticks = len(likely) // 10 + 1  # so that there are about ten ticks at most
    x_axis = charts.axis("Sampled rank", dtick=ranks_between_ticks)
    return Chart("sampling", [bars], finding, x=x_axis, y="Probability", height=240)


LESSON = Lesson(
    solve=solve,
    board=board,
    working=working,
    formula=lambda settings: steps.formula(settings.measure),
    symbols=lambda settings: f"symbols-{settings.measure}",
    chart=chart,
    question=room_questions,
)
# The second half of the page is drawn by on_real_ratings.py in this folder. It is given by name, so that it is
# imported only when the reader asks to train the models.
REAL_RATINGS_MODULE = f"{__package__}.on_real_ratings"
TOPIC = lesson_page(
    __file__,
    LESSON,
    EXAMPLE,
    label="Sampling",
    title="Sampled metrics: ranking among a few negatives",
    place=98,
    exercise=EndExercise("sampled"),
    section="Going further",
    after_lesson=on_real_ratings(SamplingOnRatings, REAL_RATINGS_MODULE),
)
