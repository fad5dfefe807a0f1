"""Ranked lists as courses write them, such as `R N R` or `Ann: 3 2 ? 0 | 3`. docs/links.md defines the notation."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from recsys_core.messages import InputError, quoted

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


def ungrouped(text: str) -> str:
    """Where only a whole number will do, 8,000 and 8.000 and 8 000 are eight thousand."""
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+", tidy(text))
    return re.sub("[,. ]", "", tidy(text)) if is_grouped else text


def has_thousands_comma(text: str) -> bool:
    """Return whether the number's comma could separate thousands as well as decimals, as in 1,200."""
    return bool(re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", tidy(text)))


def has_marks(text: str) -> bool:
    """Return whether lists that can be read are written in marks such as R and N, and so have no grades."""
    entries = " ".join(line.rpartition(":")[2] for line in text.splitlines())
    return not re.search("[0-9]", tidy(entries))


def read(text: str) -> list[Written]:
    lines = [(n, *line.rpartition(":")[::2]) for n, line in enumerate(text.splitlines(), 1) if tidy(line)]
    _check_layout(text, [entries for _, _, entries in lines])
    if len(lines) > 1 and all(not name and _is_one_entry(entries) for _, name, entries in lines):  # a column
        lines = [(1, "", ";".join(entries for _, _, entries in lines))]
    has_decimal_commas = any(re.search("[;\t]", tidy(entries)) for _, _, entries in lines)
    lists: dict[str, Written] = {}
    words: set[str] = set()
    for n, name, entries in lines:
        name = name.strip() or (f"List {len(lists) + 1}" if len(lines) > 1 else "")
        try:
            if name in lists:
                raise InputError(f"Two lists are called {quoted(name)}. Rename one.")
            if ":" in name and _begins_as_a_list(name.rpartition(":")[2]):
                raise InputError(f"{quoted(name)} looks like a list, not a name. Give each list a line of its own.")
            sides = [_words(side, has_decimal_commas) for side in tidy(entries).split("|")]
            lists[name] = _one_list(name, *sides)
        except InputError as problem:
            raise InputError(f"Line {n}: {problem}" if len(lines) > 1 else str(problem)) from None
        words.update(*sides)
    if words & {"+", "-"} and words - {"+", "-", UNRATED}:
        raise InputError("This mixes + and - with letters or grades. If a dash only parts the items, use a space.")
    if words & MARKS.keys() and not is_binary(list(lists.values())):
        raise InputError("This mixes marks of relevant or not with grades. Use one or the other throughout.")
    return list(lists.values())


def _check_layout(text: str, entries: list[str]) -> None:
    """Refuses what could be read in two ways."""
    if not entries:
        raise InputError(f"The list is empty. {ADVICE}")
    if len(entries) > 1 and ":" not in text and all("," in each and _is_one_entry(each) for each in entries):
        raise InputError("This could be a column of decimals, or several lists. Write 2.5, or name each list.")
    numbered = re.findall(r"^\s*(\d+)(?:[.)]\s|:)\s*[^\s,;]\s*$", text, re.MULTILINE)
    if len(entries) > 1 and numbered == [str(n) for n in range(1, len(entries) + 1)]:
        raise InputError("The lines are numbered, like the ranks of one list. Leave the numbers out.")
    if set(re.findall("[A-Z]+", " ".join(entries).upper())) == {"R", "NR"}:
        raise InputError("NR could be one item that is not relevant, or two items. Write N, or N R.")


def _begins_as_a_list(text: str) -> bool:
    """With something after it, which would be the next list's name."""
    return bool(re.match(r"(?:[RN]+|[+?-]+|[\d.]+)[\s,;|]+\S", tidy(text)))


def is_binary(lists: list[Written]) -> bool:
    return all(grade in (0, 1, None) for each in lists for grade in (*each.ranked, *each.missed))


def _is_one_entry(text: str) -> bool:
    return number(text) is not None or tidy(text).upper() in (*MARKS, UNRATED, "|")


def _one_list(name: str, before: list[str], after: Sequence[str] = (), *beyond: list[str]) -> Written:
    if beyond:
        raise InputError("There is more than one bar. Put the list before it, and what was never recommended after it.")
    if [*before, *after] == ["100"]:
        raise InputError("'100' could be three grades run together. Put spaces between them, or write 100.0.")
    ranked, missed = list(map(_grade, before)), list(map(_grade, after))
    if not ranked and not missed:
        raise InputError(f"{quoted(name) if name else 'The list'} has no items. {ADVICE}")
    if None in missed:
        raise InputError("There is a ? after the bar, where only rated items belong. Remove it.")
    return Written(name, tuple(ranked), tuple(grade for grade in missed if grade is not None))


def _words(side: str, has_decimal_commas: bool) -> list[str]:
    side = side.strip().strip("[]()")
    if re.search(r"[,;\t] *[;\t]|, *,", side):
        raise InputError(f"{quoted(side)} has an empty place. Write {UNRATED} for an item that has no rating.")
    if not has_decimal_commas and re.search(r"\d,\d", side) and re.search(r"\s", side):
        raise InputError(
            f"In {quoted(side)} a comma could be a decimal comma or part two grades. "
            "Write 2.5, or put semicolons between the grades."
        )
    words = [word.strip(",") for word in re.split(r"[\s;]+" if has_decimal_commas else r"[\s,]+", side)]
    runs = (word.upper().replace(",", "") if re.fullmatch("[RNrn+?,-]*", word) else [word] for word in words)
    return [word for run in runs for word in run]


def _grade(word: str) -> float | None:
    if word in MARKS or word == UNRATED:
        return MARKS.get(word)
    if (grade := number(word)) is None:
        raise InputError(f"{quoted(word)} is neither a mark nor a grade. {ADVICE}")
    if re.fullmatch(r"0\d+|1[01]{2,}", word) and word != "100":
        raise InputError(f"{quoted(word)} looks like several grades run together. Put spaces between them.")
    if grade < 0:
        raise InputError(f"The grade {grade:g} is negative. Shift the scale to start at 0.")
    return grade
