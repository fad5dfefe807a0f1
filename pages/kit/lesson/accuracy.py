"""The lessons on predicted ratings: a number line for each row, and a slider that predicts the same for everyone."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, Any

from pages.kit.board import drawing, parts
from pages.kit.board.mount import Part
from pages.kit.board.parts import Button
from pages.kit.lesson.base import Answer, Lesson, Settings
from pages.kit.state import Cells, Table, default, number
from pages.kit.steps import presenter
from pages.kit.table import cells
from pages.kit.table.editor import Editor
from pages.kit.table.rated import PREDICTED, Rated
from recsys_core.data import Scale
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, RankedList, Terms
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.on_metrics.figures import list_figures
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.practice.questions import make_question
from recsys_core.worked import Worked, plain, result

WIDEST_USUAL_SCALE = 100

# Each metric, its look, and the one prediction for everyone that it likes best.
BEST_GUESSES: dict[str, tuple[str, str, Callable[[Sequence[float]], float]]] = {
    "mae": ("green", "median", statistics.median),
    "rmse": ("violet", "mean", statistics.fmean),
}


class Accuracy(Rated):
    """The table that MAE and RMSE share."""

    kind = "accuracy"
    table: Annotated[Cells, Table(("User",))] = cells.numbered("User", (4, 2, 3, 5, 2), (3, 4, 3, 4, 3))
    low: float = number("Lowest rating", 0, -1_000, 1_000, tip="The bottom of the scale")
    high: float = number("Highest rating", 5, -1_000, 1_000, tip="The top of the scale")

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high)


class AccuracySettings(Settings):
    case: Accuracy | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class AccuracyLesson(Lesson[Accuracy]):
    """The key of its metric is the kind of its settings."""

    data: type[Accuracy] = Accuracy
    heading: str  # of what each row adds
    square: bool = False
    draw_chart: Callable[[Accuracy, Worked[Terms]], None]

    def work(self, table: Accuracy, settings: Any) -> Answer:
        own, *others = (table.work(key) for key in dict.fromkeys((self.name, *BEST_GUESSES)))
        figures = {worked.name: result(worked.value) for worked in (own, *others)}
        figures[f"{own.name} as a share of the scale"] = f"{own.value / (table.high - table.low):.1%}"
        return Answer(figures, [own], table.notes(), sides=[each.name for each in others])

    def question(self, answer: Answer) -> Exercise:
        ranked_list = RankedList(self.table.rows(), Conventions())
        return question_on_lists(METRICS[self.name], {"": ranked_list}, answer.calculations)

    def offer(self, answer: Answer) -> offers.Offer:
        table, asked = self.table, self.question(answer)
        others: offers.Figures = {}
        for key in BEST_GUESSES:
            others |= list_figures(METRICS[key], METRICS[key].work, {"": RankedList(table.rows(), Conventions())})
        name, share = f"{asked.asked} as a share of the scale", asked.value / (table.high - table.low)
        task = f"The scale runs from {table.low:g} to {table.high:g}. Work out {name}. Give a decimal: 1 is 100%."
        others[name] = partial(make_question, name, share, task, asked.table, [], {})
        return offers.Offer(asked, others)

    def formula(self, settings: Any) -> str:
        return self._original().formula

    @lru_cache  # noqa: B019
    def _original(self) -> Worked[Terms]:
        return default(Accuracy).work(self.name)

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        table, columns = self.table, Accuracy.about("table")
        large = columns.numbers if max(table.high, -table.low) > WIDEST_USUAL_SCALE else ()
        editor = Editor(columns, lambda: self.table.table, self.put, "User", large)
        sizes = (
            list(map(plain, answer.calculations[0].intermediates.sizes))
            if answer and presenter.shown_steps(1, self.name)
            else []
        )
        is_usual = answer and table.scale == Scale()
        scale = parts.fields({"low": table, "high": table}, self.set, ("low", "high") if is_usual else ())
        slider = [self._slider(table)] if answer else []
        return [table.part(editor, self.heading, sizes, self.square), *slider, notes, self.tools(), scale]

    def chart(self, answer: Answer) -> None:
        self.draw_chart(self.table, answer.calculations[0])

    def _slider(self, table: Accuracy) -> Part:
        rows = table.rows()
        actual, predicted = tuple(row.actual for row in rows), {row.predicted for row in rows}
        value = predicted.pop() if len(predicted) == 1 else None
        stops = []
        for key, (_, word, best) in BEST_GUESSES.items():
            guess, tip = round(best(actual), 10), f"The {word} rating, which gives the lowest {METRICS[key].label}"
            stops.append(Button(word, word.title(), tip, partial(self._predict_best, best), value == guess))
        curves = _curves(actual, table.low, table.high, value, presenter.shows_sides(self.name))
        return drawing.slider(
            "Predict the same for everyone", table.axis, value, self._predict, stops=stops, curves=curves
        )

    def _predict_best(self, best: Callable[[Sequence[float]], float]) -> None:
        self._predict(round(best([row.actual for row in self.table.rows()]), 10))

    def _predict(self, value: float) -> None:
        """As a case, so that the reader's own predictions wait for them."""
        rows = tuple(
            row.having(PREDICTED, value) if cells.is_filled(row) else row for row in cells.lines(self.table.table)
        )
        self.open_case(self.settings.changed(case=self.table.changed(table=rows)))


@lru_cache(maxsize=64)
def _curves(actual: tuple[float, ...], low: float, high: float, value: float | None, is_drawn: bool) -> Part:
    """Each metric for every such prediction, as far up as twice the worse of their best values."""
    shapes, legend, floors = [], {}, []
    guesses = sorted({*actual, *(low + (high - low) * n / 60 for n in range(61))})
    for key, (look, word, best) in BEST_GUESSES.items():
        points = [(x, METRICS[key].definition(actual, [x] * len(actual))) for x in (best(actual), *guesses)]
        floors.append(points[0][1])
        shapes.append((look, points))
        legend[f"{look} round"] = f"{METRICS[key].label} is lowest at the {word}, {best(actual):.4g}"
    top = 3 * max(floors) or (high - low) / 2
    drawn = [drawing.line([(value, 0), (value, top)], "grey thin")] if value is not None else []
    for look, (lowest, *points) in shapes if is_drawn else ():  # they tell which guess is best
        drawn += [drawing.line([p for p in points if p[1] <= top], look), drawing.dot(lowest, look)]
    axes = drawing.axis(low, high, ticks=0), drawing.axis(0.6 * min(floors), top, ticks=0)
    legend = legend if is_drawn else {}
    return drawing.plot("curves", axes, drawn, ". ".join(legend.values()) or "The curves are held back", legend)
