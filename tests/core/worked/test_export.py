import csv
import io
import re

import pandas as pd
import pytest

from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Conventions, RankedList
from recsys_core.worked import Row, Step, Worked, export
from recsys_core.worked.export import to_csv
from tests.core.worked.markup import MARKUP, markup_in
from tests.support import compiles


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("“5” — €", r"{\textquotedblleft}5{\textquotedblright} {\textemdash} {\texteuro}"),
        ("‘a’ – «ą»", r"{\textquoteleft}a{\textquoteright} {\textendash} {\guillemotleft}{\k{a}}{\guillemotright}"),
        ("e\u0301 ǎ 東", r"{\'e} \v{a} {[U+6771]}"),
        ('[a--b] "50%"', r"{[}a{-}{-}b{]} {\textquotedbl}50{\%}{\textquotedbl}"),
    ],
)
def test_latex_sets_what_its_fonts_have(text, latex):
    assert export.latex_text(text) == latex


def test_every_character_that_is_not_given_as_a_code_point_compiles(tmp_path):
    escaped = (export.latex_text(chr(code)) for code in range(0x3000))
    assert compiles(export.latex_document([each for each in escaped if "[U+" not in each]), tmp_path, may_overflow=True)


def test_markdown_has_the_table_and_the_steps_and_keeps_labels_as_text():
    ranked_list = RankedList([Row("![p](p.png) | $x$", 4, 3)], Conventions())
    text = export.to_markdown({"Typed": ["*"]}, METRICS["mae"].work(ranked_list))
    assert "| Typed |\n|---|\n| \\* |" in text
    assert r"| \!\[p\]\(p\.png\) \| \$x\$ | 4 | 3 |" in text
    assert "$$\nS = {\\lvert 4 - 3 \\rvert}\n$$" in text
    assert text.endswith("MAE: 1.0000.\n")


@pytest.mark.parametrize("text", [MARKUP, "- a", "1. a", "+ a", "a\n\n# b", "http://example.org", ":smile:"])
def test_every_text_of_a_calculation_reaches_markdown_as_it_is(text):
    worked = Worked(text, 1, "x", [Step(text, "y")], {}, None, text, [text])
    heading, _, caption, _, closing, note = export.to_markdown({}, worked).strip().split("\n\n")
    for block in (heading.removeprefix("## "), caption, closing, note):
        assert re.sub(r"\\(.)", r"\1", block).startswith(" ".join(text.split()))
        assert not markup_in(block)
        assert not re.search(r"^[-+] |^\d\. |://|:smile:", block)


def test_csv_labels_stay_text_and_numbers_stay_numbers():
    frame = pd.DataFrame({"=label": ["=1+1", "+1", "-1", "@x", "\t=1", "a,b", "Zoë"], "score": [-1.5] * 7})
    heading, *rows = csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig")))
    assert heading == ["'=label", "score"]
    assert rows == [[label, "-1.5"] for label in ("'=1+1", "'+1", "'-1", "'@x", "'\t=1", "a,b", "Zoë")]
