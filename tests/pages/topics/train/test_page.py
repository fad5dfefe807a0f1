"""The dashboard of the page Training, without a browser."""

import re
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pytest

from harness.links import query
from pages.kit.course.multiple_choice import read_questions
from pages.topics.train import compiling
from pages.topics.train.dashboard import story
from pages.topics.train.page import TOPIC
from recsys_core import Ratings, XCLiMF
from recsys_core.data import Scale
from recsys_core.messages import Progress
from recsys_core.training.run import Epoch, spread_start
from tests.driving import (
    act,
    address,
    choose,
    look_at,
    noted,
    opened,
    parts,
    player,
    press,
    recording,
    reloaded,
    said,
    settings,
    visit,
)
from tests.support import MATRIX


def short(**fields):
    """Open the page with a short run, and wait until that has been computed."""
    app = visit("train", train={"epochs": 10} | fields)
    recording(app)
    return app


def grid(app):
    (part,) = parts(app, "grid")
    return part


def edit(app, row, column, text):
    """Type into the matrix. Rows count from 0, and column 0 has the users' names."""
    return act(
        app, {"part": "ratings", "do": "cell", "row": grid(app)["rows"][row]["id"], "column": column, "text": text}
    )


def on_grid(app, do, **fields):
    return act(app, {"part": "ratings", "do": do, **fields})


def change_rate(app, epoch, rate):
    return act(app, {"part": "playback", "do": "rate-change", "epoch": epoch, "text": str(rate)})


def losses(app):
    return recording(app)["charts"]["loss"]["values"]


def legend(app):
    return [name for _, name in recording(app)["legend"]]


def linked(version, **fields):
    return opened("train", parse_qsl(query(version, train=fields)))


def python_model(app, epochs):
    """Return the public model, trained on the ratings that the matrix shows and from the page's start."""
    shown = grid(app)
    cells = [
        (user, film, float(cell["text"]))
        for user, row in enumerate(shown["rows"])
        for film, cell in enumerate(row["cells"])
        if cell["text"] and not cell["isHeldOut"]
    ]
    users, films, values = map(np.array, zip(*cells))
    train = Ratings([row["name"] for row in shown["rows"]], shown["films"], users, films, values, Scale())
    model = XCLiMF(learning_rate=0.05, regularization=0.01, tolerance=None, max_epochs=epochs)
    return model.fit(train, init=spread_start(train, 2, seed=0))


# The frames.


def test_every_frame_that_the_browser_gets_is_the_python_model_at_that_epoch():
    app = edit(short(epochs=40), 2, 6, "3,5")
    sent = recording(look_at(app, user=5))
    assert grid(app)["rows"][2]["cells"][5]["text"] == "3.5"
    for epoch in range(41):
        model = python_model(app, epoch)
        vectors = np.vstack([model.user_factors, model.item_factors])
        np.testing.assert_allclose(sent["vectors"]["points"][epoch], vectors, atol=5.1e-5)
        np.testing.assert_allclose(
            sent["scores"]["cells"][epoch], model.user_factors @ model.item_factors.T, atol=0.0501
        )
        assert sent["charts"]["loss"]["values"][epoch] == pytest.approx(model.losses[-1])
        titles = [sent["list"]["rows"][str(item)]["title"] for item in sent["list"]["items"][epoch]]
        assert titles == model.recommend("Finn")["item"].tolist()
    assert [row["title"] for row in sent["list"]["rows"].values() if row.get("isHit")] == ["Amélie"]


def test_the_users_whose_list_starts_with_a_hit_are_counted():
    app = short(epochs=30)
    for epoch in (0, 10, 30):
        model = python_model(app, epoch)
        hits = 0
        for row in grid(app)["rows"]:
            first = model.recommend(row["name"])["item"][0]
            hits += row["cells"][grid(app)["films"].index(first)]["isHeldOut"]
        assert f" {hits} of 8 " in recording(app)["list"]["foot"][epoch]


def test_a_chosen_cell_shows_its_dot_product_at_the_epoch_on_screen():
    app = look_at(short(), epoch=7, user=1, film=2)
    model = python_model(app, 7)
    (formula,) = (each.value for each in app.markdown if "Avatar" in each.value)
    numbers = [float(number) for number in re.findall(r"-?\d\.\d{4}", formula)]
    (a, b), (c, d) = model.user_factors[1], model.item_factors[2]
    assert numbers == pytest.approx([a, c, b, d, model.score("Bob", "Avatar")], abs=5.1e-5)


