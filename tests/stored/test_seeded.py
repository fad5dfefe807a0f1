"""A seed gives the factors and the exercises that it gave when they were released."""

import json

import pytest

from tests.stored import seeded
from tests.support import CASES

RELEASED = json.loads((CASES / "released.json").read_text())
# The repaired objective sums in single precision, in an order that depends on the processor.
TOLERANCES = {"original": 1e-9, "repaired": 1e-3}


@pytest.mark.parametrize("name", RELEASED["factors"])
def test_a_seed_gives_the_released_factors(sample, name):
    objective, seed = name.split()
    trained = seeded.factors(sample, objective, int(seed))
    released = RELEASED["factors"][name]
    assert trained["top"] == released["top"]
    for numbers in ("losses", "users", "items"):
        assert trained[numbers] == pytest.approx(released[numbers], rel=TOLERANCES[objective], abs=1e-14)


@pytest.mark.parametrize("edition", ["1", pytest.param("2", marks=pytest.mark.exhaustive)])
def test_a_seed_gives_the_released_exercises_and_sheet(edition):
    for name, released in RELEASED["exercises"][edition].items():
        kind, level = name.split()
        assert seeded.exercise_digests(kind, int(level), int(edition)) == released, name
