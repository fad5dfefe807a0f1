"""What the lessons make of any table, the problems of textbooks, and every claim that their cases make."""

import math
import re
from itertools import pairwise

import pytest

from pages.kit.ranking.table import Ranked
from pages.topics import TOPICS
from pages.topics.home.page import HomeTable
from recsys_core import InputError, metrics
from recsys_core.metrics.base import Conventions, Hits
from recsys_core.worked import result
from tests.driving import choose, figures, noted, opened, parts, paste_list, press, said, settings, visit
from tests.lessons import LESSON_CASES, LESSONS, answer, work
from tests.support import TEXTBOOK

R3, R45, R4, R5 = 7 / 32, (2**4.5 - 1) / 32, 15 / 32, 31 / 32
L3, L5 = math.log2(3), math.log2(5)


def cascade(*chances):
    return sum(c / i * math.prod(1 - each for each in chances[: i - 1]) for i, c in enumerate(chances, 1))


# Before and after each case, worked out by hand.
CLAIMS = {
    ("mae", "one-miss"): (1, 5 / 5),
    ("mae", "cancel"): (1, 8 / 5),
    ("mae", "scale"): (0.9, 1.4),
    ("mae", "constant"): (1, 2 / 5),
    ("rmse", "even"): (1.4**0.5, 1),
    ("rmse", "outlier"): (1, 5**0.5),
    ("rmse", "disagree"): (1, 1.8**0.5),
    ("mrr", "rest"): (0.5, 0.5),
    ("mrr", "threshold"): (0.5, 1),
    ("mrr", "constant"): (0.5, 0.6 + 0.3 / 2 + 0.1 / 3),
    ("mrr", "cut"): (0.5, 0),
    ("mrr", "users"): (0.5, 11 / 18),
    ("mrr", "top"): (11 / 18, 11 / 18 + 1 / 6),
    ("mrr", "lower"): (11 / 18, 11 / 18 + 1 / 18),
    ("ndcg", "shift"): (0.95218, 0.95218),
    ("ndcg", "swap"): (0.95218, 0.95218),
    ("ndcg", "worst"): (0.95218, (3 + 3 + 4 * 0.63093 + 4.5 / 2 + 4.5 * 0.43068) / 14.3157),
    ("ndcg", "missed"): (1, (2 + 1 + 1 / L3) / (5 + 5 + 2 / L3 + 1 / 2 + 1 / L5)),
    ("ndcg", "library"): (0.95218, 0.83775),
    ("precision", "order"): (2 / 3, 2 / 3),
    ("precision", "everything"): (1 / 3, 1),
    ("precision", "second"): ((1 / 2 + 2 / 3) / 2, (1 / 2 + 2 / 5) / 2),
    ("precision", "unrated"): (2 / 3, 1 / 3),
    ("precision", "systems"): (2 / 3, ((1 + 2 / 6) / 2 + (1 / 2 + 2 / 3) / 2) / 2),
    ("auc", "top"): (5 / 8, 4 / 8),
    ("auc", "bottom"): (5 / 8, 4 / 8),
    ("auc", "catalogue"): (3 / 6, 93 / 98),
    ("auc", "constant"): (1, 0.5),
    ("auc", "grades"): (1, (6 - 4) / 10),
    ("err", "shadow"): (cascade(*[R5] * 5), R5),
    ("err", "swap"): (0.55133, cascade(R45, R3, R45, R4, R3)),
    ("err", "ideal"): (0.55133, cascade(*[R3] * 5)),
    ("err", "scale"): (0.55133, cascade(*(c / 32 for c in (R3, R45, R45, R4, R3)))),
    ("err", "binary"): (0.55133, cascade(0, 0.5, 0.5, 0.5)),
}


def answers(lesson, name, other=None, **changes):
    """Before and after a case, as its own lesson or another scores those tables."""
    found = LESSONS[other or lesson]
    return [
        found.work(each.case, (found.kind() if other else each).changed(**changes))
        for each in LESSON_CASES[lesson, name]
    ]


