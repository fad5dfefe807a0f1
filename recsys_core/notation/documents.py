"""Reading ranked lists of document ids, with the judgements of those documents on lines of their own.

    Ranking: d3 d1 d7             A/q1: d3 d1                  "q1": [2, 1, 3]
    Relevant: d1 d9               B/q1: d1 d9                  "q1": {1: 2, 4: 3}
                                  Grades for q1: d1=3 d9=1

A line is a judgement only if it says so: by a label such as Relevant or Grades, or by Python's braces. Every other line
is a ranking. A judged document that a ranking lacks was never recommended.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from recsys_core.messages import InputError, in_a_list, quoted
from recsys_core.notation import systems
from recsys_core.notation.lists import WrittenList
from recsys_core.notation.typed import number, tidy

MOST_IDS_QUOTED = 3
LONGEST_LABEL = 80  # characters. A colon further on is not the end of a label
ADVICE = "Write Relevant: d1 d4, or Grades: d1=3 d4=1. For one query, write Relevant for q1."

_KEYWORD = re.compile(r"\b(relevant|relevance|grades|ratings|judge?ments|qrels|ground.truth)\b", re.IGNORECASE)
_FILLER = re.compile(r"\b(the|set|of|for|to|documents|docs|items|ids)\b|[/,()]", re.IGNORECASE)
_LABEL_OF_GRADES = re.compile(r"relevance|grades|ratings", re.IGNORECASE)
_LABEL_OF_IDS = re.compile(r"rank(ing)?|ids?|doc(ument)?s?|retrieved|results?|recommended", re.IGNORECASE)
_ONLY_CODE = re.compile(r"(\w+ ?= ?)?[\[\]{},; ]*")  # a line such as `rankings = {`
_NUMBERING = re.compile(r"^\d+[.)]\s+")  # as in "2. d7"
_BETWEEN_IDS = re.compile(r"->|[,;→>]|\band\b")
_PAIR = re.compile(r"(?<![^\s,;])([^\s,;:=]+) ?[:=\s] ?([+-]?\d+(?:\.\d+)?)(?![^\s,;])")
_MARKS = re.compile(r"[RNrn+?|-]+")


@dataclass(frozen=True)
class DocumentLine:
    label: str  # before the colon, or ""
    entries: str
    query: str | None = None  # that a judgement is for, in small letters. "" if it names none, and None for a ranking


@dataclass(frozen=True)
class Judged:
    """The grades of one ranking's documents."""

    grades: dict[str, float]  # by the id as it was written
    is_binary: bool  # whether the relevant documents were only named. All others are then not relevant


def read(text: str) -> tuple[list[WrittenList], bool] | None:
    """Return the rankings as grades, and whether they only say what is relevant.

    Return None if the text is not about documents. Raise InputError if it is, but cannot be read.
    """
    lines = _lines(text)
    rankings = [line for line in lines if line.query is None]
    judgements = [line for line in lines if line.query is not None]
    if not rankings or not judgements or not _are_documents(rankings, judgements):
        return None

    lists: list[WrittenList] = []
    all_judged = []
    for count, ranking in enumerate(rankings, 1):
        if _KEYWORD.search(ranking.label):
            raise InputError(f"The label {quoted(ranking.label)} was not understood, or names no list. {ADVICE}")
        ids = _ids(ranking.entries)
        judged = _judged(_judgement_of(ranking, lines), ids)
        name = (ranking.label or f"List {count}") if len(rankings) > 1 else ""
        if name in [one.name for one in lists]:
            raise InputError(f"Two lists are called {quoted(name)}. Rename one.")
        lists.append(_as_grades(name, ids, judged))
        all_judged.append(judged)
    _check_ids_in_common(rankings, all_judged)
    return lists, all(judged.is_binary for judged in all_judged)


# Telling rankings from judgements.


