"""Taking turns, the shared cache, and what is let go of."""

import gc
import threading
import time
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import cycle

import numpy as np
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from pages.kit import waiting
from pages.kit.jobs import job_cache
from pages.kit.jobs.job_cache import JobCache
from pages.kit.jobs.scheduler import LAPSE_SECONDS, Job, Scheduler
from pages.kit.session.absence import Absences
from pages.kit.sizes import sizes
from pages.kit.uploads.places import Upload
from pages.topics.data import ratings as ratings_page
from recsys_core import InputError, load_sample
from recsys_core.evaluation.candidates import KINDS
from recsys_core.evaluation.entries.recommender import enter
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import finish
from recsys_core.recommenders.bias import Bias
from recsys_core.recommenders.popularity import Popularity
from recsys_core.splits import Plan, divide
from tests.driving import choose, figures, go, press, said, visit
from tests.support import ROOT

MB = 2**20


class Clock:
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


def done(key, result, shared=True):
    job = Job(key, waiting.in_one_step(lambda: result), shared)
    while not job.done:
        job.step()
    return job


def test_sixty_visitors_with_one_key_share_one_computation():
    turns, kept, computed = Scheduler(), JobCache(), []

    def steps():
        yield from map(computed.append, range(100))
        return "result"

    def one_visitor(_):
        job = kept.find(Job("defaults", steps()))
        while not job.done:
            assert turns.advance(job) == 0
        return job

    with ThreadPoolExecutor(60) as pool:
        assert [job.result for job in list(pool.map(one_visitor, range(60)))] == ["result"] * 60
    assert computed == list(range(100))


@pytest.mark.parametrize("long_step", [0.01, 0.25, 1.25])
def test_a_short_job_beside_two_long_ones_gets_a_third_of_the_time_however_long_their_steps(long_step):
    clock = Clock()
    turns, longs = Scheduler(1, clock), [clock.job(10**6, long_step) for _ in range(2)]
    for job in longs * 50:
        turns.advance(job)
    short, began, before = clock.job(100, 0.125), clock.now, [job.latest for job in longs]
    for job in cycle([short, *longs]):
        assert turns.advance(job) == 2
        if short.done:
            break
    assert clock.now - began <= 3 * 12.5 + 2 * max(long_step, 0.5)  # give or take one turn of each of the others
    assert all((job.latest - start) * long_step > 10 for job, start in zip(longs, before))  # and they do not starve


@pytest.mark.parametrize("workers", [1, 2])
def test_no_more_jobs_work_at_once_than_there_are_workers(workers):
    turns, inside, counts, together = Scheduler(workers), [], [], threading.Barrier(workers, timeout=30)

    def work():
        inside.append(1)
        together.wait()  # so that they also do work at once
        counts.append(len(inside))
        together.wait()
        inside.pop()

    def one_visitor(key):
        job = Job(key, waiting.in_one_step(work))
        while not job.done:
            turns.advance(job)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(one_visitor, range(8)))
    assert counts == [workers] * 8


def test_a_closed_tab_stops_working_and_earns_no_credit():
    clock = Clock()
    turns, closed, other = Scheduler(1, clock), clock.job(99, 1), clock.job(99, 1)
    turns.advance(closed)
    assert [turns.advance(other) for _ in range(20)] == [1] * (LAPSE_SECONDS + 1) + [0] * (19 - LAPSE_SECONDS)
    assert (closed.latest, turns.advance(closed), closed.latest) == (1, 1, 2)


def test_everyone_who_shares_a_job_hears_of_its_failure_and_the_next_visitor_tries_again():
    def steps():
        yield None
        raise InputError("no")

    job = waiting.SHELF.find(Job("fails", steps(), shared=True))
    for _ in range(2):
        with pytest.raises(InputError, match="no"):
            waiting.advance(job)
    assert waiting.SHELF.find(Job("fails", steps())) is not job


