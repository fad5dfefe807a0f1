"""What the lessons on metrics make of any table, the problems of textbooks, and every claim that their cases make."""

import math
import re

import pytest

from pages.topics import TOPICS
from recsys_core import InputError, metrics
from recsys_core.worked import result
from tests.driving import choose, figures, go_to_step, noted, opened, parts, paste_list, press, said, settings, visit
from tests.lessons import LESSON_CASES, answer, answers, case_prose, case_runs, work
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
    ("precision", "systems"): (2 / 3, (1 + 2 / 6) / 2),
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


def values(*case, **changes):
    """Return the result before and after a case: the mean over its lists if it has one."""
    results = []
    for working in answers(*case, **changes):
        means = [worked for worked in working.calculations if worked.key.startswith("mean_")]
        results.append((means or working.calculations)[0].value)
    return results


def on_screen(app):
    lists = [cell for part in parts(app, "choices") for line in part["lines"] for cell in line]
    return {*figures(app).values(), *figures(app, earlier=True).values(), *lists}


@pytest.mark.parametrize(("lesson", "name"), LESSON_CASES)
def test_each_case_does_what_it_says(lesson, name):
    assert values(lesson, name) == pytest.approx(CLAIMS[lesson, name], abs=2e-5)


@pytest.mark.parametrize(("lesson", "name"), case_runs(LESSON_CASES))
def test_a_case_shows_its_words_and_every_number_that_they_quote_and_can_be_undone(lesson, name):
    title, words = case_prose(lesson, name)
    app = visit(lesson)
    before = figures(app)
    assert words in said(press(app, title).markdown)
    assert set(re.findall(r"\d+\.\d+", words)) <= on_screen(app)
    assert "far outside the scale" not in noted(app)
    assert figures(press(app, "Undo")) == before


def test_no_case_on_errors_predicts_off_the_scale():
    tables = [each.case for (lesson, _), pair in LESSON_CASES.items() if lesson in ("mae", "rmse") for each in pair]
    assert all(table.low <= row[1] <= table.high for table in tables for row in table.table)


def test_what_the_cases_say_of_other_metrics():
    assert values("mae", "one-miss", "rmse") == pytest.approx([1.4**0.5, 5**0.5])
    assert sum(p - r for _, p, r in LESSON_CASES["mae", "cancel"][1].case.table) == 0
    assert [each.figures["Normalised MAE"][:6] for each in answers("mae", "scale")] == ["0.1800", "0.1400"]
    assert values("precision", "second", "mrr") == [0.5, 0.5]
    assert values("err", "ideal", "ndcg")[1] == 1
    for before, after in (values("ndcg", "swap", discount="trec"), values("precision", "order", measure="map")):
        assert after > before
    assert result(metrics.ndcg([3, 4.5, 4.5, 4, 3], [0] * 5)) in TOPICS["ndcg"].read("prose.md")


@pytest.mark.parametrize("how", ["link", pytest.param("paste", marks=pytest.mark.exhaustive)])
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


def test_a_half_typed_row_is_left_out_with_a_note():
    found = answer("mae", table=[["a", 4, 1], ["b", None, 2], [None, 2, 1]])
    assert (found.figures["MAE"], found.calculations[0].intermediates.labels) == ("2.0000", ["a", "Row 3"])
    (note,) = found.notes
    assert "Row 2 is not complete" in note
    found = answer("mrr", table=[["a", 1, 5], ["b", 2, None]])
    assert found.figures == {"RR": "1.0000"}
    assert found.notes[0].startswith("Row 1 is not complete")  # as it stands on screen
    for lesson in ("mae", "ndcg"):  # whatever its rating, as in format 1
        assert work(lesson, table=[["a", 4, 3], ["b", None, 7]]).value == 1
    assert answer("mrr", table=[["a", 1, 5], ["b", 2, "?"]]).figures == {"RR": "0.5000"}


@pytest.mark.parametrize(
    ("lesson", "changes", "words"),
    [
        ("mae", {"table": []}, "no complete row"),
        ("mae", {"table": [["a", 1, 5.5]]}, "Row 1 .* 5.5, outside .* 0 to 5"),
        ("mae", {"table": [["a", "4 stars", 5]]}, "Row 1 .*'4 stars'.* not a number"),
        ("mae", {"low": 5}, "must be above"),
        ("ndcg", {"table": [["a", 1, -1], ["b", 2, 1]]}, "Row 2 .* -1, outside"),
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
        ("mae", [["a", 35, 3]], "far outside the scale"),
        ("mrr", [["a", 1, 3]], "Nothing is relevant"),
        ("ndcg", [["a", 1, 0]], "undefined"),
        ("err", [["a", 1, 3], ["b", 1, 4]], "same prediction"),
        ("auc", [["a", 1, 5]], "and an item that is not relevant"),
    ],
)
def test_an_odd_table_gets_a_sentence(lesson, table, words):
    assert words in " ".join(answer(lesson, table=table).notes)


def test_ties_and_the_top_rating_are_folded_away_until_they_matter():
    def folded(app):
        return {label for label in ("Ties", "Top rating") if settings(app)[label]["folded"]}

    assert folded(visit("ndcg")) == {"Ties", "Top rating"}
    assert folded(visit("err")) == {"Ties", "Top rating"}
    assert folded(visit("err", present=True)) == folded(go_to_step(visit("err"), 4)) == {"Ties"}
    assert folded(press(visit("mrr"), "Equal predictions")) == {"Top rating"}
    assert folded(visit("ndcg", ranked={"table": [[None, "a", 1, 7]]})) == {"Ties"}
