"""How many bytes each kind of work needs at its peak, so that it can claim them before it starts.

The figures were measured, and then rounded up. tests/pages/kit/memory/test_estimates.py compares them with the work.
"""

from collections.abc import Collection

from recsys_core import Ratings, limits
from recsys_core.evaluation.engine import MatchedLists
from recsys_core.splits import Split

FLOAT = 8  # bytes
SPLITTING_A_RATING = 60
WORKING_ON_A_RATING = 70  # sorted copies of the ratings, and sparse matrices
WORKING_ON_A_USER = 2_500  # their metrics, and their part in the resamples of the bootstrap
SCORING_A_CELL = 50  # of the table of users by items
SCORING_A_BLOCK = 25_000_000  # the most for that, since a large table is scored a block at a time
SCORING_A_PREDICTION = 250
ENTERING_A_PREDICTION = 100
COPIES_OF_FACTORS = 3
KEEPING_A_USER = 3_000  # one model's top lists and metrics, for a user who is scored
KEEPING_A_TEST_RATING = 70  # its place in one model's rankings
KEEPING_AN_EPOCH = 40_000  # the lists that the page Training can show
WRITING_A_CELL = 60  # of a table that is downloaded
FACTORS_OF_MODEL = {"factorization": 32, "bpr": 128, "xclimf-original": 32, "xclimf-repaired": 128}  # at most


def splitting(ratings: Ratings) -> int:
    return SPLITTING_A_RATING * len(ratings)


def working_on(split: Split) -> int:
    """Return the bytes for one pass over a split, such as choosing the users to score, or calculating the metrics."""
    return WORKING_ON_A_RATING * (len(split.train) + len(split.test)) + WORKING_ON_A_USER * _scored_users(split)


def scoring_predictions(matched: MatchedLists) -> int:
    return SCORING_A_PREDICTION * max(len(matched.score), len(matched.truth))


def training(train: Ratings, factors: int = 0) -> int:
    """Return the bytes for training a model with so many latent factors, and for asking it for its scores."""
    users = len(train.users)
    items = len(train.items)
    vectors = COPIES_OF_FACTORS * FLOAT * factors * (users + items)
    block_of_scores = min(SCORING_A_CELL * users * items, SCORING_A_BLOCK)
    return WORKING_ON_A_RATING * len(train) + max(vectors, block_of_scores)


def training_model(train: Ratings, key: str) -> int:
    """Return the same for the built-in model with this key."""
    if key == "ease":  # it inverts a square matrix
        side = min(len(train.users), len(train.items), limits.MODEL_SIDE)
        return training(train) + FLOAT * side**2
    return training(train, FACTORS_OF_MODEL.get(key, 0))


def recorded_run(split: Split, factors: int, epochs: int) -> int:
    """Return the bytes for a run on the page Training, with what is kept of each epoch."""
    return training(split.train, factors) + working_on(split) + KEEPING_AN_EPOCH * epochs


def results(split: Split) -> int:
    """Return the bytes that a comparison keeps of one model."""
    scored_ratings = len(split.test) * _scored_users(split) // len(split.train.users)
    return KEEPING_A_USER * _scored_users(split) + KEEPING_A_TEST_RATING * scored_ratings


def _scored_users(split: Split) -> int:
    return min(len(split.train.users), limits.COMPARED_USERS, limits.COMPARED_SCORES // len(split.train.items))


def comparison(split: Split, keys: Collection[str]) -> int:
    """Return the bytes for training these models one after the other, and for keeping the results of all."""
    most_for_training = max((training_model(split.train, key) for key in keys), default=0)
    return most_for_training + len(keys) * results(split)


def entering_predictions(split: Split, count: int) -> int:
    """Return the bytes for ranking so many uploaded predictions, as one more model of a comparison."""
    return ENTERING_A_PREDICTION * count + training(split.train) + results(split)


def download(cells: int) -> int:
    return WRITING_A_CELL * cells
