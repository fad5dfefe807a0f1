"""Works out a lecture: the example or the question that each link opens, and each question of the lecturer's own."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from pages.kit.lecture import linked
from pages.kit.lecture.linked import LOOKS, LinkedPage
from pages.kit.topic import Topic
from recsys_core import InputError
from recsys_core.lecture.lecture import Lecture, LectureEntry
from recsys_core.lecture.own_questions import own_question
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.practice.exercise import Exercise
from recsys_core.words import private_notes
from recsys_core.worked import result
from recsys_core.worked.export import markdown_sentence

ID_CHARACTERS = 12
NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")

LectureConventions = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class EntryProblem:
    index: int  # of the entry
    line: int  # of the lecture's file
    sentence: str


@dataclass(frozen=True)
class Preparation:
    lecture: PreparedLecture  # in which an entry that has a problem is only its title and its words
    problems: tuple[EntryProblem, ...]


def prepare(lecture: Lecture, topics: list[Topic]) -> Preparation:
    """Return the lecture worked out, and what is wrong with any of its entries."""
    entries = []
    problems = []
    first_with_id: dict[str, tuple[int, float]] = {}  # the index and the key of the first question with each id
    repeats: Counter[str] = Counter()
    for index, entry in enumerate(lecture.entries):
        try:
            prepared = _prepare_entry(entry, lecture.conventions, tuple(topics))
            if prepared.question:
                first, key = first_with_id.setdefault(prepared.question_id, (index, prepared.question.value))
                if entry.is_own_question and key != prepared.question.value:  # a hand-in could not tell the two apart
                    raise InputError(
                        f"Entry {first + 1} has the same words, but another answer. Change this one's title."
                    )
        except InputError as problem:
            problems.append(EntryProblem(index, entry.line, str(problem)))
            prepared = PreparedEntry(entry.title, entry.words)
        if question_id := prepared.question_id:
            repeats[question_id] += 1
            if repeats[question_id] > 1:  # the lecture asks one question twice
                prepared = replace(prepared, question_id=f"{question_id}-{repeats[question_id]}")
        entries.append(replace(prepared, title=prepared.title or f"Entry {index + 1}"))
    return Preparation(PreparedLecture(lecture.title, lecture.words, tuple(entries)), tuple(problems))


@lru_cache(maxsize=256)  # a whole class opens one lecture, and an edit changes only one entry
def _prepare_entry(entry: LectureEntry, conventions: LectureConventions, topics: tuple[Topic, ...]) -> PreparedEntry:
    if entry.is_own_question:
        return PreparedEntry(
            entry.title, entry.words, question=own_question(entry), question_id=_id_of_own_question(entry)
        )
    if not entry.link:
        return PreparedEntry(entry.title, entry.words)

    page = linked.open_link(entry.link, conventions, list(topics))
    words = entry.words or markdown_sentence(page.caption.question)
    prepared = PreparedEntry(
        title=entry.title or page.caption.title or page.topic.title,
        words=words,
        page=f"{page.topic.label} (second part)" if page.is_about_larger_part else page.topic.label,
        link=_link_under_conventions(entry.link, page),
    )
    if not page.ask:
        return _with_example(prepared, page)
    question = replace(_question(page), words=words, explanation=entry.explanation)
    return replace(prepared, question=question, question_id=_id_of_linked_question(page, question))


def _question(page: LinkedPage) -> Exercise:
    """Return the question that a link asks, or raise InputError."""
    offer = page.offer()
    if offer is None:
        raise InputError("This link has no number to ask for. Remove ask from it.")
    return offer.question(offer.name_like(page.ask))


def _with_example(prepared: PreparedEntry, page: LinkedPage) -> PreparedEntry:
    """Return the entry with its table and its working, if it has them. One without them can still be presented."""
    try:
        offer = None if page.is_about_larger_part else page.offer()
    except InputError:  # its result is undefined
        offer = None
    return replace(prepared, example=offer.result, findings=offer.findings) if offer else prepared


def _link_under_conventions(link: str, page: LinkedPage) -> str:
    """Return a link that opens the page as the lecture shows it, and not as a question or for a presenter."""
    if page.overruled:
        return linked.link_to(page.topic, list(page.states.values()))
    kept = linked.written_pairs(link, without=["ask", *LOOKS])
    return f"/{page.topic.path}?{'&'.join(kept)}".removesuffix("?")


# Hand-ins and students' browsers hold the ids of questions, so the way in which an id is made must never change.


def _id_of_own_question(entry: LectureEntry) -> str:
    """Return an id that changes with what the student reads, but not with the key."""
    words = private_notes.blanked(entry.words).split()
    return _digest([entry.title, words, [option.words for option in entry.options]])


def _id_of_linked_question(page: LinkedPage, question: Exercise) -> str:
    """Return an id that changes with the table's numbers and with the answer, but not with any wording."""
    numbers = []
    for cells in question.table.values():
        numbers += [float(cell) for cell in cells if NUMBER.fullmatch(cell)]
    return _digest([page.topic.name, numbers, result(question.value)])


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:ID_CHARACTERS]
