"""Answers to a question: which count, and how they are grouped and drawn."""

from dataclasses import replace

import pytest

from recsys_core import InputError, limits
from recsys_core.metrics import METRICS
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.room.answer_table import answer_table
from tests.core.room.classroom import ANN, LECTURER, LISTING, QUESTION, answered


def test_a_second_answer_replaces_the_first_and_a_bad_or_late_one_does_not(room):
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "5")
    room.answer(ANN, 1, " 2,24")
    for text, words in (("two", "not a number"), (" ", "Type a number")):
        with pytest.raises(InputError, match=words):
            room.answer(ANN, 1, text)
    room.reveal(LECTURER)
    room.answer(ANN, 1, "5")
    seen = room.join(ANN).activity
    assert (seen.own, seen.late, seen.count, seen.verdict.is_right) == ("2,24", "5", 1, True)
    room.ask(LECTURER, QUESTION)
    with pytest.raises(InputError, match="ended"):
        room.answer(ANN, 1, "5")
    assert room.join(ANN).activity.count == 0


def test_a_counted_answer_or_rating_that_is_sent_again_is_not_called_late(room):
    room.start_survey(LECTURER, "a\nb")
    room.rate(ANN, 1, 0, 4)
    room.set_survey_open(LECTURER, False)
    room.rate(ANN, 1, 0, 4)
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 2, "5")
    room.reveal(LECTURER)
    room.answer(ANN, 2, "5")
    assert room.join(ANN).activity.late == ""
    room.back_to_survey(LECTURER)
    room.answer(ANN, 2, "5")


def test_the_table_of_answers_has_every_counted_answer_of_every_question(room):
    answered(room, "2.24", "5")
    answered(room)
    answered(room, "1/2")
    room.answer(ANN, 3, "9")  # too late
    table = answer_table(room.lecturer_view(LECTURER).polls)
    assert table[["question", "student", "typed", "answer", "is_correct"]].to_numpy().tolist() == [
        [1, "Student 1", "2.24", 2.24, True],
        [1, "Student 2", "5", 5, False],
        [2, "Student 1", "1/2", 0.5, False],
    ]
    assert list(table["correct_answer"]) == pytest.approx([5**0.5] * 3)
    assert [bool(mistakes) for mistakes in table["mistakes"]] == [False, True, False]


def test_a_room_keeps_a_limited_number_of_questions(room, monkeypatch):
    monkeypatch.setattr(limits, "ROOM_QUESTIONS", 2)
    answered(room, "1")
    answered(room)
    answered(room, "2")
    with pytest.raises(InputError, match="limit of 2"):
        room.ask(LECTURER, QUESTION)
    assert len(room.lecturer_view(LECTURER).polls) == 2


def test_asking_the_open_question_again_keeps_its_answers_and_another_starts_afresh(room):
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "5")
    room.ask(LECTURER, replace(QUESTION), "Once more")
    assert (room.join(ANN).activity.own, room.join(ANN).activity.caption) == ("5", "Once more")
    room.ask(LECTURER, question_on_lists(METRICS["mae"], {"": LISTING}, [METRICS["mae"].work(LISTING)]))
    assert room.join(ANN).activity.own == ""


def test_wrong_answers_are_grouped_by_their_mistake(room):
    tally = answered(room, "5", "2.24", "10/2", "1.58", "9", "5.0", "2.22")
    assert (tally.right, tally.unexplained) == (1, 1)
    assert tally.mistakes() == {
        "left out the square root": 3,
        "took the square root before dividing by n": 1,
        "may have rounded too early": 1,
    }
