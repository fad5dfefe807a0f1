"""xCLiMF's vectors moving one update at a time, the gradient that moves them, and a picture of its flaw."""

from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from pages.kit import (
    calculation,
    cells,
    charts,
    controls,
    default,
    drawing,
    editor,
    live,
    mount,
    parts,
    presenter,
    prose,
    visit,
)
from pages.topics.xclimf.page import ITEMS, USERS, Update
from recsys_core import InputError
from recsys_core.data import Scale
from recsys_core.practice import offers
from recsys_core.practice.questions import make_question
from recsys_core.recommenders.xclimf import flaw
from recsys_core.recommenders.xclimf.derivation import gradient_lines
from recsys_core.recommenders.xclimf.walkthrough import OBJECTIVE, TrainingPath, walk
from recsys_core.worked import Worked, result

SIDES = {"user_factors": ("user", USERS, "blue"), "item_factors": ("item", ITEMS, "orange square")}
EDITED = ("ratings", *SIDES, "learning_rate", "regularization")


def draw() -> None:
    live.part(_walkthrough)
    prose.show("walk")
    st.header("From ERR to a gradient", anchor=False)
    prose.show("smoothing")
    if visit.current().presenting:  # otherwise the prose has it
        st.latex(OBJECTIVE, width="content")
    prose.show("gradient")
    for line in gradient_lines():
        st.latex(line, width="content")
    prose.show("update")
    st.header("The flaw", anchor=False)
    prose.show("flaw")
    live.part(_flaw)


def _walkthrough() -> None:
    state, worked, problem = visit.state(Update), None, ""
    try:
        tables = state.ratings, state.user_factors, state.item_factors
        worked = walk(*tables, state.learning_rate, state.regularization, state.step)
    except InputError as error:
        problem = str(error)
    start = {name: getattr(default(Update), name) for name in (*EDITED, "step")}
    board = [
        _stepper(state.step),
        *([_vectors(worked.intermediates)] if worked else []),
        editor.matrix(Update, "ratings", "Ratings", Scale(), hint="Stars from 0 to 5. An empty cell is not rated."),
        parts.fields(
            {"learning_rate": state, "regularization": state}, lambda name, new: visit.edit(Update, **{name: new})
        ),
        parts.notes((), problem),
        parts.tools({(Update, name) for name in start}, partial(visit.edit, Update, **start)),
        *(
            editor.matrix(
                Update, name, f"Starting vectors of the {noun}s", None, look="narrow", hint=f"Where each {noun} starts"
            )
            for name, (noun, _, _) in SIDES.items()
        ),
    ]
    with st.container(key="lesson-update"):
        mount.show("update", board)
        with calculation.panel("update"):
            is_shown = _working(worked, state.step)
    if worked and is_shown:
        calculation.take_away(state.as_text("ratings"), [worked], "update")


def _working(worked: Worked[TrainingPath] | None, step: int) -> bool:
    if not worked:
        st.markdown("There is no update until the tables can be used.")
        return False
    now, question = worked.intermediates, partial(_question, worked, visit.state(Update))
    count = presenter.controls(len(worked.steps), "update", presenter.ask_button(question, "update"))
    epoch, place = divmod(step - 1, now.per_epoch)
    blocks = [f"**Epoch {epoch + 1}, update {place + 1} of {now.per_epoch}: the vector of {now.name} moves.**"]
    blocks.append(calculation.steps(worked.steps[:count]))
    if count == len(worked.steps):
        blocks.append(f"The loss goes from {result(now.loss_before)} to {result(worked.value)}.")
    st.markdown("\n\n".join(blocks))
    return count == len(worked.steps)


def _question(worked: Worked[TrainingPath], state: Update) -> offers.Offer:
    """A guess, since the loss is too long to work out in a lecture."""
    now = worked.intermediates
    task = f"The loss is {result(now.loss_before)}. Now the vector of {now.name} moves, with a learning rate of "
    task += f"{state.learning_rate:g} and a regularisation of {state.regularization:g}. "
    task += "By how much does the loss fall? Guess. A rise is negative."
    rated = [
        ", ".join(f"{item}: {stars:g}" for item, stars in zip(ITEMS, row) if stars is not None)
        for _, *row in state.ratings
    ]
    table = {**worked.table, "Ratings": rated + [""] * len(ITEMS)}
    fall = now.loss_before - worked.value
    working = [replace(worked, formula="")]
    return offers.Offer(make_question("The fall in loss", fall, task, table, working, {}, relative_tolerance=0.25))


