"""The room's page, on the rooms of this process."""

import json
import re

import pytest

from pages.topics.room import view
from pages.topics.room.hub import ROOMS
from recsys_core import limits
from recsys_core.practice import marking
from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import ANN, BOB, LECTURER, QUESTION, Clock
from tests.driving import act, address, go, noted, opened, parts, press, said, snapshot, table


def entered(badge, **query):
    """Return a visit to the room's page, whose browser has sent this badge."""
    return act(opened("room", query), {"part": "badge", "do": "hello", "badge": badge})


@pytest.fixture
def served():
    """A room that is open on this process's server."""
    room = ROOMS.open(LECTURER)
    yield room
    ROOMS.close(room, LECTURER)


def test_the_lecturers_address_makes_a_student_whose_page_has_no_way_to_lead(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    lecturer = entered(LECTURER)
    assert LECTURER not in json.dumps([snapshot(lecturer), parts(lecturer)])
    student = entered(ANN, **address(lecturer))
    for do in ("next-reveal", "end", "next-start", "close"):
        act(
            student,
            {"part": "badge", "do": "hello", "badge": ""},
            {"part": "steps", "do": "press", "button": do},
            {"part": "leave", "do": "press", "button": do},
        )
    assert [button["label"] for part in parts(student, "buttons") for button in part["buttons"]] == ["Leave"]
    assert not ROOMS.led_by(LECTURER).lecturer_view(LECTURER).activity.is_revealed
    press(lecturer, "Reveal")
    assert "is 2.2361. You did not answer" in str(parts(student.run()))


def test_a_student_who_presses_leave_is_at_the_door_again(served):
    student = press(entered(ANN, code=served.code), "Leave")
    assert "code" not in address(student)
    assert [part["do"] for part in parts(student, "entry")] == ["join"]


def test_an_answer_that_is_the_first_thing_a_new_visit_hears_is_counted(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    woken = opened("room", {"code": served.code})
    answer = {"part": "answer-1", "do": "answer", "badge": ANN, "activity": 1}
    act(woken, {"part": "badge", "do": "hello", "badge": ""}, answer | {"text": "5"})
    assert served.join(ANN).activity.own == "5"
    assert "not a number" in noted(act(woken, answer | {"text": "five"}))


def test_a_lost_code_is_named_and_an_empty_survey_cannot_end(served):
    assert "no room AAA AAA" in noted(entered(ANN, code="AAAAAA"))
    served.start_survey(LECTURER, "a\nb")
    lecturer = press(entered(LECTURER), "Show results")
    assert "Nobody has rated" in noted(lecturer)
    assert "Nobody has rated" in said(press(lecturer, "Train on these ratings").error)


@pytest.mark.parametrize("button", ["Rate films", "Close the room"])
def test_a_question_takes_the_projector_back_from_whatever_was_left_open(served, button):
    lecturer = press(entered(LECTURER, present="1"), button)
    press(go(lecturer, "rmse"), "Ask the room")
    press(go(lecturer, "room"), "Send to the phones")
    assert parts(lecturer, "buttons")[0]["buttons"][0]["label"] == "Reveal"


def test_a_wrong_code_is_named_even_to_someone_who_has_a_room(served):
    assert "no room AAA AAA" in said(entered(LECTURER, code="AAAAAA").warning)


def checking(page, **query):
    """A lecturer who has pressed Ask the room on this lesson."""
    lecturer = act(
        go(opened(page, {"present": "1"} | query), "room"), {"part": "badge", "do": "hello", "badge": LECTURER}
    )
    return go(press(go(lecturer, page), "Ask the room"), "room")


def fill(lecturer, label, text):
    """Types in a box of the form, or chooses the option with this text."""
    part, field = next((p, f) for p in parts(lecturer, "fields") for f in p["fields"] if f["label"].startswith(label))
    option = next((key for key, words in field["options"] if words.startswith(text)), text)
    return act(lecturer, {"part": part["name"], "do": "set", "field": field["name"], "text": option})


def screen(app):
    return json.dumps(parts(app)) + said(app.markdown) + said(app.caption)


def answered(room, text):
    """The sentences on the phone of a student who gave this answer, after the reveal."""
    room.answer(ANN, room.join(ANN).activity.number, text)
    room.reveal(LECTURER)
    return {part["name"]: part["text"] for part in parts(entered(ANN, code=room.code), "sentence")}


def test_the_figure_that_the_lecturer_chose_is_marked_and_stays_hidden_until_opened(served):
    lecturer = checking("ndcg", list="1,2,3", question="What is the DCG?")  # 1 + 2 + 3 / log2(3) = 4.8928
    assert noted(press(lecturer, "Send to the phones"))
    assert served.join(ANN).activity is None
    assert not noted(fill(lecturer, "Number to", "DCG"))
    assert "4.89" not in screen(lecturer)
    assert "4.8928" in screen(press(lecturer, "Show the correct answer"))
    assert "4.89" not in screen(entered(LECTURER))  # a reload
    assert "4.89" not in screen(go(go(lecturer, "ndcg"), "room"))
    assert "4.8928" in screen(press(lecturer, "Show the correct answer"))
    assert "5.63" not in screen(fill(lecturer, "Number to", "Ideal DCG"))
    assert "4.89" not in screen(fill(lecturer, "Number to", "DCG"))
    assert "4.89" not in screen(press(lecturer, "Send to the phones")) + screen(entered(ANN, code=served.code))
    assert "won" in answered(served, "4.89")


def test_a_wrong_answer_to_a_typed_key_is_told_only_the_right_one(served):
    lecturer = checking("rmse", question="What is the largest error?")
    fill(fill(lecturer, "Number to", "Another"), "The correct answer", "2")
    assert "RMSE" not in said(press(lecturer, "Send to the phones").markdown)
    sentences = answered(served, "1.4")  # which would be a common mistake for RMSE
    assert (list(sentences), marking.diagnosis_heading(()) in sentences["lost"]) == (["lost"], False)
    assert "common mistake" not in screen(lecturer.run())


def test_a_question_that_is_not_sent_leaves_the_open_one_its_answers(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    served.answer(ANN, 1, "5")
    press(checking("mae"), "Cancel")
    assert (served.join(ANN).activity.own, served.lecturer_view(LECTURER).proposal) == ("5", None)


def test_the_limit_on_rooms_is_named_only_while_it_holds(served, monkeypatch):
    monkeypatch.setattr(limits, "ROOMS", len(ROOMS))
    served.join(BOB)
    late = press(entered(ANN), "Open a room")
    assert noted(late.run())
    ROOMS.close(served, LECTURER)
    assert not noted(late.run())


def test_too_many_wrong_codes_are_named_only_until_the_minute_is_over(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(view, "ROOMS", Rooms(clock))
    monkeypatch.setattr(limits, "CODE_TRIES", 1)
    student = act(entered(ANN, code="AAAAAA"), {"part": "join-0", "do": "join", "badge": ANN, "text": "BBBBBB"})
    assert "Too many" in noted(student.run())
    clock.now = 61
    assert not noted(student.run())


def test_a_wrong_code_is_forgotten_on_leaving_the_page():
    student = entered(ANN, code="AAAAAA")
    assert noted(student.run())
    assert not noted(go(go(student, "mae"), "room"))


def test_the_class_rates_and_then_the_projector_and_a_phone_show_their_results(served):
    lecturer = press(press(entered(LECTURER), "Rate films"), "Start rating")
    survey_number = served.join(ANN).activity.number
    for badge, stars in ((ANN, [5, 4, 1, 2, 3, 0]), (BOB, [4, 0, 2, 1, 0, 5])):
        for item, given in enumerate(stars):
            served.rate(badge, survey_number, item, given)
    (matrix,) = parts(lecturer.run(), "matrix")
    assert [line["mean"] for line in matrix["lines"][:7]] == ["4.5", "4.0", "1.5", "1.5", "3.0", "5.0", ""]

    assert len(table(press(lecturer, "Show results"), "The class")) == 1 + 3  # the headings, and three models
    phone = entered(ANN, code=served.code)
    assert "Inception (2010)" in table(phone, "From the class")
    assert len(table(phone, "Your test ratings")) == 1 + 3
    assert "at least 5 ratings" in said(entered(BOB, code=served.code).markdown)

    press(press(lecturer, "Close the room"), "Keep it open")
    press(lecturer, "Collect more ratings")
    assert parts(phone.run(), "ballot")


def test_the_numbers_in_each_column_of_the_results_have_the_same_decimals(served):
    served.start_survey(LECTURER, "\n".join("abcdefgh"))
    survey_number = served.join(ANN).activity.number
    # A student who gives every item 5 stars gets whole predictions, and others do not.
    for badge, stars in ((ANN, [5, 5, 5, 5, 5, 5, 0, 0]), (BOB, [4, 1, 2, 1, 3, 5, 2, 4])):
        for item, given in enumerate(stars):
            served.rate(badge, survey_number, item, given)
    lecturer = press(entered(LECTURER), "Show results")
    phone = entered(ANN, code=served.code)

    def decimals(app, name):
        return {len(digits) for digits in re.findall(r"\d\.(\d+)", str(table(app, name)))}

    assert decimals(lecturer, "The class") == decimals(phone, "Your scores") == {4}
    assert decimals(phone, "From the class") == {1}
    _, *rows = table(phone, "Your test ratings").values()
    assert [len(predicted.partition(".")[2]) for predicted, _ in rows] == [2, 2, 2]
