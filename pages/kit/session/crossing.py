"""Letting a lesson be drawn before the phones of a room, when many pages are drawn at once.

Python shares its time between threads, so an edit that is drawn beside five phones takes six times as long. A phone can
wait a moment, but a reader who is dragging a row cannot. So, as at a crossing, the phones give way.
The dashboard of Training does too, since its browser goes on playing meanwhile.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 0.3  # after which a phone goes anyway, so that a class that keeps editing cannot shut it out

_drawing_threads: list[int] = []
_one_has_finished = threading.Condition()  # a lock for that list, on which a thread can also wait until it is woken


@contextmanager
def drawing(gives_way: bool = False) -> Iterator[None]:
    """Mark the block as drawing a page. If it `gives_way`, first wait until no other page is being drawn."""
    this_thread = threading.get_ident()
    with _one_has_finished:
        if gives_way and this_thread not in _drawing_threads:
            _one_has_finished.wait_for(lambda: not _drawing_threads, LONGEST_WAIT_SECONDS)
        _drawing_threads.append(this_thread)
    try:
        yield
    finally:
        with _one_has_finished:
            _drawing_threads.remove(this_thread)
            _one_has_finished.notify()
