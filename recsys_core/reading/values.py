"""What the text in one cell means: a number, a time, a word, or a gap, which is a cell that holds no value.

For example:

    number("4 stars") == 4.0
    is_gap("N/A") is True
"""

import math
import re
import unicodedata
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from recsys_core.arrays import Floats, Ints
from recsys_core.data.ids import as_text

Cells = Any  # the cells of one column, as a numpy array or a pandas array

MISSING_CODES = (-1, 99, -99, 999, -999)  # numbers that people write to mean "not seen"

_GAP_SIGN = r"[-–—?.x_]+"
_GAP_WORD = r"#?n[/.]?a\.?|<na>|nan|null|none|nil|\\n|missing|unknown|skip(ped)?"
_GAP_PHRASE = (
    r"(-?\d+ ?[-–:=(] ?)?"  # a code may come first, as in "0 - not seen"
    r"(n/a|un(seen|rated)|no (rating|opinion|answer)|"
    r"(i(['’]ve| have)? )?"  # "I have"
    r"(not|never|(have|has|did|do) ?n[o'’]?t) "  # "never", "haven't"
    r"(yet )?(seen?|watch(ed)?|rated?|read|know|heard|played|tried))"
    r"\b.*"  # any words after that
)
_GAP = re.compile(f"|{_GAP_SIGN}|{_GAP_WORD}|{_GAP_PHRASE}", re.IGNORECASE)  # the first form is an empty cell

_NUMBER_FIRST = (
    r"(?P<first>[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?)"  # "4", "-3,5", "1e-3"
    r"( ?(stars?|★|/ ?\d+|[-–:=(] ?[^\W\d].*))?"  # and perhaps " stars", "/5" or " - Loved it"
)
_NUMBER_LAST = (
    r"[^\W\d]\D*"  # words
    r"(?: [(\[]|[:=] | [-–] )"  # a bracket, a colon, an equals sign or a dash
    r"(?P<last>-?\d\d?(?:[.,]5)?)[)\]]?"  # a small number
)
_NUMBER = re.compile(f"{_NUMBER_FIRST}|{_NUMBER_LAST}", re.IGNORECASE)
_BOOLEANS = {"true": 1.0, "false": 0.0}

_DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T,].*)?"  # perhaps with a time of day
_TIMESTAMP = r"\d{9,13}(\.0)?"  # seconds or milliseconds since 1970
_TIME = re.compile(f"{_DATE}|{_TIMESTAMP}")


def number(cell: str) -> float | None:
    """Return the number in a cell such as "3,5", "4 stars", "5 - Loved it" or "Good (4)", or None if it has none."""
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

    A million ratings have only a few distinct texts. So the reader cleans those texts, and never goes row by row.
    """
    try:
        codes, distinct_cells = pd.factorize(cells)
    except TypeError:  # the cells hold lists, which cannot be hashed
        codes, distinct_cells = pd.factorize(np.array([str(cell) for cell in cells], dtype=object))
    texts = [as_text(cell) for cell in distinct_cells.tolist()]
    if codes.min(initial=0) < 0:
        texts.append("")  # pandas gives a missing value the code -1, which picks this last text
    return codes, texts


def as_floats(cells: Cells) -> Floats:
    """Return as floats cells that are numbers, or bytes that spell numbers. Raise ValueError for any others."""
    arrow_array = pa.array(cells, from_pandas=True)
    return np.array(arrow_array.cast(pa.float64(), safe=False), float)
