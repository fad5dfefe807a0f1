"""What a student has done on each exercise: the answers that they typed, and the help that they opened.

    attempts.edit("mae-1-7-2", is_hint_open=True)
    attempts.read("mae-1-7-2").is_hint_open  # True

The attempts are stored in the browser's tab, so they survive a reload. They are in no link.
"""

from pydantic import BaseModel, ConfigDict, Field

from pages.kit.session import visit
from pages.kit.state import BrowserState

# These two keep the stored text small, however long the student goes on.
MOST_ATTEMPTS = 50
LONGEST_ANSWER = 40  # in characters


class ExerciseAttempt(BaseModel):
    """A student's work on one exercise."""

    model_config = ConfigDict(frozen=True)

    typed: dict[str, str] = {}  # by the name of each answer, such as {"MAE": "3/4"}. Empty boxes are left out
    checked: dict[str, str] | None = None  # what was typed when Check was last pressed
    is_hint_open: bool = False
    is_solution_open: bool = False

    @property
    def is_checked(self) -> bool:
        """Whether the answers that are in the boxes now are the ones that were checked."""
        return self.checked == self.typed


class RecentAttempts(BrowserState):
    kind = "attempts"
    by_exercise: dict[str, ExerciseAttempt] = Field(default_factory=dict)  # the one that was edited last comes last


def read(exercise_id: str) -> ExerciseAttempt:
    """Return the attempt at this exercise, or an empty one if the student has not begun."""
    return visit.state(RecentAttempts).by_exercise.get(exercise_id, ExerciseAttempt())


def edit(exercise_id: str, **changes: object) -> None:
    """Change some fields of an attempt. If that makes too many attempts, forget the one that was edited longest ago."""
    by_exercise = dict(visit.state(RecentAttempts).by_exercise)
    # A dict keeps its order. Taking the attempt out and putting it back moves it to the end.
    attempt = by_exercise.pop(exercise_id, ExerciseAttempt())
    by_exercise[exercise_id] = attempt.model_copy(update=changes)
    most_recent = list(by_exercise.items())[-MOST_ATTEMPTS:]
    visit.edit(RecentAttempts, by_exercise=dict(most_recent))


def set_answer(exercise_id: str, name: str, text: str) -> None:
    """Store the text that is in the box of the answer with this name."""
    typed = dict(read(exercise_id).typed)
    if text:
        typed[name] = text[:LONGEST_ANSWER]
    else:
        typed.pop(name, None)
    edit(exercise_id, typed=typed)
