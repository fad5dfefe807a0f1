"""Running a long computation from a page, while the page shows its progress.

    model = waiting.result("my-model", ("ease", ratings.digest), waiting.in_one_step(lambda: EASE().fit(ratings)))

The computation is a job: a generator that yields between its steps. The server's jobs take turns (scheduler.py), so
one visitor's long job does not hold up the others. A job that is already known is not done again (job_cache.py).
"""

import os
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import streamlit as st
from threadpoolctl import threadpool_limits

from pages.kit.jobs.job_cache import JobCache
from pages.kit.jobs.scheduler import AnyJob, Job, Scheduler
from pages.kit.session import visit
from recsys_core.messages import InputError, Progress, Result, Steps, counted

ProgressBar = Callable[[float, str], object]  # is given the share that is done, and the words to show

SHELF = JobCache()  # every job of this server, by its key
_SCHEDULER = Scheduler()


def _limit_linear_algebra_to_one_thread() -> None:
    """Keep BLAS, NumPy's library for matrices, from using helper threads. They would take other visitors' cores."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the copy of BLAS that SciPy loads later
    # threadpoolctl keeps the thread that calls it for ever, and a page's thread holds a whole visit. So use another.
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(threadpool_limits, 1).result()


_limit_linear_algebra_to_one_thread()


def result(
    slot: str,
    key: Hashable,
    steps: Steps[Result],
    shared: bool = False,
    doing: str = "Starting",
    bar: ProgressBar | None = None,
) -> Result:
    """Return the result of the job with this key. If it is not known yet, run `steps` and show their progress.

    The visitor holds the job until another one takes its `slot`. A `shared` job has nobody's own data in it, so it may
    be kept for later visitors. `doing` is shown until the job reports progress of its own. The progress bar is drawn
    here, unless the caller gives a `bar`.
    """
    job = SHELF.find(Job(key, steps, shared))
    visit.current().held[slot] = job
    if bar:
        _wait_until_done(job, doing, bar)
    else:
        place = st.empty()
        _wait_until_done(job, doing, place.progress)
        place.empty()
    advance(job)  # which raises the job's error, also if another visitor finished the job
    return job.result


def _wait_until_done(job: Job[Progress, Result], doing: str, bar: ProgressBar) -> None:
    """Give the job turns until it ends. Its InputError is not raised here, so that the caller can remove the bar."""
    busy_sentence = ""
    with suppress(InputError):
        while not job.done:
            progress = job.latest or Progress(0, "Waiting for a turn" if busy_sentence else doing)
            # Drawing is also what lets Streamlit stop the script of a tab that has been closed.
            bar(progress.share, f"{progress.doing}.{busy_sentence}")
            busy_sentence = advance(job)


def advance(job: AnyJob) -> str:
    """Give the job one turn, and raise its error if it has one.

    Return a sentence to append if the server is busy with other jobs, or else "".
    """
    other_jobs = 0
    if not job.done:
        other_jobs = _SCHEDULER.advance(job)
    if job.error:
        raise job.error
    SHELF.keep(job)
    if other_jobs:
        return f" The server is taking turns between this and {counted(other_jobs, 'other computation')}."
    return ""


def in_one_step(work: Callable[[], Result]) -> Steps[Result]:
    """Return an ordinary function as the steps of a job. The function is not called until the job has its turn."""
    yield None
    return work()


def finish_reading() -> None:
    """Read the uploads that still wait for their turn.

    Every page starts with this, so that a reader who leaves Your data straight after an upload does not lose it.
    """
    unread = visit.current().unread
    for name, finish in list(unread.items()):
        # This is no `finally`. Streamlit starts a rerun by raising a BaseException, and the upload must then stay.
        try:
            finish()
        except Exception:
            unread.pop(name, None)  # or the same fault would come back on every page
            raise
        unread.pop(name, None)
