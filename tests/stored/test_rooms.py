"""A room that an earlier version stored opens whole."""

import sqlite3
from contextlib import closing

from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import ANN, BOB, LECTURER, Clock
from tests.support import ROOT


def stored_room(name, folder):
    """Return the room of a stored example, after two starts. The first start raises the file's version."""
    with closing(sqlite3.connect(folder / "rooms.sqlite")) as database:
        database.executescript((ROOT / "tests/cases/rooms" / name).read_text(encoding="utf-8"))
    for _ in range(2):
        rooms = Rooms(Clock())
        rooms.keep_in(folder, 8501)
        rooms.store.close()
    return rooms.led_by(LECTURER)


def test_a_file_of_version_1_opens_whole(tmp_path):
    room = stored_room("version-1.sql", tmp_path)
    view = room.lecturer_view(LECTURER)

    assert [(poll.caption, poll.answers) for poll in view.polls] == [
        ("First", {1: ("2,24", 2.24)}),
        ("Second", {1: ("5", 5)}),
    ]
    assert [poll.tally.right for poll in view.polls] == [1, 0]  # the RMSE is the root of 5
    assert room.join(ANN).activity.verdict.mistakes
    assert room.join(BOB).activity.late == "7"
    assert (view.proposal.caption, view.proposal.question().value) == ("Third", 0.75)
    assert list(view.survey.stars.items()) == [(2, (1, 2, 0, 0, 0)), (1, (5, 4, 3, 2, 1))]
    assert len(view.survey.results.students["Student 1"].hidden) == 3


def test_a_file_of_version_2_opens_whole(tmp_path):
    room = stored_room("version-2.sql", tmp_path)
    view = room.lecturer_view(LECTURER)
    count, choice = view.polls

    assert (count.caption, count.answers) == ("How many?", {1: ("1000", 1000), 2: ("1001", 1001)})
    assert count.tally.right == 1  # a whole answer must be exact
    assert (choice.question.words, choice.question.explanation) == ("A hit is at rank $r$.", "It is $1/r$.")
    assert [(option.words, option.count, option.is_right) for option in choice.tally.option_counts()] == [
        ("$r$", 0, False),
        ("$1/r$", 1, True),
        ("Neither", 1, False),
    ]
    assert (room.join(ANN).activity.own, room.join(BOB).activity.own) == ("B", "C")
    assert (view.proposal.caption, view.proposal.is_settled, view.proposal.question().value) == ("Next", True, 0.75)
