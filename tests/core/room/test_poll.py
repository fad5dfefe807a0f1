"""Answers to a question: which count, and how they are grouped and drawn."""

from dataclasses import replace

import pytest

from recsys_core import InputError
from recsys_core.metrics import METRICS
from recsys_core.practice.on_metrics.questions import question_on_lists
from tests.core.room.classroom import ANN, LECTURER, LISTING, QUESTION, answered


def test_a_second_answer_replaces_the_first_and_a_bad_or_late_one_does_not(room):
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "5")
    room.answer(ANN, 1, " 2,24")
    for text, words in (("two", "not a number"), (" ", "Type a number")):
        with pytest.raises(InputError, match=words):
            room.answer(ANN, 1, text)
    room.reveal(LECTURER)
    with pytest.raises(InputError, match="revealed"):
        room.answer(ANN, 1, "5")
    seen = room.join(ANN).activity
    assert (seen.own, seen.count, seen.verdict.is_right) == ("2,24", 1, True)
    room.ask(LECTURER, QUESTION)
    with pytest.raises(InputError, match="ended"):
        room.answer(ANN, 1, "5")
    assert room.join(ANN).activity.count == 0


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
