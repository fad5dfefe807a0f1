"""What the pages do when the server has no memory for their work."""

import pytest

from pages.kit.memory import estimates
from pages.kit.memory.budget import BUDGET, MemoryRefusal
from pages.kit.trained_models import experiment
from pages.kit.uploads.upload import Upload
from recsys_core.recommenders import registry
from tests.driving import go, parts, press, said, visit

NO_MEMORY = "Full up"


def refuse(name, size):
    raise MemoryRefusal(NO_MEMORY)


def models_of(app):
    return set(next(box for box in app.selectbox if box.label == "Model").options)


def test_a_refused_upload_is_dropped_and_the_earlier_ratings_stay(monkeypatch):
    app = press(visit("data"), "Try an example survey")
    now = app.session_state["visit"]
    ratings = now.ratings
    monkeypatch.setattr(BUDGET, "claim", refuse)
    app.text_area[0].set_value("user,item,rating\n1,1,5\n1,2,4")
    assert NO_MEMORY in said(press(app, "Read the pasted table").error)
    assert (now.ratings, now.memories[Upload, "ratings"].name) == (ratings, "survey.csv")


@pytest.mark.exhaustive
def test_a_refused_comparison_can_be_tried_again(monkeypatch):
    app = press(visit("data", compare={"seed": 4322}), "Try an example survey")
    with monkeypatch.context() as patch:
        patch.setattr(BUDGET, "claim", refuse)
        assert NO_MEMORY in said(go(app, "compare").error)
    assert not press(app, "Try again").error
    assert models_of(app) == set(registry.LABELS.values())


@pytest.mark.exhaustive
def test_a_large_comparison_leaves_out_only_the_model_that_does_not_fit(monkeypatch):
    app = press(visit("data", compare={"seed": 4321}), "Try an example survey")  # a seed that no other test has trained
    monkeypatch.setattr(experiment, "WHOLE_CLAIM_BYTES", 0)
    monkeypatch.setitem(estimates.FACTORS_OF_MODEL, "bpr", 10**12)
    go(app, "compare")
    assert set(registry.LABELS.values()) - models_of(app) == {"BPR"}
    assert "BPR" in said(app.warning)


@pytest.mark.exhaustive
def test_a_run_that_is_refused_says_so(monkeypatch):
    monkeypatch.setattr(estimates, "recorded_run", lambda *_: 10**15)
    monkeypatch.setattr("pages.kit.memory.budget.NO_MEMORY", NO_MEMORY)
    monkeypatch.setattr("pages.topics.train.compiling.progress", lambda *_: None)
    (player,) = parts(visit("train", train={"data": "sample", "seed": 4321}), "playback")
    assert (player["waiting"]["doing"], "recording" in player) == (NO_MEMORY, False)