def test_the_cache_is_charged_real_sizes_and_never_drops_what_a_visitor_holds():
    kept = JobCache(most_bytes=10 * MB)
    on_screen = kept.find(done("huge", np.zeros(20 * MB, np.uint8)))
    kept.keep(on_screen)
    for key in "abcde":
        kept.keep(kept.find(done(key, np.zeros(3 * MB, np.uint8)[:1])))  # a view, which holds all of it
    kept.keep(kept.find(done("upload", np.zeros(1), shared=False)))
    found = {key: kept.find(done(key, None)).result is not None for key in ("huge", *"abcde", "upload")}
    assert [key for key in found if found[key]] == ["huge", "c", "d", "e"]


def test_sizes_are_within_a_fifth_of_what_python_allocated():
    def comparison():
        parts = divide(load_sample(), Plan())
        held = HeldOut(parts.train, parts.test)
        return held, [finish(enter(held, model.fit(parts.train), 50, list(KINDS))) for model in (Bias(), Popularity())]

    comparison()
    tracemalloc.start()
    result = comparison()
    gc.collect()
    allocated = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert sum(sizes(result).values()) == pytest.approx(allocated, rel=0.2)


def test_what_is_on_screen_is_not_computed_again_however_small_the_cache(monkeypatch):
    monkeypatch.setattr(waiting, "SHELF", JobCache(most_bytes=1))
    fits, fit = [], Popularity.fit
    monkeypatch.setattr(Popularity, "fit", lambda model, ratings: fits.append(1) or fit(model, ratings))
    mine = go(press(visit("data"), "Try an example survey"), "compare")
    for seed in range(1, 6):
        go(press(visit("data", compare={"seed": seed}), "Try an example survey"), "compare")
    assert len(fits) == 6
    for label, value in (("Candidates", "sampled"), ("Metric", "mrr"), ("k", 3), ("Model", "Bias")):
        assert not choose(mine, label, value).error
    assert "top 3" in said(go(go(mine, "mae"), "compare").caption)
    assert len(fits) == 6


def test_an_upload_is_read_in_its_turn(monkeypatch):
    turns, read, advance = [], ratings_page.ratings_in, Scheduler.advance

    def in_turn(self, job):
        turns.append("begins")
        return advance(self, job), turns.append("ends")

    monkeypatch.setattr(Scheduler, "advance", lambda self, job: in_turn(self, job)[0])
    monkeypatch.setattr(ratings_page, "ratings_in", lambda *given, **by: turns.append("reads") or read(*given, **by))
    press(visit("data"), "Try an example survey")
    assert turns == ["begins", "reads", "ends"]


def test_nothing_of_an_upload_outlives_its_visit(monkeypatch):
    kept = []
    monkeypatch.setattr(job_cache.LRUCache, "__setitem__", lambda *given: kept.append(given))
    app = press(go(go(press(visit("data"), "Try an example survey"), "compare"), "train"), "One epoch").run()
    now = app.session_state["visit"]
    things = [weakref.ref(each) for each in (now.ratings.values, now.held["split-compare"].train, *now.held.values())]
    del app, now
    visit("mae")  # AppTest keeps its last run
    gc.unfreeze()
    gc.collect()
    assert ([thing() for thing in things], kept) == ([None] * len(things), [])


@dataclass
class Holding:
    data: object


def test_absent_visits_are_kept_for_a_while_and_within_a_bound():
    absences, shared = Absences(patience=1800, most_bytes=11 * MB), bytes(4 * MB)
    sizes = {"first": 3, "small": 0, "second": 3, "huge": 50, "third": 2, "present": 50}
    visits = {name: Holding([bytes(size * MB), shared]) for name, size in sizes.items()}
    absences.visits |= visits
    gone, ended = set(), {}
    for now, leaves in zip(range(0, 2000, 30), [*sizes][:-1] + [None] * 99):
        gone.add(leaves)
        ended |= dict.fromkeys(absences.sweep(now, lambda name: name not in gone), now)
    assert ended == {"huge": 210, "first": 240, "small": 1860, "second": 1890, "third": 1950}


