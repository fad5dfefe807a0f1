"""Sheets of variants: on paper, in Markdown and for Moodle."""

import html
import re
import subprocess
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from itertools import product
from xml.etree import ElementTree

import pytest

from recsys_core import InputError, metrics
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.metrics.rmse import NO_ROOT
from recsys_core.practice import typeset
from recsys_core.sheets import latex, markdown, moodle
from recsys_core.sheets.sheet import Sheet
from tests.support import AWKWARD, compiles, require

SEED = 987_654_321
WRITERS = latex.questions, latex.key, markdown.questions, markdown.key, moodle.quiz
TALLEST, WIDEST = ("coverage", "gini", "t", "rmse"), ("hit_rate", "leak", "weighted", "kendall_tau")


def printed(sources, folder):
    """The text on each page, with the documents' bodies joined so that TeX starts only once."""
    bodies = [source.partition(r"\begin{document}")[2].rpartition(r"\end{document}")[0] for source in sources]
    assert compiles(sources[0].replace(bodies[0], "\n\\newpage".join(bodies)), folder)
    assert "Overfull" not in (folder / "example.log").read_text(errors="replace")
    text = subprocess.check_output([require("pdftotext"), "-layout", "example.pdf", "-"], cwd=folder, text=True)
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def test_every_kind_of_sheet_compiles_with_each_variant_whole_on_a_page_of_its_own(tmp_path):
    mixes = [*((kind,) for kind in LABELS), ("mae", "rmse", "mrr", "ndcg"), TALLEST, WIDEST]
    sheets = [Sheet(kinds, level, SEED, 3) for kinds, level in product(mixes, (1, 2, 3))]
    pages = printed(list(map(latex.questions, sheets)), tmp_path)
    assert len(pages) == 3 * len(sheets)
    for page, (sheet, number) in zip(pages, product(sheets, (1, 2, 3))):
        assert re.search(rf"Name: Variant {number} of sheet {sheet.mark}", page)
        for each in sheet.variant(number).values():
            rows = [" ".join(row) for row in zip(*each.table.values())]
            assert [row for row in rows if page.count(row) < rows.count(row)] == []
            assert f"{each.asked.split()[-1]}:" in page


def test_every_key_compiles_and_each_of_its_pages_has_the_mark(tmp_path):
    assert printed([latex.key(Sheet((kind,), 3, SEED, 2)) for kind in LABELS], tmp_path)
    sheet = Sheet(("mae", "mrr"), 3, SEED, 100)
    pages = printed([latex.key(sheet)], tmp_path)
    assert len(pages) > 2
    assert all(f"Key to sheet {sheet.mark}" in page and "Variant" in page for page in pages)


def test_a_title_stays_text(tmp_path):
    sheet = Sheet(("mae",), 1, SEED, 1, title=" ".join(AWKWARD)[:95] + " a/b\0")
    assert "user_1 Tom & Jerry 100% Wolf $$x$$ <b>C#</b>" in printed([latex.questions(sheet)], tmp_path)[0]
    assert r"\<b\>C\#" in markdown.questions(sheet)
    path = ElementTree.fromstring(moodle.quiz(sheet).encode()).findtext("question/category/text")
    assert len(path.replace("//", "").split("/")) == 4


def test_the_key_is_apart_and_right_and_no_students_sheet_has_the_seed():
    sheet = Sheet(("mae",), 1, SEED, 30)
    tables = [each.table for each in sheet.exercises["mae"]]
    assert len(set(map(str, tables))) == 30
    errors = [sum(abs(float(p) - float(r)) for p, r in zip(each["Predicted"], each["Actual"])) / 4 for each in tables]
    assert [float(line.split("|")[3]) for line in markdown.key(sheet).splitlines()[-30:]] == errors
    for write in WRITERS:
        assert sheet.mark in write(sheet)
    assert not re.search("987.?654|seed", latex.questions(sheet) + markdown.questions(sheet))
    assert "key" not in (latex.questions(sheet) + markdown.questions(sheet)).lower()


def test_the_mark_changes_with_the_exercises_and_not_with_their_number_or_title():
    def mark(kinds=("ndcg",), level=2, seed=1, count=5, **more):
        return Sheet(kinds, level, seed, count, **more).mark

    assert mark() == mark(count=50, title="Quiz", with_formulas=False)
    assert len({mark(), mark(seed=2), mark(level=3), mark(kinds=("ndcg", "mae")), mark(discount="trec")}) == 5


