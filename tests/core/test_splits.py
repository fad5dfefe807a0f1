"""Which ratings are in the test set, and the times that decide it."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from recsys_core import InputError, Ratings, read_ratings, split
from recsys_core.data import Scale
from recsys_core.splits import METHODS, methods
from tests.support import CLASS, ROOT, ratings_of, timed, triples

BY_TIME = [name for name, method in METHODS.items() if method.is_by_time]
DIARY = timed(
    *(("ann", item, 4, time) for item, time in zip("abcde", (50, 10, 40, 20, 30))),
    *(("bob", item, 3, time) for item, time in zip("abc", (5, 45, 6))),
    ("cat", "a", 5, 60),
    ("dan", "b", 2, 1),
)


def hidden(result):
    return [user + " " + item for user, item, _ in triples(result.test)]


@pytest.mark.parametrize("method", METHODS)
def test_every_split_is_a_partition_that_its_seed_repeats(method):
    ratings = replace(CLASS, times=np.arange(len(CLASS)) % 3.0)
    result, again = split(ratings, method), split(ratings, method)
    assert sorted(triples(result.train) + triples(result.test)) == triples(CLASS)
    assert len(result.train) > 0 < len(result.test)
    assert result.train.items == result.test.items == CLASS.items
    assert (result, triples(result.train)) == (again, triples(again.train))
    assert (hidden(result) == hidden(split(ratings, method, seed=1))) == (method == "date")
    assert eval(result.call) == result


def test_the_whole_of_a_split_has_the_training_ratings_first():
    result = split(DIARY, "last")
    assert triples(result.whole) == triples(DIARY)
    assert result.whole.times.tolist() == [10, 40, 20, 30, 5, 6, 60, 1, 50, 45]


def test_the_recipe_for_adding_a_split_works(monkeypatch):
    recipe = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("## Adding a split")[1]
    names = dict(vars(methods))
    exec(re.search(r"```python\n(.*?)```", recipe, re.DOTALL)[1], names)
    key, method = re.search(r'`"(\w+)": (Method\(.*?\)),`', recipe).groups()
    monkeypatch.setitem(METHODS, key, eval(method, names))
    assert split(DIARY, key).test.user_counts.tolist() == [1, 1, 0, 0]


def test_how_many_ratings_each_user_keeps():
    ratings = ratings_of(*(("a", i, 3) for i in range(10)), ("b", 0, 4), ("b", 1, 5), ("c", 0, 1))
    assert split(ratings, "given", given=3).train.user_counts.tolist() == [3, 2, 1]
    assert split(ratings, "share").train.user_counts.tolist() == [8, 1, 1]
    assert "2 users" in split(ratings, "given", given=3).notes[0]
    assert "except 3 " in split(ratings, "given", given=3).explained
    with pytest.raises(InputError, match="Lower the number"):
        split(ratings, "given", given=10)


def test_the_folds_hold_each_rating_out_once():
    piles = [split(CLASS, "fold", fold=fold, folds=4).test for fold in (1, 2, 3, 4)]
    assert sorted(triple for pile in piles for triple in triples(pile)) == triples(CLASS)
    assert np.ptp([pile.user_counts for pile in piles], axis=0).max() == 1


def test_the_splits_by_time_by_hand():
    assert hidden(split(DIARY, "latest", share=0.6)) == ["ann a", "ann c", "bob b"]
    assert hidden(split(DIARY, "last")) == ["ann a", "bob b"]
    cut = split(DIARY, "date", share=0.7)
    assert (cut.name, hidden(cut)) == ("Cut at 40", ["ann a", "bob b", "cat a"])
    assert "1 user had ratings only after the date" in " ".join(cut.notes)


@pytest.mark.parametrize("method", BY_TIME)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6)), min_size=6, max_size=30), st.integers(0, 9))
def test_no_split_by_time_trains_on_a_users_future(method, rows, seed):
    users, times = np.array(rows).T
    ratings = Ratings.of(users, range(len(rows)), [3] * len(rows), Scale())
    try:
        result = split(replace(ratings, times=times.astype(float)), method, seed=seed)
    except InputError:
        assume(False)
    train, test = result.train, result.test
    for user, time in zip(test.user_index, test.times):
        assert (train.times[train.user_index == user] <= time).all()
    if method == "date":
        assert train.times.max() < test.times.min()


@pytest.mark.parametrize("method", BY_TIME)
def test_nor_on_the_sample(sample, method):
    result = split(sample, method)
    pairs = result.test.to_frame(time=True).groupby("user")["time"].min().to_frame("first hidden")
    assert not len(result.train.to_frame(time=True).join(pairs, on="user").query("time > `first hidden`"))
    assert len(result.test) == {"latest": len(split(sample).test), "last": 671, "date": 20_001}[method]


DAYS = ["2024-03-01", "2024-03-02", "2024-03-02", "2024-03-03", "2024-03-03"]
THREE_DAYS = timed(*((user, item, 4, day) for user in "abcd" for item, day in zip("vwxyz", DAYS)))


@pytest.mark.parametrize(("share", "held_out"), [(0.7, "yz"), (0.99, "yz"), (0.3, "wxyz"), (0.01, "wxyz")])
def test_one_date_never_has_a_day_on_both_sides(share, held_out):
    assert hidden(split(THREE_DAYS, "date", share=share)) == [f"{u} {i}" for u in "abcd" for i in held_out]


@pytest.mark.parametrize("ticks", [1, 10**3, 10**9])
@pytest.mark.parametrize(
    "date", ["2024-03-03", "2024-03-02 00:01", pd.Timestamp("2024-03-03"), np.datetime64("2024-03-03")]
)
def test_a_given_date_and_all_after_it_are_held_out(date, ticks):
    ratings = replace(THREE_DAYS, times=THREE_DAYS.times * ticks)
    result = split(ratings, "date", date=date)
    assert hidden(result) == [f"{user} {item}" for user in "abcd" for item in "yz"]
    assert eval(result.call) == result


def test_times_that_are_plain_numbers_are_cut_at_a_number():
    assert hidden(split(DIARY, "date", date=45)) == ["ann a", "bob b", "cat a"]
    with pytest.raises(InputError, match="from 1 to 60"):
        split(DIARY, "date", date="2024-03-03")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"date": "03/02/2024"}, "2022-01-31"),
        ({"date": "2024-03-01"}, "2024-03-01 to 2024-03-03"),
        ({"date": "2025-01-01"}, "2024-03-01 to 2024-03-03"),
        ({"date": "2024-03-02", "share": 0.5}, "share"),
    ],
)
def test_a_date_that_cannot_cut_is_refused(settings, words):
    with pytest.raises(InputError, match=words):
        split(THREE_DAYS, "date", **settings)


def test_equal_times_are_ordered_by_the_seed_and_not_by_the_file():
    ratings = timed(*(("ann", item, 3, 7) for item in "abcd"))
    assert {hidden(split(ratings, "last", seed=seed))[0] for seed in range(30)} == {f"ann {each}" for each in "abcd"}
    assert "the seed chose them" in " ".join(split(ratings, "last").notes)


@pytest.mark.parametrize("method", BY_TIME)
def test_ratings_without_times_are_refused_with_the_way_out(method):
    with pytest.raises(InputError, match=r"no times.*column named time.*random split"):
        split(CLASS, method)
    with pytest.raises(InputError, match=r"no time for 1 rating.*'ann', item 'b'"):
        split(timed(("ann", "a", 3, 1), ("ann", "b", 3, None)), method)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"method": "time"}, "'latest'"),
        ({"share": 80}, "0.99"),
        ({"fold": 0}, "from 1 to 5"),
        ({"seed": -1}, "seed"),
        ({"fold": 2}, 'use the method "fold"'),
    ],
)
def test_a_wrong_setting_is_named(settings, words):
    with pytest.raises(InputError, match=words):
        split(CLASS, **settings)


def test_splits_that_share_a_name_but_hide_different_ratings_differ(sample):
    """They key the jobs, so equal ones would show each other's results."""
    one, other = (split(sample, share=share) for share in (0.796, 0.804))
    assert one.name == other.name == "80/20"
    assert one != other
    assert one.key != other.key


