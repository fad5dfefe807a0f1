"""The pages, in the order of the course."""

from typing import NamedTuple


class Entry(NamedTuple):
    script: str
    label: str
    title: str


MENU = {
    "": {"home": Entry("app.py", "Home", "RecSys Lab")},
    "Lessons": {
        "mae": Entry("pages/mae.py", "MAE", "Mean absolute error"),
        "rmse": Entry("pages/rmse.py", "RMSE", "Root mean squared error"),
        "mrr": Entry("pages/mrr.py", "MRR", "Mean reciprocal rank"),
        "ndcg": Entry("pages/ndcg.py", "NDCG", "Normalised discounted cumulative gain"),
        "precision": Entry("pages/precision.py", "Precision and MAP", "Precision, recall and MAP"),
        "err": Entry("pages/err.py", "ERR", "Expected reciprocal rank"),
    },
    "Models": {
        "xclimf": Entry("pages/xclimf.py", "How xCLiMF works", "How xCLiMF works"),
        "train": Entry("pages/train.py", "Training", "Watch xCLiMF train"),
        "compare": Entry("pages/compare.py", "Compare", "Compare recommenders"),
    },
    "Your turn": {
        "data": Entry("pages/data.py", "Your data", "Your own data"),
        "practice": Entry("pages/practice.py", "Practice", "Practice"),
    },
}
PAGES = {name: entry for entries in MENU.values() for name, entry in entries.items()}
