"""The bundled MovieLens ratings. README.md has their source and terms."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from recsys_core.data.ratings import Ratings

SAMPLE = Path(__file__).parent / "movielens.parquet"


def load_sample() -> Ratings:
    """100,004 ratings by 671 users of 9,066 films, with titles (Harper and Konstan, 2015)."""
    frame = pd.read_parquet(SAMPLE)
    films = frame.drop_duplicates("item")
    return replace(Ratings.from_frame(frame), titles=dict(zip(map(str, films["item"]), films["title"])))
