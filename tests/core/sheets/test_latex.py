"""Sheets and keys on paper, as pdflatex prints them."""

import re
from itertools import product
from xml.etree import ElementTree

import pytest

from recsys_core.exercise_bank import LABELS
from recsys_core.sheets import latex, markdown, moodle
from recsys_core.sheets.sheet import Sheet
from tests.support import AWKWARD, compiles, pdf_text

SEED = 987_654_321


TALLEST, WIDEST = ("coverage", "gini", "t", "rmse"), ("hit_rate", "leak", "weighted", "kendall_tau")


def printed(sources, folder):
    """The text on each page, with the documents' bodies joined so that TeX starts only once."""
    bodies = [source.partition(r"\begin{document}")[2].rpartition(r"\end{document}")[0] for source in sources]
    assert compiles(sources[0].replace(bodies[0], "\n\\newpage".join(bodies)), folder)
    assert "Overfull" not in (folder / "example.log").read_text(errors="replace")
    return [" ".join(page.split()) for page in pdf_text(folder).split("\f")[:-1]]


@pytest.mark.parametrize(("levels", "count"), [((3,), 1), pytest.param((1, 2, 3), 3, marks=pytest.mark.exhaustive)])
def test_every_kind_of_sheet_compiles_with_each_variant_whole_on_a_page_of_its_own(tmp_path, levels, count):
    mixes = [*((kind,) for kind in LABELS), ("mae", "rmse", "mrr", "ndcg"), TALLEST, WIDEST]
    sheets = [Sheet(kinds, level, SEED, count) for kinds, level in product(mixes, levels)]
    pages = printed(list(map(latex.questions, sheets)), tmp_path)
    assert len(pages) == count * len(sheets)
    for page, (sheet, number) in zip(pages, product(sheets, range(1, count + 1))):
        assert re.search(rf"Name: Variant {number} of sheet {sheet.mark}", page)
        for each in sheet.variant(number).values():
            rows = [" ".join(row) for row in zip(*each.table.values())]
            assert [row for row in rows if page.count(row) < rows.count(row)] == []
            assert f"{each.asked.split()[-1]}:" in page


def test_every_key_compiles_and_each_of_its_pages_has_the_mark(tmp_path):
    assert printed([latex.key(Sheet((kind,), 3, SEED, 2)) for kind in LABELS], tmp_path)
    sheet = Sheet(("mae", "rmse"), 3, SEED, 100, "trec", title=" ".join(AWKWARD)[:100])
    pages = printed([latex.key(sheet)], tmp_path)
    assert f"Sheet number: {SEED}" in pages[0]
    assert len(pages) > 2
    assert all(f"Key to sheet {sheet.mark}" in page and "Variant" in page for page in pages)


def test_a_title_stays_text(tmp_path):
    sheet = Sheet(("mae",), 1, SEED, 1, title=" ".join(AWKWARD)[:95] + " a/b\0")
    assert "user_1 Tom & Jerry 100% Wolf $$x$$ <b>C#</b>" in printed([latex.questions(sheet)], tmp_path)[0]
    assert r"\<b\>C\#" in markdown.questions(sheet)
    path = ElementTree.fromstring(moodle.quiz(sheet).encode()).findtext("question/category/text")
    assert len(path.replace("//", "").split("/")) == 4
