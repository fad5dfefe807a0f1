"""The guide above a lesson's table: a few short steps, of which the first gives the reader a first move.

Each step is a section `step-<name>` of the page's prose.md. Its first line is its title, and the rest is plain text
with **bold** words and [[terms]]. The guide only talks: the whole working is on the page at every step.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from pages.kit import prose
from pages.kit.board.actions import Action, ChooseLine
from pages.kit.board.part import Part
from pages.kit.lesson.example import Example
from pages.kit.lesson.forms import is_in_first_form
from pages.kit.session import visit
from pages.kit.session.view import LessonProgress
from pages.kit.state import State, default

PREFIX = "step-"

StepSettings = Mapping[str, Mapping[str, object]]  # for the name of a step, the settings that it sets as it opens

STARTS_AFRESH = "This lesson starts with its original table. Press “Earlier table” to get your edited table back."


@dataclass
class GuidedTable:
    """A table as the steps of one lesson's guide have left it. Each kind of table has its own."""

    lesson: str = ""
    table: State | None = None


def step_names() -> list[str]:
    return [section.removeprefix(PREFIX) for section in prose.names_starting(PREFIX)]


def open_step(example: Example[Any, Any]) -> str | None:
    """Return the name of the step on screen, or None if the lesson shows no guide.

    A presenter has none, and neither has a lecturer's own question, or a problem in the lesson's second form.
    """
    names = step_names()
    lecturer_is_speaking = visit.is_presenting() or bool(visit.caption().question)
    if not names or lecturer_is_speaking:
        return None
    if not example.is_main or not is_in_first_form(example.settings):
        return None
    remembered = visit.state(LessonProgress, visit.current().topic.name).step
    name = getattr(example.settings, "stage", remembered)  # in a lesson in stages, each stage is a step
    return name if name in names else names[0]


def part(example: Example[Any, Any], step: str, step_settings: StepSettings) -> Part:
    """Return the guide at this step, with a menu of all the steps and a button that leads on."""
    names = step_names()
    topic = visit.current().topic

    def act(action: Action) -> None:
        if not isinstance(action, ChooseLine):
            return
        chosen = names[min(action.place, len(names) - 1)]
        visit.put(visit.state(LessonProgress, topic.name).changed(step=chosen), topic.name)
        for setting, value in step_settings.get(chosen, {}).items():
            example.set(setting, value)

    titles = []
    for number, name in enumerate(names, 1):
        title, _ = prose.titled(PREFIX + name)
        titles.append(f"Step {number} of {len(names)}: {title}")
    _, words = prose.titled(PREFIX + step)
    data = {
        "titles": titles,
        "place": names.index(step),
        "paragraphs": words.split("\n\n"),
        "hasExercise": bool(topic.exercise),
    }
    return Part("guide", "guide", data, act)


def note_table(example: Example[Any, Any]) -> None:
    """Remember the reader's table if they are following this lesson's steps on it."""
    if visit.state(LessonProgress, visit.current().topic.name).step:
        visit.remember(GuidedTable(example.name, visit.state(example.table_kind)), example.table_kind.kind)


def start_afresh(example: Example[Any, Any]) -> None:
    """Reset a table that the steps of another lesson have changed, since this lesson's steps start from the original.

    Related lessons share one table. A table that the reader has brought, such as a pasted list, still follows them.
    """
    guided = visit.memory(GuidedTable, example.table_kind.kind)
    is_left_by_other_guide = guided.lesson != example.name and guided.table == example.table
    if not is_left_by_other_guide or not open_step(example):
        return
    visit.remember(GuidedTable(), example.table_kind.kind)
    if example.table.is_edited_original() and example.table != default(example.table_kind):
        example.reset()
        st.toast(STARTS_AFRESH)


def paragraphs(section: str) -> list[Part]:
    """Return a section of prose as a part of a board, or no part for a presenter, who does the talking."""
    if visit.is_presenting():
        return []
    return [Part("paragraphs", section, {"paragraphs": prose.section(section).split("\n\n")})]