def test_frames_that_the_browser_has_are_not_sent_again():
    app = short()
    key = player(app)["key"]
    assert "recording" not in player(look_at(app, epoch=3, has=key))
    assert "recording" in player(look_at(app, user=3, has=key))
    assert "recording" in player(app.run())


def test_the_loss_axis_starts_at_0_so_a_tiny_fall_looks_flat():
    chart = recording(short(learning_rate=1e-5))["charts"]["loss"]
    assert chart["axis"]["low"] == 0
    assert 0 < chart["values"][0] - chart["values"][-1] < 1e-3 * chart["axis"]["high"]


@pytest.mark.parametrize("fields", [{"learning_rate": 1_000}, {"objective": "repaired", "learning_rate": 1_000}])
def test_a_run_that_diverges_says_so_and_can_still_be_drawn(fields):
    sent = recording(short(**fields))
    assert sent["story"][-1]["lead"].startswith("Training diverged")
    assert sent["last"] < 10
    assert np.isfinite(sent["scores"]["cells"]).all()


@pytest.mark.parametrize("factors", [1, 3, 128])
def test_any_number_of_factors_is_drawn_on_two_axes(factors):
    assert np.shape(recording(short(factors=factors))["vectors"]["points"]) == (11, 18, 2)


def test_until_numba_is_ready_the_plain_version_gives_the_same_run(monkeypatch):
    compiled = losses(short())
    with monkeypatch.context() as patch:
        patch.setattr(compiling, "progress", lambda *_: Progress(0.5, "Compiling"))
        app = visit("train", train={"epochs": 10})
        assert player(app)["isPlain"]
        assert player(app)["recording"]["charts"]["loss"]["values"] == pytest.approx(compiled)
        waiting = player(choose(app, "Objective", "bpr"))
        assert (waiting["waiting"]["share"], "recording" in waiting) == (0.5, False)
    assert recording(app)["isFinished"]


# Editing the matrix.


def test_an_edit_trains_again_from_the_same_start_and_leaves_the_earlier_curve():
    app = short()
    before = recording(app)
    after = recording(edit(app, 0, 1, "1"))
    assert after["vectors"]["points"][0] == before["vectors"]["points"][0]
    assert after["vectors"]["points"][-1] != before["vectors"]["points"][-1]
    assert [curve for _, curve in after["charts"]["loss"]["others"]] == [before["charts"]["loss"]["values"]]
    assert "Ann's rating of Alien" in legend(app)[1]
    assert "Bob's rating of Dune" in "".join(legend(edit(app, 1, 2, "")))
    assert len(legend(app)) == 2
    assert losses(press(press(app, "Undo"), "Undo")) == before["charts"]["loss"]["values"]


def test_a_new_name_is_no_new_run_and_stays_text():
    app = short()
    before = losses(app)
    on_grid(edit(app, 0, 0, "$x$ <b>"), "rename-film", column=5, text="Dune")
    assert (losses(app), legend(app)) == (before, [])
    assert recording(app)["scores"]["films"][1:5] == ["Dune", "Avatar", "Gravity", "Dune (5)"]
    assert r"\$x\$" in "".join(each.value for each in app.markdown)


def test_users_and_films_are_added_and_removed_within_the_limits():
    app = on_grid(on_grid(short(), "add", row="new"), "add-film")
    edit(app, 8, 11, "5")
    assert np.shape(recording(app)["scores"]["cells"]) == (11, 9, 11)
    assert recording(app)["charts"]["quality"]["heading"][0].endswith("@3")
    assert "12 films" in noted(on_grid(on_grid(app, "add-film"), "add-film"))
    on_grid(on_grid(app, "remove-film", column=1), "remove", row="0")
    assert [cell["text"] for cell in grid(app)["rows"][0]["cells"][:3]] == ["5", "4", "5"]  # Bob, from Dune on
    assert grid(app)["rows"][-1]["cells"][9]["text"] == "5"
    act(app, *({"part": "ratings", "do": "add", "row": f"new-{n}"} for n in range(13)))
    assert (len(grid(app)["rows"]), "20 users" in noted(app)) == (20, True)


