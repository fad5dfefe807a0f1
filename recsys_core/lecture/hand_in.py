"""A hand-in: the small file of a student's name and answers, which they download when they have done the homework.

    {
      "format": "RecSys Lab hand-in",
      "version": 1,
      "student": "Ann Lee",
      "lecture": "Week 3",
      "answers": [
        {"question": "5f0c1d2e", "first": "0.5", "last": "3/4"},
        {"question": "a41b77c0", "first": "", "last": ""}
      ]
    }

The file holds no marks, so the lecturer's own key always decides. It is all ASCII, with other letters written as JSON's
escapes. So a name is unharmed when an editor saves the file in an encoding that lacks its letters.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from recsys_core import limits
from recsys_core.lecture.lecture import name_part
from recsys_core.messages import InputError, quoted
from recsys_core.reading.files.archive import File
from recsys_core.reading.files.decoding import decode

FORMAT = "RecSys Lab hand-in"
VERSION = 1
EXTENSION = ".txt"  # a course site that accepts only some kinds of file seldom accepts .json

NOT_A_HAND_IN = "This is not a hand-in from RecSys Lab."
TOO_LARGE = f"This is larger than a hand-in can be, which is {limits.HAND_IN_BYTES:,} bytes."


@dataclass(frozen=True)
class GivenAnswer:
    """What a student typed for one question. For a choice, that is its number, counted from 1."""

    first: str = ""  # the first answer that they had checked, or "" if they never pressed Check
    last: str = ""  # the answer that they hand in, or "" if they gave none


@dataclass(frozen=True)
class HandIn:
    student: str
    lecture: str  # its title
    answers: Mapping[str, GivenAnswer]  # by the id of each question of the lecture, answered or not


def write(hand_in: HandIn) -> bytes:
    """Return the bytes of the file. Raise InputError if the name is missing, or if something is past its limit."""
    _check_limits(hand_in)
    heading = {"format": FORMAT, "version": VERSION, "student": hand_in.student, "lecture": hand_in.lecture}
    heading_lines = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in heading.items())
    answer_lines = ",\n".join(
        "    " + json.dumps({"question": question_id, "first": given.first, "last": given.last})
        for question_id, given in hand_in.answers.items()
    )
    return f'{{\n{heading_lines}  "answers": [\n{answer_lines}\n  ]\n}}\n'.encode("ascii")


def read(data: bytes) -> HandIn:
    """Return the hand-in in a file. Raise InputError if the file is damaged, or is something else."""
    if len(data) > limits.HAND_IN_BYTES:
        raise InputError(TOO_LARGE)
    if not names_the_format(data):
        raise InputError(NOT_A_HAND_IN)
    fields = _parse(data)
    version = _field(fields, "version", int)
    if version > VERSION:
        raise InputError(f"A newer RecSys Lab wrote this file, in version {quoted(version)}. Update RecSys Lab.")
    if version != VERSION or _text(fields, "format") != FORMAT:
        raise _damaged("its format or its version has been changed")

    answers = {}
    for answer in _field(fields, "answers", list):
        question_id = _text(answer, "question")
        if question_id in answers:
            raise _damaged(f"it has the question {quoted(question_id)} twice")
        answers[question_id] = GivenAnswer(_text(answer, "first"), _text(answer, "last"))
    hand_in = HandIn(_text(fields, "student"), _text(fields, "lecture"), answers)
    _check_limits(hand_in)
    return hand_in


def names_the_format(data: bytes) -> bool:
    """Return whether the format's name is in a file. That tells a damaged hand-in from a file of another kind."""
    return FORMAT.encode() in data.replace(b"\0", b"")  # UTF-16 has a zero byte beside each of these letters


def file_name(hand_in: HandIn) -> str:
    """Return a name that every system accepts, such as "hand-in_Ann-Lee_Week-3.txt"."""
    parts = ["hand-in", name_part(hand_in.student), name_part(hand_in.lecture)]
    return "_".join(part for part in parts if part) + EXTENSION


def _check_limits(hand_in: HandIn) -> None:
    if not hand_in.student.strip():
        raise InputError("The student's name is missing. Type the name, and download the file again.")
    if len(hand_in.student) > limits.STUDENT_NAME_CHARACTERS:
        raise InputError(f"A name can have at most {limits.STUDENT_NAME_CHARACTERS} characters. Shorten the name.")
    if len(hand_in.answers) > limits.LECTURE_ENTRIES:
        raise _damaged(f"it has more than {limits.LECTURE_ENTRIES} questions")
    for number, given in enumerate(hand_in.answers.values(), 1):
        if max(len(given.first), len(given.last)) > limits.ANSWER_CHARACTERS:
            raise InputError(f"Answer {number} has more than {limits.ANSWER_CHARACTERS} characters. Shorten it.")


def _parse(data: bytes) -> object:
    """Return the JSON in a file, whichever encoding it was saved in."""
    try:
        return json.loads(decode(File("", data), None, []).whole())
    except json.JSONDecodeError as error:
        raise _damaged(f"line {error.lineno} cannot be read") from None
    except (ValueError, RecursionError):  # bytes that are not text, a huge number, or thousands of brackets
        raise _damaged("its text cannot be read") from None


def _field(fields: object, name: str, kind: type) -> Any:
    if not isinstance(fields, dict) or type(fields.get(name)) is not kind:
        raise _damaged(f'"{name}" is missing or has been changed')
    return fields[name]


def _text(fields: object, name: str) -> str:
    text: str = _field(fields, name, str)
    return text.encode(errors="replace").decode()  # JSON can hold half of a character


def _damaged(cause: str) -> InputError:
    return InputError(f"The file is damaged: {cause}. Ask the student to download it again.")
