"""The lesson on matrix factorisation: what its cases claim, and what its board does."""

import numpy as np
import pytest

from pages.topics.factors.regularisation_stage import STATIONS
from pages.topics.factors.states import FILMS, USERS, FactorTables
from recsys_core.experiments.factors import regularisation
from tests.driving import act, figures, go_to_step, noted, parts, press, slide, visit
from tests.lessons import MODEL_LESSONS, answer

CASES = MODEL_LESSONS["factors"].cases()
START = FactorTables().model()


def values(case=""):
    return {label: float(value) for label, value in answer("factors", case).figures.items()}


def model_of(case):
    return CASES[case][1].case.model()


def test_the_page_opens_with_titanic_clearly_in_the_wrong_place():
    squares = np.nansum(START.errors**2, axis=0)
    assert values()["Score"] == 0.4 * 2.5 + 2 * 0.3
    assert squares[FILMS.index("Titanic")] > 0.85 * squares.sum()


def test_titanic_as_a_romance_changes_only_its_column_and_more_than_halves_the_rmse():
    has_changed = model_of("romance").scores != START.scores
    assert has_changed.tolist() == [[film == "Titanic" for film in FILMS] for _ in USERS]
    assert values("romance")["RMSE"] < values()["RMSE"] / 2


def test_the_gap_is_dees_only_one_and_its_score_is_near_4():
    cell = CASES["gap"][1].cell
    assert START.name_of(cell) == "Dee and Titanic"
    assert not START.is_rated[cell]
    assert values("gap")["Score"] == pytest.approx(1.6 * 0.1 + 1.9 * 2)


def test_swapping_the_factors_changes_no_score():
    swapped = model_of("swapped")
    assert np.array_equal(swapped.U, START.U[:, ::-1])
    assert swapped.scores == pytest.approx(START.scores)


def test_a_low_rate_removes_a_tenth_of_the_error_and_a_high_one_overshoots():
    slow, fast = (values(case)["Error after the step"] for case in ("slow", "overshoot"))
    assert slow == pytest.approx(0.46 * 2.5096 + 2.0072 * 0.348 - 4, abs=5e-5)
    assert slow / -2.4 == pytest.approx(0.9, abs=0.01)
    assert fast == pytest.approx(1.6 * 2.692 + 2.144 * 1.26 - 4, abs=5e-5)
    assert fast > 2.4


@pytest.mark.parametrize("seed", range(20))
def test_what_the_cases_say_of_regularisation_holds_from_any_start(seed):
    strengths = [CASES[case][1].regularisation for case in ("overfit", "moderate", "strong")]
    flags = FactorTables().held_out_flags()
    none, moderate, strong = regularisation.train(USERS, FILMS, START.ratings, flags, strengths, seed)
    assert none.training_rmse < 0.02
    assert abs(none.model.errors[flags]).mean() > 2
    assert none.longest_vector > 1.25 * moderate.longest_vector
    assert moderate.training_rmse > none.training_rmse
    assert moderate.held_out_rmse < none.held_out_rmse / 5
    assert (strong.model.errors[START.is_rated] < 0).all()
    assert min(strong.training_rmse, strong.held_out_rmse) > 2


def product(app):
    (part,) = parts(app, "product")
    return part


def type_into(app, box, text):
    return act(app, {"part": "product", "do": "cell", "row": box["row"], "column": box["column"], "text": text})


def test_a_drag_changes_the_scores_and_undo_takes_it_back():
    app = act(visit("factors"), {"part": "plane", "do": "move", "handle": "Titanic", "x": 0, "y": 2})
    assert [box["text"] for box in product(app)["films"][2]["factors"]] == ["0", "2"]
    assert [cell["score"] for cell in product(app)["cells"][2::4]] == ["1.00", "2.40", "4.00", "3.80", "1.80"]
    assert figures(press(app, "Undo"))["Score"] == "1.6000"


