"""One room of a live class, and who may do what in it.

People are known by a badge: a random secret that their browser keeps. Each action takes one. Only the lecturer's
badge may lead the room. Any other badge is a student's, and gets a seat, which is a number from 1.

The room's activity is a poll (a question to answer) or a survey (items to rate). An activity is never changed, only
replaced, so whoever has one can read it while others go on answering. Any thread may call any method.
"""

import itertools
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.practice.answers import parse
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer
from recsys_core.room.poll import Poll, PollAnswer, PollView
from recsys_core.room.proposal import Proposal
from recsys_core.room.results import ClassResults
from recsys_core.room.survey import SKIPPED, STARS, Survey, SurveyView, read_items


@dataclass(frozen=True)
class LecturerView:
    """What the lecturer may know of the room."""

    code: str
    members: int  # how many students have joined
    activity: Poll | Survey | None  # what the students see now
    survey: Survey | None  # the survey, even while the students see a poll instead
    moves: int  # how many actions the lecturer has taken, so that a page can tell when it is out of date
    proposal: Proposal | None  # the next question, while the lecturer checks it

    @property
    def has_ratings(self) -> bool:
        return self.survey is not None and len(self.survey.rows) > 0


@dataclass(frozen=True)
class StudentView:
    """What one student may know of the room."""

    code: str
    number: int  # of their seat
    activity: PollView | SurveyView | None


