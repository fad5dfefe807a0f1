"""The recommenders, a module each. All have `fit(ratings)`, `scores(users)` and `recommend(user, n)`.

Each is imported on first use, so that the lessons never wait for numba or SciPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from recsys_core.recommenders.base import Entrant

if TYPE_CHECKING:
    from recsys_core.recommenders.bias import Bias
    from recsys_core.recommenders.ease import EASE
    from recsys_core.recommenders.factorization import MatrixFactorization
    from recsys_core.recommenders.item_knn import ItemKNN
    from recsys_core.recommenders.popularity import Popularity
    from recsys_core.recommenders.random import Random
    from recsys_core.recommenders.rating_knn import RatingKNN
    from recsys_core.recommenders.xclimf.model import XCLiMF

__all__ = ["EASE", "Bias", "ItemKNN", "MatrixFactorization", "Popularity", "Random", "RatingKNN", "XCLiMF"]

# Compare trains them in this order, so the quick ones come first.
_MODULES = {
    "Popularity": "popularity",
    "Random": "random",
    "EASE": "ease",
    "ItemKNN": "item_knn",
    "Bias": "bias",
    "MatrixFactorization": "factorization",
    "RatingKNN": "rating_knn",
    "XCLiMF": "xclimf.entrants",
}


def entrants() -> list[Entrant]:
    """Those that Compare shows."""
    return [entrant for name in _MODULES.values() for entrant in import_module(f"{__name__}.{name}").ENTRANTS]


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
