"""Problems as courses word them, from a link and pasted. Each value is worked by hand, or by trec_eval."""

import math
from fractions import Fraction
from urllib.parse import parse_qs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.kit.ranking.table import Ranked
from recsys_core.worked import result
from tests.driving import (
    act,
    address,
    at,
    cells,
    choose,
    figures,
    noted,
    opened,
    parts,
    paste_list,
    press,
    readout,
    reloaded,
    said,
    settings,
    visit,
)
from tests.lessons import LESSONS
from tests.support import peer

TWENTY = "RRNNNNNNRNRNNNRNNNNR"  # hits at ranks 1, 2, 9, 11, 15 and 20
SYSTEMS = "list=A/q1:RNR&list=A/q2:NNRN&list=A/q3:RR&list=B/q1:NRR&list=B/q2:RNNN&list=B/q3:NR&relevant=2,4,2"
L3 = math.log2(3)


def link(text):
    """Return a visit from a link, which must open with no warning."""
    page, _, query = text.partition("?")
    app = opened(page, parse_qs(query))
    assert not app.warning
    return app


def has(app, expected):
    """Check that the page has these figures."""
    shown = figures(app)
    assert {name: shown.get(name) for name in expected} == {name: result(value) for name, value in expected.items()}


def averages(app):
    """Return each line beneath the table of lists, by its label and then by its heading."""
    (part,) = parts(app, "choices")
    return {line[0]: dict(zip(part["headings"], line)) for line in part["footers"]}


def paste_into_cell(app, text):
    return act(app, at(app, 1) | {"do": "paste", "text": text})


# Precision at a level of recall.


def test_precision_at_a_level_of_recall_has_its_value_its_table_and_their_mean():
    app = link(f"precision?list={TWENTY}&relevant=8&recall=0.33")
    points = [1, 1, 1, 4 / 11, 4 / 11, 4 / 11, 5 / 15, 6 / 20, 0, 0, 0]
    has(app, {"Interpolated precision at recall 0.33": 4 / 11, "11-point average": sum(points) / 11})
    assert [float(value) for _, value in readout(app, "eleven")] == pytest.approx(points, abs=5e-5)
    has(choose(app, "Recall level", "0,25"), {"Interpolated precision at recall 0.25": 1})
    has(choose(app, "Recall level", "0.8"), {"Interpolated precision at recall 0.8": 0})


def test_a_level_that_is_a_rounded_fraction_is_pointed_out():
    app = link("precision?list=RNRNNR&recall=0.67")
    has(app, {"Interpolated precision at recall 0.67": 3 / 6})
    assert "2/3" in noted(app)


def test_interpolation_ignores_k_and_keeps_tied_items_in_their_order():
    rows = [[None, "a", 2, 1], [None, "b", 2, 5], [None, "c", 1, 5]]
    app = visit("precision", ranked={"table": rows}, precision={"measure": "interpolated", "recall": 1, "k": 1})
    has(app, {"Interpolated precision at recall 1": 2 / 3})


@given(st.lists(st.booleans(), min_size=1, max_size=30), st.integers(0, 6))
def test_the_eleven_points_ap_and_recall_agree_with_trec_eval(marks, missed):
    trec = peer("pytrec_eval")
    total = max(sum(marks) + missed, 1)
    qrels = {f"d{rank}": 1 for rank, mark in enumerate(marks) if mark}
    qrels |= {f"missed{n}": 1 for n in range(total - sum(marks))}
    run = {f"d{rank}": float(-rank) for rank in range(len(marks))}
    theirs = trec.RelevanceEvaluator({"q": qrels}, {"iprec_at_recall", "map", "set_recall"}).evaluate({"q": run})["q"]

    page = LESSONS["precision"]
    written = Ranked.written(" ".join("NR"[mark] for mark in marks) + f", {total} relevant")
    shown = page.work(written, page.kind(k=None)).figures
    assert (shown["AP"], shown["Recall"]) == (result(theirs["map"]), result(theirs["set_recall"]))
    ours = page.work(written, page.kind(measure="eleven_point")).calculations[0].table["Interpolated precision"]
    for tenths, value in enumerate(ours):
        # trec_eval turns a level into a number of hits by rounding. So compare where that number is whole anyway.
        if (Fraction(tenths, 10) * total).denominator == 1:
            assert float(value) == pytest.approx(theirs[f"iprec_at_recall_{tenths / 10:.2f}"], abs=5e-5)


# The number of relevant items.


