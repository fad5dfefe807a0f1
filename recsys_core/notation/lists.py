"""Reading ranked lists as courses write them. docs/links.md defines the notation.

    R N R                 marks: relevant, not relevant, relevant. So are RNR and + - +
    3 2 0                 grades
    Ann: 3 2 ? 0 | 3      a list with a name. ? has no rating, and the 3 after the bar was never recommended

Each line is a list. Text that could be read in two ways is refused, with advice on how to write it.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from recsys_core.messages import InputError, quoted
from recsys_core.notation.typed import number, tidy

UNRATED = "?"
BAR = "|"
MARKS = {"R": 1.0, "+": 1.0, "N": 0.0, "-": 0.0}
ADVICE = "Write R and N, or grades such as 3 2 0, with ? for an item that has no rating."
ADVICE_ON_IDS = "For document ids, add a line such as Relevant: d1 d4, or Grades: d1=3 d4=1."

_SIGNS = {"+", "-"}
_RUN_OF_MARKS = re.compile("[RNrn+?,-]*")  # RNR, which is three items
_RUN_OF_GRADES = re.compile(r"0\d+|1[01]{2,}")  # 012 or 10110, which are probably several grades without spaces
_EMPTY_PLACE = re.compile(r"[,;\t] *[;\t]|, *,")  # two separators with nothing between them
_NUMBERED_ITEM = re.compile(
    r"""
    ^ \s* (\d+)          # a line such as "2. R" or "2: 3" starts with a number. Only this part is returned
    (?: [.)]\s | : )     # then a dot or a bracket with a space after it, or a colon
    \s* [^\s,;] \s* $    # then one character, the item
    """,
    re.MULTILINE | re.VERBOSE,
)
_LIST_THEN_MORE = re.compile(
    r"""
    (?: [RN]+ | [+?-]+ | [\d.]+ )    # marks or a grade, as at the start of "R N R Bob"
    [\s,;|]+ \S                      # then a separator, and something more
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class WrittenList:
    """One ranked list, as grades. A mark has become the grade 1 or 0."""

    name: str  # empty for a list that stands alone
    ranked: tuple[float | None, ...]  # from the top, with None for an item that has no rating
    missed: tuple[float, ...] = ()  # the rated items that were never recommended
    items: tuple[str, ...] = ()  # the names of the ranked items and then of the missed ones, if they have names
    relevant: int | None = None  # the number of relevant items in all, if that was given


@dataclass(frozen=True)
class _WrittenLine:
    """One line of the text, split at its last colon. "Ann: 3 2" has the name "Ann" and the entries " 3 2"."""

    number: int  # from 1
    name: str
    entries: str


def read(text: str) -> list[WrittenList]:
    """Return the lists in a text. Raise an InputError that says what to change, if it cannot be read."""
    lines = _lines(text)
    if not lines:
        raise InputError(f"The list is empty. {ADVICE}")
    _refuse_two_readings(text, lines)
    if _is_a_column(lines):
        all_entries = ";".join(line.entries for line in lines)
        lines = [_WrittenLine(number=1, name="", entries=all_entries)]
    # If semicolons or tabs separate the items, a comma is read as a decimal comma.
    has_decimal_commas = any(re.search("[;\t]", tidy(line.entries)) for line in lines)
    has_several_lines = len(lines) > 1

    lists: dict[str, WrittenList] = {}
    all_words: set[str] = set()
    for line in lines:
        name = line.name.strip()
        if not name and has_several_lines:
            name = f"List {len(lists) + 1}"
        try:
            _check_name(name, taken=lists.keys())
            ranked_words, missed_words = _words_around_the_bar(line.entries, has_decimal_commas)
            lists[name] = _one_list(name, ranked_words, missed_words)
        except InputError as problem:
            place = f"Line {line.number}: " if has_several_lines else ""
            raise InputError(f"{place}{problem}") from None
        all_words.update(ranked_words, missed_words)

    _refuse_mixed_notations(all_words, list(lists.values()))
    return list(lists.values())


def has_marks(text: str) -> bool:
    """Return whether the lists are written in marks such as R and N, with no digits. `read` must accept the text."""
    entries = " ".join(line.entries for line in _lines(text))
    return not re.search("[0-9]", tidy(entries))


def is_binary(lists: list[WrittenList]) -> bool:
    """Return whether every grade is 0 or 1."""
    grades: set[float | None] = set()
    for written in lists:
        grades.update(written.ranked, written.missed)
    return grades <= {0, 1, None}


def _lines(text: str) -> list[_WrittenLine]:
    """Return the lines that are not empty."""
    lines = []
    for line_number, line in enumerate(text.splitlines(), start=1):
        if tidy(line):
            name, _, entries = line.rpartition(":")
            lines.append(_WrittenLine(line_number, name, entries))
    return lines


def _is_a_column(lines: list[_WrittenLine]) -> bool:
    """Return whether the lines are one list that is written downwards, as when it is copied from a spreadsheet."""
    return len(lines) > 1 and all(not line.name and _is_one_entry(line.entries) for line in lines)


def _is_one_entry(text: str) -> bool:
    """Return whether the text is just one grade, one mark, a ? or a bar."""
    return number(text) is not None or tidy(text).upper() in (*MARKS, UNRATED, BAR)


