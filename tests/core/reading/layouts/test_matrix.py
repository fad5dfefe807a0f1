"""Matrices: which way they lie, and which of their rows and columns hold ratings."""

import random

import pandas as pd
import pytest

from recsys_core import read_ratings
from tests.core.reading.support import FILMS, MATRIX, PEOPLE, STARS, both, choices, with_first_answers
from tests.saving import FORMS


@pytest.mark.parametrize(
    ("users", "items"),
    [
        ([f"Student {n}" for n in range(6)], FILMS),
        ([f"u{n}" for n in range(6)], FILMS),
        (PEOPLE, [f"Item {letter}" for letter in "ABCDE"]),
        (["7", "31", "4", "88", "15", "62"], [f"{film} (1999)" for film in FILMS]),
        (PEOPLE, ["The Thing", *FILMS[1:]]),
    ],
)
def test_names_that_say_what_they_are_settle_which_way_a_matrix_lies(write, users, items):
    upright = pd.DataFrame(STARS, users, items, dtype=float)
    for source in (*both(write, upright), upright.T, write(upright.T.to_csv(), "turned.csv")):
        ratings = read_ratings(source)
        assert (set(ratings.users), set(ratings.items)) == (set(users), set(items))


def test_a_corner_that_contradicts_the_names_is_asked_about(write):
    turned = MATRIX.set_axis([f"User {n}" for n in range(6)]).T.rename_axis("User")
    assert choices(write(turned.to_csv())) == [{"layout": "items-in-rows"}, {"layout": "users-in-rows"}]


@pytest.mark.parametrize("corner", ["Movie/User", "Film \\ Person", "Name of film", "Restaurant", "Course"])
def test_a_corner_that_names_the_rows_as_items_is_never_passed_over(write, corner):
    turned = MATRIX.set_axis([f"Place {name}" for name in "VWXYZ"], axis=1).T.rename_axis(corner)
    assert set(with_first_answers(write(turned.to_csv())).users) == set(PEOPLE)


@pytest.mark.parametrize("titles", [FILMS, ["Ulysses", "Emma", "The Waves", *(f"Vol {n}" for n in "ABCDEFG")]])
def test_rows_that_only_seem_to_be_titles_are_asked_about(titles):
    stars = [[random.Random(title + name).randint(1, 5) for name in PEOPLE] for title in titles]
    turned = pd.DataFrame(stars, titles, PEOPLE).rename_axis("").reset_index()
    assert choices(turned) == [{"layout": "items-in-rows"}, {"layout": "users-in-rows"}]


def test_people_who_share_their_names_with_films_are_still_users(write):
    text = ",Alien,Dune,Up,Heat\nLucy,5,3,4,1\nPaul,1,2,5,5\nCarrie,3,4,4,2\n"
    assert read_ratings(write(text)).users == ["Lucy", "Paul", "Carrie"]


@pytest.mark.parametrize("corner", ["", "Critic"])
def test_a_newspaper_and_a_person_with_the_initials_sd_are_users(write, corner):
    text = f"{corner},Alien,Heat,Up\nThe Guardian,4,5,3\nSD,3,,4\nEmpire,5,4,2\nNME,2,3,\n"
    assert read_ratings(write(text)).users == ["The Guardian", "SD", "Empire", "NME"]


def test_one_film_on_a_wider_scale_is_not_dropped_unasked():
    frame = MATRIX.assign(Up=[8, 9, 4, 7, 5, 3])
    assert choices(frame) == [{"ignore": ["Up"]}, {"ignore": []}]


def test_a_forms_export_with_no_names(write):
    ratings = read_ratings(write(FORMS))
    assert (ratings.users, ratings.items) == (["User 1", "User 2"], ["Alien", "Dune", "Up"])
    assert "'Name' is empty" in " ".join(ratings.notes)
    assert read_ratings(write(FORMS), ignore=["ID", "Dune"]).items == ["Alien", "Up"]


def test_a_question_on_a_wider_scale_is_no_film(write):
    text = "Name,Films a week,A,B,C\n" + "".join(f"P{n},{n % 8},{n % 5 + 1},4,{5 - n % 3}\n" for n in range(16))
    assert read_ratings(write(text)).items == ["A", "B", "C"]


def test_short_rows_of_small_numbers_are_a_matrix(write):
    assert len(read_ratings(write("5,3,4,1,2\n4,2,5,3\n1,1,2\n3,4,5,2,2"))) == 17
