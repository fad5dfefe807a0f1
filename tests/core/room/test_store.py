"""Rooms in their file: what a restart keeps, what closing erases, and what happens without a file."""

import os
import sqlite3
import stat
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from recsys_core import InputError, limits
from recsys_core.messages import finish
from recsys_core.practice.offers import Offer
from recsys_core.practice.questions import make_question
from recsys_core.room import results, store
from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import ANN, BOB, CHOICE, COUNT, LECTURER, QUESTION, answered, ask_settled, rated

PORT = 8501
LONG_ENOUGH = limits.ROOM_HOURS * 3600 + 1
OTHER_QUESTION = make_question("Mean", 3, "Calculate the mean.", {"Rating": ("2", "4")})


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def start(folder, clock):
    """Return a function that starts a server's rooms from the file. Earlier ones are left unclosed, as by a crash."""
    started = []

    def start(port=PORT):
        started.append(Rooms(clock))
        started[-1].keep_in(folder, port)
        return started[-1]

    yield start
    for rooms in started:
        rooms.store.close()


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.iterdir())


def test_an_open_question_goes_on_with_its_seats_answers_marking_and_solution(start):
    room = start().open(LECTURER)
    room.ask(LECTURER, QUESTION, "Our question", "rmse")
    room.answer(BOB, 1, "1")
    room.answer(ANN, 1, "5")
    room.answer(BOB, 1, "2,24")

    again = start().led_by(LECTURER)
    assert (again.code, again.join(ANN).number, again.join("new").number) == (room.code, 2, 3)
    again.ask(LECTURER, QUESTION, "Our question", "rmse")  # the same question, so the answers stay
    again.reveal(LECTURER)
    ann, bob = again.join(ANN).activity, again.join(BOB).activity
    assert (ann.own, ann.caption, ann.verdict.is_right, bob.verdict.is_right) == ("5", "Our question", False, True)
    assert ann.verdict.mistakes == tuple(QUESTION.diagnose({"RMSE": 5})) != ()
    (before,), (after,) = QUESTION.solution(), ann.tally.question.solution()
    assert [step.latex for step in after.steps] == [step.latex for step in before.steps]


def test_a_reveal_a_late_answer_and_earlier_questions_are_kept_and_numbers_are_not_used_twice(start):
    room = start().open(LECTURER)
    room.ask(LECTURER, OTHER_QUESTION)
    room.answer(ANN, 1, "3")
    room.ask(LECTURER, replace(OTHER_QUESTION, task="Nobody answers this."))
    room.ask(LECTURER, QUESTION)
    room.reveal(LECTURER)
    room.answer(ANN, 3, "7")

    again = start().led_by(LECTURER)
    earlier, present = again.lecturer_view(LECTURER).polls
    assert (earlier.answers, present.answers, present.is_revealed) == ({1: ("3", 3)}, {}, True)
    assert again.join(ANN).activity.late == "7"
    again.start_survey(LECTURER, "a\nb")
    assert again.join(ANN).activity.number == 4


def test_ratings_keep_their_order_and_results_and_a_new_survey_erases_them(start, folder, sample):
    room = start().open(LECTURER)
    room.join("student 2")
    survey = rated(room, "\n".join("abcdef"), [5, 4, 1, 2, 3, 0], [4, 0, 2, 1, 0, 5], [1, 2, 3, 4, 5, 5])
    room.rate("student 0", 1, 0, 2)
    room.ask(LECTURER, QUESTION)  # which hides the survey

    again = start().led_by(LECTURER)
    again.back_to_survey(LECTURER)
    again.set_survey_open(LECTURER, False)
    survey = again.lecturer_view(LECTURER).survey
    assert list(survey.stars.items()) == [(2, (2, 4, 1, 2, 3, 0)), (3, (4, 0, 2, 1, 0, 5)), (1, (1, 2, 3, 4, 5, 5))]
    again.publish(LECTURER, survey, finish(results.work_out(survey.ratings(), sample)))

    last = start().led_by(LECTURER)
    assert last.join("student 0") == again.join("student 0")
    assert len(last.join("student 0").activity.result.hidden) == 3
    last.start_survey(LECTURER, "x\ny")
    assert start().led_by(LECTURER).lecturer_view(LECTURER).survey.stars == {}


def test_a_question_that_is_being_checked_can_still_be_sent(start):
    room = start().open(LECTURER)
    room.propose(LECTURER, Offer(QUESTION, {"Mean": lambda: OTHER_QUESTION}), page="rmse")
    number = room.lecturer_view(LECTURER).proposal.number
    room.amend(LECTURER, number, caption="Our words", chosen="Mean")

    again = start().led_by(LECTURER)
    assert again.join(ANN).activity is None
    again.send(LECTURER, number)
    poll = again.lecturer_view(LECTURER).activity
    assert (poll.caption, poll.question.answers) == ("Our words", {"Mean": 3})