def values(*case, **changes):
    return [each.calculations[-1].value for each in answers(*case, **changes)]


def on_screen(app):
    lists = [cell for part in parts(app, "choices") for line in part["lines"] for cell in line]
    return {*figures(app).values(), *figures(app, earlier=True).values(), *lists}


@pytest.mark.parametrize(("lesson", "name"), LESSON_CASES)
def test_each_case_does_what_it_says_and_shows_every_number_that_it_quotes(lesson, name):
    assert values(lesson, name) == pytest.approx(CLAIMS[lesson, name], abs=2e-5)
    title, words = re.search(
        rf"<!-- case-{name} -->\n### (.*?)\n(.*?)<!--", TOPICS[lesson].read("prose.md"), re.S
    ).groups()
    app = visit(lesson)
    before = figures(app)
    assert " ".join(words.split()) in said(press(app, title).markdown)
    assert set(re.findall(r"\d+\.\d+", words)) <= on_screen(app)
    assert "far off the scale" not in noted(app)
    assert figures(press(app, "Undo")) == before


def test_no_case_on_errors_predicts_off_the_scale():
    tables = [each.case for (lesson, _), pair in LESSON_CASES.items() if lesson in ("mae", "rmse") for each in pair]
    assert all(table.low <= row[1] <= table.high for table in tables for row in table.table)


def test_they_disagree_shows_both_metrics_once():
    app = press(visit("rmse"), "They disagree")
    assert figures(app) == {"RMSE": "1.3416", "MAE": "0.6", "RMSE as a share of the scale": "26.8%"}
    assert figures(app, earlier=True) == {"RMSE": "1.0", "MAE": "1.0", "RMSE as a share of the scale": "20.0%"}


def test_what_the_cases_say_of_other_metrics():
    assert values("mae", "one-miss", "rmse") == pytest.approx([1.4**0.5, 5**0.5])
    assert sum(p - r for _, p, r in LESSON_CASES["mae", "cancel"][1].case.table) == 0
    assert [each.figures["MAE as a share of the scale"] for each in answers("mae", "scale")] == ["18.0%", "14.0%"]
    assert values("precision", "second", "mrr") == [0.5, 0.5]
    assert values("err", "ideal", "ndcg")[1] == 1
    for before, after in (values("ndcg", "swap", discount="trec"), values("precision", "order", measure="map")):
        assert after > before
    assert result(metrics.ndcg([3, 4.5, 4.5, 4, 3], [0] * 5)) in TOPICS["ndcg"].read("prose.md")


@pytest.mark.parametrize("how", ["link", "paste"])
@pytest.mark.parametrize("problem", TEXTBOOK, ids=lambda problem: problem["why"])
def test_a_textbook_problem_shows_its_answers(problem, how):
    given = {name: str(value) for name, value in problem["link"].items()}
    app = opened(problem["page"], given if how == "link" else {})
    if how == "paste":
        paste_list(app, given.pop("list"))
        for name, text in given.items():
            choose(app, next(label for label, field in settings(app).items() if field["name"] == name), text)
    shown = {label.partition("@")[0].lower(): value for label, value in figures(app).items()}
    for part in parts(app, "choices"):
        shown |= {
            f"{h} of {line[0]}".lower(): cell for line in part["lines"] for h, cell in zip(part["headings"], line)
        }
        shown["a list's name"] = part["lines"][-1][0]
    assert not app.warning
    for label, wanted in problem["shows"].items():
        assert shown[label.lower()].rstrip("0") == wanted, label


