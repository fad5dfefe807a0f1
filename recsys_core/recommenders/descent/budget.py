"""The most that the app trains, so that one visitor's run cannot use up the server's time or memory."""

from recsys_core import limits
from recsys_core.data import Ratings
from recsys_core.messages import InputError


def check_budget(train: Ratings, factors: int) -> None:
    """Raise InputError if training xCLiMF would take more time or memory than the app allows."""
    counts = train.user_counts
    pairs = int(counts @ counts)  # the sum of their squares, since xCLiMF visits every pair of a user's ratings
    if pairs > limits.TRAINING_PAIRS:
        raise InputError(
            "Training would take too long. Its cost is the sum, over all users, of the squared number of training "
            f"ratings. This sum is {pairs:,}, which is above the training budget of {limits.TRAINING_PAIRS:,}. "
            f"The most active user has {counts.max():,} training ratings. Choose the split Given N, or use fewer users."
        )
    check_memory(train, factors)


def check_memory(train: Ratings, factors: int) -> None:
    """Raise InputError if a vector of this length for every user and item would take too much memory."""
    cells = factors * (len(train.users) + len(train.items))
    if cells > limits.FACTOR_CELLS:
        raise InputError(
            f"With {factors} factors for every user and item, the model has {cells:,} numbers. The limit is "
            f"{limits.FACTOR_CELLS:,}. Use fewer factors, or a sample of the users."
        )
