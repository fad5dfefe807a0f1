"""Who goes first when many pages are drawn at once.

Python shares its time between threads, so an edit that is drawn beside five phones takes six times as long. A phone can
spare a moment, where a hand on a lesson cannot.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE_SECONDS = 0.3  # after which a phone goes anyway, so that a class that keeps editing cannot shut it out

_DRAWING: list[int] = []  # threads
_CLEARED = threading.Condition()


@contextmanager
def drawing(gives_way: bool = False) -> Iterator[None]:
    """One that gives way first waits for those that are being drawn."""
    me = threading.get_ident()
    with _CLEARED:
        if gives_way and me not in _DRAWING:
            _CLEARED.wait_for(lambda: not _DRAWING, PATIENCE_SECONDS)
        _DRAWING.append(me)
    try:
        yield
    finally:
        with _CLEARED:
            _DRAWING.remove(me)
            _CLEARED.notify()
