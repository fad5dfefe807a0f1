"""Times an epoch of xCLiMF with its loss: the jitted kernel beside the plain NumPy version, on one thread each.

uv run python -m benchmarks.speed
"""

import statistics
import time

import numpy as np
from threadpoolctl import threadpool_limits

from recsys_core import Ratings, XCLiMF, load_sample, split
from recsys_core.arrays import Floats
from recsys_core.recommenders.xclimf import plain

LEARNING_RATE = 1e-4
REGULARIZATION = 0.01
FACTORS = 10
TIMED_EPOCHS = 10

Factors = tuple[Floats, Floats]  # U and V: a row for each user, and a row for each item


def starting_factors(ratings: Ratings) -> Factors:
    rng = np.random.default_rng(0)
    U = rng.uniform(0, 0.3, (len(ratings.users), FACTORS))
    V = rng.uniform(0, 0.3, (len(ratings.items), FACTORS))
    return U, V


def train_jitted(ratings: Ratings, start: Factors, epochs: int) -> XCLiMF:
    model = XCLiMF(learning_rate=LEARNING_RATE, regularization=REGULARIZATION, max_epochs=epochs, tolerance=None)
    return model.fit(ratings, init=start)


def time_jitted(ratings: Ratings, start: Factors) -> float:
    """Return the seconds that an epoch of the jitted kernel takes: the median of five trainings."""
    train_jitted(ratings, start, epochs=1)  # compiles the kernel
    times = []
    for _ in range(5):
        began = time.perf_counter()
        train_jitted(ratings, start, TIMED_EPOCHS)
        times.append((time.perf_counter() - began) / TIMED_EPOCHS)
    return statistics.median(times)


def time_plain(ratings: Ratings, U: Floats, V: Floats) -> float:
    """Return the seconds that one epoch of the plain version takes. It changes U and V in place."""
    users = []
    for user in range(len(U)):
        items, values = ratings.rated_by(user)
        users.append((items, ratings.scale.relevance(values)))
    began = time.perf_counter()
    for _update in plain.epoch(users, U, V, LEARNING_RATE, REGULARIZATION):
        pass
    plain.loss(users, U, V, REGULARIZATION)
    return time.perf_counter() - began


def report(ratings: Ratings, with_plain: bool) -> None:
    U, V = starting_factors(ratings)
    jitted_seconds = time_jitted(ratings, (U, V))
    line = f"{len(ratings):7,} ratings: jitted {jitted_seconds * 1e3:.2f} ms"
    if with_plain:
        jitted = train_jitted(ratings, (U, V), epochs=1)
        plain_seconds = time_plain(ratings, U, V)
        line += f", plain {plain_seconds:.2f} s, {plain_seconds / jitted_seconds:.0f}x"
        line += f"; factors differ by {abs(V - jitted.item_factors).max():.0e}"
    print(line)


def main() -> None:
    threadpool_limits(1)
    sample = load_sample()
    for ratings_per_user in (10, 50):
        report(split(sample, "given", given=ratings_per_user).train, with_plain=True)
    # The plain version is cubic in the length of a user's list, so it would take hours on the whole sample.
    report(sample, with_plain=False)


if __name__ == "__main__":
    main()
