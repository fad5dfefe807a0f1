"""What a cell means. Cleaning works on a column's distinct values, never row by row."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from recsys_core.arrays import Floats, Ints
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, quoted
from recsys_core.reading.questions import refuse

Cells = Any  # an array of numpy's or of pandas's

MISSING_CODES = (-1, 99, -99, 999, -999)  # for "not seen"
IDS_CHECKED = 10_000
_UNSEEN = re.compile(
    r"|[-–—?.x_]+|#?n[/.]?a\.?|<na>|nan|null|none|nil|\\n|missing|unknown|skip(ped)?"
    r"|(-?\d+ ?[-–:=(] ?)?(n/a|un(seen|rated)|no (rating|opinion|answer)|(i(['’]ve| have)? )?(not|never|"
    r"(have|has|did|do) ?n[o'’]?t) (yet )?(seen?|watch(ed)?|rated?|read|know|heard|played|tried))\b.*",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"(?P<first>[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?)( ?(stars?|★|/ ?\d+|[-–:=(] ?[^\W\d].*))?"
    r"|[^\W\d]\D*(?: [(\[]|[:=] | [-–] )(?P<last>-?\d\d?(?:[.,]5)?)[)\]]?",
    re.IGNORECASE,
)
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d\d")
_TIME = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}([ T,].*)?|\d{9,13}(\.0)?")


def distinct(cells: Cells) -> tuple[Ints, list[str]]:
    """Each cell's place among the different texts."""
    try:
        codes, found = pd.factorize(cells)
    except TypeError:  # it holds lists
        codes, found = pd.factorize(np.array(list(map(str, cells)), dtype=object))
    return codes, [*map(as_text, found.tolist()), *[""] * int(codes.min(initial=0) < 0)]  # -1 is a missing value


def as_floats(cells: Cells) -> Floats:
    """Of numbers, or of bytes that spell them."""
    return np.array(pa.array(cells, from_pandas=True).cast(pa.float64(), safe=False), float)


def number(cell: str) -> float | None:
    """Return the number in a cell such as "3,5", "4 stars", "5 - Loved it", "Good (4)" or "Good: 4"."""
    plain = unicodedata.normalize("NFKC", cell).strip().replace("\N{MINUS SIGN}", "-")
    if not (found := _NUMBER.fullmatch(plain)):
        return {"true": 1.0, "false": 0.0}.get(plain.lower())
    return value if math.isfinite(value := float((found["first"] or found["last"]).replace(",", "."))) else None


def is_gap(cell: str) -> bool:
    return bool(_UNSEEN.fullmatch(cell.strip()))


def is_word(cell: str) -> bool:
    return number(cell) is None and not is_gap(cell)


def is_time(cell: str) -> bool:
    return bool(_TIME.fullmatch(cell))


def numbers(
    cells: Cells, noun: str, at: Callable[[int], str], unseen: Sequence[object], notes: list[str]
) -> tuple[Floats, list[str]]:
    """Return the cells' numbers, with NaN for a gap, and the marks that were taken as gaps.

    `at` names the place of a cell, and `unseen` adds marks for a gap.
    """
    with suppress(ValueError):  # a million scores are all different
        if not unseen and cells.dtype.kind in "fiubS" and not np.isinf(plain := as_floats(cells)).any():
            return plain, []
    codes, texts = distinct(cells)
    with suppress(ValueError):
        if len(texts) > 1_000 and not unseen and np.isfinite(plain := np.array(texts, float)).all():
            return np.asarray(plain[codes]), []
    marks = {_mark(str(mark)) for mark in unseen} | ({"-inf", "-infinity"} if noun == "score" else set())
    found, gaps, dressed = np.full(len(texts), np.nan), [], dict[bool, str]()  # an example with a comma, one without
    for index, cell in enumerate(texts):
        if is_gap(cell) or _mark(cell) in marks:
            if cell.strip():
                gaps.append(cell)
        elif (value := number(cell)) is None:
            bad = f"{at(int(np.argmax(codes == index)))} has the {noun} {quoted(cell)}, which is not a finite number"
            raise refuse(f"{bad}. Correct it, or empty the cell if it means no {noun}.", "unseen")
        else:
            found[index] = value
            if not re.fullmatch(r"[-+.\deE]*", cell.strip()):
                dressed.setdefault(bool(re.search(r"\d,\d", cell)), f"{quoted(cell)} as {value:g}")
    commas = [index for index, cell in enumerate(texts) if "," in cell and not np.isnan(found[index])]
    if commas and np.nanmax(found) > 100 and all(re.fullmatch(r"\d{1,3},\d{3}", texts[i].strip()) for i in commas):
        bad = f"{at(int(np.argmax(codes == commas[0])))} has the {noun} {quoted(texts[commas[0]])}"
        raise InputError(f"{bad}, whose comma may mark decimals or thousands. Save it without thousands separators.")
    notes += [f"Read values such as {example}." for example in dressed.values()]
    return np.asarray(found[codes]), gaps


def ids(coded: tuple[Ints, list[str]], noun: str, notes: list[str]) -> pd.Categorical:
    """Return a column's ids, with those merged that differ only in spacing or in the form of an accent."""
    codes, texts = coded
    cleaned = cleaned_ids(texts, noun, notes)
    merged, names = pd.factorize(np.array(cleaned, dtype=object))
    if len(names) < len(texts) and (example := cleaned[pd.Index(merged).duplicated().argmax()]):
        notes.append(f"Merged {noun} ids that differ only in spacing or form, such as {quoted(example)}.")
    _check_typed_ids(cleaned[:IDS_CHECKED], noun, notes)
    return pd.Categorical.from_codes(merged[codes], pd.Index(names, dtype=object), validate=False)


def cleaned_ids(texts: list[str], noun: str, notes: list[str]) -> list[str]:
    """Return the ids trimmed, and without the ending .0 that whole numbers get in a column of floats."""
    cleaned = [unicodedata.normalize("NFC", cell.strip().replace("\N{NO-BREAK SPACE}", " ")) for cell in texts]
    if ".0\n" in "\n".join([*cleaned, ""]) and all(re.fullmatch(r"\d*(\.0)?", cell) for cell in cleaned):
        notes.append(f"The {noun} ids are whole numbers, so their ending .0 was dropped.")
        return [cell.removesuffix(".0") for cell in cleaned]
    return cleaned


def _check_typed_ids(texts: list[str], noun: str, notes: list[str]) -> None:
    """Refuse ids that a spreadsheet has rounded, and report those that differ only in case."""
    texts = [cell for cell in texts if not cell.isdecimal()]
    if rounded := next(filter(_ROUNDED_ID.fullmatch, texts), None):
        cause = f"A spreadsheet has rounded the {noun} id {quoted(rounded)}, so different {noun}s may now share an id"
        raise InputError(f"{cause}. Use the original file, or save that column as text.")
    seen: dict[str, str] = {}
    for cell in texts:
        if seen.setdefault(unicodedata.normalize("NFKC", cell).casefold(), cell) != cell:
            notes.append(f"Kept apart: {noun}s that differ only in case or width, such as {quoted(cell)}.")
            break


def _mark(cell: str) -> str | float:
    """-1 and -1.0 are one mark."""
    return cell.strip().casefold() if (value := number(cell)) is None else value