@pytest.mark.parametrize(
    ("page", "query", "words", "result"),
    [
        ("precision", {"list": "R X"}, "'X' is neither", {"Precision@3": "0.6667"}),
        ("precision", {"list": " - "}, "+ stands for a space", {"Precision@3": "0.6667"}),
        ("precision", {"list": "A: - \nB:RN"}, "+ stands for a space", {"Precision@3": "0.6667"}),
        ("precision", {"list": "R" * 201}, "limit of 200", {"Precision@3": "0.6667"}),
        ("ndcg", {"list": "3 120"}, "above 100", {"NDCG": "0.9522"}),
        ("precision", {"list": "RN", "k": "two"}, "k is 'two'", {"Precision": "0.5"}),
        ("ndcg", {"list": "1 2", "gain": "cubic"}, "'linear', 'exponential'", {"NDCG": "1.0"}),
        ("auc", {"list": "NR", "k": "1"}, "does not use", {"AUC": "0.0"}),
        ("mae", {"list": "1 2"}, "takes no list", {"MAE": "1.0"}),
    ],
)
def test_what_a_written_link_gets_wrong_is_named(page, query, words, result):
    app = opened(page, query)
    assert words in said(app.warning).replace("\N{WORD JOINER}", "")
    assert figures(app).items() >= result.items()


def test_a_written_link_takes_the_conventions():
    assert figures(opened("precision", {"list": "3 1 2", "threshold": "2"}))["Precision"] == "0.6667"
    assert figures(opened("err", {"list": "3 0", "max_rating": "3"}))["ERR"] == "0.8750"
    assert figures(opened("ndcg", {"list": "1 2", "gain": "exponential", "discount": "trec"}))["NDCG"] == result(
        (1 + 3 / L3) / (3 + 1 / L3)
    )


def test_precision_opens_at_3_with_all_six_measures():
    assert figures(visit("precision")) == {
        "Precision@3": "0.6667",
        "Recall@3": "0.6667",
        "F1@3": "0.6667",
        "AP@3": result((1 / 2 + 2 / 3) / 3),
        "R-precision": "0.6667",
        "Hit rate@3": "1.0",
    }


def test_interpolated_precision_is_the_textbooks():
    """Manning, Raghavan and Schütze, exercise 8.9: 1 at a recall of 25%, and 4/11 at 33%."""
    (one,) = Ranked.written("RRNNN NNNRN RNNNR NNNNR | RR").lists()
    hits = Hits(one.ranked_list(Conventions(threshold=1)))
    best = dict(zip(map(float, hits.recalls), map(float, hits.interpolated)))
    assert best == pytest.approx({1 / 8: 1, 2 / 8: 1, 3 / 8: 4 / 11, 4 / 8: 4 / 11, 5 / 8: 5 / 15, 6 / 8: 6 / 20})


def test_ndcg_builds_up_in_three_stages():
    app = visit("ndcg")
    stages = [figures(press(app, stage)) for stage in ("1. Gain", "2. Discount")]
    assert stages == [{"CG": "19.0"}, {"DCG": "13.6312"}]
    bars = [row["pictures"][-1] for row in parts(press(app, "3. Ideal"), "table")[0]["rows"]]
    assert [bar["share"] * 4.5 for bar in bars] == pytest.approx([3, 4.5, 4.5 / L3, 2, 3 / L5])
    assert [bar["tick"] * 4.5 for bar in bars] == pytest.approx([4.5, 4.5, 4 / L3, 1.5, 3 / L5])


def test_the_readers_of_err_and_the_pairs_of_auc():
    crowds = [row["pictures"][-1] for row in parts(visit("err"), "table")[0]["rows"]]
    assert [(each["gone"], each["stop"]) for each in crowds] == [(0, 22), (22, 53), (75, 17), (92, 4), (96, 1)]
    walk = work("auc", table=[["a", 3, 5], ["b", 2, 1], ["c", 2, 5], ["d", 1, "?"], ["e", "-", 4]]).intermediates
    assert walk.corners == [(0, 0), (0, 1), (1, 2), (2, 2), (2, 3)]
    assert [each.wins for each in walk.tallies] == [2, 0, 1.5, 0, 0]


