"""The five lessons on method as pages: their cases, their claims and odd tables."""

import math
import re
from contextlib import suppress
from itertools import pairwise, takewhile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pages.kit.board.histogram import histogram
from pages.topics import TOPICS
from pages.topics.noise.page import FIRST_SCORES_OF_A as A
from pages.topics.noise.page import FIRST_SCORES_OF_B as B
from pages.topics.sampling.page import STATIONS, Ranks, exact_beside_sampled
from recsys_core import InputError
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.online import world
from recsys_core.experiments.sampling import comparison
from recsys_core.experiments.sampling.comparison import compare_models
from recsys_core.experiments.sampling.expected import RANK_METRICS
from recsys_core.worked import export
from tests.driving import (
    address,
    cells,
    choose,
    figures,
    formulas,
    go,
    noted,
    opened,
    parts,
    press,
    readout,
    said,
    slide,
    type_in,
    visit,
)
from tests.lessons import METHOD_LESSONS, answer
from tests.states import fields_of
from tests.support import AWKWARD, compiles, redo

CASES = {
    (name, case): loaded for name, lesson in METHOD_LESSONS.items() for case, (_, loaded) in lesson.cases().items()
}
OVERLAP, TRIED = ([row[2] for row in CASES["noise", case].case.table] for case in ("overlap", "tries"))
P = "The t-test's p"

# The figures under each case, and under none, worked out by hand or by SciPy.
CLAIMS = {
    ("splits", ""): {"Leak": 6 / 9, "Leak across users": 7 / 9},
    ("splits", "latest"): {"Leak": 0, "Leak across users": 4 / 9},
    ("splits", "date"): {"Leak": 0, "Leak across users": 0},
    ("splits", "folds"): {},  # which depend on the seed. test_experiments has what holds for all
    ("splits", "homework"): {"MAE, held out": 9.5 / 6, "MAE, training": 3 / 9},
    ("splits", "validation"): {
        "MAE, held out": 7 / 9,
        "Validation, film's mean": 5.5 / 3,
        "Validation, user's mean": 11 / 9,
    },
    ("noise", ""): {"Mean gap": 0.05, P: stats.ttest_rel(B, A).pvalue},
    ("noise", "overlap"): {"Mean gap": 0.05, P: stats.ttest_rel(OVERLAP, A).pvalue},
    ("noise", "more"): {"Mean gap": 0.05, P: stats.ttest_rel(B * 8, A * 8).pvalue},
    ("noise", "tries"): {"Mean gap": 0.65 / 8, P: stats.ttest_rel(TRIED, A).pvalue},
    ("sampling", ""): {"Exact AP of A": 0.01, "Sampled AP of A": 0.6366},
    ("sampling", "auc"): {"Exact AUC of A": 9_900 / 9_999, "Sampled AUC of A": 9_900 / 9_999},
    ("sampling", "recall"): {"Exact Recall@10 of A": 0, "Sampled Recall@10 of A": 1},
    ("sampling", "one"): {"Sampled AP of A": (9_900 + 99 / 2) / 9_999},
    ("sampling", "many"): {"Sampled AP of A": (1 - (100 / 101) ** 201) * 101 / 201},
    ("beyond", ""): {"Coverage": 5 / 8, "Gini": 37 / 72, "Novelty": (11 + math.log2(10)) / 9, "Diversity": 5.5 / 9},
    ("beyond", "same"): {"Coverage": 3 / 8},
    ("beyond", "crowd"): {"Coverage": 5 / 8, "Gini": 39 / 72},
    ("beyond", "niche"): {"Novelty": math.log2(20 * 50 * 100) / 3, "Diversity": 0},
    ("beyond", "mixed"): {"Coverage": 3 / 8, "Novelty": 4 / 3, "Diversity": 2.5 / 3},
    ("online", ""): {"Old on the log": 0.2, "New on the log": 0.145, "Old in truth": 0.25, "New in truth": 0.65},
    ("online", "fair"): {"Old on the log": 0.25, "New on the log": 0.65},
    ("online", "weighted"): {"Old weighted": 0.25, "New weighted": 0.65},
    ("online", "worse"): {"Old weighted": 0.25, "New weighted": 0.11, "New in truth": 0.11},
    ("online", "unseen"): {"Old weighted": 0.25, "New weighted": 0, "New in truth": 0.65},
}


