"""The page Compare, without a browser."""

import html
import io
import re
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import streamlit as st

from pages.kit import files
from pages.kit.course import multiple_choice
from pages.kit.jobs import waiting
from pages.kit.trained_models import picture
from pages.topics import TOPICS
from pages.topics.compare import built_in_models, handout
from recsys_core import compare, limits, read_ratings, split
from recsys_core.evaluation.candidates import KINDS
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
from tests.driving import address, choose, formulas, go, press, reloaded, said, table, visit
from tests.support import CLASS, ratings_of, scored, triples

SPLIT = split(CLASS)
TEXTBOOK_ROWS = ("5344", "31233", "43435", "33154", "15521")
FIVE_BY_FIVE = ratings_of(
    *((user, item, int(stars)) for user, row in enumerate(TEXTBOOK_ROWS) for item, stars in enumerate(row))
)
# A few words from the label of each table.
PICTURE = "The models by"
TOP_K = "metrics of the top k"
OTHERS = "the other metrics"
BEYOND = "beyond accuracy"


def on_survey(**protocol):
    """Return a visit to Compare on the small example survey, with these settings."""
    app = visit("home", compare={"data": "own"} | protocol)
    app.session_state["visit"].ratings = CLASS
    return go(app, "compare")


def verdict(app):
    for element in app.get("html"):
        if match := re.match(r'<p class="lab-verdict">(.*?)</p>', element.proto.body):
            return html.unescape(re.sub("<[^>]+>", "", match[1]))
    raise AssertionError("The page has no verdict.")


def menu_value(app, label):
    return next(menu.value for menu in app.selectbox if menu.label == label)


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


# One metric for each way to work a result out: from a top list, a whole ranking, held-out items alone, and errors.
@pytest.mark.parametrize(
    "keys",
    [("precision", "auc", "kendall_tau", "rmse"), pytest.param(USER_KEYS, marks=pytest.mark.exhaustive)],
    ids=["a few", "all"],
)
def test_the_survey_gets_a_k_that_suits_it_and_every_metric_is_drawn_and_worked_out(keys):
    app = on_survey()
    assert "12 users, top 2" in said(app.caption)
    headings = {heading.partition("@")[0] for name in (TOP_K, OTHERS, BEYOND) for heading in table(app, name)["Model"]}
    assert {metric.label for metric in METRICS.values()} - headings == {"Diversity"}
    assert re.search("Diversity is left out.*no genres", said(app.caption))
    for key in keys:
        assert formulas(choose(app, "Metric", key))
        assert len(table(app, PICTURE)) == 1 + (4 if key in ("mae", "rmse") else len(registry.KEYS))


QUICK_METHODS = ("fold", "latest")  # one random split and one by time. Other tests use the split "given"
OTHER_METHODS = [pytest.param(key, marks=pytest.mark.exhaustive) for key in METHODS if key not in QUICK_METHODS]


@pytest.mark.parametrize("method", [*QUICK_METHODS, *OTHER_METHODS])
def test_every_split_shows_every_model_or_says_that_it_needs_times(method):
    app = on_survey(split=method)
    if METHODS[method].is_by_time:
        assert "have no times" in said(app.error)
    else:
        assert set(table(app, TOP_K)) == {"Model", *registry.LABELS.values()}


def test_a_row_is_the_same_built_in_from_python_and_uploaded(upload):
    app = upload(on_survey(), mine=scored(SPLIT, Bias()))
    rows, others = table(app, TOP_K), table(app, OTHERS)
    assert (rows["mine.csv"], others["mine.csv"]) == (rows["Bias"], others["Bias"])
    assert table(app, BEYOND)["mine.csv"] == table(app, BEYOND)["Bias"]
    intervals = compare(
        SPLIT, {label: registry.spec(key).make(0) for key, label in registry.LABELS.items()}, k=2
    ).intervals
    for name in registry.LABELS.values():
        theirs = intervals.xs(name, level="model")[["mean", "low", "high"]].dropna().to_numpy().ravel()
        shown = re.findall(r"-?\d\.\d+", " ".join(rows[name] + others[name]))
        assert sorted(map(float, shown)) == pytest.approx(sorted(theirs), abs=0.000051)
        coverage, gini, novelty = (intervals.loc[(key, name), "mean"] for key in ("coverage", "gini", "novelty"))
        assert table(app, BEYOND)[name] == [f"{coverage:.1%}", f"{gini:.3f}", f"{novelty:.2f}"]


def results(app):
    """Return the value beside each model's bar, best first."""
    _, *rows = table(app, PICTURE).items()
    return {model: float(cells[0]) for model, cells in rows}


