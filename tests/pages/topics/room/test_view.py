"""The lecturer's page, on the rooms of this process."""

import json
import re

import pytest

from pages.topics.room.hub import ROOMS
from recsys_core import limits
from recsys_core.practice import marking
from tests.core.room.classroom import ANN, BOB, LECTURER, QUESTION
from tests.driving import act, address, go, noted, opened, parts, press, said, snapshot, table
from tests.pages.topics.room.phones import DirectPhone


def entered(badge, **query):
    """Return a visit to the room's page, whose browser has sent this badge."""
    return act(opened("room", query), {"part": "badge", "do": "hello", "badge": badge})


def test_the_lecturers_address_gives_another_browser_no_way_to_lead(served):
    served.ask(LECTURER, QUESTION, page="rmse")
    lecturer = entered(LECTURER)
    assert LECTURER not in json.dumps([snapshot(lecturer), parts(lecturer)])
    other = entered(ANN, code=served.code, **address(lecturer))
    for do in ("next-reveal", "end", "next-start", "close"):
        act(other, {"part": "open", "do": "press", "button": do}, {"part": "steps", "do": "press", "button": do})
    assert [button["label"] for part in parts(other, "buttons") for button in part["buttons"]] == ["Open a room"]
    assert not served.lecturer_view(LECTURER).activity.is_revealed
    press(lecturer, "Reveal")
    assert served.lecturer_view(LECTURER).activity.is_revealed


def test_an_empty_survey_cannot_end(served):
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
    return DirectPhone(ANN, room.code).sentences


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
    assert "4.89" not in screen(press(lecturer, "Send to the phones")) + str(DirectPhone(ANN, served.code).reply)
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


def test_the_class_rates_and_then_the_projector_and_a_phone_show_their_results(served):
    lecturer = press(press(entered(LECTURER), "Rate films"), "Start rating")
    survey_number = served.join(ANN).activity.number
    for badge, stars in ((ANN, [5, 4, 1, 2, 3, 0]), (BOB, [4, 0, 2, 1, 0, 5])):
        for item, given in enumerate(stars):
            served.rate(badge, survey_number, item, given)
    (matrix,) = parts(lecturer.run(), "matrix")
    assert [line["mean"] for line in matrix["lines"][:7]] == ["4.5", "4.0", "1.5", "1.5", "3.0", "5.0", ""]

    assert len(table(press(lecturer, "Show results"), "The class")) == 1 + 3  # the headings, and three models
    phone = DirectPhone(ANN, served.code)
    assert "Inception (2010)" in dict(phone.parts["from-class"]["rows"])
    assert len(phone.parts["test-ratings"]["rows"]) == 3
    assert "5" in DirectPhone(BOB, served.code).parts["too-few"]["text"]

    press(press(lecturer, "Close the room"), "Keep it open")
    press(lecturer, "Collect more ratings")
    assert phone.say().parts[f"rate-{survey_number}"]["type"] == "ballot"


def test_the_numbers_in_each_column_of_the_results_have_the_same_decimals(served):
    served.start_survey(LECTURER, "\n".join("abcdefgh"))
    survey_number = served.join(ANN).activity.number
    # A student who gives every item 5 stars gets whole predictions, and others do not.
    for badge, stars in ((ANN, [5, 5, 5, 5, 5, 5, 0, 0]), (BOB, [4, 1, 2, 1, 3, 5, 2, 4])):
        for item, given in enumerate(stars):
            served.rate(badge, survey_number, item, given)
    lecturer = press(entered(LECTURER), "Show results")
    phone = DirectPhone(ANN, served.code).parts

    def decimals(cells):
        return {len(digits) for digits in re.findall(r"\d\.(\d+)", str(cells))}

    assert decimals(table(lecturer, "The class")) == decimals(phone["scores"]) == {4}
    assert decimals(phone["from-class"]) == {1}
    assert decimals([predicted for _, predicted, _ in phone["test-ratings"]["rows"]]) == {2}


def test_a_question_with_answers_is_not_ended_unrevealed_without_a_warning(served):
    served.start_survey(LECTURER, "a\nb")
    served.ask(LECTURER, QUESTION, page="rmse")

    def buttons():
        return [button["do"] for button in parts(entered(LECTURER), "buttons")[0]["buttons"]]

    assert "ratings" in buttons()
    assert not checking("mae").warning
    served.answer(ANN, 2, "5")
    assert checking("mae").warning
    served.withdraw(LECTURER)
    assert "ratings" not in buttons()