@pytest.mark.parametrize(("lesson", "name"), [*CASES, *((lesson, "") for lesson in METHOD_LESSONS)])
def test_a_link_opens_each_case_with_its_figures_and_its_claim(lesson, name):
    app = opened(lesson, {"case": name})
    shown = {label: float(figures(app)[label]) for label in CLAIMS[lesson, name]}
    assert shown == pytest.approx(CLAIMS[lesson, name], abs=5e-5)
    assert not app.warning
    if name:
        words = re.search(rf"<!-- case-{name} -->\n### .*?\n(.*?)<!--", TOPICS[lesson].read("prose.md"), re.S)[1]
        assert " ".join(words.split()) in said(app.markdown)
        assert figures(press(app, "Back to my table")) == figures(visit(lesson))


def test_a_link_to_a_case_of_a_metric_or_to_none():
    assert figures(opened("rmse", {"case": "even"}))["RMSE"] == "1.0"
    assert "It has: auc, recall, one, many" in said(opened("sampling", {"case": "nope"}).warning)
    assert "name of a lesson" in said(opened("practice", {"case": "even"}).warning)


def test_one_date_leaves_only_bob_on_both_sides():
    assert answer("splits", "date").notes == [
        "Nothing held out, so no score: Ann. Nothing to learn from, a cold start: Cy."
    ]


@pytest.mark.parametrize("seed", range(20))
def test_the_claims_on_noise_do_not_hang_on_the_seed_of_the_redraws(seed):
    few, many = (PairedScores(A, B, copies, seed) for copies in (1, 8))
    assert (few.is_clear, many.is_clear) == (False, True)
    overlap = PairedScores(A, OVERLAP, 1, seed)
    assert overlap.interval("A").contains(overlap.interval("B").mean)
    assert (overlap.is_clear, min(overlap.gaps)) == (True, 0)
    tried = PairedScores(A, TRIED, 1, seed)
    assert "ahead by more than luck" in tried.verdict()
    assert "could be luck" in tried.verdict(tries=20)


def test_one_large_gap_among_eight_gets_one_verdict_and_an_interval_that_agrees():
    b = 0.35, 0.6, 0.15, 0.75, 0.45, 0.25, 0.65, 0.9
    found = answer("noise", table=list(zip("12345678", A, b)), redrawn=1_000)
    assert float(found.figures[P]) == pytest.approx(stats.ttest_rel(b, A).pvalue, abs=5e-5)
    assert found.verdict == "The gap's interval includes 0, so the gap could be luck."
    # The t interval is 0.1125 ± 2.365 * 0.0625, and three users at 0.55 + 0.125 would lift the mean to 2.925 / 11.
    assert found.figures["Its interval"] == "-0.035 to 0.266"
    assert r"\frac{0.9 + 3 \cdot 0.675}{8 + 3}" in found.calculations[-1].steps[1].latex


def test_the_chart_on_noise_gives_the_widths_that_it_draws():
    """With equal gaps of 0.1, only the missed users give a width: 3 / (n + 3) of the 0.6 from -0.25 to 0.35."""
    app = visit("noise", scores={"table": [["x", 0.1, 0.2], ["y", 0.3, 0.4]]})
    assert "0.360 with 2 users, and 0.014 with 128" in said(app.caption)


def test_the_claims_on_sampling():
    def found(key, negatives):
        return compare_models(key, Ranks().by_model(), 10_000, negatives)

    assert all(found("auc", count).sampled == pytest.approx(found("auc", 1).exact) for count in STATIONS)
    assert comparison.places(found("map", 1).sampled) == comparison.places(found("auc", 1).exact)
    assert comparison.places(found("map", 200).sampled)["A"] == 1
    assert answer("sampling").verdict.endswith("puts A first. C, which is truly best, comes last.")
    assert stats.binom.sf(2, 99, 99 / 9_999) < 0.1  # "seldom more than one or two of the top hundred"


@pytest.mark.parametrize("measure", RANK_METRICS)
@pytest.mark.parametrize("negatives", STATIONS)
def test_a_place_on_sampling_follows_from_the_printed_value(measure, negatives):
    found = compare_models(measure, Ranks().by_model(), 10_000, negatives)
    rows = exact_beside_sampled("", found, "").data["rows"]
    for column in (0, 1):
        places, values = zip(*(row["pictures"][column]["text"].strip("#").split(" · ") for row in rows))
        assert list(map(int, places)) == stats.rankdata(-np.array(values, float), method="min").tolist()


