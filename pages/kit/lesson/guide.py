"""The guide above a lesson's table: a few short steps, of which the first gives the reader a first move.

Each step is a section `step-<name>` of the page's prose.md. Its first line is its title, and the rest is plain text
with **bold** words and [[terms]]. The guide only talks: the whole working is on the page at every step.
"""

from collections.abc import Mapping
from typing import Any

from pages.kit import prose
from pages.kit.board.actions import Action, ChooseLine
from pages.kit.board.part import Part
from pages.kit.lesson.example import Example
from pages.kit.lesson.forms import is_in_first_form
from pages.kit.session import visit
from pages.kit.session.view import LessonProgress

PREFIX = "step-"

StepSettings = Mapping[str, Mapping[str, object]]  # for the name of a step, the settings that it sets as it opens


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


def paragraphs(section: str) -> list[Part]:
    """Return a section of prose as a part of a board, or no part for a presenter, who does the talking."""
    if visit.is_presenting():
        return []
    return [Part("paragraphs", section, {"paragraphs": prose.section(section).split("\n\n")})]