def _lines(text: str) -> list[DocumentLine]:
    """Return the lines, each marked as a ranking or a judgement. Lines beneath a bare label are joined to it."""
    lines: list[DocumentLine] = []
    is_beneath_label = False
    for written in text.splitlines():
        line = tidy(written).replace('"', "").replace("'", "").rstrip(",;. ")
        if _ONLY_CODE.fullmatch(line):
            continue
        label, colon, entries = line.partition(":")
        if not colon or len(label) > LONGEST_LABEL:
            label = ""
            entries = line
        is_labelled = bool(_KEYWORD.search(label))
        if is_beneath_label and not is_labelled:
            lines[-1] = replace(lines[-1], entries=f"{lines[-1].entries}, {line}".lstrip(", "))
            continue
        is_beneath_label = is_labelled and not entries.strip()
        query = label.lower().strip() if "{" in entries else None
        lines.append(DocumentLine(label.strip(), entries.strip().strip("[](){}"), query))
    return _with_column_joined(_with_judgements_marked(lines))


def _with_judgements_marked(lines: list[DocumentLine]) -> list[DocumentLine]:
    """Mark each line whose label is a keyword, alone or with the query of one of the rankings."""
    queries = {"", *(_query_of(line) for line in lines if not _KEYWORD.search(line.label))}
    marked = []
    for line in lines:
        query = " ".join(_FILLER.sub(" ", _KEYWORD.sub(" ", line.label)).split()).lower()
        is_judgement = _KEYWORD.search(line.label) and query in queries
        marked.append(replace(line, query=query) if is_judgement else line)
    return marked


def _with_column_joined(lines: list[DocumentLine]) -> list[DocumentLine]:
    """Return the lines with a ranking that is written downwards, one id to a line, as one line."""
    rankings = [line for line in lines if line.query is None]
    ids = [_NUMBERING.sub("", line.entries) for line in rankings if not line.label]
    is_column = len(ids) == len(rankings) > 1 and all(len(_ids(each)) == 1 for each in ids)
    if not is_column:
        return lines
    return [DocumentLine("", ", ".join(ids)), *(line for line in lines if line.query is not None)]


def _query_of(ranking: DocumentLine) -> str:
    _, query = systems.split_name(ranking.label) or ("", ranking.label)
    return query.lower()


def _are_documents(rankings: Sequence[DocumentLine], judgements: Sequence[DocumentLine]) -> bool:
    """Return whether the rankings hold ids. A list of marks or grades can have a name such as Truth too."""
    all_ids = [_ids(ranking.entries) for ranking in rankings]
    words = [word for ids in all_ids for word in ids]
    if any(re.search(r"[^\W\d_]", word) and not _MARKS.fullmatch(word.replace(" ", "")) for word in words):
        return True  # it has a letter, and is not a run such as RNR
    could_be_ids = all(word.isdecimal() for word in words) and all(len(set(ids)) == len(ids) for ids in all_ids)
    if not could_be_ids:
        return False
    rankings_say_so = all(_LABEL_OF_IDS.fullmatch(ranking.label) for ranking in rankings)
    return rankings_say_so or all(_names_ids(judgement) for judgement in judgements)


def _names_ids(judgement: DocumentLine) -> bool:
    return "relevant" in judgement.label.lower() or bool(re.search("[:=]", judgement.entries))


def _judgement_of(ranking: DocumentLine, lines: list[DocumentLine]) -> DocumentLine:
    """Return the judgement for a ranking's query. Otherwise return the only one for all, or the next one beneath."""
    named = [line for line in lines if line.query and line.query == _query_of(ranking)]
    for_all = [line for line in lines if line.query == ""]
    if named and for_all:
        raise InputError(f"Some relevance judgements name their query, and some do not. {ADVICE}")
    if len(for_all) > 1:
        has_two_in_a_row = any(one.query == other.query == "" for one, other in pairwise(lines))
        if lines[0].query == "" or has_two_in_a_row:
            raise InputError(f"It is not clear which list each judgement is for. {ADVICE}")
        for_all = [line for line in lines[lines.index(ranking) :] if line.query == ""][:1]
    found = named or for_all
    if len(found) != 1:
        how_many = "Several lines say" if found else "No line says"
        raise InputError(f"{how_many} which documents are relevant for {quoted(ranking.label)}. {ADVICE}")
    return found[0]


