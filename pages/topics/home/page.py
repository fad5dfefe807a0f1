"""The home page. It shows two models of which RMSE prefers one and NDCG the other, and then the route."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Annotated, Self

import streamlit as st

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
from recsys_core.metrics import METRICS
from recsys_core.worked import result

FIRST_ROWS = (("Alien", 0.9, 5), ("Up", 0.5, 4), ("Dune", 0.45, 3), ("Jaws", 0.25, 2), ("Cats", 0, 1))
MODEL_A = {film: predicted for film, predicted, _ in FIRST_ROWS}
MODEL_B = {"Alien": 2, "Up": 2.2, "Dune": 2.4, "Jaws": 2.6, "Cats": 2.8}
SLIDER_ENDS = ("Model A: far off, in the right order", "Model B: closer, and backwards")
QUESTIONS = {"rmse": "How far off?", "ndcg": "Best first?"}  # that each metric answers


class HomeTable(Rated):
    kind = "home"
    table: Annotated[Cells, Columns(("Film",))] = FIRST_ROWS
    # For each row, the film whose predictions it gets, or None. It is left empty while the rows' names say that.
    films: tuple[str | None, ...] = ()

    def film_of_each_row(self) -> tuple[str | None, ...]:
        if len(self.films) == len(self.table):
            return self.films
        names = [row[0] for row in self.table]
        # A film that no row is named for has been renamed, if a row with some other name stands in its place.
        renamed = {place: film for place, film in enumerate(MODEL_A) if film not in names}
        return tuple(name if name in MODEL_A else renamed.get(place) for place, name in enumerate(names))

    def with_rows(self, rows: Cells) -> Self:
        """Return it with these edited rows. A row keeps its film when it is renamed, or when another is removed."""
        film_by_id = {row.id: film for row, film in zip(cells.lines(self.table), self.film_of_each_row())}
        films = tuple(row[0] if row[0] in MODEL_A else film_by_id.get(row.id) for row in cells.lines(rows))
        edited = self.changed(table=rows, films=())
        return edited if edited.film_of_each_row() == films else edited.changed(films=films)

    def blended(self, percent: float) -> Self:
        """Return it with the five films' predictions that far from model A's to model B's. All other edits stay."""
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
    for key, question in QUESTIONS.items():
        worked = table.work(key)
        label = f"{question} {worked.name}"
        values[label] = result(worked.value)
        remarks[label] = _compare(worked.value, table.blended(0).work(key).value, METRICS[key].lower_is_better)
    return parts.figures(values, remarks=remarks)


def _compare(value: float, under_model_a: float, lower_is_better: bool) -> str:
    if result(value) == result(under_model_a):
        return "Lower is better" if lower_is_better else "Higher is better"
    is_better = value < under_model_a if lower_is_better else value > under_model_a
    return f"{'Better' if is_better else 'Worse'} than model A's {result(under_model_a)}"


def board(scene: Scene[None, HomeTable, Part]) -> list[Part]:
    table = scene.settings
    position = next((percent for percent in range(101) if table.blended(percent) == table), None)
    axis = drawing.axis(0, 100, steps=100)
    table_editor = editor.Editor(HomeTable.columns(), lambda: visit.state(HomeTable).table, _put_rows, "Film")
    return [
        sliders.slider("Slide from one model to the other", axis, position, _slide, SLIDER_ENDS),
        rated.ranked_part(table, table_editor),
        scene.result or parts.figures({}),
        parts.notes(table.notes()) if scene.result else scene.notes,
        parts.tools(history.scope(HomeTable), partial(visit.put, default(HomeTable))),
    ]


def _put_rows(rows: Cells) -> None:
    visit.put(visit.state(HomeTable).with_rows(rows))


def _slide(percent: float) -> None:
    visit.put(visit.state(HomeTable).blended(percent))


LESSON = Lesson(solve=solve, board=board)


def draw() -> None:
    runner.show(LESSON, GivenData("home", None, HomeTable))
    others = [topic for topic in visit.current().topics if not topic.is_home]
    st.page_link(others[0].script, label=f"**Start here: {others[0].title}**", icon=":material/arrow_forward:")
    prose.show("prediction", "rank")
    st.header("The route", anchor=False)
    st.markdown(_route(others), unsafe_allow_html=True)


def _route(topics: Sequence[Topic]) -> str:
    """Return a numbered list of the pages in each section of the menu, as Markdown inside HTML."""
    sections = []
    for section, in_section in groupby(topics, lambda topic: topic.section):
        heading = prose.section(f"route-{section.lower().replace(' ', '-')}", default=f"**{section}**")
        lines = []
        for topic in in_section:
            on_one_line = " ".join(prose.section("route", topic=topic).split())
            lines.append(f"1. {topic.link(topic.label)} {on_one_line}")
        listed = "\n".join(lines)
        sections.append(f"<div>\n\n{heading}\n\n{listed}\n\n</div>")
    return f'<div class="lab-route">{"".join(sections)}</div>'


TOPIC = Topic(
    __file__, label="Home", title="RecSys Lab", section="", place=0, draw=draw, states=(HomeTable,), has_next_link=False
)
