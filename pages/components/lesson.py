"""The heart of a lesson: an editable table with its calculation beside it, cases to try, and a chart."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import streamlit as st

from pages.components import calculation, editor, live, prose, state, text
from pages.components.controls import Controls
from recsys_core import InputError
from recsys_core.examples.cases import CASES, before_and_after, untouched
from recsys_core.examples.kinds import Example, as_text
from recsys_core.examples.lessons import LESSONS
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked

Figures = Callable[[Worked], Mapping[str, str]]


@dataclass(frozen=True)
class Trial:
    """A case that is on screen, the starting point of its claim, and what the reader had before."""

    name: str
    start: Example
    loaded: Example
    previous: Example


def workbench(
    name: str,
    chart: Callable[[Worked], None],
    settings: Callable[[], None] | None = None,
    beside: Figures = lambda _: {},
) -> None:
    above = st.container()
    left, right = st.columns([9, 11], gap="small")
    with right, st.container(border=True):
        live.view(partial(_answer, name, beside))
    with left if state.session().presenting else above:  # large type needs the whole height for the steps
        _formula(name)
    with left, st.container(gap="xsmall"):
        live.view(partial(_table, name))
        if settings:
            with st.container(horizontal=True, gap="xsmall", key="settings"):
                settings()
        _buttons(name)
    live.view(partial(_details, name, chart))


def _formula(name: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="large", key=f"steps-formula-{name}"):
        st.latex(LESSONS[name].formula(state.example(LESSONS[name].kind)), width="content")
        if not state.session().presenting:
            st.caption(prose.section(f"symbols-{name}"))


def _answer(name: str, beside: Figures) -> None:
    if not (worked := _current(name)[0]):
        st.caption("There is no result until the table can be scored.")
        return
    trial: Trial | None = st.session_state.get(f"trial-{name}")
    trial = trial if trial and trial.loaded == state.example(LESSONS[name].kind) else None
    if calculation.show(worked, name, _earlier(name, trial) if trial else beside(worked)) and trial:
        title, claim = prose.titled(f"case-{name}-{trial.name}")
        st.success(f"**{title}.** {claim}")


def _table(name: str) -> None:
    editor.table(LESSONS[name].kind, LESSONS[name].table, "The table to edit")
    worked, problem = _current(name)
    if worked:
        text.notes(worked.notes)
    else:
        text.error(problem)


def _details(name: str, chart: Callable[[Worked], None]) -> None:
    lesson, worked = LESSONS[name], _current(name)[0]
    if worked and calculation.shown_steps(worked.steps, name) == len(worked.steps):
        left, right = st.columns([7, 5] if len(worked.table) > 7 else 2, gap="medium")
        with left:
            text.table(worked.table, f"{worked.name}, row by row")
        with right:
            chart(worked)
        calculation.take_away(as_text(lesson.kind, lesson.table, state.example(lesson.kind)), worked, name)


def _current(name: str) -> tuple[Worked | None, str]:
    """Worked out once for all of the views."""
    example, memory = state.example(LESSONS[name].kind), f"worked-{name}"
    if st.session_state.get(memory, (None,))[0] is not example:
        st.session_state[memory] = example, _work(name, example)
    outcome: tuple[Worked | None, str] = st.session_state[memory][1]
    return outcome


def _buttons(name: str) -> None:
    kind = LESSONS[name].kind
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        defaults = {field: value for field, value in state.DEFAULTS[kind].items() if field not in untouched(name)}
        Controls(kind).history(defaults, name)
        editor.mode_switch(name)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key=f"cases-{name}"):
        st.markdown("**Try this**", width="content")
        for case in CASES[name]:
            title, _ = prose.titled(f"case-{name}-{case}")
            st.button(title, key=f"case-{name}-{case}", on_click=_try, args=(name, case))


def _try(name: str, case: str) -> None:
    kind = LESSONS[name].kind
    previous = state.example(kind)
    start, loaded = before_and_after(name, case, previous)
    state.load(kind, loaded)
    st.session_state[f"trial-{name}"] = Trial(case, start, loaded, previous)


def _earlier(name: str, trial: Trial) -> dict[str, str]:
    """A claim compares with its own starting point, which need not be what the reader had on screen."""
    start, previous = _work(name, trial.start)[0], _work(name, trial.previous)[0]
    figures = {}
    if start:
        figures[f"{start.name} before this change"] = result(start.value)
    if previous and trial.previous not in (trial.start, trial.loaded):
        figures[f"Your previous {previous.name}"] = result(previous.value)
    return figures


def _work(name: str, example: Example) -> tuple[Worked | None, str]:
    try:
        return LESSONS[name].work(example), ""
    except InputError as problem:
        return None, str(problem)
