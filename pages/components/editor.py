"""An example's table, edited in a grid or in ordinary inputs."""

import math
from typing import Any

import pandas as pd
import streamlit as st

from pages.components import state
from recsys_core import limits
from recsys_core.examples.fields import Cells, Table
from recsys_core.examples.kinds import KINDS

ROWS_A_PAGE = 10


def table(kind: str, name: str, title: str) -> None:
    field = KINDS[kind][name]
    assert isinstance(field, Table)
    (_inputs if state.session().plain_inputs else _grid)(kind, name, field, title)


def mode_switch(place: str = "") -> None:
    def switch() -> None:
        state.session().plain_inputs ^= True
        state.remount()

    label = "Use the grid" if state.session().plain_inputs else "Use plain inputs"
    st.button(label, key=f"mode{place}", type="tertiary", on_click=switch, icon=":material/keyboard:")


def _grid(kind: str, name: str, field: Table, title: str) -> None:
    # The grid reports its edits against the rows that it started with, so those must not change while it is mounted.
    key, memory = state.key(kind, name, "grid"), f"{kind}-{name}-start"
    if key not in st.session_state:
        cells = state.example(kind)[name]
        types = dict.fromkeys(field.texts, "string") | dict.fromkeys(field.numbers, float)
        st.session_state[memory] = cells, pd.DataFrame(cells, columns=field.columns).astype(types)
    cells, frame = st.session_state[memory]
    columns = {c: st.column_config.TextColumn(disabled=field.fixed) for c in field.texts}
    columns |= {c: st.column_config.NumberColumn(format="plain") for c in field.numbers}
    st.data_editor(
        frame,
        key=key,
        on_change=lambda: state.edit(kind, name, _edited(cells, st.session_state[key], field)),
        column_config=columns,
        num_rows="fixed" if field.fixed else "dynamic",
        hide_index=True,
        placeholder="",
        alt=title,
    )


def _edited(start: Cells, changes: dict[str, Any], field: Table) -> Cells:
    rows = [dict(zip(field.columns, row)) for row in start]
    for index, cells in changes["edited_rows"].items():
        rows[int(index)] |= cells
    rows = [row for index, row in enumerate(rows) if index not in changes["deleted_rows"]] + changes["added_rows"]
    return [[_cell(row.get(column), column in field.texts) for column in field.columns] for row in rows]


def _cell(value: Any, is_text: bool) -> str | float | None:
    if is_text:
        return None if value in (None, "") else str(value)
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else None


def _inputs(kind: str, name: str, field: Table, title: str) -> None:
    cells = state.example(kind)[name]
    firsts = range(0, max(len(cells), 1), ROWS_A_PAGE)
    page, memory = 0, f"{kind}-{name}-page"
    if len(firsts) > 1:
        spans = [f"{first + 1} to {min(first + ROWS_A_PAGE, len(cells))}" for first in firsts]
        start = min(st.session_state.get(memory, 0), len(spans) - 1)
        page = st.selectbox("Rows", range(len(spans)), start, spans.__getitem__, key=state.key(memory))
        st.session_state[memory] = page

    def store(row: int, column: int, key: str) -> None:
        edited = [list(each) for each in state.example(kind)[name]]
        edited[row][column] = _cell(st.session_state[key], column < len(field.texts))
        state.edit(kind, name, edited)

    def remove(row: int) -> None:
        rows = state.example(kind)[name]
        state.load(kind, {name: rows[:row] + rows[row + 1 :]})

    def add() -> None:
        rows = state.example(kind)[name]
        st.session_state[memory] = len(rows) // ROWS_A_PAGE
        state.load(kind, {name: [*rows, [None] * len(field.columns)]})

    with st.container(gap="xsmall", key=f"inputs-{kind}-{name}"):
        for row in range(firsts[page], min(firsts[page] + ROWS_A_PAGE, len(cells))):
            with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
                for column, (heading, value) in enumerate(zip(field.columns, cells[row])):
                    key = state.key(kind, name, row, column)
                    # The top row's labels head the columns. The others are for screen readers.
                    top = row == firsts[page]
                    label = heading if top else f"{heading}, row {row + 1}"
                    bound: dict[str, Any] = {"key": key, "on_change": store, "args": (row, column, key)}
                    bound["label_visibility"] = "visible" if top else "collapsed"
                    if heading in field.texts:
                        st.text_input(label, value or "", disabled=field.fixed, **bound)
                    else:
                        st.session_state.setdefault(key, value)
                        st.number_input(label, value=None, step=0.5, format="%.12g", **bound)
                if not field.fixed:
                    st.button(
                        f"Remove row {row + 1}",
                        key=f"remove-{kind}-{name}-{row}",
                        on_click=remove,
                        args=(row,),
                        icon=":material/close:",
                    )
        if not field.fixed:
            full = len(cells) >= limits.LESSON_ROWS
            st.button("Add a row", key=f"add-{kind}-{name}", on_click=add, disabled=full, icon=":material/add:")
