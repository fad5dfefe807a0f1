"""The compiled objective gives the same number, to the last digit, wherever its arrays lie in memory."""

import numba
import numpy as np

from recsys_core.recommenders.xclimf.repaired import objective


@numba.njit
def values_at_many_addresses(scores, relevance):
    """Free every other copy of the scores, so that the objective's own arrays land in the gaps beside the rest."""
    copies = [scores.copy() for _ in range(200)]
    for index in range(len(copies) - 1, 0, -2):
        copies.pop(index)
    slopes = np.empty(len(scores))
    return [objective(copy, relevance, slopes) for copy in copies]


def test_the_objective_does_not_depend_on_addresses():
    rng = np.random.default_rng(0)
    for item_count in (6, 8, 9, 10, 12, 16):
        for _ in range(50):
            values = values_at_many_addresses(rng.normal(size=item_count), np.sort(rng.random(2)))
            assert len(set(values)) == 1
