"""A lecture on paper and in Moodle."""

import re
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from recsys_core import limits
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.lecture.export import wording
from recsys_core.lecture.export.download import file_name, lecture_with_key
from recsys_core.lecture.lecture import LectureEntry, Option
from recsys_core.lecture.own_questions import own_question
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.messages import InputError
from recsys_core.practice.questions import ask_for_figure, make_question
from recsys_core.sheets.download import FORMAT_LABELS
from recsys_core.sheets.solutions import before_the_result
from recsys_core.worked import result
from tests.support import AWKWARD, compiles, pdf_text


def own(title, **fields):
    entry = LectureEntry(title, **fields)
    return PreparedEntry(title, entry.words, question=own_question(entry))


def from_practice(kind):
    drawn = exercise(kind, 3, 1)
    return ask_for_figure(drawn, drawn.asked)


EXAMPLE = from_practice("rmse")
QUESTION = from_practice("ndcg")
OPTIONS = (Option("Apple"), Option("Banana $x^2$", is_right=True), Option("Cherry"))
LECTURE = PreparedLecture(
    "Week 3: ranks",
    "Welcome <!-- Secret -->",
    (
        PreparedEntry("Opening", "Listen <!-- Secret -->"),
        own("Number", words="Multiply <!-- Secret -->", answer="0.8765", explanation="Because <!-- Secret -->"),
        PreparedEntry("Errors", "Observe", "RMSE", "/rmse", example=EXAMPLE),
        own("Fruit", options=OPTIONS, explanation="Yellow"),
        PreparedEntry("Run", "", "Training", "/train?seed=4321"),
        PreparedEntry("Gains", "Compute", "NDCG", "/ndcg", question=replace(QUESTION, words="Compute")),
    ),
)


def sources(lecture, sheet_format):
    """Return the handout and the key."""
    with ZipFile(BytesIO(lecture_with_key(lecture, sheet_format))) as archive:
        return [archive.read(name).decode() for name in archive.namelist()]


def as_read(lecture, sheet_format, folder):
    """Return the text of the handout and of the key, as a reader sees it."""
    texts = []
    for source in sources(lecture, sheet_format):
        if sheet_format == "latex":
            assert compiles(source, folder)
            texts.append(pdf_text(folder))
        else:
            texts.append(shown(MarkdownIt("commonmark").enable("table").render(source)))
    return [" ".join(text.split()) for text in texts]


def shown(html):
    root = ElementTree.fromstring(f"<div>{re.sub('<(br|hr)>', ' ', html)}</div>")
    assert not [element for element in root.iter() if element.tag in ("b", "img")]
    return " ".join(root.itertext())


def items(lecture):
    return list(ElementTree.fromstring(lecture_with_key(lecture, "moodle")))


def is_in_order(parts, text):
    return re.search(".*".join(map(re.escape, parts)), text) is not None


@pytest.mark.parametrize("sheet_format", ["latex", "markdown"])
def test_the_handout_has_each_entry_in_order_and_only_the_key_has_the_answers(sheet_format, tmp_path):
    handout, key = as_read(LECTURE, sheet_format, tmp_path)
    in_handout = ["Week 3: ranks", "Welcome", "Listen", "1. Number", "Multiply", "Observe", result(EXAMPLE.value)]
    in_handout += ["2. Fruit", "Apple", "Banana", "Cherry", "Training", "3. Gains", "Compute"]
    in_handout += [" ".join(row) for row in zip(*QUESTION.table.values())]
    assert is_in_order(in_handout, handout)

    assert is_in_order(["1. Number", "0.8765", "0.8705", "0.8825", "2. Fruit", "B. Banana", "3. Gains"], key)
    wrong = [result(answers[QUESTION.asked]) for answers in QUESTION.mistakes.values()]
    assert wrong
    for answer in ["0.8765", "Because", "Yellow", result(QUESTION.value), *wrong]:
        assert answer in key
        assert answer not in handout
    assert "Secret" not in handout + key
    assert "4321" not in handout


def test_the_handout_is_the_same_whatever_the_answers_are():
    other_options = (Option("Apple", is_right=True), Option("Banana $x^2$"), Option("Cherry"))
    one = PreparedLecture("A", "", (own("B", answer="7"), own("C", options=OPTIONS)))
    other = PreparedLecture("A", "", (own("B", answer="2.5", explanation="D"), own("C", options=other_options)))
    for sheet_format in ("latex", "markdown"):
        assert sources(one, sheet_format)[0] == sources(other, sheet_format)[0]
        assert sources(one, sheet_format)[1] != sources(other, sheet_format)[1]