@pytest.mark.parametrize(
    "text",
    [
        "RRNNR, 8 relevant",
        "R R N N R (8 relevant in all)",
        "RRNNR\nThere are 8 relevant documents.",
        "RRNNR\nRelevant: 8",
    ],
)
def test_the_relevant_items_in_all_are_a_number(text):
    expected = {"Precision": 3 / 5, "Recall": 3 / 8, "F1": 6 / 13, "AP": (1 + 1 + 3 / 5) / 8, "R-precision": 3 / 8}
    for app in (link("precision?list=RRNNR&relevant=8"), paste_list(visit("precision"), text)):
        has(app, expected)
        assert len(cells(app)) == 5


def test_that_number_stays_through_edits_and_must_cover_the_hits():
    app = link("precision?list=RRNNR&relevant=3")
    act(app, at(app, 3, "Actual") | {"do": "cell", "text": "1"})
    assert "Relevant items in total is 3" in noted(app)
    assert not figures(app)
    has(choose(app, "Relevant items in total", "1,000"), {"Recall": 4 / 1000})
    press(app, "Add a list")
    act(app, at(app, 1) | {"do": "rename", "text": "Mine"})
    assert averages(reloaded(app, "precision"))["Mean"]["Recall"] == result(4 / 1000)
    assert "limit of 10,000" in said(opened("precision", {"list": "R", "relevant": "10001"}).warning)


def test_other_lessons_use_that_number_or_say_that_they_cannot():
    has(link("ndcg?list=NR&relevant=3&discount=trec"), {"NDCG": (1 / L3) / (1 + 1 / L3 + 1 / 2)})
    has(link("auc?list=RN&relevant=2"), {"AUC": 1 / 2})
    assert "is not used" in noted(link("ndcg?list=3,0,2&relevant=5"))


# A confusion matrix.


@pytest.mark.parametrize(
    "text",
    [
        "TP=9 FP=3 FN=15 TN=13",
        "9 true positives\n3 false positives\n15 false negatives\n13 true negatives",
        "9 (TP) 3 (FP)\n15 (FN) 13 (TN)",
        "true negatives: 13\nfalse negatives: 15\nfalse positives: 3\ntrue positives: 9",
        "\tRelevant\tNot relevant\nRetrieved\t9\t3\nNot retrieved\t15\t13",
        "| | Predicted no | Predicted yes |\n|---|---|---|\n| Actual no | 13 | 3 |\n| Actual yes | 15 | 9 |",
        "relevant nonrelevant\nretrieved 9 3\nnot retrieved 15 13",
    ],
)
def test_a_confusion_matrix(text):
    for app in (link("precision?tp=9&fp=3&fn=15&tn=13"), paste_list(visit("precision"), text)):
        has(app, {"Precision": 9 / 12, "Recall": 9 / 24, "F1": 1 / 2, "Accuracy": 22 / 40})


def test_the_counts_are_edited_kept_and_leave_the_list_alone():
    app = paste_into_cell(link("precision?list=RNN"), "TP 9\nFP 3\nFN 15")
    assert figures(app)["Accuracy"] == "undefined"
    act(app, {"part": "counts", "do": "set", "field": "tn", "text": "1,000,000"})
    has(reloaded(app, "precision"), {"Accuracy": 1_000_009 / 1_000_027})
    assert "whole number" in noted(act(app, {"part": "counts", "do": "set", "field": "tp", "text": "-1"}))
    has(act(app, {"part": "counts", "do": "write", "text": "0\t0\n2\t6"}), {"Recall": 0, "Precision": math.nan})
    has(choose(app, "The problem gives", "list"), {"Precision": 1 / 3})
    assert "FN" in said(opened("precision", {"tp": "1", "fp": "2"}).warning)


# True ranks.


@pytest.mark.parametrize(
    "text",
    [
        "Ranks: 1 4 2 3",
        "Predicted: 1 2 3 4\nTrue: 1 4 2 3",
        "Predicted: 1 2 3 4\nTrue ranks: 1 4 2 3",
        "Item  Position  True rank\nUp    4   3\nIt    1   1\nBig   2   4\nElf   3   2",
        "Predicted rank: 2, 1, 3, 4\nTrue rank: 4, 1, 2, 3",
        "Item\tTrue rank\tPredicted rank\na\t3\t4\nb\t1\t1\nc\t4\t2\nd\t2\t3",
    ],
)
def test_true_ranks_give_tau_its_right_sign_and_rho_beside_it(text):
    for app in (link("auc?ranks=1,4,2,3"), paste_list(visit("auc"), text), paste_into_cell(visit("auc"), text)):
        has(app, {"Kendall's tau": (4 - 2) / 6, "Spearman's rho": 1 - 6 * 6 / (4 * 15)})


