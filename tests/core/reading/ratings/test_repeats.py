"""What counts when a user has rated an item more than once."""

import pandas as pd
import pytest

from recsys_core import Ratings, read_ratings
from tests.core.reading.support import choices
from tests.support import triples


def test_the_latest_of_a_repeated_pair_counts_wherever_it_stands():
    rows = [("a", "x", 1, 20), ("a", "x", 5, 30), ("a", "x", 3, 10), ("b", "x", 4, 5)]
    for order in range(4):
        frame = pd.DataFrame(rows[order:] + rows[:order], columns=["user", "item", "rating", "time"])
        assert sorted(Ratings.from_frame(frame).to_frame(time=True).itertuples(False, None)) == [rows[1], rows[3]]


@pytest.mark.parametrize("heading", ["rating", "plays"])
def test_many_repeats_without_times_are_asked_about(heading):
    frame = pd.DataFrame({"user": list("aaabb"), "item": "x", heading: [1, 5, 3, 4, 2]})
    by_answer = [[value for *_, value in triples(read_ratings(frame, **each))] for each in choices(frame)]
    assert by_answer == [[3, 2], [1, 4], [3, 3], [9, 6]]


def test_a_log_with_a_row_for_each_play_can_be_counted(write):
    path = write("user,song\na,x\na,x\na,y\nb,x\na,x\n")
    counts = read_ratings(path, **choices(path)[1])
    assert (triples(counts), counts.scale.threshold) == ([("a", "x", 3), ("a", "y", 1), ("b", "x", 1)], 1)
