"""What the text in one cell means: a number, a time, a word, or a gap, which is a cell that holds no value.

For example:

    number("4 stars") == 4.0
    is_gap("N/A") is True
"""

import math
import re
import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa

from recsys_core.arrays import Floats, Ints
from recsys_core.data.ids import as_text
from recsys_core.reading.cells import Cells, CodedCells

MISSING_CODES = (-1, 99, -99, 999, -999)  # numbers that people write to mean "not seen"
CONVERTED_AT_ONCE = 50_000  # cells. The conversion copies them several times

_GAP = re.compile(
    r"""
    (?:)                                # an empty cell
    | [-–—?.x_]+                        # or only signs: "-", "?", "x"
    | \#?n[/.]?a\.?                     # or "NA", "n/a", "n.a." or Excel's "#N/A"
    | <na> | nan | null | none | nil | \\n | missing | unknown | skip(ped)?   # or one of these words
    |                                   # or a phrase:
    (-?\d+ [ ]? [-–:=(] [ ]?)?          # a code may come first, as in "0 - not seen"
    (
        n/a | un(seen|rated) | no[ ](rating|opinion|answer)
        | (i(['’]ve|[ ]have)?[ ])?      # or perhaps "I", "I've" or "I have",
          (not | never | (have|has|did|do)[ ]?n[o'’]?t) [ ]   # then "not", "never", "haven't" or the like,
          (yet[ ])? (seen?|watch(ed)?|rated?|read|know|heard|played|tried)   # and then a verb
    )
    \b .*                               # any words may follow the phrase
    """,
    re.IGNORECASE | re.VERBOSE,
)

_NUMBER = re.compile(
    r"""
    # Either the number comes first:
    (?P<first>
        [+-]?                        # perhaps a sign
        (\d+([.,]\d*)? | [.,]\d+)    # "4", "3,5" or ".5"
        (e[+-]?\d+)?                 # perhaps an exponent, as in "1e-3"
    )
    ([ ]? (
        stars? | ★                   # then perhaps "stars",
        | /[ ]?\d+                   # or "/5",
        | [-–:=(] [ ]? [^\W\d] .*    # or a sign and words: "- Loved it". [^\W\d] is a letter
    ))?
    |
    # Or it comes last, as in "Good (4)":
    [^\W\d] \D*                      # a letter, and then anything but digits
    (?: [ ][(\[] | [:=][ ] | [ ][-–][ ] )   # a bracket, a colon, an equals sign or a dash
    (?P<last> -?\d\d? (?:[.,]5)?)    # one or two digits, and perhaps a half
    [)\]]?                           # perhaps the closing bracket
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BOOLEANS = {"true": 1.0, "false": 0.0}

_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T,].*)?"  # "2016-10-31" or "31/10/16", perhaps with a time of day
_TIMESTAMP = r"\d{9,13}(\.0)?"  # seconds or milliseconds since 1970
_TIME = re.compile(f"{_DATE}|{_TIMESTAMP}")


def number(cell: str) -> float | None:
    """Return the number in a cell such as "3,5", "4 stars", "5 - Loved it" or "Good (4)", or None if it has none."""
    # The form "NFKC" turns unusual digits, such as the wide ones of Japanese text, into ordinary ones.
    text = unicodedata.normalize("NFKC", cell).strip().replace("\N{MINUS SIGN}", "-")
    match = _NUMBER.fullmatch(text)
    if not match:
        return _BOOLEANS.get(text.lower())
    digits = match["first"] or match["last"]
    value = float(digits.replace(",", "."))
    return value if math.isfinite(value) else None


def is_gap(cell: str) -> bool:
    """Return whether the cell is empty, or says that it has no value, as "-", "N/A" and "Haven't seen it" do."""
    return bool(_GAP.fullmatch(cell.strip()))


def is_word(cell: str) -> bool:
    """Return whether the cell is neither a number nor a gap."""
    return number(cell) is None and not is_gap(cell)


def is_time(cell: str) -> bool:
    """Return whether the cell looks like a date or a timestamp."""
    return bool(_TIME.fullmatch(cell))


def distinct(cells: Cells) -> tuple[Ints, list[str]]:
    """Return a code for each cell, and the distinct texts, so that cell i reads `texts[codes[i]]`.

    For example, the cells "4", "5", "4" give the codes [0, 1, 0] and the texts ["4", "5"]. A million ratings have only
    a few distinct texts. So the file reader cleans those texts, and never goes row by row.
    """
    codes, distinct_cells = factorized(cells)
    texts = [as_text(cell) for cell in distinct_cells.tolist()]
    if codes.min(initial=0) < 0:
        texts.append("")  # the code -1 of a missing value picks this last text
    return codes, texts


def factorized(cells: Cells) -> tuple[Ints, Cells]:
    """Return a code for each cell, and the distinct cells in order of first appearance. A missing value gets -1."""
    if isinstance(cells, CodedCells):
        places, used_codes = pd.factorize(cells.codes)
        codes, distinct_cells = factorized(cells.contents[used_codes])  # since two codes may have the same content
        smallest_type = np.min_scalar_type(-len(codes) - 1)  # of those that also have negative numbers
        return codes.astype(smallest_type)[places], distinct_cells
    try:
        codes, distinct_cells = pd.factorize(cells)
    except TypeError:  # the cells hold lists, which cannot be hashed
        codes, distinct_cells = pd.factorize(np.array([str(cell) for cell in cells], dtype=object))
    return codes, distinct_cells


def as_floats(cells: Cells) -> Floats:
    """Return the cells as floats. They must be numbers, or bytes such as b"4.5". Otherwise raise ValueError."""
    numbers = np.empty(len(cells))
    for start in range(0, len(cells), CONVERTED_AT_ONCE):
        part = cells[start : start + CONVERTED_AT_ONCE]
        arrow_array = pa.array(np.asarray(part) if isinstance(part, CodedCells) else part, from_pandas=True)
        numbers[start : start + CONVERTED_AT_ONCE] = arrow_array.cast(pa.float64(), safe=False)
    return numbers