@pytest.mark.exhaustive
def test_the_first_move_and_the_further_things_to_try_show_what_the_page_says():
    app = visit("compare")
    ndcg = results(app)
    assert list(ndcg).index("Matrix factorisation") == 7
    assert "not statistically significant" in verdict(app)
    assert "confidence interval" in verdict(app)
    assert next(iter(results(choose(app, "Metric", "rmse")))) == "Matrix factorisation"
    assert "8 of 11" in said(app.markdown)

    behind_popularity = {model for model, value in ndcg.items() if value < ndcg["Popularity"]}
    assert behind_popularity >= {"Matrix factorisation", "User-kNN for ratings", "Item-kNN for ratings"}
    choose(app, "Metric", "ndcg")
    assert results(choose(app, "Candidates", "held-out"))["Random"] > 0.8
    choose(app, "Candidates", "unseen")
    temporal = results(choose(app, "Split", "latest"))
    assert all(temporal[model] < ndcg[model] / 2 for model in list(ndcg)[:3])
    assert "“EASE” wins" in verdict(app)


def test_each_model_is_described_beside_its_bar_with_a_link_to_any_lesson():
    app = on_survey()
    for key, label in registry.LABELS.items():
        assert table(app, PICTURE)[label][-1].startswith(registry.spec(key).description)
    (bars,) = re.findall('<div class="lab-bars standing".*?</table>', drawn(app))
    assert sorted(re.findall(r'href="\./(\w+)"', bars)) == sorted(built_in_models.LESSONS.values())


def test_the_exercise_has_one_right_option_which_is_not_the_longest():
    (question,) = multiple_choice.read_questions(TOPICS["compare"].read("questions.toml"))
    (right,) = (option for option in question.options if option.right)
    wrong = [option for option in question.options if not option.right]
    assert len(right.says) <= min(len(option.says) for option in wrong)
    app = on_survey()
    assert not press(app, wrong[0].says).success
    assert press(app, right.says).success


def test_a_negative_tau_is_drawn_to_the_left_of_zero():
    scores = {"right": np.array([1.0, 1.0]), "reversed": np.array([-0.5, -0.5])}
    models = {name: resample_metrics({"tau": Scores(values)}, 2)["tau"] for name, values in scores.items()}
    drawn = picture.standing(Standing(models, False, 2), "tau", ())
    assert re.findall(r"--start:([\d.]+)%;--end:([\d.]+)%", drawn) == [("33.33", "100.00"), ("0.00", "33.33")]


def test_an_exact_tie_is_called_a_tie_and_has_no_star():
    app = on_survey(metric="mrr", threshold=6.0)
    assert f"a tie: all {len(registry.KEYS)} models" in verdict(app)
    assert "★" not in str(table(app, PICTURE))
    assert "nothing is relevant" in said(app.warning)
    assert "undefined for every user" in verdict(choose(app, "Metric", "recall"))


def on_five_by_five(page, **states):
    """Return a visit to this page with a textbook's matrix. Four users have 1 candidate, and the first has 2."""
    app = visit("home", **states)
    app.session_state["visit"].ratings = FIVE_BY_FIVE
    return go(app, page)


