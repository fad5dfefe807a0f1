"""Reading and scoring generated ratings at two sizes, beside pandas and pytrec_eval.

uv run --group bench python benchmarks/scale.py
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import pytrec_eval

from recsys_core import evaluate, read_ratings


def generate(count: int) -> pd.DataFrame:
    """100 ratings a user, of 20,000 items, in random order."""
    rng = np.random.default_rng(0)
    item = np.concatenate([rng.choice(20_000, 100, replace=False) for _ in range(count // 100)])
    frame = pd.DataFrame({"user": np.arange(count) // 100, "item": item, "rating": rng.integers(1, 6, count)})
    frame["timestamp"] = rng.integers(10**9, 2 * 10**9, count)
    return frame.sample(frac=1, random_state=0).astype({"user": str, "item": str})


def with_pytrec_eval(truth: pd.DataFrame, predictions: pd.DataFrame) -> float:
    qrels, run = {}, {}
    for nested, frame, column in ((qrels, truth, "rating"), (run, predictions, "score")):
        for user, item, value in zip(frame["user"].tolist(), frame["item"].tolist(), frame[column].tolist()):
            nested.setdefault(user, {})[item] = value
    measures = {"recip_rank", "ndcg_cut_10", "P_10", "recall_10", "map_cut_10"}
    users = pytrec_eval.RelevanceEvaluator(qrels, measures, relevance_level=4).evaluate(run)
    return float(np.mean([user["ndcg_cut_10"] for user in users.values()]))


def race(name: str, ours: Callable[[], object], peer_name: str, peer: Callable[[], object]) -> None:
    times = np.zeros((5, 2))
    for cell in np.ndindex(times.shape):
        began = time.perf_counter()
        (ours, peer)[cell[1]]()
        times[cell] = time.perf_counter() - began
    mine, theirs = np.median(times, axis=0)
    tracemalloc.start()
    ours()
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    print(f"  {name} {mine:.3f} s, peak {peak:.0f} MB; {peer_name} {theirs:.3f} s; {mine / theirs:.2f}x")


def report(count: int, path: Path) -> None:
    print(f"{count:,} ratings")
    truth, ids = generate(count), {"user": str, "item": str}
    for columns in (["user", "item", "rating"], list(truth)):
        truth[columns].to_csv(path, index=False)
        race(
            f"read_ratings, {len(columns)} columns",
            lambda: read_ratings(path),
            "read_csv",
            lambda: pd.read_csv(path, dtype=ids),
        )
    race("read_ratings, the same", lambda: read_ratings(path), "read_csv with numeric ids", lambda: pd.read_csv(path))
    truth.assign(item=truth.groupby("user").cumcount()).pivot(index="user", columns="item", values="rating").to_csv(
        path
    )
    race("read_ratings, a matrix", lambda: read_ratings(path), "read_csv as text", lambda: pd.read_csv(path, dtype=str))
    predictions = truth[["user", "item"]].assign(score=truth["rating"] + np.random.default_rng(1).normal(size=count))
    predictions = predictions.sample(frac=1, random_state=1)
    race("evaluate", lambda: evaluate(truth, predictions), "pytrec_eval", lambda: with_pytrec_eval(truth, predictions))
    gap = evaluate(truth, predictions, discount="trec").mean["ndcg"] - with_pytrec_eval(truth, predictions)
    print(f"  their NDCG@10 differ by {abs(gap):.0e}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for count in (100_000, 1_000_000):
            report(count, Path(folder) / "ratings.csv")
