"""The part of Practice for teachers: a sheet with a different variant for each student, downloaded with its key.

This module has the settings and the buttons. The files are written in recsys_core/sheets/.

A sheet's number is the seed of its exercises. Some exercises have changed since the first "edition" of the app.
A teacher who printed a sheet then can still reprint it, with the same exercises.
"""

import secrets
from functools import partial

import streamlit as st
from pydantic import field_validator

from pages.kit import controls, prose, text
from pages.kit.course.chosen_exercise import LEVELS, ChosenExercise
from pages.kit.session import visit
from pages.kit.state import BrowserState, choice
from recsys_core import exercise_bank, limits
from recsys_core.messages import check_choice
from recsys_core.metrics.base import DISCOUNTS
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.sheets import download
from recsys_core.sheets.sheet import RANDOM_DISCOUNT, Sheet

LOWEST_NEW_NUMBER = 10**9  # above all the sheet numbers that the first edition gave out
AS_ABOVE = 0  # in place of a level: the level of the exercise at the top of the page


class SheetSettings(BrowserState):
    """What the teacher has chosen. Whoever knows the sheet's number can make its key, so no link may hold these."""

    kind = "sheet"
    metrics: tuple[str, ...] = ()  # none means the metric of the exercise at the top of the page
    title: str = ""
    level: int = choice("Level of the sheet", AS_ABOVE, {AS_ABOVE: "Same as above"} | LEVELS)
    discount: str = choice(
        "NDCG's discount", "", {"": RANDOM_DISCOUNT} | DISCOUNTS, tip="Choose the discount that your course teaches."
    )
    variants: int = 10
    number: int | None = None  # None until a random one has been picked
    with_formulas: bool = True
    # The switch "Reprint a sheet of the first edition" starts on for a sheet that looks old, and off for any other.
    reprints_old_sheet: bool = True
    reprints_other_sheet: bool = False

    @field_validator("metrics")
    @classmethod
    def _check_metrics(cls, metrics: tuple[str, ...]) -> tuple[str, ...]:
        for metric in metrics:
            check_choice("metrics", metric, exercise_bank.LABELS)
        return metrics


def show(exercise: ChosenExercise) -> None:
    """Draw the settings and the downloads. The sheet is like `exercise` until the teacher chooses otherwise."""
    number = _sheet_number()
    settings = visit.state(SheetSettings)
    metrics = settings.metrics or (exercise.metric,)
    level = exercise.level if settings.level == AS_ABOVE else settings.level

    with st.expander("For teachers: an exercise sheet with a variant for each student"), text.refusals():
        st.markdown(prose.section("sheet"))
        _show_metrics_and_title(settings, exercise.metric)
        _show_other_settings(settings)

        # A sheet looks old if the page was opened from an old link, and its number is one that was given out then.
        looks_old = exercise.edition == FIRST_EDITION and number < LOWEST_NEW_NUMBER
        is_reprint = looks_old
        editions_differ = any(exercise_bank.is_revised(metric, level) for metric in metrics)
        if editions_differ:
            is_reprint = _reprint_switch(settings, looks_old)

        sheet = Sheet(
            kinds=metrics,
            level=level,
            seed=number,
            count=settings.variants,
            discount=settings.discount or None,
            title=settings.title,
            with_formulas=settings.with_formulas,
            edition=FIRST_EDITION if is_reprint else CURRENT_EDITION,
        )
        _show_downloads(sheet)


def _sheet_number() -> int:
    """Return the sheet's number. The first time, pick one that no student can guess, and store it."""
    number = visit.state(SheetSettings).number
    if number is None:
        number = LOWEST_NEW_NUMBER + secrets.randbelow(LOWEST_NEW_NUMBER)
        visit.edit(SheetSettings, number=number)
    return number


def _show_metrics_and_title(settings: SheetSettings, metric_above: str) -> None:
    labels = exercise_bank.LABELS
    left, right = st.columns(2)
    left.multiselect(
        "Exercises on",
        list(labels),
        default=settings.metrics,
        format_func=lambda metric: labels[metric],
        max_selections=limits.SHEET_KINDS,
        placeholder=f"{labels[metric_above]}, unless you choose up to {limits.SHEET_KINDS} topics",
        select_all=False,
        help="Each variant has one exercise on each topic that you choose.",
        **controls.bind(SheetSettings, "metrics"),
    )
    right.text_input(
        "Title",
        settings.title,
        max_chars=limits.TITLE_CHARACTERS,
        placeholder="The names of the topics",
        **controls.bind(SheetSettings, "title"),
    )


def _show_other_settings(settings: SheetSettings) -> None:
    with text.row(align="bottom", key="settings-sheet"):
        controls.show(SheetSettings, "level", "discount")
        # This box has no bounds on purpose. With bounds, Streamlit would ignore a number outside them, and the
        # download would silently use the earlier number.
        st.number_input("Variants", value=settings.variants, **controls.bind(SheetSettings, "variants"))
        st.number_input("Sheet number", value=settings.number, step=1, **controls.bind(SheetSettings, "number"))
        st.toggle("Print the formulas", settings.with_formulas, **controls.bind(SheetSettings, "with_formulas"))


def _reprint_switch(settings: SheetSettings, looks_old: bool) -> bool:
    """Draw the switch that chooses between the editions, and return whether it is on."""
    field = "reprints_old_sheet" if looks_old else "reprints_other_sheet"
    is_on: bool = getattr(settings, field)
    label = "Reprint a sheet of the first edition"
    st.toggle(label, is_on, help=prose.section("reprint"), **controls.bind(SheetSettings, field))
    return is_on


def _show_downloads(sheet: Sheet) -> None:
    """Draw a button for each format. A file is written only when its button is pressed."""
    with text.row():
        for sheet_format, label in download.FORMAT_LABELS.items():
            file_name = download.file_name(sheet, sheet_format)
            write_file = partial(download.sheet_with_key, sheet, sheet_format)
            text.save(f"Sheet and key: {label}", file_name, write_file, key=f"download-sheet-{sheet_format}")
    st.caption(f"The sheet and its answer key both show the letters **{sheet.mark}**, so that you can match them.")
