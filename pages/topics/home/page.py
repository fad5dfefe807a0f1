from functools import partial
from itertools import groupby
from typing import Annotated, Self

import streamlit as st

from pages.kit import Cells, Rated, Table, Topic, cells, drawing, editor, history, live, mount, parts, prose, visit
from pages.kit.table.rated import PREDICTED
from recsys_core import InputError
from recsys_core.worked import result

FILMS = (("Alien", 0.9, 5), ("Up", 0.5, 4), ("Dune", 0.45, 3), ("Jaws", 0.25, 2), ("Cats", 0, 1))  # under model A
MODEL_B = (2, 2.2, 2.4, 2.6, 2.8)
MODELS = {film: (a, b) for (film, a, _), b in zip(FILMS, MODEL_B)}


class Both(Rated):
    kind = "home"
    table: Annotated[Cells, Table(("Film",))] = FILMS
    # For each row, the film whose predictions it gets, or None. It is left empty while the rows' names say that.
    films: tuple[str | None, ...] = ()

    def film_of_each_row(self) -> tuple[str | None, ...]:
        if len(self.films) == len(self.table):
            return self.films
        names = [row[0] for row in self.table]
        # A film that no row is named for has been renamed, if a row with some other name stands in its place.
        renamed = {place: film for place, film in enumerate(MODELS) if film not in names}
        return tuple(name if name in MODELS else renamed.get(place) for place, name in enumerate(names))

    def with_rows(self, rows: Cells) -> Self:
        """Return it with these edited rows. A row keeps its film when it is renamed, or when another is removed."""
        before = {row.id: film for row, film in zip(cells.lines(self.table), self.film_of_each_row())}
        films = tuple(row[0] if row[0] in MODELS else before.get(row.id) for row in cells.lines(rows))
        edited = self.changed(table=rows, films=())
        return edited if edited.film_of_each_row() == films else edited.changed(films=films)

    def blended(self, percent: float) -> Self:
        """With the five films' predictions that far from model A's to model B's. The reader's other edits stay."""
        scores: dict[str | None, float] = {
            film: round(a + percent / 100 * (b - a), 2) for film, (a, b) in MODELS.items()
        }
        pairs = zip(cells.lines(self.table), self.film_of_each_row())
        return self.changed(table=tuple(row.having(PREDICTED, scores.get(film, row[PREDICTED])) for row, film in pairs))


def _put(rows: Cells) -> None:
    visit.replace(visit.state(Both).with_rows(rows))


def _slide(percent: float) -> None:
    visit.edit(Both, table=visit.state(Both).blended(percent).table)


def _figures(table: Both) -> mount.Part:
    figures, remarks = {}, {}
    for key, question, better in (("rmse", "How far off?", -1), ("ndcg", "Best first?", 1)):
        worked, start = table.work(key), table.blended(0).work(key).value
        figures[label := f"{question} {worked.name}"] = result(worked.value)
        trend = "Better than" if (worked.value - start) * better > 0 else "Worse than"
        usual = f"{'Higher' if better > 0 else 'Lower'} is better"
        remarks[label] = usual if result(worked.value) == result(start) else f"{trend} model A's {result(start)}"
    return parts.figures(figures, remarks=remarks)


def _demonstration() -> None:
    table, ends = visit.state(Both), ("Model A: far off, in the right order", "Model B: closer, and backwards")
    try:
        figures, notes = _figures(table), parts.notes(table.notes())
    except InputError as error:
        figures, notes = parts.figures({}), parts.notes((), str(error))
    percent = next((n for n in range(101) if table.blended(n) == table), None)
    slider = drawing.slider("Slide from one model to the other", drawing.axis(0, 100, steps=100), percent, _slide, ends)
    tools = parts.tools(history.scope(Both), partial(visit.edit, Both, table=FILMS, films=()))
    edits = editor.Editor(Both.about("table"), lambda: visit.state(Both).table, _put, "Film")
    mount.show("home", [slider, table.ranked_part(edits), figures, notes, tools])


def draw() -> None:
    live.part(_demonstration)
    topics = visit.current().topics[1:]
    st.page_link(topics[0].script, label=f"**Start here: {topics[0].title}**", icon=":material/arrow_forward:")
    prose.show("prediction", "rank")
    st.header("The route", anchor=False)
    stages = []
    for section, entries in groupby(topics, lambda topic: topic.section):
        heading = prose.section(f"route-{section.lower().replace(' ', '-')}", default=f"**{section}**")
        stops = (
            f"1. {each.link(each.label)} {' '.join(prose.section('route', topic=each).split())}" for each in entries
        )
        stages.append(f"<div>\n\n{heading}\n\n" + "\n".join(stops) + "\n\n</div>")
    st.markdown(f'<div class="lab-route">{"".join(stages)}</div>', unsafe_allow_html=True)


TOPIC = Topic(__file__, "Home", "RecSys Lab", "", 0, draw, (Both,), leads_on=False)
