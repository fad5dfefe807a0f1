r"""Worked calculations and tables as Markdown, in which a user's label is shown as it was typed.

A backslash before a punctuation mark stops Markdown from acting on it.

>>> print(markdown_text("*Up* (2009)"))
\*Up\* \(2009\)
>>> print(markdown_sentence("Divide by 2.5 (the mean)."))
Divide by 2.5 (the mean).
"""

import re
from collections.abc import Sequence
from typing import Any

from recsys_core.worked.export.content import Table, closing_sentences, rows_of_table
from recsys_core.worked.steps import Worked

# All the punctuation marks of ASCII. They lie in four ranges: ! to /, : to @, [ to `, and { to ~.
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_HARMLESS_SENTENCE = re.compile(
    r"""(?:
        [^!-/:-@\[-`{-~]    # anything but a punctuation mark
      | [,;?'()%/=+-]       # a mark that means nothing inside a line
      | [.:](?=[ )]|$)      # a stop or a colon that ends a word. Before a letter it could make a link or an emoji
      | (?<=\d)\.(?=\d)     # a decimal point
      | (?<=\w)@(?=\d)      # the @ of NDCG@5
    )*""",
    re.VERBOSE,
)
_STARTS_A_LIST = re.compile(
    r"""
      [-+=]              # a bullet, or the line under a heading
    | \d+ [.)] ([ ]|$)   # a number such as "1." or "1)", before a space or the end
    """,
    re.VERBOSE,
)
_WORDS_OR_NUMBER = re.compile(r"-?[\w .]*")  # such as "Item 3" or "-2.5"
_EMPHASIS_OR_LINK = re.compile(r"_|www\.", re.IGNORECASE)  # as in "_Up_" or "www.example.org"


def to_markdown(given: Table, *calculations: Worked[Any]) -> str:
    """Return a whole document, with a section for each calculation.

    `given` is the table as the user typed it, or empty. It is shown in the first section.
    """
    blocks = []
    for position, worked in enumerate(calculations):
        blocks.append(f"## {markdown_sentence(worked.name)}")
        blocks.append(markdown_maths(worked.formula))
        if position == 0 and given:
            blocks.append(markdown_table(given))
        if worked.table:
            blocks.append(markdown_table(worked.table))
        for step in worked.steps:
            blocks.append(markdown_sentence(step.caption))
            blocks.append(markdown_maths(step.latex))
        for sentence in closing_sentences(worked):
            blocks.append(markdown_sentence(sentence))
    return "\n\n".join(blocks) + "\n"


def markdown_text(text: str) -> str:
    """Return the text on one line, with a backslash before every punctuation mark."""
    line = " ".join(text.split())
    return _PUNCTUATION.sub(r"\\\g<0>", line)  # \\ is a backslash, and \g<0> is the mark that was found


def markdown_sentence(text: str) -> str:
    """Return the text on one line, escaped only if it needs to be, so that an ordinary sentence stays readable."""
    line = " ".join(text.split())
    if _HARMLESS_SENTENCE.fullmatch(line) and not _STARTS_A_LIST.match(line):
        return line
    return markdown_text(line)


def markdown_table(table: Table) -> str:
    headings, *rows = [_table_row(cells) for cells in rows_of_table(table)]
    rule = "|" + "---|" * len(table)  # the line under the headings
    return "\n".join([headings, rule, *rows])


def _table_row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(_table_cell(cell) for cell in cells) + " |"


def _table_cell(text: str) -> str:
    """Return the text, escaped unless it holds only words and numbers."""
    if _WORDS_OR_NUMBER.fullmatch(text) and not _EMPHASIS_OR_LINK.search(text):
        return text
    return markdown_text(text)


def markdown_maths(latex: str) -> str:
    """Return an equation on lines of its own."""
    return f"$$\n{latex}\n$$"