@pytest.mark.parametrize(
    "text",
    ["1 4 2 3", "1 2 3 4\n1 4 2 3", "One: A B C D\nTwo: A C D B", "Item, Rank A, Rank B\nw,1,1\nx,2,4\ny,3,2\nz,4,3"],
)
def test_while_two_rankings_are_on_screen_a_paste_needs_no_labels(text):
    has(paste_list(link("auc?ranks=1,2"), text), {"Kendall's tau": 1 / 3, "Spearman's rho": 0.4})


def test_while_a_confusion_matrix_is_on_screen_four_numbers_are_its_counts_and_marks_are_still_a_list():
    app = paste_list(link("precision?tp=1&fp=1&fn=1"), "20 40\n60 880")
    has(app, {"Precision": 20 / 60, "Accuracy": 900 / 1000})
    has(paste_list(app, "R N\nN N"), {"Precision of List 1": 1 / 2})


def test_ranks_that_were_written_as_a_list_are_one_click_from_being_read_as_ranks():
    app = link("auc?list=1,4,2,3")
    assert figures(app)["Kendall's tau"] == "-0.3333"
    (button,) = next(part["buttons"] for part in parts(app) if part["name"] == "as-ranks")
    has(press(app, button["label"]), {"Kendall's tau": 1 / 3})


def test_another_lesson_refuses_true_ranks():
    app = paste_into_cell(visit("ndcg"), "Item\tPredicted\tActual rank\na\t4\t1\nb\t3\t2")
    assert "true ranks" in noted(app)
    assert figures(app)["NDCG"] == "0.9522"


def test_written_ranks_and_the_table_of_another_page_share_a_parameter():
    stored = address(visit("auc", ranks={"table": []}))
    assert figures(opened("auc", stored)) == figures(visit("auc"))
    app = opened("auc", stored | {"ranks": [stored["ranks"], "2,1"]})
    has(app, {"Kendall's tau": -1})
    assert address(app)["ranks"] == stored["ranks"]


# Several systems.


def test_each_system_has_its_own_macro_and_micro_averages():
    app = link(f"precision?{SYSTEMS}")
    has(
        app,
        {
            "Mean precision of A": (2 / 3 + 1 / 4 + 1) / 3,
            "Mean precision of B": (2 / 3 + 1 / 4 + 1 / 2) / 3,
            "Micro precision of A": 5 / 9,
            "Micro precision of B": 4 / 9,
        },
    )
    macro_a, micro_a, macro_b, micro_b = averages(app).values()
    assert (macro_a["Recall"], micro_a["Recall"]) == (result((1 + 1 / 4 + 1) / 3), result(5 / 8))
    assert (macro_b["Recall"], micro_b["F1"]) == (result((1 + 1 / 4 + 1 / 2) / 3), result(2 * 4 / (9 + 8)))
    of_a = ((1 + 2 / 3) / 2 + (1 / 3) / 4 + 1) / 3
    of_b = ((1 / 2 + 2 / 3) / 2 + 1 / 4 + (1 / 2) / 2) / 3
    assert figures(choose(app, "Calculate", "map")) == {"MAP of A": result(of_a), "MAP of B": result(of_b)}


@pytest.mark.parametrize(
    "names",
    [("A/q1", "A/q2", "B/q1", "B/q2"), ("q1/A", "q2/A", "q1/B", "q2/B"), ("A q1", "A q2", "B q1", "B q2")],
)
def test_systems_are_found_however_their_lists_are_named(names):
    lines = [f"{name}: {marks}" for name, marks in zip(names, ["RN", "NR", "NR", "NN"])]
    assert figures(paste_list(visit("mrr"), "\n".join(lines))) == {"MRR of A": "0.7500", "MRR of B": "0.2500"}


@pytest.mark.parametrize("page", ["mrr", "ndcg", "precision", "auc", "err"])
def test_two_systems_are_never_averaged(page):
    for app in (
        link(f"{page}?list=System 1:RNN&list=System 2:NRN"),
        choose(link(f"{page}?list=One:RNN&list=Two:NRN"), "The lists are of", "True"),
    ):
        assert not averages(app)
        assert len(figures(app)) == 2
    app = press(link(f"{page}?list=A/q1:RNN&list=B/q1:NRN"), "Add a list")
    assert all(name.endswith((" of A", " of B")) for name in figures(app))


