"""Calculations and tables as LaTeX, Markdown or CSV, in which labels stay text."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import pandas as pd
from pylatexenc import latexencode

from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked

Table = Mapping[str, Sequence[str]]

LINE, SMALL_LINE = 92, 108  # how many digits fit across the page, in ordinary and in small type

# pylatexenc knows more characters than these, but the rest need fonts or packages that a small TeX lacks.
_SETTABLE = re.compile("[ -~¡-ňŊ-žΑ-Ωά-ώ‐-…‰‹›€№™←-↔−∞≠≤≥]")
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc"))

# A stop or a colon that runs into a letter could make a link or an emoji.
_PLAIN_SENTENCE = re.compile(r"(?:[^!-/:-@\[-`{-~]|[,;?'()%/=+-]|[.:](?=[ )]|$)|(?<=\d)\.(?=\d)|(?<=\w)@(?=\d))*")
_STARTS_A_LIST = re.compile(r"[-+=]|\d+[.)]( |$)")


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def markdown_sentence(text: str) -> str:
    """Escape a sentence for Markdown, but keep its source readable where it has only words and plain punctuation."""
    line = " ".join(text.split())
    is_harmless = _PLAIN_SENTENCE.fullmatch(line) and not _STARTS_A_LIST.match(line)
    return line if is_harmless else markdown_text(line)


def latex_text(text: str) -> str:
    """ASCII that any pdflatex can set. A character outside its fonts is shown by its code point."""
    return str(_ENCODER.unicode_to_latex(" ".join(text.split())))


def latex_table(table: Table) -> str:
    """Columns that would run off the paper share the room that the others leave, and wrap."""
    is_small = len(table) > 6
    size = r"\footnotesize\setlength{\tabcolsep}{3pt}" if is_small else ""
    line, padding = (SMALL_LINE, 1.3) if is_small else (LINE, 2.2)
    needs = [max(map(_width, (heading, *cells))) for heading, cells in table.items()]
    widest = _widest(needs, line - padding * len(table))
    wrapping = rf">{{\raggedright\arraybackslash}}p{{{widest / line:.3f}\linewidth}}"
    begin = rf"\begin{{longtable}}{{{''.join(wrapping if need > widest else 'l' for need in needs)}}}"
    lines = (" & ".join(_breakable(cell, widest) for cell in row) + r" \\" for row in (table, *zip(*table.values())))
    return "\n".join([f"{{{size}", begin, next(lines), r"\hline\endhead", *lines, r"\end{longtable}}"])


def _width(text: str) -> float:
    """In digits, erring on the wide side. A code point is spelled out."""
    return sum(
        10 if "[U+" in latex_text(c) else 2 if c in "WMmw@%&" or c > "~" else 1 + 0.6 * c.isupper() for c in text
    )


def _widest(needs: Sequence[float], room: float) -> float:
    """The greatest width of a column at which they all fit."""
    for narrower, need in enumerate(sorted(needs)):
        if need > (share := room / (len(needs) - narrower)):
            return share
        room -= need
    return max(needs)


def _breakable(text: str, room: float) -> str:
    """A word that is wider than its column may break anywhere."""
    words = text.split()
    return " ".join(r"\allowbreak{}".join(map(latex_text, w)) if _width(w) > room else latex_text(w) for w in words)


def markdown_table(table: Table) -> str:
    heading, *rows = ("| " + " | ".join(map(_markdown_cell, row)) + " |" for row in (table, *zip(*table.values())))
    return "\n".join([heading, "|" + "---|" * len(table), *rows])


def latex_document(blocks: Sequence[str], *layout: str) -> str:
    packages = r"\usepackage[T1]{fontenc}\usepackage{amsmath,array,longtable,geometry}"
    preamble = r"\documentclass{article}", packages, r"\geometry{margin=2cm}\setlength{\parindent}{0pt}"
    return "\n".join([*preamble, *layout, r"\begin{document}", "", "\n\n".join(blocks), "", r"\end{document}", ""])


def to_latex(given: Table, *calculations: Worked[Any]) -> str:
    """`given` is the table as it was typed, or empty. It stands in the first calculation."""
    blocks = []
    for worked, typed in zip_longest(calculations, [given]):
        blocks += [rf"\section*{{{latex_text(worked.name)}}}", _latex_maths(worked.formula)]
        blocks += [latex_table(table) for table in (typed, worked.table) if table]
        for step in worked.steps:
            blocks += [latex_text(step.caption), _latex_maths(step.latex)]
        blocks += map(latex_text, _closing(worked))
    return latex_document(blocks)


def to_markdown(given: Table, *calculations: Worked[Any]) -> str:
    blocks = []
    for worked, typed in zip_longest(calculations, [given]):
        blocks += [f"## {markdown_sentence(worked.name)}", f"$$\n{worked.formula}\n$$"]
        blocks += [markdown_table(table) for table in (typed, worked.table) if table]
        for step in worked.steps:
            blocks += [markdown_sentence(step.caption), f"$$\n{step.latex}\n$$"]
        blocks += map(markdown_sentence, _closing(worked))
    return "\n\n".join(blocks) + "\n"


def elided(table: Table, most: int) -> Table:
    """Without the middle of a table that has more rows than that."""
    return {name: [*c[: most - 10], "…", *c[-5:]] if len(c) > most else c for name, c in table.items()}


def _closing(worked: Worked[Any]) -> list[str]:
    convention = f" ({worked.convention})" if worked.convention else ""
    return [f"{worked.name}: {result(worked.value)}{convention}.", *worked.notes]


def _latex_maths(latex: str) -> str:
    """Inline maths, unlike a display, breaks across lines."""
    lines = " \\\\[1ex]\n".join(rf"$\displaystyle {line}$" for line in latex.split(r" \\ "))
    return "\n".join([r"\begin{flushleft}", lines, r"\end{flushleft}"])


def _markdown_cell(text: str) -> str:
    is_plain = re.fullmatch(r"-?[\w .]*", text) and not re.search(r"_|www\.", text, re.IGNORECASE)
    return text if is_plain else markdown_text(text)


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
