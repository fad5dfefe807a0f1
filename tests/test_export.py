import csv
import io
import subprocess

import pandas as pd
import pytest

from recsys_core.examples.kinds import KINDS, PRACTICE_METRICS, as_text, default
from recsys_core.examples.lessons import LESSONS
from recsys_core.practice import sheets
from recsys_core.spreadsheet import to_csv
from recsys_core.worked import export
from recsys_core.xclimf.walkthrough import walk
from tests.support import AWKWARD, require

LABELS = [*AWKWARD, r"\input{nothing}", "*", "Łódź ǫ ș 😀", '"quoted"\nline']


def compiles(source, folder):
    (folder / "example.tex").write_text(source, encoding="ascii")
    command = [require("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "example.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stdout[-1500:]
    return (folder / "example.pdf").stat().st_size > 0


@pytest.mark.parametrize("name", LESSONS)
def test_the_latex_compiles_with_awkward_labels(name, tmp_path):
    lesson = LESSONS[name]
    field = KINDS[lesson.kind][lesson.table]
    cells = [[*[label] * len(field.texts), float(n % 4) * -1e12, n % 11 / 2] for n, label in enumerate(LABELS)]
    example = default(lesson.kind) | {lesson.table: cells}
    assert compiles(export.to_latex(as_text(lesson.kind, lesson.table, example), lesson.work(example)), tmp_path)


def test_an_xclimf_update_compiles(tmp_path):
    example = default("update")
    assert compiles(export.to_latex(as_text("update", "ratings", example), walk(example).worked), tmp_path)


@pytest.mark.parametrize("metric", PRACTICE_METRICS)
def test_a_sheet_compiles(metric, tmp_path):
    assert compiles(sheets.to_latex(sheets.variants(metric, 3, 0, 3)), tmp_path)


def test_markdown_has_the_table_and_the_steps_and_keeps_labels_as_text():
    example = default("accuracy") | {"table": [["![p](p.png) | $x$", 4.0, 3.0]]}
    text = export.to_markdown(as_text("accuracy", "table", example), LESSONS["mae"].work(example))
    assert r"| \!\[p\]\(p\.png\) \| \$x\$ | 4 | 3 |" in text
    assert "$$\nS = {\\lvert 4 - 3 \\rvert}\n$$" in text
    assert text.endswith("MAE: 1.0.\n")


def test_csv_labels_stay_text_and_numbers_stay_numbers():
    frame = pd.DataFrame({"=label": ["=1+1", "+1", "-1", "@x", "\t=1", "a,b", "Zoë"], "score": [-1.5] * 7})
    heading, *rows = csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig")))
    assert heading == ["'=label", "score"]
    assert rows == [[label, "-1.5"] for label in ("'=1+1", "'+1", "'-1", "'@x", "'\t=1", "a,b", "Zoë")]
