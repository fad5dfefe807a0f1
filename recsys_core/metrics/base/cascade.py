"""The chance that a reader stops at each place of a tie, averaged over every order of the tie. ERR needs this.

In the cascade model a reader goes down the list, and each item makes them stop with some chance. Items with the same
score form a tie, and could stand in any order. A tie of n items has n! orders, which is too many to try.

So let passing[j] be the mean chance of passing the first j places of the tie. Build it up an item at a time. In a
random order of m items, the newest is among the first j with chance j / m, which gives

    new passing[j] = (1 - j / m) x passing[j]  +  j / m x (chance of passing the newest item) x passing[j - 1]

A reader who has passed j places then stops at the next one with chance 1 - passing[j + 1] / passing[j].
"""

from dataclasses import dataclass

import numpy as np

from recsys_core import limits
from recsys_core.arrays import Flags, Floats, Ints, ratio
from recsys_core.messages import LimitError
from recsys_core.metrics.base.batch import RankedBatch


@dataclass(frozen=True)
class MixedTies:
    """Ties whose items differ in their chances, so that their order matters. Each array has a value for each tie."""

    start: Ints  # its first row in the batch
    size: Ints  # its number of items
    depth: Ints  # how many of its places are inside the top k
    stoppers: Ints  # how many of its items have a chance above 0

    def select(self, chosen: Flags) -> "MixedTies":
        """Return only the ties whose flag is True."""
        return MixedTies(self.start[chosen], self.size[chosen], self.depth[chosen], self.stoppers[chosen])


def average_over_ties(lists: RankedBatch, item_chances: Floats) -> Floats:
    """Return, for each row, the chance that a reader who reaches its place stops there.

    `item_chances` has the chance that each row's own item stops a reader. Outside a tie, that is the answer.
    Raise LimitError if the ties are so large that this would take too long.
    """
    differs_from_first = item_chances != item_chances[lists.tie_start]
    starts = np.unique(lists.tie_start[differs_from_first])  # the first row of each tie whose order matters
    if len(starts) == 0:
        return item_chances
    ties = _describe_ties(lists, item_chances, starts)
    _check_limits(ties)

    ascending_chances = item_chances[np.lexsort((item_chances, lists.tie_start))]  # sorted inside each tie
    place_chances = item_chances.copy()
    for group in _groups_of_like_shape(ties):
        passing = _passing_chances(group, ascending_chances)
        # This table has a row for each tie and a column for each place. [:, None] turns the depths into a column.
        is_in_top_k = np.arange(group.depth.max()) < group.depth[:, None]
        tie, place = np.nonzero(is_in_top_k)  # the row and the column of every True
        # A place that nobody reaches gives 0 / 0, which is NaN. nan_to_num turns that into 0.
        passes_if_reached = np.nan_to_num(ratio(passing[tie, place + 1], passing[tie, place]))
        place_chances[group.start[tie] + place] = 1 - passes_if_reached
    return place_chances


def _describe_ties(lists: RankedBatch, item_chances: Floats, starts: Ints) -> MixedTies:
    """Return the ties that start at these rows."""
    size = lists.tie_size[starts]
    ranks_left = lists.conventions.last_rank - lists.rank[starts] + 1
    depth = np.minimum(size, ranks_left).astype(int)
    stoppers = lists.tie_total(item_chances > 0)[starts].astype(int)
    return MixedTies(starts, size, depth, stoppers)


def _check_limits(ties: MixedTies) -> None:
    """Raise LimitError if averaging over these ties would take too many steps."""
    steps = ties.stoppers @ ties.depth  # the sum, over the ties, of stoppers x depth
    if steps > limits.TIE_STEPS or ties.stoppers.max() > limits.TIE_ITEMS:
        raise LimitError(
            f"Averaging ERR over ties of up to {ties.size.max():,} items is past the limit of {limits.TIE_ITEMS:,} "
            f"rated items a tie and {limits.TIE_STEPS:,} steps. Choose a smaller k, or another rule for ties."
        )


def _groups_of_like_shape(ties: MixedTies) -> list[MixedTies]:
    """Return the ties in groups of similar size. Depths of 1, of 2 to 3, of 4 to 7 and so on go into different groups.

    The numbers of stoppers are divided in the same way. A group is worked out in one table, as large as its largest tie
    needs. With these groups, no tie gets more than twice the columns or twice the rounds that it needs itself.
    """
    depth_class = np.log2(ties.depth).astype(int)
    stoppers_class = np.log2(ties.stoppers).astype(int)
    shapes = 64 * depth_class + stoppers_class  # one number for the two, since each is below 64
    return [ties.select(shapes == shape) for shape in np.unique(shapes)]


def _passing_chances(ties: MixedTies, ascending_chances: Floats) -> Floats:
    """Return a table with a row for each tie, whose column j is the mean chance of passing its first j places.

    Each round adds one item to the ties, by the formula at the top of this module.
    """
    j = np.arange(1, ties.depth.max() + 1)
    # Start with the items that stop nobody, which come first in each tie and are passed for certain.
    passing = np.ones((len(ties.start), len(j) + 1))
    for items_left in range(ties.stoppers.max(), 0, -1):
        active = ties.stoppers >= items_left  # the ties that take an item in this round
        m = ties.size[active] - items_left + 1  # each tie's items so far, including the newest
        passes_newest = 1 - ascending_chances[ties.start[active] + m - 1]
        newest_in_first_j = np.minimum(j / m[:, None], 1)  # a row for each tie, and a column for each j
        without_newest = (1 - newest_in_first_j) * passing[active, 1:]
        with_newest = newest_in_first_j * passes_newest[:, None] * passing[active, :-1]
        passing[active, 1:] = without_newest + with_newest
    return passing
