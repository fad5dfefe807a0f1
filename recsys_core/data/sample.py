"""The bundled MovieLens ratings. README.md has their source and terms."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from recsys_core.data.ratings import Ratings
from recsys_core.data.scale import Scale

SAMPLE = Path(__file__).parent / "movielens.parquet"


@cache
def film_titles() -> frozenset[str]:
    """Return the sample's titles in lower case, without their years and their articles."""
    titles = pd.read_parquet(SAMPLE, columns=["title"])["title"].drop_duplicates()
    return frozenset(titles.str.replace(r"(, The|, An?)? \(.*", "", regex=True).str.casefold())


def load_sample() -> Ratings:
    """100,004 ratings by 671 users of 9,066 films, with times, titles and genres (Harper and Konstan, 2015)."""
    frame = pd.read_parquet(SAMPLE)
    films = frame.drop_duplicates("item")
    ids, genres = list(map(str, films["item"])), (tuple(filter(None, each.split("|"))) for each in films["genres"])
    return replace(
        Ratings.of(frame["user"], frame["item"], frame["rating"], Scale()),
        titles=dict(zip(ids, films["title"])),
        genres=dict(zip(ids, genres)),
        times=frame["time"].to_numpy(float),
    )
