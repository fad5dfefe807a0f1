"""The page Practice. It has four parts, and each part has a module of its own in this folder."""

from pages.kit import live
from pages.kit.course.attempts import RecentAttempts
from pages.kit.course.chosen_exercise import ChosenExercise
from pages.kit.course.multiple_choice import ChosenOption
from pages.kit.session import visit
from pages.kit.topic import Topic
from pages.topics.practice import goal, judgement, teacher_sheet, written_exercise

STATES = (
    ChosenExercise,
    RecentAttempts,
    teacher_sheet.SheetSettings,
    goal.Goal,
    judgement.OpenJudgement,
    ChosenOption,
)


def draw() -> None:
    live.show("practice", _draw_parts)


def _draw_parts() -> None:
    written_exercise.show()
    teacher_sheet.show(visit.state(ChosenExercise))
    judgement.show()
    goal.show()


TOPIC = Topic(
    __file__,
    label="Practice",
    title="Practice",
    section="Your turn",
    place=100,
    draw=draw,
    states=STATES,
    has_next_link=False,
    read_written_link=written_exercise.read_link,
    offer=written_exercise.offer,
    is_exercise=True,
)
