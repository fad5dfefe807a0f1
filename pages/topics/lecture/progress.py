"""A student's name and homework answers, which their browser keeps on the shelf."""

from functools import partial

from pydantic import BaseModel, ConfigDict, ValidationError

from pages.kit.board import shelf
from pages.kit.course.attempts import AttemptRecord, ExerciseAttempt
from pages.kit.course.question_form import ANSWER
from recsys_core import limits
from recsys_core.lecture.hand_in import GivenAnswer, HandIn
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture

SHELF_NAME = "homework"


class HomeworkProgress(BaseModel):
    """Browsers have stored this, so a field must never be renamed."""

    model_config = ConfigDict(frozen=True)

    student: str = ""
    # By the title of a lecture, and then by the id of a question. The lecture that was worked on last comes last.
    attempts: dict[str, dict[str, ExerciseAttempt]] = {}


def has_arrived() -> bool:
    """Ask the browser for the progress, and return whether it is here. No other function works until it is."""
    return shelf.fetch(SHELF_NAME).has_arrived


def widget_name(name: str) -> str:
    """Return a name for a widget, which changes when another tab has changed the progress."""
    return f"homework-{name}-{shelf.fetch(SHELF_NAME).delivery}"


def _read() -> HomeworkProgress:
    try:
        return HomeworkProgress.model_validate_json(shelf.fetch(SHELF_NAME).text)
    except ValidationError:
        return HomeworkProgress()


def _edit(**changes: object) -> None:
    shelf.fetch(SHELF_NAME).put(_read().model_copy(update=changes).model_dump_json(exclude_defaults=True))


def student() -> str:
    return _read().student


def set_student(name: str) -> None:
    _edit(student=name[: limits.STUDENT_NAME_CHARACTERS])


def attempts_at(lecture: PreparedLecture) -> list[ExerciseAttempt]:
    """Return the attempt at each of the lecture's questions."""
    by_id = _read().attempts.get(lecture.title, {})
    return [by_id.get(entry.question_id, ExerciseAttempt()) for entry in lecture.questions]


def record_of(lecture: PreparedLecture, entry: PreparedEntry) -> AttemptRecord:
    place = lecture.title, entry.question_id
    return AttemptRecord(
        widget_name(entry.question_id), partial(_read_attempt, *place), partial(_write_attempt, *place)
    )


def _read_attempt(title: str, question_id: str) -> ExerciseAttempt:
    return _read().attempts.get(title, {}).get(question_id, ExerciseAttempt())


def _write_attempt(title: str, question_id: str, attempt: ExerciseAttempt) -> None:
    by_title = dict(_read().attempts)
    by_title[title] = by_title.pop(title, {}) | {question_id: attempt}  # which moves the lecture to the end
    _edit(attempts=dict(list(by_title.items())[-limits.KEPT_HOMEWORKS :]))


def clear(lecture: PreparedLecture) -> None:
    """Forget the name, and the answers to this lecture."""
    _edit(student="", attempts={title: each for title, each in _read().attempts.items() if title != lecture.title})


def hand_in(lecture: PreparedLecture) -> HandIn:
    answers = {}
    for entry, attempt in zip(lecture.questions, attempts_at(lecture)):
        answers[entry.question_id] = GivenAnswer(attempt.first_checked.get(ANSWER, ""), attempt.typed.get(ANSWER, ""))
    return HandIn(student().strip(), lecture.title, answers)
