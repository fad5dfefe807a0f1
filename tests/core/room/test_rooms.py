"""A server's rooms: their codes, their limits, and their end."""

import gc
import weakref

import pytest

from recsys_core import InputError, limits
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
    closed = rooms.open(BOB)
    rooms.close(closed, BOB)
    for typed, words in (
        ("AAAAAA", "no room AAA AAA.*restarted"),
        ("12", "not a room code"),
        (closed.code, "been closed"),
    ):
        with pytest.raises(InputError, match=words):
            rooms.find(typed, ANN)
    clock.now = limits.ROOM_HOURS * 3600 + 1
    with pytest.raises(InputError, match="expired"):
        rooms.find(room.code, ANN)


def test_a_room_lasts_from_the_lecturers_last_move_and_is_then_freed(rooms, clock):
    held = weakref.ref(rooms.open(LECTURER))
    clock.now = 3600
    held().ask(LECTURER, QUESTION)
    clock.now += limits.ROOM_HOURS * 3600
    held().answer(ANN, 1, "1")
    assert rooms.sweep() == 0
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
