"""What all visitors share: the bundled ratings, and the workshop in which long computations queue."""

import time
from typing import TypeVar

import streamlit as st
from threadpoolctl import threadpool_limits

from pages.components import state
from recsys_core import InputError, Ratings, load_sample
from recsys_core.examples.kinds import FILMS
from recsys_core.examples.tables import matrix_ratings
from recsys_core.workshop import Job, Workshop

Result = TypeVar("Result")


@st.cache_resource(show_spinner=False)
def workshop() -> Workshop:
    threadpool_limits(1)  # BLAS's spinning helper threads would take the cores that other visitors need
    return Workshop()


sample = st.cache_resource(show_spinner=False)(load_sample)


def ratings_for(kind: str) -> Ratings:
    example, own = state.example(kind), state.session().ratings
    if example["data"] == "matrix":
        return matrix_ratings(example["matrix"], FILMS)
    if example["data"] == "sample":
        return sample()
    if own is None:
        raise InputError("No ratings of your own are loaded. Upload them on the page Your data, or choose the sample.")
    return own


def queue_message(place: int) -> str:
    return f"The server is busy with other settings. You are number {place} in the queue."


def finish(job: Job[tuple[float, str] | Result]) -> Result:
    """Works on a job that reports its share done and what it is doing, and ends with its result."""
    bar = st.empty()
    while not job.done:
        done, doing = job.latest if isinstance(job.latest, tuple) else (0.0, "Starting")
        bar.progress(done, doing)  # also the point at which Streamlit stops a script whose tab has closed
        while place := workshop().advance(job):
            bar.progress(done, queue_message(place))
            time.sleep(0.25)
    bar.empty()
    if job.error:
        raise job.error
    assert job.latest is not None and not isinstance(job.latest, tuple)
    return job.latest
