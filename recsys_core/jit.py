"""The decorator `@kernel`, which has numba compile a function of plain loops over arrays into fast machine code.

    @kernel
    def total(values): ...

The function is compiled "just in time", when it is first called. The result is kept on disk for the next run.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {
    # Each visitor calls kernels from a thread of their own. So a kernel runs on one core, and releases Python's global
    # interpreter lock, which lets the other threads run meanwhile.
    "nogil": True,
    # Dividing by 0 gives infinity or NaN, as in numpy, and raises no exception.
    "error_model": "numpy",
    # These flags let the compiler reorder a sum ("reassoc"), multiply and add in one step ("contract"), turn x / y into
    # x * (1 / y) ("arcp"), and treat -0.0 as 0.0 ("nsz"). The full set of flags would also assume that NaN never
    # occurs, and then nobody would notice when training fails and its numbers become NaN.
    "fastmath": {"reassoc", "contract", "arcp", "nsz"},
}


def kernel(function: Function) -> Function:
    """Return the compiled form of a function."""
    try:
        compiled = numba.njit(cache=True, **OPTIONS)(function)
    except RuntimeError:  # no folder for the cache is writable
        compiled = numba.njit(**OPTIONS)(function)
    return cast(Function, compiled)  # this only tells the type checker that the parameters are the same
