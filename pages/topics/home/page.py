"""The home page. It says what a recommender system is, shows the route, and then shows why one metric is not enough.

For that, a slider moves the predictions for five films from model A's to model B's. RMSE prefers B, and NDCG prefers A.
"""

from functools import partial
from typing import Annotated, Self

from pages.kit import prose
from pages.kit.board import drawing, parts, sliders
from pages.kit.board.part import Part
from pages.kit.lesson import runner
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Scene
from pages.kit.session import history, visit
from pages.kit.state import Cells, Columns, default
from pages.kit.table import cells, editor, rated
from pages.kit.table.rated import PREDICTED, Rated
from pages.kit.topic import Topic
from pages.topics.home import route
from recsys_core.metrics import METRICS
from recsys_core.worked import result

# Each row has a film, its predicted rating and its true rating.
FIRST_ROWS = (("Alien", 0.9, 5), ("Up", 0.5, 4), ("Dune", 0.45, 3), ("Jaws", 0.25, 2), ("Cats", 0, 1))
MODEL_A = {film: predicted for film, predicted, _ in FIRST_ROWS}
MODEL_B = {"Alien": 2, "Up": 2.2, "Dune": 2.4, "Jaws": 2.6, "Cats": 2.8}
SLIDER_ENDS = ("Model A: large errors, right order", "Model B: smaller errors, wrong order")
MEASURED = {"rmse": "Size of the errors:", "ndcg": "Quality of the order:"}  # what each metric measures


class HomeTable(Rated):
    """The table on the home page. It knows which film each row began as, so the slider still moves a renamed row."""

    kind = "home"
    table: Annotated[Cells, Columns(("Film",))] = FIRST_ROWS
    # For each row, which of the five films it is, or None. It stays empty while the rows' names are enough to tell.
    films: tuple[str | None, ...] = ()

    def film_of_each_row(self) -> tuple[str | None, ...]:
        """Return which of the five films each row is, or None for a row that the reader has added.

        If the row "Up" has been renamed "Heat", its film is still "Up".
        """
        if len(self.films) == len(self.table):
            return self.films
        names = [row[0] for row in self.table]
        missing_film_at = {place: film for place, film in enumerate(MODEL_A) if film not in names}
        films: list[str | None] = []
        for place, name in enumerate(names):
            if name in MODEL_A:
                films.append(name)
            else:  # if a missing film used to be in this place, this row is that film with a new name
                films.append(missing_film_at.get(place))
        return tuple(films)

    def with_rows(self, rows: Cells) -> Self:
        """Return a copy with these edited rows. A row keeps its film when it is renamed, or when another is removed."""
        film_by_id = {row.id: film for row, film in zip(cells.lines(self.table), self.film_of_each_row())}
        films = tuple(row[0] if row[0] in MODEL_A else film_by_id.get(row.id) for row in cells.lines(rows))
        edited = self.changed(table=rows, films=())
        if edited.film_of_each_row() == films:  # the names are enough to tell, so nothing more is stored
            return edited
        return edited.changed(films=films)

    def blended(self, percent: float) -> Self:
        """Return a copy whose predictions are `percent` of the way from model A's to model B's. Other edits stay.

        Alien has 0.9 under A and 2 under B, so at 50 percent it gets 1.45.
        """
        rows = []
        for row, film in zip(cells.lines(self.table), self.film_of_each_row()):
            if film in MODEL_A:
                between = MODEL_A[film] + percent / 100 * (MODEL_B[film] - MODEL_A[film])
                row = row.with_cell(PREDICTED, round(between, 2))
            rows.append(row)
        return self.changed(table=tuple(rows))


def solve(_: None, table: HomeTable) -> Part:
    """Return the two metrics, each with a remark on how it compares with model A's."""
    values = {}
    remarks = {}
    for key, measured in MEASURED.items():
        worked = table.work(key)
        label = f"{measured} {worked.name}"
        values[label] = result(worked.value)
        under_model_a = table.blended(0).work(key).value
        remarks[label] = _compare(worked.value, under_model_a, METRICS[key].lower_is_better)
    return parts.figures(values, remarks=remarks)


def _compare(value: float, under_model_a: float, lower_is_better: bool) -> str:
    """Return whether a value is better or worse than model A's. If the two print alike, say which way is better."""
    if result(value) == result(under_model_a):
        return "Lower is better" if lower_is_better else "Higher is better"
    is_better = value < under_model_a if lower_is_better else value > under_model_a
    return f"{'Better' if is_better else 'Worse'} than model A's {result(under_model_a)}"


def board(scene: Scene[None, HomeTable, Part]) -> list[Part]:
    """Return the slider, the table, the two metrics, any notes, and the buttons Undo, Redo and Reset."""
    table = scene.settings  # this page's only state is its table, so that is passed as the settings
    position = _slider_position(table)
    axis = drawing.axis(0, 100, steps=100)
    table_editor = editor.Editor(HomeTable.columns(), lambda: visit.state(HomeTable).table, _put_rows, "Film")
    return [
        sliders.slider("Move from model A to model B", axis, position, _slide, SLIDER_ENDS),
        rated.ranked_part(table, table_editor),
        scene.result or parts.figures({}),
        parts.notes(table.notes()) if scene.result else scene.notes,
        parts.tools(history.scope(HomeTable), partial(visit.put, default(HomeTable))),
    ]


def _slider_position(table: HomeTable) -> int | None:
    """Return the percentage that gives the table's predictions, or None if the reader has typed others."""
    for percent in range(101):
        if table.blended(percent) == table:
            return percent
    return None


def _put_rows(rows: Cells) -> None:
    visit.put(visit.state(HomeTable).with_rows(rows))


def _slide(percent: float) -> None:
    visit.put(visit.state(HomeTable).blended(percent))


LESSON = Lesson(solve=solve, board=board)


def draw() -> None:
    if visit.is_presenting():  # a lecturer gives the introduction
        _draw_two_models()
        route.show()
        return
    prose.show("introduction", "matrix")
    route.show()
    _draw_two_models()


def _draw_two_models() -> None:
    prose.headed("two-models")
    runner.show(LESSON, GivenData("home", None, HomeTable))


TOPIC = Topic(
    __file__, label="Home", title="RecSys Lab", section="", place=0, draw=draw, states=(HomeTable,), has_next_link=False
)
