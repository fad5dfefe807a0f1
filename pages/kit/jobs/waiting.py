"""Running a long computation from a page, while the page shows its progress.

    model = waiting.result("my-model", ("ease", ratings.digest), waiting.in_one_step(lambda: EASE().fit(ratings)))

The computation is a job: a generator that yields between its steps. The server's jobs take turns (scheduler.py), so
one visitor's long job does not hold up the others. A job that is already known is not done again (job_cache.py).
A job that needs much memory says how much, and waits until the server's budget has room (pages/kit/memory/).
"""

import os
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import streamlit as st
from threadpoolctl import threadpool_limits

from pages.kit.jobs.job_cache import JobCache
from pages.kit.jobs.scheduler import AnyJob, Job, Scheduler
from pages.kit.memory import budget
from pages.kit.memory.budget import BUDGET, RETRY_SECONDS
from pages.kit.session import visit
from recsys_core import limits
from recsys_core.messages import InputError, Progress, Result, Steps, counted

ProgressBar = Callable[[float, str], object]  # is given the fraction that is done, and the words to show

CACHE = JobCache(budget.share(limits.SHARED_PERCENT))  # every job of this server, by its key
BUDGET.spares.append(CACHE.give_up)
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
    memory: int = 0,
    claim_name: Hashable = None,
) -> Result:
    """Return the result of the job with this key. If it is not known yet, run `steps` and show their progress.

    - `slot` is the name under which this visitor keeps the job, until another job is put under that name.
    - `shared` says that the job has nobody's own data in it, so it may be kept for later visitors.
    - `doing` is the text that is shown until the job reports progress of its own.
    - `bar` is a function that shows the progress. Without one, a progress bar is drawn here.
    - `memory` is how many bytes the job needs, from pages/kit/memory/estimates.py. Small work may leave it out.
    - `claim_name` lets several jobs in a row use one claim on the budget. The caller then releases that claim.

    If the job fails, its error is raised. If the server has no memory for it, MemoryRefusal is raised.
    """
    job = CACHE.find(Job(key, steps, shared))
    visit.current().held[slot] = job  # the cache may forget a job that no visitor holds
    if bar:
        _wait_until_done(job, doing, bar, memory, claim_name)
    else:
        with progress_bar() as own_bar:
            _wait_until_done(job, doing, own_bar, memory, claim_name)
    return job.result


@contextmanager
def progress_bar() -> Iterator[ProgressBar]:
    """Yield a function that draws a progress bar here. The bar is removed when the block ends or refuses its input."""
    place = st.empty()
    try:
        yield place.progress
    except InputError:
        place.empty()
        raise
    place.empty()  # not in a `finally`, which would also draw while Streamlit is interrupting the page


def _wait_until_done(job: AnyJob, doing: str, bar: ProgressBar, memory: int, claim_name: Hashable) -> None:
    """Give the job turns until it ends, and raise its error if it has one."""
    busy_sentence = ""
    while not job.done:
        progress = job.latest or Progress(0, "Waiting for the server" if busy_sentence else doing)
        words = budget.WAITING if busy_sentence == budget.WAITING else f"{progress.doing}. {busy_sentence}".strip()
        bar(progress.share, words)  # drawing is also what lets Streamlit stop the script of a tab that has been closed
        busy_sentence = advance(job, memory, claim_name)
    advance(job)  # another visitor may have finished it. This only raises its error, or keeps it for later visitors


def advance(job: AnyJob, memory: int = 0, claim_name: Hashable = None) -> str:
    """Give the job one turn, unless it is done or has to wait for memory. Raise its error if it has one.

    If the server is busy with other work, return a sentence that says so, to add to the progress text. Else return "".
    """
    other_job_count = 0
    if not job.done:
        name = claim_name or id(job)
        if memory and not BUDGET.claim(name, memory):
            time.sleep(RETRY_SECONDS)
            return budget.WAITING
        try:
            other_job_count = _SCHEDULER.advance(job)
        finally:
            BUDGET.pause(name)
    if job.done:
        BUDGET.release(id(job))
    if job.error:
        raise job.error
    CACHE.keep(job)  # does nothing unless the job is shared and done
    if other_job_count:
        return f"The server is also running {counted(other_job_count, 'other calculation')}, so this may take longer."
    return ""


@contextmanager
def for_memory(size: int) -> Iterator[None]:
    """Claim so many bytes for the brief work in the block. If it has to wait for them, the page says so meanwhile."""
    name = object()
    try:
        if not BUDGET.claim(name, size):
            with progress_bar() as bar:
                while not BUDGET.claim(name, size):
                    bar(0, budget.WAITING)
                    time.sleep(RETRY_SECONDS)
        yield
    finally:
        BUDGET.release(name)


def in_one_step(work: Callable[[], Result]) -> Steps[Result]:
    """Return an ordinary function as the steps of a job. The function is not called until the job has its turn."""
    yield None
    return work()


def finish_reading() -> None:
    """Finish reading the files that this visitor uploaded, if any are still waiting for their turn.

    Every page starts with this, so that a person who leaves the page Your data just after an upload does not lose it.
    """
    unread = visit.current().unread  # for each such upload, a function that finishes reading it
    while unread:
        name, finish = next(iter(unread.items()))
        # The upload is removed after a success or an error, but not in a `finally`. Streamlit interrupts a page by
        # raising a BaseException, and the upload must then stay for the next run.
        try:
            finish()
        except Exception:
            unread.pop(name, None)  # or the same fault would come back on every page
            raise
        if unread.get(name) is finish:  # and not a further reading, which `finish` may have planned
            unread.pop(name, None)
