"""A small matrix of ratings, and ways to answer the reader's questions, for the tests of reading."""

import pandas as pd
import pytest

from recsys_core import InputError, read_ratings

PEOPLE = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]
FILMS = ["Alien", "Dune", "Up", "Heat", "Her"]
STARS = [[5, 3, 4, 1, 2], [4, 4, None, 2, 1], [1, 2, 5, 5, None], [3, None, 4, 4, 5], [2, 5, 1, 3, 3], [5, 1, 2, 4, 4]]
MATRIX = pd.DataFrame(STARS, PEOPLE, FILMS, dtype=float)
RIGHT = sorted((user, item, value) for (user, item), value in MATRIX.stack().dropna().items())


def choices(source, **switches):
    """Return the switches of each answer to the question that the reader must ask."""
    with pytest.raises(InputError) as asked:
        read_ratings(source, **switches)
    return [choice.switches for choice in asked.value.problem.question.choices]


def with_first_answers(source, **switches):
    """Return the ratings that come of giving the first answer to every question."""
    try:
        return read_ratings(source, **switches)
    except InputError as asked:
        return with_first_answers(source, **switches, **asked.problem.question.choices[0].switches)


def both(write, frame):
    """Return the frame, and the path of its CSV file."""
    return frame, write(frame.to_csv())
