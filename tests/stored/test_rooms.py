"""A room that an earlier version stored opens whole."""

import sqlite3
from contextlib import closing

from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import ANN, BOB, LECTURER, Clock
from tests.support import ROOT


def test_a_file_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as database:
        database.executescript((ROOT / "tests/cases/rooms/version-1.sql").read_text(encoding="utf-8"))
    rooms = Rooms(Clock())
    rooms.keep_in(tmp_path, 8501)
    rooms.store.close()
    room = rooms.led_by(LECTURER)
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