class Room:
    """A lecturer, their students, and what they are doing."""

    def __init__(self, code: str, lecturer: str, clock: Callable[[], float]) -> None:
        """Open a room that is led by the badge `lecturer`. `clock` returns the time in seconds."""
        self.code = code
        self.led_at = clock()  # the time of the lecturer's last action. `Rooms` reads it, to end idle rooms
        self._lecturer = lecturer
        self._clock = clock
        self._lock = threading.Lock()
        self._seats: dict[str, int] = {}  # by badge
        self._poll: Poll | None = None
        self._survey: Survey | None = None
        self._proposal: Proposal | None = None
        self._activity_numbers = itertools.count(1)  # `next` gives 1, 2, 3 and so on
        self._moves = 0  # how many actions the lecturer has taken

    def is_led_by(self, badge: str) -> bool:
        """Return whether this is the lecturer's badge."""
        # == stops at the first wrong character, so timing it could help someone to guess the badge. This does not.
        return secrets.compare_digest(badge.encode(), self._lecturer.encode())

    def knows(self, badge: str) -> bool:
        """Return whether this badge is the lecturer's, or has joined."""
        return badge in self._seats or self.is_led_by(badge)

    @property
    def is_empty(self) -> bool:
        """Whether no student has joined."""
        return not self._seats

    @property
    def _activity(self) -> Poll | Survey | None:
        """What the students see: the poll if there is one, and else the survey. A hidden survey keeps its ratings."""
        return self._poll or self._survey

    # What the lecturer can do. For any other badge, each of these raises InputError.

    def lecturer_view(self, badge: str) -> LecturerView:
        """Return the room as it is now."""
        self.check_leader(badge)
        with self._lock:
            return LecturerView(self.code, len(self._seats), self._activity, self._survey, self._moves, self._proposal)

    def propose(self, badge: str, offer: Offer, caption: str = "", page: str = "") -> None:
        """Hold a question for the lecturer to check. The students carry on with what they were doing."""
        with self._lecturer_action(badge):
            # The count of actions only grows, so no two proposals get the same number.
            self._proposal = Proposal(number=self._moves, offer=offer, caption=caption, page=page)

    def amend(
        self, badge: str, number: int, *, caption: str | None = None, chosen: str | None = None, key: str | None = None
    ) -> None:
        """Change the given fields of the proposal with this number, unless it has been sent or replaced.

        `caption` is the lecturer's own words, `chosen` names the figure to ask for, and `key` is a typed right answer.
        """
        with self._lecturer_action(badge):
            if self._proposal is None or self._proposal.number != number:
                return
            if caption is not None:
                self._proposal = replace(self._proposal, caption=caption)
            if chosen is not None:
                self._proposal = replace(self._proposal, chosen=chosen)
            if key is not None:
                self._proposal = replace(self._proposal, key=key)

    def withdraw(self, badge: str) -> None:
        """Drop the proposal without sending it."""
        with self._lecturer_action(badge):
            self._proposal = None

    def send(self, badge: str, number: int) -> None:
        """Start a poll from the proposal with this number, unless it has been sent or replaced."""
        proposal = self.lecturer_view(badge).proposal
        if proposal and proposal.number == number:
            self.ask(badge, proposal.question(), proposal.caption, proposal.page)

    def ask(self, badge: str, question: Exercise, caption: str = "", page: str = "") -> None:
        """Start a poll, and drop any proposal. If this question is already being asked, its answers are kept."""
        with self._lecturer_action(badge):
            self._proposal = None
            if self._poll and self._poll.awaits(question):
                self._poll = replace(self._poll, caption=caption, page=page)
            else:
                self._poll = Poll(next(self._activity_numbers), question, caption, page)

    def reveal(self, badge: str) -> None:
        """End the poll, and let the students see its result."""
        with self._lecturer_action(badge):
            if self._poll:
                self._poll = replace(self._poll, is_revealed=True)

    def start_survey(self, badge: str, items: str) -> None:
        """Start a survey of these items, one to a line. It replaces any poll, and any earlier survey."""
        with self._lecturer_action(badge):
            self._survey = Survey(next(self._activity_numbers), read_items(items))
            self._poll = None

    def back_to_survey(self, badge: str) -> None:
        """Drop the poll, so that the students see the survey again."""
        with self._lecturer_action(badge):
            self._poll = None

    def set_survey_open(self, badge: str, is_open: bool) -> None:
        """Reopen the survey, or end it. Raise InputError if it would end with no ratings."""
        with self._lecturer_action(badge):
            if self._survey and self._survey.is_open != is_open:
                if not is_open:
                    self._survey.ratings()  # which raises the error if there are none
                self._survey = replace(self._survey, is_open=is_open, results=None)

    def publish(self, badge: str, survey: Survey, results: ClassResults) -> None:
        """Give the students the results of this survey, unless it has changed while they were worked out."""
        with self._lecturer_action(badge):
            if self._survey is survey:  # any change would have replaced it with another object
                self._survey = replace(survey, results=results)

    def check_leader(self, badge: str) -> None:
        """Raise InputError unless this is the lecturer's badge."""
        if not self.is_led_by(badge):
            raise InputError("Only the lecturer can do that, in the browser that opened the room.")

    @contextmanager
    def _lecturer_action(self, badge: str) -> Iterator[None]:
        """Check the badge, hold the lock during the `with` block, and then record the action unless it failed."""
        self.check_leader(badge)
        with self._lock:
            yield
            self.led_at = self._clock()
            self._moves += 1

    # What a student can do.

    def join(self, badge: str) -> StudentView:
        """Return the room as this student sees it. Whoever has been here before gets their own seat again."""
        with self._lock:
            seat = self._seat(badge)
            activity = self._activity
        return StudentView(self.code, seat, activity.seen_from(seat) if activity else None)

    def answer(self, badge: str, number: int, text: str) -> None:
        """Record an answer to the poll with this number, in place of any earlier one, or raise InputError."""
        if not text.strip():
            raise InputError("Type a number first.")
        answer = PollAnswer(text.strip(), parse(text).value)
        with self._lock:
            seat = self._seat(badge)
            poll = self._poll
            if poll is None or poll.number != number:
                raise InputError("The lecturer has ended that question, so your answer was not counted.")
            if poll.is_revealed:
                raise InputError("The result was already revealed, so your answer was not counted.")
            self._poll = replace(poll, answers={**poll.answers, seat: answer})

    def rate(self, badge: str, number: int, item: int, stars: int) -> None:
        """Record a rating in the survey with this number, or raise InputError. 0 stars takes a rating back."""
        with self._lock:
            seat = self._seat(badge)
            survey = self._survey
            if survey is None or not survey.awaits(number):
                raise InputError("The lecturer has stopped collecting these ratings, so your rating was not counted.")
            if stars not in (SKIPPED, *STARS) or item not in range(len(survey.items)):
                raise InputError("Give one of the listed items 1 to 5 stars, or skip it.")
            self._survey = survey.with_rating(seat, item, stars)

    def _seat(self, badge: str) -> int:
        """Return the badge's seat. A new badge gets the next one, unless the room is full."""
        if badge not in self._seats:
            if len(self._seats) >= limits.ROOM_MEMBERS:
                raise InputError(
                    f"This room is full, with {limits.ROOM_MEMBERS} students. Use one phone with another student."
                )
            self._seats[badge] = len(self._seats) + 1
        return self._seats[badge]
