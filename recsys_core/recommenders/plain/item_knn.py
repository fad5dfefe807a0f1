"""Item-kNN for lists: recommend items that are liked by the same people as the items that the user rated.

kNN means k nearest neighbours. X has a row for each user and a column for each item. X[u, i] is the interest that
user u showed in item i, or 0. x_i is the column of item i.

Prediction

    score(u, i) = sum over the neighbours j of item i of  sim(i, j) * X[u, j]

The neighbours of item i are the k other items that are most similar to it. The similarity is a damped cosine:

    sim(i, j) = x_i · x_j / (length(x_i) * length(x_j)),   where length(x) = sqrt(x · x + damping)

Damping keeps two items with one rater in common from looking alike. There is no objective, and there are no updates.

The score is a sum, so an item that is near many of the user's items beats one that is near a single favourite.
Item-kNN for ratings takes a mean instead, which is why it ranks badly.

Compare uses k = 150, and damping = 3,000 / the mean number of ratings of a user. To save memory, the fast version
keeps only the most-rated items of a large catalogue, and limits how many neighbours may tie for the last place.
"""

import numpy as np

from recsys_core.arrays import Floats


def scores(stars: Floats, k: int, damping: float) -> Floats:
    """Return every user's score for every item. `stars` is a table of users by items, with NaN for no rating."""
    # Interest is the stars squared, so that favourites stand out, and scaled so that a typical rating counts 1.
    squares = stars**2
    typical = np.sqrt(np.nanmean(squares**2))
    X = np.nan_to_num(squares / typical)  # no rating counts 0

    predictions = np.zeros(X.shape)
    for i in range(X.shape[1]):
        for j, sim in neighbours(X, i, k, damping).items():
            predictions[:, i] += sim * X[:, j]  # for all users at once
    return predictions


def neighbours(X: Floats, i: int, k: int, damping: float) -> dict[int, float]:
    """Return the k items that are most similar to item i, each with its similarity, which must be positive."""
    similarities = {}
    for j in range(X.shape[1]):
        sim = similarity(X[:, i], X[:, j], damping)
        if j != i and sim > 0:
            similarities[j] = sim
    if len(similarities) <= k:
        return similarities

    # All items that tie for place k are kept.
    kth_largest = sorted(similarities.values(), reverse=True)[k - 1]
    return {j: sim for j, sim in similarities.items() if sim >= kth_largest}


def similarity(x_i: Floats, x_j: Floats, damping: float) -> float:
    """Return the damped cosine of two items' columns."""
    length_i = np.sqrt(x_i @ x_i + damping)
    length_j = np.sqrt(x_j @ x_j + damping)
    return float(x_i @ x_j / (length_i * length_j))
