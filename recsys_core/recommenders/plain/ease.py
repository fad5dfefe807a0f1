"""EASE (Steck, 2019): a linear model that predicts each item's ratings from the ratings of all the other items.

X has a row for each user and a column for each item. X[u, i] is the interest that user u showed in item i, or 0.
X also has a last column that holds a constant. Its weights are the intercept, which learns what everyone likes.

Prediction, where B[j, i] is the weight from item j to item i

    score(u, i) = sum over j of X[u, j] * B[j, i]          or, for all users and items at once,  X B

Objective, where |A|² is the sum of the squares of A's entries

    minimise  |X - X B|² + penalty * |B|²,  with B[i, i] = 0

Without the rule B[i, i] = 0, each item would simply predict itself.

Solution, which needs no updates, only one inverse

    P = (XᵀX + penalty * I)⁻¹
    B[j, i] = -P[j, i] / P[i, i]        for j ≠ i

Compare chooses the penalty to suit the ratings: see docs/compare.md. If there are thousands of users and also
thousands of items, the fast version keeps only the most-rated items.
"""

import numpy as np

from recsys_core.arrays import Floats

INTERCEPT = 0.5  # the constant in the last column of X


def scores(stars: Floats, penalty: float) -> Floats:
    """Return every user's score for every item. `stars` is a table of users by items, with NaN for no rating."""
    has_ratings = ~np.isnan(stars).all(axis=1)
    constant = np.where(has_ratings, INTERCEPT, 0)
    X = np.column_stack([interest(stars), constant])

    B = weights(X, penalty)
    predictions: Floats = X @ B
    return predictions[:, :-1]  # the last column is not an item


def interest(stars: Floats) -> Floats:
    """Return the stars squared, so that favourites stand out, and scaled so that a typical rating counts 1."""
    squares = stars**2
    typical = np.sqrt(np.nanmean(squares**2))
    interests: Floats = np.nan_to_num(squares / typical)  # no rating counts 0
    return interests


def weights(X: Floats, penalty: float) -> Floats:
    """Return the B that minimises the objective."""
    identity = np.eye(X.shape[1])
    P = np.linalg.inv(X.T @ X + penalty * identity)
    B: Floats = -P / np.diag(P)  # divides column i by P[i, i]
    np.fill_diagonal(B, 0)
    return B
