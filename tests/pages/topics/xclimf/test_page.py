"""The lesson on xCLiMF: what its cases claim, what its board does, and the links of its earlier formats."""

from urllib.parse import parse_qsl

import numpy as np
import pytest
from scipy.special import expit

from harness.links import query
from pages.topics import TOPICS
from pages.topics.xclimf import updates_stage
from pages.topics.xclimf.states import XclimfSettings, XclimfTables
from recsys_core.experiments.learning_to_rank.derivation import gradient_lines
from recsys_core.experiments.learning_to_rank.walkthrough import list_of
from tests.driving import (
    act,
    cells,
    choose,
    column,
    figures,
    go_to_step,
    noted,
    opened,
    parts,
    press,
    reloaded,
    slide,
    visit,
)
from tests.lessons import answer

RUN = updates_stage.solve(XclimfTables(), XclimfSettings()).run
OTHER_SCORES = np.array([0, 1.5, -2])


def values(case="", **changes):
    return {label: float(value) for label, value in answer("xclimf", case, **changes).figures.items()}


def bpr(score):
    return {"BPR loss": -np.log(expit(score - OTHER_SCORES)).sum(), "Gradient": -expit(OTHER_SCORES - score).sum()}


@pytest.mark.parametrize(
    ("case", "claimed"),
    [
        ("", {"Reciprocal rank": 1 / 3}),
        ("flat", {"Reciprocal rank": 1 / 3}),
        ("jump", {"Reciprocal rank": 1 / 2}),
        ("smooth", {"Sigmoid": expit(-0.1), "Step function": 0}),
        ("behind", {"Gradient": expit(-4) * expit(4)}),
        ("last", bpr(-4)),
        ("first", bpr(4)),
        ("unrated", {"Gradient": 0, "Lift term": 7 / 32 * np.log(0.5)}),
        ("large", {"Difference at the peak": -0.8}),
    ],
)
def test_a_case_has_the_figures_that_its_words_need(case, claimed):
    found = values(case)
    assert {label: found[label] for label in claimed} == pytest.approx(claimed, abs=5e-5)


def test_a_disliked_film_is_still_raised():
    assert 0 < values("disliked")["Gradient"] < values(stage="objective")["Gradient"]


def test_the_flaw_opens_on_the_right_order_and_close_ratings_go_wrong_sooner():
    assert values(stage="flaw")["Difference at the peak"] > 0
    assert values("close")["Difference at the peak"] < 0 < values("close", second=3)["Difference at the peak"]


def test_anns_update_of_dune_changes_its_score_for_everyone():
    assert answer("xclimf", "shared").calculations[0].value == RUN.losses[3]
    assert (RUN.user_of(3), RUN.name_of_moved(3)) == (0, "Dune")
    assert (abs(RUN.models[3].scores - RUN.models[2].scores)[:, 3] > 0.1).all()


def test_after_two_epochs_every_list_starts_with_five_stars_and_then_four():
    assert answer("xclimf", "trained").calculations[0].value == RUN.losses[-1] < RUN.losses[0]
    for user in range(3):
        before, after = (list_of(RUN.models[number], user) for number in (0, -1))
        assert after.ratings[after.order[:2]].tolist() == [5, 4]
        assert before.ratings[before.order[0]] != 5


def test_every_update_moves_a_vector_by_a_sixteenth_of_the_plane_and_most_change_a_list():
    """The plane is 4 wide. tests/browser/test_model_lessons.py measures the moves in pixels."""
    numbers = range(1, RUN.last + 1)
    assert min(np.linalg.norm(np.subtract(*RUN.move_of(number))) for number in numbers) > 4 / 16
    assert sum(bool(RUN.reordered_users(number)) for number in numbers) > RUN.last / 2


def test_every_update_of_a_film_raises_its_score_for_the_user_who_rated_it():
    """So nothing that Play shows is puzzling before the flaw has been taught."""
    of_films = [number for number in range(1, RUN.last + 1) if RUN.film_of(number) is not None]
    assert len(of_films) == 12
    for number in of_films:
        cell = RUN.user_of(number), RUN.film_of(number)
        assert RUN.models[number].scores[cell] > RUN.models[number - 1].scores[cell]


def test_sliding_a_score_ranks_the_list_again_and_the_next_stage_keeps_it():
    app = slide(visit("xclimf"), "score", 2)
    assert (column(app, 0), figures(app)["Reciprocal rank"]) == (["Alien", "Coco", "Brave", "Dune"], "1.0000")
    assert float(figures(go_to_step(app, 2))["Sigmoid"]) == pytest.approx(expit(2), abs=5e-5)
    assert "-4 to 4" in noted(slide(app, "score", 9))


