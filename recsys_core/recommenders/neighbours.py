"""The most similar items to each item, which both kNNs look up."""

import numpy as np
from scipy import sparse

from recsys_core.arrays import Floats, Ints
from recsys_core.jit import kernel
from recsys_core.recommenders.base import blocks

MOST = 3  # times the count. All that tie for the last place are kept, unless that would be more
Sparse = tuple[Ints, Ints, Floats]  # where each line starts, then the places and values along the lines


def nearest(unit: sparse.csc_matrix, count: int) -> sparse.csr_matrix:
    """Row i has the positive dot products of column i of `unit` with the `count` others that have the largest."""
    items, rows = unit.shape[1], []
    by_item, by_user = ((each.indptr, each.indices, each.data) for each in (unit, unit.tocsr()))
    for block in blocks(items):
        cosine = dot_products(np.arange(items)[block], by_item, by_user)
        least = np.partition(cosine, max(0, items - count))[:, [max(0, items - count)]]
        is_kept = cosine >= least.clip(1e-300)
        for row in np.flatnonzero(is_kept.sum(axis=1) > MOST * count):
            is_kept[row, np.flatnonzero(cosine[row] == least[row])[(MOST - 1) * count :]] = False
        kept = np.flatnonzero(is_kept)
        rows.append(sparse.csr_matrix((cosine.flat[kept], np.divmod(kept, items)), cosine.shape))
    return sparse.vstack(rows, "csr")


@kernel
def dot_products(items: Ints, by_item: Sparse, by_user: Sparse) -> Floats:
    """Of each of these items with every other. Only users who rated both add anything."""
    (first_rater, rater, value), (first_item, other, other_value) = by_item, by_user
    products = np.zeros((len(items), len(first_rater) - 1))
    for row, item in enumerate(items):
        for n in range(first_rater[item], first_rater[item + 1]):
            for m in range(first_item[rater[n]], first_item[rater[n] + 1]):
                products[row, other[m]] += value[n] * other_value[m]
        products[row, item] = 0
    return products
