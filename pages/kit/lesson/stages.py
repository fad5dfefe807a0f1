"""A lesson in stages, which shows one idea at a time. Each stage is a whole lesson, and a step of the guide.

A stage called `sigmoid` takes two sections from prose.md. `step-sigmoid` is its step of the guide.
`symbols-sigmoid` is shown above its formula. A case is offered at the stage that its settings name.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.example import Example
from pages.kit.lesson.lesson import Lesson, Result, Scene, Settings, Table
from pages.kit.lesson.settings import LessonSettings, OwnTable
from pages.kit.lesson.working import Working
from recsys_core.practice.offers import Offer


class StagedSettings(LessonSettings[OwnTable]):
    """Each lesson declares `stage` again, as a choice whose options are the labels of a presenter's buttons."""

    stage: str

    def is_like(self, other: Self) -> bool:
        """Return whether the two are equal. A case's words may be true only of the cell or the update that it opens."""
        return self == other

    def offers(self, case: Self) -> bool:
        return case.stage == self.stage


Staged = TypeVar("Staged", bound=StagedSettings[Any])


@dataclass(frozen=True, kw_only=True)
class Stage(Generic[Table, Settings, Result]):
    """One idea. Its functions are those of a Lesson, which lesson.py explains."""

    tip: str  # of its button, which a presenter has in place of the guide
    formula: str
    solve: Callable[[Table, Settings], Result]
    board: Callable[[Scene[Table, Settings, Result]], list[Part]]  # without the stages' buttons, the guide and Undo
    working: Callable[[Result], Working]
    question: Callable[[Result], Offer]
    chart: Callable[[Result], Chart] | None = None
    beneath: Callable[[Scene[Table, Settings, Result]], list[Part]] | None = None


@dataclass(frozen=True)
class SolvedStage:
    stage: Stage[Any, Any, Any]
    result: Any  # what that stage's `solve` returned


def staged_lesson(
    example: Example[OwnTable, Staged], stages: Mapping[str, Stage[OwnTable, Staged, Any]]
) -> Lesson[OwnTable, Staged, SolvedStage]:
    """Return a lesson that hands each call on to the stage that the settings name."""

    def solve(table: OwnTable, settings: Staged) -> SolvedStage:
        stage = stages[settings.stage]
        return SolvedStage(stage, stage.solve(table, settings))

    def board(scene: Scene[OwnTable, Staged, SolvedStage]) -> list[Part]:
        drawn = [*stages[scene.settings.stage].board(_scene_of_stage(scene)), example.tools(reset=reset)]
        if scene.step is None:  # there is no guide to choose the stage with, as for a presenter
            drawn.insert(0, parts.tabs(scene.settings, "stage", example.set, [stage.tip for stage in stages.values()]))
        return drawn

    def beneath(scene: Scene[OwnTable, Staged, SolvedStage]) -> list[Part]:
        draw = stages[scene.settings.stage].beneath
        return draw(_scene_of_stage(scene)) if draw else []

    def reset() -> None:
        """Go back to the default table and settings, but stay at this stage."""
        stage = example.settings.stage
        example.reset()
        example.set("stage", stage)

    return Lesson(
        solve=solve,
        board=board,
        beneath=beneath,
        working=lambda solved: solved.stage.working(solved.result),
        chart=lambda solved: solved.stage.chart(solved.result) if solved.stage.chart else None,
        question=lambda solved: solved.stage.question(solved.result),
        formula=lambda settings: stages[settings.stage].formula,
        symbols=lambda settings: f"symbols-{settings.stage}",
        defines_symbols_first=True,
    )


def _scene_of_stage(scene: Scene[Table, Settings, SolvedStage]) -> Scene[Table, Settings, Any]:
    """Return the scene with the result that the stage's own `solve` returned."""
    return replace(scene, result=scene.result.result if scene.result else None)
