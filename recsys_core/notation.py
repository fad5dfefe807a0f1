"""Ranked lists as courses write them, such as `R N R` or `Ann: 3 2 ? 0 | 3`. docs/links.md defines the notation."""

import math
import re
import unicodedata
from dataclasses import dataclass

from recsys_core.messages import InputError, shown

UNRATED = "?"
MARKS = {"R": 1.0, "+": 1.0, "N": 0.0, "-": 0.0}
ADVICE = "Write R and N, or grades such as 3 2 0, with ? for an item that has no rating."
_DASHES = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?")


@dataclass(frozen=True)
class Written:
    name: str  # empty for a list that stands alone
    ranked: tuple[float | None, ...]  # None for an item that has no rating
    missed: tuple[float, ...] = ()


def tidy(text: str) -> str:
    """Without the odd spaces, dashes and widths that a slide or a PDF puts in. A superscript is not made a digit."""
    return "".join(c if unicodedata.category(c) == "No" else _plain(c) for c in text).translate(_DASHES).strip()


def _plain(character: str) -> str:
    return "" if unicodedata.category(character) == "Cf" else unicodedata.normalize("NFKC", character)


def number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None for anything else."""
    text = tidy(text)
    value = float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan
    return value + 0.0 if math.isfinite(value) else None


def read(text: str) -> list[Written]:
    lines = [(n, *line.rpartition(":")[::2]) for n, line in enumerate(text.splitlines(), 1) if tidy(line)]
    if not lines:
        raise InputError(f"The list is empty. {ADVICE}")
    if len(lines) > 1 and all(not name and _is_one_entry(entries) for _, name, entries in lines):  # a column
        if all("," in entries for _, _, entries in lines):
            raise InputError("This could be a column of decimals, or several lists. Write 2.5, or name each list.")
        lines = [(1, "", ";".join(entries for _, _, entries in lines))]
    lists: dict[str, Written] = {}
    has_marks = False
    for n, name, entries in lines:
        name, where = name.strip() or f"List {len(lists) + 1}" * (len(lines) > 1), f"Line {n}: " * (len(lines) > 1)
        try:
            if name in lists:
                raise InputError(f"Two lists are called {shown(name)}. Rename one.")
            if re.search(r":\s*[RN\d][RN\d\s,.|]*\s\S+$", name):
                raise InputError(f"{shown(name)} looks like a list, not a name. Give each list a line of its own.")
            lists[name] = _one_list(name, tidy(entries))
        except InputError as problem:
            raise InputError(f"{where}{problem}") from None
        has_marks |= any(word in MARKS for side in tidy(entries).split("|") for word in _words(side))
    if has_marks and not is_binary(list(lists.values())):
        raise InputError("This mixes marks of relevant or not with grades. Use one or the other throughout.")
    return list(lists.values())


def is_binary(lists: list[Written]) -> bool:
    return all(grade in (0, 1, None) for each in lists for grade in (*each.ranked, *each.missed))


def _is_one_entry(text: str) -> bool:
    return number(text) is not None or tidy(text).upper() in (*MARKS, UNRATED, "|")


def _one_list(name: str, entries: str) -> Written:
    if entries.count("|") > 1:
        raise InputError("There is more than one bar. Put the list before it, and what was never recommended after it.")
    has_decimal_commas = bool(re.search("[;\t]", entries))
    ranked, missed = ([_grade(w) for w in _words(side, has_decimal_commas)] for side in entries.partition("|")[::2])
    if not ranked and not missed:
        raise InputError(f"{shown(name) if name else 'The list'} has no items. {ADVICE}")
    if None in missed:
        raise InputError("There is a ? after the bar, where only rated items belong. Remove it.")
    return Written(name, tuple(ranked), tuple(grade for grade in missed if grade is not None))


def _words(side: str, has_decimal_commas: bool = True) -> list[str]:
    side = side.strip().strip("[]()")
    if not has_decimal_commas and re.search(r"\d,\d", side) and re.search(r"\s", side):
        raise InputError(
            f"In {shown(side)} a comma could be a decimal comma or part two grades. "
            "Write 2.5, or put semicolons between the grades."
        )
    words = [word.strip(",") for word in re.split(r"[\s;]+" if has_decimal_commas else r"[\s,]+", side)]
    runs = (word.upper().replace(",", "") if re.fullmatch("[RNrn+?,-]*", word) else [word] for word in words)
    return [word for run in runs for word in run]


def _grade(word: str) -> float | None:
    if word in MARKS or word == UNRATED:
        return MARKS.get(word)
    if (grade := number(word)) is None:
        raise InputError(f"{shown(word)} is neither a mark nor a grade. {ADVICE}")
    if re.fullmatch(r"0\d+|1[01]{2,}", word) and word != "100":
        raise InputError(f"{shown(word)} looks like several grades run together. Put spaces between them.")
    if grade < 0:
        raise InputError(f"The grade {grade:g} is negative. Shift the scale to start at 0.")
    return grade
