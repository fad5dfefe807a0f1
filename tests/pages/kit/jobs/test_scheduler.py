"""Jobs take turns, and each gets an equal share of the time."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import pytest

from pages.kit.jobs import waiting
from pages.kit.jobs.scheduler import LAPSE_SECONDS, Job, Scheduler


class StepClock:
    """Moves only while a step is taken."""

    now = 0.0

    def __call__(self):
        return self.now

    def job(self, count, seconds):
        def steps():
            for step in range(1, count + 1):
                self.now += seconds
                yield step

        return Job(object(), steps())


@pytest.mark.parametrize("long_step", [0.01, 0.25, 1.25])
def test_a_short_job_beside_two_long_ones_gets_a_third_of_the_time_however_long_their_steps(long_step):
    clock = StepClock()
    scheduler, longs = Scheduler(1, clock), [clock.job(10**6, long_step) for _ in range(2)]
    for job in longs * 50:
        scheduler.advance(job)
    short, began, before = clock.job(100, 0.125), clock.now, [job.latest for job in longs]
    for job in cycle([short, *longs]):
        assert scheduler.advance(job) == 2
        if short.done:
            break
    assert clock.now - began <= 3 * 12.5 + 2 * max(long_step, 0.5)  # give or take one turn of each of the others
    assert all((job.latest - start) * long_step > 10 for job, start in zip(longs, before))  # and they do not starve


@pytest.mark.parametrize("workers", [1, 2])
def test_no_more_jobs_work_at_once_than_there_are_workers(workers):
    scheduler, inside, counts, together = Scheduler(workers), [], [], threading.Barrier(workers, timeout=30)

    def work():
        inside.append(1)
        together.wait()  # so that they also do work at once
        counts.append(len(inside))
        together.wait()
        inside.pop()

    def one_visitor(key):
        job = Job(key, waiting.in_one_step(work))
        while not job.done:
            scheduler.advance(job)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(one_visitor, range(8)))
    assert counts == [workers] * 8


def test_a_closed_tab_stops_working_and_earns_no_credit():
    clock = StepClock()
    scheduler, closed, other = Scheduler(1, clock), clock.job(99, 1), clock.job(99, 1)
    scheduler.advance(closed)
    assert [scheduler.advance(other) for _ in range(20)] == [1] * (LAPSE_SECONDS + 1) + [0] * (19 - LAPSE_SECONDS)
    assert (closed.latest, scheduler.advance(closed), closed.latest) == (1, 1, 2)


def test_newcomers_wait_behind_a_job_that_was_there_first():
    clock = StepClock()
    scheduler, first, newcomer = Scheduler(1, clock), clock.job(99, 1), clock.job(0, 0)
    scheduler.advance(first)
    scheduler.advance(newcomer)
    assert (
        newcomer.seconds_worked > first.seconds_worked
    )  # so a stream of them cannot keep it from ever being the furthest behind


def test_a_turn_that_makes_up_for_lost_time_gives_way_to_a_newcomer():
    clock, lagging_had_taken = StepClock(), []
    scheduler, ahead, pool = Scheduler(1, clock), clock.job(9, 3), ThreadPoolExecutor(1)
    newcomer = Job("new", waiting.in_one_step(lambda: lagging_had_taken.append(lagging.latest)))

    def steps():
        for step in range(1, 99):
            if step == 4:  # the first of its second turn, in which it has three seconds to make up
                pool.submit(scheduler.advance, newcomer)
                while newcomer not in scheduler._waiting:
                    time.sleep(0)
            clock.now += 0.125
            yield step

    lagging = Job("lagging", steps())
    for job in (lagging, ahead, lagging):
        scheduler.advance(job)
    pool.shutdown()
    scheduler.advance(newcomer)
    assert lagging_had_taken == [6]