def test_an_earlier_curve_for_shorter_lists_is_not_drawn_beside_this_one():
    charts = recording(on_grid(short(), "add-film"))["charts"]
    assert (len(charts["loss"]["others"]), len(charts["quality"]["others"])) == (1, 0)


def test_holding_out_a_dislike_gets_a_note():
    app = short()
    assert not noted(app)
    assert "NDCG" in noted(edit(app, 0, 5, "1"))


def test_a_rating_is_held_out_until_it_is_emptied_or_ticked_again():
    def first_row(app):
        return [cell["text"] + "*" * cell["isHeldOut"] for cell in grid(app)["rows"][0]["cells"][:7]]

    app = on_grid(short(), "hold", row="0", column=1, is_held_out=True)
    assert first_row(edit(edit(app, 0, 1, "3"), 0, 2, "2*")) == ["3*", "2*", "5", "5", "5*", "1", ""]
    on_grid(edit(app, 0, 1, ""), "hold", row="0", column=2, is_held_out=False)
    assert first_row(app) == ["", "2", "5", "5", "5*", "1", ""]
    assert "empty cell" in noted(on_grid(app, "hold", row="0", column=7, is_held_out=True))


def test_a_block_is_pasted_from_its_cell_on():
    app = short()
    order = [row["id"] for row in grid(app)["rows"]]
    on_grid(app, "paste", row="1", column=2, text="1\t2\n3\t\n", order=order)
    assert [[cell["text"] for cell in row["cells"][:3]] for row in grid(app)["rows"][1:3]] == [
        ["5", "1", "2"],
        ["4", "3", ""],
    ]


@pytest.mark.parametrize("text", ["five", "6", "-1", "*"])
def test_a_mistake_is_kept_named_and_left_out(text):
    app = edit(short(), 0, 1, text)
    assert grid(app)["rows"][0]["cells"][0]["isFaulty"]
    assert re.search("Ann .* Alien", noted(app))
    assert losses(app) == losses(edit(short(), 0, 1, ""))


@pytest.mark.parametrize(("cells", "words"), [((5, 4), "Test rating"), ((None, "4*"), "no ratings to train on")])
def test_a_matrix_that_cannot_be_trained_on_says_why_and_can_be_mended(cells, words):
    app = visit("train", train={"films": ["Up", "Heat"], "matrix": [["Ann", *cells]], "epochs": 3})
    assert words in player(app)["problem"]
    assert len(losses(edit(edit(app, 0, 1, "5"), 0, 2, "4*"))) == 4


def test_a_metric_that_is_undefined_is_not_drawn_as_0():
    sent = recording(short(films=["Up", "Heat", "Jaws"], matrix=[["Ann", 5, "0*", None]]))
    assert set(sent["charts"]["quality"]["values"]) == {None}
    assert "undefined" in sent["story"][-1]["words"]


# The settings.


def test_a_change_of_rate_takes_effect_from_its_epoch_and_is_marked():
    app = short()
    before = losses(app)
    after = losses(change_rate(app, 4, 0.3))
    assert after[:5] == before[:5]
    assert after[5] < before[5]
    assert recording(change_rate(app, 7, 1))["rates"]["inForce"] == [[0, 0.05], [4, 0.3], [7, 1]]
    assert recording(change_rate(app, 4, 0.05))["rates"]["inForce"] == [[0, 0.05]]
    for epoch in (0, 10):  # before the run and after it, a rate is for all of it
        assert recording(change_rate(change_rate(app, 5, 1), epoch, 0.1))["rates"]["inForce"] == [[0, 0.1]]


def test_another_objective_keeps_the_factors_and_the_legend_names_all_that_differs():
    app = short(factors=3, learning_rate=0.2)
    recording(choose(app, "Objective", "repaired"))
    assert [settings(app)[label]["text"] for label in ("Factors", "Epochs", "Initial learning rate")] == [
        "3",
        "10",
        "0.03",
    ]
    new, old = legend(app)
    assert re.findall(r"[\d.]+\d|\d", new + old) == ["0.03", "1", "0.2", "0.01"]
    assert ("Adagrad" in new, "Adagrad" in old) == (True, False)
    charts = recording(app)["charts"]
    assert (len(charts["loss"]["others"]), len(charts["quality"]["others"])) == (0, 1)