@given((st.decimals(-1000, 1000, places=4) | st.decimals(-1, 1, places=5)).filter(lambda key: abs(key) >= 0.002))
def test_the_keys_range_is_the_one_that_is_marked_right(answer):
    question = own("A", answer=f"{answer:f}").question
    low, high = map(float, re.findall(r"-?\d+\.\d+", wording.accepted_sentence(question)))
    assert question.accepted[0] - 1e-9 <= low <= question.value <= high <= question.accepted[1] + 1e-9
    assert (low, high) == pytest.approx(question.accepted, abs=1e-4)


def test_moodle_has_an_item_for_each_entry_in_one_category():
    category, *entries = items(LECTURE)
    assert category.findtext("category/text") == "$course$/top/Week 3: ranks"
    kinds = ["description", "description", "numerical", "description", "multichoice", "description", "numerical"]
    assert [entry.get("type") for entry in entries] == kinds
    names = [entry.findtext("name/text") for entry in entries]
    assert names == sorted(names)

    number, choice, on_table = entries[2], entries[4], entries[6]
    assert [number.findtext(f"answer[@fraction='100']/{tag}") for tag in ("text", "tolerance")] == [
        "0.876500",
        "0.006000",
    ]
    options = [(answer.findtext("text"), answer.get("fraction")) for answer in choice.iter("answer")]
    assert options == [("Apple", "0"), (r"Banana \(x^2\)", "100"), ("Cherry", "0")]
    assert float(on_table.findtext("answer/text")) == pytest.approx(QUESTION.value, abs=1e-6)
    assert "Because" in number.findtext("generalfeedback/text")
    assert "Yellow" in choice.findtext("generalfeedback/text")
    asked = " ".join(entry.findtext("questiontext/text") for entry in entries)
    assert [word for word in ("Because", "Yellow", "0.8765", result(QUESTION.value)) if word in asked] == []
    assert b"Secret" not in lecture_with_key(LECTURE, "moodle")


def test_a_lecture_with_no_question_prints_but_is_no_quiz(tmp_path):
    lecture = PreparedLecture("A", "", (PreparedEntry("B" * limits.TITLE_CHARACTERS, "Listen"),))
    assert "Listen" in as_read(lecture, "latex", tmp_path)[0]
    with pytest.raises(InputError):
        lecture_with_key(lecture, "moodle")


def awkward_lecture():
    names = [AWKWARD[row % len(AWKWARD)] for row in range(limits.LESSON_ROWS)]
    table = {"<b>Item</b>": names, "Row": [f"r{row}r" for row in range(len(names))]}
    question = make_question("AP of <b>$$x$$</b>", 0.5, r"Use \(x\) of <b>A</b>.", table, mistakes={"<b>No</b>": 1})
    title = " ".join(AWKWARD[:7])
    return PreparedLecture(title, "", (PreparedEntry(title, "<b>C#</b>", question=question),))


@pytest.mark.parametrize("sheet_format", ["latex", "markdown"])
def test_names_stay_text_on_paper_and_a_long_table_is_whole(sheet_format, tmp_path):
    lecture = awkward_lecture()
    handout, key = as_read(lecture, sheet_format, tmp_path)
    assert "Tom & Jerry 100% Wolf $$x$$ <b>C#</b>" in handout
    assert "AP of <b>$$x$$</b>" in key
    assert re.findall(r"r(\d+)r", handout) == [str(row) for row in range(limits.LESSON_ROWS)]


def test_names_stay_text_in_moodle():
    text = shown(items(awkward_lecture())[1].findtext("questiontext/text"))
    assert not re.search(r"\$\$|\\[(\[]", text)  # which would start a formula
    assert [name for name in AWKWARD if name not in text.replace("\N{WORD JOINER}", "")] == []


def test_each_users_calculation_has_that_users_name_unless_only_one_is_worked_out():
    question = from_practice("mrr")
    named = replace(question, table={"List": ["Cy", "Cy", "Ann", "Bob"]})
    assert [title for title, _ in before_the_result(named)] == ["Cy", "Ann", "Bob"]
    only_second = replace(named, work_out=lambda: question.solution()[1::2])
    ((title, _),) = before_the_result(only_second)
    assert title not in named.table["List"]


@pytest.mark.exhaustive
def test_every_kind_of_exercise_prints_as_an_example_and_as_a_question(tmp_path):
    questions = [from_practice(kind) for kind in LABELS]
    entries = [PreparedEntry("A", "", example=each) for each in questions]
    entries += [PreparedEntry("B", "", question=each) for each in questions]
    for text in as_read(PreparedLecture("C", "", tuple(entries)), "latex", tmp_path):
        assert is_in_order([result(each.value) for each in questions], text)


@given(st.text(max_size=limits.TITLE_CHARACTERS))
def test_any_title_gives_a_plain_file_name_for_each_format(title):
    names = {file_name(PreparedLecture(title, "", ()), sheet_format) for sheet_format in FORMAT_LABELS}
    assert len(names) == len(FORMAT_LABELS)
    assert all(re.fullmatch(r"\w[\w-]*\.(zip|xml)", name) and len(name.encode()) < 255 for name in names)