def drawn(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("metric", ["ndcg", "rmse"])
def test_a_tiny_matrix_gets_the_cause_and_a_way_out_in_place_of_every_ranking(metric, upload):
    app = on_five_by_five("compare", compare={"data": "own", "metric": metric, "beside": "fold"})
    upload(app, mine=scored(split(FIVE_BY_FIVE), Bias()))
    assert METRICS[metric].label in verdict(app)
    assert not re.search('class="lab-bars|class="lab-table whole scoreboard', drawn(app))
    assert not re.search("[★≈]", drawn(app) + said(app.markdown) + said(app.caption))
    (explanation,) = re.findall('<div class="too-few">.*?</div>', drawn(app))
    assert re.search(r"\b5\b", explanation)
    assert 'href="./neighbours"' in explanation


def test_only_the_metrics_that_cannot_differ_lose_their_column():
    """Each student has two held-out items at most, so any order of those has one NDCG@2. Their ERR depends on it."""
    app = on_survey(candidates="held-out")
    assert "lab-bars standing" not in drawn(app)
    assert "NDCG@2" not in table(app, TOP_K)["Model"]
    assert "ERR@2" in table(app, TOP_K)["Model"]
    assert table(app, "choice of candidates")["Model"] == [KINDS["unseen"], KINDS["sampled"]]
    assert "lab-bars standing" in drawn(choose(app, "Metric", "rmse"))


def test_the_four_objectives_get_no_ranking_on_a_tiny_matrix():
    app = on_five_by_five("train", **{"train-contest": {"data": "own", "running": 1}})
    assert "The four objectives" not in drawn(app)
    assert "RMSE" in said(app.info)


def test_the_lesson_on_splits_draws_no_ranking_of_a_tiny_matrix():
    app = visit("home", **{"splits-real": {"data": "own", "running": 1}})
    app.session_state["visit"].ratings = replace(FIVE_BY_FIVE, times=np.arange(24.0))
    assert 'class="lab-bars' not in drawn(go(app, "splits"))
    assert "NDCG" in said(app.info)


def test_rows_appear_as_they_finish_and_the_verdict_waits(monkeypatch):
    advance = waiting.advance
    monkeypatch.setattr(waiting, "advance", lambda job, *_: st.stop() if "'ease'" in str(job.key) else advance(job))
    app = press(visit("data", compare={"seed": 77}), "Try an example survey").switch_page("pages/compare.py").run()
    assert f"2 of {len(registry.KEYS)}" in verdict(app)
    assert set(table(app, TOP_K)) == {"Model", "Popularity", "Random"}
    assert table(app, PICTURE)["EASE"][0] == "not finished yet"
    assert not re.search("[★≈]", str(table(app, TOP_K)) + str(table(app, PICTURE)))


def test_every_score_is_shown_under_other_candidates_and_another_split():
    app = on_survey(beside="given", discount="trec")  # the usual discount scores both orders of two items alike
    by_candidates, by_split = table(app, "choice of candidates"), table(app, "the two splits")
    held_out = table(choose(app, "Candidates", "held-out"), PICTURE)
    given = table(on_survey(split="given", k=2, discount="trec"), PICTURE)
    for name in registry.LABELS.values():
        assert by_candidates[name][2].startswith(held_out[name][0])
        assert by_split[name][1].startswith(given[name][0])


def test_a_file_stays_with_its_split_until_it_is_replaced_or_removed(upload):
    app = upload(on_survey(), mine=scored(SPLIT, Bias()))
    first = table(app, TOP_K)["mine.csv"]
    assert "mine.csv" not in table(choose(app, "Seed", 1), TOP_K)
    assert "added for another split (80/20, seed 0)" in said(app.markdown)
    assert table(go(go(choose(app, "Seed", 0), "mae"), "compare"), TOP_K)["mine.csv"] == first

    assert "mine.csv was not added" in said(upload(app, mine=pd.DataFrame({"a": [1]})).caption)
    assert table(app, TOP_K)["mine.csv"] == first
    upload(app, mine=scored(SPLIT, Bias())[10:])
    assert (said(app.error), table(app, TOP_K)["mine.csv"][1].count("⚠")) == ("", 1)
    assert "1 of the 12 users" in said(app.warning)
    assert "mine.csv" not in table(press(app, r"Remove mine\.csv"), TOP_K)


def test_the_example_only_ranks_and_leaves_nothing_behind():
    app = on_survey()
    before = set(app.session_state["visit"].held)
    assert table(press(app, "Try an example file"), OTHERS)[handout.EXAMPLE_NAME][-2:] == ["only ranks"] * 2
    assert not app.warning
    assert menu_value(app, "Model") == handout.EXAMPLE_NAME
    choose(choose(press(app, r"Remove most\-liked\.csv"), "Another split", "given"), "Another split", "none")
    assert set(app.session_state["visit"].held) == before


def test_a_file_does_not_shift_the_places_of_the_others_between_columns():
    app = on_survey(beside="given")
    before = table(app, "the two splits")
    assert table(press(app, "Try an example file"), "the two splits") == before


def test_one_file_too_many_is_refused(upload):
    app = upload(on_survey(), **{f"m{n}": scored(SPLIT, Bias()) for n in range(limits.COMPARED_FILES + 1)})
    assert len(table(app, TOP_K)) == 1 + len(registry.KEYS) + limits.COMPARED_FILES
    assert "m5.csv was not added: the limit is 5" in said(app.error)


def test_a_model_that_is_over_its_budget_is_left_out_and_the_rest_stay(monkeypatch):
    monkeypatch.setattr(limits, "TRAINING_PAIRS", 10)
    app = on_survey(seed=78)
    assert len(table(app, TOP_K)) == len(registry.KEYS) - 1
    assert "xCLiMF, original is left out" in said(app.warning)


def test_each_models_code_can_be_read():
    app = on_survey()
    choose(app, "Read the code of", "ease")
    assert "np.linalg.inv" in said(app.code)
    assert "recsys_core/recommenders/ease.py" in said(app.markdown)
    choose(app, "Read the code of", "bias")
    assert "class Bias(Model)" in said(app.code)
    assert "faster version" not in said(app.markdown)


def test_a_link_to_uploaded_ratings_asks_for_them():
    assert "Upload them" in said(visit("compare", compare={"data": "own"}).error)


def test_the_chosen_models_survive_a_reload_and_are_in_no_link():
    app = on_survey()
    link = address(app)
    choose(app, "Model", "Random")
    choose(app, "Read the code of", "bias")
    assert address(app) == link

    app = go(press(reloaded(app, "data"), "Try an example survey"), "compare")
    assert menu_value(app, "Model") == "Random"
    assert "class Bias(Model)" in said(app.code)
    assert not choose(app, "Read the code of", None).code


def test_the_download_holds_the_split_and_an_example_that_is_fair(sample, tmp_path):
    latest = split(sample, "latest", seed=3)
    zipfile.ZipFile(
        io.BytesIO(handout.archive(latest, HeldOut(latest.train, latest.test), "What to do.", True))
    ).extractall(tmp_path)
    for name, side in (("train.csv", latest.train), ("held-out.csv", latest.test)):
        assert triples(read_ratings(tmp_path / name)) == triples(side)
    assert 'split(ratings, "latest", share=0.8, seed=3)' in (tmp_path / "README.txt").read_text()
    assert "GroupLens" in (tmp_path / "TERMS.md").read_text()
    assert pd.read_csv(tmp_path / "items.csv").shape == (9066, 3)
    assert compare(latest, {"example": tmp_path / handout.EXAMPLE_NAME}, k=50).intervals["comparable"].all()
