"""Where the pages of a printed lecture end."""

import re
from dataclasses import replace

import pytest

from recsys_core.exercise_bank import exercise
from recsys_core.lecture.export import paper
from recsys_core.lecture.export.latex import LatexFormat
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from tests.support import compiles, pdf_text

HEIGHTS = range(350, 700, 2)  # in points, from the middle of the page to its foot


def table_of(row_count):
    return {"Heading": [f"cell{number}" for number in range(row_count)]}


def pages_with(source, folder):
    """Print this LaTeX once at each height of the page. Return the text of each page."""
    blocks = [rf"\newpage\rule{{0pt}}{{{height}pt}}Words\par {source}" for height in HEIGHTS]
    assert compiles(LatexFormat().document("Tables", blocks), folder)
    return pdf_text(folder).split("\f")


@pytest.mark.parametrize("row_count", [1, 5, 20])
def test_a_short_table_stays_on_one_page_wherever_it_starts(row_count, tmp_path):
    pages = pages_with(LatexFormat().table(table_of(row_count)), tmp_path)
    assert [page.count("cell") for page in pages if "Heading" in page] == [row_count] * len(HEIGHTS)


@pytest.mark.parametrize("row_count", [5, 15])
def test_an_example_has_its_table_on_the_page_of_its_title(row_count, tmp_path):
    example = replace(exercise("mae", 1, 1), table=table_of(row_count))
    lecture = PreparedLecture("Week 3", "", (PreparedEntry("Errors", "Look at these.", example=example),))
    handout = paper.handout(lecture, LatexFormat())
    from_title_to_table = re.search(r"\\needlines\{\d+\}\\subsection.*?\\end\{longtable\}\}", handout, re.DOTALL)[0]
    pages = pages_with(from_title_to_table, tmp_path)
    assert [page.count("cell") for page in pages if "Errors" in page] == [row_count] * len(HEIGHTS)
