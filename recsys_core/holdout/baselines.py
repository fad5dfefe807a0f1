"""Simple recommenders. Each takes training ratings and returns a function from users to their scores for all items."""

import numpy as np
from scipy import sparse

from recsys_core.arrays import Floats, Ints, totals
from recsys_core.holdout.scoring import Scorer
from recsys_core.ratings import Ratings


def random(train: Ratings, seed: int) -> Scorer:
    return lambda users: np.array([np.random.default_rng([seed, 3, user]).random(len(train.items)) for user in users])


def popularity(train: Ratings) -> Scorer:
    """The number of ratings that an item has, high or low."""
    return lambda users: np.tile(train.item_counts.astype(float), (len(users), 1))


def bias(train: Ratings, damping: float = 5) -> Scorer:
    """Predicts a rating as the overall mean + the item's offset + the user's offset."""
    user_part, item_part = _offsets(train, damping)
    return lambda users: user_part[users, None] + item_part


def item_knn(train: Ratings, neighbours: int = 100, damping: float = 5, most_items: int = 4_000) -> Scorer:
    """Corrects the bias model by the user's surprises on similar items. Only the most-rated items get neighbours."""
    user_part, item_part = _offsets(train, damping)
    surprise = train.values - user_part[train.user_index] - item_part[train.item_index]
    known = np.argsort(-train.item_counts, kind="stable")[:most_items]
    shape, cells = (len(train.users), len(train.items)), (train.user_index, train.item_index)
    surprises = sparse.csr_array((surprise, cells), shape)[:, known]
    rated = sparse.csr_array((np.ones(len(train)), cells), shape)[:, known]

    # Cosine similarity, damped so that two items with one rater in common do not look alike.
    lengths = np.sqrt(surprises.power(2).sum(axis=0) + damping * (surprise.var() or 1))
    unit = (surprises / lengths).tocsc()
    rows = []
    for first in range(0, len(known), 250):
        cosine = (unit[:, first : first + 250].T @ unit).toarray()
        np.fill_diagonal(cosine[:, first:], 0)
        least = np.sort(cosine)[:, -min(neighbours, len(known))]
        rows.append(sparse.csr_array(cosine * (cosine >= least.clip(0)[:, None])))
    similarity = sparse.vstack(rows).T.tocsr()

    def scores(users: Ints) -> Floats:
        predicted = user_part[users, None] + item_part
        predicted[:, known] += (surprises[users] @ similarity).toarray() / ((rated[users] @ similarity).toarray() + 0.2)
        return predicted

    return scores


def _offsets(train: Ratings, damping: float) -> tuple[Floats, Floats]:
    """Damping acts as that many extra ratings at the mean, so that one rating moves an offset only a little."""
    mean, user, item = train.values.mean(), train.user_index, train.item_index
    item_part = mean + totals(item, train.values - mean, len(train.items)) / (train.item_counts + damping)
    user_part = totals(user, train.values - item_part[item], len(train.users)) / (train.user_counts + damping)
    return user_part, item_part
