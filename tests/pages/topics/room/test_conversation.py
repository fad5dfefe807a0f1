"""What a phone can do and what it is told, on the rooms of this process."""

import json
import re
from dataclasses import replace

from tests.core.room.classroom import ANN, BOB, LECTURER, QUESTION, rated
from tests.pages.topics.room.phones import DirectPhone
from tests.support import AWKWARD

ANSWER = {"do": "answer", "part": "answer-1", "activity": 1}


def test_no_action_from_a_phone_leads_the_room_and_its_badge_cannot_change(served):
    served.ask(LECTURER, QUESTION)
    phone = DirectPhone(ANN, served.code)
    phone.badge = LECTURER
    moves = served.lecturer_view(LECTURER).moves
    phone.act(do="hello", badge=LECTURER)
    for button in ("next-reveal", "end", "close"):
        phone.act(do="press", part="steps", button=button)
    phone.act(**ANSWER, text="5")
    assert (served.lecturer_view(LECTURER).moves, served.join(ANN).activity.own) == (moves, "5")


def test_the_lecturers_browser_takes_no_seat_and_a_wrong_code_gets_no_board(served):
    assert DirectPhone(LECTURER, served.code).reply == {"isLecturer": True}
    assert list(DirectPhone(ANN, "AAAAAA").reply) == ["refusal"]
    assert served.is_empty


def test_a_phone_is_sent_nothing_of_the_result_or_of_others_until_the_reveal(served):
    served.ask(LECTURER, QUESTION)
    DirectPhone(BOB, served.code).act(**ANSWER, text="3.456")
    phone = DirectPhone(ANN, served.code).act(**ANSWER, text="5")
    secrets = rf"2\.23|3\.456|square root\.|msqrt|{ANN}|{BOB}|{LECTURER}"
    assert not re.search(secrets, json.dumps(phone.reply))
    served.reveal(LECTURER)
    assert set(re.findall(secrets, json.dumps(phone.say().reply))) == {"2.23", "square root.", "msqrt"}


def test_a_phone_is_sent_only_its_own_ratings(served):
    rated(served, "a\nb", [5, 4])
    phone = DirectPhone(ANN, served.code).act(do="rate", activity=1, item=1, stars=2)
    assert phone.parts["rate-1"]["items"] == [["a", 0], ["b", 2]]


def test_typed_text_is_sent_as_text_and_never_inside_a_formula(served):
    for words in AWKWARD:
        served.ask(LECTURER, QUESTION, caption=words)
        task = DirectPhone(ANN, served.code).parts["task"]
        assert task["lead"] == words
        assert not any(words in formula for formula in task["formulas"])


def test_an_answer_after_the_reveal_is_named_as_late_also_after_a_reload(served):
    served.ask(LECTURER, QUESTION)
    ann, bob = DirectPhone(ANN, served.code), DirectPhone(BOB, served.code).act(**ANSWER, text="2.24")
    served.reveal(LECTURER)
    without_an_answer = ann.say().sentences["right"]
    for phone in (ann, bob):
        assert "7.5" in phone.act(**ANSWER, text="7.5").sentences["late"]
    reloaded = DirectPhone(ANN, served.code).sentences
    assert "7.5" in reloaded["late"] and reloaded["right"] != without_an_answer
    assert "won" in bob.sentences
    assert len(served.lecturer_view(LECTURER).activity.answers) == 1


def test_an_old_connection_cannot_undo_what_a_new_one_has_delivered(served):
    served.ask(LECTURER, QUESTION)
    old, new = DirectPhone(ANN, served.code), DirectPhone(ANN, served.code)
    new.sender = old.sender
    first, second = ANSWER | {"n": 1, "text": "1"}, ANSWER | {"n": 2, "text": "2"}
    new.say(first, second)
    old.say(first)
    assert served.join(ANN).activity.own == "2"


def test_a_problem_stays_until_the_next_action_or_until_the_room_moves_on(served):
    served.ask(LECTURER, QUESTION)
    phone = DirectPhone(ANN, served.code).act(**ANSWER, text="five")
    DirectPhone(BOB, served.code).act(**ANSWER, text="1")  # which changes the count on Ann's screen
    assert "five" in phone.say().problem
    assert not phone.act(**ANSWER, text="5").problem
    phone.act(**ANSWER, text="six")
    served.reveal(LECTURER)
    assert not phone.say().problem


def test_a_refusal_whose_reply_was_lost_is_told_on_the_next_connection(served):
    served.ask(LECTURER, QUESTION)
    old, new = DirectPhone(ANN, served.code), DirectPhone(ANN, served.code)
    new.sender = old.sender
    served.start_survey(LECTURER, "a\nb")
    assert old.act(**ANSWER, text="5").problem == new.act(**ANSWER, text="5").problem != ""


def test_a_question_that_replaces_an_open_one_is_announced_until_the_student_answers(served):
    served.ask(LECTURER, QUESTION)
    phone = DirectPhone(ANN, served.code)
    served.ask(LECTURER, replace(QUESTION, task="Another task."))
    assert phone.say().reply["board"]["ack"]["remark"]
    assert not phone.act(do="answer", activity=2, text="5").reply["board"]["ack"]["remark"]
