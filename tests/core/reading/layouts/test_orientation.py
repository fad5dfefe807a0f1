"""Whether the rows of a matrix are users or items."""

from recsys_core import read_ratings
from tests.support import triples


def test_an_empty_column_of_names_leaves_the_users_in_rows_whatever_its_heading(write):
    ratings = read_ratings(write("Name (film),a,b,c\n,5,3,\n,2,,4\n"))
    assert triples(ratings) == [("User 1", "a", 5), ("User 1", "b", 3), ("User 2", "a", 2), ("User 2", "c", 4)]
