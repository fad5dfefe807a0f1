"""One room of a live class, and who may do what in it.

People are known by a badge: a random secret that their browser keeps. Each action takes one. Only the lecturer's
badge may lead the room. Any other badge is a student's, and gets a seat, which is a number from 1.

The room's activity is a poll (a question to answer) or a survey (items to rate). An activity is never changed, only
replaced, so whoever has one can read it while others go on answering. Any thread may call any method.
A change has been stored by the time that its method returns.
"""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from recsys_core import limits
from recsys_core.messages import InputError
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.offers import Offer
from recsys_core.room.poll import Poll, PollView
from recsys_core.room.proposal import Proposal
from recsys_core.room.record import RoomRecord, digest
from recsys_core.room.results import ClassResults
from recsys_core.room.store import RoomStore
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
    polls: tuple[Poll, ...]  # the present one, after the earlier ones that got an answer

    @property
    def has_ratings(self) -> bool:
        return self.survey is not None and len(self.survey.rows) > 0

    @property
    def has_answers(self) -> bool:
        return any(poll.answers for poll in self.polls)


@dataclass(frozen=True)
class StudentView:
    """What one student may know of the room."""

    code: str
    number: int  # of their seat
    activity: PollView | SurveyView | None


class Room:
    """A lecturer, their students, and what they are doing."""

    def __init__(
        self, record: RoomRecord, store: RoomStore, clock: Callable[[], float], announce: Callable[[str], None]
    ) -> None:
        """`clock` returns the time in seconds. `announce` is given the code when the students have news to see."""
        self.code = record.code
        self._record = record
        self._store = store
        self._clock = clock
        self._announce = announce
        self._lock = threading.Lock()
        self._has_ended = False

    def is_led_by(self, badge: str) -> bool:
        """Return whether this is the lecturer's badge."""
        # == stops at the first wrong character, so timing it could help someone to guess the badge. This does not.
        return secrets.compare_digest(digest(badge), self._record.lecturer)

    def knows(self, badge: str) -> bool:
        """Return whether this badge is the lecturer's, or has joined."""
        return digest(badge) in self._record.seats or self.is_led_by(badge)

    @property
    def is_empty(self) -> bool:
        """Whether no student has joined."""
        return not self._record.seats

    @property
    def used_at(self) -> float:
        """The time of the last action: the lecturer's, or a student's first joining, answer or rating."""
        return self._record.used_at

    def store_again(self) -> None:
        """Try again to store the room, after the store has missed a change. Only `Rooms` calls this."""
        with self._lock:
            self._store.save_room(self._record)

    def end(self) -> None:
        """Erase the room from the store, and refuse every later action. Only `Rooms` calls this."""
        with self._lock:
            self._has_ended = True
            self._store.delete(self.code)
        self._announce(self.code)

    # What the lecturer can do. For any other badge, each of these raises InputError.

    def lecturer_view(self, badge: str) -> LecturerView:
        """Return the room as it is now."""
        self.check_leader(badge)
        with self._lock:
            room = self._record
            return LecturerView(
                room.code, len(room.seats), room.activity, room.survey, room.moves, room.proposal, room.polls
            )

    def propose(self, badge: str, offer: Offer, caption: str = "", page: str = "", is_settled: bool = False) -> None:
        """Hold a question for the lecturer to check. The students carry on with what they were doing.

        A settled question has nothing to check. So it is asked at once, unless the lecturer must be warned first.
        """
        with self._lecturer_action(badge) as room:
            if is_settled and _needs_no_warning(room, offer.result, caption):
                _start_poll(room, offer.result, caption, page)
            else:
                # The count of actions only grows, so no two proposals get the same number.
                room.proposal = Proposal(room.moves, offer, caption, page, is_settled=is_settled)

    def amend(
        self, badge: str, number: int, *, caption: str | None = None, chosen: str | None = None, key: str | None = None
    ) -> None:
        """Change the given fields of the proposal with this number, unless it has been sent or replaced.

        `caption` is the lecturer's own words, `chosen` names the figure to ask for, and `key` is a typed right answer.
        """
        with self._lecturer_action(badge) as room:
            if room.proposal is None or room.proposal.number != number:
                return
            if caption is not None:
                room.proposal = replace(room.proposal, caption=caption)
            if chosen is not None:
                room.proposal = replace(room.proposal, chosen=chosen)
            if key is not None:
                room.proposal = replace(room.proposal, key=key)

    def withdraw(self, badge: str) -> None:
        """Drop the proposal without sending it."""
        with self._lecturer_action(badge) as room:
            room.proposal = None

    def send(self, badge: str, number: int) -> None:
        """Start a poll from the proposal with this number, unless it has been sent or replaced."""
        proposal = self.lecturer_view(badge).proposal
        if proposal and proposal.number == number:
            self.ask(badge, proposal.question(), proposal.caption, proposal.page)

    def ask(self, badge: str, question: Exercise, caption: str = "", page: str = "") -> None:
        """Start a poll, and drop any proposal. If this question is already being asked, its answers are kept."""
        with self._lecturer_action(badge) as room:
            _start_poll(room, question, caption, page)

    def reveal(self, badge: str) -> None:
        """End the poll, and let the students see its result."""
        with self._lecturer_action(badge) as room:
            if room.poll:
                room.poll = replace(room.poll, is_revealed=True)

    def start_survey(self, badge: str, items: str) -> None:
        """Start a survey of these items, one to a line. It replaces any poll, and any earlier survey."""
        with self._lecturer_action(badge) as room:
            listed = read_items(items)
            room.survey = Survey(room.next_number(), listed)
            room.end_poll()

    def back_to_survey(self, badge: str) -> None:
        """End the poll, so that the students see the survey again."""
        with self._lecturer_action(badge) as room:
            room.end_poll()

    def set_survey_open(self, badge: str, is_open: bool) -> None:
        """Reopen the survey, or end it. Raise InputError if it would end with no ratings."""
        with self._lecturer_action(badge) as room:
            if room.survey and room.survey.is_open != is_open:
                if not is_open:
                    room.survey.ratings()  # which raises the error if there are none
                room.survey = replace(room.survey, is_open=is_open, results=None)

    def publish(self, badge: str, survey: Survey, results: ClassResults) -> None:
        """Give the students the results of this survey, unless it has changed while they were worked out."""
        with self._lecturer_action(badge) as room:
            if room.survey is survey:  # any change would have replaced it with another object
                room.survey = replace(survey, results=results)

    def check_leader(self, badge: str) -> None:
        """Raise InputError unless this is the lecturer's badge."""
        if not self.is_led_by(badge):
            raise InputError("Only the lecturer can do that, in the browser that opened the room.")

    @contextmanager
    def _lecturer_action(self, badge: str) -> Iterator[RoomRecord]:
        """Check the badge, and hold the lock during the `with` block. Unless that fails, store what it has changed."""
        self.check_leader(badge)
        room = self._record
        with self._lock:
            self._check_open()
            shown_before = room.activity
            yield room
            room.used_at = self._clock()
            room.moves += 1
            self._store.save_room(room)
            has_news = room.activity is not shown_before
        if has_news:
            self._announce(self.code)

    def _check_open(self) -> None:
        if self._has_ended:
            raise InputError("This room has ended. A new room will have a new code.")

    # What a student can do.
    #
    # A phone sends an action again if it has heard no reply. So one that was counted before is never refused.

    def join(self, badge: str) -> StudentView:
        """Return the room as this student sees it. Whoever has been here before gets their own seat again."""
        with self._lock:
            seat = self._seat(badge)
            activity = self._record.activity
        return StudentView(self.code, seat, activity.seen_from(seat) if activity else None)

    def answer(self, badge: str, number: int, text: str) -> None:
        """Record an answer to the poll with this number, in place of any earlier one, or raise InputError.

        After the reveal, it is not counted. It is kept apart, so that the student can be told that it came too late.
        """
        room = self._record
        with self._lock:
            seat = self._seat(badge)
            poll = room.poll
            if poll is None or poll.number != number:
                for ended in room.earlier_polls:
                    if ended.number == number and ended.answers.get(seat) == ended.read_answer(text):
                        return
                raise InputError("The lecturer has ended that question, so your answer was not counted.")
            answer = poll.read_answer(text)
            if poll.is_revealed:
                room.poll = replace(poll, late={**poll.late, seat: answer})
            else:
                room.poll = replace(poll, answers={**poll.answers, seat: answer})
            room.used_at = self._clock()
            self._store.save_answer(room, poll, seat, answer)

    def rate(self, badge: str, number: int, item: int, stars: int) -> None:
        """Record a rating in the survey with this number, or raise InputError. 0 stars takes a rating back."""
        too_late = InputError(
            "The lecturer has stopped collecting ratings. Any that you gave too late were not counted."
        )
        room = self._record
        with self._lock:
            seat = self._seat(badge)
            survey = room.survey
            if survey is None or survey.number != number:
                raise too_late
            if stars not in (SKIPPED, *STARS) or item not in range(len(survey.items)):
                raise InputError("Give one of the listed items 1 to 5 stars, or skip it.")
            if not survey.is_open:
                if survey.stars_of(seat)[item] == stars:
                    return
                raise too_late
            room.survey = survey.with_rating(seat, item, stars)
            room.used_at = self._clock()
            self._store.save_ratings(room, room.survey, seat)

    def _seat(self, badge: str) -> int:
        """Return the badge's seat. A new badge gets the next one, unless the room is full."""
        self._check_open()
        room = self._record
        student = digest(badge)
        if student not in room.seats:
            if len(room.seats) >= limits.ROOM_MEMBERS:
                raise InputError(
                    f"This room is full, with {limits.ROOM_MEMBERS} students. Use one phone with another student."
                )
            room.seats[student] = len(room.seats) + 1
            room.used_at = self._clock()
            self._store.save_seat(room, student)
        return room.seats[student]


def _has_most_questions(room: RoomRecord) -> bool:
    return len([poll for poll in room.polls if poll.answers]) >= limits.ROOM_QUESTIONS


def _needs_no_warning(room: RoomRecord, question: Exercise, caption: str) -> bool:
    """Return whether the room can take this question, and no student would then miss the result of another."""
    if room.poll and room.poll.owes_result:
        return room.poll.awaits(question, caption)
    return not _has_most_questions(room)


def _start_poll(room: RoomRecord, question: Exercise, caption: str, page: str) -> None:
    if room.poll and room.poll.awaits(question, caption):
        room.poll = replace(room.poll, question=question, caption=caption, page=page)  # its explanation may be new
    elif _has_most_questions(room):
        raise InputError(
            f"This room has reached its limit of {limits.ROOM_QUESTIONS} questions. "
            "Download its answers, close it, and open a new room."
        )
    else:
        room.end_poll()
        room.poll = Poll(room.next_number(), question, caption, page)
    room.proposal = None
