"""For you: a list for a visitor's own ratings, judged by genres that the model never sees."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from recsys_core import Ratings, read_ratings
from recsys_core.data import Scale
from recsys_core.recommenders import EASE
from recsys_core.recommenders.newcomer import best_liked, leanings, suggest, unlike_dislikes
from tests.support import CARTOONS, HORROR, MATRIX, ROOT

WESTERNS = "1201", "1266", "1209", "2951", "3681"

SURVEY = read_ratings(ROOT / "pages/topics/data/examples/survey.csv")
SCIENCE_FICTION = {"Alien", "Blade Runner", "Dune", "The Matrix", "Arrival"}


@pytest.fixture(scope="module")
def model(sample):
    return EASE().fit(sample)


@pytest.fixture(scope="module")
def lists(sample, model):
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
        assert {sample.items[reason.item] for reason in each.reasons} <= set(likes)


def test_a_dislike_pushes_its_kind_down_and_is_never_a_reason(sample, lists):
    likes = (*HORROR[:2], CARTOONS[0])
    before, (after, pushed) = lists(likes)[0], lists(likes, CARTOONS[1:])
    assert count(sample, after, "Children") == 0 < count(sample, before, "Children")
    assert count(sample, after, "Horror") >= 6
    assert count(sample, pushed, "Children", "Animation") >= 4
    assert {sample.items[reason.item] for each in after for reason in each.reasons} <= set(likes)


def test_dislikes_alone_lift_nothing(sample, lists):
    lifted, pushed = lists(dislikes=CARTOONS)
    assert lifted == []
    assert count(sample, pushed, "Children", "Animation") >= 4


def test_on_the_small_matrix_a_like_leads_to_its_own_camp():
    lifted, _ = suggest(EASE().fit(MATRIX), MATRIX, {MATRIX.items.index("Alien"): 5})
    assert set(np.take(MATRIX.items, [each.item for each in lifted[:3]])) == {"Avatar", "Dune", "Arrival"}


def given_to(ratings, items, rating):
    return dict.fromkeys(ratings.indices("item", items).tolist(), rating)


def names(ratings, found):
    return {ratings.items[each.item] for each in found}


def test_in_the_survey_alien_leads_to_the_other_science_fiction():
    lifted, _ = suggest(EASE().fit(SURVEY), SURVEY, given_to(SURVEY, ["Alien"], 5))
    assert names(SURVEY, lifted) == SCIENCE_FICTION - {"Alien"}
    (reason,) = next(each.reasons for each in lifted if SURVEY.items[each.item] == "Dune")
    assert (reason.fans, reason.mean) == (4, (4 + 5 + 4 + 4) / 4)


@pytest.mark.parametrize("data", ["survey", "matrix", "sample"])
def test_every_reason_is_true_of_the_ratings(data, sample, model):
    ratings = {"survey": SURVEY, "matrix": MATRIX, "sample": sample}[data]
    model = model if data == "sample" else EASE().fit(ratings)
    rng, checked = np.random.default_rng(0), 0

    @cache
    def ratings_by_user(item):
        is_of_item = ratings.item_index == item
        return pd.Series(ratings.values[is_of_item], ratings.user_index[is_of_item])

    known = np.argsort(-ratings.item_counts)[:500]
    for size in (1, 2, 3, 4) * 5:
        given = {int(item): float(rng.choice([1, 2, 4, 5, 5])) for item in rng.choice(known, size, replace=False)}
        for found, is_like in zip(suggest(model, ratings, given), (True, False)):
            for each in found:
                for reason in each.reasons:
                    cause, suggested = ratings_by_user(reason.item), ratings_by_user(each.item)
                    by_fans = suggested[suggested.index.isin(cause.index[cause >= 4])]
                    assert (given[reason.item] > 3) == is_like
                    assert (reason.fans, reason.mean) == (len(by_fans), pytest.approx(by_fans.mean()))
                    assert by_fans.mean() >= max(3.5, suggested.mean() - 1e-9)
                    checked += 1
    assert checked > 30


@pytest.mark.parametrize(
    ("dislikes", "genres"),
    [
        (CARTOONS, ("Children", "Animation")),
        (HORROR, ("Horror",)),
        (("858", "296", "318", "1213", "2959"), ("Crime",)),  # whose relatives are the best-liked films of all
    ],
)
def test_five_dislikes_give_well_liked_films_that_are_unlike_them(sample, model, dislikes, genres):
    found = unlike_dislikes(model, sample, given_to(sample, dislikes, 1))
    means = sample.to_frame().groupby("item", observed=True)["rating"].mean()
    assert len(found) == 10
    assert count(sample, found, *genres) == 0
    assert min(means[item] for item in names(sample, found)) > means.mean()


def test_in_the_survey_disliking_science_fiction_gives_the_romances():
    found = unlike_dislikes(EASE().fit(SURVEY), SURVEY, given_to(SURVEY, SCIENCE_FICTION, 1))
    assert names(SURVEY, found) == set(SURVEY.items) - SCIENCE_FICTION


def test_where_every_film_is_like_a_dislike_none_is_called_unlike():
    given = given_to(MATRIX, ["Alien", "Avatar", "Dune", "Arrival", "Amélie"], 1)
    assert unlike_dislikes(EASE().fit(MATRIX), MATRIX, given) == []
    found = {MATRIX.items[each.item]: each.mean for each in best_liked(MATRIX, given)}
    assert found == pytest.approx({"Titanic": 27 / 7, "Casablanca": 25 / 6, "Carol": 25 / 6})


@pytest.mark.parametrize(
    ("scale", "values", "wanted"),
    [
        (Scale(), [1, 3, 4.5], [-2, 0, 1.5]),
        (Scale(1, 5), [1, 3, 4.5], [-2, 0, 1.5]),
        (Scale(0, 10), [2, 6, 9], [-2, 0, 1.5]),
        (Scale(0, 900, relevant_from=1), [0, 1, 40], [-1, 1, 1]),
    ],
)
def test_a_like_is_a_like_on_any_scale(scale, values, wanted):
    assert leanings(np.array(values), scale).tolist() == wanted


def test_a_few_plays_are_a_like_and_not_a_dislike():
    liked = MATRIX.subset(MATRIX.values >= 4)
    plays = replace(liked, scale=Scale(0, 100, relevant_from=1))
    lifted, pushed = suggest(EASE().fit(plays), plays, given_to(plays, ["Alien"], 10))
    assert (names(plays, lifted), pushed) == ({"Avatar", "Dune", "Arrival"}, [])


def test_on_three_stars_a_film_with_mostly_top_ratings_is_well_liked():
    frame = pd.DataFrame({"user": list("abcd") * 2, "item": ["x"] * 4 + ["y"] * 4, "rating": [3, 3, 2, 2, 1, 1, 2, 3]})
    ratings = Ratings.from_frame(frame, scale=(0, 3), threshold=3)
    assert [(each.item, each.mean) for each in best_liked(ratings, {1: 3})] == [(0, 2.5)]
