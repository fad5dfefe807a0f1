"""Draws any lesson. It reads the reader's work, calls the lesson's functions, and lays out what they return.

A lesson is two parts of its page. The board and the working are redrawn at every edit. The chart and the
export are slow to draw, so they follow once the reader has paused.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, Generic

import streamlit as st

from pages.kit import charts, live, prose
from pages.kit.board import mount, parts
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lecture import tour
from pages.kit.lesson import guide, last_change
from pages.kit.lesson import working as working_panel
from pages.kit.lesson.cases import Case
from pages.kit.lesson.example import Example
from pages.kit.lesson.given_data import GivenData
from pages.kit.lesson.lesson import Lesson, Result, Scene, Settings, Table
from pages.kit.lesson.working import CaseClaim, EarlierValues, Working
from pages.kit.session import visit
from pages.kit.state import State
from pages.kit.steps import calculation, presenter
from pages.kit.steps.presenter import Visible
from recsys_core.messages import InputError, Note
from recsys_core.practice.offers import Offer

AnyLesson = Lesson[Any, Any, Any]
Inputs = Example[Any, Any] | GivenData[Any, Any]  # where a lesson's table and settings come from

ECHOED_FIGURES = 2  # repeated above the board, for a phone, on which the working is out of sight


def show(lesson: Lesson[Table, Settings, Result], inputs: Example[Any, Any] | GivenData[Table, Settings]) -> None:
    """Draw a lesson, and keep it up to date as the reader edits."""
    if isinstance(inputs, Example):
        guide.note_arrival(inputs)
    live.show(f"lesson-{inputs.name}", partial(draw, lesson, inputs))
    if _has_details(lesson, inputs):
        live.show("details", partial(_draw_details, lesson, inputs))


# Working it out.


@dataclass(frozen=True)
class Solved(Generic[Result]):
    """A lesson's result and its working, or the reason why there is none."""

    result: Result | None = None
    working: Working | None = None
    problem: str = ""


def solve(lesson: Lesson[Table, Settings, Result], table: Table, settings: Settings) -> Solved[Result]:
    """Return the lesson's result and working. If the table cannot be scored, return the reason instead."""
    try:
        result = lesson.solve(table, settings)
        return Solved(result, lesson.working(result) if lesson.working else None)
    except InputError as problem:
        return Solved(problem=str(problem))


# All visitors share this cache, since most of them open the same tables. Given data may come from a visitor's upload,
# which must go when their visit ends, so it never enters the cache.
_solve_cached = lru_cache(maxsize=128)(solve)


def solve_current(lesson: AnyLesson, inputs: Inputs) -> Solved[Any]:
    """Return the lesson solved for the table and the settings that the reader has now."""
    if isinstance(inputs, Example):
        return _solve_cached(lesson, inputs.table, inputs.settings)
    return solve(lesson, inputs.table, inputs.settings)


def _visible(inputs: Inputs, solved: Solved[Any]) -> Visible:
    """Return how much of the working may be seen. A presenter who turns to another figure has it hidden again."""
    if solved.problem:
        return presenter.NOTHING
    if not solved.working:
        return presenter.EVERYTHING
    presenter.turn_to(solved.working.subject, inputs.name)
    return presenter.visible(solved.working.step_count, inputs.name)


# The board and the working.


def draw(lesson: AnyLesson, inputs: Inputs) -> None:
    """Draw the board and the working once. This is for a page that redraws two lessons together. Others use `show`."""
    solved = solve_current(lesson, inputs)
    visible = _visible(inputs, solved)
    cases = inputs.cases() if isinstance(inputs, Example) else []
    before = _before_last_change(lesson, inputs)
    board = board_parts(lesson, inputs, solved, visible, cases, _remarks(lesson, before, solved))
    if not lesson.working:
        mount.show(inputs.name, board)
        return
    with st.container(key=f"lesson-{inputs.name}"):
        mount.show(inputs.name, board, _version(inputs, visible) if _has_details(lesson, inputs) else "")
        _draw_working(lesson, inputs, solved.working, visible, cases, before.working if before else None)


