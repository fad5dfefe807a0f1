from concurrent.futures import ThreadPoolExecutor

import pytest

from recsys_core import InputError
from recsys_core.workshop import IDLE_SECONDS, LAPSE_SECONDS, Workshop


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def steps(self, count):
        """Each takes a second."""
        for step in range(count):
            self.now += 1
            yield step


def test_sixty_visitors_with_one_key_share_one_computation():
    workshop, computed = Workshop(), []

    def steps():
        for step in range(100):
            computed.append(step)
            yield step

    def visit(_):
        job = workshop.job("defaults", steps(), 0)
        while not job.done:
            assert workshop.advance(job) == 0
        return job.latest

    with ThreadPoolExecutor(60) as pool:
        assert list(pool.map(visit, range(60))) == [99] * 60
    assert computed == list(range(100))


def test_the_others_queue_and_move_up():
    clock = Clock()
    workshop = Workshop(slots=2, clock=clock)
    jobs = [workshop.job(key, clock.steps(1 if key == 0 else 9), 0) for key in range(4)]
    assert [workshop.advance(job) for job in jobs] == [0, 0, 1, 2]
    assert [job.latest for job in jobs] == [0, 0, None, None]
    assert [workshop.advance(job) for job in jobs] == [0, 0, 0, 1]


def test_a_closed_tab_stops_working_and_loses_its_place():
    clock = Clock()
    workshop = Workshop(slots=1, clock=clock)
    closed, waiting = (workshop.job(key, clock.steps(9), 0) for key in "ab")
    assert (workshop.advance(closed), workshop.advance(waiting)) == (0, 1)
    clock.now += LAPSE_SECONDS + 1
    assert (workshop.advance(waiting), waiting.latest, closed.latest) == (0, 0, 0)


@pytest.mark.parametrize(
    ("bounds", "wait"), [({"most_jobs": 2}, 0), ({"most_bytes": 25}, 0), ({}, IDLE_SECONDS / 2 + 1)]
)
def test_the_cache_is_bounded_in_count_size_and_time(bounds, wait):
    clock = Clock()
    workshop, jobs = Workshop(clock=clock, **bounds), {}
    for key in "abc":
        clock.now += wait
        jobs[key] = workshop.job(key, iter(()), 10)
    assert workshop.job("b", iter(()), 10) is jobs["b"]
    assert workshop.job("a", iter(()), 10) is not jobs["a"]


def test_everyone_who_shares_a_job_hears_of_its_failure():
    def steps():
        yield 1
        raise InputError("no")

    workshop = Workshop()
    job = workshop.job("key", steps(), 0)
    for _ in range(2):
        with pytest.raises(InputError):
            workshop.advance(job)
    assert workshop.job("key", steps(), 0) is not job