def test_systems_that_are_not_judged_alike_get_a_warning_until_they_are():
    app = link("precision?list=A/q1:RNR&list=B/q1:NRN")
    assert "different numbers" in noted(app)
    choose(app, "Relevant items in total", "4")
    assert "different numbers" not in noted(app)
    has(choose(app, "Calculate", "recall"), {"Recall of A/q1": 2 / 4, "Recall of B/q1": 1 / 4})
    assert "same queries" in noted(link("precision?list=A/q1:RN&list=A/q2:NR&list=B/q1:NR"))


def test_one_system_has_a_micro_average_when_it_is_asked_for():
    assert "Micro precision" not in figures(link("precision?list=q1:RNNRR&list=q2:NRRNNN"))
    app = choose(link("precision?list=q1:RNNRR&list=q2:NRRNNN&relevant=10,3&average=micro"), "Calculate", "recall")
    has(app, {"Mean recall": (3 / 10 + 2 / 3) / 2, "Micro recall": 5 / 13})


# Document ids.


@pytest.mark.parametrize(
    "text",
    [
        "Ranking: d3 d1 d7\nGrades: d1=3, d3=1, d9=2",
        "d3, d1, d7\nGrades:\nd1: 3\nd3: 1\nd9: 2",
        "D3\nD1\nD7\n\nRelevance judgements:\nd1\t3\nd3\t1\nd9\t2",
        "3 1 7\nGrades: 1:3 3:1 9:2",
        'run = {\n  "q1": [3, 1, 7]\n}\nqrels = {\n  "q1": {1: 3, 3: 1, 9: 2},\n}',
    ],
)
def test_document_ids_with_their_grades_apart(text):
    for app in (link("ndcg?list=d3,d1,d7&grades=d1:3,d3:1,d9:2"), paste_list(visit("ndcg"), text)):
        has(app, {"NDCG": (1 + 3) / (3 + 2 + 1 / L3)})
        assert [row[0].lower().lstrip("d") for row in cells(app)] == ["3", "1", "7", "9"]


@pytest.mark.parametrize(
    "query",
    [
        "list=d3,d1,d7&relevant=d1,d9",
        "list=3,1,7&relevant=1,9",
        "list=q1:d3,d1,d7&relevant=q1:d1,d9",
        "list=33,12,7&relevant=12,9",
    ],
)
def test_document_ids_with_the_relevant_ones_apart(query):
    has(link(f"precision?{query}"), {"Precision": 1 / 3, "Recall": 1 / 2, "AP": 1 / 4})


def test_ids_pasted_into_a_cell_and_ids_for_several_queries():
    has(paste_into_cell(visit("precision"), "3 1 7\nRelevant: 1 9"), {"Precision": 1 / 3, "Recall": 1 / 2})
    text = "A/q1: a b\nA/q2: c d\nB/q1: b a\nB/q2: d c\nRelevant for q1: a\nq2 relevant: d e"
    has(
        choose(paste_list(visit("precision"), text), "Calculate", "map"),
        {"MAP of A": (1 + 1 / 4) / 2, "MAP of B": (1 / 2 + 1 / 2) / 2},
    )


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Item,Rating\nUp,5\nIt,2", ["Up", "It"]),
        ("Alien\nApollo 13\nUp", ["Alien", "Apollo 13", "Up", "Item 4", "Item 5"]),
        ("Up,4,5\nMission: Impossible,3,2\nThe Truth: Part 2,2,1", ["Up", "Mission: Impossible", "The Truth: Part 2"]),
    ],
)
def test_a_block_of_titles_is_not_taken_for_document_ids(text, items):
    assert [row[0] for row in cells(paste_into_cell(visit("ndcg"), text))] == items


@pytest.mark.parametrize(
    ("page", "text", "words"),
    [
        ("precision", "TP=9 FP=3 FN=15 TN=10^6", "plain digits"),
        ("precision", "TP=9 FP=3 FN=15\nTP=1 FP=1 FN=1", "each once"),
        ("auc", "Predicted: 4.5 3 2\nTrue ranks: 1 3 2", "both as ranks"),
        ("auc", "Item\tScore\tTrue rank\na\t0.9\t1\nb\t0.2\t2", "'Score'"),
    ],
)
def test_counts_and_ranks_that_could_be_misread_are_refused(page, text, words):
    app = visit(page)
    before = figures(app)
    assert words in noted(paste_list(app, text))
    assert figures(app) == before