def board_parts(
    lesson: AnyLesson,
    inputs: Inputs,
    solved: Solved[Any],
    visible: Visible,
    cases: Sequence[Case[Any]],
    remarks: Sequence[Note] = (),
) -> list[Part]:
    """Return the whole board: a copy of the first figures, the guide, the lesson's own parts, and its cases."""
    working = solved.working
    step = guide.open_step(inputs) if isinstance(inputs, Example) else None
    notes = parts.notes([*remarks, *(working.notes if working else ())], solved.problem)
    scene = Scene(inputs.table, inputs.settings, solved.result, notes, visible, step)
    board = []
    if lesson.working:
        echoed = working.visible_figures(visible)[:ECHOED_FIGURES] if working else []
        board.append(parts.figures({figure.label: figure.value for figure in echoed}, "echo"))
    if visible.result and (case := _open_case(inputs, cases)):
        title, words = prose.titled(f"case-{case.name}")
        board.append(Part("paragraphs", "claim", {"paragraphs": [f"**{title}.** {words}"]}))  # for a narrow screen
    if isinstance(inputs, Example) and step:
        board.append(guide.part(inputs, step))
    board += lesson.board(scene)
    # A lecture has chosen its examples already, and the label of the open one may give its result away.
    if isinstance(inputs, Example) and cases and not tour.is_presented():
        board.append(parts.cases([_case_button(inputs, case) for case in cases], starts_open=visit.is_presenting()))
    if lesson.beneath:
        board += lesson.beneath(scene)
    if working and working.rows_of_steps:
        board.append(Part("sums", "sums", {"steps": working.rows_of_steps}))
    return board


def _open_case(inputs: Inputs, cases: Sequence[Case[Any]]) -> Case[Any] | None:
    return next((case for case in cases if inputs.settings.is_like(case.loaded)), None)


def _before_last_change(lesson: AnyLesson, inputs: Inputs) -> Solved[Any] | None:
    """Return the lesson as it was before the reader's last change, if they have made one. A presenter has none."""
    if not isinstance(inputs, Example):
        return None
    before = last_change.record(inputs.table, inputs.settings, inputs.name).before
    return _solve_cached(lesson, *before) if before and not visit.is_presenting() else None


def _remarks(lesson: AnyLesson, before: Solved[Any] | None, solved: Solved[Any]) -> list[Note]:
    """Return the lesson's sentence on the reader's last change, if it has one."""
    if not lesson.remark or not before:
        return []
    if before.problem or solved.problem:
        return []
    remark = lesson.remark(before.result, solved.result)
    return [Note(remark)] if remark else []


def _case_button(example: Example[Any, Any], case: Case[Any]) -> Button:
    """Return the button under Examples that opens one case."""

    def open_case() -> None:
        example.open_case(case.loaded)
        presenter.hide(example.name)  # so that a room can guess first

    title, _ = prose.titled(f"case-{case.name}")
    tip = "Open this example. Your own table is kept"
    return Button(
        case.name,
        title,
        tip,
        open_case,
        pressed=example.settings.is_like(case.loaded),
    )


def _draw_working(
    lesson: AnyLesson,
    inputs: Inputs,
    working: Working | None,
    visible: Visible,
    cases: Sequence[Case[Any]],
    before: Working | None,
) -> None:
    """Draw the panel beside the board: the formula, a presenter's buttons, the figures and the steps."""
    # The style sheet draws the first two figures equally large in a panel whose name ends in "-pair".
    compares_two_figures = working is not None and working.compares_two_figures
    with calculation.panel(f"{inputs.name}-pair" if compares_two_figures else inputs.name):
        if lesson.formula:
            symbols = "" if visit.is_presenting() else _symbols(lesson, inputs.settings, visit.current().prose)
            formula = f"$$\n{lesson.formula(inputs.settings)}\n$$"
            st.markdown("\n\n".join([symbols, formula] if lesson.defines_symbols_first else [formula, symbols]))
        if not working:
            st.markdown("There is no result yet. The message under the table says what to change.")
            return
        ask = None
        if lesson.question:
            ask = presenter.ask_button(partial(offer, lesson, inputs), inputs.name, lesson.is_main)
        presenter.controls(working.step_count, inputs.name, ask, working.has_extra_figures)
        case = _open_case(inputs, cases)
        claim = _claim(lesson, case, working) if case else None
        earlier_values = working.changes_from(before) if before else {}
        st.markdown(working_panel.to_markdown(working, visible, claim, earlier_values))