def test_a_lectures_questions_are_kept_whole_with_a_corrected_explanation_and_a_settled_proposal(start):
    room = start().open(LECTURER)
    ask_settled(room, CHOICE, "First")
    room.answer(ANN, 1, "3")
    corrected = replace(CHOICE, explanation="Better words.")
    ask_settled(room, corrected, "First")
    ask_settled(room, COUNT, "Second")

    before, after = room.lecturer_view(LECTURER), start().led_by(LECTURER).lecturer_view(LECTURER)
    assert (after.activity, after.activity.question) == (before.activity, corrected)
    assert (after.proposal.is_settled, after.proposal.question()) == (True, COUNT)


@pytest.mark.parametrize("ending", ["closed", "expired", "expired while the server was off", "of another copy"])
def test_an_ended_room_leaves_nothing_in_the_folder(start, folder, clock, ending):
    rooms = start()
    room = rooms.open(LECTURER)
    rated(room, "Private film\nb", [5, 4])
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 2, "1.23456789")
    traces = [b"Private film", b"1.23456789", room.code.encode()]
    assert all(trace in on_disk(folder) for trace in traces)

    if ending == "closed":
        rooms.close(room, LECTURER)
        with pytest.raises(InputError, match="ended"):
            room.answer(ANN, 2, "1.23456789")
    else:
        clock.now += LONG_ENOUGH
        if ending == "expired":
            rooms.sweep()
        else:
            start(PORT + (ending == "of another copy"))
    assert not any(trace in on_disk(folder) for trace in traces)
    assert (len(start()), rooms.store.problem) == (0, "")


def test_a_students_action_keeps_the_room_open_across_a_restart(start, clock):
    room = start().open(LECTURER)
    room.start_survey(LECTURER, "a\nb")
    room.join(ANN)
    clock.now += LONG_ENOUGH - 2
    room.rate(ANN, 1, 0, 5)
    clock.now += LONG_ENOUGH - 2
    assert len(start()) == 1


def test_two_copies_share_the_file_and_each_has_its_own_rooms(start):
    first, second = start(1).open(LECTURER), start(2).open(BOB)
    assert (start(1).led_by(LECTURER).code, start(1).led_by(BOB)) == (first.code, None)
    assert start(2).led_by(BOB).code == second.code
    assert start(3).store.other_ports == [1, 2]


@pytest.mark.skipif(os.name != "posix", reason="Windows has other permissions")
def test_the_files_are_private_and_hold_no_badge(start, folder):
    start().open(LECTURER).join(ANN)
    assert {stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()} == {0o600}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert LECTURER.encode() not in on_disk(folder) and ANN.encode() not in on_disk(folder)


@pytest.mark.parametrize("fault", ["no folder", "not a database", "later version"])
def test_rooms_work_without_a_usable_file_and_leave_it_alone(start, folder, fault):
    path = folder / store.FILE_NAME
    if fault == "no folder":
        path = folder
    else:
        folder.mkdir()
    if fault == "later version":
        sqlite3.connect(path).execute(f"PRAGMA user_version = {store.VERSION + 1}").connection.close()
    else:
        path.write_text("Something else entirely, and long enough to be no empty database.")
    before = path.read_bytes()

    rooms = start()
    assert rooms.open(LECTURER).join(ANN).number == 1
    assert rooms.store.problem
    assert path.read_bytes() == before


def test_a_disk_that_fills_up_is_reported_and_the_room_carries_on(start, monkeypatch):
    start().store.close()
    monkeypatch.setattr(store, "SETTINGS", store.SETTINGS + "PRAGMA max_page_count = 1;")  # so the file cannot grow
    rooms = start()
    room = rooms.open(LECTURER)
    assert rooms.store.problem == ""
    room.ask(LECTURER, replace(QUESTION, task="long " * 5000))
    room.answer(ANN, 1, "5")
    assert "full" in rooms.store.problem
    assert room.join(ANN).activity.own == "5"


@contextmanager
def locked(folder):
    """Another program holds the file, so that nothing can be written to it."""
    with closing(sqlite3.connect(folder / store.FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("then", ["an answer", "the sweep"])
def test_a_passing_fault_leaves_no_gap_and_no_warning(start, folder, monkeypatch, then):
    monkeypatch.setattr(store, "SETTINGS", store.SETTINGS + "PRAGMA busy_timeout = 0;")
    rooms = start()
    room, ended = rooms.open(LECTURER), rooms.open(BOB)
    rated(room, "a\nb", [5, 4], [1, 2])
    with locked(folder):
        answered(room, "1", "2")
        room.answer(ANN, 2, "3")
        room.ask(LECTURER, OTHER_QUESTION)
        room.answer(ANN, 3, "4")
        rooms.close(ended, BOB)
    assert rooms.store.problem

    if then == "an answer":
        room.answer(BOB, 3, "5")
    else:
        rooms.sweep()
        assert (rooms.store.problem, start().led_by(BOB)) == ("", None)
    before, after = room.lecturer_view(LECTURER), start().led_by(LECTURER).lecturer_view(LECTURER)
    assert [(poll.answers, poll.late) for poll in after.polls] == [(poll.answers, poll.late) for poll in before.polls]
    assert (after.survey, after.members, len(after.polls)) == (before.survey, before.members, 2)
