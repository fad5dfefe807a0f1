"""Runs another library on a fixed set of predictions, and stores its answers. The tests compare ours with them.

Run it in any environment that has NumPy and that library. It imports nothing of ours.

    python scripts/library_answers.py trec_eval|sklearn|ranx|lenskit

Each library's function takes the true ratings, the predicted scores and k, and returns the mean of each metric.
"""

import argparse
import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import numpy as np

STORE = Path(__file__).parents[1] / "tests" / "cases" / "libraries.json"
USERS = [f"u{number}" for number in range(25)]
ITEMS = [f"i{number}" for number in range(14)]
CUTOFFS = (3, 5, None)  # None scores each whole list

ByUserAndItem = dict[str, dict[str, float]]
Means = dict[str, float]  # by our name for the metric, followed by the gain where that is not the library's default


def make_data(with_ties: bool) -> tuple[ByUserAndItem, ByUserAndItem]:
    """Return ratings and scores that hold the awkward cases: half stars, missed and unrated items, and short lists."""
    rng = random.Random(0)
    truth = {}
    for user in USERS:
        rated = rng.sample(ITEMS, rng.randint(1, 9))
        truth[user] = {item: rng.randint(0, 10) / 2 for item in rated}
    decimals = 0 if with_ties else 4
    scores = {}
    for user in USERS:
        listed = rng.sample(ITEMS, rng.randint(2, 12))
        scores[user] = {item: round(rng.uniform(0, 5), decimals) for item in listed}
    truth["u0"] = dict.fromkeys(truth["u0"], 0.0)  # a user who likes nothing
    del scores["u1"]  # a user without predictions
    return truth, scores


def whole_stars(truth: ByUserAndItem) -> dict[str, dict[str, int]]:
    """Return the ratings rounded down, for the libraries that take only whole numbers."""
    rounded = {}
    for user, ratings in truth.items():
        rounded[user] = {item: int(rating) for item, rating in ratings.items()}
    return rounded


def trec_eval(truth: ByUserAndItem, scores: ByUserAndItem, k: int | None) -> Means:
    import pytrec_eval

    measures = {"mrr": "recip_rank", "ndcg": "ndcg", "precision": "set_P", "recall": "set_recall", "map": "map"}
    if k:
        measures |= {"ndcg": f"ndcg_cut_{k}", "precision": f"P_{k}", "recall": f"recall_{k}", "map": f"map_cut_{k}"}
    # It has no cutoff for the reciprocal rank. Its flag -M shortens each list instead, with ties broken by item id.
    shortened = {}
    for user, listed in scores.items():
        best_first = sorted(listed, key=lambda item: (listed[item], item), reverse=True)
        shortened[user] = {item: listed[item] for item in best_first[:k]}

    evaluator = pytrec_eval.RelevanceEvaluator(whole_stars(truth), set(measures.values()))
    means = {}
    for metric, measure in measures.items():
        by_user = evaluator.evaluate(shortened if metric == "mrr" else scores)
        means[metric] = float(np.mean([values[measure] for values in by_user.values()]))
    return means


def sklearn(truth: ByUserAndItem, scores: ByUserAndItem, k: int | None) -> Means:
    from sklearn import metrics

    # It needs a score for every item. So the rated items that were not listed come last, after enough items without
    # gain to put them beyond the cutoff. That way they count in the ideal list, but earn nothing.
    fillers = 100
    ndcgs = []
    actual = []
    predicted = []
    for user, rated in truth.items():
        listed = scores.get(user, {})
        missed = [rating for item, rating in rated.items() if item not in listed]
        gains = [rated.get(item, 0) for item in listed] + [0] * fillers + missed
        order = list(listed.values()) + [-1] * fillers + [-2] * len(missed)
        ndcgs.append(metrics.ndcg_score([gains], [order], k=k or fillers))
        for item, score in listed.items():
            if item in rated:
                actual.append(rated[item])
                predicted.append(score)
    return {
        "ndcg": float(np.mean(ndcgs)),
        "mae": float(metrics.mean_absolute_error(actual, predicted)),
        "rmse": float(metrics.root_mean_squared_error(actual, predicted)),
    }


def ranx(truth: ByUserAndItem, scores: ByUserAndItem, k: int | None) -> Means:
    from ranx import Qrels, Run, evaluate

    measures = {name: name for name in ("mrr", "ndcg", "precision", "recall", "map")}
    measures["ndcg exponential"] = "ndcg_burges"
    qrels = Qrels(whole_stars(truth))
    means = {}
    for metric, measure in measures.items():
        at_cutoff = f"{measure}@{k}" if k else measure
        means[metric] = float(evaluate(qrels, Run(scores), at_cutoff, make_comparable=True))
    return means


def lenskit(truth: ByUserAndItem, scores: ByUserAndItem, k: int | None) -> Means:
    from lenskit import metrics
    from lenskit.data import ItemList, ItemListCollection
    from lenskit.metrics.ranking import AveragePrecision

    def mean(measure: object, held_out: ByUserAndItem) -> float:
        test = {}
        lists = {}
        for user, rated in held_out.items():
            test[user] = ItemList(item_ids=list(rated), rating=list(rated.values()))
            if user in scores:
                best_first = sorted(scores[user], key=scores[user].__getitem__, reverse=True)
                lists[user] = ItemList(item_ids=best_first, ordered=True)
        result = metrics.RunAnalysis(measure).measure(
            ItemListCollection.from_dict(lists, key="user_id"), ItemListCollection.from_dict(test, key="user_id")
        )
        return float(result.list_summary()["mean"].iloc[0])

    # With ratings as gains, LensKit divides by 0 for a user whose ratings are all 0. So that user is not given to it.
    with_some_gain = {user: rated for user, rated in truth.items() if any(rated.values())}
    return {
        "mrr": mean(metrics.RecipRank(k), truth),
        "ndcg": mean(metrics.NDCG(k), truth),
        "ndcg linear": mean(metrics.NDCG(k, gain="rating"), with_some_gain),
        "precision": mean(metrics.Precision(k), truth),
        "recall": mean(metrics.Recall(k), truth),
        "map": mean(AveragePrecision(k), truth),
    }


@dataclass(frozen=True)
class PeerLibrary:
    package: str  # its name on PyPI
    means: Callable[[ByUserAndItem, ByUserAndItem, int | None], Means]
    with_ties: bool = True  # whether it is given equal scores


LIBRARIES = {
    "trec_eval": PeerLibrary("pytrec-eval-terrier", trec_eval),
    "sklearn": PeerLibrary("scikit-learn", sklearn),
    "ranx": PeerLibrary("ranx", ranx, with_ties=False),  # it does not say how it orders ties
    "lenskit": PeerLibrary("lenskit", lenskit),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", choices=LIBRARIES)
    name = parser.parse_args().library
    library = LIBRARIES[name]
    truth, scores = make_data(library.with_ties)
    data_name = "tied" if library.with_ties else "untied"

    stored = json.loads(STORE.read_text()) if STORE.exists() else {"data": {}, "answers": {}}
    stored["data"][data_name] = {"truth": truth, "scores": scores}
    stored["answers"][name] = {
        "version": f"{library.package} {version(library.package)}",
        "data": data_name,
        "means": {str(k or ""): library.means(truth, scores, k) for k in CUTOFFS},
    }
    STORE.write_text(json.dumps(stored) + "\n")


if __name__ == "__main__":
    main()
