"""Runs another library on a fixed set of predictions, and stores its answers for test_evaluate.py.

Run it from the project's root, in any environment that has pandas and the library:

    python scripts/library_answers.py trec_eval|sklearn|ranx|lenskit
"""

import json
import random
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd

STORE = Path("tests/cases/libraries.json")
RankedBatch = dict[str, dict[str, float]]
Means = dict[str, float]


def make_data(tied: bool) -> tuple[RankedBatch, RankedBatch]:
    """Half stars, missed and unrated items, short lists, a user with only zeros and one with no predictions."""
    rng, items = random.Random(0), [f"i{n}" for n in range(14)]
    truth = {f"u{n}": {i: rng.randint(0, 10) / 2 for i in rng.sample(items, rng.randint(1, 9))} for n in range(25)}
    truth["u0"] = dict.fromkeys(truth["u0"], 0.0)
    scores = {
        user: {i: round(rng.uniform(0, 5), 0 if tied else 4) for i in rng.sample(items, rng.randint(2, 12))}
        for user in truth
    }
    del scores["u1"]
    return truth, scores


def whole(truth: RankedBatch) -> dict[str, dict[str, int]]:
    return {user: {item: int(rating) for item, rating in row.items()} for user, row in truth.items()}


def trec_eval(truth: RankedBatch, scores: RankedBatch, k: int | None) -> Means:
    import pytrec_eval

    names = {"mrr": "recip_rank", "ndcg": "ndcg", "precision": "set_P", "recall": "set_recall", "map": "map"}
    if k:  # it has no cut for the reciprocal rank: its -M flag shortens the run instead
        names |= {"ndcg": f"ndcg_cut_{k}", "precision": f"P_{k}", "recall": f"recall_{k}", "map": f"map_cut_{k}"}
    evaluator = pytrec_eval.RelevanceEvaluator(whole(truth), set(names.values()))
    short = {
        user: dict(sorted(row.items(), key=lambda pair: pair[::-1], reverse=True)[:k]) for user, row in scores.items()
    }
    runs = {metric: evaluator.evaluate(short if metric == "mrr" else scores) for metric in names}
    return {metric: np.mean([user[name] for user in runs[metric].values()]) for metric, name in names.items()}


def sklearn(truth: RankedBatch, scores: RankedBatch, k: int | None) -> Means:
    from sklearn import metrics

    each = []
    for user, rated in truth.items():
        listed = scores.get(user, {})
        # Items without gain fill the places up to the cut, so that an unranked item earns nothing.
        missed, filler = [rating for item, rating in rated.items() if item not in listed], [0] * 100
        gains = [rated.get(item, 0) for item in listed] + filler + missed
        order = [*listed.values(), *[-1] * len(filler), *[-2] * len(missed)]
        each.append(metrics.ndcg_score([gains], [order], k=k or len(filler)))
    pairs = [(truth[user][item], s) for user, row in scores.items() for item, s in row.items() if item in truth[user]]
    errors = {"mae": metrics.mean_absolute_error, "rmse": metrics.root_mean_squared_error}
    return {"ndcg": np.mean(each)} | {name: error(*zip(*pairs)) for name, error in errors.items()}


def ranx(truth: RankedBatch, scores: RankedBatch, k: int | None) -> Means:
    import ranx

    names = {name: name for name in ("mrr", "ndcg", "precision", "recall", "map")} | {"ndcg exponential": "ndcg_burges"}
    qrels, cut = ranx.Qrels(whole(truth)), f"@{k}" if k else ""
    return {
        ours: ranx.evaluate(qrels, ranx.Run(scores), theirs + cut, make_comparable=True)
        for ours, theirs in names.items()
    }


def lenskit(truth: RankedBatch, scores: RankedBatch, k: int | None) -> Means:
    from lenskit import metrics
    from lenskit.data import ItemList, ItemListCollection
    from lenskit.metrics.ranking import AveragePrecision

    # LensKit divides by 0 for a user whose gains are all 0, so that user is not given to it.
    graded = {user: row for user, row in truth.items() if any(row.values())}
    runs = {
        "mrr": (metrics.RecipRank(k), truth),
        "ndcg": (metrics.NDCG(k), truth),
        "ndcg linear": (metrics.NDCG(k, gain="rating"), graded),
        "precision": (metrics.Precision(k), truth),
        "recall": (metrics.Recall(k), truth),
        "map": (AveragePrecision(k), truth),
    }
    means = {}
    for name, (metric, known) in runs.items():
        test = {user: ItemList(item_ids=list(row), rating=list(row.values())) for user, row in known.items()}
        ordered = {user: sorted(row, key=row.get, reverse=True) for user, row in scores.items() if user in known}
        lists = {user: ItemList(item_ids=items, ordered=True) for user, items in ordered.items()}
        result = metrics.RunAnalysis(metric).measure(
            *(ItemListCollection.from_dict(each, key="user_id") for each in (lists, test))
        )
        means[name] = result.list_summary()["mean"].iloc[0]
    return means


if __name__ == "__main__":
    like = sys.argv[1]
    package = {"trec_eval": "pytrec-eval-terrier", "sklearn": "scikit-learn"}.get(like, like)
    data = "untied" if like == "ranx" else "tied"  # ranx does not say how it orders ties
    truth, scores = make_data(data == "tied")
    stored = json.loads(STORE.read_text()) if STORE.exists() else {"data": {}, "answers": {}}
    stored["data"][data] = {"truth": truth, "scores": scores}
    means = {str(k or ""): pd.Series(globals()[like](truth, scores, k)).astype(float).to_dict() for k in (3, 5, None)}
    stored["answers"][like] = {"version": f"{package} {version(package)}", "data": data, "means": means}
    STORE.write_text(json.dumps(stored) + "\n")