def _refuse_two_readings(text: str, lines: list[_WrittenLine]) -> None:
    """Raise an InputError if the text as a whole could be read in two ways."""
    if len(lines) > 1:
        has_names = ":" in text
        could_be_decimals = all("," in line.entries and _is_one_entry(line.entries) for line in lines)
        if could_be_decimals and not has_names:
            raise InputError("This could be a column of decimals, or several lists. Write 2.5, or name each list.")
        ranks = [str(rank) for rank in range(1, len(lines) + 1)]
        if _NUMBERED_ITEM.findall(text) == ranks:
            raise InputError("The lines are numbered, like the ranks of one list. Leave the numbers out.")
    entries = " ".join(line.entries for line in lines)
    runs_of_letters = set(re.findall("[A-Z]+", entries.upper()))
    if runs_of_letters == {"R", "NR"}:
        raise InputError("NR could be one item that is not relevant, or two items. Write N, or N R.")


def _check_name(name: str, taken: Collection[str]) -> None:
    """Raise an InputError if the name is taken, or if it holds a list.

    That happens if two lists share a line. In `Ann: R N R Bob: N R`, the name would be all before the last colon.
    """
    if name in taken:
        raise InputError(f"Two lists are called {quoted(name)}. Rename one.")
    _, colon, after_colon = name.rpartition(":")
    if colon and _LIST_THEN_MORE.match(tidy(after_colon)):
        raise InputError(f"{quoted(name)} looks like a list, not a name. Give each list a line of its own.")


def _words_around_the_bar(entries: str, has_decimal_commas: bool) -> tuple[list[str], list[str]]:
    """Return a word for each item before the bar, and one for each item after it."""
    before, *after_each_bar = [_words(side, has_decimal_commas) for side in tidy(entries).split(BAR)]
    if not after_each_bar:
        return before, []
    if len(after_each_bar) > 1:
        raise InputError(
            "There is more than one bar. Put the list before it, and the items that were not recommended after it."
        )
    return before, after_each_bar[0]


def _words(side: str, has_decimal_commas: bool) -> list[str]:
    """Return a word for each item on one side of the bar: "3, 2" gives 3 and 2, and "rnr" gives R, N and R."""
    side = side.strip().strip("[]()")
    if _EMPTY_PLACE.search(side):
        raise InputError(f"{quoted(side)} has an empty entry. Write {UNRATED} for an item that has no rating.")
    mixes_commas_and_spaces = re.search(r"\d,\d", side) and re.search(r"\s", side)  # as in "2,5 4"
    if mixes_commas_and_spaces and not has_decimal_commas:
        raise InputError(
            f"In {quoted(side)} a comma could be a decimal comma or could separate two grades. "
            "Write 2.5, or put semicolons between the grades."
        )

    separators = r"[\s;]+" if has_decimal_commas else r"[\s,]+"
    words = []
    for piece in re.split(separators, side):
        word = piece.strip(",")
        if _RUN_OF_MARKS.fullmatch(word):
            words += list(word.upper().replace(",", ""))  # each character is an item
        else:
            words.append(word)
    return words


def _one_list(name: str, ranked_words: list[str], missed_words: list[str]) -> WrittenList:
    """Return the list that has these words before and after its bar."""
    if ranked_words + missed_words == ["100"]:
        raise InputError("'100' could be three grades with no spaces. Put spaces between them, or write 100.0.")
    ranked = [_grade(word) for word in ranked_words]
    missed = [_grade(word) for word in missed_words]
    if not ranked and not missed:
        raise InputError(f"{quoted(name) if name else 'The list'} has no items. {ADVICE}")
    if None in missed:
        raise InputError("There is a ? after the bar, where only rated items belong. Remove it.")
    return WrittenList(name, tuple(ranked), tuple(grade for grade in missed if grade is not None))


def _grade(word: str) -> float | None:
    """Return the grade that a word stands for, or None for an item that has no rating."""
    if word == UNRATED:
        return None
    if word in MARKS:
        return MARKS[word]
    grade = number(word)
    if grade is None:
        raise InputError(f"{quoted(word)} is not R, N or a grade. {ADVICE} {ADVICE_ON_IDS}")
    if _RUN_OF_GRADES.fullmatch(word) and word != "100":  # beside other grades, 100 is simply a high grade
        raise InputError(f"{quoted(word)} looks like several grades with no spaces. Put spaces between them.")
    if grade < 0:
        raise InputError(f"The grade {grade:g} is negative. Shift the scale to start at 0.")
    return grade


def _refuse_mixed_notations(words: set[str], lists: list[WrittenList]) -> None:
    """Raise an InputError if the lists mix signs with anything else, or marks with grades other than 0 and 1."""
    has_signs = bool(words & _SIGNS)
    has_letters_or_grades = bool(words - _SIGNS - {UNRATED})
    if has_signs and has_letters_or_grades:
        raise InputError("This mixes + and - with letters or grades. If a dash only separates the items, use a space.")
    uses_marks = any(word in MARKS for word in words)
    if uses_marks and not is_binary(lists):
        raise InputError("The list mixes R and N with grades. Use only R and N, or only grades.")
