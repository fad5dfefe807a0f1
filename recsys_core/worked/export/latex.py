"""Worked calculations and tables as a LaTeX document that fits the paper, however long its labels are.

LaTeX does not narrow a table by itself. So the width of each column is estimated here, in widths of a digit, and
the columns that are too wide are made to wrap.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from recsys_core.worked.export.content import Table, closing_sentences, rows_of_table
from recsys_core.worked.export.latex_escaping import latex_text
from recsys_core.worked.steps import Worked

MOST_COLUMNS_IN_ORDINARY_TYPE = 6
SMALL_TYPE = r"\footnotesize\setlength{\tabcolsep}{3pt}"

# In widths of a digit: a line of the page, and the space around one column.
LINE_WIDTH = 92
COLUMN_PADDING = 2.2
SMALL_LINE_WIDTH = 108
SMALL_COLUMN_PADDING = 1.4


def to_latex(given: Table, *calculations: Worked[Any]) -> str:
    """Return a whole document, with a section for each calculation.

    `given` is the table as the user typed it, or empty. It is shown in the first section.
    """
    blocks = []
    for position, worked in enumerate(calculations):
        blocks.append(rf"\section*{{{latex_text(worked.name)}}}")
        blocks.append(_maths(worked.formula))
        if position == 0 and given:
            blocks.append(latex_table(given))
        if worked.table:
            blocks.append(latex_table(worked.table))
        for step in worked.steps:
            blocks.append(latex_text(step.caption))
            blocks.append(_maths(step.latex))
        for sentence in closing_sentences(worked):
            blocks.append(latex_text(sentence))
    return latex_document(blocks)


def latex_document(blocks: Sequence[str], *layout: str) -> str:
    """Return a whole document with these blocks as its paragraphs. `layout` holds more lines for its preamble."""
    lines = [
        r"\documentclass{article}",
        r"\usepackage[T1]{fontenc}\usepackage{amsmath,array,longtable,geometry}",
        r"\geometry{margin=2cm}\setlength{\parindent}{0pt}",
        *layout,
        r"\begin{document}",
        "",
        "\n\n".join(blocks),
        "",
        r"\end{document}",
    ]
    return "\n".join(lines) + "\n"


def latex_table(table: Table) -> str:
    """Return the table as LaTeX. Columns that would run off the paper share the room that the others leave."""
    if len(table) > MOST_COLUMNS_IN_ORDINARY_TYPE:
        type_size = SMALL_TYPE
        line_width = SMALL_LINE_WIDTH
        padding = SMALL_COLUMN_PADDING
    else:
        type_size = ""
        line_width = LINE_WIDTH
        padding = COLUMN_PADDING

    widths = [_column_width(heading, cells) for heading, cells in table.items()]
    width_limit = _width_limit(widths, room=line_width - padding * len(table))
    column_formats = ""
    for width in widths:
        if width > width_limit:  # a column of fixed width, whose text wraps
            column_formats += rf">{{\raggedright\arraybackslash}}p{{{width_limit / line_width:.3f}\linewidth}}"
        else:
            column_formats += "l"  # aligned left, and as wide as its text

    headings, *rows = [_table_row(cells, width_limit) for cells in rows_of_table(table)]
    lines = [
        "{" + type_size,
        rf"\begin{{longtable}}{{{column_formats}}}",
        headings,
        r"\hline\endhead",
        *rows,
        r"\end{longtable}}",
    ]
    return "\n".join(lines)


def _table_row(cells: Sequence[str], width_limit: float) -> str:
    return " & ".join(_table_cell(cell, width_limit) for cell in cells) + r" \\"


def _table_cell(text: str, width_limit: float) -> str:
    """Return the text as LaTeX, in which a word that is wider than its column may break after any character."""
    words = []
    for word in text.split():
        if _text_width(word) > width_limit:
            words.append(r"\allowbreak{}".join(latex_text(character) for character in word))
        else:
            words.append(latex_text(word))
    return " ".join(words)


def _width_limit(widths: Sequence[float], room: float) -> float:
    """Return the greatest width that a column may have, if they are all to fit in the room.

    From the narrowest up, each column keeps its width as long as that is within an equal share of what is left.
    With the widths 10, 50 and 80 and a room of 90, the first keeps its 10. The others share 80, so the limit is 40.
    """
    columns_left = len(widths)
    for width in sorted(widths):
        equal_share = room / columns_left
        if width > equal_share:
            return equal_share
        room -= width
        columns_left -= 1
    return max(widths)


def _column_width(heading: str, cells: Sequence[str]) -> float:
    return max(_text_width(text) for text in (heading, *cells))


def _text_width(text: str) -> float:
    return sum(_character_width(character) for character in text)


@lru_cache(maxsize=1_000)
def _character_width(character: str) -> float:
    """Return an estimate in widths of a digit, which is too wide rather than too narrow."""
    if "[U+" in latex_text(character):  # the fonts lack it, so its Unicode number is printed
        return 10
    if character in "WMmw@%&" or not character.isascii():
        return 2
    if character.isupper() or character in "<>#+=":
        return 1.6
    return 1


def _maths(latex: str) -> str:
    """Return an equation as a paragraph. It is written between $ signs, so that LaTeX can break a long line."""
    lines = [rf"$\displaystyle {line}$" for line in latex.split(r" \\ ")]
    body = " \\\\[1ex]\n".join(lines)
    return "\n".join([r"\begin{flushleft}", body, r"\end{flushleft}"])
