"""Measuring the memory that an object keeps alive."""

import gc
import tracemalloc

import numpy as np
import pytest

from pages.kit.sizes import sizes
from recsys_core import load_sample
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.recommender import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import finish
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.popularity import Popularity
from recsys_core.splits import Plan, divide


def test_sizes_are_within_a_fifth_of_what_python_allocated():
    def comparison():
        split = divide(load_sample().of_users(np.arange(100)), Plan())
        held = HeldOut(split.train, split.test)
        return held, [finish(enter(held, model.fit(split.train), 50, list(KINDS))) for model in (Bias(), Popularity())]

    comparison()
    tracemalloc.start()
    result = comparison()
    gc.collect()
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert sum(sizes(result).values()) == pytest.approx(allocated, rel=0.2)