@pytest.mark.parametrize("discount", ["jarvelin", "trec"])
def test_a_fixed_discount_is_in_every_task_and_every_answer(discount):
    for each in Sheet(("ndcg",), 2, SEED, 20, discount).exercises["ndcg"]:
        actual, predicted = (list(map(float, each.table[column])) for column in ("Actual", "Predicted"))
        assert ("rank + 1" in each.task) == (discount == "trec")
        assert each.answers["NDCG"] == pytest.approx(metrics.ndcg(actual, predicted, discount=discount))


def test_a_kind_with_few_exercises_still_fills_the_sheet():
    assert len(Sheet(("sampled",), 1, SEED, 100).exercises["sampled"]) == 100


@pytest.mark.parametrize("changes", [{"count": 101}, {"kinds": ()}, {"kinds": (*TALLEST, "mae")}, {"title": "x" * 101}])
def test_limits(changes):
    with pytest.raises(InputError):
        Sheet(**{"kinds": ("mae",), "level": 1, "seed": 1, "count": 1} | changes)


def test_no_task_is_left_with_a_formula_in_plain_text():
    for kind, seed in product(LABELS, range(8)):
        assert not re.search(r"\^|log2|=| x ", typeset.task(exercise(kind, 3, seed).task, str, lambda _: ""))


def graded(question, response):
    """As Moodle's numerical question does: by the first answer whose tolerance holds the response."""
    for answer in question.iter("answer"):
        value = answer.findtext("text")
        if value == "*" or abs(response - float(value)) <= float(answer.findtext("tolerance")):
            return int(answer.get("fraction")), html.unescape(answer.findtext("feedback/text"))
    return None


@pytest.mark.parametrize("kind", LABELS)
def test_moodle_xml_has_the_documented_form_and_grades_as_practice_does(kind):
    """After "Moodle XML format" in Moodle's manual, and `import_numerical` in its question/format/xml/format.php."""
    sheet = Sheet((kind,), 3, SEED, 5)
    source = moodle.quiz(sheet)
    assert source.startswith('<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    category, *questions = ElementTree.fromstring(source.encode())
    assert category.attrib == {"type": "category"}
    assert category.findtext("category/text").startswith("$course$/")
    assert len({question.findtext("name/text") for question in questions}) == 5
    for question, each in zip(questions, sheet.exercises[kind]):
        assert (question.tag, question.attrib) == ("question", {"type": "numerical"})
        assert {child.tag for child in question} == {
            "name",
            "questiontext",
            "generalfeedback",
            "defaultgrade",
            "answer",
        }
        assert question.find("questiontext").attrib == {"format": "html"}
        asked = ElementTree.fromstring(f"<div>{question.findtext('questiontext/text')}</div>")
        assert [[cell.text for cell in row] for row in asked.iterfind("table/tbody/tr")] == [
            list(row) for row in zip(*each.table.values())
        ]
        assert [answer.get("fraction") for answer in question.iter("answer")].count("100") == 1
        assert graded(question, round(each.answers[each.asked], 2))[0] == 100
        assert graded(question, 1234)[0] == 0
        for values in each.mistakes.values():
            response = {each.asked: values[each.asked]}
            assert graded(question, *response.values())[0] == (0 if each.wrong(response) else 100)


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("kind", LABELS)
def test_a_moodle_question_says_which_form_to_type_and_accepts_an_answer_in_that_form(kind, level):
    sheet = Sheet((kind,), level, SEED, 5)
    _, *questions = ElementTree.fromstring(moodle.quiz(sheet).encode())
    for question, each in zip(questions, sheet.exercises[kind], strict=True):
        instruction = question.findtext("questiontext/text").rpartition("<p>")[2]
        assert [word for word in ("point", "fraction", "comma", "percent") if word not in instruction] == []
        right = Decimal(f"{each.answers[each.asked]:.9f}")
        for unit, rule in product(("0.01", "0.001", "0.0001"), (ROUND_HALF_UP, ROUND_HALF_DOWN)):
            assert graded(question, float(right.quantize(Decimal(unit), rule)))[0] == 100
        assert "point" in graded(question, 1234)[1]  # which is how Moodle reads 12,34


def test_moodle_names_the_slip():
    sheet = Sheet(("rmse",), 1, SEED, 1)
    table = sheet.variant(1)["rmse"].table
    mean_square = sum((float(p) - float(r)) ** 2 for p, r in zip(table["Predicted"], table["Actual"])) / 4
    assert NO_ROOT in graded(ElementTree.fromstring(moodle.quiz(sheet).encode())[1], mean_square)[1]
