"""A state's table, edited in a grid or in ordinary inputs."""

import math
from typing import Any

import pandas as pd
import streamlit as st

from pages.kit.session import visit
from pages.kit.state import Cells, State, Table
from recsys_core import limits

ROWS_A_PAGE = 10


def table(kind: type[State], name: str, title: str) -> None:
    (_inputs if visit.current().plain_inputs else _grid)(kind, name, kind.about(name), title)


def mode_switch(place: str = "") -> None:
    def switch() -> None:
        visit.current().plain_inputs ^= True
        visit.remount()

    label = "Use the grid" if visit.current().plain_inputs else "Use plain inputs"
    st.button(label, key=f"mode{place}", type="tertiary", on_click=switch, icon=":material/keyboard:")


def _grid(kind: type[State], name: str, field: Table, title: str) -> None:
    # The grid reports its edits against the rows that it started with, so those must not change while it is mounted.
    key, memory = visit.key(kind.kind, name, "grid"), f"{kind.kind}-{name}-start"
    if key not in st.session_state:
        cells = getattr(visit.state(kind), name)
        types = dict.fromkeys(field.texts, "string") | dict.fromkeys(field.numbers, float)
        st.session_state[memory] = cells, pd.DataFrame(list(cells), columns=field.columns).astype(types)
    cells, frame = st.session_state[memory]
    columns = {c: st.column_config.TextColumn(disabled=bool(field.fixed)) for c in field.texts}
    columns |= {c: st.column_config.NumberColumn(format="plain") for c in field.numbers}
    st.data_editor(
        frame,
        key=key,
        on_change=lambda: visit.edit(kind, **{name: _edited(cells, st.session_state[key], field)}),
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
    return tuple(tuple(_cell(row.get(column), column in field.texts) for column in field.columns) for row in rows)


def _cell(value: Any, is_text: bool) -> str | float | None:
    if is_text:
        return None if value in (None, "") else str(value)
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else None


def _inputs(kind: type[State], name: str, field: Table, title: str) -> None:
    cells = getattr(visit.state(kind), name)
    firsts = range(0, max(len(cells), 1), ROWS_A_PAGE)
    page, memory = 0, f"{kind.kind}-{name}-page"
    if len(firsts) > 1:
        spans = [f"{first + 1} to {min(first + ROWS_A_PAGE, len(cells))}" for first in firsts]
        start = min(st.session_state.get(memory, 0), len(spans) - 1)
        page = st.selectbox("Rows", range(len(spans)), start, spans.__getitem__, key=visit.key(memory))
        st.session_state[memory] = page

    def store(row: int, column: int, key: str) -> None:
        edited = [list(each) for each in getattr(visit.state(kind), name)]
        edited[row][column] = _cell(st.session_state[key], column < len(field.texts))
        visit.edit(kind, **{name: tuple(map(tuple, edited))})

    def remove(row: int) -> None:
        rows = getattr(visit.state(kind), name)
        visit.load(kind, **{name: rows[:row] + rows[row + 1 :]})

    def add() -> None:
        rows = getattr(visit.state(kind), name)
        st.session_state[memory] = len(rows) // ROWS_A_PAGE
        visit.load(kind, **{name: (*rows, (None,) * len(field.columns))})

    with st.container(gap="xsmall", key=f"inputs-{kind.kind}-{name}"):
        for row in range(firsts[page], min(firsts[page] + ROWS_A_PAGE, len(cells))):
            with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
                for column, (heading, value) in enumerate(zip(field.columns, cells[row])):
                    key = visit.key(kind.kind, name, row, column)
                    # The top row's labels head the columns. The others are for screen readers.
                    top = row == firsts[page]
                    label = heading if top else f"{heading}, row {row + 1}"
                    bound: dict[str, Any] = {"key": key, "on_change": store, "args": (row, column, key)}
                    bound["label_visibility"] = "visible" if top else "collapsed"
                    if heading in field.texts:
                        st.text_input(label, value or "", disabled=bool(field.fixed), **bound)
                    else:
                        st.session_state.setdefault(key, value)
                        st.number_input(label, value=None, step=0.5, format="%.12g", **bound)
                if not field.fixed:
                    st.button(
                        f"Remove row {row + 1}",
                        key=f"remove-{kind.kind}-{name}-{row}",
                        on_click=remove,
                        args=(row,),
                        icon=":material/close:",
                    )
        if not field.fixed:
            full = len(cells) >= limits.LESSON_ROWS
            st.button("Add a row", key=f"add-{kind.kind}-{name}", on_click=add, disabled=full, icon=":material/add:")