NOON = 1_477_915_200  # on 31 October 2016
DAY = 86_400


@pytest.mark.parametrize(
    ("text", "times"),
    [
        (f"userId,movieId,rating,timestamp\n1,7,4,{NOON}\n1,8,3,5\n", [NOON, 5]),
        (f"1::7::4::{NOON}\n1::8::3::{NOON + 1}\n", [NOON, NOON + 1]),
        ("date,user,item,rating\n2016-10-31 12:00,a,x,4\n2016-11-01T13:00+01:00,a,y,3\n", [NOON, NOON + DAY]),
        ("user;item;rating;time\na;x;4,5;01.11.2016 12:00\na;y;3;02.11.2016 12:00\n", [NOON + DAY, NOON + 2 * DAY]),
        ("user,item,rating,time\na,x,4,11/1/2016 12:00\na,y,3,10/31/2016 12:00\n", [NOON + DAY, NOON]),
        ("user,item,rating,time\na,x,4,1/11/2016 12:00\na,y,3,31/10/2016 12:00\n", [NOON + DAY, NOON]),
        ("user,item,rating,time\na,x,1,3\na,y,3,4\na,x,5,9\n", [4, 9]),
    ],
)
def test_times_are_read_from_files(write, text, times):
    assert read_ratings(write(text)).to_frame(time=True)["time"].tolist() == times


