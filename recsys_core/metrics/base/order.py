"""What the metrics that count pairs of items share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Ints


@dataclass(frozen=True)
class Tally:
    """How the pairs that are counted at one item stand."""

    right: int = 0
    tied: int = 0
    wrong: int = 0

    @property
    def wins(self) -> float:
        return self.right + self.tied / 2


def tally_columns(tallies: Sequence[Tally]) -> dict[str, Sequence[str]]:
    return {f"Pairs {name}": [str(vars(each)[name]) for each in tallies] for name in ("right", "tied", "wrong")}


def lead(group: Ints, tie: Ints, better: Flags) -> Ints:
    """For each better row, its group's other rows beneath it less those above it. `group` and `tie` both ascend."""
    worse = np.concatenate(([0], np.cumsum(~better)))
    above = worse[np.searchsorted(tie, tie)] - worse[np.searchsorted(group, group)]
    beneath = worse[np.searchsorted(group, group, "right")] - worse[np.searchsorted(tie, tie, "right")]
    net: Ints = better * (beneath - above)
    return net