def _symbols(lesson: AnyLesson, settings: State, sections: Mapping[str, str]) -> str:
    """Return the section of the page's prose that explains the symbols of the lesson's formula."""
    if not lesson.formula:
        return ""
    if lesson.symbols and lesson.symbols(settings) in sections:
        return sections[lesson.symbols(settings)]
    return sections.get("symbols", prose.missing("symbols"))


def _claim(lesson: AnyLesson, case: Case[Any], working: Working) -> CaseClaim:
    """Return a case's words, and the value that each figure has where the case starts from."""
    earlier_values: EarlierValues = {}
    table_at_start = case.start.case
    at_start = _solve_cached(lesson, table_at_start, case.start).working
    if at_start and not case.is_new_example:
        earlier_values = working.changes_from(at_start)
        if lesson.always_shows_earlier_values:
            earlier_values = {figure.identity: figure.value for figure in at_start.figures}
    title, words = prose.titled(f"case-{case.name}")
    return CaseClaim(title, words, earlier_values)


def offer(lesson: AnyLesson, inputs: Inputs) -> Offer:
    """Return the question for a room, about the table as it is now. It may have changed since it was drawn."""
    return _offer(lesson, solve_current(lesson, inputs), inputs.settings, visit.current().prose)


def offer_on(lesson: AnyLesson, table: State, settings: State, sections: Mapping[str, str]) -> Offer:
    """Return the questions about any table of a lesson, whichever page is open. `sections` are the lesson's prose."""
    return _offer(lesson, _solve_cached(lesson, table, settings), settings, sections)


def _offer(lesson: AnyLesson, solved: Solved[Any], settings: State, sections: Mapping[str, str]) -> Offer:
    if solved.problem:
        raise InputError(solved.problem)
    assert lesson.question
    offered = replace(lesson.question(solved.result), findings=solved.working.findings if solved.working else ())
    main_question = offered.result
    if main_question.symbols:  # it explains the symbols of its formula already
        return offered
    with_symbols = replace(main_question, symbols=_symbols(lesson, settings, sections))
    return replace(offered, result=with_symbols)


# The details beneath: the chart and the export.


def _has_details(lesson: AnyLesson, inputs: Inputs) -> bool:
    """Return whether the lesson has anything to draw beneath its board and its working."""
    return isinstance(inputs, Example) and inputs.is_main and lesson.working is not None


def _version(inputs: Inputs, visible: Visible) -> str:
    """Return a text that changes whenever the details would."""
    return str(hash(repr((inputs.name, inputs.table, inputs.settings, visible.result, visible.extra_figures))))


def _draw_details(lesson: AnyLesson, inputs: Inputs) -> None:
    """Draw the chart and the export, as far as a presenter has revealed them."""
    solved = solve_current(lesson, inputs)
    visible = _visible(inputs, solved)
    working = solved.working
    with st.container(key="details"):
        if working and visible.result:
            shows_every_figure = len(working.visible_figures(visible)) == len(working.figures)
            chart = lesson.chart(solved.result) if lesson.chart else None
            if chart and shows_every_figure:  # or else the chart would give the other figures away
                _draw_chart(chart)
            given = inputs.table.as_text() if working.exports_main_table else {}
            calculation.export_fold(given, working.calculations, inputs.name, shows_table=shows_every_figure)
        mount.follower(_version(inputs, visible))  # draws the details again once the board has another version


def _draw_chart(chart: charts.Chart) -> None:
    """Draw a chart, and beside it the section `chart-<its key>` of the prose, which says how to read it."""
    with st.container():
        charts.show(chart)
    if prose.has_section(f"chart-{chart.key}"):
        prose.show(f"chart-{chart.key}")
