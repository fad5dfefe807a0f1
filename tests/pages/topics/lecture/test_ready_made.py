"""The lectures that come with the app: they open and print, and their numbers agree with calculations by hand."""

import re
from io import BytesIO
from itertools import pairwise
from math import exp, log, log2, sqrt
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from scipy.stats import ttest_rel

from pages.kit.lecture import linked, preparing
from pages.topics import TOPICS
from pages.topics.lecture.opening import ready_made
from recsys_core import words
from recsys_core.lecture import file
from recsys_core.lecture.export.download import lecture_with_key
from tests import driving
from tests.support import compiles

MINUTES = 90
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def mean(*values):
    return sum(values) / len(values)


def sigmoid(x):
    return 1 / (1 + exp(-x))


def dcg(*gains):
    return sum(gain / max(1, log2(rank)) for rank, gain in enumerate(gains, 1))


def gini(*counts):
    """Return the Gini index from the differences between all pairs, which is not the lessons' way."""
    return sum(abs(a - b) for a in counts for b in counts) / (2 * len(counts) * sum(counts))


def baseline_mae(prediction):
    return mean(*(abs(prediction - rating) for rating in (1, 2, 4, 5, 5)))


# The answer to each question that asks for a number, in the order of the lecture.
KEYS = {
    "metrics": [
        min(baseline_mae(tenths / 10) for tenths in range(51)),
        sqrt(mean(1, 4, 4, 1)),
        mean(1 / 3, 1, 0),
        dcg(1, 2, 4) / dcg(4, 2, 1),
        (1 / 1 + 2 / 3 + 3 / 5) / 4,
    ],
    "models": [
        3 + (0.6 * (5 - 3.5) + 0.2 * (3 - 4)) / (0.6 + 0.2),
        2.5 * 0.5 + 1.5 * 1,
        2 - 0.2 * (2 * 1 + 0.5 * 0.5 - 1) * 1,
        15 / 32 + (1 - 15 / 32) * (31 / 32) / 2,
        -log(sigmoid(-0.5 - -2)),
    ],
    "experiments": [
        3 / 4,
        ttest_rel([3, 3, 5, 6], [3, 4, 4, 7]).statistic,
        sum(p < 0.05 / 5 for p in (0.004, 0.008, 0.02, 0.04, 0.30)),
        mean(-log2(0.5), -log2(0.25), -log2(1)),
    ],
    "further": [
        gini(3, 2, 1, 1, 2, 0),
        (3 + 2 + 2) / (3 * 3),
        7 / 25 * 1 / 2 + 18 / 25,
        (27 * 1 + 21 * 4) / (100 * 2),
    ],
}
NDCG_OF_A = [0.3, 0.55, 0.1, 0.7, 0.4, 0.2, 0.6, 0.35]
NDCG_OF_BEST_OF_TWENTY = [0.45, 0.6, 0.3, 0.65, 0.55, 0.25, 0.65, 0.4]
# The results that an example's words or notes state: the lecture, the link, the figure and its value.
STATED_RESULTS = [
    ("metrics", "/rmse?case=disagree", "MAE", mean(0, 0, 0, 3, 0)),
    ("metrics", "/rmse?case=disagree", "RMSE", sqrt(mean(0, 0, 0, 9, 0))),
    ("metrics", "/ndcg?case=worst", "NDCG", dcg(3, 3, 4, 4.5, 4.5) / dcg(4.5, 4.5, 4, 3, 3)),
    ("metrics", "/precision?case=systems", "AP of Early", mean(1 / 1, 2 / 6)),
    ("metrics", "/precision?case=systems", "AP of Steady", mean(1 / 2, 2 / 3)),
    ("models", "/factors?case=overshoot", "Error before the step", 0.4 * 2.5 + 2 * 0.3 - 4),
    ("models", "/factors?case=overshoot", "Error after the step", 1.6 * 2.692 + 2.144 * 1.26 - 4),
    ("models", "/xclimf?case=smooth", "Sigmoid", sigmoid(-0.1)),
    ("experiments", "/noise?case=tries", "p-value", ttest_rel(NDCG_OF_BEST_OF_TWENTY, NDCG_OF_A).pvalue),
    ("experiments", "/beyond?case=crowd", "Gini index", gini(3, 3, 1, 1, 1, 0, 0, 0)),
    ("further", "/auc?case=catalogue", "AUC", 93 / 98),
]

for_each_lecture = pytest.mark.parametrize("name", ready_made())


def written(name):
    return file.read(ready_made()[name])


