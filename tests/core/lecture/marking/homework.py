"""A small lecture, and ways to hand it in."""

import io
import zipfile

from recsys_core.lecture import hand_in
from recsys_core.lecture.hand_in import GivenAnswer, HandIn
from recsys_core.lecture.lecture import LectureEntry, Option
from recsys_core.lecture.marking.class_marks import mark
from recsys_core.lecture.marking.collecting import collect
from recsys_core.lecture.own_questions import own_question
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.practice.exercise import Exercise
from recsys_core.reading.files.archive import File

TITLE = "Week 3"
MEAN = Exercise(
    task="Calculate the mean.",
    table={"Rating": ["2", "4"]},
    answers={"Mean": 3},
    mistakes={"You did not divide.": {"Mean": 6}, "You subtracted.": {"Mean": 1}},
)
CHOICE = own_question(LectureEntry(options=(Option("MAE"), Option("RMSE", is_right=True), Option("$x^2$"))))


def lecture(key="3/4"):
    """Return a lecture whose questions have the answers 3, `key` and option 2."""
    entries = (
        PreparedEntry("Mean", "", question=MEAN, question_id="mean"),
        PreparedEntry("Words alone", "Hello"),
        PreparedEntry("Share", "", question=own_question(LectureEntry(answer=key)), question_id="share"),
        PreparedEntry("Choice", "", question=CHOICE, question_id="choice"),
    )
    return PreparedLecture(TITLE, "", entries)


def handed_in(student, name="", title=TITLE, ids=("mean", "share", "choice"), **typed):
    """Return a student's file. Each further keyword is a question's id, with the first and the last answer."""
    work = HandIn(student, title, {key: GivenAnswer(*typed.get(key, ())) for key in ids})
    return File(name or hand_in.file_name(work), hand_in.write(work))


def zipped(*files, name="class.zip", compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as zip_file:
        for file in files:
            zip_file.writestr(file.name, file.data)
    return File(name, data.getvalue())


def marked(*files, key="3/4"):
    return mark(lecture(key), collect(files))
