"""The marks of a whole class: a row for each hand-in, a summary of each question, and the files that need a look.

Nothing here depends on the order of the files. Two different hand-ins with one name each get a row, because only the
lecturer can know whether one student handed in twice or two students share a name.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cache, partial

from recsys_core.lecture import hand_in
from recsys_core.lecture.hand_in import HandIn
from recsys_core.lecture.marking.collecting import CollectedFile
from recsys_core.lecture.marking.question import (
    NOT_ASKED,
    AnswerResult,
    MarkedAnswer,
    QuestionMarks,
    mark_answer,
    summarise,
)
from recsys_core.lecture.prepared import PreparedLecture
from recsys_core.messages import InputError, counted, quoted

# The memory that marking takes for each file. It was measured on a class whose answers all differ, and rounded up.
BYTES_FOR_A_FILE = 2_000
BYTES_FOR_A_QUESTION = 1_000
BYTES_FOR_A_BYTE = 5


class NoticeKind(IntEnum):
    """Why a file is named to the lecturer. The most serious reason comes first."""

    damaged = auto()
    other_lecture = auto()
    same_name = auto()
    earlier_version = auto()
    copy = auto()
    foreign = auto()


@dataclass(frozen=True)
class FileNotice:
    kind: NoticeKind
    file: str
    detail: str = ""  # in plain text


@dataclass(frozen=True)
class StudentMarks:
    student: str
    file: str
    answers: tuple[MarkedAnswer, ...]  # in the order of the lecture's questions
    namesake: str = ""  # such as "1 of 2", if another row has the same name
    is_earlier_version: bool = False

    def count(self, *results: AnswerResult) -> int:
        return len([answer for answer in self.answers if answer.result in results])

    @property
    def correct(self) -> int:
        return self.count(AnswerResult.first_try, AnswerResult.later)

    @property
    def asked(self) -> int:
        """How many of the lecture's questions this student was asked."""
        return len(self.answers) - self.count(AnswerResult.not_asked)


@dataclass(frozen=True)
class ClassMarks:
    students: list[StudentMarks]  # in the order of their names
    questions: list[QuestionMarks]
    notices: list[FileNotice]  # in the order of their kinds


@dataclass(frozen=True)
class _ReadFile:
    name: str
    hand_in: HandIn


def bytes_needed(lecture: PreparedLecture, files: Sequence[CollectedFile]) -> int:
    """Return how much memory `mark` needs at most."""
    for_each_file = BYTES_FOR_A_FILE + BYTES_FOR_A_QUESTION * len(lecture.questions)
    return sum(for_each_file + BYTES_FOR_A_BYTE * len(file.data) for file in files)


def mark(lecture: PreparedLecture, files: Sequence[CollectedFile]) -> ClassMarks:
    """Mark the files afresh, with the lecture's present key."""
    questions = [(entry, entry.question) for entry in lecture.entries if entry.question]
    question_ids = {entry.question_id for entry, _ in questions}
    # Many students type the same answers, which `cache` lets us mark and store once.
    markers = [(entry.question_id, cache(partial(mark_answer, question))) for entry, question in questions]

    notices: list[FileNotice] = []
    by_name = defaultdict(list)
    for file in _read(files, notices):
        if _belongs(file.hand_in, lecture.title, question_ids):
            by_name[_comparable(file.hand_in.student)].append(file)
        else:
            notices.append(
                FileNotice(
                    NoticeKind.other_lecture, file.name, _other_lecture(file.hand_in, lecture.title, question_ids)
                )
            )

    students = []
    for name in sorted(by_name):
        namesakes = _without_copies(by_name[name], notices)
        for place, file in enumerate(namesakes, 1):
            given = file.hand_in.answers
            student = StudentMarks(
                student=_on_one_line(file.hand_in.student),
                file=file.name,
                answers=tuple(marker(given[key]) if key in given else NOT_ASKED for key, marker in markers),
                namesake=f"{place} of {len(namesakes)}" if len(namesakes) > 1 else "",
                is_earlier_version=given.keys() != question_ids,
            )
            students.append(student)
            notices += _notices_about(student, len(given))

    summaries = [
        summarise(entry.title, question, [student.answers[index] for student in students])
        for index, (entry, question) in enumerate(questions)
    ]
    return ClassMarks(students, summaries, sorted(notices, key=lambda notice: notice.kind))


def _read(files: Sequence[CollectedFile], notices: list[FileNotice]) -> list[_ReadFile]:
    """Return the hand-ins, in the order of their files' names. Each other file is added to `notices`."""
    read_files = []
    for file in sorted(files, key=lambda file: (file.name, file.data, file.problem)):
        name = _on_one_line(file.name)
        if file.problem:
            notices.append(FileNotice(NoticeKind.damaged, name, file.problem))
        elif not file.data:
            notices.append(FileNotice(NoticeKind.foreign, name))
        else:
            try:
                read_files.append(_ReadFile(name, hand_in.read(file.data)))
            except InputError as problem:
                notices.append(FileNotice(NoticeKind.damaged, name, str(problem)))
    return read_files


def _belongs(work: HandIn, title: str, question_ids: set[str]) -> bool:
    """Return whether a hand-in is for the lecture with this title and these questions, or for an earlier version.

    The title must match even if all the questions do, since "What is RR for the list above?" has a new key each week.
    """
    return _comparable(work.lecture) == _comparable(title) and not question_ids.isdisjoint(work.answers)


def _other_lecture(work: HandIn, title: str, question_ids: set[str]) -> str:
    whose = f"{_on_one_line(work.student)} answered {quoted(work.lecture)}"
    if _comparable(work.lecture) == _comparable(title):
        return f"{whose}, which has the same title but none of the same questions."
    if not question_ids.isdisjoint(work.answers):
        return f"{whose}. If this lecture had that title then, change its title back."
    return f"{whose}."


def _without_copies(namesakes: Sequence[_ReadFile], notices: list[FileNotice]) -> list[_ReadFile]:
    """Return the first file with each set of answers. Each further one is added to `notices`."""
    first_by_answers: dict[object, _ReadFile] = {}
    for file in namesakes:
        first = first_by_answers.setdefault(frozenset(file.hand_in.answers.items()), file)
        if first is not file:
            detail = "It was added more than once." if first.name == file.name else f"It is the same as {first.name}."
            notices.append(FileNotice(NoticeKind.copy, file.name, detail))
    return list(first_by_answers.values())


def _notices_about(student: StudentMarks, questions_in_file: int) -> list[FileNotice]:
    notices = []
    if student.namesake:
        notices.append(FileNotice(NoticeKind.same_name, student.file, f"{student.student} (file {student.namesake})"))
    if student.is_earlier_version:
        detail = f"{student.student} had {student.asked} of this lecture's {counted(len(student.answers), 'question')}"
        if others := questions_in_file - student.asked:
            detail += f", and {counted(others, 'question')} that the lecture no longer has"
        notices.append(FileNotice(NoticeKind.earlier_version, student.file, f"{detail}."))
    return notices


def _comparable(name: str) -> str:
    """Return a name without its differences of case, spacing and Unicode form: "Ann  LEE" gives "annlee"."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return "".join(character for character in folded if character.isprintable() and not character.isspace())


def _on_one_line(text: str) -> str:
    """Return a text with single spaces in place of its line ends and other control characters."""
    spaced = "".join(" " if unicodedata.category(character) == "Cc" else character for character in text)
    return " ".join(spaced.split())
