"""The people, the question and the clock that the tests of rooms share."""

from recsys_core.lecture.lecture import LectureEntry, Option
from recsys_core.lecture.own_questions import own_question
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.practice.offers import Offer
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.worked import Row

LECTURER, ANN, BOB = "1" * 32, "a" * 32, "b" * 32
# The errors are 3 and -1: the mean square is 5, and RMSE 2.2361.
LISTING = RankedList([Row("x", 5, 2), Row("y", 1, 2)], Conventions())
QUESTION = question_on_lists(METRICS["rmse"], {"": LISTING}, [METRICS["rmse"].work(LISTING)])
# Two questions of a lecturer's own. The right answers are B and 12.
CHOICE = own_question(
    LectureEntry(
        words="Which is the **reciprocal rank** of a hit at rank $r$? <!-- Private: give them a minute -->",
        options=(Option("$r^2$ <!-- Private: a decoy -->"), Option(r"$\frac{1}{r}$", True), Option("=*None* of <b>")),
        explanation=r"Reciprocal means $\sqrt{r^{-2}}$. <!-- Private: move on -->",
    )
)
COUNT = own_question(LectureEntry(answer="12", explanation="Multiply three by four."))


class Clock:
    now = 0

    def __call__(self):
        return self.now


def ask_settled(room, question, title="", page="lecture"):
    """Bring a question to the room as a lecture does."""
    room.propose(LECTURER, Offer(question), title, page, is_settled=True)


def answered(room, *answers):
    """Ask the question, have one student give each answer, reveal the result, and return the tally."""
    room.ask(LECTURER, QUESTION)
    number = room.lecturer_view(LECTURER).activity.number
    for seat, text in enumerate(answers):
        room.answer(f"student {seat}", number, text)
    room.reveal(LECTURER)
    return room.lecturer_view(LECTURER).activity.tally


def rated(room, items, *rows):
    """Start a survey of the items, have one student give each row of stars, and return the survey."""
    room.start_survey(LECTURER, items)
    number = room.lecturer_view(LECTURER).survey.number
    for seat, row in enumerate(rows):
        for item, stars in enumerate(row):
            room.rate(f"student {seat}", number, item, stars)
    return room.lecturer_view(LECTURER).survey
