"""Item-kNN for ratings: correct a simple prediction by how the user rated similar items.

kNN means k nearest neighbours. R[u, i] is the rating that user u gave item i. The baseline is the prediction of the
bias model: the mean rating, plus an offset b_i for the item and an offset b_u for the user. A residual is how far a
rating lies above its baseline:

    baseline[u, i] = mean + b_i + b_u
    E[u, i] = R[u, i] - baseline[u, i],   or 0 if there is no rating

Prediction, where j runs over those neighbours of item i that user u rated

    score(u, i) = baseline[u, i] + (sum of sim(i, j) * E[u, j]) / (sum of sim(i, j) + 0.2)

The neighbours of item i are the k other items that are most similar to it. They are found as in Item-kNN for lists,
but sim(i, j) is the damped cosine of two columns of E. There is no objective, and there are no updates.

Compare uses k = 100 and damping = 5. To save memory, the fast version finds neighbours only among the most-rated
items of a large catalogue, and limits how many may tie for the last place.
"""

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.recommenders.plain.item_knn import neighbours

EXTRA_WEIGHT = 0.2  # keeps the correction small when the user has rated only a few weak neighbours


def scores(R: Floats, k: int, damping: float) -> Floats:
    """Return every user's predicted rating of every item. R is a table of users by items, with NaN for no rating."""
    user_count, item_count = R.shape
    is_rated = ~np.isnan(R)
    baseline = bias_model(R, damping)
    E = np.where(is_rated, R - baseline, 0)
    cosine_damping = damping * float(E[is_rated].var())  # the variance suits it to the rating scale

    predictions = baseline.copy()
    for i in range(item_count):
        similar_items = neighbours(E, i, k, cosine_damping)
        for u in range(user_count):
            weighted_sum = 0.0
            total_weight = 0.0
            for j, sim in similar_items.items():
                if is_rated[u, j]:
                    weighted_sum += sim * E[u, j]
                    total_weight += sim
            predictions[u, i] += weighted_sum / (total_weight + EXTRA_WEIGHT)
    return predictions


def bias_model(R: Floats, damping: float) -> Floats:
    """Return mean + b_i + b_u for every user and item. Damping acts as that many extra ratings at the mean."""
    is_rated = ~np.isnan(R)
    mean = np.nanmean(R)
    b_i = np.nansum(R - mean, axis=0) / (is_rated.sum(axis=0) + damping)
    b_u = np.nansum(R - mean - b_i, axis=1) / (is_rated.sum(axis=1) + damping)
    baseline: Floats = mean + b_i + b_u[:, np.newaxis]  # a row plus a column makes a table
    return baseline
