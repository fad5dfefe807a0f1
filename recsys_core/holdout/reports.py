"""A run's results as tables to take away."""

from collections.abc import Sequence

import pandas as pd

from recsys_core.arrays import Floats, Ints
from recsys_core.holdout.training import Epoch, Factors
from recsys_core.ratings import Ratings
from recsys_core.xclimf.model import best_unrated


def curves(epochs: Sequence[Epoch]) -> pd.DataFrame:
    return pd.DataFrame(map(vars, epochs)).rename_axis("epoch").reset_index()


def factors(noun: str, ids: list[str], vectors: Floats) -> pd.DataFrame:
    return pd.DataFrame(vectors, index=pd.Index(ids, name=noun)).add_prefix("factor_").reset_index()


def top_ten(train: Ratings, model: Factors, user: int) -> tuple[Ints, Floats]:
    scores = model.items @ model.users[user]
    best = best_unrated(scores, train.rated_by(user)[0], 10)
    return best, scores[best]


def top_tens(train: Ratings, model: Factors) -> pd.DataFrame:
    rows = [
        (name, rank, train.items[item], train.title(item), score)
        for user, name in enumerate(train.users)
        for rank, (item, score) in enumerate(zip(*top_ten(train, model, user)), 1)
    ]
    return pd.DataFrame(rows, columns=["user", "rank", "item", "title", "score"])