def test_the_median_wins_one_metric_and_the_mean_the_other():
    app = visit("mae")
    median, mean = (figures(press(app, guess)) for guess in ("Median", "Mean"))
    assert (median["MAE"], median["RMSE"]) == ("0.4", result(0.4**0.5))
    assert (mean["MAE"], mean["RMSE"]) == (result(0.48), result(0.24**0.5))
    assert figures(press(app, "Back to my table"))["MAE"] == "1.0"


def test_on_the_home_page_rmse_only_improves_while_ndcg_only_worsens():
    tables = [HomeTable().blended(5 * n) for n in range(21)]
    rmse, ndcg = ([table.work(key).value for table in tables] for key in ("rmse", "ndcg"))
    assert all(a > b for a, b in pairwise(rmse))
    assert all(a >= b for a, b in pairwise(ndcg))
    assert (ndcg[0], ndcg[-1]) == pytest.approx((1, (1 + 2 + 3 / L3 + 4 / 2 + 5 / L5) / (5 + 4 + 3 / L3 + 1 + 1 / L5)))


def test_a_half_typed_row_is_left_out_with_a_note():
    found = answer("mae", table=[["a", 4, 1], ["b", None, 2], [None, 2, 1]])
    assert (found.figures["MAE"], found.calculations[0].intermediates.labels) == ("2.0", ["a", "Row 3"])
    assert found.notes == ["Row 2 is not complete yet, and is left out."]
    found = answer("mrr", table=[["a", 1, 5], ["b", 2, None]])
    assert found.figures == {"RR": "1.0"}
    assert found.notes[0].startswith("Row 1 is not complete yet")  # as it stands on screen
    for lesson in ("mae", "ndcg"):  # whatever its rating, as in format 1
        assert work(lesson, table=[["a", 4, 3], ["b", None, 7]]).value == 1
    assert answer("mrr", table=[["a", 1, 5], ["b", 2, "?"]]).figures == {"RR": "0.5"}


@pytest.mark.parametrize(
    ("lesson", "changes", "words"),
    [
        ("mae", {"table": []}, "no complete row"),
        ("mae", {"table": [["a", 1, 5.5]]}, "Row 1 has the rating 5.5, outside the scale of 0 to 5"),
        ("mae", {"table": [["a", "4 stars", 5]]}, "Row 1 has '4 stars', which is not a number"),
        ("mae", {"low": 5}, "top above its bottom"),
        ("ndcg", {"table": [["a", 1, -1], ["b", 2, 1]]}, "Row 2 has the rating -1, outside the scale"),
        ("ndcg", {"table": [["a", 1, 3]], "binary": True}, "relevant or not"),
        ("mrr", {"table": [["A", "x", 1, 1], ["A", "x", 2, 2], ["B", "x", 1, 1]]}, "Rows 1 and 2 of 'A'"),
    ],
)
def test_a_table_that_cannot_be_scored_says_why(lesson, changes, words):
    with pytest.raises(InputError, match=words):
        work(lesson, **changes)


@pytest.mark.parametrize(
    ("lesson", "table", "words"),
    [
        ("mae", [["a", 35, 3]], "far off the scale"),
        ("mrr", [["a", 1, 3]], "Nothing is relevant"),
        ("ndcg", [["a", 1, 0]], "undefined"),
        ("err", [["a", 1, 3], ["b", 1, 4]], "same prediction"),
        ("auc", [["a", 1, 5]], "one that is not"),
    ],
)
def test_an_odd_table_gets_a_sentence(lesson, table, words):
    assert words in " ".join(answer(lesson, table=table).notes)


def test_ties_and_the_top_rating_are_folded_away_until_they_matter():
    def folded(app):
        return {label for label in ("Ties", "Top rating") if settings(app)[label]["folded"]}

    assert folded(visit("ndcg")) == {"Ties", "Top rating"}
    assert folded(visit("err")) == {"Ties"}
    assert folded(press(visit("mrr"), "Know nothing")) == {"Top rating"}
    assert folded(visit("ndcg", ranked={"table": [[None, "a", 1, 7]]})) == {"Ties"}
