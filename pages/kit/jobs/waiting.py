"""Jobs as a page uses them."""

import os
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import streamlit as st
from threadpoolctl import threadpool_limits

from pages.kit.jobs.job_cache import JobCache
from pages.kit.jobs.scheduler import Job, Scheduler
from pages.kit.session import visit
from recsys_core.messages import InputError, Progress, Result, Steps, counted

# BLAS's spinning helper threads would take the cores that other visitors need. SciPy loads a copy of its own later.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
with ThreadPoolExecutor(1) as _aside:  # threadpoolctl keeps its caller's thread for ever, and a page's holds a visit
    _aside.submit(threadpool_limits, 1).result()

SHELF, _TURNS = JobCache(), Scheduler()


def advance(job: Job[Any, Any]) -> str:
    """One turn. Returns a sentence to add if the server is busy."""
    others = 0 if job.done else _TURNS.advance(job)
    if job.error:
        raise job.error
    SHELF.keep(job)
    return f" The server is taking turns between this and {counted(others, 'other computation')}." if others else ""


def result(
    slot: str,
    key: Hashable,
    steps: Steps[Result],
    shared: bool = False,
    doing: str = "Starting",
    bar: Callable[[float, str], object] | None = None,
) -> Result:
    """Shows progress, here or on `bar`, until the job is done. The visitor holds it until another takes its slot."""
    job = visit.current().held[slot] = SHELF.find(Job(key, steps, shared))
    place, busy = None, ""
    if not bar:
        place = st.empty()
        bar = place.progress
    with suppress(InputError):  # which is raised again once the bar has gone
        while not job.done:
            progress = job.latest or Progress(0, "Waiting for a turn" if busy else doing)
            bar(progress.share, f"{progress.doing}.{busy}")  # also where Streamlit stops a closed tab's script
            busy = advance(job)
    if place:
        place.empty()
    advance(job)  # for its error, if another visitor finished it
    return job.result


def in_one_step(work: Callable[[], Result]) -> Steps[Result]:
    yield None
    return work()


def finish_reading() -> None:
    """Every page starts with this, so that leaving Your data at once loses none."""
    unread = visit.current().unread
    for name, finish in list(unread.items()):
        try:
            finish()
        except Exception:  # a fault must not come back on every page. A rerun is no Exception, and keeps the upload
            unread.pop(name, None)
            raise
        unread.pop(name, None)
