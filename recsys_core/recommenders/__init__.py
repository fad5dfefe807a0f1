"""The recommenders, a module each."""

from importlib import import_module

from recsys_core.recommenders.base import Entrant

_MODULES = ("random", "popularity", "bias", "rating_knn", "xclimf.model")


def entrants() -> list[Entrant]:
    """Those that Compare shows. They are imported only now, so that the lessons never wait for numba."""
    return [entrant for name in _MODULES for entrant in import_module(f"{__name__}.{name}").ENTRANTS]