def _stepper(step: int) -> mount.Part:
    first, last = Update.about("step").low, Update.about("step").high

    def go(by: int) -> None:
        visit.edit(Update, step=min(max(visit.state(Update).step + by, first), last))

    moves = (
        ("back", "Back", "To the update before", -1),
        ("next", "Next update", "Move one more vector", 1),
        ("ten", "Ten more", "Make ten updates", 10),
        ("again", "Start again", "To the first update", -last),
    )
    ends = {True: step == last, False: step == first}
    return parts.buttons(
        "stepper",
        [parts.Button(key, label, tip, partial(go, by), disabled=ends[by > 0]) for key, label, tip, by in moves],
    )


def _vectors(now: TrainingPath) -> mount.Part:
    """The handles are where the vectors start. The dots are where they have got to."""
    sides = [np.array(side) for side in zip(*now.path)]  # each: update, vector, coordinate
    reach = max(1.5, np.ceil(2.4 * max(abs(side).max() for side in sides)) / 2)
    shapes = [drawing.line(ends, "grey thin") for ends in ([(-reach, 0), (reach, 0)], [(0, -reach), (0, reach)])]
    handles = []
    for side, (field, (noun, names, look)) in zip(sides, SIDES.items()):
        for name, path in zip(names, side.round(4).transpose(1, 0, 2).tolist()):
            has_moved = path[0] != path[-1]
            shapes += [drawing.line([(0, 0), path[-1]], f"{look} thin dashed"), drawing.line(path, look)]
            shapes += [drawing.dot(path[-1], look, name)] * has_moved
            label = f"Where {noun} {name} starts. Drag it, or use the arrow keys"
            handles.append(drawing.handle(f"{field} {name}", label, path[0], f"{look} hollow", name * (not has_moved)))
            if path[-2] != path[-1]:
                shapes += [drawing.line(path[-2:], "green thick"), drawing.dot(path[-1], "green ring")]
    distance = sum(np.linalg.norm(side[-1] - side[-2]) for side in sides)
    x, y = (drawing.axis(-reach, reach, f"factor {name}", 4, 50) for name in "xy")
    legend = {
        "blue round": "Users",
        "orange": "Items",
        "green round": f"This update: {now.name} moves by {distance:.3f}",
    }
    return drawing.plot("vectors", (x, y), shapes, prose.section("plane"), legend, handles, _start_at)


def _start_at(handle: str, point: drawing.Point) -> None:
    field, _, name = handle.partition(" ")
    if field in SIDES:
        rows = cells.lines(getattr(visit.state(Update), field))
        visit.edit(Update, **{field: tuple(cells.Line((name, *point), r.id) if r[0] == name else r for r in rows)})


def _flaw() -> None:
    with st.container(horizontal=True, gap="medium"):
        controls.show(Update, "first", "second", "mean", sliders=True)
    state = visit.state(Update)
    views = {"The original objective": flaw.original, "The repaired objective (our variant)": flaw.repaired}
    for column, (title, objective) in zip(st.columns(2, gap="medium"), views.items()):
        with column:
            st.markdown(f"**{title}**")
            _plot(title, objective(state.first, state.second, state.mean), state.first - state.second)


def _plot(key: str, landscape: flaw.Landscape, lead: float) -> None:
    gap, curves = landscape.best_gap, {"Sum": landscape.total, **landscape.terms}
    gaps = flaw.GAPS[::10].round(2).tolist()
    traces = [
        charts.line(name, gaps, y[::10].round(4).tolist(), style) for style, (name, y) in enumerate(curves.items())
    ]
    star = {"symbol": "star", "size": 14, "color": charts.COLOURS[0]}
    traces.append(charts.line("Peak", [gap], [float(landscape.total.max())], mode="markers", marker=star))
    verdict = "the right order" if gap * lead > 0 else "the wrong order" if gap * lead < 0 else "no preference"
    if not lead:
        verdict = "with equal ratings, either order is right"
    where = f"{gap:+.2f}" + (" or beyond" if abs(gap) == flaw.GAPS[-1] else "")
    x = charts.axis("First item's score − second item's score", zeroline=True)
    charts.show(key, traces, f"The sum peaks at a gap of {where}: {verdict}.", x, "Objective", 320)
