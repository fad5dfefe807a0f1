"""A sheet comes with its key, and the key says how to make both again."""

from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from recsys_core.exercise_bank import LABELS
from recsys_core.metrics.base import DISCOUNTS
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.sheets import latex, markdown
from recsys_core.sheets.download import FORMAT_LABELS, file_name, sheet_with_key
from recsys_core.sheets.sheet import Sheet
from recsys_core.worked.export import latex_text

SEED = 987_654_321
USUAL = Sheet(("mae",), 1, SEED, 2)
UNUSUAL = Sheet(("recall", "ndcg"), 2, SEED, 3, "trec", "Quiz <1> & ü", with_formulas=False, edition=FIRST_EDITION)


def unzipped(sheet, sheet_format):
    with ZipFile(BytesIO(sheet_with_key(sheet, sheet_format))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(("sheet_format", "writer", "ending"), [("latex", latex, "tex"), ("markdown", markdown, "md")])
def test_a_zip_holds_the_sheet_and_its_key_and_only_the_key_has_the_number(sheet_format, writer, ending):
    files = unzipped(UNUSUAL, sheet_format)
    assert files == {
        f"sheet-{UNUSUAL.mark}.{ending}": writer.questions(UNUSUAL),
        f"key-{UNUSUAL.mark}.{ending}": writer.key(UNUSUAL),
    }
    assert [str(SEED) in text for text in files.values()] == [False, True]


def test_each_format_has_a_file_name_of_its_own_with_the_mark():
    names = [file_name(USUAL, sheet_format) for sheet_format in FORMAT_LABELS]
    assert [name.rpartition(".")[2] for name in names] == ["zip", "zip", "xml"]
    assert len(set(names)) == len(names)
    assert all(USUAL.mark in name for name in names)


def from_settings(lines):
    """Return the sheet that a teacher gets by entering these lines of a key."""
    entered = dict(line.split(": ", 1) for line in lines)
    kinds = {label: key for key, label in LABELS.items()}
    discounts = {label: key for key, label in DISCOUNTS.items()}
    return Sheet(
        kinds=tuple(kinds[label] for label in entered["Exercises on"].split(", ")),
        level=int(entered["Level of the sheet"]),
        seed=int(entered["Sheet number"]),
        count=int(entered["Variants"]),
        discount=discounts.get(entered["NDCG's discount"]),
        title=entered.get("Title", ""),
        with_formulas=entered["Print the formulas"] == "on",
        edition=FIRST_EDITION if entered["Reprint a sheet of the first edition"] == "on" else CURRENT_EDITION,
    )


@pytest.mark.parametrize("sheet", [USUAL, UNUSUAL])
def test_the_key_of_every_format_makes_the_same_sheet_again(sheet):
    lines = [line[2:].replace("\\", "") for line in markdown.key(sheet).splitlines() if line.startswith("- ")]
    assert from_settings(lines) == sheet

    assert [line for line in lines if latex_text(line) not in latex.key(sheet)] == []

    quiz = ElementTree.fromstring(sheet_with_key(sheet, "moodle"))
    description = ElementTree.fromstring(f"<div>{quiz.findtext('question/info/text')}</div>")
    assert [item.text for item in description.iter("li")] == lines


def test_no_question_in_moodle_has_the_number():
    quiz = ElementTree.fromstring(sheet_with_key(UNUSUAL, "moodle"))
    seen_by_students = [*quiz.iterfind("question[@type='numerical']"), *quiz.iterfind("question/category")]
    assert len(seen_by_students) == 2 * 3 + 2
    assert not any(str(SEED) in "".join(element.itertext()) for element in seen_by_students)
