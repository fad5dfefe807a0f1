"""A presented calculation as a question for the room. The values are worked out by hand."""

import math
import re
from dataclasses import replace
from fractions import Fraction

import pytest
from scipy import stats

from pages.kit import Accuracy
from pages.kit.steps.presenter import Asking
from pages.topics import TOPICS
from recsys_core import InputError
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.experiments.beyond.mistakes import REPEATS
from recsys_core.experiments.noise import t_test
from recsys_core.experiments.noise.exercise import BACKWARDS, NO_ROOT_N
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.questions import NO_ROOT, TIMES_ROOT, t_question
from recsys_core.experiments.noise.t_test import TTest
from recsys_core.experiments.online.exercise import NO_Z, ONE_GROUP
from recsys_core.experiments.online.questions import TRUE_LIKES, margin_question
from recsys_core.experiments.splits.exercise import OVER_ALL
from recsys_core.metrics import METRICS, ndcg, rmse
from recsys_core.metrics.base import Conventions, RankedList, mistakes
from recsys_core.metrics.reciprocal_rank import MEAN_RANK
from recsys_core.practice.marking import ROUNDED
from recsys_core.practice.on_metrics.mistaken_results import AS_LISTED
from recsys_core.practice.on_metrics.questions import question_on_lists
from recsys_core.worked import Row
from tests.driving import act, choose, figures, noted, opened, parts, press, said, visit
from tests.support import LESSONS, METHOD_LESSONS

L3 = math.log2(3)


def asked(app):
    return press(app, "Ask the room").session_state["visit"].memories[Asking, ""].offer.result


@pytest.mark.parametrize(
    ("page", "query", "name", "value", "mistake", "slipped"),
    [
        ("mae", {}, "MAE", 1, mistakes.SIGNED, -1 / 5),
        ("rmse", {}, "RMSE", 1.4**0.5, "You left out the square root.", 1.4),
        ("mrr", {"list": "NNR"}, "RR", 1 / 3, mistakes.FROM_0, 1 / 2),
        ("mrr", {"list": "A:RNN\nB:NRN\nC:NNNR"}, "MRR", 7 / 12, MEAN_RANK, 3 / 7),
        ("precision", {"list": "A:RNN\nB:NRR\nC:NNN", "k": "2"}, "Mean precision@2", 1 / 3, mistakes.NO_MEAN, 1),
        ("precision", {"list": "One:RRNN\nTwo:NRNN", "k": "3"}, "Precision@3 of One", 2 / 3, mistakes.NO_CUT, 1 / 2),
        ("ndcg", {"list": "1 ? 2 | 3"}, "NDCG", (1 + 2 / L3) / (5 + 1 / L3), mistakes.NO_MISSED, (1 + 2 / L3) / 3),
        ("auc", {"list": "RNRN"}, "AUC", 3 / 4, mistakes.ASCENDING, 1 / 4),
        ("splits", {}, "Leak", 6 / 9, OVER_ALL, 6 / 15),
        ("noise", {}, "Mean gap", 0.05, BACKWARDS, -0.05),
        ("beyond", {}, "Coverage", 5 / 8, REPEATS, 9 / 8),
        ("online", {}, "New on the log", 0.145, TRUE_LIKES, 0.65),
    ],
)
def test_the_question_is_the_held_back_result_with_its_slips(page, query, name, value, mistake, slipped):
    question = asked(opened(page, query | {"present": "1"}))
    assert question.answers == {name: pytest.approx(value)}
    assert mistake in question.diagnose({name: slipped})


CASES = [
    (page, case) for page in (*LESSONS, *METHOD_LESSONS) for case in TOPICS[page].cases(TOPICS[page].read("cases.toml"))
]


@pytest.mark.parametrize(("page", "case"), CASES)
def test_every_case_can_be_asked_and_its_answer_is_the_lessons(page, case):
    app = press(opened(page, {"case": case, "present": "1"}), "Show result")
    name, shown = next(iter(figures(app).items()))
    if shown == "undefined":
        assert "nothing to ask" in noted(press(app, "Ask the room"))
    else:
        question = asked(app)
        assert question.answers == {name: pytest.approx(float(shown), abs=6e-5)}
        assert all(mistake.startswith("You ") for mistake in question.mistakes)
        assert "future" not in str(question.table)


