"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Serial and without the GIL, since visitors call kernels from their own threads. These fastmath flags let sums
# vectorise; the full set would also assume that NaN never occurs, and divergence would go unseen.
OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "arcp", "nsz"}}


def kernel(function: Function) -> Function:
    try:
        return cast(Function, numba.njit(cache=True, **OPTIONS)(function))
    except RuntimeError:  # no folder for the cache is writable
        return cast(Function, numba.njit(**OPTIONS)(function))
