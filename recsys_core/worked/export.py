"""Calculations and tables as LaTeX, Markdown or CSV, in which labels stay text."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from pylatexenc import latexencode

from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked

Table = Mapping[str, Sequence[str]]

# pylatexenc knows more characters than these, but the rest need fonts or packages that a small TeX lacks.
_SETTABLE = re.compile("[ -~¡-ňŊ-žΑ-Ωά-ώ‐-…‰‹›€№™←-↔−∞≠≤≥]")
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"))


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def latex_text(text: str) -> str:
    """ASCII that any pdflatex can set. A character outside its fonts is shown by its code point."""
    return str(_ENCODER.unicode_to_latex(" ".join(text.split())))


def latex_table(table: Table) -> str:
    heading, *rows = (" & ".join(map(latex_text, row)) + r" \\" for row in (table, *zip(*table.values())))
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}" if len(table) > 6 else ""
    begin = rf"\begin{{longtable}}{{{'l' * len(table)}}}"
    return "\n".join([f"{{{size}", begin, heading, r"\hline", *rows, r"\end{longtable}}"])


def markdown_table(table: Table) -> str:
    heading, *rows = ("| " + " | ".join(map(_markdown_cell, row)) + " |" for row in (table, *zip(*table.values())))
    return "\n".join([heading, "|" + "---|" * len(table), *rows])


def latex_document(blocks: Sequence[str]) -> str:
    packages = r"\usepackage[T1]{fontenc}\usepackage{amsmath,longtable,geometry}"
    preamble = r"\documentclass{article}", packages, r"\geometry{margin=2cm}\setlength{\parindent}{0pt}"
    return "\n".join([*preamble, r"\begin{document}", "", "\n\n".join(blocks), "", r"\end{document}", ""])


def to_latex(given: Table, worked: Worked[Any]) -> str:
    """`given` is the table as it was typed, or empty."""
    blocks = [rf"\section*{{{latex_text(worked.name)}}}", _latex_maths(worked.formula)]
    blocks += [latex_table(table) for table in (given, worked.table) if table]
    for step in worked.steps:
        blocks += [latex_text(step.caption), _latex_maths(step.latex)]
    return latex_document([*blocks, *map(latex_text, _closing(worked))])


def to_markdown(given: Table, worked: Worked[Any]) -> str:
    blocks = [f"## {worked.name}", f"$$\n{worked.formula}\n$$"]
    blocks += [markdown_table(table) for table in (given, worked.table) if table]
    for step in worked.steps:
        blocks += [step.caption, f"$$\n{step.latex}\n$$"]
    return "\n\n".join([*blocks, *_closing(worked)]) + "\n"


def _closing(worked: Worked[Any]) -> list[str]:
    convention = f" ({worked.convention})" if worked.convention else ""
    return [f"{worked.name}: {result(worked.value)}{convention}.", *worked.notes]


def _latex_maths(latex: str) -> str:
    """Inline maths, unlike a display, breaks across lines."""
    lines = " \\\\[1ex]\n".join(rf"$\displaystyle {line}$" for line in latex.split(r" \\ "))
    return "\n".join([r"\begin{flushleft}", lines, r"\end{flushleft}"])


def _markdown_cell(text: str) -> str:
    return text if re.fullmatch(r"-?[\w .]*", text) and "_" not in text else markdown_text(text)


def _beyond_the_fonts(character: str) -> str:
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[U+{ord(character):04X}]}}"


_COMMANDS = {c: tex for c, tex in latexencode.get_builtin_uni2latex_dict().items() if _SETTABLE.match(chr(c))}
_COMMANDS |= {ord(mark): mark for mark in "[]*`'-"}  # in braces, these make no optional argument and no ligature
_COMMANDS |= {ord('"'): r"\textquotedbl", 0x7F: "[U+007F]"}
_ENCODER = latexencode.UnicodeToLatexEncoder(
    conversion_rules=[latexencode.UnicodeToLatexConversionRule(latexencode.RULE_DICT, _COMMANDS)],
    replacement_latex_protection="braces-all",
    unknown_char_policy=_beyond_the_fonts,
    unknown_char_warning=False,
)


def to_csv(frame: pd.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe. The BOM makes Excel read UTF-8."""
    safe = frame.rename(columns=_inert)
    for column in safe.select_dtypes(exclude="number"):
        safe[column] = safe[column].map(_inert)
    text: str = safe.to_csv(index=False, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value
