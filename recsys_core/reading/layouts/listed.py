"""A list in one cell, as Python, numpy, Spark or a person writes it."""

import re
from typing import Any

import numpy as np

from recsys_core import limits
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, quoted
from recsys_core.reading import headings

BRACKETED, PAIRS = r"[\[({].*[\])}]", r"[^\s:]+:-?[\d.]+(\s.*)?"
NUMBERS, WORDS = r".*\d[\s,;|]+\d.*", r".*\S[\s,;|]+\S.*"
_QUOTED = r"""'[^']*'|"[^"]*\""""
_COLON = r":\s*(?=-?[\d.]+(?:e[-+]?\d+)?(?![\w:]))"  # before a value, and so not part of an id
_WORD = re.compile(rf"{_QUOTED}|(?:(?!{_COLON})[^\s,;|()\[\]{{}}])+")
_NAMES = re.compile(r"""\bnp\.\w+\(([^()]*)\)|\b(?:Row|array)(?=\()|\b\w+=|["'](?:item|movie|score|rating)\w*["']:""")


def parse(cell: Any) -> tuple[list[Any], list[Any]]:
    """The items, and their values if they have any. An error is the end of a sentence "Line 3 has ..."."""
    if isinstance(cell, dict):
        return list(cell), list(cell.values())
    if not isinstance(cell, list | tuple | np.ndarray):
        return _of_text(as_text(cell))
    if len(cell) and all(isinstance(each, dict) and each.keys() == cell[0].keys() for each in cell):
        return _of_records(list(cell))
    if all(isinstance(each, list | tuple | np.ndarray) and len(each) == 2 for each in cell):
        return [each[0] for each in cell], [each[1] for each in cell]
    return list(map(as_text, cell)), []


def _of_records(records: list[dict[Any, Any]]) -> tuple[list[Any], list[Any]]:
    keys = list(records[0])
    item, score, rating, rank = (headings.find(r, list(map(str, keys))) for r in ("item", "score", "rating", "rank"))
    if item is None and (item := headings.find("serial", list(map(str, keys)))) is None:
        raise InputError(f"{quoted(records[0])}, which names no item. Give each entry an item and a score.")
    if rank is not None and all(isinstance(each[keys[rank]], int | float) for each in records):
        records.sort(key=lambda each: each[keys[rank]])
    value = rating if score is None else score
    return [each[keys[item]] for each in records], [each[keys[value]] for each in records if value is not None]


def _of_text(text: str) -> tuple[list[str], list[str]]:
    if sum(map(text.count, " ,|;")) > 4 * limits.RATINGS:  # which would take gigabytes to split
        raise InputError(f"a list past the limit of {limits.RATINGS:,} ratings. Keep the top of it.")
    text = _NAMES.sub(r"\1", text).strip()
    bare = re.sub(_QUOTED, "q", text)
    is_nested = re.match(r"[(\[{].*[(\[{]", bare)
    pairs = len(re.findall(r"[(\[{][^()\[\]{}]*[)\]}]" if is_nested else _COLON, bare))
    mark = next((each for each in ("|", ";", ", ") if each in text), None)
    if mark and not pairs and text[0] not in "([{":
        return list(filter(str.strip, text.split(mark))), []  # titles, which may hold spaces
    words = [word.strip("'\"") for word in _WORD.findall(text)]
    if "..." in words or (pairs and len(words) != 2 * pairs):
        odd = next((word for word in text.split() if pairs and not is_nested and ":" not in word), text)
        raise InputError(f"{quoted(odd)}. Write each list in full, as items or as item:value.")
    return (words[::2], words[1::2]) if pairs else (words, [])
