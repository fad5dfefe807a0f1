"""A server's rooms, with a clock that the test moves, and one open room."""

import pytest

from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import LECTURER, Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def rooms(clock):
    return Rooms(clock)


@pytest.fixture
def room(rooms):
    return rooms.open(LECTURER)