def test_so_can_an_update_and_an_exercise():
    fall = asked(visit("xclimf", present=True))
    before, after = re.search(r"loss goes from (\S+) to (\S+)\.", said(visit("xclimf").markdown)).groups()
    assert fall.value == pytest.approx(float(before) - float(after), abs=1e-4)
    assert [not fall.wrong({fall.asked: fall.value * times}) for times in (0, 0.8, 1.3, -1)] == [0, 1, 0, 0]
    assert fall.diagnose({fall.asked: fall.value * 0.6}) == []
    question = asked(visit("practice", present=True, practice={"metric": "rmse"}))
    assert rmse(*(list(map(float, question.table[column])) for column in ("Actual", "Predicted"))) == question.value


def beneath(app, do):
    """Presses a presenter's button of the calculation under a lesson's toy."""
    return act(app, {"part": "steps", "do": do}, board=1)


def test_an_ab_test_is_held_back_and_asks_for_its_margin():
    app = visit("online", present=True)
    assert figures(app) == {"New on the log": "?", "Margin m": "?"}
    assert ("B wins" in said(app.markdown), "The interval is" in str(parts(app))) == (False, False)
    beneath(app, "result")
    assert ("B wins" in said(app.markdown), "The interval is" in str(parts(app))) == (True, True)
    question = beneath(app, "ask").session_state["visit"].memories[Asking, ""].offer.result
    a, b = (int(liked) / 20 for liked in question.table["Liked their film"])
    error = math.sqrt((a * (1 - a) + b * (1 - b)) / 20)
    assert question.answers == {"Margin": pytest.approx(1.96 * error)}
    assert question.diagnose({"Margin": error}) == [NO_Z]


def test_a_small_margin_is_told_from_its_slips():
    question = margin_question(500, 1750, 2500)  # the variances are 0.16 and 0.21
    assert question.value == pytest.approx(1.96 * 0.37**0.5 / 50)
    assert [not question.wrong({"Margin": given}) for given in (0.024, 0.0238, 0.03, 0.02)] == [1, 1, 0, 0]
    assert question.diagnose({"Margin": 0.012}) == [NO_Z]
    assert question.diagnose({"Margin": 0.0183}) == [ONE_GROUP]


def test_a_lecturers_own_question_goes_only_with_the_toy():
    for board, caption in enumerate(("Which wins?", "")):
        app = act(
            opened("online", {"present": "1", "question": "Which wins?"}), {"part": "steps", "do": "ask"}, board=board
        )
        assert app.session_state["visit"].memories[Asking, ""].caption == caption


def test_the_next_exercise_holds_its_result_back_again():
    app = press(press(visit("practice", present=True), "Worked solution"), "Show result")
    assert "**?**" not in said(app.markdown)
    assert "MAE **?**" in said(press(press(app, "Next exercise"), "Worked solution").markdown)


def test_a_test_of_real_models_is_held_back_for_each_pair_and_asks_for_t():
    app = visit("noise", present=True, **{"noise-real": {"running": 1, "a": "random", "b": "popularity", "users": 32}})
    assert (figures(app)["t"], "in 1,000 redraws" in str(parts(app))) == ("?", False)
    assert "Popularity is ahead" in said(beneath(app, "result").markdown)
    assert "in 1,000 redraws" in str(parts(press(app, "128")))
    assert figures(choose(app, "Model A", "bias"))["t"] == "?"
    question = beneath(app, "ask").session_state["visit"].memories[Asking, ""].offer.result
    users, gap, spread = (float(cells[0]) for cells in question.table.values())
    assert (users, question.wrong({"t": gap / spread * 128**0.5})) == (128, [])


def test_t_from_a_summary_is_scipys_and_names_its_slips():
    a, b = (0, 0, 0, 0), (1, 5, 5, 5)  # the mean gap is 4, and s is 2
    question = t_question(PairedScores(a, b).test)
    assert question.value == pytest.approx(stats.ttest_rel(b, a).statistic) == 4
    assert [question.diagnose({"t": t}) for t in (2, 8, 1)] == [[NO_ROOT_N], [NO_ROOT], [TIMES_ROOT]]
    assert not t_question(TTest(671, Fraction(13, 100), Fraction(25))).wrong({"t": 0.13 / 0.0075})  # s/√n, rounded
    with pytest.raises(InputError, match="t is undefined"):
        t_question(PairedScores((0, 1), (1, 2)).test)


