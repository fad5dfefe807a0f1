"""One room, and who may do what in it.

A badge is a secret that a browser keeps. Every method takes one: the lecturer's to lead, and a student's to answer.
An activity is never changed, only replaced, so whoever has one can read it while others go on answering.
"""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.practice.answers import parse
from recsys_core.practice.offers import Offer
from recsys_core.practice.questions import Question
from recsys_core.room.poll import Poll, PollView
from recsys_core.room.proposal import Proposal
from recsys_core.room.results import ClassResults
from recsys_core.room.survey import STARS, Survey, SurveyView, read_items


@dataclass(frozen=True)
class LecturerView:
    """What the lecturer may know."""

    code: str
    members: int
    activity: Poll | Survey | None
    survey: Survey | None  # which waits while a question is asked
    moves: int  # that the lecturer has made
    proposal: Proposal | None  # the next question, while the lecturer checks it

    @property
    def has_ratings(self) -> bool:
        return bool(self.survey and self.survey.rows)


@dataclass(frozen=True)
class StudentView:
    """What one student may know."""

    code: str
    number: int
    activity: PollView | SurveyView | None


class Room:
    def __init__(self, code: str, lecturer: str, clock: Callable[[], float]) -> None:
        self.code, self.led_at = code, clock()
        self._lecturer, self._clock, self._lock = lecturer, clock, threading.Lock()
        self._seats: dict[str, int] = {}
        self._guess: Poll | None = None  # which stands before any survey
        self._survey: Survey | None = None
        self._proposal: Proposal | None = None
        self._numbers, self._moves = count(1), 0

    def is_led_by(self, badge: str) -> bool:
        return secrets.compare_digest(badge.encode(), self._lecturer.encode())

    def knows(self, badge: str) -> bool:
        return badge in self._seats or self.is_led_by(badge)

    @property
    def is_empty(self) -> bool:
        return not self._seats

    # The lecturer.

    def lecturer_view(self, badge: str) -> LecturerView:
        self.check_leader(badge)
        with self._lock:
            activity = self._guess or self._survey
            return LecturerView(self.code, len(self._seats), activity, self._survey, self._moves, self._proposal)

    def propose(self, badge: str, offer: Offer, caption: str = "", page: str = "") -> None:
        """Hold a question for the lecturer to check. The students carry on with what they were doing."""
        with self._leading(badge):
            self._proposal = Proposal(self._moves, offer, caption, page)

    def amend(self, badge: str, number: int, **changes: Any) -> None:
        """Change fields of the proposal, unless it has been sent or replaced."""
        with self._leading(badge):
            if self._proposal and self._proposal.number == number:
                self._proposal = replace(self._proposal, **changes)

    def withdraw(self, badge: str) -> None:
        with self._leading(badge):
            self._proposal = None

    def send(self, badge: str, number: int) -> None:
        """Ask the proposal, unless it has been sent or replaced."""
        proposal = self.lecturer_view(badge).proposal
        if proposal and proposal.number == number:
            self.ask(badge, proposal.question(), proposal.caption, proposal.page)

    def ask(self, badge: str, question: Question, caption: str = "", page: str = "") -> None:
        """Asking the open question again keeps its answers."""
        with self._leading(badge):
            self._proposal = None
            if self._guess and self._guess.awaits(question):
                self._guess = replace(self._guess, caption=caption, page=page)
            else:
                self._guess = Poll(next(self._numbers), question, caption, page)

    def reveal(self, badge: str) -> None:
        with self._leading(badge):
            self._guess = self._guess and replace(self._guess, is_revealed=True)

    def start_survey(self, badge: str, items: str) -> None:
        with self._leading(badge):
            self._guess, self._survey = None, Survey(next(self._numbers), read_items(items))

    def back_to_survey(self, badge: str) -> None:
        with self._leading(badge):
            self._guess = None

    def set_survey_open(self, badge: str, is_open: bool) -> None:
        with self._leading(badge):
            if self._survey and self._survey.is_open != is_open:
                if not is_open:
                    self._survey.ratings()  # which refuses if there are none
                self._survey = replace(self._survey, is_open=is_open, results=None)

    def publish(self, badge: str, survey: Survey, outcomes: ClassResults) -> None:
        """Unless the survey has changed while they were worked out."""
        with self._leading(badge):
            if self._survey is survey:
                self._survey = replace(survey, results=outcomes)

    def check_leader(self, badge: str) -> None:
        if not self.is_led_by(badge):
            raise InputError("Only the lecturer can do that, in the browser that opened the room.")

    @contextmanager
    def _leading(self, badge: str) -> Iterator[None]:
        self.check_leader(badge)
        with self._lock:
            yield
            self.led_at, self._moves = self._clock(), self._moves + 1

    # A student.

    def join(self, badge: str) -> StudentView:
        """Whoever has been here gets their own seat again."""
        with self._lock:
            seat, activity = self._seat(badge), self._guess or self._survey
        return StudentView(self.code, seat, activity.seen_from(seat) if activity else None)

    def answer(self, badge: str, number: int, text: str) -> None:
        if not text.strip():
            raise InputError("Type a number first.")
        typed = text.strip(), parse(text).value
        with self._lock:
            seat, guess = self._seat(badge), self._guess
            if not guess or guess.number != number:
                raise InputError("The lecturer has moved on, so that answer was not counted.")
            if guess.is_revealed:
                raise InputError("The result had been revealed, so that answer was not counted.")
            self._guess = replace(guess, answers={**guess.answers, seat: typed})

    def rate(self, badge: str, number: int, item: int, stars: int) -> None:
        """0 stars takes a rating back."""
        with self._lock:
            seat, survey = self._seat(badge), self._survey
            if not survey or survey.number != number or not survey.is_open:
                raise InputError("The lecturer has ended this rating, so that one was not counted.")
            if stars not in (0, *STARS) or item not in range(len(survey.items)):
                raise InputError("Give one of the listed items 1 to 5 stars, or skip it.")
            row = tuple(stars if place == item else old for place, old in enumerate(survey.of(seat)))
            self._survey = replace(survey, stars={**survey.stars, seat: row})

    def _seat(self, badge: str) -> int:
        if badge not in self._seats and len(self._seats) >= limits.ROOM_MEMBERS:
            raise InputError(f"This room is full: it takes {limits.ROOM_MEMBERS} students. Share a neighbour's phone.")
        return self._seats.setdefault(badge, len(self._seats) + 1)
