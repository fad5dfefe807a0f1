"""Rows and columns of a matrix that hold means or totals, and not ratings."""

import pandas as pd
import pytest

from recsys_core import read_ratings
from tests.core.reading.support import MATRIX, RIGHT, both, choices, with_first_answers
from tests.support import triples

SUMMARIES = {
    "mean": lambda frame: frame.mean().round(2),
    "sum": lambda frame: frame.sum(),
    "count": lambda frame: frame.count(),
    "spread": lambda frame: frame.std(),
    "squares": lambda frame: (frame**2).sum(),
}


@pytest.mark.parametrize("summary", SUMMARIES.values(), ids=SUMMARIES)
def test_a_summary_under_any_name_is_never_taken_for_ratings(write, summary):
    with_row = pd.concat([MATRIX, summary(MATRIX).to_frame("Mittel").T])
    with_column = MATRIX.assign(Moyenne=summary(MATRIX.T))
    with_both = with_row.assign(Moyenne=summary(MATRIX.T))
    for frame in (with_row, with_column, with_both):
        for source in both(write, frame):
            assert triples(with_first_answers(source)) == RIGHT


def test_a_summary_that_the_owner_calls_ratings_is_kept():
    frame = pd.concat([MATRIX, MATRIX.mean().to_frame("Gus").T])
    assert "Gus" in read_ratings(frame, **choices(frame)[1]).users


@pytest.mark.parametrize("name", ["Row mean", "avg_per_user", "Total ratings", "FilmAverage"])
def test_a_summary_that_says_what_it_is_needs_no_question(name):
    assert triples(read_ratings(MATRIX.assign(**{name: MATRIX.mean(axis=1)}))) == RIGHT


@pytest.mark.parametrize("place", [0, 3, 6])
@pytest.mark.parametrize(
    ("name", "values"), [("Class average", MATRIX.mean().round()), ("Max", MATRIX.max()), ("n_rated", MATRIX.count())]
)
def test_a_summary_is_asked_about_wherever_it_stands(write, place, name, values):
    frame = pd.concat([MATRIX[:place], values.to_frame(name).T, MATRIX[place:]])
    assert triples(with_first_answers(write(frame.to_csv()))) == RIGHT


@pytest.mark.parametrize("title", ["Mean Girls", "Total Recall", "Average Joe"])
def test_a_film_is_no_summary(title):
    assert title in read_ratings(MATRIX.rename(columns={"Her": title})).items


def test_a_person_called_max_is_a_user(write):
    assert "Max" in read_ratings(write(MATRIX.rename({"Cy": "Max"}).to_csv())).users
