"""All the rooms of one server: opening one, finding one by its code, and ending one.

People are known by a badge, a random secret that their browser keeps. A room's code is all that a student needs to
join it, so the number of wrong codes that anyone can try is limited.
"""

import re
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from pathlib import Path

from cachetools import TTLCache

from recsys_core import limits
from recsys_core.messages import InputError, quoted
from recsys_core.room.record import RoomRecord, digest
from recsys_core.room.room import Room
from recsys_core.room.store import RoomStore

# There are 64 million codes. With no vowels, none of them is a word, and no letter looks like a digit.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6
MOST_ENDED_ROOMS = 10_000  # that are remembered
MOST_WRONG_GUESSERS = 10_000  # badges and network addresses whose wrong codes are remembered

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class Busy(InputError):
    """An error that passes by itself, such as a full server. A page calls `lasts()` to ask whether it still applies."""

    def __init__(self, message: str, lasts: Callable[[], bool]) -> None:
        super().__init__(message)
        self.lasts = lasts


def spaced(code: str) -> str:
    """Return the code as it is shown, such as "BCD FGH"."""
    half = CODE_LENGTH // 2
    return f"{code[:half]} {code[half:]}"


class Rooms:
    """The open rooms. Any thread may call any method."""

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self.store = RoomStore()
        self.listeners: list[Callable[[str], None]] = []  # each is given the code of a room that has news
        self._clock = clock
        self._lock = threading.RLock()  # a thread that holds it may take it again
        self._open: dict[str, Room] = {}  # by code
        # A TTLCache is a dictionary that forgets each entry `ttl` seconds after it was added.
        self._how_it_ended: TTLCache[str, str] = TTLCache(MOST_ENDED_ROOMS, ttl=DAY, timer=clock)  # by code
        # The wrong codes that were tried, under ("badge", a badge) and under ("address", a network address).
        # Each list is forgotten a minute after its first code.
        self._wrong_codes: TTLCache[tuple[str, str], list[str]] = TTLCache(MOST_WRONG_GUESSERS, ttl=MINUTE, timer=clock)

    def __len__(self) -> int:
        return len(self._open)

    def keep_in(self, folder: Path, port: int) -> None:
        """Store the rooms in this folder from now on, and take up those that were open on this port before."""
        with self._lock:
            for record in self.store.open(folder, port):
                self._add(record)
            self.sweep()

    def led_by(self, badge: str) -> Room | None:
        """Return the room that this badge opened, if it is still open."""
        with self._lock:
            self._end_idle_rooms()
            for room in self._open.values():
                if room.is_led_by(badge):
                    return room
            return None

    def open(self, badge: str) -> Room:
        """Return a new room for this lecturer, or the one that they have already.

        If the server has its limit of rooms, one that no student has joined is ended: the one that has been idle for
        longest. If students have joined every room, raise Busy.
        """
        with self._lock:
            if room := self.led_by(badge):
                return room
            if self._is_full():
                refusal = (
                    f"This server has reached its limit of {limits.ROOMS} rooms. Try again when a room has closed."
                )
                raise Busy(refusal, self._is_full)
            if len(self._open) >= limits.ROOMS:
                longest_idle = min(self._empty_rooms(), key=lambda room: room.used_at)
                self._end(longest_idle, "has expired")
            record = RoomRecord(self._unused_code(), digest(badge), self._clock())
            self.store.save_room(record)
            return self._add(record)

    def find(self, typed: str, badge: str, address: str = "") -> Room:
        """Return the room whose code was typed, in any case and with any spaces, or raise InputError to say why not.

        Wrong codes are counted for the badge. Anyone can get a new badge, so they are counted for the network address
        too. After too many, even a right code raises Busy, unless the badge already belongs to that room.
        """
        plain = unicodedata.normalize("NFKC", typed)  # a Chinese or Japanese keyboard may give wide letters
        code = re.sub(r"[\W_]", "", plain).upper()  # keeps only letters and digits: "bcd-fgh" gives "BCDFGH"
        with self._lock:
            self._end_idle_rooms()
            room = self._open.get(code)
            if room and room.knows(badge):  # a member always gets back in, whatever others at their address have tried
                return room
            if len(code) != CODE_LENGTH:
                raise InputError(
                    f"{quoted(typed)} is not a room code. Type the {CODE_LENGTH} letters that are on the projector."
                )
            if self._has_tried_too_often(badge, address):
                refusal = (
                    "Too many wrong codes have been tried from your device or network. Wait a minute, and try again."
                )
                raise Busy(refusal, lambda: self._has_tried_too_often(badge, address))
            if room:
                return room
            if code in self._how_it_ended:
                how = self._how_it_ended[code]
                raise InputError(f"The room {spaced(code)} {how}. A new room will have a new code.")
            self._wrong_codes.setdefault(("badge", badge), []).append(code)
            self._wrong_codes.setdefault(("address", address), []).append(code)
        raise InputError(
            f"There is no room {spaced(code)} here. Compare your code with the code on the projector. "
            "If the code worked before, that room has ended."
        )

    def close(self, room: Room, badge: str) -> None:
        """End the room, or raise InputError if this is not its lecturer's badge."""
        room.check_leader(badge)
        self._end(room, "has been closed")

    def sweep(self) -> int:
        """End the rooms in which nothing has happened for too long, and return how many they were.

        Also try again whatever the store has failed to write or to erase.
        """
        with self._lock:
            ended_count = self._end_idle_rooms()
            for code in self.store.unsaved_codes + self.store.expired_codes(self._clock() - limits.ROOM_HOURS * HOUR):
                if code in self._open:
                    self._open[code].store_again()
                else:
                    self.store.delete(code)
            return ended_count

    def _end_idle_rooms(self) -> int:
        now = self._clock()
        idle_rooms = [room for room in self._open.values() if now - room.used_at > limits.ROOM_HOURS * HOUR]
        for room in idle_rooms:
            self._end(room, "has expired")
        return len(idle_rooms)

    def _add(self, record: RoomRecord) -> Room:
        room = Room(record, self.store, self._clock, self._announce)
        self._open[room.code] = room
        return room

    def _announce(self, code: str) -> None:
        for listener in self.listeners:
            listener(code)

    def _empty_rooms(self) -> list[Room]:
        return [room for room in self._open.values() if room.is_empty]

    def _is_full(self) -> bool:
        """Return whether the server has its limit of rooms, and students have joined every one."""
        with self._lock:
            return len(self._open) >= limits.ROOMS and not self._empty_rooms()

    def _unused_code(self) -> str:
        """Return a random code that no open room has, and no room that ended lately had."""
        while True:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if code not in self._open and code not in self._how_it_ended:
                return code

    def _has_tried_too_often(self, badge: str, address: str) -> bool:
        """Return whether this badge, or this network address, has used up its wrong codes for the minute."""
        with self._lock:
            badge_tries = len(self._wrong_codes.get(("badge", badge), []))
            address_tries = len(self._wrong_codes.get(("address", address), []))
        return badge_tries >= limits.CODE_TRIES or address_tries >= limits.CODE_TRIES_AN_ADDRESS

    def _end(self, room: Room, how: str) -> None:
        """Remove the room, and remember how it ended, in words that can follow "The room BCD FGH"."""
        with self._lock:
            if room.code in self._open:
                del self._open[room.code]
                self._how_it_ended[room.code] = how
                room.end()
