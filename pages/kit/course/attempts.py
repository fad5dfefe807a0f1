"""What a student has done on each exercise: the answers that they typed, and the help that they opened.

    record = attempts.in_tab("mae-1-7-2")
    record.edit(is_hint_open=True)
    record.read().is_hint_open  # True

These attempts are stored in the browser's tab, so they survive a reload. They are in no link.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel, ConfigDict, Field

from pages.kit.session import visit
from pages.kit.state import BrowserState
from recsys_core import limits

MOST_ATTEMPTS = 50  # which keeps the stored text small, however long the student goes on


class ExerciseAttempt(BaseModel):
    """A student's work on one exercise."""

    model_config = ConfigDict(frozen=True)

    typed: dict[str, str] = {}  # by the name of each answer, such as {"MAE": "3/4"}. Empty boxes are left out
    checked: dict[str, str] | None = None  # what was typed when Check was last pressed
    first_checked: dict[str, str] = {}  # the first answers that were marked, which homework hands in too
    is_hint_open: bool = False
    is_solution_open: bool = False

    @property
    def is_checked(self) -> bool:
        """Whether the answers that are in the boxes now are the ones that were checked."""
        return self.checked == self.typed


class RecentAttempts(BrowserState):
    kind = "attempts"
    by_exercise: dict[str, ExerciseAttempt] = Field(default_factory=dict)  # the one that was edited last comes last


@dataclass(frozen=True)
class AttemptRecord:
    """The place where the attempt at one exercise is kept."""

    name: str  # no other exercise has this name
    read: Callable[[], ExerciseAttempt]  # returns an empty attempt if the student has not begun
    write: Callable[[ExerciseAttempt], None]

    def edit(self, **changes: object) -> None:
        self.write(self.read().model_copy(update=changes))

    def set_answer(self, name: str, text: str) -> None:
        """Store the text that is in the box of the answer with this name."""
        typed = dict(self.read().typed)
        if text:
            typed[name] = text[: limits.ANSWER_CHARACTERS]
        else:
            typed.pop(name, None)
        self.edit(typed=typed)


def in_tab(exercise_id: str) -> AttemptRecord:
    """Return the record of an exercise that is kept in the browser's tab."""
    return AttemptRecord(exercise_id, partial(_read, exercise_id), partial(_write, exercise_id))


def _read(exercise_id: str) -> ExerciseAttempt:
    return visit.state(RecentAttempts).by_exercise.get(exercise_id, ExerciseAttempt())


def _write(exercise_id: str, attempt: ExerciseAttempt) -> None:
    """Store an attempt. If that makes too many attempts, forget the one that was edited longest ago."""
    by_exercise = dict(visit.state(RecentAttempts).by_exercise)
    # A dict keeps its order. Taking the attempt out and putting it back moves it to the end.
    by_exercise.pop(exercise_id, None)
    by_exercise[exercise_id] = attempt
    most_recent = list(by_exercise.items())[-MOST_ATTEMPTS:]
    visit.edit(RecentAttempts, by_exercise=dict(most_recent))
