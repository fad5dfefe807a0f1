"""Makes a lesson on the errors of predicted ratings, as /mae and /rmse are.

Its board has a number line for each row, and a slider that predicts the same rating for everyone.
"""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated

from pages.kit.board import drawing, parts, sliders
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.lesson.settings import LessonSettings
from pages.kit.lesson.working import Figure, Working
from pages.kit.state import Cells, Columns, default, number
from pages.kit.table import cells, rated
from pages.kit.table.rated import PREDICTED, Rated
from recsys_core.data import Scale
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Terms
from recsys_core.practice import offers
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.figures import list_question_makers
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked, plain, result

WIDEST_USUAL_SCALE = 100  # on a wider one, a typed 1,200 could mean 1200
CURVE_STEPS = 60


class Accuracy(Rated):
    """The table that MAE and RMSE share."""

    kind = "accuracy"
    table: Annotated[Cells, Columns(("User",))] = cells.numbered("User", (4, 2, 3, 5, 2), (3, 4, 3, 4, 3))
    low: float = number("Lowest rating", 0, -1_000, 1_000, tip="The bottom of the scale")
    high: float = number("Highest rating", 5, -1_000, 1_000, tip="The top of the scale")

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)


class AccuracySettings(LessonSettings[Accuracy]):
    """Each lesson has a subclass, whose kind is the key of its metric."""


AccuracyExample = Example[Accuracy, AccuracySettings]


@dataclass(frozen=True)
class BestGuess:
    """The one prediction for everyone that a metric likes best."""

    name: str
    of_ratings: Callable[[Sequence[float]], float]
    colour: str


BEST_GUESSES = {
    "mae": BestGuess("median", statistics.median, "green"),
    "rmse": BestGuess("mean", statistics.fmean, "violet"),
}


@dataclass(frozen=True)
class AccuracySolution:
    table: Accuracy
    metric: str  # the key of the lesson's own
    workings: Mapping[str, Worked[Terms]]  # of that metric, then of the other

    @property
    def worked(self) -> Worked[Terms]:
        return self.workings[self.metric]

    @property
    def share_of_scale(self) -> float:
        return self.worked.value / (self.table.high - self.table.low)


AccuracyScene = Scene[Accuracy, AccuracySettings, AccuracySolution]


def accuracy_lesson(
    example: AccuracyExample, heading: str, chart: Callable[[AccuracySolution], Chart], square: bool = False
) -> Lesson[Accuracy, AccuracySettings, AccuracySolution]:
    """Return the lesson. `heading` names what each row adds, and with `square` that is drawn as a square."""
    formula = default(Accuracy).work(example.name).formula
    return Lesson(
        solve=solve,
        working=working,
        formula=lambda settings: formula,
        question=question,
        board=partial(board, example, heading, square),
        chart=chart,
        always_shows_earlier_values=True,
    )


def solve(table: Accuracy, settings: AccuracySettings) -> AccuracySolution:
    keys = dict.fromkeys([settings.kind, *BEST_GUESSES])
    return AccuracySolution(table, settings.kind, {key: table.work(key) for key in keys})


def working(solution: AccuracySolution) -> Working:
    figures = []
    for key, worked in solution.workings.items():
        figures.append(Figure(key, worked.name, result(worked.value), is_extra=key != solution.metric))
    figures.append(Figure("share", _name_of_share(solution), f"{solution.share_of_scale:.1%}"))
    return Working(figures, [solution.worked], solution.table.notes())


def _name_of_share(solution: AccuracySolution) -> str:
    return f"{solution.worked.name} as a share of the scale"


def question(solution: AccuracySolution) -> Offer:
    table = solution.table
    lists = {"": table.ranked_list()}
    main = question_on_lists(METRICS[solution.metric], lists, [solution.worked])
    others: offers.QuestionMakers = {}
    for key in BEST_GUESSES:
        others |= list_question_makers(METRICS[key], METRICS[key].work, lists)
    name = _name_of_share(solution)
    task = f"The scale runs from {table.low:g} to {table.high:g}. Work out {name}. Give a decimal: 1 is 100%."
    others[name] = partial(make_question, name, solution.share_of_scale, task, main.table)
    return Offer(main, others)


