"""The core of RecSys Lab. Public are the names in `__all__`, here and in `metrics`, `explain` and `recommenders`."""

from importlib import import_module
from typing import TYPE_CHECKING

from recsys_core import explain, metrics, recommenders
from recsys_core.data import Ratings, load_sample
from recsys_core.evaluation.evaluate import evaluate
from recsys_core.messages import InputError
from recsys_core.reading.ratings import read_ratings
from recsys_core.splits import split

if TYPE_CHECKING:
    from recsys_core.evaluation.comparison import compare
    from recsys_core.recommenders.xclimf.model import XCLiMF

__all__ = [
    "InputError",
    "Ratings",
    "XCLiMF",
    "compare",
    "evaluate",
    "explain",
    "load_sample",
    "metrics",
    "read_ratings",
    "recommenders",
    "split",
]

# Imported on first use, so that the lessons never wait for numba.
_LATER = {"XCLiMF": "recsys_core.recommenders.xclimf.model", "compare": "recsys_core.evaluation.comparison"}


def __getattr__(name: str) -> object:
    if name in _LATER:
        return getattr(import_module(_LATER[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
