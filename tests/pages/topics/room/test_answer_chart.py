"""The chart of a room's answers."""

import re

import pytest

from pages.topics.room import answer_chart
from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import LECTURER, answered


@pytest.mark.parametrize(
    ("answers", "far"),
    [((), 0), (("2.24",), 0), (("2.24", "5", "5", "-1"), 0), (("2", "2.5", "999999"), 1), (("9999",), 1)],
)
def test_the_histogram_has_every_answer_in_its_place_or_says_that_it_is_far_off(answers, far):
    room = Rooms().open(LECTURER)
    drawn = answer_chart.part(answered(room, *answers)).data
    low, high, bars = drawn["axis"]["low"], drawn["axis"]["high"], drawn["bars"]
    assert low < 5**0.5 < high
    assert 10 <= len(bars) <= 30
    places = [int((float(each) - low) / (high - low) * len(bars)) for each in answers[: len(answers) - far]]
    assert [sum(count for _, count in bar) for bar in bars] == [places.count(place) for place in range(len(bars))]
    assert re.findall(r"\d+", drawn["far"]) == ([str(far)] if far else [])
    assert sum(count for _, count, _ in drawn["groups"]) == len(answers)


@pytest.mark.parametrize("answers", [("2.24",), ("1", "3"), ("2.24", "5", "-1")])
def test_the_ticks_of_the_histogram_have_the_same_decimals(answers):
    axis = answer_chart.part(answered(Rooms().open(LECTURER), *answers)).data["axis"]
    assert [float(label) for label in axis["labels"]] == axis["ticks"]
    assert len({len(label.partition(".")[2]) for label in axis["labels"]}) == 1
