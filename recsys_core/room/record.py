"""Everything that one room remembers. room.py has the rules for changing it, and store.py keeps it in a file."""

import hashlib
from dataclasses import dataclass, field

from recsys_core.room.poll import Poll
from recsys_core.room.proposal import Proposal
from recsys_core.room.survey import Survey


def digest(badge: str) -> str:
    """Return what a room keeps in place of a badge. It recognises the badge, but does not give the badge away."""
    return hashlib.sha256(badge.encode()).hexdigest()


@dataclass
class RoomRecord:
    code: str
    lecturer: str  # the digest of their badge
    used_at: float  # when someone last did something in the room, in seconds
    moves: int = 0  # how many actions the lecturer has taken
    last_number: int = 0  # of the latest poll or survey. They are numbered together, from 1
    seats: dict[str, int] = field(default_factory=dict)  # by the digest of the student's badge
    poll: Poll | None = None
    earlier_polls: tuple[Poll, ...] = ()  # those that got an answer, the oldest first
    survey: Survey | None = None
    proposal: Proposal | None = None

    @property
    def activity(self) -> Poll | Survey | None:
        """What the students see: the poll if there is one, and else the survey. A hidden survey keeps its ratings."""
        return self.poll or self.survey

    @property
    def polls(self) -> tuple[Poll, ...]:
        """The earlier polls, and then the present one."""
        return (*self.earlier_polls, self.poll) if self.poll else self.earlier_polls

    def next_number(self) -> int:
        """Return the number for a new poll or survey."""
        self.last_number += 1
        return self.last_number

    def end_poll(self) -> None:
        """Take the poll off the phones. Its answers stay, for the lecturer to download."""
        if self.poll and self.poll.answers:
            self.earlier_polls = self.polls
        self.poll = None
