"""For teachers: a sheet of variants, its key, and the same as a Moodle quiz. None of its settings goes into a link."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from pages.kit import prose, text
from recsys_core import limits
from recsys_core.exercise_bank import LABELS, is_revised
from recsys_core.metrics.base import DISCOUNTS
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.sheets import latex, markdown, moodle
from recsys_core.sheets.sheet import Sheet

NEW_NUMBERS = 10**9  # a new sheet gets a number above all those that the first edition gave out
LEVELS = {1: "1: warm-up", 2: "2: usual", 3: "3: harder"}
FILES: dict[str, tuple[str, Callable[[Sheet], str]]] = {
    "LaTeX sheet": ("sheet-{}.tex", latex.questions),
    "LaTeX key": ("key-{}.tex", latex.key),
    "Markdown sheet": ("sheet-{}.md", markdown.questions),
    "Markdown key": ("key-{}.md", markdown.key),
    "Moodle XML": ("moodle-{}.xml", moodle.quiz),
}


def show(kind: str, level: int, edition: int) -> None:
    """It is of the exercise above, until something else is chosen."""
    with st.expander("For teachers: a sheet of variants"), text.refusals():
        st.markdown(prose.section("sheet"))
        sheet = _chosen(kind, level, edition)
        with text.row():
            for label, (name, write) in FILES.items():
                text.save(label, name.format(sheet.mark), partial(write, sheet), key=f"sheet-{label}")
        st.caption(f"The sheet and its key both carry the mark **{sheet.mark}**.")


def _chosen(kind: str, level: int, edition: int) -> Sheet:
    def kept(name: str, tip: str | None = None) -> dict[str, Any]:
        return {"key": f"sheet-{name}", "persist_state": "session", "help": tip}

    st.session_state.setdefault("sheet-seed", NEW_NUMBERS + secrets.randbelow(NEW_NUMBERS))
    left, right = st.columns(2)
    kinds = left.multiselect(
        "Metrics",
        list(LABELS),
        format_func=LABELS.__getitem__,
        max_selections=limits.SHEET_KINDS,
        placeholder=f"{LABELS[kind]}, as above. Or choose up to {limits.SHEET_KINDS}",
        select_all=False,
        **kept("kinds", "Each variant has an exercise on each."),
    )
    title = right.text_input(
        "Title", max_chars=limits.TITLE_CHARACTERS, placeholder="The metrics' names", **kept("title")
    )
    levels, discounts = {0: "As above"} | LEVELS, {"": "Either, by chance"} | DISCOUNTS
    with text.row(align="bottom", key="settings-sheet"):
        level = st.selectbox("Level of the sheet", list(levels), 0, levels.__getitem__, **kept("level")) or level
        tip = "Fix it to the one that your course teaches."
        discount = st.selectbox(
            "NDCG's discount", list(discounts), 0, discounts.__getitem__, **kept("discount-of", tip)
        )
        count = st.number_input("Variants", value=10, **kept("count"))  # a bound here would keep the last count
        seed = st.number_input("Sheet number", step=1, **kept("seed"))
        with_formulas = st.toggle("Print the formulas", True, **kept("formulas"))
    kinds = kinds or [kind]
    is_reprint = edition == FIRST_EDITION and seed < NEW_NUMBERS
    if any(is_revised(each, level) for each in kinds):
        label, tip = "Reprint a sheet of the first edition", prose.section("reprint")
        is_reprint = st.toggle(label, is_reprint, **kept(f"reprint-{is_reprint}", tip))
    edition = FIRST_EDITION if is_reprint else CURRENT_EDITION
    return Sheet(tuple(kinds), level, seed, count, discount or None, title, with_formulas, edition)
