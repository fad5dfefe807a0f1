"""The room's page, on the rooms of this process."""

import json

import pytest

from pages.topics.room.hub import ROOMS
from tests.driving import act, go, noted, opened, parts, press, said
from tests.test_room import ANN, LECTURER, QUESTION


def entered(badge, **query):
    return act(opened("room", query), {"part": "badge", "do": "hello", "row": badge})


@pytest.fixture
def served():
    yield (room := ROOMS.open(LECTURER))
    ROOMS.close(room, LECTURER)


def test_the_lecturers_address_makes_a_student_whose_page_has_no_way_to_lead(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    lecturer = entered(LECTURER)
    assert LECTURER not in json.dumps([dict(lecturer.query_params), parts(lecturer)])
    student = entered(ANN, **dict(lecturer.query_params))
    for do in ("next-reveal", "end", "next-start", "close"):
        act(student, {"part": "badge", "do": "hello"}, {"part": "steps", "do": do}, {"part": "leave", "do": do})
    assert [button["label"] for part in parts(student, "buttons") for button in part["buttons"]] == ["Leave"]
    assert not ROOMS.led_by(LECTURER).stage(LECTURER).activity.is_revealed
    press(lecturer, "Reveal")
    assert "RMSE is 2.2361. You did not answer" in str(parts(student.run()))


def test_an_answer_that_is_the_first_thing_a_new_visit_hears_is_counted(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    woken = opened("room", {"code": served.code})
    answer = {"part": "answer-1", "do": "answer", "row": ANN, "column": 1}
    act(woken, {"part": "badge", "do": ""}, answer | {"text": "5"})
    assert served.join(ANN).activity.own == "5"
    assert "not a number" in noted(act(woken, answer | {"text": "five"}))


def test_a_lost_code_is_named_and_an_empty_survey_cannot_end(served):
    assert "no room AAA AAA" in noted(entered(ANN, code="AAAAAA"))
    served.start_survey(LECTURER, "a\nb")
    lecturer = press(entered(LECTURER), "Show results")
    assert "Nobody has rated" in noted(lecturer)
    assert "Nobody has rated" in said(press(lecturer, "Train on these").error)


@pytest.mark.parametrize("aside", ["Rate films", "Close the room"])
def test_a_question_takes_the_projector_back_from_whatever_was_left_open(served, aside):
    lecturer = press(entered(LECTURER, present="1"), aside)
    press(go(lecturer, "rmse"), "Ask the room")
    assert parts(go(lecturer, "room"), "buttons")[0]["buttons"][0]["label"] == "Reveal"


def test_a_wrong_code_is_named_even_to_someone_who_has_a_room(served):
    assert "no room AAA AAA" in said(entered(LECTURER, code="AAAAAA").warning)
