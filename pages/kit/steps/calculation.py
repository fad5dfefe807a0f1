"""A worked calculation on the page. For a presenter it unfolds a step at a time."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import text
from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.steps import presenter
from recsys_core.worked import Step, Worked, export, result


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
        caption = export.markdown_sentence(step.caption)
        blocks += [f"{number}. {caption}", textwrap.indent(f"$$\n{step.latex}\n$$", " " * len(f"{number}. "))]
    return "\n\n".join(blocks)


def read_only(worked: Worked[Any], place: str, ask: Button | None = None, of: str = "") -> bool:
    """A calculation on a list that the reader did not type. Returns whether its result is shown.

    A presenter's is hidden again when what it is `of` changes.
    """
    with panel(place):
        presenter.turn_to(of + worked.name, place)
        shown = presenter.controls(len(worked.steps), place, ask)
        finished = shown == len(worked.steps)
        headline = figures({worked.name: result(worked.value) if finished else "?"})
        st.markdown(f"{headline}\n\n{steps(worked.steps[:shown], worked.convention)}")
    if finished:
        text.table(worked.table, f"{worked.name}, rank by rank")
        text.notes(worked.notes)
        take_away({}, [worked], place)
    return finished


def concluded(
    worked: Worked[Any], values: Mapping[str, str], verdict: str, place: str, ask: Button, asked: str
) -> None:
    """The steps, for a `panel`. Their figures and verdict wait for the last, behind the name of what is `asked`."""
    shown = presenter.controls(len(worked.steps), place, ask)
    blocks = [figures(values), f"> {text.safe(verdict)}"] if shown == len(worked.steps) else [figures({asked: "?"})]
    st.markdown("\n\n".join([*blocks, steps(worked.steps[:shown])]))


def take_away(given: export.Table, calculations: Sequence[Worked[Any]], place: str) -> None:
    fold = st.expander("Take it to your slides", key=f"export-{place}", on_change="rerun")
    if fold.open:
        formats = ("LaTeX", "tex", export.to_latex), ("Markdown", "md", export.to_markdown)
        for column, (label, suffix, convert) in zip(fold.columns(2), formats):
            source = convert(given, *calculations)
            with column:
                mount.show(f"{suffix}-{place}", [parts.copy(f"Copy {label}", source)])
                text.save(f"Download {label}", f"{place}.{suffix}", source.encode(), key=f"{suffix}-{place}")
