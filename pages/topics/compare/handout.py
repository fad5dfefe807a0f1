"""The zip file behind "Download this split" on the page Compare. A student trains a model of their own on it."""

import io
import zipfile

import numpy as np
import pandas as pd

from recsys_core import Ratings, limits
from recsys_core.arrays import totals
from recsys_core.data.sample import SAMPLE
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.recommenders.base import best_unrated
from recsys_core.splits import Split
from recsys_core.worked.export import to_csv

EXAMPLE_NAME = "most-liked.csv"
SCORE_DECIMALS = 8
MOST_COLUMNS = 4  # in a file of ratings: the user, the item, the rating and its time


def archive(split: Split, held_out: HeldOut, instructions: str, is_sample: bool) -> bytes:
    """Return a zip file of the split, its items and example predictions. The sample also has its terms of use."""
    tables = {
        "train.csv": split.train.to_frame(time=True),
        "held-out.csv": split.test.to_frame(time=True),
        "items.csv": _catalogue(split.train),
        EXAMPLE_NAME: example_predictions(held_out),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip_file:
        zip_file.writestr("README.txt", f"{split!r}\n\nIn Python: {split.call}\n\n{instructions}\n")
        for name, table in tables.items():
            zip_file.writestr(name, to_csv(table))
        if is_sample:
            zip_file.write(SAMPLE.with_name("README.md"), "TERMS.md")
    return packed.getvalue()


def _catalogue(ratings: Ratings) -> pd.DataFrame:
    """Return a row for each item, with its title and its genres. A column that would be empty is left out."""
    columns = {
        "item": ratings.items,
        "title": [ratings.titles.get(item, "") for item in ratings.items],
        "genres": ["|".join(ratings.genres.get(item, ())) for item in ratings.items],
    }
    return pd.DataFrame({heading: cells for heading, cells in columns.items() if any(cells)})


def example_predictions(held_out: HeldOut) -> pd.DataFrame:
    """Return each test user's top list from a very simple model: an item's score is its share of all the likes."""
    train = held_out.train
    is_like = train.values >= train.scale.threshold
    likes = totals(train.item_index, is_like, len(train.items))  # how many likes each item has
    scores = np.round(likes / max(likes.sum(), 1), SCORE_DECIMALS)

    # Rank the items once for everyone. Take enough to fill a list even for the user who has rated the most.
    list_length = limits.COMPARED_RANKS
    nothing_rated = np.arange(0)  # an empty array of item indices
    most_liked = best_unrated(likes, nothing_rated, list_length + int(train.user_counts.max()))

    user_ids = held_out.truth.users
    top_lists = []
    for user in train.indices("user", user_ids):
        rated_items, _ = train.rated_by(user)
        unrated = most_liked[~np.isin(most_liked, rated_items)]
        top_lists.append(unrated[:list_length])

    # The table has a row for each entry of each list. So each user's id is repeated once for each of their items.
    row_users = np.repeat(np.array(user_ids, object), [len(top_list) for top_list in top_lists])
    row_items = np.concatenate(top_lists)
    row_item_ids = pd.Index(train.items).take(row_items)  # looks up the id of each item's index
    return pd.DataFrame({"user": row_users, "item": row_item_ids, "score": scores[row_items]})
