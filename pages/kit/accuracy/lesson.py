"""Makes a lesson on the errors of predicted ratings, as /mae and /rmse are.

Its board has a number line for each row, and a slider that predicts the same rating for everyone.
Both pages work out both metrics. The page's own metric is the result, and the other is shown beside it.
"""

import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Annotated, Any

from pages.kit.board import drawing, sliders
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
from recsys_core.metrics.textbook import normalised
from recsys_core.practice import offers
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.figures import list_question_makers
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked, column, result

# On a scale that reaches past this, a typed "1,200" could mean 1.2 or 1200, so the reader is asked which.
WIDEST_USUAL_SCALE = 100
USUAL_SCALE = Scale(low=0, high=5)
DECIMALS_KEPT = 10  # rounding to these removes floating-point noise: 0.30000000000000004 becomes 0.3

CURVE_STEPS = 60  # how many straight pieces make up a curve
# The plot shows only the part around the curves' lowest points. Its edges are multiples of those points' heights.
TOP_FACTOR = 3  # times the higher of the two
BOTTOM_FACTOR = 0.6  # times the lower of the two


class Accuracy(Rated):
    """The table that MAE and RMSE share."""

    kind = "accuracy"
    table: Annotated[Cells, Columns(("User",))] = cells.numbered(
        "User", predicted=(4, 2, 3, 5, 2), actual=(3, 4, 3, 4, 3)
    )
    low: float = number("Lowest rating", default=0, low=-1_000, high=1_000, tip="The lowest possible rating")
    high: float = number("Highest rating", default=5, low=-1_000, high=1_000, tip="The highest possible rating")

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)


class AccuracySettings(LessonSettings[Accuracy]):
    """Each of the two lessons has a subclass. Its `kind` is "mae" or "rmse", and so says which metric it teaches."""


AccuracyExample = Example[Accuracy, AccuracySettings]


@dataclass(frozen=True)
class BestGuess:
    """The prediction that gives a metric its lowest error, if everyone must get the same prediction."""

    name: str
    of_ratings: Callable[[Sequence[float]], float]  # works it out from the actual ratings
    colour: str


BEST_GUESSES = {
    "mae": BestGuess("median", statistics.median, "green"),
    "rmse": BestGuess("mean", statistics.fmean, "violet"),
}


@dataclass(frozen=True)
class AccuracySolution:
    """MAE and RMSE, worked out for one table."""

    table: Accuracy
    metric: str  # the metric that this lesson teaches: "mae" or "rmse"
    workings: Mapping[str, Worked[Terms]]  # each metric's calculation. The lesson's own metric comes first

    @property
    def worked(self) -> Worked[Terms]:
        """The calculation of the metric that this lesson teaches."""
        return self.workings[self.metric]

    @property
    def normalised(self) -> Worked[None]:
        """The error divided by the width of the scale. An error of 1 on a scale of 1 to 5 gives 0.25."""
        return normalised.worked(self.worked, self.table.low, self.table.high)


AccuracyScene = Scene[Accuracy, AccuracySettings, AccuracySolution]


def accuracy_lesson(
    example: AccuracyExample,
    heading: str,
    chart: Callable[[AccuracySolution], Chart] | None = None,
    square: bool = False,
) -> Lesson[Accuracy, AccuracySettings, AccuracySolution]:
    """Return the lesson on MAE or on RMSE.

    `heading` stands above the number lines. With `square`, each row's error is drawn as a square.
    """
    # Only a calculation carries the general formula. It is the same for every table, so the default table will do.
    formula = default(Accuracy).work(example.name).formula
    return Lesson(
        solve=solve,
        working=working,
        formula=lambda settings: formula,
        question=question,
        board=partial(board, example, heading, square),
        chart=chart,
        always_shows_earlier_values=True,  # a case may be there to show that one metric moves and the other does not
    )


def solve(table: Accuracy, settings: AccuracySettings) -> AccuracySolution:
    """Work out the lesson's own metric, and then the other one."""
    own_metric = settings.kind
    workings = {own_metric: table.work(own_metric)}
    for metric in BEST_GUESSES:
        if metric != own_metric:
            workings[metric] = table.work(metric)
    return AccuracySolution(table, own_metric, workings)


def working(solution: AccuracySolution) -> Working:
    """Return what stands beside the board: both metrics, the normalised error, and the steps of the lesson's own."""
    figures = []
    for key, worked in solution.workings.items():
        figures.append(Figure(key, worked.name, result(worked.value), is_extra=key != solution.metric))
    share = solution.normalised
    of_scale = f"{share.value:.1%} of the scale {solution.table.scale}"
    figures.append(Figure(share.key, share.name, f"{result(share.value)} ({of_scale})"))
    calculations: list[Worked[Any]] = [solution.worked]
    if solution.table.scale != USUAL_SCALE:  # the reader has set the scale, so they may want this step too
        calculations.append(share)
    return Working(figures, calculations, solution.table.notes())


