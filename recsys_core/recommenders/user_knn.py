"""User-kNN for ratings, on sparse matrices to be fast. `plain/user_knn.py` has the equations.

kNN means k nearest neighbours. The model starts from the user's mean rating. A departure is how far a rating lies above
its user's mean. The model adds a weighted mean of the departures of the most similar users who rated the item.

No table of users by users is kept: a user's similarities are worked out when that user is scored. To save time, only
the users with the most ratings can be neighbours. They are called the peers. Every user still gets predictions.
"""

from typing import Self

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Floats, Ints, totals
from recsys_core.data import Ratings
from recsys_core.jit import kernel
from recsys_core.messages import Note, check_number
from recsys_core.recommenders.base import Model, ModelSpec
from recsys_core.recommenders.item_to_item import notes_on_left_out
from recsys_core.recommenders.neighbours import SparseLines
from recsys_core.recommenders.plain import user_knn as plain

NEIGHBOURS = 40
# The default damping grows with the number of ratings, up to a limit. A class survey has few neighbours to offer, and
# a large damping would leave every prediction at the user's mean.
RATINGS_PER_DAMPING = 50
LARGEST_DEFAULT_DAMPING = 20


class UserKNN(Model):
    """Predicts a rating as the user's mean, corrected by how similar users rated the item.

    Damping weakens a similarity that rests on few shared items, and a correction that rests on few neighbours. With 0
    the model is the textbook formula. With None, the damping is chosen to suit the ratings.
    """

    predicts_ratings = True
    users_at_once = 25  # scoring one user may read every rating, so the app must pause often

    def __init__(self, *, neighbours: int = NEIGHBOURS, damping: float | None = None) -> None:
        check_number("neighbours", neighbours, 1, whole=True)
        if damping is not None:
            check_number("damping", damping, 0)
            damping = float(damping)
        self.neighbours = int(neighbours)
        self.damping = damping

    def fit(self, ratings: Ratings) -> Self:
        """Work out each user's mean and departures, and return the model itself."""
        super().fit(ratings)
        self._damping = _default_damping(ratings) if self.damping is None else self.damping
        self._means = _user_means(ratings)
        departures = ratings.values - self._means[ratings.user_index]
        departures[departures.round(plain.DECIMALS) == 0] = 0  # or a rounding error could correlate perfectly
        rows = ratings.to_matrix(departures)  # a departure of 0 is stored too, so it still counts as a rating
        self._by_user = SparseLines(rows.indptr, rows.indices, rows.data)

        most_ratings_first = np.argsort(-ratings.user_counts, kind="stable")
        self._peers = np.sort(most_ratings_first[: limits.MODEL_SIDE])  # in their own order, which settles ties
        self.notes = _notes_on_left_out_users(self._peers, ratings)
        peer_rows = rows[self._peers]
        peer_columns = peer_rows.tocsc()
        self._by_peer = SparseLines(peer_rows.indptr, peer_rows.indices, peer_rows.data)
        self._by_item = SparseLines(peer_columns.indptr, peer_columns.indices, peer_columns.data)
        return self

    def _scores(self, users: Ints) -> Floats:
        item_count = len(self._train.items)
        count = min(self.neighbours, len(self._peers))  # a huge number would not fit the kernel's integers
        extra_weight = self._damping * plain.EXTRA_WEIGHT_PER_DAMPING
        predictions = np.empty((len(users), item_count))
        for row, user in enumerate(users.tolist()):
            similarities = _similarities(user, self._by_user, self._by_item, len(self._peers), self._damping)
            rounded = similarities.round(plain.DECIMALS)
            similar_peers = np.flatnonzero((rounded > 0) & (self._peers != user))
            most_similar_first = similar_peers[np.argsort(-rounded[similar_peers], kind="stable")]
            corrections = _corrections(most_similar_first, similarities, self._by_peer, item_count, count, extra_weight)
            predictions[row] = self._means[user] + corrections
        return predictions


def _default_damping(ratings: Ratings) -> float:
    """Return the damping that suits the number of ratings."""
    return float(min(len(ratings) / RATINGS_PER_DAMPING, LARGEST_DEFAULT_DAMPING))


def _user_means(ratings: Ratings) -> Floats:
    """Return each user's mean rating. A user with no rating gets the mean of all ratings."""
    sums = totals(ratings.user_index, ratings.values, len(ratings.users))
    means = sums / np.maximum(ratings.user_counts, 1)
    return np.where(ratings.user_counts > 0, means, ratings.values.mean())


def _notes_on_left_out_users(peers: Ints, ratings: Ratings) -> list[Note]:
    limit = f"To save time, this model takes neighbours only from the {len(peers):,} users with the most ratings."
    return notes_on_left_out(limit, ratings.user_counts[peers].sum(), ratings)


@kernel
def _similarities(user: int, by_user: SparseLines, by_item: SparseLines, peer_count: int, damping: float) -> Floats:
    """Return the user's damped correlation with each peer, or 0 where it is undefined.

    Only a shared item adds anything. So it goes through the user's items, and through the peers who rated each.
    """
    products = np.zeros(peer_count)
    own_squares = np.zeros(peer_count)
    peer_squares = np.zeros(peer_count)
    shared = np.zeros(peer_count)
    for entry in range(by_user.start[user], by_user.start[user + 1]):
        item = by_user.indices[entry]
        own_departure = by_user.values[entry]
        for peer_entry in range(by_item.start[item], by_item.start[item + 1]):
            peer = by_item.indices[peer_entry]
            peer_departure = by_item.values[peer_entry]
            products[peer] += own_departure * peer_departure
            own_squares[peer] += own_departure * own_departure
            peer_squares[peer] += peer_departure * peer_departure
            shared[peer] += 1

    similarities = np.zeros(peer_count)
    for peer in range(peer_count):
        lengths = np.sqrt(own_squares[peer]) * np.sqrt(peer_squares[peer])
        if lengths > 0:
            similarities[peer] = products[peer] / lengths * shared[peer] / (shared[peer] + damping)
    return similarities


@kernel
def _corrections(
    peers: Ints, similarities: Floats, by_peer: SparseLines, item_count: int, count: int, extra_weight: float
) -> Floats:
    """Return, for each item, the weighted mean departure of the first `count` of these peers who rated it, or 0."""
    weighted_sums = np.zeros(item_count)
    total_weights = np.zeros(item_count)
    neighbour_counts = np.zeros(item_count, np.int64)
    for peer in peers:
        for entry in range(by_peer.start[peer], by_peer.start[peer + 1]):
            item = by_peer.indices[entry]
            if neighbour_counts[item] < count:
                weighted_sums[item] += similarities[peer] * by_peer.values[entry]
                total_weights[item] += similarities[peer]
                neighbour_counts[item] += 1

    corrections = np.zeros(item_count)
    for item in range(item_count):
        if neighbour_counts[item] > 0:
            corrections[item] = weighted_sums[item] / (total_weights[item] + extra_weight)
    return corrections


SPEC = ModelSpec(
    description=(
        f"It predicts a rating from the user's mean and the {NEIGHBOURS} most similar users who rated the item."
    ),
    make=lambda seed: UserKNN(),
    plain_file=plain.__file__,
    fast_file=__file__,
)
