"""The rooms of one server: their codes, their number, and their end."""

import re
import secrets
import threading
import time
from collections.abc import Callable, Mapping
from functools import partial

from cachetools import TTLCache

from recsys_core import limits
from recsys_core.messages import InputError, quoted
from recsys_core.room.room import Room

LETTERS, LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6  # 64 million codes, of which none is a word or looks like a digit
REMEMBERED = 10_000  # ended rooms, and those who tried a wrong code


class Busy(InputError):
    """A refusal that ends by itself. `lasts` returns whether its cause is still there."""

    def __init__(self, message: str, lasts: Callable[[], bool]) -> None:
        super().__init__(message)
        self.lasts = lasts


def spaced(code: str) -> str:
    return f"{code[: LENGTH // 2]} {code[LENGTH // 2 :]}"


class Rooms:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.RLock()
        self._open: dict[str, Room] = {}
        self._ended: TTLCache[str, str] = TTLCache(REMEMBERED, 24 * 3600, clock)  # and how
        self._tries: TTLCache[str, list[str]] = TTLCache(REMEMBERED, 60, clock)  # in the minute since the first

    def __len__(self) -> int:
        return len(self._open)

    def led_by(self, badge: str) -> Room | None:
        with self._lock:
            self.sweep()
            return next((room for room in self._open.values() if room.is_led_by(badge)), None)

    def open(self, badge: str) -> Room:
        """A lecturer has one room at a time. At the limit, the oldest that nobody has joined makes way."""
        with self._lock:
            if room := self.led_by(badge):
                return room
            if self._is_full():
                refusal = f"This server has its limit of {limits.ROOMS} rooms. Try again when one closes."
                raise Busy(refusal, self._is_full)
            if len(self._open) >= limits.ROOMS:
                empty = [room for room in self._open.values() if room.is_empty]
                self._end(min(empty, key=lambda room: room.led_at), "has expired")
            code = ""
            while not code or code in self._open or code in self._ended:
                code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
            return self._open.setdefault(code, Room(code, badge, self._clock))

    def find(self, typed: str, badge: str, address: str = "") -> Room:
        """Wrong codes are counted for the badge and, since a new badge costs nothing, for its network address."""
        code = re.sub(r"[\W_]", "", typed).upper()
        with self._lock:
            self.sweep()
            if (room := self._open.get(code)) and room.knows(badge):
                return room
            if len(code) != LENGTH:
                raise InputError(f"{quoted(typed)} is not a code. Type the {LENGTH} letters that are on the projector.")
            allowed = {f"badge {badge}": limits.CODE_TRIES, f"address {address}": limits.CODE_TRIES_AN_ADDRESS}
            if self._is_barred(allowed):
                refusal = "Too many wrong codes have been tried from here. Wait a minute, and try again."
                raise Busy(refusal, partial(self._is_barred, allowed))
            if room:
                return room
            if code in self._ended:
                raise InputError(f"The room {spaced(code)} {self._ended[code]}. A new room will have a new code.")
            for who in allowed:
                self._tries.setdefault(who, []).append(code)
        raise InputError(
            f"There is no room {spaced(code)} here. Check the code against the projector. "
            "If it worked before, the server has restarted, and the lecturer has to open a new room."
        )

    def close(self, room: Room, badge: str) -> None:
        room.check_leader(badge)
        self._end(room, "has been closed")

    def sweep(self) -> int:
        """Ends the rooms that nobody leads any more, and returns their number."""
        with self._lock:
            idle = [room for room in self._open.values() if self._clock() - room.led_at > limits.ROOM_HOURS * 3600]
            for room in idle:
                self._end(room, "has expired")
            return len(idle)

    def _is_full(self) -> bool:
        with self._lock:
            return len(self._open) >= limits.ROOMS and not any(room.is_empty for room in self._open.values())

    def _is_barred(self, allowed: Mapping[str, int]) -> bool:
        with self._lock:
            return any(len(self._tries.get(who, ())) >= most for who, most in allowed.items())

    def _end(self, room: Room, how: str) -> None:
        with self._lock:
            if self._open.pop(room.code, None):
                self._ended[room.code] = how