def test_a_visitor_who_comes_back_has_the_whole_time_again():
    absences, holding = Absences(patience=100), Holding(1)
    absences.visits["me"] = holding
    sweeps = ((0, False), (90, True), (120, False), (210, False), (240, False))
    assert [absences.sweep(now, lambda _, here=here: here) for now, here in sweeps] == [[], [], [], [], ["me"]]


def test_newcomers_wait_behind_a_job_that_was_there_first():
    clock = Clock()
    turns, first, newcomer = Scheduler(1, clock), clock.job(99, 1), clock.job(0, 0)
    turns.advance(first)
    turns.advance(newcomer)
    assert (
        newcomer.seconds_worked > first.seconds_worked
    )  # so a stream of them cannot keep it from ever being the furthest behind


def test_a_turn_that_makes_up_for_lost_time_gives_way_to_a_newcomer():
    clock, lagging_had_taken = Clock(), []
    turns, ahead, pool = Scheduler(1, clock), clock.job(9, 3), ThreadPoolExecutor(1)
    newcomer = Job("new", waiting.in_one_step(lambda: lagging_had_taken.append(lagging.latest)))

    def steps():
        for step in range(1, 99):
            if step == 4:  # the first of its second turn, in which it has three seconds to make up
                pool.submit(turns.advance, newcomer)
                while newcomer not in turns._waiting:
                    time.sleep(0)
            clock.now += 0.125
            yield step

    lagging = Job("lagging", steps())
    for job in (lagging, ahead, lagging):
        turns.advance(job)
    pool.shutdown()
    turns.advance(newcomer)
    assert lagging_had_taken == [6]


def test_a_fault_in_reading_does_not_follow_the_visitor_to_other_pages(monkeypatch):
    monkeypatch.setattr(ratings_page, "ratings_in", lambda *_, **__: 1 / 0)
    app = visit("data")
    assert next(button for button in app.button if "example survey" in button.label).click().run().exception
    assert figures(go(app, "mae"))


def test_an_upload_is_read_or_refused_on_the_page_that_the_visitor_has_moved_to(monkeypatch):
    def leave_at_once(pasted):
        app = visit("data")
        app.text_area[0].set_value(pasted)
        with monkeypatch.context() as patch:
            patch.setattr(waiting, "finish_reading", lambda: None)
            press(app, "Read the pasted table")
        return go(app, "train")

    assert "Your data" in said(leave_at_once("user,item,rating\n1,1,five").warning)
    assert leave_at_once("user,item,rating\n1,1,5\n1,2,4").selectbox[0].value == "own"


def test_a_reading_that_is_overtaken_changes_nothing(monkeypatch):
    app, begun = visit("data"), []
    monkeypatch.setattr(waiting, "result", lambda slot, key, steps, doing: begun.append(steps) or st.stop())
    now = press(app, "Try an example survey").session_state["visit"]
    assert len(finish(begun[0]).users) == 12
    upload = now.memories[Upload, "ratings"]
    assert (now.ratings, upload.good, upload.seen.cells) == (None, None, [])


@pytest.mark.parametrize("page", ["data", "compare"])
def test_a_reload_during_a_wait_keeps_the_edits_and_says_that_the_upload_is_gone(page, monkeypatch):
    app = visit("data", accuracy={"table": (("Ann", 4.0, 1.0),)})
    if page == "compare":
        press(app, "Try an example survey").switch_page("pages/compare.py").query_params.clear()  # as a link does
    with monkeypatch.context() as patch:
        patch.setattr(waiting, "advance", lambda job: st.stop())
        app.run() if page == "compare" else press(app, "Try an example survey")
    reloaded = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    reloaded.query_params = dict(app.query_params)
    assert "Your uploaded files are gone" in said(reloaded.run().warning)
    assert figures(go(reloaded, "mae"))["MAE"] == "3.0"
