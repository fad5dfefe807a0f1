"""What an exported calculation holds, whether it is written as LaTeX or as Markdown: tables and closing sentences.

>>> rows_of_table({"Item": ["Up", "Jaws"], "Rating": ["5", "3"]})
[('Item', 'Rating'), ('Up', '5'), ('Jaws', '3')]
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from recsys_core.worked.results import result
from recsys_core.worked.steps import Worked

Table = Mapping[str, Sequence[str]]  # for each heading, the cells of its column


def rows_of_table(table: Table) -> list[tuple[str, ...]]:
    """Return the table row by row, with its headings first."""
    headings = tuple(table)
    rows = zip(*table.values())  # this takes one cell from each column at a time
    return [headings, *rows]


def shorten_table(table: Table, most: int) -> Table:
    """Return the table with dots in place of its middle rows, if it has more than `most` rows.

    The first `most` - 10 rows and the last 5 are kept.
    """
    shortened = {}
    for heading, cells in table.items():
        if len(cells) > most:
            cells = [*cells[: most - 10], "…", *cells[-5:]]
        shortened[heading] = cells
    return shortened


def closing_sentences(worked: Worked[Any]) -> list[str]:
    """Return the sentences that end a calculation: its result, such as "MAE: 1.5.", and then its notes."""
    sentence = f"{worked.name}: {result(worked.value)}"
    if worked.convention:
        sentence += f" ({worked.convention})"
    return [f"{sentence}.", *worked.notes]


def with_outer_spaces(text: str, write_words: Callable[[str], str]) -> str:
    """Return the text as `write_words` writes it, but keep the spaces at either end, which that function may drop."""
    between_the_spaces = r"\S(.*\S)?"  # in " and then ", this matches "and then"
    return re.sub(between_the_spaces, lambda match: write_words(match.group()), text)
