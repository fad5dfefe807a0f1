"""Finding a job again: who shares one, and which are kept."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from pages.kit.jobs import waiting
from pages.kit.jobs.job_cache import JobCache
from pages.kit.jobs.scheduler import Job, Scheduler
from recsys_core import InputError

MB = 2**20


def done(key, result, shared=True):
    job = Job(key, waiting.in_one_step(lambda: result), shared)
    while not job.done:
        job.step()
    return job


def test_sixty_visitors_with_one_key_share_one_computation():
    scheduler, cache, computed = Scheduler(), JobCache(MB), []

    def steps():
        yield from map(computed.append, range(100))
        return "result"

    def one_visitor(_):
        job = cache.find(Job("defaults", steps()))
        while not job.done:
            assert scheduler.advance(job) == 0
        return job

    with ThreadPoolExecutor(60) as pool:
        assert [job.result for job in list(pool.map(one_visitor, range(60)))] == ["result"] * 60
    assert computed == list(range(100))


def test_everyone_who_shares_a_job_hears_of_its_failure_and_the_next_visitor_tries_again():
    def steps():
        yield None
        raise InputError("no")

    job = waiting.CACHE.find(Job("fails", steps(), shared=True))
    for _ in range(2):
        with pytest.raises(InputError, match="no"):
            waiting.advance(job)
    assert waiting.CACHE.find(Job("fails", steps())) is not job


def test_the_cache_is_charged_real_sizes_and_never_drops_what_a_visitor_holds():
    cache = JobCache(most_bytes=10 * MB)
    on_screen = cache.find(done("huge", np.zeros(20 * MB, np.uint8)))
    cache.keep(on_screen)
    for key in "abcde":
        cache.keep(cache.find(done(key, np.zeros(3 * MB, np.uint8)[:1])))  # a view, which holds all of it
    cache.keep(cache.find(done("upload", np.zeros(1), shared=False)))
    found = {key: cache.find(done(key, None)).result is not None for key in ("huge", *"abcde", "upload")}
    assert [key for key in found if found[key]] == ["huge", "c", "d", "e"]


def test_the_cache_gives_up_its_oldest_jobs_and_no_more_than_are_needed():
    cache = JobCache(most_bytes=10 * MB)
    for key in "abc":
        cache.keep(cache.find(done(key, np.zeros(3 * MB, np.uint8))))
    assert cache.give_up(4 * MB)
    assert [cache.is_done(key) for key in "abc"] == [False, False, True]
    assert [cache.give_up(4 * MB), cache.give_up(4 * MB)] == [True, False]
