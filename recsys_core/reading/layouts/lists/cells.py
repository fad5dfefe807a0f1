"""Parsing a list of items that stands in one cell, as Python, numpy, Spark or a person writes it.

    14 15                                        the items 14 and 15, without values
    Toy Story|Heat                               the items "Toy Story" and "Heat"
    14:5 15:3                                    the items 14 and 15, with the values 5 and 3
    [(14, 5), (15, 3)]                           the same
    [Row(item=14, score=5), Row(item=15, ...)]   the same, as Spark prints it

A cell from a frame, from JSON or from Parquet may hold a real list or dictionary in place of text.
"""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from recsys_core import limits
from recsys_core.data.ids import as_text
from recsys_core.messages import InputError, quoted
from recsys_core.reading import headings

ItemsAndValues = tuple[Sequence[object], Sequence[object]]

PAIR = 2  # an item and its value
SEPARATORS_PER_ENTRY = 4  # at most, as in "(14, 5), "

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")  # 'Up' or "Up"
# The colon in 14:5. Any other colon is part of an id.
_COLON_BEFORE_A_VALUE = re.compile(
    r"""
    : \s*
    (?=                             # what follows must be
        -? [\d.]+ (?:e[-+]?\d+)?    # a number, such as 5, -0.5 or 1e-3,
        (?![\w:])                   # with no letter, digit or colon after it
    )
    """,
    re.VERBOSE,
)
# One item or one value.
_WORD = re.compile(
    rf"""
    {_QUOTED.pattern}                        # any text in quotes,
    | (?:                                    # or a run of characters, of which each
        (?!{_COLON_BEFORE_A_VALUE.pattern})  # is not a colon before a value,
        [^\s,;|()\[\]{{}}]                   # and is not a space, a separator or a bracket
    )+
    """,
    re.VERBOSE,
)
_OPENING_BRACKET = r"[(\[{]"
_CLOSING_BRACKET = r"[)\]}]"
_NOT_A_BRACKET = r"[^()\[\]{}]"
_NESTED_BRACKETS = re.compile(f"{_OPENING_BRACKET}.*{_OPENING_BRACKET}")  # the start of [(14, 5)]
_INNERMOST_BRACKETS = re.compile(f"{_OPENING_BRACKET}{_NOT_A_BRACKET}*{_CLOSING_BRACKET}")  # (14, 5) in [(14, 5)]
# What libraries print around the items and the values.
_DECORATION = re.compile(
    r"\bnp\.\w+\((?P<kept>[^()]*)\)"  # np.int64(14), of which 14 is kept
    r"|\b(?:Row|array)(?=\()"  # the name before a bracket
    r"|\b\w+="  # item=
    r"""|["'](?:item|movie|score|rating)\w*["']:"""  # 'item_id':
)


def parse_list(cell: object) -> ItemsAndValues:
    """Return the items in a cell, and their values if they have any.

    The message of an InputError is the end of a sentence, which the caller starts with "Line 3 has".
    """
    if isinstance(cell, dict):
        return list(cell), list(cell.values())
    if not isinstance(cell, list | tuple | np.ndarray):
        return _parse_text(as_text(cell))
    entries = list(cell)
    if _are_records(entries):
        return _parse_records(entries)
    if all(_is_pair(entry) for entry in entries):
        return [item for item, _ in entries], [value for _, value in entries]
    return [as_text(entry) for entry in entries], []


def _is_pair(entry: object) -> bool:
    return isinstance(entry, list | tuple | np.ndarray) and len(entry) == PAIR


def _are_records(entries: list[Any]) -> bool:
    """Return whether the entries are dictionaries that all have the same keys."""
    if not entries:
        return False
    return all(isinstance(entry, dict) and entry.keys() == entries[0].keys() for entry in entries)


def _parse_records(records: list[dict[object, Any]]) -> ItemsAndValues:
    """Return the items and the values of records such as {"item": 14, "score": 4.5}, in the order of any ranks."""
    keys = list(records[0])
    item_at = _place_of_key(keys, "item", "serial")  # "serial" stands for a key such as "id"
    value_at = _place_of_key(keys, "score", "rating")
    rank_at = _place_of_key(keys, "rank")
    if item_at is None:
        raise InputError(
            f"{quoted(records[0])}, which does not name an item. Give each entry of the list an item and a score."
        )

    if rank_at is not None:
        rank_key = keys[rank_at]
        if all(isinstance(record[rank_key], int | float) for record in records):
            records = sorted(records, key=lambda record: record[rank_key])
    items = [record[keys[item_at]] for record in records]
    if value_at is None:
        return items, []
    return items, [record[keys[value_at]] for record in records]


def _place_of_key(keys: list[object], *roles: str) -> int | None:
    """Return the place of a key that names one of these roles, or None. The roles are tried in the order given."""
    names = [str(key) for key in keys]
    for role in roles:
        place = headings.find(role, names)
        if place is not None:
            return place
    return None


def _parse_text(text: str) -> ItemsAndValues:
    """Return the items and the values of a list that is written out as text."""
    _refuse_a_huge_list(text)
    text = _DECORATION.sub(r"\g<kept>", text).strip()  # Row(item=np.int64(14), score=5) becomes (14, 5)

    # A bracket or a colon inside quotes belongs to a title, so each quoted text is replaced by a letter for counting.
    outline = _QUOTED.sub("q", text)
    is_nested = bool(_NESTED_BRACKETS.match(outline))
    # Each pair of an item and a value has its own brackets, as in [(14, 5), (15, 3)], or else a colon, as in 14:5 15:3.
    sign_of_a_pair = _INNERMOST_BRACKETS if is_nested else _COLON_BEFORE_A_VALUE
    pair_count = len(sign_of_a_pair.findall(outline))

    is_plain = pair_count == 0 and not text.startswith(("(", "[", "{"))
    if is_plain:
        for separator in ("|", ";", ", "):
            if separator in text:  # then spaces do not separate the items, which may be titles
                return [title for title in text.split(separator) if title.strip()], []

    words = [word.strip("'\"") for word in _WORD.findall(text)]
    is_cut_short = "..." in words  # as numpy and pandas print a long list
    has_broken_pair = pair_count > 0 and len(words) != PAIR * pair_count
    if is_cut_short or has_broken_pair:
        has_colons = pair_count > 0 and not is_nested
        wrong_part = _first_word_without_a_colon(text) if has_colons else text
        fix = "Write the whole list, either as items only or as item:value for every item."
        raise InputError(f"{quoted(wrong_part)}, which cannot be read as a list. {fix}")
    if pair_count == 0:
        return words, []
    # The words are item, value, item, value and so on.
    return words[0::PAIR], words[1::PAIR]


def _refuse_a_huge_list(text: str) -> None:
    """Refuse a list past the limit before it is split, which would take gigabytes."""
    separator_count = sum(text.count(separator) for separator in " ,|;")
    if separator_count > SEPARATORS_PER_ENTRY * limits.RATINGS:
        raise InputError(
            f"a list that is longer than the limit of {limits.RATINGS:,} ratings. Keep only the top of the list."
        )


def _first_word_without_a_colon(text: str) -> str:
    """Return the first word that has no colon: "15" for "14:5 15". Return the whole text if every word has one."""
    return next((word for word in text.split() if ":" not in word), text)
