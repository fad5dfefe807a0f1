"""The page Compare, without a browser."""

import html
import io
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
import streamlit as st

from pages.kit import files
from pages.kit.jobs import waiting
from pages.kit.trained_models import picture
from pages.topics.compare import handout
from recsys_core import compare, limits, read_ratings, split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.intervals import resample_metrics
from recsys_core.evaluation.model_scores import USER_KEYS
from recsys_core.evaluation.standing import Standing
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Scores
from recsys_core.reading.files.archive import File
from recsys_core.recommenders import Bias, registry
from recsys_core.splits import METHODS
from recsys_core.worked.export import to_csv
from tests.driving import choose, formulas, go, press, said, table, visit
from tests.support import CLASS, scored, triples

PARTS, EVERY, PICTURE = split(CLASS), "metrics of the top k", "The models by"
OTHERS = "the other metrics"


def on_survey(**protocol):
    return go(press(visit("data", compare=protocol), "Try an example survey"), "compare")


def verdict(app):
    return next(
        html.unescape(m[1])
        for each in app.get("html")
        if (m := re.match(r'<p class="lab-verdict">(.*?)</p>', each.proto.body))
    )


@pytest.fixture
def upload(monkeypatch):
    """AppTest cannot call an uploader's callback, so its files are handed over in its place."""
    waiting_files = []

    def uploader(name, label, take, several=False):
        if waiting_files:
            take([waiting_files.pop(0) for _ in list(waiting_files)])

    def upload(app, **frames):
        waiting_files.extend(File(f"{name}.csv", to_csv(frame)) for name, frame in frames.items())
        assert not app.run().exception
        return app

    monkeypatch.setattr(files, "uploader", uploader)
    return upload


def test_the_survey_gets_a_k_that_suits_it_and_every_metric_is_drawn_and_worked_out():
    app = on_survey()
    assert "12 users, top 2" in said(app.caption)
    headings = {heading.partition("@")[0] for heading in table(app, EVERY)["Model"] + table(app, OTHERS)["Model"]}
    assert {metric.label for metric in METRICS.values()} - headings == {"Diversity"}
    assert "Diversity is left out: it has no value for items that have no genres" in said(app.caption)
    for key in USER_KEYS:
        assert formulas(choose(app, "Metric", key))
        assert len(table(app, PICTURE)) == 1 + (3 if key in ("mae", "rmse") else len(registry.KEYS))


@pytest.mark.parametrize("method", METHODS)
def test_every_split_shows_every_model_or_says_that_it_needs_times(method):
    app = on_survey(split=method)
    if METHODS[method].by_time:
        assert "have no times" in said(app.error)
    else:
        assert set(table(app, EVERY)) == {"Model", *registry.LABELS.values()}


def test_a_row_is_the_same_built_in_from_python_and_uploaded(upload):
    app = upload(on_survey(), mine=scored(PARTS, Bias()))
    rows, others = table(app, EVERY), table(app, OTHERS)
    assert (rows["mine.csv"], others["mine.csv"]) == (rows["Bias"], others["Bias"])
    intervals = compare(
        PARTS, {label: registry.spec(key).make(0) for key, label in registry.LABELS.items()}, k=2
    ).intervals
    for name in registry.LABELS.values():
        theirs = intervals.xs(name, level="model")[["mean", "low", "high"]].dropna().to_numpy().ravel()
        shown = re.findall(r"-?\d\.\d{3}", " ".join(rows[name][:-3] + others[name]))
        assert sorted(map(float, shown)) == pytest.approx(sorted(theirs), abs=0.00051)
        coverage, gini, novelty = (intervals.loc[(key, name), "mean"] for key in ("coverage", "gini", "novelty"))
        assert rows[name][-3:] == [f"{coverage:.1%}", f"{gini:.3f}", f"{novelty:.2f}"]


def test_a_negative_tau_is_drawn_to_the_left_of_zero():
    scores = {"right": np.array([1.0, 1.0]), "reversed": np.array([-0.5, -0.5])}
    models = {name: resample_metrics({"tau": Scores(values)}, 2)["tau"] for name, values in scores.items()}
    drawn = picture.standing(Standing(models, False, 2), "tau", ())
    assert re.findall(r"--start:([\d.]+)%;--end:([\d.]+)%", drawn) == [("33.33", "100.00"), ("0.00", "33.33")]


def test_an_exact_tie_is_a_draw_with_no_star():
    app = on_survey(metric="mrr", threshold=6.0)
    assert "a draw between all 9 models" in verdict(app)
    assert "★" not in str(table(app, PICTURE))
    assert "nothing is relevant" in said(app.warning)
    assert "undefined for every user" in verdict(choose(app, "Metric", "recall"))


