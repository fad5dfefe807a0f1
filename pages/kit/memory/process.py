"""Measuring the memory that the server's process uses, and giving freed memory back to the operating system."""

import ctypes
import gc
import os
import sys
from contextlib import suppress

import psutil

from recsys_core.cli import COMPILER_VARIABLE

# These three were measured on Linux.
PROGRAM_BYTES = 400 * 2**20  # a server with every library loaded, and no visitors
NUMBA_BYTES = 200 * 2**20  # the part of that which is loaded only when the first model is trained
COMPILER_BYTES = 370 * 2**20  # the peak of the process that `recsys-lab` starts to compile the models
LOADED_WITH_FIRST_MODEL = "numba.np.arraymath"  # numba imports this module when it first runs a compiled function


def _find_compiler() -> psutil.Process | None:
    """Return the process that compiles the models beside this server, if one was started and has not ended."""
    try:
        return psutil.Process(int(os.environ[COMPILER_VARIABLE]))
    except (KeyError, psutil.NoSuchProcess):
        return None


_COMPILER = _find_compiler()


def used_bytes() -> int:
    """Return the memory that the server holds, together with what numba is still going to take."""
    held: int = psutil.Process().memory_info().rss  # the "resident set size": what the process has in RAM
    if LOADED_WITH_FIRST_MODEL not in sys.modules:
        held += NUMBA_BYTES
    if _is_compiling():
        held += COMPILER_BYTES
    return held


def stop_compiler(missing_bytes: int) -> bool:
    """End the process that compiles, and return whether there was one. The server compiles the rest when it must."""
    if not (_COMPILER and _is_compiling()):
        return False
    with suppress(psutil.NoSuchProcess):
        _COMPILER.kill()
    return True


def _is_compiling() -> bool:
    try:
        return bool(_COMPILER and _COMPILER.is_running() and _COMPILER.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def collect_garbage() -> None:
    """Free the objects that refer only to each other, such as those of a visit that has ended."""
    # The garbage collector skips "frozen" objects, and frame.py may have frozen these along with the libraries.
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    return_freed_memory()


def return_freed_memory() -> None:
    """Ask Linux's C library to give freed memory back to the system. Elsewhere the call fails, and does nothing."""
    with suppress(AttributeError, OSError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)
