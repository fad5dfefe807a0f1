"""What the pages do when the server has no memory for their work."""

import pytest

from pages.kit.memory import estimates
from pages.kit.memory.budget import BUDGET, MemoryRefusal
from pages.kit.trained_models import experiment
from pages.kit.uploads.upload import Upload
from pages.topics.compare import uploaded_split, view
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


def test_a_refused_file_leaves_the_earlier_split_on_compare(monkeypatch):
    def upload(place, name, rows):
        box = next(box for box in app.file_uploader if box.label == uploaded_split.LABELS[place])
        box.upload(name, f"user,item,rating\n{rows}".encode()).run()

    monkeypatch.setattr(view, "_run_experiment", lambda *_: None)  # which would train every model
    app = visit("compare", compare={"data": "files"})
    upload("training", "train.csv", "1,1,5\n1,2,4\n2,1,3\n2,3,5")
    upload("held-out", "test.csv", "1,3,5\n2,2,4")
    before = said(app.markdown)
    assert "train.csv" in before and "test.csv" in before
    monkeypatch.setattr(BUDGET, "claim", refuse)
    upload("held-out", "other.csv", "1,3,1")
    assert NO_MEMORY in said(app.error)
    assert "train.csv" in said(app.markdown) and "test.csv" in said(app.markdown)