def test_two_recalls_of_next_to_nothing_are_a_tie():
    app = visit("sampling", sampling={"measure": "recall", "negatives": 9_999})
    assert [row[2] for row in readout(app, "sides")] == ["#2 · 0.0000", "#2 · 0.0000", "#1 · 0.2000"]


def test_a_sampled_auc_says_that_it_ranks_fewer_items():
    (worked,) = answer("sampling", "auc").calculations
    assert "M(j + 1, m + 1)" in worked.formula
    assert "n = 10,000" in worked.steps[0].caption
    assert "n = m + 1 = 100" in worked.steps[2].caption
    assert r"{P(0) \, M(1, 100)} + {P(1) \, M(2, 100)}" in worked.steps[2].latex
    assert rf"{stats.binom.pmf(1, 99, 99 / 9_999):.4f} \cdot {98 / 99:.4f}" in worked.steps[2].latex


def test_a_film_without_a_training_rating_has_no_mean():
    """Days 1 to 7 train: Alien 5, Up 3 and 4, Jaws 4, Cats 1 and 2. Heat and Dune get 19 / 6."""
    (worked,) = answer("splits", split="date", share=40, question="flattery").calculations
    means = dict(zip(worked.table["Film"], worked.table["Film's mean"]))
    assert (means["Up"], means["Heat"]) == ("3.5", "none, so the overall mean 3.1667")
    assert worked.steps[1].latex.endswith(r"(5 + 3 + 4 + 2 + 4 + 1) / 6 \approx 3.1667")
    assert worked.value == pytest.approx((11 / 6 + 2 + 7 / 6 + 1 + 1 / 6 + 11 / 6 + 1 + 1.5 + 1.5) / 9)


def test_a_user_without_a_training_rating_has_no_mean():
    (worked,) = answer("splits", split="date", question="validation").calculations
    column = zip(worked.table["User"], worked.table["User's mean"])
    assert {user for user, mean in column if mean.startswith("none")} == {"Cy"}
    assert "Overall mean" in worked.steps[0].latex


@pytest.mark.parametrize("share", [10, 40, 50, 90])
def test_the_date_is_drawn_between_the_training_days_and_the_hidden_ones(share):
    rows = [[user, f"Film {n}", day, 3] for user in "AB" for n, day in enumerate((2, 5, 5, 5, 9))]
    (plot,) = parts(visit("splits", timeline={"table": rows}, splits={"split": "date", "share": share}), "plot")
    (line,) = (shape for shape in plot["shapes"] if "dashed" in shape["look"])
    assert [each["point"][0] > line["points"][0][0] for each in plot["handles"]] == [
        each["label"].endswith("held out") for each in plot["handles"]
    ]


@pytest.mark.parametrize("days", [(4, 4, 4, 9), (1, 2, 3, 1_000)])
def test_ratings_on_one_day_or_close_together_each_get_their_own_dot_and_label(days):
    rows = [[user, f"Film {n}", day, 3] for user in "AB" for n, day in enumerate(days)]
    (plot,) = parts(visit("splits", timeline={"table": rows}), "plot")
    assert [each["point"][1] for each in plot["handles"]] == [0, -1, -2, 0, -3, -4, -5, -3]
    assert plot["y"]["labels"] == ["A", "", "", "B", "", ""]
    assert all(each["text"].startswith("Film") for each in plot["handles"])


def test_errors_that_decide_a_verdict_are_never_printed_alike():
    rows = [["A", "x", 1, 2], ["B", "x", 2, 4], ["A", "x", 3, 4.00002]]
    found = answer("splits", table=rows, split="date", question="flattery")
    assert found.figures == {"MAE, held out": "1.00002", "MAE, training": "1.00000"}


@pytest.mark.parametrize(("skew", "films"), [(0, 20), (1, 17), (2, 7)])
def test_the_larger_world_says_how_much_a_user_sees(skew, films):
    """The chances are 1 / 10, 3.4 / r and 12.2 / r², but at most 1."""
    app = visit("online", **{"online-world": {"skew": skew}})
    assert f"about {films} of the 200 films" in noted(app)
    shares = [int(each) / 100 for each in re.findall(r"(\d+)% of (?:each|the likes|those)", noted(app))]
    simulated = world.simulate(0)
    logged = [simulated.logged(name, skew, 500)[0].mean() / simulated.truth(name) for name in ("Old", "New")]
    assert (shares * 2)[:2] == pytest.approx(logged, abs=0.007)


