"""Times reading and scoring generated ratings at two sizes, beside pandas and pytrec_eval.

uv run --group bench python -m benchmarks.scale
"""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pytrec_eval

from recsys_core import evaluate, read_ratings

SIZES = (100_000, 1_000_000)
RATINGS_PER_USER = 100
ITEMS = 20_000
REPEATS = 5
TEXT_IDS = {"user": str, "item": str}

Task = Callable[[], object]


def random_ratings(count: int) -> pd.DataFrame:
    """Return so many ratings with their times, in random order."""
    rng = np.random.default_rng(0)
    users = np.arange(count) // RATINGS_PER_USER
    items_by_user = [rng.choice(ITEMS, RATINGS_PER_USER, replace=False) for _ in range(count // RATINGS_PER_USER)]
    frame = pd.DataFrame({"user": users, "item": np.concatenate(items_by_user), "rating": rng.integers(1, 6, count)})
    frame["timestamp"] = rng.integers(10**9, 2 * 10**9, count)
    return frame.sample(frac=1, random_state=0).astype(TEXT_IDS)


def by_user_and_item(frame: pd.DataFrame, column: str) -> dict[str, dict[str, float]]:
    """Return a column as nested dictionaries, which is what pytrec_eval takes."""
    nested: dict[str, dict[str, float]] = {}
    for user, item, value in zip(frame["user"].tolist(), frame["item"].tolist(), frame[column].tolist()):
        nested.setdefault(user, {})[item] = value
    return nested


def with_pytrec_eval(truth: pd.DataFrame, predictions: pd.DataFrame) -> float:
    """Score five metrics with pytrec_eval, and return its mean NDCG@10."""
    measures = {"recip_rank", "ndcg_cut_10", "P_10", "recall_10", "map_cut_10"}
    evaluator = pytrec_eval.RelevanceEvaluator(by_user_and_item(truth, "rating"), measures, relevance_level=4)
    scores_by_user = evaluator.evaluate(by_user_and_item(predictions, "score"))
    return float(np.mean([scores["ndcg_cut_10"] for scores in scores_by_user.values()]))


def seconds_for(task: Task) -> float:
    began = time.perf_counter()
    task()
    return time.perf_counter() - began


def peak_megabytes_for(task: Task) -> float:
    tracemalloc.start()
    task()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def race(name: str, ours: Task, peer_name: str, peer: Task) -> None:
    """Print the median time of both tasks, which take turns, and the memory that ours needs."""
    our_times = []
    peer_times = []
    for _ in range(REPEATS):
        our_times.append(seconds_for(ours))
        peer_times.append(seconds_for(peer))
    our_seconds = statistics.median(our_times)
    peer_seconds = statistics.median(peer_times)
    print(
        f"  {name} {our_seconds:.3f} s, peak {peak_megabytes_for(ours):.0f} MB; "
        f"{peer_name} {peer_seconds:.3f} s; {our_seconds / peer_seconds:.2f}x"
    )


def report_reading(ratings: pd.DataFrame, path: Path) -> None:
    """Write the ratings to this path in several layouts, and time the reading of each."""

    def ours() -> object:
        return read_ratings(path)

    ratings.drop(columns="timestamp").to_csv(path, index=False)
    race("read_ratings, 3 columns", ours, "read_csv", lambda: pd.read_csv(path, dtype=TEXT_IDS))

    ratings.to_csv(path, index=False)
    race("read_ratings, 4 columns", ours, "read_csv", lambda: pd.read_csv(path, dtype=TEXT_IDS))
    race("read_ratings, the same", ours, "read_csv with numeric ids", lambda: pd.read_csv(path))

    renumbered = ratings.assign(item=ratings.groupby("user").cumcount())  # so that every cell of the matrix is filled
    renumbered.pivot(index="user", columns="item", values="rating").to_csv(path)
    race("read_ratings, a matrix", ours, "read_csv as text", lambda: pd.read_csv(path, dtype=str))


def report_scoring(truth: pd.DataFrame) -> None:
    noise = np.random.default_rng(1).normal(size=len(truth))
    predictions = truth[["user", "item"]].assign(score=truth["rating"] + noise)
    predictions = predictions.sample(frac=1, random_state=1)
    race("evaluate", lambda: evaluate(truth, predictions), "pytrec_eval", lambda: with_pytrec_eval(truth, predictions))
    our_ndcg = evaluate(truth, predictions, discount="trec").mean["ndcg"]
    print(f"  their NDCG@10 differ by {abs(our_ndcg - with_pytrec_eval(truth, predictions)):.0e}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for count in SIZES:
            print(f"{count:,} ratings")
            ratings = random_ratings(count)
            report_reading(ratings, Path(folder) / "ratings.csv")
            report_scoring(ratings)


if __name__ == "__main__":
    main()
