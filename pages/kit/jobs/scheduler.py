"""Jobs take turns on the processor, so that each gets an equal share of its time.

Nothing here starts a thread. A job moves only while a visitor calls `advance`, so a closed tab costs no CPU.
"""

import os
import threading
import time
from collections.abc import Callable, Generator, Hashable
from copy import copy
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from recsys_core import limits
from recsys_core.messages import InputError, Result

Update = TypeVar("Update")

TURN_SECONDS = 0.3
WAIT_SECONDS = 0.5  # after which a waiting page gets to redraw, or to stop
LAPSE_SECONDS = 4
WORKERS = min(limits.JOBS_AT_ONCE, max(1, (os.cpu_count() or 1) - 1))  # a core is left to serve pages


class Job(Generic[Update, Result]):
    result: Result  # once it is done, unless it has an error

    def __init__(self, key: Hashable, steps: Generator[Update | None, None, Result], shared: bool = False) -> None:
        self.key, self._steps, self.shared = key, steps, shared
        self.latest: Update | None = None
        self.done = False
        self.error: Exception | None = None
        self.worked = 0.0  # seconds, counted from where the others stood when it last joined them

    def step(self) -> None:
        try:
            self.latest = next(self._steps) or self.latest
        except StopIteration as end:
            self.result, self.done = end.value, True
        except InputError as problem:  # a copy, since the traceback would keep all of its work alive
            self.error, self.done = copy(problem), True
        except Exception as error:  # everyone who shares the job must hear of it
            self.error, self.done = error, True


class Scheduler:
    def __init__(self, workers: int = WORKERS, clock: Callable[[], float] = time.monotonic) -> None:
        self._workers, self._clock = workers, clock
        self._wanted: WeakKeyDictionary[Job[Any, Any], float] = WeakKeyDictionary()  # and when, last
        self._waiting: set[Job[Any, Any]] = set()
        self._working: set[Job[Any, Any]] = set()
        self._changed = threading.Condition()

    def advance(self, job: Job[Any, Any]) -> int:
        """Works on the job for one turn, if that comes soon. Returns how many others it takes turns with."""
        with self._changed:
            others = self._join(job)
            is_mine = self._wait(job)
            lag = min((each.worked for each in others if not each.done), default=0) - job.worked
        if is_mine:
            began = self._clock()
            try:
                while not job.done and self._may_go_on(job, self._clock() - began, lag):
                    job.step()
            finally:
                with self._changed:
                    job.worked += self._clock() - began
                    self._wanted[job] = self._clock()
                    self._working.remove(job)
                    self._changed.notify_all()
        return len(others)

    def _may_go_on(self, job: Job[Any, Any], spent: float, lag: float) -> bool:
        """One step of another job may be long. A turn makes up for that, unless a job that is further behind waits."""
        return spent < TURN_SECONDS or spent < min([lag, *(each.worked - job.worked for each in self._waiting.copy())])

    def _join(self, job: Job[Any, Any]) -> list[Job[Any, Any]]:
        now = self._clock()
        active = [each for each, at in self._wanted.items() if each in self._working or now - at <= LAPSE_SECONDS]
        others = [each for each in active if each is not job and not each.done]
        if job not in active:  # just behind the next in line, or a stream of newcomers would keep that one waiting
            job.worked = min((each.worked for each in others), default=0) + TURN_SECONDS / 3
        self._wanted[job] = now
        return others

    def _wait(self, job: Job[Any, Any]) -> bool:
        """Whether the turn falls to this thread. It may fall to another visitor who shares the job."""

        def is_next() -> bool:
            is_free = len(self._working) < self._workers and job not in self._working
            return is_free and all(job.worked <= each.worked for each in self._waiting)

        before = job.worked
        self._waiting |= {job} - self._working
        self._changed.wait_for(lambda: job.done or job.worked != before or is_next(), WAIT_SECONDS)
        is_mine = not job.done and job.worked == before and is_next()
        self._waiting.discard(job)
        if is_mine:
            self._working.add(job)
            self._changed.notify_all()  # the one behind it may now be next, for another worker
        return is_mine