def test_queries_with_titles_are_not_taken_for_systems():
    has(link("mrr?list=Q1 jaguar:NNR&list=Q2 python:RNN&list=Q3 AC/DC:NRN"), {"MRR": (1 / 3 + 1 + 1 / 2) / 3})


def test_a_refused_paste_leaves_the_predictions_in_view():
    app = paste_into_cell(visit("ndcg"), "Item\tActual\n" + "a\t1\n" * 300)
    assert "unscored" not in parts(app, "table")[0]["look"]


# A long list.


@pytest.mark.parametrize("letters", [TWENTY, "RNNNN" * 10])
def test_a_long_list_is_a_strip_with_no_scores(letters):
    app = link(f"precision?list={letters}")
    (strip,) = parts(app, "strip")
    assert "".join(mark["letter"] for mark in strip["marks"]) == letters
    assert not parts(app, "table")
    state = app.session_state["visit"].state
    page = LESSONS["precision"]
    assert "Predicted" not in page.work(state(page.data), state(page.kind)).calculations[0].table
    has(app, {"Precision": letters.count("R") / len(letters)})

    change = {
        "part": strip["name"],
        "do": "cell",
        "row": strip["marks"][2]["id"],
        "column": strip["column"],
        "text": "1",
    }
    has(act(app, change), {"Precision": (letters.count("R") + 1) / len(letters)})
    assert "unscored" in parts(press(app, "Show as a table"), "table")[0]["look"]


def test_a_written_list_has_no_predictions_in_its_export_or_its_question():
    page = LESSONS["precision"]
    written = Ranked.written("N R | R")
    assert written.as_text() == {"Rank": ["1", "2", "-"], "Item": ["Item 1", "Item 2", "Item 3"], "Actual": list("011")}
    assert "Predicted" not in page.lesson.question(page.lesson.solve(written, page.kind())).result.table


def test_pasted_predictions_are_shown_again():
    app = paste_into_cell(link("ndcg?list=3,2"), "a\t0.9\t1\nb\t0.4\t3")
    assert "unscored" not in parts(app, "table")[0]["look"]


# The normalised MAE.


def test_the_normalised_mae_is_on_the_scale_in_view():
    app = link("mae?predicted=4,2,3.5&actual=5,1,2&min_rating=1&max_rating=5")
    assert figures(app)["Normalised MAE"].startswith(result(3.5 / 3 / 4))
    scale = [settings(app)[label] for label in ("Lowest rating", "Highest rating")]
    assert [(box["text"], box["folded"]) for box in scale] == [("1", False), ("5", False)]
    assert figures(link("rmse?min_rating=1"))["Normalised RMSE"].startswith(result(1.4**0.5 / 4))
    assert figures(opened("mae", {"predicted": "4,5;3,5", "actual": "4,0;3,0"}))["MAE"] == "0.5000"
    assert "same number" in said(opened("mae", {"predicted": "1,2", "actual": "1"}).warning)


# None of it crowds a lesson, and all of it can be put to a room.


def test_the_lessons_open_without_any_of_this():
    for page in ("precision", "auc"):
        assert {label for label, field in settings(visit(page)).items() if not field["folded"]} == {"Calculate"}


@pytest.mark.parametrize(
    "text",
    [
        f"precision?list={TWENTY}&relevant=800&recall=0.001",
        "precision?list=a:RN&list=b:NR&list=c:RR&measure=eleven_point",
        "precision?list=a:RN&list=b:NRN&average=micro",
        "precision?tp=9&fp=3&fn=15&tn=13",
        f"precision?{SYSTEMS}",
        "ndcg?" + "&".join(f"list=System {n}:{n},1,2" for n in range(5)),
        "auc?ranks=1,3,2,2",
        "auc?list=5,3,4,4&measure=spearman",
    ],
)
def test_each_figure_can_be_put_to_a_room(text):
    app = link(text)
    page = LESSONS[text.partition("?")[0]]
    state = app.session_state["visit"].state
    offer = page.lesson.question(page.lesson.solve(state(page.data), state(page.kind)))
    assert offer.result.asked == next(iter(figures(app)))
    for name, value in figures(app).items():
        question = offer.question(name)
        assert result(question.value) == value
        assert question.solution()[-1].value == pytest.approx(question.value)
