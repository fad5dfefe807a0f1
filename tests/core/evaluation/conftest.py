"""Splits of real ratings that are quick to score."""

import numpy as np
import pytest

from recsys_core import Ratings, split


def first_users(sample, count):
    """Return the ratings of the first users, with only the items that they rated."""
    return Ratings.from_frame(sample.of_users(np.arange(count)).to_frame(time=True))


@pytest.fixture(scope="session")
def sixty_users(sample):
    return split(first_users(sample, 60))


@pytest.fixture(scope="session")
def ten_users(sample):
    return split(first_users(sample, 10))
