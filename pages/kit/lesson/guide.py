"""The guide above a lesson's table: a few short steps, of which the first gives the reader a first move.

Each step is a section `step-<name>` of the page's prose.md. Its first line is its title, and the rest is plain text
with **bold** words and [[terms]]. A step never changes the table. As it opens, it sets the settings that its words
assume, which are the Example's `step_settings`. Undo takes those back, together with the step.
"""

from dataclasses import dataclass
from typing import Any

from pages.kit import prose
from pages.kit.board.actions import Action, ChooseLine, Press
from pages.kit.board.part import Part
from pages.kit.lesson.example import Example
from pages.kit.lesson.forms import is_in_first_form
from pages.kit.lesson.stages import StagedSettings
from pages.kit.session import visit
from pages.kit.session.view import LessonProgress
from pages.kit.state import default

PREFIX = "step-"


@dataclass
class SharedTable:
    """Related lessons share one table. This says which of them showed it last."""

    lesson: str = ""
    came_edited: bool = False  # whether the table came to that lesson from another, with the reader's edits


def step_names() -> list[str]:
    return [section.removeprefix(PREFIX) for section in prose.names_starting(PREFIX)]


def open_step(example: Example[Any, Any]) -> str | None:
    """Return the name of the step on screen, or None if the lesson shows no guide.

    A presenter has none, and neither has a lecturer's own question, or a problem in the lesson's second form.
    """
    names = step_names()
    if not names or visit.is_lecturer_speaking():
        return None
    if not example.is_main or not is_in_first_form(example.settings):
        return None
    if isinstance(example.settings, StagedSettings):  # each of its stages is a step
        name = example.settings.stage
    else:
        name = visit.state(LessonProgress, visit.current().topic.name).step or _step_on_measure(example)
    return name if name in names else names[0]


def _step_on_measure(example: Example[Any, Any]) -> str:
    """Return the first step that explains the measure on screen, or else "".

    Until the reader has chosen a step, the guide follows the measure that a link or a menu has chosen.
    """
    measure = dict(example.settings).get("measure")
    for name, settings in example.step_settings.items():
        if measure and settings.get("measure") == measure:
            return name
    return ""


def note_arrival(example: Example[Any, Any]) -> None:
    """Note whether the reader has brought an edited table from another lesson."""
    shared = visit.memory(SharedTable, example.table_kind.kind)
    if shared.lesson != example.name:
        shared.came_edited = bool(shared.lesson) and _shows_edited_table(example)
        shared.lesson = example.name


def _shows_edited_table(example: Example[Any, Any]) -> bool:
    """Return whether the table on screen is the reader's own, and differs from the original."""
    return not example.settings.case and example.table != default(example.table_kind)


def _go_to(example: Example[Any, Any], step: str) -> None:
    """Open a step, and set the settings that it assumes."""
    lesson = visit.current().topic.name
    visit.put(visit.state(LessonProgress, lesson).changed(step=step), lesson)
    if isinstance(example.settings, StagedSettings):
        example.set("stage", step)
    else:
        example.prepare_step(step)


def part(example: Example[Any, Any], step: str) -> Part:
    """Return the guide at this step, with a menu of all the steps and a button that leads on.

    The steps are written for the original table. So if the reader has brought an edited one, the first step says so.
    """
    names = step_names()
    topic = visit.current().topic
    shared = visit.memory(SharedTable, example.table_kind.kind)

    def act(action: Action) -> None:
        if isinstance(action, Press):  # the button that brings back the original table
            example.restore_default_table()
            shared.came_edited = False
        elif isinstance(action, ChooseLine):
            _go_to(example, names[min(action.place, len(names) - 1)])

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
        "offersOriginal": shared.came_edited and step == names[0] and _shows_edited_table(example),
    }
    return Part("guide", "guide", data, act)
