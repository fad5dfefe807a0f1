"""Long computations, called jobs, take turns on the processor, so that each gets an equal share of its time.

A job is a generator, and each `yield` ends one step. The job that has worked for the least time gets the next turn.

    job = Job(key, train_a_model())
    while not job.done:
        scheduler.advance(job)    # wait for a turn, and take steps for about 0.3 seconds

Nothing here starts a thread. A job moves only while a visitor's own thread calls `advance`, so a closed tab costs no
CPU. Several visitors may share one job, and then any of their threads can take its turn.
"""

import os
import threading
import time
from collections.abc import Callable, Generator, Hashable
from copy import copy
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from pages.kit.memory.budget import LAPSE_SECONDS
from recsys_core import limits
from recsys_core.messages import InputError, Result

Update = TypeVar("Update")  # what a job yields to say how far it has got

TURN_SECONDS = 0.3
WAIT_SECONDS = 0.5  # the longest wait for a turn, after which the waiting page gets to redraw, or to stop
# A new job is counted as having worked this much more than the active job that has worked least. If it started at 0,
# a stream of new jobs would keep the older jobs waiting for ever.
NEW_JOB_HANDICAP_SECONDS = TURN_SECONDS / 3

_SPARE_CORES = max(1, (os.cpu_count() or 1) - 1)  # one core is left to serve pages
WORKERS = min(limits.JOBS_AT_ONCE, _SPARE_CORES)  # how many jobs can work at the same time


class Job(Generic[Update, Result]):
    """A computation that is done a step at a time."""

    result: Result  # it exists once the job is done, unless the job has an error

    def __init__(self, key: Hashable, steps: Generator[Update | None, None, Result], shared: bool = False) -> None:
        self.key = key  # two jobs with one key must give the same result
        self.shared = shared  # whether the result may be kept after its visitors have gone
        self.latest: Update | None = None  # the last update that it yielded
        self.done = False
        self.error: Exception | None = None
        self.seconds_worked = 0.0  # decides whose turn is next. It does not start from 0: see Scheduler._join
        self._steps = steps

    def step(self) -> None:
        """Run the job until it next yields, returns or fails. Store its update, its result or its error."""
        try:
            update = next(self._steps)
        except StopIteration as end:
            self.result = end.value  # this is how Python hands over what a generator returns
        except InputError as problem:
            self.error = copy(problem)  # without the traceback, which would keep all of the job's work alive
        except Exception as error:  # stored, not raised, since everyone who shares the job must hear of it
            self.error = error
        else:  # it yielded, so it is not done
            if update is not None:
                self.latest = update
            return
        self.done = True  # last, since other threads read the result or the error as soon as they see this


AnyJob = Job[Any, Any]


class Scheduler:
    """Decides which jobs work when. Any thread may use it."""

    def __init__(self, workers: int = WORKERS, clock: Callable[[], float] = time.monotonic) -> None:
        self._workers = workers
        self._clock = clock
        # When a visitor last asked for each job. The keys are weak references: a job leaves this dictionary by itself
        # once nothing else holds it.
        self._last_wanted: WeakKeyDictionary[AnyJob, float] = WeakKeyDictionary()
        self._waiting: set[AnyJob] = set()
        self._working: set[AnyJob] = set()
        # The lock on the three collections above. It also wakes the waiting threads when a turn starts or ends.
        self._changed = threading.Condition()

    def advance(self, job: AnyJob) -> int:
        """Work on the job for one turn, if its turn comes soon. Return how many other jobs it takes turns with."""
        with self._changed:
            others = self._join(job)
            has_turn = self._wait_for_turn(job)
            seconds_behind = _least_worked(others) - job.seconds_worked
        if has_turn:
            self._take_turn(job, seconds_behind)
        return len(others)

    def _join(self, job: AnyJob) -> list[AnyJob]:
        """Count the job as active from now, and return the other active jobs that are not done.

        A job is active if it is working, or if a visitor asked for it lately. If this job was not active, its
        `seconds_worked` is set to a little more than the least of the others. So being away earns it no extra time.
        """
        now = self._clock()
        active = []
        for candidate, last_wanted in self._last_wanted.items():
            if candidate in self._working or now - last_wanted <= LAPSE_SECONDS:
                active.append(candidate)
        others = [other for other in active if other is not job and not other.done]
        if job not in active:
            job.seconds_worked = _least_worked(others) + NEW_JOB_HANDICAP_SECONDS
        self._last_wanted[job] = now
        return others

    def _wait_for_turn(self, job: AnyJob) -> bool:
        """Wait a short while for the job's turn, and return whether this thread is to take it.

        The turn may instead be taken by another visitor who shares the job.
        """
        worked_before = job.seconds_worked

        def is_turn_already_taken() -> bool:
            return job.done or job.seconds_worked != worked_before

        if job not in self._working:
            self._waiting.add(job)
        # This releases the lock and sleeps, until the condition is true or the time is up.
        self._changed.wait_for(lambda: is_turn_already_taken() or self._is_next(job), timeout=WAIT_SECONDS)
        has_turn = not is_turn_already_taken() and self._is_next(job)
        self._waiting.discard(job)
        if has_turn:
            self._working.add(job)
            self._changed.notify_all()  # the job behind it may now be next, for another worker
        return has_turn

    def _is_next(self, job: AnyJob) -> bool:
        """Return whether this job may start: it is not working yet, a worker is free, and no waiting job did less."""
        if job in self._working or len(self._working) >= self._workers:
            return False
        return all(job.seconds_worked <= other.seconds_worked for other in self._waiting)

    def _take_turn(self, job: AnyJob, seconds_behind: float) -> None:
        """Take the job's steps until its turn is over. The lock is not held meanwhile, so other threads go on."""
        began = self._clock()
        try:
            while not job.done and self._may_go_on(job, self._clock() - began, seconds_behind):
                job.step()
        finally:
            with self._changed:
                job.seconds_worked += self._clock() - began
                self._last_wanted[job] = self._clock()
                self._working.remove(job)
                self._changed.notify_all()

    def _may_go_on(self, job: AnyJob, seconds_spent: float, seconds_behind: float) -> bool:
        """Return whether the job may take another step in this turn.

        `seconds_spent` is how long the turn has lasted. `seconds_behind` is how much less this job had worked than
        any other when the turn began, which is large after another job took one long step.

        A turn lasts for TURN_SECONDS. After that, it goes on only while this job has still worked less than the others,
        including any that began to wait during the turn.
        """
        if seconds_spent < TURN_SECONDS:
            return True
        if seconds_spent >= seconds_behind:
            return False
        waiting = self._waiting.copy()  # since other threads may change the set while it is read
        return all(seconds_spent < other.seconds_worked - job.seconds_worked for other in waiting)


def _least_worked(jobs: list[AnyJob]) -> float:
    """Return the least time that any unfinished one of these jobs has worked, or 0 if there is none."""
    return min((job.seconds_worked for job in jobs if not job.done), default=0)
