"""Makes a whole page of a lesson."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pages.kit import glossary, prose
from pages.kit.lecture import tour
from pages.kit.lesson import cases, runner
from pages.kit.lesson.cases import Case
from pages.kit.lesson.earlier import EarlierTables
from pages.kit.lesson.example import Example, OwnSettings
from pages.kit.lesson.lesson import Lesson
from pages.kit.lesson.settings import LessonSettings, OwnTable
from pages.kit.session import visit
from pages.kit.state import State, default
from pages.kit.topic import EndExercise, Topic, read_beside
from recsys_core.messages import InputError, quoted
from recsys_core.practice.offers import Offer


@dataclass(frozen=True)
class AfterLesson:
    """What a page has after its lesson, such as the same idea on real ratings."""

    draw: Callable[[], None]
    states: Sequence[type[State]]
    is_shown: Callable[[], bool] = lambda: True  # if it is not, Share leaves its states out


def lesson_page(
    file: str,
    lesson: Lesson[OwnTable, OwnSettings, Any],
    example: Example[OwnTable, OwnSettings],
    *,
    label: str,
    title: str,
    place: int,
    section: str = "Metrics",
    exercise: EndExercise | None = None,
    after_lesson: AfterLesson | None = None,
) -> Topic:
    """Return the Topic of a lesson. `file` is its page.py, which has its prose.md and its cases.toml beside it."""

    def draw() -> None:
        if not (tour.is_at_entry() and tour.state().is_larger_part):
            runner.show(lesson, example)
        if after_lesson and after_lesson.is_shown():
            after_lesson.draw()

    def states_to_share() -> list[State]:
        states = example.states_to_share()
        if after_lesson and after_lesson.is_shown():
            states += [visit.state(kind) for kind in after_lesson.states]
        return states

    def open_case(name: str) -> State:
        """Return the settings that a link with `?case=name` opens, or raise InputError."""
        offered: list[Case[OwnSettings]] = cases.read(
            read_beside(file, "cases.toml"), example.table_kind, example.settings_kind
        )
        for case in offered:
            if case.name == name:
                return case.loaded
        names = ", ".join(case.name for case in offered)
        raise InputError(f"This page has no example called {quoted(name)}. It has: {names}.")

    def offer(states: Mapping[type[State], State]) -> Offer:
        settings = states.get(example.settings_kind, default(example.settings_kind))
        assert isinstance(settings, LessonSettings)
        table = settings.case or states.get(example.table_kind, default(example.table_kind))
        sections = prose.sections_of(glossary.without_marks(read_beside(file, "prose.md")))
        return runner.offer_on(lesson, table, settings, sections)

    kinds: list[type[State]] = [example.table_kind, example.settings_kind, EarlierTables]
    if after_lesson:
        kinds += after_lesson.states
    return Topic(
        file,
        label,
        title,
        section,
        place,
        draw,
        tuple(kinds),
        exercise,
        states_to_share=states_to_share,
        open_case=open_case,
        offer=offer if lesson.question else None,
        larger_part_states=tuple(after_lesson.states) if after_lesson else (),
    )
