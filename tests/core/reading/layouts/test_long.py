"""Tables with a row for each rating or a list for each user: which column holds what."""

import random

import pandas as pd
import pytest

from recsys_core import read_ratings
from tests.core.reading.support import FILMS, choices
from tests.support import triples


def test_a_shuffled_index_without_a_header_is_not_the_user(write):
    ratings = read_ratings(write("".join(f"{n * 37 % 101},{n % 3},{n},4\n" for n in range(60))))
    assert ratings.users == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("heading", "rows"),
    [
        ("u,i,r", [("1", "1193", 5), ("2", "661", 3), ("3", "914", 3), ("4", "3408", 4)]),
        ("user,item,rating", [("# 1", "movie:10", 4), ("2", "movie:20", 5), ("3", "[REC]", 3)]),
        ("user,item,votes", [("1", "a", 150), ("1", "b", 400), ("2", "a", 320)]),
    ],
    ids=["one rating each", "ids like lists", "a value like a fact"],
)
def test_a_long_table_is_not_taken_for_another_layout(write, heading, rows):
    assert triples(read_ratings(write("\n".join([heading, *(",".join(map(str, row)) for row in rows)])))) == rows


def test_a_form_with_a_box_to_tick_for_each_film(write):
    path = write("Timestamp,Name,Which have you seen?\n1/2/26,Ann,Alien;The Matrix\n1/3/26,Bob,Up;Alien\n")
    assert read_ratings(path, likes=True).items == ["Alien", "The Matrix", "Up"]


def test_long_ids_that_repeat_are_no_times(write):
    rows = [(str(151_603_712 + n // 5), f"Game {n % 7}", n % 9 + 0.5) for n in range(15)]
    assert triples(read_ratings(write("".join(f"{u},{i},play,{hours},0\n" for u, i, hours in rows)))) == sorted(rows)


def test_play_counts_without_headings_are_the_third_column(write):
    rows = [(str(2 + n // 10), str(50 + n), 9_000 // (n % 10 + 1) ** 2) for n in range(20)]
    assert triples(read_ratings(write("".join(f"{u}\t{i}\t{count}\n" for u, i, count in rows)))) == sorted(rows)


@pytest.mark.parametrize("second", ["4.5", "Q0", "0", "3", "x", "{}"])
def test_the_second_field_of_qrels_is_ignored(write, second):
    qrels = write(f"1 {second} doc7 2\n1 {second} doc8 0\n2 {second} doc7 1\n".format(1, 2, 2))
    assert triples(read_ratings(qrels)) == [("1", "doc7", 2), ("1", "doc8", 0), ("2", "doc7", 1)]


def test_a_column_that_could_hold_the_items_as_well_is_asked_about():
    meals = {user: random.Random(user).sample(FILMS, 4) for user in "abc"}
    rows = [(user, f"{user}@example.org", f"day {n}", dish, 4) for user in meals for n, dish in enumerate(meals[user])]
    frame = pd.DataFrame(rows, columns=["user", "email", "visit", "dish", "rating"])
    assert choices(frame) == [{"item": "visit"}, {"item": "dish"}]


@pytest.mark.parametrize(
    "text",
    [
        "restaurant,diner,rating\nRoma,Ann,4\nRoma,Bob,5\nOslo,Ann,2\nOslo,Bob,1\n",
        "Alien (1979),Ann,4\nAlien (1979),Bob,5\nUp (2009),Ann,2\nUp (2009),Bob,1\n",
    ],
)
def test_items_may_come_before_users_in_a_long_table(write, text):
    assert read_ratings(write(text)).users == ["Ann", "Bob"]


def test_ranks_are_not_taken_for_stars(write):
    assert choices(write("user,item,rank\na,x,1\na,y,2\nb,x,2\nb,y,1\n")) == [{"rating": "rank"}]
