"""Reading a whole column of ratings, scores or ranks as numbers.

The cells "4", "3,5", "N/A" and "5 stars" become 4.0, 3.5, NaN and 5.0. A cell such as "good" is an error.
"""

import re
from collections.abc import Callable, Sequence

import numpy as np
from pandas.api.types import infer_dtype

from recsys_core.arrays import Floats
from recsys_core.messages import InputError, quoted
from recsys_core.reading import values
from recsys_core.reading.questions import refuse

MANY_TEXTS = 1_000  # with more distinct texts than this, it is worth trying to convert them all at once
MAX_WITHOUT_THOUSANDS = 100  # if no value is larger, the comma in "1,200" must mark decimals

_NUMBERS_OR_BYTES = "fiubS"  # numpy's letters for floats, integers, unsigned integers, booleans and bytes
_BARE_NUMBER = re.compile(r"[-+.\deE]*")  # only digits, signs, a point and an exponent: "-3.5", "1e-3"
_DECIMAL_COMMA = re.compile(r"\d,\d")  # "3,5"
_THOUSANDS = re.compile(r"\d{1,3},\d{3}")  # "1,200"


def read_numbers(
    cells: values.Cells, noun: str, place: Callable[[int], str], unseen: Sequence[object], notes: list[str]
) -> tuple[Floats, list[str]]:
    """Return the number in each cell, with NaN for a gap, and the texts such as "N/A" that were taken as gaps.

    `noun` says what the numbers are, such as "rating". `place` says where a cell stands, such as "Line 4".
    `unseen` lists more texts or numbers that mean a gap. Anything worth telling the person is added to `notes`.
    """
    if not unseen:
        numbers = _convert_cells(cells)
        if numbers is not None:
            return numbers, []

    codes, texts = values.distinct(cells)  # cell i reads texts[codes[i]], so each distinct text is parsed only once
    if not unseen and len(texts) > MANY_TEXTS:
        numbers = _convert_texts(texts)
        if numbers is not None:
            return np.asarray(numbers[codes]), []

    def locate(index: int) -> str:
        """Return where a distinct text first comes, as in "Line 4 has the rating 'good'"."""
        first_cell = int(np.argmax(codes == index))  # argmax finds the first True
        return f"{place(first_cell)} has the {noun} {quoted(texts[index])}"

    numbers, gaps = _parse_texts(texts, noun, unseen, locate)
    _check_commas(texts, numbers, locate)
    for example in _unusual_examples(texts, numbers):
        notes.append(f"Some values were converted to plain numbers. For example, {example}.")
    return np.asarray(numbers[codes]), gaps


def _convert_cells(cells: values.Cells) -> Floats | None:
    """Return the cells as floats in one step, or None if they need parsing.

    This is the quick way for a million scores, which are all distinct.
    """
    if cells.dtype == object:
        _, first_texts = values.distinct(cells[: 2 * MANY_TEXTS])
        if len(first_texts) <= MANY_TEXTS:
            return None
        texts = np.asarray(cells)
        return _convert_texts(texts.tolist()) if infer_dtype(texts, skipna=False) == "string" else None
    if cells.dtype.kind not in _NUMBERS_OR_BYTES:
        return None
    try:
        numbers = values.as_floats(cells)
    except ValueError:
        return None
    return None if np.isinf(numbers).any() else numbers


def _convert_texts(texts: list[str]) -> Floats | None:
    """Return the texts as floats in one step, or None if any is not simply a finite number."""
    try:
        numbers = np.array(texts, float)
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def _parse_texts(
    texts: list[str], noun: str, unseen: Sequence[object], locate: Callable[[int], str]
) -> tuple[Floats, list[str]]:
    """Return the number in each text, and the texts that were gaps. Raise an error for one that is neither."""
    gap_marks = {_comparable(str(mark)) for mark in unseen}
    if noun == "score":
        gap_marks |= {"-inf", "-infinity"}  # which a recommender gives to items that it rules out

    numbers = np.full(len(texts), np.nan)
    gaps = []
    for index, text in enumerate(texts):
        if values.is_gap(text) or _comparable(text) in gap_marks:
            if text.strip():
                gaps.append(text)
            continue
        number = values.number(text)
        if number is None:
            fix = f"Write a number in that cell, or leave the cell empty if there is no {noun}."
            raise refuse(f"{locate(index)}, which is not a finite number. {fix}", "unseen")
        numbers[index] = number
    return numbers, gaps


def _comparable(text: str) -> str | float:
    """Return the text's number, or else the text in lower case. Then "-1" equals "-1.0", and "Pass" equals "pass"."""
    number = values.number(text)
    return text.strip().casefold() if number is None else number


def _check_commas(texts: list[str], numbers: Floats, locate: Callable[[int], str]) -> None:
    """Raise InputError if "1,200" could mean 1200 as well as 1.2."""
    with_comma = [index for index, text in enumerate(texts) if "," in text and not np.isnan(numbers[index])]
    if not with_comma or np.nanmax(numbers) <= MAX_WITHOUT_THOUSANDS:
        return
    if all(_THOUSANDS.fullmatch(texts[index].strip()) for index in with_comma):
        fix = "Save the file without thousands separators."
        raise InputError(f"{locate(with_comma[0])}. Its comma could separate either decimals or thousands. {fix}")


def _unusual_examples(texts: list[str], numbers: Floats) -> list[str]:
    """Return how texts that are not bare numbers were read: one example with a decimal comma, and one without."""
    examples: dict[bool, str] = {}  # by whether the example has a decimal comma
    for text, number in zip(texts, numbers.tolist()):
        if _BARE_NUMBER.fullmatch(text.strip()) or np.isnan(number):
            continue
        has_decimal_comma = bool(_DECIMAL_COMMA.search(text))
        if has_decimal_comma not in examples:
            examples[has_decimal_comma] = f"{quoted(text)} was read as {number:g}"
    return list(examples.values())
