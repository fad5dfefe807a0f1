"""Finds the items that are most similar to each item, for the two item-kNN models.

An item is a column of a matrix of users by items. The similarity of the columns a and b is their damped cosine:

    a · b / (sqrt(a · a + damping) * sqrt(b · b + damping))
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from recsys_core.arrays import Flags, Floats, Ints
from recsys_core.jit import kernel
from recsys_core.recommenders.item_to_item import row_blocks

TIE_LIMIT = 3  # ties may give an item up to this many times the neighbours that were asked for
JUST_ABOVE_ZERO = 1e-300


class SparseLines(NamedTuple):
    """The rows, or the columns, of a sparse matrix, in a form that numba can read.

    The entries of line n are those from start[n] up to start[n + 1]. Each has an index along its line, and a value.
    """

    start: Ints
    indices: Ints
    values: Floats


def nearest_neighbours(matrix: sparse.csr_matrix, count: int, damping: float) -> sparse.csr_matrix:
    """Return a matrix of items by items, whose row i holds the similarities of the `count` items most like item i.

    Only positive similarities are kept, and an item is not its own neighbour. Ties for the last place can add more.
    """
    # Once each column is divided by its damped length, a similarity is just a dot product.
    lengths = np.sqrt(matrix.power(2).sum(axis=0) + damping)
    columns = matrix.multiply(1 / lengths).tocsc()
    rows = columns.tocsr()
    # SciPy stores a CSC matrix column by column, and a CSR matrix row by row, each in these three arrays.
    by_item = SparseLines(start=columns.indptr, indices=columns.indices, values=columns.data)
    by_user = SparseLines(start=rows.indptr, indices=rows.indices, values=rows.data)

    items = np.arange(matrix.shape[1])
    blocks = []
    for block in row_blocks(len(items)):
        similarities = _dot_products(items[block], by_item, by_user)
        # The cells are numbered row after row. So dividing by the width gives the row, and the remainder the column.
        kept_cells = np.flatnonzero(_mark_largest(similarities, count))
        rows_and_columns = np.divmod(kept_cells, len(items))
        kept_values = similarities.flat[kept_cells]
        blocks.append(sparse.csr_matrix((kept_values, rows_and_columns), shape=similarities.shape))
    return sparse.vstack(blocks, "csr")


def _mark_largest(similarities: Floats, count: int) -> Flags:
    """Return a table that marks the `count` largest positive values of each row.

    All values that tie for the last place are marked too. But if a row would then have more than TIE_LIMIT * count
    marks, only the first (TIE_LIMIT - 1) * count of the tied values are marked.
    """
    last_place = max(0, similarities.shape[1] - count)  # in a row that is sorted from low to high
    # np.partition finds the value at that place of each row, without a full sort. `cutoffs` is a column of those.
    cutoffs = np.partition(similarities, last_place)[:, [last_place]]
    is_kept: Flags = similarities >= cutoffs.clip(min=JUST_ABOVE_ZERO)

    has_too_many = is_kept.sum(axis=1) > TIE_LIMIT * count
    ties_to_keep = (TIE_LIMIT - 1) * count
    for row in np.flatnonzero(has_too_many):
        tied = np.flatnonzero(similarities[row] == cutoffs[row])
        is_kept[row, tied[ties_to_keep:]] = False
    return is_kept


@kernel
def _dot_products(items: Ints, by_item: SparseLines, by_user: SparseLines) -> Floats:
    """Return a row for each of these items, with its dot product with every other item, and 0 for itself.

    Only a user who rated both items adds anything. So it goes through the item's raters, and through their items.
    """
    item_count = len(by_item.start) - 1
    products = np.zeros((len(items), item_count))
    for row, item in enumerate(items):
        for entry in range(by_item.start[item], by_item.start[item + 1]):
            user = by_item.indices[entry]
            value = by_item.values[entry]
            for other_entry in range(by_user.start[user], by_user.start[user + 1]):
                other_item = by_user.indices[other_entry]
                products[row, other_item] += value * by_user.values[other_entry]
        products[row, item] = 0
    return products
