"""A worked calculation on a page: its panel, its figures and its steps as Markdown, and its export."""

import textwrap
from collections.abc import Hashable, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import glossary, text
from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.steps import presenter
from recsys_core.worked import Step, Worked, export, result

EXPORT_FORMATS = (("LaTeX", "tex", export.to_latex), ("Markdown", "md", export.to_markdown))
CONVENTION = glossary.link_terms("[[Convention]]")


def panel(place: str) -> DeltaGenerator:
    """Return the frame inside which the style sheet draws this module's Markdown as figures and steps."""
    return st.container(border=True, gap="xsmall", key=f"working-{place}")


def figure(label: str, value: str, earlier_value: str = "") -> str:
    """Return one figure, as an item of a Markdown list."""
    line = f"- {label} **{value}**"
    if earlier_value:
        line += f" *was {earlier_value}*"
    return line


def convention(worked: Worked[Any]) -> str:
    """Return the sentence that names a calculation's conventions, or "" if it has none."""
    return f"{CONVENTION}: {worked.convention}." if worked.convention else ""


def formulas(latex: Sequence[str]) -> str:
    """Return formulas side by side, in Markdown. The line can break between two of them."""
    return " ".join(rf"$\displaystyle {formula} \qquad$" for formula in latex if formula)


def steps(shown: Sequence[Step], first: int = 1) -> str:
    """Return the steps as a Markdown list, numbered from `first`."""
    blocks = []
    for number, step in enumerate(shown, first):
        marker = f"{number}. "
        blocks.append(marker + _caption(step))
        blocks.append(textwrap.indent(f"$$\n{step.latex}\n$$", " " * len(marker)))
    return "\n\n".join(blocks)


def first_steps(calculations: Sequence[tuple[str, Worked[Any]]], count: int) -> list[str]:
    """Return the first `count` steps as blocks of Markdown, numbered on from one calculation to the next.

    Each calculation comes with its title, which may be "".
    """
    blocks = []
    steps_before = 0
    for title, worked in calculations:
        if steps_before >= count:
            break
        if title:
            blocks.append(f"**{text.safe(title)}**")
        if worked.steps:
            blocks.append(steps(worked.steps[: count - steps_before], first=steps_before + 1))
        steps_before += len(worked.steps)
    return blocks


def _caption(step: Step) -> str:
    """Return a step's sentence as Markdown. One with unusual punctuation may hold a reader's label."""
    is_ordinary = export.markdown_sentence(step.caption) == step.caption
    return step.caption if is_ordinary else text.safe(step.caption)


def read_only(worked: Worked[Any], place: str, ask: Button | None = None, about: Hashable = None) -> bool:
    """Draw a calculation on a list that the reader did not type. Return whether its result is shown.

    `about` names what it belongs to, such as an exercise. A presenter's result is hidden again when that changes, or
    when the metric does. `ask` is the button Ask the room, if there is one.
    """
    presenter.turn_to((about, worked.key or worked.name), place)
    visible = presenter.visible(len(worked.steps), place)
    with panel(place):
        presenter.controls(len(worked.steps), place, ask)
        headline = figure(worked.name, result(worked.value) if visible.result else "?")
        st.markdown("\n\n".join([headline, convention(worked), steps(worked.steps[: visible.steps])]))
    if visible.result:
        text.table(worked.table, f"{worked.name}, rank by rank")
        text.notes(worked.notes)
        export_fold({}, [worked], place)
    return visible.result


def export_fold(
    given: export.Table, calculations: Sequence[Worked[Any]], place: str, shows_table: bool = False
) -> None:
    """Draw an expander with buttons to copy or download the calculations, after the table that they start from.

    With `shows_table`, it also has the numbers of the first calculation, row by row.
    """
    fold = st.expander("Export this calculation to LaTeX or Markdown", key=f"export-{place}", on_change="rerun")
    if not fold.open:
        return
    if shows_table:
        with fold:
            text.table(calculations[0].table, f"{calculations[0].name}, row by row")
    for column, (label, suffix, convert) in zip(fold.columns(2), EXPORT_FORMATS):
        source = convert(given, *calculations)
        with column:
            mount.show(f"{suffix}-{place}", [parts.copy(f"Copy {label}", source)])
            text.save(f"Download {label}", f"{place}.{suffix}", source.encode(), key=f"{suffix}-{place}")
