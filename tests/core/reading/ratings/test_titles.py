"""Titles and genres, from a file of their own or from beside the ratings."""

import pytest

from recsys_core import read_ratings
from tests.saving import zipped


def test_titles_in_the_zip_beside_the_file_or_given(write):
    ratings, titles = "1\t10\t5\t978300000\n", "10|Café, Le (1995)|01-Jan-1995||x\n".encode("latin-1")
    named = {"10": "Café, Le (1995)"}
    assert read_ratings(write(zipped(**{"ml/u.data": ratings, "ml/u.item": titles}))).titles == named
    assert read_ratings(write(ratings, "u.data"), titles=write(titles, "names.txt")).titles == named
    write(titles, "u.item")
    assert read_ratings(write(ratings, "u.data")).titles == named
    assert read_ratings(write(ratings, "u.data"), titles=False).titles == {}


@pytest.mark.parametrize(
    "titles",
    [
        "movieId,title,genres\n1,Up,Comedy|Sci-Fi\n2,Cats,(no genres listed)\n",
        "id;name;Genre\n1;Up;comedy, sci-fi\n2;Cats;\n",
        "item,title,category\n1,Up,\"['Comedy', 'Sci-Fi']\"\n2,Cats,[]\n",
        "id,title,genres\n1,Up,\"[{'id': 35, 'name': 'Comedy'}, {'id': 878, 'name': 'Sci-Fi'}]\"\n",
        "item,genres\n1,Comedy|Sci-Fi\n",
        "item,title,genres\n1,,Comedy|Sci-Fi\n2,,\n",
        "item,title,genres\n1.0,Up,Comedy|Sci-Fi\n2.0,Cats,\n",
        "1::Up::Comedy|Sci-Fi\n2::Cats::\n",
    ],
)
def test_genres_in_a_titles_file(write, titles):
    ratings = read_ratings(write("user,item,rating\na,1,4\na,2,3\n"), titles=write(titles, "names.txt"))
    assert ratings.genres == {"1": ("Comedy", "Sci-Fi")}
    assert ratings.titles.get("1", "Up") == "Up"


def test_genres_beside_the_ratings_and_too_many_to_be_genres(write):
    assert read_ratings(write("user,item,rating,genres\na,1,4,War|Drama\n")).genres == {"1": ("War", "Drama")}
    ratings = read_ratings(write("user,item,rating,genres\n" + "".join(f"a,{n},4,g{n}\n" for n in range(101))))
    assert (len(ratings), ratings.genres) == (101, {})
    assert "limit is 100" in " ".join(ratings.notes)
