"""An epoch with its loss on the bundled sample: the jitted kernel beside the plain NumPy version, one thread each.

uv run python benchmarks/speed.py
"""

import statistics
import time
from collections import deque

import numpy as np
from threadpoolctl import threadpool_limits

from recsys_core import XCLiMF, load_sample
from recsys_core.recommenders.xclimf import plain
from recsys_core.splits import Plan, divide

RATE, PENALTY, EPOCHS = 1e-4, 0.01, 10

threadpool_limits(1)
sample = load_sample()
for given in (10, 50, None):
    ratings = divide(sample, Plan("given", given)).train if given else sample
    rng = np.random.default_rng(0)
    U, V = (rng.uniform(0, 0.3, (len(ids), 10)) for ids in (ratings.users, ratings.items))
    settings = {"learning_rate": RATE, "regularization": PENALTY, "tolerance": None}
    first = XCLiMF(max_epochs=1, **settings).fit(ratings, init=(U, V))
    times = []
    for _ in range(5):
        began = time.perf_counter()
        XCLiMF(max_epochs=EPOCHS, **settings).fit(ratings, init=(U, V))
        times.append((time.perf_counter() - began) / EPOCHS)
    line = f"{len(ratings):7,} ratings: jitted {statistics.median(times) * 1e3:.2f} ms"
    if given:  # on whole lists the plain version, which is cubic in their length, would take hours
        users = [(items, ratings.scale.relevance(r)) for items, r in map(ratings.rated_by, range(len(U)))]
        began = time.perf_counter()
        deque(plain.epoch(users, U, V, RATE, PENALTY), 0)
        plain.loss(users, U, V, PENALTY)
        slow = time.perf_counter() - began
        line += f", plain {slow:.2f} s, {slow / statistics.median(times):.0f}x"
        line += f"; factors differ by {abs(V - first.item_factors).max():.0e}"
    print(line)
