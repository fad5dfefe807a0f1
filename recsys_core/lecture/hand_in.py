"""A hand-in: the small file of a student's name and answers, which they download when they have done the homework."""

from collections.abc import Mapping
from dataclasses import dataclass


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