def test_no_setting_says_auto():
    for data in ("matrix", "sample"):
        empty = [label for label, field in settings(short(data=data, epochs=1)).items() if not field["text"]]
        assert empty == ["Tolerance"]  # which says "off"


def test_a_run_that_is_repeated_or_only_longer_is_drawn_once():
    app = short()
    for factors in (3, 4, 2):
        recording(choose(app, "Factors", factors))
    assert [re.search(r"\d", name)[0] for name in legend(choose(app, "Epochs", 20))] == ["2", "4", "3"]
    assert "earlier training runs" in said(reloaded(app, "train").warning)
    assert legend(press(app, "Clear earlier curves")) == []
    assert not reloaded(app, "train").warning


def test_the_story_invites_the_reader_on_and_then_says_why_the_ranking_got_worse():
    app = short(epochs=None)
    assert [button["do"] for button in recording(app)["story"][-1]["buttons"]] == ["train-on", "real"]
    act(app, {"part": "playback", "do": "press", "button": "train-on"})
    assert (player(app)["epoch"], player(app)["cue"]["plays"]) == (120, True)
    sent = recording(app)
    ndcg = sent["charts"]["quality"]["values"]
    turning_point = next(chapter for chapter in sent["story"] if chapter["mood"] == "bad")
    assert ndcg[turning_point["from"]] < 0.8 <= ndcg[turning_point["from"] - 1]
    assert f"epoch {ndcg.index(1)}." in turning_point["lead"]
    prose = app.session_state["visit"].prose
    explanations = {chapter["words"] for chapter in sent["story"] if chapter["mood"] == "bad"}
    assert explanations == {f"{prose['why-closed-up']} {prose['early-stopping']}"}


def test_after_the_first_move_the_loss_has_fallen_and_the_green_film_has_risen_to_rank_1():
    sent = recording(visit("train"))
    loss = sent["charts"]["loss"]["values"]
    ndcg = sent["charts"]["quality"]["values"]
    assert loss[-1] < 0.9 * loss[0]
    assert ndcg[0] < 0.5 < ndcg[-1] == 1
    (green,) = (int(item) for item, row in sent["list"]["rows"].items() if row.get("isHit"))
    assert [sent["list"]["items"][epoch].index(green) + 1 for epoch in (0, -1)] == [4, 1]


def test_a_long_run_that_stays_good_leads_on_to_one_that_overfits():
    app = visit("train", train={"objective": "bpr", "epochs": 1_000})
    assert [button["do"] for button in recording(app)["story"][-1]["buttons"]] == ["see-overfitting", "real"]
    last = recording(act(app, {"part": "playback", "do": "press", "button": "see-overfitting"}))["story"][-1]
    assert app.session_state["visit"].prose["why-other"] in last["words"]


def test_the_exercise_has_one_right_option_which_its_length_does_not_reveal():
    (question,) = read_questions(TOPIC.read("questions.toml"))
    (right,) = (option for option in question.options if option.right)
    assert len(right.says) == min(len(option.says) for option in question.options)
    app = short()
    for option in question.options:
        assert bool(press(app, option.says).success) == option.right


def epochs(*values):
    return tuple(Epoch(loss, 0, 0, 0.5) for loss in values)


@pytest.mark.parametrize(
    ("values", "fact"),
    [
        ((200, 150), "fell by 25.0%"),
        ((200, 201), "rose by 0.5%"),
        ((10_000, 9_999.7), "0.003%"),
        ((0, 0), "not change"),
    ],
)
def test_the_sentence_on_the_loss(values, fact):
    assert fact in story.change_of_loss(epochs(*values))


def test_a_divergence_is_put_down_to_a_rising_loss_only_if_one_is_shown():
    assert "had risen" in story.why_it_stopped("diverged", epochs(1, 50))
    assert "epoch 2" in story.why_it_stopped("diverged", epochs(1, 0.9))


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"learning_rate": 0.0005}, "hardly-moved"),
        ({"regularization": 1}, "shrunk"),
        ({"objective": "bpr", "regularization": 1}, "shrunk"),
        ({"data": "sample", "regularization": 5, "epochs": 3}, "shrunk"),
    ],
)
def test_a_run_that_learns_nothing_gets_the_advice_that_fits(fields, advice):
    app = visit("train", train=fields)
    last = recording(app)["story"][-1]
    assert app.session_state["visit"].prose[f"advice-{advice}"] in last["words"]
    assert last["buttons"] == []