def along_the_slider(app, label):
    """Return a figure at five scores, from the left end of the slider to the right."""
    return np.array([float(figures(slide(app, "score", score))[label]) for score in (-4, -3, 0.5, 3, 4)])


def test_the_moves_of_the_first_four_steps_show_what_the_guide_says():
    app = visit("xclimf")
    assert along_the_slider(app, "Reciprocal rank").tolist() == [0.25, 0.25, 0.5, 1, 1]
    assert (along_the_slider(go_to_step(app, 2), "Gradient") > 0).all()
    losses = along_the_slider(go_to_step(app, 3), "BPR loss")
    assert (np.diff(losses) < 0).all()
    assert losses[-1] < 0.1
    first_rise, *_, last_rise = np.diff(along_the_slider(go_to_step(app, 4), "Lift term"))
    assert 0 < last_rise < first_rise / 20
    pair_terms = along_the_slider(app, "Pair term")
    assert pair_terms[-1] < pair_terms[0]


def test_the_moves_of_the_last_two_steps_show_what_the_guide_says():
    def ranks_of_rated_films(app):
        (rankings,) = parts(app, "rankings")
        return sum(int(row["rank"]) for shown in rankings["lists"] for row in shown["films"] if row["rating"])

    app = go_to_step(visit("xclimf"), 5)
    at_start = ranks_of_rated_films(app)
    assert ranks_of_rated_films(slide(app, "update", RUN.last)) < at_start
    assert float(figures(go_to_step(app, 6))["Difference at the peak"]) > 0
    assert float(figures(slide(app, "mean", 8))["Difference at the peak"]) < 0


def test_a_gradient_is_not_compared_with_that_of_another_step():
    app = go_to_step(visit("xclimf"), 2)
    for number in (3, 4):
        assert figures(go_to_step(app, number), earlier=True) == {}


def test_the_prose_has_the_gradient_that_sympy_derives_and_a_correct_example():
    prose = TOPICS["xclimf"].read("prose.md")
    for expected in (*gradient_lines(), f"{expit(1):.4f}", f"{-np.log(expit(1)):.4f}"):
        assert expected in prose


def training(**settings):
    return visit("xclimf", xclimf={"stage": "updates", **settings})


def update_on_show(app):
    (slider,) = parts(app, "slider")
    return slider["value"]


def test_the_buttons_stop_at_both_ends_and_are_no_steps_of_undo():
    app = choose(training(opened=17), "Regularisation λ", 0.2)
    act(app, *[{"part": "player", "do": "press", "button": "next"}] * 3)
    assert update_on_show(app) == 18
    assert update_on_show(press(app, "Back")) == 17
    assert update_on_show(press(press(app, "To the start"), "Back")) == 0
    assert float(figures(press(app, "Undo"))["Loss"]) == pytest.approx(RUN.losses[0], abs=5e-5)


def test_the_lists_hold_the_dot_products_of_the_arrows():
    app = training(opened=7)
    (plane,), (rankings,) = parts(app, "arrows"), parts(app, "rankings")
    tips = {arrow["name"]: np.array(arrow["point"]) for arrow in plane["handles"]}
    for shown in rankings["lists"]:
        scores = [tips[shown["user"]] @ tips[row["film"]] for row in shown["films"]]
        assert [float(row["score"]) for row in shown["films"]] == pytest.approx(scores, abs=0.006)
        assert scores == sorted(scores, reverse=True)


def test_only_the_starting_vectors_can_be_dragged():
    move = {"part": "plane", "do": "move", "handle": "Ann", "x": 1, "y": 0.5}
    assert cells(act(training(), move), 1)[0] == ["Ann", "1", "0.5"]
    assert cells(act(training(opened=1), move), 1)[0] == ["Ann", "-0.1", "1.8"]


def test_training_that_diverges_stops_before_that_with_a_warning():
    app = training(opened=18, learning_rate=10, regularisation=10)
    assert update_on_show(app) < 18
    assert f"update {update_on_show(app) + 1}" in noted(app)


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize(("old", "number"), [({}, 1), ({"update": {"step": 150}}, 150)])
def test_an_old_link_opens_on_the_old_example_and_a_reload_keeps_it(version, old, number):
    app = opened("xclimf", parse_qsl(query(version, **old)))
    for each in (app, reloaded(app, "xclimf")):
        assert update_on_show(each) == number
        assert cells(each)[1] == ["Bob", "4", "", "5", "1"]
