"""A question that the lecturer checks before it is sent."""

import pytest

from recsys_core import InputError
from recsys_core.practice import offers
from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import ANN, LECTURER, QUESTION


def proposed(caption=""):
    room = Rooms().open(LECTURER)
    room.propose(LECTURER, offers.Offer(QUESTION), caption)
    return room, room.lecturer_view(LECTURER).proposal.number


def test_own_words_are_not_sent_until_a_figure_is_chosen():
    room, number = proposed()
    room.amend(LECTURER, number, caption="What is the mean square?")
    with pytest.raises(InputError):
        room.send(LECTURER, number)
    assert room.join(ANN).activity is None
    room.amend(LECTURER, number, chosen="typed", key="5")
    room.send(LECTURER, number)
    room.answer(ANN, room.join(ANN).activity.number, "5")
    room.send(LECTURER, number)  # a double click
    room.reveal(LECTURER)
    assert room.join(ANN).activity.verdict.is_right


def test_a_typed_key_needs_a_question():
    room, number = proposed()
    room.amend(LECTURER, number, chosen="typed", key="5")
    with pytest.raises(InputError):
        room.send(LECTURER, number)


def test_only_the_lecturer_and_only_the_latest_proposal_can_be_changed_or_sent():
    room, number = proposed()
    for move in (room.send, room.amend):
        with pytest.raises(InputError):
            move(ANN, number)
    room.propose(LECTURER, offers.Offer(QUESTION), "Later")
    room.amend(LECTURER, number, caption="Earlier")
    room.send(LECTURER, number)
    assert (room.lecturer_view(LECTURER).proposal.caption, room.lecturer_view(LECTURER).activity) == ("Later", None)
