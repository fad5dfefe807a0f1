"""A worked calculation as LaTeX or Markdown, in which labels stay text."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked

Table = Mapping[str, Sequence[str]]

_COMMANDS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*-`'"},  # no optional argument after \\, no ligature
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "’": "{'}",
    "–": "--",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"))


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def latex_text(text: str) -> str:
    """ASCII that any pdflatex can set. A character outside its fonts is shown by its code point."""
    return "".join(map(_latex_character, unicodedata.normalize("NFC", " ".join(text.split()))))


def latex_table(table: Table) -> str:
    heading, *rows = (" & ".join(map(latex_text, row)) + r" \\" for row in (table, *zip(*table.values())))
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}" if len(table) > 6 else ""
    return "\n".join(
        [f"{{{size}", rf"\begin{{longtable}}{{{'l' * len(table)}}}", heading, r"\hline", *rows, r"\end{longtable}}"]
    )


def markdown_table(table: Table) -> str:
    heading, *rows = ("| " + " | ".join(map(_markdown_cell, row)) + " |" for row in (table, *zip(*table.values())))
    return "\n".join([heading, "|" + "---|" * len(table), *rows])


def latex_document(blocks: Sequence[str]) -> str:
    preamble = (
        r"\documentclass{article}",
        r"\usepackage{amsmath,longtable,geometry}\geometry{margin=2cm}",
        r"\setlength{\parindent}{0pt}",
    )
    return "\n".join([*preamble, r"\begin{document}", "", "\n\n".join(blocks), "", r"\end{document}", ""])


def to_latex(given: Table, worked: Worked) -> str:
    """`given` is the table as it was typed, or empty."""
    blocks = [rf"\section*{{{latex_text(worked.name)}}}", _latex_maths(worked.formula)]
    blocks += [latex_table(table) for table in (given, worked.table) if table]
    for step in worked.steps:
        blocks += [latex_text(step.caption), _latex_maths(step.latex)]
    return latex_document([*blocks, *map(latex_text, _closing(worked))])


def to_markdown(given: Table, worked: Worked) -> str:
    blocks = [f"## {worked.name}", f"$$\n{worked.formula}\n$$"]
    blocks += [markdown_table(table) for table in (given, worked.table) if table]
    for step in worked.steps:
        blocks += [step.caption, f"$$\n{step.latex}\n$$"]
    return "\n\n".join([*blocks, *_closing(worked)]) + "\n"


def _closing(worked: Worked) -> list[str]:
    convention = f" ({worked.convention})" if worked.convention else ""
    return [f"{worked.name}: {result(worked.value)}{convention}.", *worked.notes]


def _latex_maths(latex: str) -> str:
    """Inline maths, unlike a display, breaks across lines."""
    lines = " \\\\[1ex]\n".join(rf"$\displaystyle {line}$" for line in latex.split(r" \\ "))
    return "\n".join([r"\begin{flushleft}", lines, r"\end{flushleft}"])


def _markdown_cell(text: str) -> str:
    return text if re.fullmatch(r"-?[\w .]*", text) and "_" not in text else markdown_text(text)


def _latex_character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if " " <= character <= "~":
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"{{[U+{ord(character):04X}]}}"
