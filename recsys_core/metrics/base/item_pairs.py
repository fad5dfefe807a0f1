"""The counting of pairs of items, which AUC and Kendall's tau share.

Take two items from a ranked list, one better than the other. The pair is right if the better item stands above the
worse one, and wrong if it stands beneath it. The pair is tied if neither holds, as when their scores are equal.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recsys_core.arrays import Flags, Ints


@dataclass(frozen=True)
class Tally:
    """How many of one item's pairs are right, tied and wrong."""

    right: int = 0
    tied: int = 0
    wrong: int = 0

    @property
    def wins(self) -> float:
        """The number of right pairs, with a tied pair counted as half of one."""
        return self.right + self.tied / 2


def tally_columns(tallies: Sequence[Tally]) -> dict[str, Sequence[str]]:
    """Return the tallies as three columns of a table."""
    return {
        "Pairs right": [str(tally.right) for tally in tallies],
        "Pairs tied": [str(tally.tied) for tally in tallies],
        "Pairs wrong": [str(tally.wrong) for tally in tallies],
    }


def net_wins(group: Ints, tie: Ints, is_better: Flags) -> Ints:
    """Return, for each better row, its right pairs minus its wrong pairs. A worse row gets 0.

    The rows are many ranked lists end to end. `group` numbers the list of each row, and `tie` gives one number to the
    rows that have the same score in a list. Both must ascend. Here is one list, with no equal scores:

    >>> net_wins(np.array([0, 0, 0, 0]), np.array([0, 1, 2, 3]), np.array([True, False, False, True])).tolist()
    [2, 0, 0, -2]
    """
    # worse_before[i] counts the worse rows before row i. So worse_before[j] - worse_before[i] counts those from i to j.
    worse_before = np.concatenate(([0], np.cumsum(~is_better)))
    # In a sorted array, "left" finds the first row that has a value, and "right" the row after the last that has it.
    group_start = np.searchsorted(group, group, side="left")
    group_end = np.searchsorted(group, group, side="right")
    tie_start = np.searchsorted(tie, tie, side="left")
    tie_end = np.searchsorted(tie, tie, side="right")

    worse_above = worse_before[tie_start] - worse_before[group_start]
    worse_beneath = worse_before[group_end] - worse_before[tie_end]
    return np.where(is_better, worse_beneath - worse_above, 0)
