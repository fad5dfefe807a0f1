"""Every model beside implicit's ALS and item-kNN, split at random and by time, on one core.

uv run --group bench python benchmarks/quality.py [RATINGS ...] [--seeds 11 12 13]

implicit's settings were chosen on the same validation ratings as ours. TF-IDF was the best of its three kNNs.
"""

import argparse
import time
import warnings

import numpy as np
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import CosineRecommender, TFIDFRecommender
from threadpoolctl import threadpool_limits

from recsys_core import Ratings, compare, load_sample, read_ratings, split
from recsys_core.recommenders import registry
from recsys_core.warm import compile_kernels


class ALS:
    def __init__(self, seed: int) -> None:
        self.als = AlternatingLeastSquares(factors=64, regularization=30, num_threads=1, random_state=seed)

    def fit(self, ratings: Ratings) -> None:
        self.train = ratings
        self.als.fit(ratings.to_matrix(1 + 5 * ratings.scale.relevance(ratings.values)).astype(np.float32), False)

    def scores(self, users: list[str]) -> np.ndarray:
        return self.als.user_factors[self.train.indices("user", users)] @ self.als.item_factors.T


class KNN:
    def __init__(self, kind: type) -> None:
        self.knn = kind(K=100, num_threads=1)

    def fit(self, ratings: Ratings) -> None:
        self.train, self.matrix = ratings, ratings.to_matrix(ratings.scale.stars(ratings.values) ** 2)
        with warnings.catch_warnings(action="ignore"):  # of the format that its own weighting returns
            self.knn.fit(self.matrix, False)

    def scores(self, users: list[str]) -> np.ndarray:
        return (self.matrix[self.train.indices("user", users)] @ self.knn.similarity).toarray()


class Timed:
    def __init__(self, model: object) -> None:
        self.model, self.scores = model, model.scores
        self.predicts_ratings = getattr(model, "predicts_ratings", False)

    def fit(self, ratings: Ratings) -> None:
        began = time.process_time()
        self.model.fit(ratings)
        self.seconds = time.process_time() - began


THEIR_ALS, THEIR_KNNS = "implicit ALS", ["implicit kNN, TF-IDF", "implicit kNN, cosine"]
MODELS = {label: registry.spec(key).make for key, label in registry.LABELS.items()} | {
    THEIR_ALS: ALS,
    THEIR_KNNS[0]: lambda seed: KNN(TFIDFRecommender),
    THEIR_KNNS[1]: lambda seed: KNN(CosineRecommender),
}


def report(name: str, ratings: Ratings, method: str, seeds: list[int]) -> None:
    rows = []
    for seed in seeds:
        parts, models = split(ratings, method, seed=seed), {name: Timed(make(seed)) for name, make in MODELS.items()}
        result = compare(parts, models)
        draws = {
            f"draws with {rival}": result.differences.loc["ndcg"].xs(rival, level="rival")["draw"] * 1.0
            for rival in ("EASE", THEIR_ALS)
        }
        rows.append(result.mean[["ndcg", "rmse"]].assign(seconds=[each.seconds for each in models.values()], **draws))
    table = sum(rows) / len(rows)
    ndcg, rmse = table["ndcg"], table["rmse"]
    table.insert(1, "of ALS", ndcg / ndcg[THEIR_ALS])
    print(f"\n{name}, {parts.name}")
    print(table.sort_values("ndcg", ascending=False).to_string(float_format="{:.3f}".format, na_rep="-"))
    print(f"EASE has {ndcg['EASE'] / ndcg[THEIR_ALS]:.3f} of ALS's NDCG@10,", end=" ")
    print(f"our kNN {ndcg['Item-kNN for lists'] / ndcg[THEIR_KNNS].max():.3f} of implicit's better one,", end=" ")
    print(f"and factorisation {rmse['Matrix factorisation'] / rmse['Bias']:.3f} of Bias's RMSE.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", help="ratings with times, to run on as well as the sample")
    parser.add_argument("--seeds", nargs="+", type=int, default=[11, 12, 13])
    options = parser.parse_args()
    threadpool_limits(1)
    compile_kernels()
    for name, ratings in ({"the sample": load_sample()} | {path: read_ratings(path) for path in options.paths}).items():
        for method in ("share", "latest", "given"):
            report(name, ratings, method, options.seeds)
