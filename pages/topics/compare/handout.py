"""A split as a student takes it away, to train a model of their own on."""

import io
import zipfile

import numpy as np
import pandas as pd

from recsys_core import limits
from recsys_core.arrays import totals
from recsys_core.data.sample import SAMPLE
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.recommenders.base import best_unrated
from recsys_core.splits import Split
from recsys_core.worked.export import to_csv

EXAMPLE = "most-liked.csv"


def archive(parts: Split, held: HeldOut, instructions: str, is_sample: bool) -> bytes:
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
        EXAMPLE: example(held),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        files.writestr("README.txt", f"{parts!r}\n\nIn Python: {parts.call}\n\n{instructions}\n")
        for name, table in tables.items():
            files.writestr(name, to_csv(table))
        if is_sample:
            files.write(SAMPLE.with_name("README.md"), "TERMS.md")
    return packed.getvalue()


def example(held: HeldOut) -> pd.DataFrame:
    """The predictions of a very simple model: an item's score is the share of all likes that it got."""
    train, length = held.train, limits.COMPARED_RANKS
    likes = totals(train.item_index, train.values >= train.scale.threshold, len(train.items))
    best = best_unrated(likes, np.arange(0), length + int(train.user_counts.max()))
    lists = [best[~np.isin(best, train.rated_by(user)[0])][:length] for user in train.indices("user", held.truth.users)]
    users, items = np.repeat(np.array(held.truth.users, object), list(map(len, lists))), np.concatenate(lists)
    shares = np.round(likes[items] / max(likes.sum(), 1), 8)
    return pd.DataFrame({"user": users, "item": pd.Index(train.items).take(items), "score": shares})
