"""Random choices that are the same for the same seed, on every computer and for ever.

A link to an exercise holds only its seed. A library's generator may change between versions, so these dice use a hash.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._rolls = 0

    def pick(self, options: Sequence[T]) -> T:
        """Return one of the options, at random."""
        return options[self._roll() % len(options)]

    def shuffled(self, values: Iterable[T]) -> list[T]:
        """Return the values in a random order."""
        # Each value gets a random number, and the values are sorted by those numbers.
        return sorted(values, key=lambda _: self._roll())

    def _roll(self) -> int:
        """Return the next random number: the first eight bytes of a hash of the seed and the count of rolls."""
        digest = hashlib.sha256(f"{self._seed}/{self._rolls}".encode()).digest()
        self._rolls += 1
        return int.from_bytes(digest[:8])