def preparation(name):
    return preparing.prepare(written(name), list(TOPICS.values()))


def figure(link, name):
    """Return the value of the figure with this name, on the page that a link opens."""
    return linked.open_link(link, (), list(TOPICS.values())).offer().question(name).value


def states_number(text, value):
    """Return whether the text has this value, rounded to one decimal place or more."""
    decimals = [number for number in NUMBER.findall(text) if "." in number]
    return any(float(number) == round(value, len(number.partition(".")[2])) for number in decimals)


def test_each_lecture_has_its_keys_checked():
    assert list(ready_made()) == list(KEYS)


@for_each_lecture
def test_a_lecture_opens_with_no_problem(name):
    lecture = written(name)
    assert preparation(name).problems == ()
    texts = [lecture.words]
    for entry in lecture.entries:
        texts += [entry.words, entry.explanation, *(option.words for option in entry.options)]
    assert [problem for text in texts for problem in words.problems(text)] == []


@for_each_lecture
def test_a_copy_of_a_lecture_is_the_same_lecture(name):
    assert file.read(file.write(written(name))) == written(name)


@for_each_lecture
def test_the_notes_give_each_entry_a_later_minute_of_the_class(name):
    minutes = [int(NUMBER.search(words.notes(entry.words)[0])[0]) for entry in written(name).entries]
    assert minutes[0] == 0
    assert all(earlier < later for earlier, later in pairwise([*minutes, MINUTES]))


@for_each_lecture
def test_the_keys_agree_with_calculations_by_hand(name):
    questions = [entry.question for entry in preparation(name).lecture.questions]
    assert [question.value for question in questions if not question.options] == pytest.approx(KEYS[name])


@for_each_lecture
def test_no_example_has_the_table_of_a_question(name):
    lecture = preparation(name).lecture
    shown = [entry.example.table for entry in lecture.entries if entry.example]
    assert [entry.title for entry in lecture.questions if entry.question.table in shown] == []


@pytest.mark.parametrize(("name", "link", "figure_name", "by_hand"), STATED_RESULTS)
def test_a_result_that_an_entry_states_is_the_one_on_its_page(name, link, figure_name, by_hand):
    (entry,) = [entry for entry in written(name).entries if entry.link == link]
    assert figure(link, figure_name) == pytest.approx(by_hand)
    assert states_number(entry.words, by_hand)


def test_the_winners_that_the_notes_name_win_on_their_pages():
    top_three = "/precision?case=systems&k=3"
    assert figure(top_three, "AP@3 of Steady") > figure(top_three, "AP@3 of Early")
    assert max("ABC", key=lambda model: figure("/sampling", f"Exact AP of {model}")) == "C"
    assert min("ABC", key=lambda model: figure("/sampling", f"Sampled AP of {model}")) == "C"
    assert figure("/online", "True precision of New") > figure("/online", "True precision of Old")
    assert figure("/online", "Logged precision of New") < figure("/online", "Logged precision of Old")


@pytest.mark.exhaustive
def test_the_results_of_the_two_splits_are_those_of_the_sample():
    entries = written("experiments").entries
    (index,) = [index for index, entry in enumerate(entries) if "splits-real" in entry.link]
    app = driving.opened("splits", linked.parameters_of(entries[index].link))
    (verdict,) = re.findall(r'<p class="lab-verdict">(.*?)</p>', " ".join(html.proto.body for html in app.get("html")))
    at_random, by_time = (float(number) for number in re.findall(r"0\.\d+", verdict))
    assert states_number(entries[index - 1].words, at_random)
    assert states_number(entries[index].words, by_time)


@for_each_lecture
def test_the_handout_and_the_key_compile(name, tmp_path):
    documents = ZipFile(BytesIO(lecture_with_key(preparation(name).lecture, "latex")))
    handout, key = documents.namelist()
    assert compiles(documents.read(handout).decode(), tmp_path)
    assert compiles(documents.read(key).decode(), tmp_path)


@for_each_lecture
def test_moodle_gets_each_question_with_its_key(name):
    lecture = preparation(name).lecture
    quiz = ElementTree.fromstring(lecture_with_key(lecture, "moodle"))
    numerical = quiz.findall("question[@type='numerical']")
    keys = [float(question.findtext("answer[@fraction='100']/text")) for question in numerical]
    assert keys == pytest.approx(KEYS[name], abs=1e-4)
    assert len(numerical) + len(quiz.findall("question[@type='multichoice']")) == len(lecture.questions)