# Reading one line.


def _ids(entries: str, may_have_spaces: bool = False) -> list[str]:
    """Return the ids in a line. Where commas part them, an id may have spaces in it, as Toy Story has."""
    pieces = [piece.strip() for piece in _BETWEEN_IDS.split(entries)]
    if len(pieces) == 1 and not may_have_spaces:
        return entries.split()
    return [piece for piece in pieces if piece]


def _judged(judgement: DocumentLine, ranked_ids: list[str]) -> Judged:
    """Return the grades in a judgement: ids with their grades, grades in the ranking's order, or the relevant ids."""
    entries = judgement.entries
    words = _ids(entries, may_have_spaces=any(" " in each for each in ranked_ids))
    numbers = [grade for grade in map(number, words) if grade is not None]
    are_all_numbers = len(numbers) == len(words) > 0
    says_grades = bool(_LABEL_OF_GRADES.search(judgement.label))
    are_marks = are_all_numbers and set(numbers) <= {0, 1} and len(numbers) == len(ranked_ids) > 1

    if are_all_numbers and (says_grades or are_marks):
        if len(numbers) != len(ranked_ids):
            counts = f"There are {len(ranked_ids)} documents, but {len(numbers)} grades."
            raise InputError(f"{counts} Give one for each, or write each with its id, as in d1=3.")
        return Judged(dict(zip(ranked_ids, numbers)), is_binary=are_marks)
    if re.search("[:=]", entries) or (says_grades and _PAIR.search(entries)):
        return Judged(_pairs(entries), is_binary=False)
    _check_no_repeats(words)
    return Judged(dict.fromkeys(words, 1.0), is_binary=True)


def _pairs(entries: str) -> dict[str, float]:
    """Return the grades in a text such as "d1=3, d2=1"."""
    if _PAIR.sub("", entries).strip(" ,;\t"):
        raise InputError(f"{quoted(entries)} could not be read as grades. Write each with its id, as in d1=3, d2=0.")
    pairs = _PAIR.findall(entries)
    _check_no_repeats([document for document, _ in pairs])
    return {document: float(grade) for document, grade in pairs}


def _check_no_repeats(ids: list[str]) -> None:
    seen = set()
    for document in ids:
        if document.lower() in seen:
            raise InputError(f"{quoted(document)} is on one line twice. Remove one, or put commas between the ids.")
        seen.add(document.lower())


# Putting a ranking and its judgement together. Ids match in capitals or in small letters.


def _as_grades(name: str, ids: list[str], judged: Judged) -> WrittenList:
    _check_no_repeats(ids)
    lowest = min(judged.grades.values(), default=0)
    if lowest < 0:
        raise InputError(f"The grade {lowest:g} is negative. Shift the scale to start at 0.")
    grade_of = {document.lower(): grade for document, grade in judged.grades.items()}
    if_unjudged = 0.0 if judged.is_binary else None
    ranked = tuple(grade_of.get(document.lower(), if_unjudged) for document in ids)
    in_ranking = {document.lower() for document in ids}
    missed = {document: grade for document, grade in judged.grades.items() if document.lower() not in in_ranking}
    return WrittenList(name, ranked, tuple(missed.values()), items=(*ids, *missed))


def _check_ids_in_common(rankings: Sequence[DocumentLine], all_judged: Sequence[Judged]) -> None:
    """Raise InputError if no ranked document is judged, since the ids are then probably spelt in two ways."""
    ranked = [document for ranking in rankings for document in _ids(ranking.entries)]
    judged = [document for each in all_judged for document in each.grades]
    if {document.lower() for document in ranked}.isdisjoint(document.lower() for document in judged):
        raise InputError(
            f"No ranked id, such as {in_a_list(ranked[:MOST_IDS_QUOTED])}, is among the judged ones, such as "
            f"{in_a_list(judged[:MOST_IDS_QUOTED]) or 'none'}. Spell the ids in the same way on both lines."
        )
