"""Long work as the pages do it, and what a visit lets go of."""

import gc
import operator
import weakref

import pytest
import streamlit as st

from pages.kit.jobs import job_cache, waiting
from pages.kit.jobs.job_cache import JobCache
from pages.kit.uploads import contents
from pages.kit.uploads.reader import ReadRequest
from pages.kit.uploads.upload import Upload
from recsys_core.recommenders.popularity import Popularity
from tests.driving import choose, figures, go, press, recording, reloaded, said, settings, visit


@pytest.mark.exhaustive
def test_what_is_on_screen_is_not_computed_again_however_small_the_cache(monkeypatch):
    monkeypatch.setattr(waiting, "CACHE", JobCache(most_bytes=1))
    fits, fit = [], Popularity.fit
    monkeypatch.setattr(Popularity, "fit", lambda model, ratings: fits.append(1) or fit(model, ratings))
    mine = go(press(visit("data"), "Try an example survey"), "compare")
    for seed in range(1, 6):
        go(press(visit("data", compare={"seed": seed}), "Try an example survey"), "compare")
    assert len(fits) == 6
    for label, value in (("Candidates", "sampled"), ("Metric", "mrr"), ("Cut-off k", 3), ("Model", "Bias")):
        assert not choose(mine, label, value).error
    assert "top 3" in said(go(go(mine, "mae"), "compare").caption)
    assert len(fits) == 6


@pytest.mark.exhaustive
def test_nothing_of_an_upload_outlives_its_visit(monkeypatch):
    kept = []
    monkeypatch.setattr(job_cache.LRUCache, "__setitem__", lambda *given: kept.append(given))
    app = go(go(press(visit("data"), "Try an example survey"), "compare"), "train")
    recording(app)
    now = app.session_state["visit"]
    things = [weakref.ref(each) for each in (now.ratings.values, now.held["split-compare"].train, *now.held.values())]
    del app, now
    visit("mae")  # AppTest keeps its last run
    gc.unfreeze()
    gc.collect()
    assert ([thing() for thing in things], kept) == ([None] * len(things), [])


def test_a_fault_in_reading_does_not_follow_the_visitor_to_other_pages(monkeypatch):
    monkeypatch.setattr(contents, "ratings_after_new_files", operator.truediv)  # which raises TypeError for uploads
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
    assert settings(leave_at_once("user,item,rating\n1,1,5\n1,2,4"))["Ratings"]["text"] == "own"


def test_a_reading_that_is_overtaken_changes_nothing(monkeypatch):
    app, begun, wait = visit("data"), [], ReadRequest.wait
    monkeypatch.setattr(ReadRequest, "wait", lambda request, bar: begun.append(request) or st.stop())
    now = press(app, "Try an example survey").session_state["visit"]
    assert len(wait(begun[0], print).contents.users) == 12
    upload = now.memories[Upload, "ratings"]
    assert (now.ratings, upload.last_good, upload.preview.cells) == (None, None, [])


@pytest.mark.parametrize("page", ["data", "compare"])
def test_a_reload_during_a_wait_keeps_the_edits_and_says_that_the_upload_is_gone(page, monkeypatch):
    app = visit("data", accuracy={"table": (("Ann", 4.0, 1.0),)})
    if page == "compare":
        press(app, "Try an example survey").switch_page("pages/compare.py")
    with monkeypatch.context() as patch:
        patch.setattr(waiting, "advance", lambda *_: st.stop())
        patch.setattr(ReadRequest, "wait", lambda *_: st.stop())
        app.run() if page == "compare" else press(app, "Try an example survey")
    again = reloaded(app, "home")
    assert "uploaded files" in said(again.warning)
    assert figures(go(again, "mae"))["MAE"] == "3.0000"
