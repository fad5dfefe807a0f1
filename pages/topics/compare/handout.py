"""A split as a student takes it away, to train a model of their own on."""

import io
import zipfile

import numpy as np
import pandas as pd

from recsys_core import Ratings, limits
from recsys_core.arrays import totals
from recsys_core.data.sample import SAMPLE
from recsys_core.recommenders.base import best_unrated
from recsys_core.splits import Split
from recsys_core.worked.export import to_csv

EXAMPLE = "most-liked.csv"


def archive(parts: Split, instructions: str, is_sample: bool) -> bytes:
    train = parts.train
    items = {
        "item": train.items,
        "title": [train.titles.get(item, "") for item in train.items],
        "genres": ["|".join(train.genres.get(item, ())) for item in train.items],
    }
    tables = {
        "train.csv": train.to_frame(time=True),
        "held-out.csv": parts.test.to_frame(time=True),
        "items.csv": pd.DataFrame({name: column for name, column in items.items() if any(column)}),
        EXAMPLE: example(train),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        files.writestr("README.txt", f"{parts!r}\n\nIn Python: {parts.call}\n\n{instructions}\n")
        for name, table in tables.items():
            files.writestr(name, to_csv(table))
        if is_sample:
            files.write(SAMPLE.with_name("README.md"), "TERMS.md")
    return packed.getvalue()


def example(train: Ratings) -> pd.DataFrame:
    """The predictions of a very simple model: an item's score is how many of its ratings are relevant."""
    likes = totals(train.item_index, train.values >= train.scale.threshold, len(train.items))
    length = max(1, min(limits.COMPARED_RANKS, limits.RATINGS // len(train.users)))
    best = best_unrated(likes, np.arange(0), length + int(train.user_counts.max()))
    lists = [best[~np.isin(best, train.rated_by(user)[0])][:length] for user in range(len(train.users))]
    users, items = np.repeat(np.array(train.users, object), list(map(len, lists))), np.concatenate(lists)
    return pd.DataFrame({"user": users, "item": pd.Index(train.items).take(items), "score": likes[items].astype(int)})