def test_the_line_of_t_can_be_redone_from_a_small_gap():
    line = t_test.worked(TTest(9, Fraction(1, 600), Fraction(8, 900))).steps[0].latex
    assert r"\frac{0.001667}{0.03333 / \sqrt{9}} \approx 0.15" in line


def of(key, rows, **conventions):
    ranked_list = RankedList([Row("", *row) for row in rows], Conventions(**conventions))
    return question_on_lists(METRICS[key], {"": ranked_list}, [METRICS[key].work(ranked_list)])


def test_slips_are_averaged_over_ties_as_the_result_is():
    question = of("mrr", [(3, 1), (2, 2), (2, 5)])
    assert question.value == pytest.approx((1 / 2 + 1 / 3) / 2)
    assert question.mistakes[AS_LISTED] == {"RR": pytest.approx(1 / 3)}
    assert question.mistakes[mistakes.FROM_0] == {"RR": (1 + 1 / 2) / 2}


def test_rounding_is_blamed_for_a_mean_of_fractions_but_not_for_one():
    assert ROUNDED not in of("mrr", [(9 - n, 5 * (n == 6)) for n in range(8)]).diagnose({"RR": 1 / 8})
    mean = asked(opened("precision", {"list": "A:RNN\nB:NRR\nC:NNN", "k": "2", "present": "1"}))  # 1 / 3
    assert mean.diagnose({mean.asked: 0.32}) == [ROUNDED]


def test_rounding_is_not_blamed_for_most_of_a_small_value():
    question = replace(of("err", [(1, 1)]), relative_tolerance=0)  # 1 / 32, marked as Practice marks
    assert [ROUNDED in question.diagnose({"ERR": given}) for given in (0.008, 0.04, 0.055)] == [False, True, False]


def test_a_result_too_small_for_two_decimals_is_marked_by_its_share():
    question = of("err", [(1, 1)])  # 1 / 32
    assert [not question.wrong({"ERR": given}) for given in (0.031, 0.036, 0.026)] == [1, 0, 0]
    assert ROUNDED not in question.diagnose({"ERR": 0.036})


def test_dropped_digits_are_named():
    assert of("precision", [(3, 5), (2, 5), (1, 1)]).diagnose({"Precision": 0.66}) == [ROUNDED]


def test_an_edit_that_arrives_with_the_press_is_in_the_question():
    app = visit("mae", present=True)
    app.session_state["visit"].states[Accuracy] = Accuracy.read({"table": [("a", 5, 1)]})
    assert (asked(app).value, len(app.session_state["visit"].memories[Asking, ""].offer.result.table["Row"])) == (4, 1)


def test_a_task_has_no_name_of_a_users_and_no_convention_that_it_does_not_use():
    pair = asked(opened("precision", {"list": "$p x$s:RRN\nTwo:NRN", "present": "1"}))
    assert pair.task.startswith("Work out Precision.")
    assert "discount" not in asked(press(visit("ndcg", present=True), "1. Gain")).task


def test_no_slip_is_named_where_the_working_on_paper_misses_the_result():
    question = of("precision", [(2, 5), (1, 1)], k=4)
    assert (question.value, question.mistakes) == (1 / 4, {})


def test_a_large_tie_is_not_enumerated_and_a_long_list_is_refused():
    assert of("ndcg", [(1, n % 5) for n in range(200)]).value == pytest.approx(ndcg([0, 1, 2, 3, 4] * 40, [1] * 200))
    short, long = ([(1000 - max(n, 3), n % 5) for n in range(rows)] for rows in (10, 100))  # the top four tie
    assert (bool(of("ndcg", short).mistakes), of("ndcg", long).mistakes) == (True, {})
    with pytest.raises(InputError, match="200 rows"):
        of("mae", [(1, 1)] * 201)


def test_every_slip_reads_after_a_number():
    every = {ROUNDED, *(mistake for metric in METRICS.values() if metric.recipe for mistake in metric.recipe.mistakes)}
    every |= {mistake for key in LABELS for mistake in exercise(key, 3, 0).mistakes}
    assert [
        mistake for mistake in every if not mistake.startswith("You ") or mistake.split()[1] in ("were", "are", "have")
    ] == []