def test_dates_that_could_be_read_two_ways_cost_only_the_splits_by_time(write):
    ratings = read_ratings(write("user,item,rating,time\na,x,4,1/2/2016\na,y,3,2/1/2016\n"))
    assert list(ratings.to_frame(time=True)) == ["user", "item", "rating"]
    with pytest.raises(InputError, match="either the day or the month"):
        split(ratings, "last")


@pytest.mark.parametrize("cells", [("23:50", "00:10"), ("16-10-31", "17-01-02"), ([1], {})])
def test_what_is_no_date_is_left_out_with_a_note(cells):
    ratings = timed(*(("ann", n, 3, cell) for n, cell in enumerate(cells)))
    assert ratings.times is None
    assert "times are left out" in ratings.notes[0]


def test_the_time_column_can_be_named(write):
    path = write("user,item,rating,week\na,x,4,2\na,y,3,1\n")
    assert hidden(split(read_ratings(path, time="week"), "last")) == ["a x"]


def test_a_frame_keeps_its_dates_and_the_sample_its_genres(sample):
    frame = pd.DataFrame({"user": 1, "item": [1], "rating": 4, "timestamp": pd.to_datetime(["2016-10-31 12:00"])})
    ratings = Ratings.from_frame(frame)
    assert (list(ratings.to_frame()), ratings.to_frame(time=True)["time"][0]) == (["user", "item", "rating"], NOON)
    assert sample.genres["1"] == ("Adventure", "Animation", "Children", "Comedy", "Fantasy")


@pytest.mark.parametrize(
    ("rating", "words"),
    [
        (pd.to_datetime(["2016-10-31"]), "2016-10-31.*finite number"),
        (pd.to_timedelta([3], "D"), "3 days.*finite number"),
        (pd.Series([10**400], dtype=object), "finite number"),
        ([1j], "1j.*finite number"),
    ],
)
def test_what_is_no_rating_is_refused(rating, words):
    with pytest.raises(InputError, match=words):
        Ratings.from_frame(pd.DataFrame({"user": ["a"], "item": ["x"], "rating": rating}))
