"""For you: a list for a visitor's own ratings, judged by genres that the model never sees."""

import numpy as np
import pytest

from pages.topics.train.for_you import CARTOONS, HORROR
from recsys_core.recommenders import EASE
from recsys_core.recommenders.newcomer import suggest
from tests.support import MATRIX

WESTERNS = "1201", "1266", "1209", "2951", "3681"


@pytest.fixture(scope="module")
def lists(sample):
    model = EASE().fit(sample)

    def lists(likes=(), dislikes=()):
        stars = dict.fromkeys(likes, 5.0) | dict.fromkeys(dislikes, 1.0)
        return suggest(model, sample, dict(zip(sample.indices("item", stars).tolist(), stars.values())))

    return lists


def count(sample, found, *genres):
    return sum(bool(set(genres) & set(sample.genres[sample.items[each.item]])) for each in found)


@pytest.mark.parametrize(
    ("likes", "genres", "least"),
    [(CARTOONS, ("Children", "Animation"), 7), (HORROR, ("Horror",), 9), (WESTERNS, ("Western",), 4)],
)
def test_five_films_of_a_kind_give_more_of_it(sample, lists, likes, genres, least):
    lifted, pushed = lists(likes)
    assert (len(lifted), pushed) == (10, [])
    assert count(sample, lifted, *genres) >= least
    for each in lifted:
        assert sample.items[each.item] not in likes
        assert {sample.items[reason] for reason in each.reasons} <= set(likes)


def test_a_dislike_pushes_its_kind_down_and_is_never_a_reason(sample, lists):
    likes = (*HORROR[:2], CARTOONS[0])
    before, (after, pushed) = lists(likes)[0], lists(likes, CARTOONS[1:])
    assert count(sample, after, "Children") == 0 < count(sample, before, "Children")
    assert count(sample, after, "Horror") >= 6
    assert count(sample, pushed, "Children", "Animation") >= 4
    assert {sample.items[reason] for each in after for reason in each.reasons} <= set(likes)


def test_dislikes_alone_recommend_nothing(sample, lists):
    lifted, pushed = lists(dislikes=CARTOONS)
    assert lifted == []
    assert count(sample, pushed, "Children", "Animation") >= 4


def test_on_the_small_matrix_a_like_leads_to_its_own_camp():
    lifted, _ = suggest(EASE().fit(MATRIX), MATRIX, {MATRIX.items.index("Alien"): 5})
    assert set(np.take(MATRIX.items, [each.item for each in lifted[:3]])) == {"Avatar", "Dune", "Arrival"}