def test_a_stalled_run_says_so():
    assert "stalled" in recording(short(tolerance=5))["story"][-1]["lead"]


# Other ratings.


def test_on_the_sample_a_top_ten_marks_the_hits_and_a_new_rate_keeps_the_epochs_before_it(sample):
    app = short(data="sample", epochs=4)
    sent = recording(look_at(app, user=14))
    rated = dict(zip(*(each.tolist() for each in sample.rated_by(14))))
    rows = {int(item): row for item, row in sent["list"]["rows"].items()}
    hits = {item for item, row in rows.items() if row.get("isHit")}
    assert hits == {item for item in rows if rated.get(item, 0) >= 4} != set()
    assert not set(rows) & set(sent["rated"]["items"][0])

    changed = losses(change_rate(app, 2, 1))
    assert changed[:3] == sent["charts"]["loss"]["values"][:3]
    assert changed[3] != sent["charts"]["loss"]["values"][3]


def test_a_search_chooses_the_film_whose_neighbours_are_shown(sample):
    def search(words):
        return act(app, {"part": "playback", "do": "write", "text": words})

    app = short(data="sample", epochs=1)
    for words, title in (("MATRIX, the", "Matrix, The (1999)"), ("story tóy", "Toy Story (1995)")):
        _, film = player(search(words))["chosen"]
        assert sample.title(film) == title
    assert "qqq" in noted(search("qqq"))
    assert player(app)["chosen"][1] == film


@pytest.mark.parametrize(("scale", "least"), [(Scale(), 4), (Scale(0, 10), 8), (Scale(0, 100, relevant_from=1), 1)])
def test_the_page_says_which_ratings_its_mrr_counts_as_relevant(scale, least):
    app = visit("train", train={"data": "own", "epochs": 2, "measure": "mrr"})
    assert "Upload them" in player(app)["problem"]
    app.session_state["visit"].ratings = replace(MATRIX, scale=scale)
    assert f"of {least} or more" in recording(app.run())["charts"]["quality"]["heading"][1]


# Links.


def test_a_link_restores_the_run_with_its_edits_its_changes_of_rate_and_its_epoch():
    app = on_grid(edit(short(), 3, 2, "2"), "rename-film", column=1, text="Solaris")
    look_at(change_rate(change_rate(app, 3, 0.3), 6, 0.01), epoch=8, user=2)
    for again in (opened("train", address(app)), reloaded(app, "train")):
        for name in ("scores", "vectors", "list", "rates"):
            assert recording(again)[name] == recording(app)[name]
        assert player(again)["epoch"] == 8


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"matrix": [["Ann", 5]]}, "a cell for each film"),
        ({"films": []}, "films"),
        ({"rate_changes": [[5, 1], [2, 1]]}, "in order"),
        ({"rate_changes": [[5, -1]]}, "rate_changes"),
    ],
)
def test_a_link_with_an_impossible_run_is_refused(fields, words):
    assert words in said(linked(4, **fields).warning)


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_old_link_keeps_its_ratings_and_the_settings_that_it_left_to_their_defaults(version):
    def shown(app, *labels):
        return [settings(app)[label]["text"] for label in labels]

    bare = opened("train", {"v": str(version)})
    assert shown(bare, "Ratings", "Factors", "Epochs", "Initial learning rate") == ["sample", "10", "60", "0.05"]
    repaired = linked(version, objective="repaired")
    assert shown(repaired, "Factors", "Epochs", "Initial learning rate") == ["128", "80", "0.035"]

    rows = [[f"User {n}", 5, 4, 3, 2, 1, None, "x", n % 5] for n in range(25)]  # more users than can now be added
    app = linked(version, data="matrix", matrix=rows, given=4, epochs=2)
    assert grid(app)["films"][-1] == "Carol"
    for row, typed in zip(grid(app)["rows"], rows, strict=True):
        assert [cell["text"] for cell in row["cells"]] == ["" if cell is None else str(cell) for cell in typed[1:]]
        assert sum(cell["isHeldOut"] for cell in row["cells"]) == 2
    assert len(losses(edit(app, 24, 1, "1"))) == 3
