import pytest

from pages.topics.room.hub import ROOMS
from tests.core.room.classroom import LECTURER


@pytest.fixture
def served():
    """A room that is open on this process's server."""
    room = ROOMS.open(LECTURER)
    yield room
    ROOMS.close(room, LECTURER)
