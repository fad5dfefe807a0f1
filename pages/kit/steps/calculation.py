"""A worked calculation on the page. For a presenter it unfolds a step at a time."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from recsys_core.worked import Step, Worked, export, result

EVERY_STEP = 1_000


@dataclass
class Unfolded:
    """It outlasts an edit, so that a room can watch the result move."""

    count: int = 0


def panel(place: str) -> DeltaGenerator:
    """The frame in which the Markdown from this module looks as it should."""
    return st.container(border=True, gap="xsmall", key=f"working-{place}")


def figures(values: Mapping[str, str], before: Mapping[str, str] | None = None) -> str:
    was = {label: f" *was {value}*" for label, value in (before or {}).items()}
    return "\n".join(f"- {_label(label)} **{value}**{was.get(label, '')}" for label, value in values.items())


def _label(label: str) -> str:
    """What follows "of" may be the name of a user's list."""
    ours, of, name = label.partition(" of ")
    return ours + of + text.safe(name)


def steps(shown: Sequence[Step], convention: str = "", first: int = 1) -> str:
    blocks = [f"Convention: {convention}."] * bool(convention)
    for number, step in enumerate(shown, first):
        blocks += [f"{number}. {step.caption}", textwrap.indent(f"$$\n{step.latex}\n$$", " " * len(f"{number}. "))]
    return "\n\n".join(blocks)


def shown_steps(count: int, place: str) -> int:
    return min(visit.memory(Unfolded, place).count, count) if visit.current().presenting else count


def unfolded(count: int, place: str) -> int:
    """Draws a presenter's buttons, and returns how many of so many steps to show."""
    shown = shown_steps(count, place)
    if visit.current().presenting:
        moves = {"Next step": shown + 1 if shown + 1 < count else EVERY_STEP, "Show result": EVERY_STEP, "Hide": 0}
        with text.row():
            for label, to in moves.items():
                unfold: Any = {"on_click": setattr, "args": (visit.memory(Unfolded, place), "count", to)}
                st.button(label, key=f"{label}-{place}", disabled=min(to, count) == shown, **unfold)
    return shown


def read_only(worked: Worked[Any], place: str) -> None:
    """A calculation on a list that the reader did not type."""
    with panel(place):
        shown = unfolded(len(worked.steps), place)
        finished = shown == len(worked.steps)
        headline = figures({worked.name: result(worked.value) if finished else "?"})
        st.markdown(f"{headline}\n\n{steps(worked.steps[:shown], worked.convention)}")
    if finished:
        text.table(worked.table, f"{worked.name}, rank by rank")
        text.notes(worked.notes)
        take_away({}, [worked], place)


def take_away(given: export.Table, calculations: Sequence[Worked[Any]], place: str) -> None:
    fold = st.expander("Take it to your slides", key=f"export-{place}", on_change="rerun")
    if fold.open:
        formats = ("LaTeX", "tex", export.to_latex), ("Markdown", "md", export.to_markdown)
        for column, (label, suffix, convert) in zip(fold.columns(2), formats):
            source = convert(given, *calculations)
            with column:
                mount.show(f"{suffix}-{place}", [parts.copy(f"Copy {label}", source)])
                text.save(f"Download {label}", f"{place}.{suffix}", source.encode(), key=f"{suffix}-{place}")
