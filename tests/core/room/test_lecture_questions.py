"""A lecture's questions in a room: choices, whole answers, and questions that need no checking."""

import io
from dataclasses import replace

import pandas as pd
import pytest

from recsys_core import InputError, limits
from recsys_core.room.answer_table import answer_table
from recsys_core.room.poll import right_answer
from recsys_core.worked.export import to_csv
from tests.core.room.classroom import ANN, BOB, CHOICE, COUNT, LECTURER, QUESTION, ask_settled


def test_each_students_last_choice_is_counted(room):
    ask_settled(room, CHOICE)
    for student, text in ((ANN, "1"), (ANN, "2"), (BOB, "3"), ("cy", "2"), ("di", "2")):
        room.answer(student, 1, text)
    room.reveal(LECTURER)
    counts = room.join(ANN).activity.tally.option_counts()
    assert [(option.letter, option.count, option.share, option.is_right) for option in counts] == [
        ("A", 0, 0, False),
        ("B", 3, 0.75, True),
        ("C", 1, 0.25, False),
    ]
    assert [room.join(student).activity.verdict.is_right for student in (ANN, BOB)] == [True, False]


@pytest.mark.parametrize("text", ["", "0", "4", "-1", "1.5", "2.001", "B"])
def test_an_answer_that_is_no_option_is_refused_and_the_earlier_one_stays(room, text):
    ask_settled(room, CHOICE)
    room.answer(ANN, 1, "1")
    with pytest.raises(InputError):
        room.answer(ANN, 1, text)
    assert room.join(ANN).activity.own == "A"


def test_a_choice_that_was_counted_is_not_refused_when_it_is_sent_again_after_the_question(room):
    room.ask(LECTURER, CHOICE)
    room.answer(ANN, 1, "2")
    room.ask(LECTURER, COUNT)
    room.answer(ANN, 1, "2")
    with pytest.raises(InputError):
        room.answer(ANN, 1, "3")


def test_the_right_answer_is_a_letter_a_whole_number_or_four_decimals():
    assert [right_answer(question) for question in (CHOICE, COUNT, QUESTION)] == ["B", "12", "2.2361"]


def test_the_question_that_is_still_open_keeps_its_answers(room):
    ask_settled(room, CHOICE, "Title")
    room.answer(ANN, 1, "1")
    ask_settled(room, CHOICE, "Title")
    assert (room.join(ANN).activity.own, room.lecturer_view(LECTURER).proposal) == ("A", None)


@pytest.mark.parametrize(
    ("other", "title"),
    [
        (CHOICE, "Another title"),
        (replace(CHOICE, words="Other words"), "Title"),
        (replace(CHOICE, options=("x", "y", "z")), "Title"),
    ],
)
def test_another_question_with_the_same_key_waits_until_the_lecturer_sends_it(room, other, title):
    ask_settled(room, CHOICE, "Title")
    room.answer(ANN, 1, "1")
    ask_settled(room, other, title)
    assert room.join(ANN).activity.own == "A"

    room.send(LECTURER, room.lecturer_view(LECTURER).proposal.number)
    earlier, present = room.lecturer_view(LECTURER).polls
    assert (earlier.answers, present.answers) == ({1: ("A", 1)}, {})
    assert (present.question, present.caption) == (other, title)


def test_a_settled_question_replaces_at_once_one_that_is_unanswered_or_revealed(room):
    ask_settled(room, QUESTION)
    ask_settled(room, CHOICE)
    room.answer(ANN, 2, "1")
    room.reveal(LECTURER)
    ask_settled(room, COUNT)
    assert [poll.question for poll in room.lecturer_view(LECTURER).polls] == [CHOICE, COUNT]


def test_past_the_limit_on_questions_a_settled_one_is_held_and_sending_it_is_refused(room, monkeypatch):
    monkeypatch.setattr(limits, "ROOM_QUESTIONS", 1)
    ask_settled(room, CHOICE)
    room.answer(ANN, 1, "1")
    room.reveal(LECTURER)
    ask_settled(room, COUNT)
    with pytest.raises(InputError, match="1"):
        room.send(LECTURER, room.lecturer_view(LECTURER).proposal.number)


def test_the_download_has_the_question_and_the_options_as_plain_text_without_notes(room):
    room.ask(LECTURER, CHOICE, "Ranks")
    room.answer(ANN, 1, "1")
    room.answer(BOB, 1, "3")
    room.ask(LECTURER, COUNT, "How many?")
    room.answer(ANN, 2, "-12")
    table = pd.read_csv(io.BytesIO(to_csv(answer_table(room.lecturer_view(LECTURER).polls))), dtype=str)
    question = "Ranks / Which is the reciprocal rank of a hit at rank $r$?"
    assert table[["text", "correct_answer", "answer"]].to_numpy().tolist() == [
        [question, r"$\frac{1}{r}$", "$r^2$"],
        [question, r"$\frac{1}{r}$", "'=None of <b>"],  # a spreadsheet would run it without the quote
        ["How many?", "12.0", "-12.0"],
    ]
