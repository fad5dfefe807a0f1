import csv
import io
import re

import pandas as pd
import pytest

from pages.kit.steps import calculation
from pages.topics import TOPICS
from pages.topics.xclimf.page import Update
from recsys_core.worked import Step, Worked, export
from recsys_core.worked.export import to_csv
from tests.pages.topics.test_walkthrough import walked
from tests.support import AWKWARD, LESSONS, METHOD_LESSONS, compiles

TITLES = ["Dr. Strangelove or: How I Learned to Stop Worrying and Love the Bomb (1964)", "W" * 90, "千と千尋の神隠し"]
LABELS = [*AWKWARD, *TITLES, r"\input{nothing}", "*", "Łódź ǫ ș 😀", '"quoted"\nline']


@pytest.mark.parametrize("name", LESSONS)
def test_the_latex_compiles_and_fits_the_paper_with_awkward_labels(name, tmp_path):
    lesson, texts = LESSONS[name], len(LESSONS[name].data.about("table").texts)
    for lists in ([None], TITLES)[:texts]:
        rows = [
            (lists[n % len(lists)], label, float(n % 4) * -1e12, n % 11 / 2)[2 - texts :]
            for n, label in enumerate(LABELS)
        ]
        table = lesson.data(table=tuple(rows))
        assert compiles(
            export.to_latex(table.as_text("table"), *lesson.work(table, lesson.kind()).calculations), tmp_path
        )


def test_an_xclimf_update_compiles(tmp_path):
    assert compiles(export.to_latex(Update().as_text("ratings"), walked()), tmp_path)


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
    state = LESSONS["mae"].data(table=(("![p](p.png) | $x$", 4, 3),))
    text = export.to_markdown(state.as_text("table"), state.work("mae"))
    assert r"| \!\[p\]\(p\.png\) \| \$x\$ | 4 | 3 |" in text
    assert "$$\nS = {\\lvert 4 - 3 \\rvert}\n$$" in text
    assert text.endswith("MAE: 1.0.\n")


MARKUP = "<b>*Ann*</b> _a_ `b` [c](d) $e$ ~~f~~ &amp; | \\relax{} 5% #g ^h www.example.org"
EVERY_CASE = [
    pytest.param(lesson, settings, id=f"{name} {case}")
    for name, lesson in (LESSONS | METHOD_LESSONS).items()
    for case, (_, settings) in lesson.cases(TOPICS[name].read("cases.toml")).items()
]


def labelled(lesson, settings, mark):
    """The table of a case, with the mark in each of its texts, and the calculations on it."""
    texts = lesson.data.about("table").texts
    rows = [list(row) for row in settings.case.table]
    for n, row in enumerate(rows):
        for column, heading in enumerate(texts):
            if heading == "Genres":  # every other film loses them, so that a note names it
                row[column] = None if n % 2 else row[column]
            elif row[column]:
                row[column] = f"{mark} {row[column]}"
    table = settings.case.changed(table=tuple(map(tuple, rows)))
    return table.as_text("table"), *lesson.work(table, settings).calculations


def markup_in(markdown):
    """What a Markdown parser acts on. A backslash makes the mark after it plain text."""
    return re.findall(r"[<>*_`\[\]$~&|#^\\\n]|www\.", re.sub(r"\\[!-/:-@\[-`{-~]", "", markdown))


@pytest.mark.parametrize(("lesson", "settings"), EVERY_CASE)
def test_a_label_adds_no_markup_to_any_export_or_step(lesson, settings):
    plain, awkward = (labelled(lesson, settings, mark) for mark in ("Ann", MARKUP))
    markdown = export.to_markdown(*awkward)
    assert r"\<b\>\*Ann\*\<\/b\>" in markdown
    assert markup_in(markdown) == markup_in(export.to_markdown(*plain))
    assert not re.search(r"<b>|\\relax|\$e\$|5%|&amp", export.to_latex(*awkward).replace(r"\&", ""))
    for one, other in zip(plain[1:], awkward[1:]):
        assert calculation.steps(one.steps, one.convention) == calculation.steps(other.steps, other.convention)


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