def board(example: AccuracyExample, heading: str, square: bool, scene: AccuracyScene) -> list[Part]:
    table = scene.table
    is_wide_scale = max(table.high, -table.low) > WIDEST_USUAL_SCALE
    editor = example.editor("User", large_columns=table.columns().numbers if is_wide_scale else ())
    error_sizes = []
    if scene.result and scene.visible.steps > 0:  # the first step works them out
        error_sizes = [plain(size) for size in scene.result.worked.intermediates.sizes]

    drawn = [rated.part(table, editor, heading, error_sizes, square)]
    if scene.result:
        drawn.append(_slider(example, table, shows_curves=scene.visible.extra_figures))
    folded = ("low", "high") if scene.result and table.scale == Scale() else ()
    scale = parts.fields({"low": table, "high": table}, example.set, folded)
    return [*drawn, scene.notes, example.tools(), scale]


def _slider(example: AccuracyExample, table: Accuracy, shows_curves: bool) -> Part:
    """Return the slider that predicts the same for everyone. It has no value while the predictions differ."""
    rows = table.rows()
    actual = tuple(row.actual for row in rows)
    predictions = {row.predicted for row in rows}
    value = predictions.pop() if len(predictions) == 1 else None
    stops = []
    for key, best in BEST_GUESSES.items():
        tip = f"The {best.name} rating, which gives the lowest {METRICS[key].label}"
        is_chosen = value == _best_prediction(table, best)
        stops.append(Button(best.name, best.name.title(), tip, partial(_predict_best, example, best), is_chosen))
    curves = _curves(actual, table.low, table.high, value, shows_curves)
    slide = partial(_predict_for_everyone, example)
    return sliders.slider("Predict the same for everyone", table.axis, value, slide, stops=stops, curves=curves)


def _best_prediction(table: Accuracy, best: BestGuess) -> float:
    return round(best.of_ratings([row.actual for row in table.rows()]), 10)


def _predict_best(example: AccuracyExample, best: BestGuess) -> None:
    _predict_for_everyone(example, _best_prediction(example.table, best))


def _predict_for_everyone(example: AccuracyExample, value: float) -> None:
    """Give every complete row this prediction. That is done as a case, so the reader's own predictions are kept."""
    table = example.table
    rows = [row.with_cell(PREDICTED, value) if cells.is_filled(row) else row for row in example.rows]
    example.open_case(example.settings.changed(case=table.changed(table=tuple(rows))))


@lru_cache(maxsize=64)
def _curves(actual: tuple[float, ...], low: float, high: float, value: float | None, shows_curves: bool) -> Part:
    """Return a plot of each metric against the prediction for everyone. The curves tell which guess is best."""

    def error(metric: str, guess: float) -> float:
        return METRICS[metric].definition(actual, [guess for _ in actual])

    lowest_points = {}
    for key, best in BEST_GUESSES.items():
        guess = best.of_ratings(actual)
        lowest_points[key] = (guess, error(key, guess))
    least_errors = [least for _, least in lowest_points.values()]
    top = 3 * max(least_errors) or (high - low) / 2

    shapes = []
    legend = {}
    if value is not None:
        shapes.append(drawing.line([(value, 0), (value, top)], "grey thin"))
    if shows_curves:
        evenly_spaced = [low + (high - low) * step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]
        guesses = sorted({*actual, *evenly_spaced})  # MAE's curve has a corner at each actual rating
        for key, best in BEST_GUESSES.items():
            points = [(guess, error(key, guess)) for guess in guesses]
            shapes.append(drawing.line([(x, y) for x, y in points if y <= top], best.colour))
            shapes.append(drawing.dot(lowest_points[key], best.colour))
            words = f"{METRICS[key].label} is lowest at the {best.name}, {best.of_ratings(actual):.4g}"
            legend[f"{best.colour} round"] = words
    axes = drawing.axis(low, high, ticks=0), drawing.axis(0.6 * min(least_errors), top, ticks=0)
    finding = ". ".join(legend.values()) or "The curves are held back"
    return drawing.plot("curves", axes, shapes, finding, legend)
