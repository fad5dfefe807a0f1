"""The core of RecSys Lab: reading ratings, splitting them, training recommenders and scoring their lists.

    from recsys_core import compare, load_sample, recommenders, split

    compare(split(load_sample()), {"EASE": recommenders.EASE()})

The public names are those in `__all__`, here and in `metrics`, `explain` and `recommenders`. docs/python.md shows each.
"""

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

# These names need numba, which is slow to import. Each is imported on first use, so that the lessons never wait for it.
_MODULE_OF_LAZY_NAME = {
    "XCLiMF": "recsys_core.recommenders.xclimf.model",
    "compare": "recsys_core.evaluation.comparison",
}


def __getattr__(name: str) -> object:
    """Return a name that is imported on first use. Python calls this for any name that the module does not have."""
    if name not in _MODULE_OF_LAZY_NAME:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(_MODULE_OF_LAZY_NAME[name])
    return getattr(module, name)