def question(solution: AccuracySolution) -> Offer:
    """Return the questions that a live room can be asked: on this metric, on the other, or on the normalised one."""
    table = solution.table
    lists = {"": table.ranked_list()}  # questions take lists by their names. The table is one list, with no name
    # The main question is made now. Each other one is a function, which makes it only if the lecturer chooses it.
    main = question_on_lists(METRICS[solution.metric], lists, [solution.worked])
    others: offers.QuestionMakers = {}
    for key in BEST_GUESSES:
        others |= list_question_makers(METRICS[key], METRICS[key].work, lists)
    share = solution.normalised
    task = f"The scale runs from {table.scale}. Calculate the normalised {solution.worked.name}."
    others[share.name] = partial(make_question, share.name, share.value, task, main.table, [solution.worked, share])
    return Offer(main, others)


def board(example: AccuracyExample, heading: str, square: bool, scene: AccuracyScene) -> list[Part]:
    """Return the board from the top: the table, the slider, the notes, the ends of the scale, and the buttons."""
    table = scene.table
    is_wide_scale = max(table.high, -table.low) > WIDEST_USUAL_SCALE
    editor = example.editor("User", large_columns=table.columns().numbers if is_wide_scale else ())
    error_sizes = []
    if scene.result and scene.visible.steps > 0:  # a presenter hides the errors until the first step is shown
        error_sizes = column(scene.result.worked.intermediates.sizes)

    drawn = [rated.part(table, editor, heading, error_sizes, square)]
    if scene.result:
        # The curves give away the best guess, so a presenter shows them last, with the extra figures.
        slider = _slider(example, table, shows_curves=scene.visible.extra_figures)
        drawn.append(replace(slider, is_folded=scene.is_away_from("baseline")))

    is_scale_folded = scene.is_away_from("scale") and scene.result is not None and table.scale == USUAL_SCALE
    scale_boxes = example.fields("low", "high", folded=("low", "high") if is_scale_folded else ())
    return [*drawn, scene.notes, scale_boxes, example.tools()]


def _slider(example: AccuracyExample, table: Accuracy, shows_curves: bool) -> Part:
    """Return the slider that predicts the same for everyone. It has no value while the predictions differ."""
    rows = table.rows()
    actual = tuple(row.actual for row in rows)
    predictions = {row.predicted for row in rows}
    value = predictions.pop() if len(predictions) == 1 else None
    stops = []  # the buttons Median and Mean, which move the slider there
    for key, best in BEST_GUESSES.items():
        tip = f"Predict the {best.name} of the actual ratings. This gives the lowest {METRICS[key].label}"
        is_chosen = value == _best_prediction(table, best)
        stops.append(Button(best.name, best.name.title(), tip, partial(_predict_best, example, best), is_chosen))
    curves = _curves(actual, table.low, table.high, value, shows_curves)
    slide = partial(_predict_for_everyone, example)
    return sliders.slider("One prediction for everyone", table.axis, value, slide, stops=stops, curves=curves)


def _best_prediction(table: Accuracy, best: BestGuess) -> float:
    """Return the median or the mean of the table's actual ratings."""
    return round(best.of_ratings([row.actual for row in table.rows()]), DECIMALS_KEPT)


def _predict_best(example: AccuracyExample, best: BestGuess) -> None:
    _predict_for_everyone(example, _best_prediction(example.table, best))


def _predict_for_everyone(example: AccuracyExample, value: float) -> None:
    """Give every complete row this prediction.

    The changed table is opened as a case, which is shown in place of the reader's own table. So theirs is not lost.
    """
    rows = [row.with_cell(PREDICTED, value) if cells.is_filled(row) else row for row in example.rows]
    new_table = example.table.changed(table=tuple(rows))  # the field `table` holds the rows
    settings_with_case = example.settings.changed(case=new_table)
    example.open_case(settings_with_case)


@lru_cache(maxsize=64)
def _curves(actual: tuple[float, ...], low: float, high: float, value: float | None, shows_curves: bool) -> Part:
    """Return a plot of each metric against the prediction for everyone. The curves tell which guess is best.

    `low` and `high` are the ends of the scale. An upright line marks `value`, which is where the slider stands.
    """

    def error(metric: str, guess: float) -> float:
        return METRICS[metric].definition(actual, [guess for _ in actual])

    lowest_points = {}
    for key, best in BEST_GUESSES.items():
        guess = best.of_ratings(actual)
        lowest_points[key] = (guess, error(key, guess))
    least_errors = [least for _, least in lowest_points.values()]
    bottom = BOTTOM_FACTOR * min(least_errors)
    top = TOP_FACTOR * max(least_errors)
    if top == 0:  # all the ratings are equal, but the plot still needs some height
        top = (high - low) / 2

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
            legend_symbol = f"{best.colour} round"  # two CSS classes, which draw a round dot of this colour
            legend[legend_symbol] = words
    axes = drawing.axis(low, high, ticks=0), drawing.axis(bottom, top, ticks=0)
    finding = ". ".join(legend.values()) or "The curves are hidden"
    return drawing.plot("curves", axes, shapes, finding, legend)
