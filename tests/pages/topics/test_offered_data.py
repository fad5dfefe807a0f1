"""The data that pages offer suits the core, and is what the core's own tests make their claims about."""

import pytest

from pages.topics.room.page import DEFAULT_FILMS
from pages.topics.train.tabs import for_you
from recsys_core.messages import finish
from recsys_core.room import results
from recsys_core.room.rooms import Rooms
from tests.core.room.classroom import LECTURER, rated
from tests.support import CARTOONS, HORROR


def test_the_core_is_tested_on_the_films_that_training_offers():
    assert (for_you.CARTOONS, for_you.HORROR) == (CARTOONS, HORROR)


@pytest.mark.parametrize("rows", [[(5,)], [(5,) * 12], [(3,) * 12, (3,) * 5]])
def test_the_smallest_classes_and_our_dozen(sample, rows):
    room = Rooms().open(LECTURER)
    assert set(DEFAULT_FILMS.splitlines()) <= set(sample.by_title)
    found = finish(results.work_out(rated(room, DEFAULT_FILMS, *rows).ratings(), sample))
    mine = found.students["Student 1"]
    assert all(1 <= row.predicted <= 5 for row in mine.hidden)
    assert len(mine.movielens_suggestions) == (5 if rows[0][0] == 5 else 0)
    assert not set(mine.movielens_suggestions) & set(DEFAULT_FILMS.splitlines()[: len(rows[0])])
