"""The page Training: the claims that it makes about runs, its sentences, and the page itself without a browser."""

import re
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest

from pages.topics.train import cases, run_setup, sentences
from pages.topics.train.page import Training
from recsys_core.data import Scale
from recsys_core.messages import finish
from recsys_core.recommenders.xclimf import training
from recsys_core.splits import Plan, divide
from tests.driving import address, choose, go, one_epoch, open_tab, press, reloaded, said, table, visit
from tests.support import CLASS, MATRIX, ratings_of

# What the page claims about runs.


def setup_for(ratings, case, **changes):
    state = Training(**changes)
    with patch.object(Training, "make_split", lambda _: divide(ratings, Plan(state.split, seed=state.seed))):
        return run_setup.setup_for(state.changed(**cases.changes(case, state)))


def run(ratings, case="Defaults", **changes):
    *_, last = training.train(setup_for(ratings, case, **changes))
    return last


def test_the_default_run_learns_popularity_and_then_collapses_as_the_loss_falls(sample):
    result = run(sample)
    ndcg, losses = [e.ndcg for e in result.epochs], [e.loss for e in result.epochs]
    assert result.popularity["ndcg"] > max(ndcg) > 0.85 * result.popularity["ndcg"]
    assert max(ndcg[0], result.chance["ndcg"], ndcg[-1]) < 0.05
    assert losses == sorted(losses, reverse=True)
    assert sentences.collapse(result.epochs)
    assert next(e for e in result.epochs[10:] if e.ndcg < max(ndcg) / 2).pairs > 0.5  # collapse before inversion


@pytest.mark.exhaustive
def test_the_presets_on_the_sample(sample):
    usual, lift, ours = run(sample), run(sample, "No pair term"), run(sample, "Repaired")
    assert not sentences.collapse(lift.epochs)
    assert not sentences.collapse(ours.epochs)
    assert ours.epochs[-1].ndcg > ours.popularity["ndcg"]
    assert run(sample, "Too long").epochs[-1].pairs < 0.25
    assert run(sample, "Rate too small").epochs[-1].ndcg < max(e.ndcg for e in usual.epochs) / 2


@pytest.mark.parametrize("ratings", [CLASS, MATRIX], ids=["survey", "matrix"])
def test_small_ratings_get_settings_that_suit_them(ratings):
    usual = run(ratings)
    assert "luck" in " ".join(usual.notes)
    assert usual.k < 5
    assert usual.epochs[-1].loss < 0.9 * usual.epochs[0].loss
    assert run(ratings, "Rate too small").epochs[-1].loss > 0.999 * usual.epochs[0].loss


@pytest.mark.parametrize(
    "ratings", [pytest.param(CLASS, marks=pytest.mark.exhaustive), MATRIX], ids=["survey", "matrix"]
)
def test_the_repaired_model_finds_the_two_camps(ratings):
    runs = [run(ratings, "Repaired", seed=seed) for seed in range(5)]
    assert np.mean([each.epochs[-1].ndcg - each.popularity["ndcg"] for each in runs]) > 0.1


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", ["given", "share"])
def test_the_diverging_preset_diverges(sample, kind):
    assert [run(ratings, "Rate diverges", split=kind).status for ratings in (sample, CLASS, MATRIX)] == ["diverged"] * 3


def test_an_earlier_epoch_is_replayed_exactly():
    setup = setup_for(CLASS, "Repaired")
    seen = [each.factors for each in training.train(setup)]
    assert (finish(training.replay(setup, 7)).items == seen[7].items).all()


def test_ordered_pairs_by_hand():
    rows = ratings_of(("a", "x", 5), ("a", "y", 3), ("a", "z", 1), ("b", "x", 2), ("b", "y", 2)).by_user
    assert (
        training.ordered_pairs(rows.start, rows.item, rows.rating, np.ones((2, 1)), np.array([[3.0], [1], [2]]))
        == 2 / 3
    )


# The sentences.


def epochs(*pairs):
    return [training.Epoch(loss, ndcg, 0, 0.5) for loss, ndcg in pairs]


@pytest.mark.parametrize(
    ("losses", "facts"),
    [
        ((200, 150), ["150.00", "down 25.00%"]),
        ((200, 201), ["201.00", "up 0.50%"]),
        ((10_000, 9_999.98), ["9,999.98", "down 0.0002%"]),
        ((200, 199.9999), ["200.00", "start"]),
        ((200, 700), ["3.5-fold"]),
        ((1, 2e6), ["million"]),
        ((0, 0), ["0.00."]),
        ((200,), ["200.00."]),
    ],
)
def test_the_sentence_on_the_loss(losses, facts):
    sentence = sentences.loss(epochs(*((loss, 0) for loss in losses)))
    assert [fact for fact in facts if fact not in sentence] == []


def test_a_collapse_is_claimed_only_when_the_figures_show_one():
    sentence = sentences.collapse(epochs((100, 0), (80, 0.3), (60, 0.1)))
    assert re.search(r"epoch 1 .*25.00%.*0.300.*0.100", sentence)
    for shown in ([(100, 0.3), (99.9999, 0.1)], [(100, 0.004), (50, 0.002)], [(100, 0), (300, 0.3), (200, 0.1)]):
        assert not sentences.collapse(epochs(*shown))


def test_a_divergence_is_put_down_to_a_rising_loss_only_if_one_is_shown():
    assert "had risen" in sentences.ending("diverged", epochs((1, 0), (50, 0)))
    assert "overflowed in epoch 2" in sentences.ending("diverged", epochs((1, 0), (0.9, 0)))


# The runs on the page.


