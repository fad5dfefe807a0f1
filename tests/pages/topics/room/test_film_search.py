"""The search with which a lecturer adds films to the list that the class rates."""

from pages.topics.room.hub import ROOMS
from tests.core.room.classroom import LECTURER
from tests.driving import act, choose, opened, press


def matches(app):
    return [button.label for button in app.button if (button.key or "").startswith("found-title-")]


def test_a_film_is_found_without_its_accent_and_is_added_only_once(sample):
    room = ROOMS.open(LECTURER)
    try:
        app = act(opened("room", {}), {"part": "badge", "do": "hello", "badge": LECTURER})
        choose(press(app, "Rate films"), "Add a film", "professional, leon")
        (label,) = matches(app)
        added = press(app, label).text_area[0].value.splitlines()[-1]
        assert added.startswith("Léon")
        assert added in sample.by_title
        assert matches(choose(app, "Add a film", "professional, leon")) == []
    finally:
        ROOMS.close(room, LECTURER)
