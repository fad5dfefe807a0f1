"""Finding a job again. One lives while any visitor holds it; a shared one is then kept for a while longer."""

import threading
from collections.abc import Hashable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from pages.kit.jobs.scheduler import Job, Update
from pages.kit.sizes import sizes
from recsys_core import limits
from recsys_core.messages import Result


class JobCache:
    def __init__(self, most_bytes: int = limits.SHARED_BYTES) -> None:
        self._alive: WeakValueDictionary[Hashable, Job[Any, Any]] = WeakValueDictionary()
        self._recent: LRUCache[Hashable, Job[Any, Any]] = LRUCache(most_bytes, lambda job: sum(sizes(job).values()))
        self._lock = threading.Lock()

    def find(self, new: Job[Update, Result]) -> Job[Update, Result]:
        """The job with the same key, or else `new`. So a key must determine the result."""
        with self._lock:
            found = self._recent.get(new.key) or self._alive.get(new.key)
            if not found or found.error:
                found = self._alive[new.key] = new
            return found

    def keep(self, job: Job[Any, Any]) -> None:
        with self._lock, suppress(ValueError):  # which says that it alone is larger than the cache
            if job.shared and job.done and not job.error and job.key not in self._recent:
                self._recent[job.key] = job
