"""Long computations that visitors share and queue for.

Nothing here starts a thread. A job moves only while a visitor calls `advance`, so a closed tab costs no CPU, and its
place in the queue lapses.
"""

import os
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from typing import Any, Generic, TypeVar

from recsys_core import limits

State = TypeVar("State")

SLICE_SECONDS = 0.3
LAPSE_SECONDS = 4
IDLE_SECONDS = 1800


class Job(Generic[State]):
    def __init__(self, steps: Iterator[State], size: int, now: float) -> None:
        self.steps, self.size, self.wanted_at = steps, size, now
        self.latest: State | None = None
        self.done = False
        self.error: Exception | None = None
        self.busy = threading.Lock()


class Workshop:
    def __init__(
        self,
        slots: int = limits.TRAININGS_AT_ONCE,
        most_jobs: int = 40,
        most_bytes: int = 150 * 2**20,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._slots, self._most_jobs, self._most_bytes, self._clock = slots, most_jobs, most_bytes, clock
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._queue: list[Job[Any]] = []
        self._lock = threading.Lock()
        self._cores = threading.Semaphore(max(1, (os.cpu_count() or 1) - 1))  # one is left to serve pages

    def job(self, key: Hashable, steps: Iterator[State], size: int) -> Job[State]:
        """The job for `key`, made from `steps` if there is none. `size` is about the bytes that it will hold.

        The key must determine the result: whoever gives the same key gets the same job.
        """
        with self._lock:
            now = self._clock()
            if key not in self._jobs or self._jobs[key].error:
                self._jobs[key] = Job(steps, size, now)
            self._jobs.move_to_end(key)
            job = self._jobs[key]
            job.wanted_at = now
            while len(self._jobs) > 1 and (
                len(self._jobs) > self._most_jobs
                or sum(each.size for each in self._jobs.values()) > self._most_bytes
                or now - next(iter(self._jobs.values())).wanted_at > IDLE_SECONDS
            ):
                self._jobs.popitem(last=False)
            return job

    def advance(self, job: Job[Any]) -> int:
        """Works on the job for one slice and returns 0, or returns its place in the queue, from 1."""
        if not job.done:
            if place := self._place(job):
                return place
            if job.busy.acquire(blocking=False):
                try:
                    with self._cores:
                        self._work(job)
                finally:
                    job.busy.release()
            # Another visitor is at it. Waiting here keeps this thread from competing with theirs for the GIL.
            elif job.busy.acquire(timeout=2 * SLICE_SECONDS):
                job.busy.release()
        if job.error:
            raise job.error
        return 0

    def _place(self, job: Job[Any]) -> int:
        with self._lock:
            now = job.wanted_at = self._clock()
            self._queue = [
                each
                for each in self._queue
                if not each.done and (each.busy.locked() or now - each.wanted_at <= LAPSE_SECONDS)
            ]
            if job not in self._queue:
                self._queue.append(job)
            return max(0, self._queue.index(job) + 1 - self._slots)

    def _work(self, job: Job[Any]) -> None:
        deadline = self._clock() + SLICE_SECONDS
        try:
            for state in job.steps:
                job.latest, job.wanted_at = state, self._clock()
                if job.wanted_at >= deadline:
                    return
        except Exception as error:  # everyone who shares the job must hear of it
            job.error = error
        job.done = True
