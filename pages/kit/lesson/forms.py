"""A lesson whose problem can be given in a second form, such as a confusion matrix in place of a ranked list.

The second form is a whole lesson of its own. It keeps its numbers in the first one's settings, whose field `form` says
which of the two is on screen. So links, Undo and Share need to know nothing about it.
"""

from dataclasses import dataclass, replace
from typing import Any

from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Lesson, Scene, Settings, Table
from pages.kit.lesson.working import Working
from pages.kit.state import State
from recsys_core.practice.offers import Offer

FIRST_FORM = "list"  # the value of `form` that a lesson opens on


@dataclass(frozen=True)
class SolvedForm:
    lesson: Lesson[Any, Any, Any]
    result: Any  # what that lesson's `solve` returned


def is_in_first_form(settings: State) -> bool:
    return bool(getattr(settings, "form", FIRST_FORM) == FIRST_FORM)


def with_second_form(
    first: Lesson[Table, Settings, Any], second: Lesson[Table, Settings, Any]
) -> Lesson[Table, Settings, SolvedForm]:
    """Return a lesson that hands each call on to the form that the settings name. Both must have every function."""

    def form(settings: Settings) -> Lesson[Table, Settings, Any]:
        return first if is_in_first_form(settings) else second

    def solve(table: Table, settings: Settings) -> SolvedForm:
        return SolvedForm(form(settings), form(settings).solve(table, settings))

    def board(scene: Scene[Table, Settings, SolvedForm]) -> list[Part]:
        scene_of_form: Scene[Table, Settings, Any] = replace(scene, result=scene.result and scene.result.result)
        return form(scene.settings).board(scene_of_form)

    def formula(settings: Settings) -> str:
        of_form = form(settings).formula
        assert of_form
        return of_form(settings)

    def symbols(settings: Settings) -> str:
        of_form = form(settings).symbols
        assert of_form
        return of_form(settings)

    return replace(
        first,
        solve=solve,
        board=board,
        formula=formula,
        symbols=symbols,
        working=_working,
        chart=_chart,
        question=_question,
    )


def _working(solved: SolvedForm) -> Working:
    assert solved.lesson.working
    return solved.lesson.working(solved.result)


def _chart(solved: SolvedForm) -> Chart | None:
    return solved.lesson.chart(solved.result) if solved.lesson.chart else None


def _question(solved: SolvedForm) -> Offer:
    assert solved.lesson.question
    return solved.lesson.question(solved.result)
