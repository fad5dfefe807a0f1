"""Finding a job again by its key, so that the same long computation is never done twice.

A job can be found for as long as any visitor holds it. A finished job that is `shared`, because it holds nobody's
own data, is then kept for a while longer, until more recent ones, or other work, need its memory.
"""

import threading
from collections.abc import Hashable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from pages.kit.jobs.scheduler import Job, Update
from pages.kit.sizes import sizes
from recsys_core.messages import Result


class JobCache:
    """The jobs of one server, by key. Any thread may use it."""

    def __init__(self, most_bytes: int) -> None:
        # Weak references: a job leaves this dictionary by itself once nothing else holds it.
        self._in_use: WeakValueDictionary[Hashable, Job[Any, Any]] = WeakValueDictionary()
        # When these together take more than `most_bytes`, the least recently used (LRU) are dropped.
        self._finished: LRUCache[Hashable, Job[Any, Any]] = LRUCache(most_bytes, getsizeof=_bytes_held_by)
        self._lock = threading.Lock()

    def find(self, new: Job[Update, Result]) -> Job[Update, Result]:
        """Return the known job that has the same key as `new`. If there is none, remember `new` and return it.

        Two jobs with the same key must therefore compute the same result. A job that failed counts as not known, so
        that the next visitor tries again.
        """
        with self._lock:
            existing = self._finished.get(new.key) or self._in_use.get(new.key)
            if existing is not None and existing.error is None:
                return existing
            self._in_use[new.key] = new
            return new

    def is_done(self, key: Hashable) -> bool:
        """Return whether the result of the job with this key is known."""
        with self._lock:
            job = self._finished.get(key) or self._in_use.get(key)
        return job is not None and job.done and job.error is None

    def give_up(self, missing_bytes: int) -> bool:
        """Drop the least recently used jobs, until they add up to so many bytes. Return whether there were any."""
        with self._lock:
            size_before = self._finished.currsize
            while self._finished and size_before - self._finished.currsize < missing_bytes:
                self._finished.popitem()
            return self._finished.currsize < size_before

    def keep(self, job: Job[Any, Any]) -> None:
        """Keep the job after its visitors have gone, if it is shared and has finished without an error."""
        has_succeeded = job.done and job.error is None
        if not (job.shared and has_succeeded):
            return
        with self._lock:
            if job.key not in self._finished:
                with suppress(ValueError):  # raised if this job alone is larger than the cache. It is then not kept
                    self._finished[job.key] = job


def _bytes_held_by(job: Job[Any, Any]) -> int:
    """Return how much memory the job keeps in use, with its result."""
    return sum(sizes(job).values())
