"""A worked calculation on the page. For a presenter it unfolds a step at a time."""

from collections.abc import Mapping, Sequence

import streamlit as st

from pages.components import state, text
from recsys_core.worked import export
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Step, Worked


def show(worked: Worked, place: str, beside: Mapping[str, str] | None = None) -> bool:
    """The result, the figures to stand `beside` it, and the steps. Returns whether the result is in view."""
    count = unfolded(worked.steps, place)
    finished = count == len(worked.steps)
    with st.container(horizontal=True, gap="medium", key=f"result-{place}"):
        st.metric(worked.name, result(worked.value) if finished else "?", width="content")
        for label, value in (beside or {}).items() if finished else ():
            st.metric(label, value, width="content")
    steps(worked.steps[:count], place, worked.convention)
    return finished


def shown_steps(all_steps: Sequence[Step], place: str) -> int:
    """A presenter asks for each step, and a changed calculation is folded up again."""
    if not state.session().presenting:
        return len(all_steps)
    shown, count = st.session_state.get(f"unfolded-{place}", (None, 0))
    return int(count) if shown == all_steps else 0


def unfolded(all_steps: Sequence[Step], place: str) -> int:
    """Draws a presenter's buttons, and returns how many steps to show."""
    count = shown_steps(all_steps, place)
    if not state.session().presenting:
        return count

    def unfold(to: int) -> None:
        st.session_state[f"unfolded-{place}"] = all_steps, to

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


def read_only(worked: Worked, place: str) -> None:
    """A calculation on a list that the reader did not type."""
    with st.container(border=True):
        finished = show(worked, place)
    if finished:
        text.table(worked.table, f"{worked.name}, rank by rank")
        text.notes(worked.notes)
        take_away({}, worked, place)


def take_away(given: export.Table, worked: Worked, place: str) -> None:
    panel = st.expander("Take it to your slides", key=f"export-{place}", on_change="rerun")
    if panel.open:
        formats = ("LaTeX", "latex", "tex", export.to_latex), ("Markdown", "markdown", "md", export.to_markdown)
        for column, (label, language, suffix, convert) in zip(panel.columns(2), formats):
            source = convert(given, worked)
            column.download_button(
                f"Download {label}", source, f"{place}.{suffix}", key=f"{suffix}-{place}", on_click="ignore"
            )
            column.code(source, language, height=260)