def test_the_toy_log_shows_the_digits_that_its_verdict_rests_on():
    """New's one film is shown to one user in 225, so its 1 like gives 0.0000444."""
    rows = [[f"Film {n}", int(n == 15), int(n == 15)] for n in range(1, 16)]
    found = answer("online", table=rows, skew=2)
    assert (found.figures["New on the log"], found.figures["Old on the log"]) == ("0.00004", "0.00000")
    (part,) = parts(visit("online", log={"table": rows}, online={"skew": 2}), "table")
    assert part["rows"][-1]["pictures"][2]["text"] == "<1%"


@pytest.mark.parametrize(
    ("likes", "skew", "words"),
    [(30, 0, "gives a tie, and so"), (30, 1, "Old, but users would like both"), (60, 1, "tie, but users would prefer")],
)
def test_a_tie_on_the_toy_log_is_called_one(likes, skew, words):
    assert words in answer("online", table=[["x", 30, None], ["y", likes, 1]], skew=skew).verdict


def test_redraws_show_who_was_drawn_and_then_the_interval():
    app = press(visit("noise"), "Redraw once")
    times = [row["pictures"][1]["text"].count("●") for row in parts(app, "table")[0]["rows"]]
    assert sum(times) == 8
    assert float(figures(app)["In this redraw"]) == pytest.approx(np.subtract(B, A) @ times / 8, abs=5e-5)
    assert "Its interval" in figures(press(app, "Redraw 1,000 times"))
    assert "could be luck" in said(app.markdown)


def test_a_histogram_of_round_scores_has_one_peak_and_every_draw():
    draws = np.repeat(np.arange(41), np.round(1e5 * stats.binom.pmf(np.arange(41), 40, 0.5)).astype(int)) / 160
    (series,) = histogram("", "", {"": (draws, None)}, [(-0.05, "", "")], len(draws), "").data["series"]
    heights = np.array(series["bars"])[:, -1]
    peak = heights.argmax()
    assert (np.diff(heights[: peak + 1]) >= 0).all()
    assert (np.diff(heights[peak:]) <= 0).all()


def test_a_histogram_of_a_few_values_has_its_bars_evenly_apart():
    draws = np.repeat(0.05 + np.arange(6) / 16, 10)
    (series,) = histogram("", "", {"": (draws, None)}, [(0, "", "")], len(draws), "").data["series"]
    assert len(set(np.diff(np.flatnonzero(np.array(series["bars"])[:, -1])))) == 1


def test_skew_flips_the_verdict_on_screen_in_both_simulations():
    app = visit("online")
    assert "The log prefers Old, but users would prefer New" in said(app.markdown)
    assert "The log prefers New, and so would users" in said(slide(app, "skew", 0.5).markdown)
    for skew, stars in ((1, ["Old"]), (0, ["New"])):
        rows = readout(visit("online", **{"online-world": {"skew": skew}}), "sides")
        assert [row[0] for row in rows if "★" in row[2]] == stars


@pytest.mark.parametrize(("lesson", "secret"), [("sampling", "0.6366"), ("online", "0.145"), ("beyond", "0.625")])
def test_a_presenters_pictures_keep_the_result_back(lesson, secret):
    def toy(app):
        return str(list(takewhile(lambda part: part["name"] != "cases", parts(app))))

    app = visit(lesson, present=True)
    assert secret not in toy(app)
    assert secret in toy(press(app, "Show result"))


@pytest.mark.parametrize(
    ("lesson", "changes", "words"),
    [
        ("splits", {"table": [["A", "x", 1, 4]]}, "hides nothing"),
        ("splits", {"table": [["A", "x", 1.5, 4]]}, "Row 1 has 1.5 under Day. Type a whole number from 1 to 1,000"),
        ("splits", {"split": "given", "given": 1, "question": "validation"}, "to spare"),
        ("splits", {"split": "date", "table": [["A", "x", 3, 4], ["A", "y", 3, 4]]}, "on the same day"),
        ("noise", {"table": [["A", 0.1, 0.2]]}, "two users or more"),
        ("noise", {"table": [["A", 0.1, "high"]]}, "'high', which is not a number"),
        ("noise", {"table": [["A", 0.1, None]]}, "no complete row"),
        ("sampling", {"items": 500}, "Row 2 has 8437 under User 3. Type a whole number from 1 to 500"),
        ("sampling", {"table": [["A", 1, 1, 1, 1, 1]] * 2}, "Two models are called 'A'"),
        ("beyond", {"table": [["x", None, 5, None, None, None]]}, "Tick a film"),
        ("online", {"table": [["x", 5, None]]}, "Tick a film"),
        ("online", {"table": [["x", 5, "no"]]}, "Row 1 has 'no' under New. Click its box"),
    ],
)
def test_a_table_that_cannot_be_scored_says_why(lesson, changes, words):
    with pytest.raises(InputError, match=words):
        answer(lesson, **changes)


