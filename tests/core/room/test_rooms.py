"""A server's rooms: their codes, their limits, and their end."""

import gc
import weakref

import pytest

from recsys_core import InputError, limits
from recsys_core.practice.offers import Offer
from tests.core.room.classroom import ANN, BOB, LECTURER, QUESTION


def test_two_rooms_stay_apart(rooms, room):
    other = rooms.open(BOB)
    assert (rooms.open(LECTURER), len(rooms)) == (room, 2)
    room.ask(LECTURER, QUESTION)
    other.ask(BOB, QUESTION)
    room.answer(ANN, 1, "3")
    room.reveal(LECTURER)
    seen = other.join(ANN).activity
    assert (seen.own, seen.count, seen.tally) == ("", 0, None)
    with pytest.raises(InputError, match="Only the lecturer"):
        other.reveal(LECTURER)
    rooms.close(room, LECTURER)
    assert rooms.find(other.code, ANN) is other


def test_a_code_may_be_typed_loosely_and_each_way_to_fail_has_its_sentence(rooms, room, clock):
    assert rooms.find(f" {room.code[:3].lower()}-{room.code[3:]} ", ANN) is room
    wide_letters = "".join(chr(ord(letter) + 0xFEE0) for letter in room.code)
    assert rooms.find(wide_letters, ANN) is room
    closed = rooms.open(BOB)
    rooms.close(closed, BOB)
    for typed, words in (
        ("AAAAAA", "no room AAA AAA"),
        ("12", "not a room code"),
        (closed.code, "been closed"),
    ):
        with pytest.raises(InputError, match=words):
            rooms.find(typed, ANN)
    clock.now = limits.ROOM_HOURS * 3600 + 1
    with pytest.raises(InputError, match="expired"):
        rooms.find(room.code, ANN)


def test_a_room_lasts_from_anyones_last_action_and_is_then_freed(rooms, clock):
    held = weakref.ref(rooms.open(LECTURER))
    for action in (
        lambda: held().start_survey(LECTURER, "a\nb"),
        lambda: held().join(ANN),
        lambda: held().rate(ANN, 1, 0, 5),
        lambda: held().ask(LECTURER, QUESTION),
        lambda: held().answer(ANN, 2, "1"),
    ):
        action()
        clock.now += limits.ROOM_HOURS * 3600
        assert rooms.sweep() == 0
    held().join(ANN)  # a phone that was left open and only looks does not keep the room
    clock.now += 1
    assert rooms.sweep() == 1
    gc.collect()
    assert held() is None


def test_the_number_of_rooms_is_bounded_and_empty_ones_make_way(rooms):
    used, spare, *others = (rooms.open(str(n)) for n in range(limits.ROOMS))
    used.join(ANN)
    others.append(rooms.open(BOB))
    assert (len(rooms), rooms.led_by("0"), rooms.led_by("1")) == (limits.ROOMS, used, None)
    with pytest.raises(InputError, match="expired"):
        rooms.find(spare.code, ANN)
    for each in others:
        each.join(ANN)
    with pytest.raises(InputError, match="limit of 40"):
        rooms.open(LECTURER)


def test_tries_are_bounded_for_a_browser_and_for_an_address_but_members_still_get_in(rooms, room, clock):
    def wrong(badge, address):
        with pytest.raises(InputError, match="no room"):
            rooms.find("AAAAAA", badge, address)

    room.join(BOB)
    for _ in range(limits.CODE_TRIES):
        wrong(ANN, "home")
    for n in range(limits.CODE_TRIES_AN_ADDRESS):
        wrong(str(n), "campus")
    for badge, address in ((ANN, "elsewhere"), ("new", "campus")):
        with pytest.raises(InputError, match="Too many"):
            rooms.find(room.code, badge, address)
    assert rooms.find(room.code, BOB, "campus") is rooms.find(room.code, "new", "home") is room
    clock.now = 61
    assert rooms.find(room.code, ANN, "campus") is room


def test_listeners_hear_only_of_what_changes_the_students_screens(rooms, room):
    heard = []
    rooms.listeners.append(heard.append)
    room.propose(LECTURER, Offer(QUESTION))
    room.join(ANN)
    assert heard == []
    room.ask(LECTURER, QUESTION)
    room.answer(ANN, 1, "5")
    room.reveal(LECTURER)
    rooms.close(room, LECTURER)
    assert heard == [room.code] * 3