@pytest.mark.parametrize(("x", "y"), [(0.1, 2), (0.7, 2), (0.4, 2.3), (0.4, 1.7)])
def test_each_step_of_the_guide_holds_wherever_titanic_lands_next_to_cy(x, y):
    app = act(visit("factors"), {"part": "plane", "do": "move", "handle": "Titanic", "x": x, "y": y})
    assert float(figures(app)["RMSE"]) < START.rmse()

    heats = [cell["heat"] for cell in product(go_to_step(app, 2))["cells"]]
    act(app, {"part": "product", "do": "choose", "place": heats.index(max(heats))})
    before = float(figures(app)["Error before the step"])
    assert abs(float(figures(press(app, "Update the vectors"))["Error before the step"])) < abs(before)

    go_to_step(app, 3)
    none, moderate, strong = (figures(slide(app, "regularisation", each)) for each in (0, 0.2, 2))
    assert float(none["Test RMSE"]) > float(moderate["Test RMSE"]) < float(strong["Test RMSE"])
    lengths = [float(each["Largest vector length"]) for each in (none, moderate, strong)]
    assert lengths == sorted(lengths, reverse=True)


def test_choosing_a_cell_works_it_out():
    app = act(visit("factors"), {"part": "product", "do": "choose", "place": 1})
    assert (product(app)["chosen"], float(figures(app)["Score"])) == (1, pytest.approx(1.7 * 2 + 0.5 * 1.1))


def test_text_in_a_vector_is_kept_marked_and_named():
    app = visit("factors")
    type_into(app, product(app)["users"][1]["factors"][0], "<b>two")
    box = product(app)["users"][1]["factors"][0]
    assert (box["text"], box["isFaulty"]) == ("<b>two", True)
    assert "Factor 1 of Bob" in noted(app)
    assert "RMSE" in figures(type_into(app, box, "1,5"))


def test_a_block_of_ratings_is_pasted_from_its_cell():
    app = visit("factors")
    rows = [cell["rating"]["row"] for cell in product(app)["cells"][::4]]
    act(app, {"part": "product", "do": "paste", "row": rows[3], "column": 3, "text": "1\t2\n3\t4", "order": rows})
    assert [cell["rating"]["text"] for cell in product(app)["cells"][12:]] == ["4", "5", "1", "2", "", "3", "3", "4"]


def test_the_step_that_is_taken_is_the_one_that_was_shown():
    app = slide(visit("factors", factors={"stage": "descent"}), "learning_rate", 0.07)
    for _ in range(3):
        promised = figures(app)["Error after the step"]
        assert figures(press(app, "Update the vectors"))["Error before the step"] == promised


def test_twelve_epochs_move_titanic_towards_romance_and_halve_the_rmse():
    app = visit("factors", factors={"stage": "descent"})
    for _ in range(12):
        press(app, "Train for one epoch")
    action, romance = (float(box["text"]) for box in product(app)["films"][2]["factors"])
    assert romance > action
    assert float(figures(app)["RMSE"]) < START.rmse() / 2


def test_a_step_on_a_gap_uses_the_next_rating_and_says_so():
    app = visit("factors", factors={"stage": "descent", "opened": 1})
    assert product(app)["chosen"] == 2
    assert "Top Gun" in noted(app)


def test_a_rating_can_be_held_out_and_given_back():
    app = visit("factors", factors={"stage": "regularisation"})
    before = figures(app)
    switch = {"part": "hold", "do": "press", "button": "hold"}
    assert sum(cell["isHeldOut"] for cell in product(act(app, switch))["cells"]) == 4
    assert figures(app) != before
    assert figures(act(app, switch)) == before


def test_a_typed_regularisation_between_two_stations_is_trained():
    assert 0.4 not in STATIONS
    app = visit("factors", factors={"stage": "regularisation"})
    errors = [float(figures(slide(app, "regularisation", each))["Training RMSE"]) for each in (0.3, 0.4, 0.5)]
    assert errors[0] < errors[1] < errors[2]


@pytest.mark.parametrize(("stage", "hidden"), [("score", 1), ("regularisation", 3)])
def test_a_presenter_holds_back_the_scores_that_give_the_result(stage, hidden):
    app = visit("factors", present=True, factors={"stage": stage})
    assert [cell["score"] for cell in product(app)["cells"]].count("?") == hidden
    assert "?" not in [cell["score"] for cell in product(press(app, "Show result"))["cells"]]
