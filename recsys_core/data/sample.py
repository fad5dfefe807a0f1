"""The MovieLens ratings that come with the package. README.md, in this folder, has their source and terms."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from recsys_core.data.ratings import Ratings
from recsys_core.data.scale import Scale

SAMPLE = Path(__file__).parent / "movielens.parquet"
_ARTICLE_AND_YEAR = r"(, The|, An?)? \(.*"  # the end of "Matrix, The (1999)"


def load_sample() -> Ratings:
    """Return 100,004 ratings by 671 users of 9,066 films, with times, titles and genres (Harper and Konstan, 2015)."""
    frame = pd.read_parquet(SAMPLE)
    films = frame.drop_duplicates("item")
    titles = {}
    genres = {}
    for item, title, genre_names in zip(films["item"], films["title"], films["genres"]):
        titles[str(item)] = title
        genres[str(item)] = tuple(name for name in genre_names.split("|") if name)
    ratings = Ratings.of(frame["user"], frame["item"], frame["rating"], Scale())
    return replace(ratings, titles=titles, genres=genres, times=frame["time"].to_numpy(float))


@cache
def film_titles() -> frozenset[str]:
    """Return the sample's titles in lower case, without their years and their articles, such as "matrix"."""
    titles = pd.read_parquet(SAMPLE, columns=["title"])["title"].drop_duplicates()
    bare_titles = titles.str.replace(_ARTICLE_AND_YEAR, "", regex=True)
    return frozenset(bare_titles.str.casefold())
