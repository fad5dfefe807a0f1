from itertools import groupby
from typing import Annotated

import streamlit as st

from pages.kit import Cells, Rated, Table, Topic, default, drawing, editor, history, live, mount, parts, prose, visit
from pages.kit.table.rated import PREDICTED
from recsys_core import InputError
from recsys_core.worked import result

RATINGS = {"Alien": 5, "Up": 4, "Dune": 3, "Jaws": 2, "Cats": 1}
GLOOMY, CLOSE = (0.9, 0.5, 0.45, 0.25, 0), (2, 2.2, 2.4, 2.6, 2.8)  # two models' predictions


def blend(share: float) -> Cells:
    rows = zip(RATINGS.items(), GLOOMY, CLOSE)
    return tuple((film, round(a + share * (b - a), 2), float(rating)) for (film, rating), a, b in rows)


BLENDS = {blend(n / 100): n for n in range(101)}


class Both(Rated):
    kind = "home"
    table: Annotated[Cells, Table(("Film",))] = blend(0)


def _slide(percent: float) -> None:
    visit.edit(Both, table=blend(percent / 100))


def _demonstration() -> None:
    table, figures, remarks, problem = visit.state(Both), {}, {}, ""
    try:
        for key, question, better in (("rmse", "How far off?", -1), ("ndcg", "Best first?", 1)):
            worked, start = table.work(key), default(Both).work(key).value
            figures[label := f"{question} {worked.name}"] = result(worked.value)
            trend = "Better than" if (worked.value - start) * better > 0 else "Worse than"
            usual = f"{'Higher' if better > 0 else 'Lower'} is better"
            remarks[label] = usual if result(worked.value) == result(start) else f"{trend} model A's {result(start)}"
    except InputError as error:
        problem = str(error)
    scores = [row[PREDICTED] if isinstance(row[PREDICTED], float | int) else -1e308 for row in table.table]
    order = sorted(range(len(scores)), key=lambda at: -scores[at])
    finished = [at for at in order if None not in table.table[at][PREDICTED:]]
    ranks = [str(finished.index(at) + 1) for at in sorted(finished)]
    ends = "Model A: far off, in the right order", "Model B: closer, and backwards"
    board = [
        table.part(editor.of_field(Both, "table", "Film"), "Rank", ranks, order=order),
        parts.figures(figures, remarks=remarks),
        drawing.slider(
            "Slide from one model to the other", drawing.axis(0, 100, steps=100), BLENDS.get(table.table), _slide, ends
        ),
        parts.notes(() if problem else table.notes(), problem),
        parts.tools(history.scope(Both), lambda: _slide(0)),
    ]
    mount.show("home", board)


def draw() -> None:
    live.part(_demonstration)
    topics = visit.current().topics[1:]
    st.page_link(topics[0].script, label=f"**Start here: {topics[0].title}**", icon=":material/arrow_forward:")
    prose.show("prediction", "rank")
    st.header("The route", anchor=False)
    number = 0
    with st.container(horizontal=True, gap="medium", key="route"):
        for section, entries in groupby(topics, lambda topic: topic.section):
            with st.container(gap="xxsmall"):
                st.markdown(prose.section(f"route-{section.lower().replace(' ', '-')}", default=f"**{section}**"))
                for number, topic in enumerate(entries, number + 1):  # noqa: B020
                    st.page_link(topic.script, label=f"**{number}\\. {topic.label}**")
                    st.caption(prose.section("route", topic=topic))


TOPIC = Topic(__file__, "Home", "RecSys Lab", "", 0, draw, (Both,), leads_on=False)
