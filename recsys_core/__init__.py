"""The core of RecSys Lab. Public are the names in `__all__`, here and in `metrics` and `explain`."""

from typing import TYPE_CHECKING

from recsys_core import explain, metrics
from recsys_core.data import Ratings, load_sample
from recsys_core.data.reading.ratings import read_ratings
from recsys_core.evaluation.evaluate import evaluate
from recsys_core.messages import InputError

if TYPE_CHECKING:
    from recsys_core.recommenders.xclimf.model import XCLiMF

__all__ = ["InputError", "Ratings", "XCLiMF", "evaluate", "explain", "load_sample", "metrics", "read_ratings"]


def __getattr__(name: str) -> object:
    if name == "XCLiMF":  # on first use, so that the lessons never wait for numba
        from recsys_core.recommenders.xclimf.model import XCLiMF

        return XCLiMF
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
