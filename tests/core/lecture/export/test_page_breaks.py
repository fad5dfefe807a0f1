"""Where the pages of a printed lecture end."""

import pytest

from recsys_core.lecture.export.latex import LatexFormat
from tests.support import compiles, pdf_text


@pytest.mark.parametrize("row_count", [1, 5, 20])
def test_a_short_table_stays_on_one_page_wherever_it_starts(row_count, tmp_path):
    latex = LatexFormat()
    table = latex.table({"Heading": [f"row{number}" for number in range(row_count)]})
    heights = range(350, 700, 4)  # in points, from the middle of the page to its foot
    blocks = [rf"\newpage\rule{{0pt}}{{{height}pt}}Words\par {table}" for height in heights]
    assert compiles(latex.document("Tables", blocks), tmp_path)

    rows_under_each_heading = [page.count("row") for page in pdf_text(tmp_path).split("\f") if "Heading" in page]
    assert rows_under_each_heading == [row_count] * len(heights)
