"""What the projector and a phone are sent of a lecture's question."""

import json
from dataclasses import replace

import pytest

from pages.kit.session import visit
from pages.kit.steps.presenter import QuestionForRoom
from pages.topics.room.hub import ROOMS
from pages.topics.room.visitor import RoomVisitor, leads_a_room
from recsys_core.practice.offers import Offer
from tests.core.room.classroom import ANN, BOB, CHOICE, COUNT, LECTURER, QUESTION
from tests.driving import act, go, opened, parts, press
from tests.pages.topics.room.phones import DirectPhone


def asking(question, title="A title", badge=LECTURER):
    """Return the visit of a lecturer who has come to the room's page with a settled question."""
    lecturer = opened("room", {"present": "1"})
    memories = lecturer.session_state["visit"].memories
    memories[QuestionForRoom, ""] = QuestionForRoom(Offer(question), title, "rmse", is_settled=True)
    return act(lecturer, {"part": "badge", "do": "hello", "badge": badge})


def on_projector(lecturer):
    """Return all that the projector is sent of the room."""
    elements = [element.proto.body for kind in ("markdown", "caption", "html") for element in lecturer.get(kind)]
    keys = [block.proto.id for block in lecturer.get("flex_container")]
    return json.dumps([elements, keys, parts(lecturer)], ensure_ascii=False)


def on_phone(room):
    return json.dumps(DirectPhone(ANN, room.code).parts)


def buttons(lecturer):
    return [button["do"] for button in parts(lecturer, "buttons")[0]["buttons"]]


def test_a_settled_question_opens_a_room_and_reaches_the_phones_at_once():
    lecturer = asking(CHOICE, badge=BOB)
    room = ROOMS.led_by(BOB)
    try:
        assert room.join(ANN).activity.options == CHOICE.options
        assert buttons(lecturer)[0] == "next-reveal"
        assert buttons(press(lecturer, "Reveal"))[0] == "next-back"
        go(press(go(lecturer, "rmse"), "Ask the room"), "room")  # a lesson's question is still checked first
        assert not room.lecturer_view(BOB).proposal.is_settled
    finally:
        ROOMS.close(room, BOB)


def test_answers_that_were_never_revealed_bring_a_warning_and_no_form(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    served.answer(ANN, 1, "5")
    lecturer = asking(CHOICE)
    assert lecturer.warning and not parts(lecturer, "fields")
    assert served.join(ANN).activity.own == "5"
    assert "frac{1}{r}" in on_projector(lecturer)
    assert "Private" not in on_projector(lecturer) and "Reciprocal means" not in on_projector(lecturer)
    press(lecturer, "Send to the phones")
    assert served.join(ANN).activity.options == CHOICE.options


@pytest.mark.parametrize(("question", "other_key"), [(CHOICE, 3), (COUNT, 0.75), (replace(COUNT, words="Add."), 7)])
def test_what_is_sent_before_the_reveal_does_not_depend_on_the_key_or_the_explanation(question, other_key):
    twin = replace(question, answers={question.asked: other_key}, is_whole=other_key % 1 == 0, explanation="Other.")
    before, after = [], []
    for asked in (question, twin):
        lecturer = asking(asked)
        room = ROOMS.led_by(LECTURER)
        room.answer(ANN, 1, "2")

        def sent(lecturer=lecturer, room=room):
            projector = on_projector(lecturer.run()).replace(f"{room.code[:3]} {room.code[3:]}", "")
            return projector, on_phone(room)

        before.append(sent())
        room.reveal(LECTURER)
        after.append(sent())
        ROOMS.close(room, LECTURER)
    assert before[0] == before[1]
    assert all("Other" in screen for screen in after[1])
    assert "Private" not in str(before + after)


def test_a_phone_gets_a_bar_for_each_option_with_the_right_one_and_its_own_marked(served):
    served.ask(LECTURER, CHOICE)
    served.answer(BOB, 1, "2")
    phone = DirectPhone(ANN, served.code).act(do="answer", activity=1, text="3")
    assert phone.parts["answer-1"]["chosen"] == "C"
    assert phone.parts["answer-1"]["options"][2] == ["C", "=<em>None</em> of &lt;b&gt;"]
    served.reveal(LECTURER)
    votes = phone.say().parts["votes"]
    assert [(option["share"], option["isRight"]) for option in votes["options"]] == [
        (0, False),
        (0.5, True),
        (0.5, False),
    ]
    assert (votes["chosen"], list(phone.sentences)) == ("C", ["lost"])
    assert "<msqrt>" in phone.parts["explanation"]["html"]


def test_a_choice_that_nobody_answered_can_be_revealed(served):
    lecturer = press(asking(CHOICE), "Reveal")
    assert on_projector(lecturer).count("width: 0.0%") == len(CHOICE.options)
    assert "room-option-2-right" in on_projector(lecturer)


def test_a_question_on_a_table_has_the_lecturers_words_above_its_task(served):
    lecturer = asking(replace(QUESTION, words="Mind the *signs*. <!-- Private -->"))
    phone = DirectPhone(ANN, served.code).parts
    assert (phone["task"]["html"], len(phone["given"]["rows"])) == ("<p>Mind the <em>signs</em>.</p>", 2)
    projector = on_projector(lecturer)
    assert projector.index("A title") < projector.index("signs") < projector.index("Calculate")
    assert "Private" not in projector


@pytest.mark.parametrize(("badge", "expected"), [(LECTURER, True), (ANN, False), ("", False)])
def test_only_the_visit_that_has_the_lecturers_badge_leads_a_room(served, monkeypatch, badge, expected):
    monkeypatch.setattr(visit, "memory", lambda kind: RoomVisitor(badge))
    assert leads_a_room() is expected
