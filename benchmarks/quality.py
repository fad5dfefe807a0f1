"""The repaired objective beside popularity and implicit's ALS: held-out NDCG@10 and training time, on one core.

uv run --group bench python benchmarks/quality.py [RATINGS ...] [--seeds 0 1 2]
"""

import argparse
import time
from types import SimpleNamespace

import numpy as np
from implicit.als import AlternatingLeastSquares
from scipy import sparse
from threadpoolctl import threadpool_limits

from recsys_core import Ratings, XCLiMF, load_sample, read_ratings
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.recommenders.popularity import Popularity
from recsys_core.splits import Plan, split


def als(train: Ratings, seed: int) -> SimpleNamespace:
    confidence = 1 + 5 * train.scale.relevance(train.values)
    shape = len(train.users), len(train.items)
    model = AlternatingLeastSquares(factors=64, regularization=30, num_threads=1, random_state=seed)
    model.fit(sparse.csr_matrix((confidence, (train.user_index, train.item_index)), shape, np.float32), False)
    return SimpleNamespace(scores=lambda ids: model.user_factors[train.indices("user", ids)] @ model.item_factors.T)


MODELS = {
    "popularity": lambda train, seed: Popularity().fit(train),
    "original": lambda train, seed: XCLiMF(seed=seed).fit(train),
    "ALS, 64 factors": als,
    "repaired": lambda train, seed: XCLiMF(objective="repaired", seed=seed).fit(train),
    "repaired, 64 factors": lambda train, seed: XCLiMF(objective="repaired", factors=64, seed=seed).fit(train),
}


def report(name: str, ratings: Ratings, given: int | None, seeds: list[int]) -> None:
    splits = {seed: split(ratings, Plan("given" if given else "share", given, seed=seed)) for seed in seeds}
    results = {}
    for model, fit in MODELS.items():
        rows = []
        for seed, parts in splits.items():
            began = time.perf_counter()
            fitted = fit(parts.train, seed)
            rows.append((time.perf_counter() - began, HeldOut(parts.train, parts.test).quality(fitted)["ndcg"]))
        results[model] = np.array(rows).T
    print(f"\n{name}, {splits[seeds[0]].name}")
    for model, (seconds, ndcg) in results.items():
        share = ndcg.mean() / results["ALS, 64 factors"][1].mean()
        print(f"  {model:22} NDCG@10 {ndcg.mean():.4f} {ndcg.round(3)}  {share:.2f} of ALS  {seconds.mean():.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="ratings to run on as well as the sample")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    options = parser.parse_args()
    threadpool_limits(1)
    sets = {"the sample": load_sample()} | {path: read_ratings(path) for path in options.paths}
    for objective in ("original", "repaired"):  # compiling is not training
        XCLiMF(objective=objective, max_epochs=1).fit(sets["the sample"])
    for name, ratings in sets.items():
        for given in (None, 10):
            report(name, ratings, given, options.seeds)
