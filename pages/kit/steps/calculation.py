"""A worked calculation on the page. For a presenter it unfolds a step at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from recsys_core.worked import Step, Worked, export, result


@dataclass
class Unfolded:
    steps: Sequence[Step] = ()
    count: int = 0


def show(worked: Worked[Any], place: str, beside: Mapping[str, str] | None = None) -> bool:
    """The result, the figures to stand `beside` it, and the steps. Returns whether the result is in view."""
    count = unfolded(worked.steps, place)
    finished = count == len(worked.steps)
    figures = {worked.name: result(worked.value), **(beside or {})} if finished else {worked.name: "?"}
    text.figures(figures, f"result-{place}")
    steps(worked.steps[:count], place, worked.convention)
    return finished


def shown_steps(all_steps: Sequence[Step], place: str) -> int:
    """A presenter asks for each step, and a changed calculation is folded up again."""
    if not visit.current().presenting:
        return len(all_steps)
    shown = visit.memory(Unfolded, place)
    return shown.count if shown.steps == all_steps else 0


def unfolded(all_steps: Sequence[Step], place: str) -> int:
    """Draws a presenter's buttons, and returns how many steps to show."""
    count = shown_steps(all_steps, place)
    if not visit.current().presenting:
        return count

    def unfold(to: int) -> None:
        shown = visit.memory(Unfolded, place)
        shown.steps, shown.count = all_steps, to

    with st.container(horizontal=True):
        for label, to in (("Next step", count + 1), ("Show result", len(all_steps)), ("Hide", 0)):
            disabled = to == count or to > len(all_steps)
            st.button(label, key=f"{label}-{place}", on_click=unfold, args=(to,), disabled=disabled)
    return count


def steps(shown: Sequence[Step], place: str, convention: str = "") -> None:
    with st.container(gap="xxsmall", key=f"steps-{place}"):
        if convention:
            st.caption(f"**Convention:** {convention}.")
        for number, step in enumerate(shown, 1):
            st.caption(f"**{number}.** {step.caption}")
            st.latex(step.latex, width="content")


def read_only(worked: Worked[Any], place: str) -> None:
    """A calculation on a list that the reader did not type."""
    with st.container(border=True):
        finished = show(worked, place)
    if finished:
        text.table(worked.table, f"{worked.name}, rank by rank")
        text.notes(worked.notes)
        take_away({}, worked, place)


def take_away(given: export.Table, worked: Worked[Any], place: str) -> None:
    panel = st.expander("Take it to your slides", key=f"export-{place}", on_change="rerun")
    if panel.open:
        formats = ("LaTeX", "latex", "tex", export.to_latex), ("Markdown", "markdown", "md", export.to_markdown)
        for column, (label, language, suffix, convert) in zip(panel.columns(2), formats):
            source = convert(given, worked)
            column.download_button(
                f"Download {label}", source, f"{place}.{suffix}", key=f"{suffix}-{place}", on_click="ignore"
            )
            column.code(source, language, height=260)