def test_rows_appear_as_they_finish_and_the_verdict_waits(monkeypatch):
    advance = waiting.advance
    monkeypatch.setattr(waiting, "advance", lambda job: st.stop() if "'ease'" in str(job.key) else advance(job))
    app = press(visit("data", compare={"seed": 77}), "Try an example survey").switch_page("pages/compare.py").run()
    assert verdict(app).startswith("2 of 9 models are in")
    assert set(table(app, EVERY)) == {"Model", "Popularity", "Random"}
    assert table(app, PICTURE)["EASE"] == ["still to come"]
    assert not re.search("[★≈]", str(table(app, EVERY)) + str(table(app, PICTURE)))


def test_every_score_is_shown_under_other_candidates_and_another_split():
    app = on_survey(beside="given")
    by_candidates, by_split = table(app, "choice of candidates"), table(app, "the two splits")
    held_out, given = table(on_survey(candidates="held-out"), PICTURE), table(on_survey(split="given", k=2), PICTURE)
    for name in registry.LABELS.values():
        assert by_candidates[name][2].startswith(held_out[name][0])
        assert by_split[name][1].startswith(given[name][0])


def test_a_file_stays_with_its_split_until_it_is_replaced_or_removed(upload):
    app = upload(on_survey(), mine=scored(PARTS, Bias()))
    first = table(app, EVERY)["mine.csv"]
    assert "mine.csv" not in table(choose(app, "Seed", 1), EVERY)
    assert "added for another split (80/20, seed 0)" in said(app.markdown)
    assert table(go(go(choose(app, "Seed", 0), "mae"), "compare"), EVERY)["mine.csv"] == first

    assert "mine.csv was not added" in said(upload(app, mine=pd.DataFrame({"a": [1]})).caption)
    assert table(app, EVERY)["mine.csv"] == first
    upload(app, mine=scored(PARTS, Bias())[10:])
    assert (said(app.error), table(app, EVERY)["mine.csv"][1].count("⚠")) == ("", 1)
    assert "nothing for 1 of the 12 users" in said(app.warning)
    assert "mine.csv" not in table(press(app, r"Remove mine\.csv"), EVERY)


def test_the_example_only_ranks_and_leaves_nothing_behind():
    app = on_survey()
    before = set(app.session_state["visit"].held)
    assert table(press(app, "Try an example file"), OTHERS)[handout.EXAMPLE][-2:] == ["only ranks"] * 2
    assert not app.warning
    choose(choose(press(app, r"Remove most\-liked\.csv"), "Another split", "given"), "Another split", "none")
    assert set(app.session_state["visit"].held) == before


def test_a_file_does_not_shift_the_places_of_the_others_between_columns():
    app = on_survey(beside="given")
    before = table(app, "the two splits")
    assert table(press(app, "Try an example file"), "the two splits") == before


def test_one_file_too_many_is_refused(upload):
    app = upload(on_survey(), **{f"m{n}": scored(PARTS, Bias()) for n in range(limits.COMPARED_FILES + 1)})
    assert len(table(app, EVERY)) == 1 + len(registry.KEYS) + limits.COMPARED_FILES
    assert "m5.csv was not added: the limit is 5" in said(app.error)


def test_a_model_that_is_over_its_budget_is_left_out_and_the_rest_stay(monkeypatch):
    monkeypatch.setattr(limits, "TRAINING_PAIRS", 10)
    app = on_survey(seed=78)
    assert len(table(app, EVERY)) == len(registry.KEYS) - 1
    assert "xCLiMF, original is left out" in said(app.warning)


def test_each_models_code_can_be_read():
    app = on_survey()
    choose(app, "Read the code of", "ease")
    assert "np.linalg.inv" in said(app.code)
    assert "recsys_core/recommenders/ease.py" in said(app.markdown)
    choose(app, "Read the code of", "bias")
    assert "class Bias(Model)" in said(app.code)
    assert "faster version" not in said(app.markdown)


def test_the_download_holds_the_split_and_an_example_that_is_fair(sample, tmp_path):
    parts = split(sample, "latest", seed=3)
    zipfile.ZipFile(
        io.BytesIO(handout.archive(parts, HeldOut(parts.train, parts.test), "What to do.", True))
    ).extractall(tmp_path)
    for name, side in (("train.csv", parts.train), ("held-out.csv", parts.test)):
        assert triples(read_ratings(tmp_path / name)) == triples(side)
    assert 'split(ratings, "latest", share=0.8, seed=3)' in (tmp_path / "README.txt").read_text()
    assert "GroupLens" in (tmp_path / "TERMS.md").read_text()
    assert pd.read_csv(tmp_path / "items.csv").shape == (9066, 3)
    assert compare(parts, {"example": tmp_path / handout.EXAMPLE}, k=50).intervals["comparable"].all()