def test_weighted_figures_name_every_listed_film_that_is_never_shown():
    assert answer("online", reach=1).notes == ["Never shown, so the log knows nothing of: Avatar, Amélie, Moon."]


def test_films_without_genres_are_named():
    found = answer("beyond", table=[["x", None, 5, 1, 1, None], ["y", "Drama", 5, 1, None, None]])
    assert found.figures["Diversity"] == "undefined"
    assert "without genres: x" in " ".join(found.notes)


@pytest.mark.parametrize("name", METHOD_LESSONS)
@given(st.data())
def test_any_settings_and_any_cell_are_scored_or_refused(name, data):
    lesson = METHOD_LESSONS[name]
    rows, columns = [list(row) for row in lesson.data().table], lesson.data.columns()
    for row in data.draw(st.lists(st.sampled_from(rows), max_size=4)):
        column = data.draw(st.integers(len(columns.texts), len(row) - 1))
        row[column] = data.draw(st.sampled_from([None, "x", -1, 0, 0.5, 1, 5, 100, 1e300]))
    edited = lesson.data.read({"table": rows[: data.draw(st.integers(0, len(rows)))]})
    with suppress(InputError):
        found = lesson.work(edited, lesson.kind.read(data.draw(fields_of(lesson.kind))))
        assert not re.search(r"\bnan\b|\binf\b", f"{found.figures} {[each.steps for each in found.calculations]}")


@pytest.mark.parametrize(("lesson", "name"), CASES)
def test_a_reader_who_redoes_a_line_gets_the_next(lesson, name):
    checked = 0
    for worked in answer(lesson, name, **({"redrawn": 3} if lesson == "noise" else {})).calculations:
        for step in worked.steps:
            for line in re.split(r",\\allowbreak\\ |, \\quad| \\\\ (?!\\qquad)", step.latex):
                line = line[1:-1] if line.startswith("{") else line
                sides = [redo(side) for side in re.split(r"=|\\approx", line)[1:]]
                for one, other in pairwise(side for side in sides if side is not None):
                    assert float(one) == pytest.approx(float(other), abs=2e-4, rel=2e-3), line
                    checked += 1
    assert checked


@pytest.mark.parametrize(("name", "case"), CASES)
def test_the_latex_compiles_and_fits_the_paper_with_awkward_labels(name, case, tmp_path):
    lesson, settings = METHOD_LESSONS[name], CASES[name, case]
    renamed = dict(zip(dict.fromkeys(row[0] for row in settings.case.table), AWKWARD[1:]))
    edited = settings.case.changed(table=tuple((renamed[row[0]], *row[1:]) for row in settings.case.table))
    assert compiles(export.to_latex(edited.as_text("table"), *lesson.work(edited, settings).calculations), tmp_path)


def test_the_widening_of_an_interval_compiles_even_for_two_users(tmp_path):
    found = answer("noise", table=[["x", 0, 1], ["y", 0.9, 0.1]], redrawn=1_000)
    assert found.figures["Its interval"] == "-1.000 to 1.000"
    assert compiles(export.to_latex({}, *found.calculations), tmp_path)


def test_an_edit_stays_when_the_reader_leaves_and_in_the_address():
    app = type_in(visit("sampling"), 1, "User 1", "1")
    again = opened("sampling", address(go(app, "noise")))
    assert (cells(again)[0][1], figures(again)["Exact AP of A"]) == ("1", "0.2080")


@pytest.mark.parametrize("text", ["8,000", "8.000", "8 000", " 8\N{NARROW NO-BREAK SPACE}000"])
def test_thousands_may_be_grouped_where_only_a_whole_number_will_do(text):
    app = choose(slide(type_in(visit("sampling"), 2, "User 4", text), "negatives", text), "Items", "1,000,000")
    assert cells(app)[1][4] == "8000"
    assert "Among 8,000 negatives" in said(app.markdown)
    assert "1000000 - 1" in " ".join(formulas(app))
    assert cells(type_in(visit("noise"), 1, "A", "0,125"))[0][1] == "0.125"