def on_matrix(**settings):
    """Open the page on the small matrix, with runs that are short unless `settings` says otherwise."""
    return visit("train", train={"data": "matrix", "epochs": 5} | settings)


def legend(app):
    (body,) = (each.proto.body for each in app.get("html") if 'aria-label="Runs"' in each.proto.body)
    return re.findall(r">(\d+: [^<]+)</li>", body)


def test_changing_a_setting_never_mixes_two_runs():
    app = one_epoch(on_matrix())
    assert "epoch 1 of 5" in said(app.info)
    assert "run 1 keeps its own" in said(choose(app, "Learning rate", 0.5).info)
    assert "epoch 2 of 5" in said(one_epoch(app).info)
    assert legend(press(app, "Train")) == ["1: original, rate 0.05", "2: original, rate 0.5"]


def test_the_first_run_is_never_dropped_and_one_that_is_repeated_keeps_its_number(monkeypatch):
    monkeypatch.setattr("pages.topics.train.playback.KEPT_RUNS", 3)
    app = on_matrix(epochs=1)  # so that each epoch is a whole run
    for factors in (2, 3, 4, 5, 2):
        one_epoch(choose(app, "Factors", factors))
    assert legend(app) == ["1: original, 2 factors", "3: original, 4 factors", "4: original, 5 factors"]


@pytest.mark.parametrize(("label", "value", "what"), [("Seed", 1, "seed"), ("Split", "share", "split")])
def test_a_run_that_is_not_drawn_says_what_changed(label, value, what):
    app = one_epoch(on_matrix())
    assert re.fullmatch(f"1: not drawn.* {what} changed", legend(press(choose(app, label, value), "Train"))[0])


@pytest.mark.parametrize(("scale", "least"), [(Scale(), 4), (Scale(0, 10), 8), (Scale(0, 100, relevant_from=1), 1)])
def test_the_page_says_which_ratings_its_mrr_counts_as_relevant(scale, least):
    app = on_matrix(data="own")
    app.session_state["visit"].ratings = replace(MATRIX, scale=scale)
    assert f"of {least} or more" in said(one_epoch(app.run()).caption)


def test_a_click_on_pause_that_arrives_twice_does_not_resume():
    app = press(on_matrix(epochs=200), "Train")
    pause = next(button for button in app.button if button.label == "Pause")
    pause.click().run()
    (resume,) = (button for button in app.button if button.label == "Resume")
    assert resume.id != pause.id


def test_a_stalled_run_says_so():
    assert "Stalled" in said(one_epoch(on_matrix(tolerance=0.01)).warning)


def test_a_link_to_uploaded_ratings_asks_for_them():
    assert "Upload them" in said(on_matrix(data="own").error)


def test_a_reload_says_that_the_runs_are_gone_unless_they_were_reset():
    app = press(on_matrix(), "One epoch")
    assert "runs are gone" in said(reloaded(app, "train").warning)
    assert not reloaded(press(app, "Reset"), "train").warning


def test_the_chosen_user_survives_a_reload():
    app = choose(one_epoch(on_matrix()), "User", "User 7")
    top_ten = table(app, "top ten")
    again = one_epoch(reloaded(app, "train"))
    assert [menu.value for menu in again.selectbox if menu.label == "User"] == ["User 7"]
    assert table(again, "top ten") == top_ten


# For you.


def rate(app, title):
    return choose(app, "Search for something to rate", title)


def given(app):
    return {slider.label: slider.value for slider in app.slider}


def test_for_you_needs_no_run_and_has_a_list_when_nothing_is_liked():
    app = press(open_tab(visit("train"), "For you"), "Five cartoons")
    assert "Beauty and the Beast" in table(app, "Your top ten")["1"][0]
    assert "100,004 ratings" in said(app.markdown)
    for slider in app.slider:
        slider.set_value(1.0)
    rows = table(app.run(), "Your top ten")
    assert [rank for rank, row in rows.items() if "Children" not in row[1]] == ["Rank", *map(str, range(1, 11))]
    assert "Beauty and the Beast (1991)" in table(app, "Pushed down most")

    # These ratings do not pass to other items that have the same ids.
    app.session_state["visit"].ratings = ratings_of(("Ann", "1", 5), ("Ann", "588", 2), ("Bob", "1", 4))
    assert not choose(app, "Ratings", "own").slider


def test_on_the_example_survey_alien_gives_science_fiction_and_the_run_is_not_flattered():
    app = press(press(visit("data"), "Try an example survey"), "Train on these")
    app = rate(open_tab(one_epoch(go(app, "train")), "For you"), "Alien")
    listed = {row[0] for rank, row in table(app, "Your top").items() if rank != "Rank"}
    by_run = {row[0] for rank, row in table(app, "The run").items() if rank != "Rank"}
    assert listed == {"Blade Runner", "Dune", "The Matrix", "Arrival"}
    assert len(by_run) == 4  # all nine of the other films would share the whole list
    assert any(f"shares {len(listed & by_run)} " in expander.label for expander in app.expander)


def test_the_readers_ratings_and_the_open_tab_survive_a_reload_and_are_in_no_link():
    app = on_matrix()
    link = address(app)
    rate(rate(rate(open_tab(app, "For you"), "Alien"), "Dune"), "Carol")
    app.slider[0].set_value(1.5).run()
    press(app, "Remove Dune")
    assert address(app) == link

    again = reloaded(app, "train")
    assert list(given(again).items()) == [("Carol", 1.5), ("Alien", 5)]
    assert table(again, "Your top ten") == table(app, "Your top ten")
    assert not again.warning
    assert not given(reloaded(press(again, "Clear"), "train"))
