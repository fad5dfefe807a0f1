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

ProgressBar = Callable[[float, str], object]  # is given the fraction that is done, and the words to show

CACHE = JobCache()  # every job of this server, by its key
_SCHEDULER = Scheduler()


def _limit_linear_algebra_to_one_thread() -> None:
    """Keep BLAS, NumPy's library for matrices, from using helper threads. They would take other visitors' cores."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # for the copy of BLAS that SciPy loads later
    # threadpoolctl keeps a reference to the thread that calls it, for ever. A page's thread holds all of a visitor's
    # data, which could then never be freed. So the call is made from a new thread.
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(threadpool_limits, 1).result()


# The limit is for the whole server, so it is set once, on import, before any job can start.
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

    - `slot` is the name under which this visitor keeps the job, until another job is put under that name.
    - `shared` says that the job has nobody's own data in it, so it may be kept for later visitors.
    - `doing` is the text that is shown until the job reports progress of its own.
    - `bar` is a function that shows the progress. Without one, a progress bar is drawn here.

    If the job fails, its error is raised.
    """
    job = CACHE.find(Job(key, steps, shared))
    visit.current().held[slot] = job  # the cache may forget a job that no visitor holds
    if bar:
        _wait_until_done(job, doing, bar)
    else:
        place = st.empty()
        _wait_until_done(job, doing, place.progress)
        place.empty()
    advance(job)  # the job is done, so this only raises its error, or keeps it for later visitors
    return job.result


def _wait_until_done(job: Job[Progress, Result], doing: str, bar: ProgressBar) -> None:
    """Give the job turns until it ends. Its InputError is not raised here, so that the caller can remove the bar."""
    busy_sentence = ""
    with suppress(InputError):
        while not job.done:
            progress = job.latest or Progress(0, "Waiting for the server" if busy_sentence else doing)
            # Drawing is also what lets Streamlit stop the script of a tab that has been closed.
            bar(progress.share, f"{progress.doing}.{busy_sentence}")
            busy_sentence = advance(job)


def advance(job: AnyJob) -> str:
    """Give the job one turn, unless it is done, and raise its error if it has one.

    If the server is busy with other jobs, return a sentence that says so, to add to the progress text. Else return "".
    """
    other_job_count = 0
    if not job.done:
        other_job_count = _SCHEDULER.advance(job)
    if job.error:
        raise job.error
    CACHE.keep(job)  # does nothing unless the job is shared and done
    if other_job_count:
        return f" The server is also running {counted(other_job_count, 'other calculation')}, so this may take longer."
    return ""


def in_one_step(work: Callable[[], Result]) -> Steps[Result]:
    """Return an ordinary function as the steps of a job. The function is not called until the job has its turn."""
    yield None
    return work()


def finish_reading() -> None:
    """Finish reading the files that this visitor uploaded, if any are still waiting for their turn.

    Every page starts with this, so that a person who leaves the page Your data just after an upload does not lose it.
    """
    unread = visit.current().unread  # for each such upload, a function that finishes reading it
    for name, finish in list(unread.items()):
        # The upload is removed after a success or an error, but not in a `finally`. Streamlit interrupts a page by
        # raising a BaseException, and the upload must then stay for the next run.
        try:
            finish()
        except Exception:
            unread.pop(name, None)  # or the same fault would come back on every page
            raise
        unread.pop(name, None)
