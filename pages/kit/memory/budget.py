"""The server's budget of memory. Work claims what it will need before it starts, and releases the claim at its end.

    while not BUDGET.claim("my work", 50 * MB):    # raises MemoryRefusal if waiting would not help
        time.sleep(RETRY_SECONDS)
    ...
    BUDGET.release("my work")

What the server already holds is measured, by asking the operating system. So nothing that is kept has to be reported
here. A claim that does not fit beside that and the other claims meets one of three answers, in this order:

1. If other work has claims, it waits for that work to end, but for no more than a few minutes.
2. Otherwise the server gives up what it can spare, such as a cache, and the claim waits for that.
3. Otherwise it is refused. Nothing is ever taken from a visitor who is present.
"""

import math
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from cachetools import TTLCache

from pages.kit.memory import process
from recsys_core import cli, limits
from recsys_core.messages import InputError

MB = 2**20
RETRY_SECONDS = 0.25  # between two tries of a claim that has to wait
LAPSE_SECONDS = 4  # work that nobody has asked for in this time counts as abandoned
COLLECTION_SECONDS = 20  # between two searches for garbage, each of which holds up every page for a moment
# A claim must leave twice its own size free, but no more than this. So small work still fits when large work does not.
MOST_LEFT_FREE = 32 * MB
# A tiny claim, such as that of a small upload, never waits for other work. It may also pass the limit by a little.
TINY_BYTES = MB
TINY_ALLOWANCE = 16 * MB

WAITING = "Waiting for free memory, because the server is busy with other work."
OWN_COPY = (
    f"You can also run RecSys Lab on your own computer. The setting {cli.MEMORY_VARIABLE} gives a server more memory."
)
NO_MEMORY = (
    f"The server does not have enough free memory for this. Try again in a few minutes, or use less data. {OWN_COPY}"
)

# Gives up memory that nobody who is present needs. It is told how many bytes are missing, and returns whether it had
# anything to give.
Spare = Callable[[int], bool]


class MemoryRefusal(InputError):
    """The work does not fit into the server's memory, and waiting would not help."""


@dataclass
class MemoryClaim:
    size: int
    lapses_at: float = math.inf


class Budget:
    """Decides which work may start. Any thread may use it."""

    def __init__(
        self,
        most_bytes: int,
        measure: Callable[[], int] = process.used_bytes,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.spares: list[Spare] = []  # they are asked in this order
        self._most_bytes = most_bytes
        self._measure = measure
        self._clock = clock
        self._claims: dict[Hashable, MemoryClaim] = {}  # by name
        # When each waiting claim was first tried. A TTLCache forgets one that is not tried again in time.
        self._waiting_since: TTLCache[Hashable, float] = TTLCache(math.inf, ttl=LAPSE_SECONDS, timer=clock)
        self._collected_at = -math.inf
        self._spared_at: float | None = None  # when something was given up, if its garbage is still to be collected
        self._lock = threading.Lock()

    def claim(self, name: Hashable, size: int) -> bool:
        """Return True if the work of this name may now take `size` bytes, or False if it should try again soon.

        Raise MemoryRefusal if waiting would not help. The claim replaces an earlier one of the same name, and is
        always granted if it is no larger than that.
        """
        with self._lock:
            now = self._clock()
            self._claims = {owner: claim for owner, claim in self._claims.items() if claim.lapses_at > now}
            waiting_since = self._waiting_since.pop(name, now)
            granted_before = self._claims[name].size if name in self._claims else 0
            claimed_by_others = sum(claim.size for claim in self._claims.values()) - granted_before
            # A job claims again at every turn. It is not measured again unless it has grown.
            if size <= granted_before or self._fits(size, claimed_by_others):
                self._claims[name] = MemoryClaim(size)
                return True
            could_ever_fit = size <= self._most_bytes - process.PROGRAM_BYTES
            may_wait = could_ever_fit and now - waiting_since < limits.MEMORY_WAIT_MINUTES * 60
            if may_wait and (claimed_by_others or self._free_memory(size)):
                self._waiting_since[name] = waiting_since
                return False
            raise MemoryRefusal(NO_MEMORY)

    def pause(self, name: Hashable) -> None:
        """Let a claim end by itself, unless it is made again soon. This is for work whose visitor may leave."""
        with self._lock:
            if name in self._claims:
                self._claims[name].lapses_at = self._clock() + LAPSE_SECONDS

    def release(self, name: Hashable) -> None:
        """End a claim, if there is one. Whatever the work keeps is measured from now on."""
        with self._lock:
            self._claims.pop(name, None)

    def _fits(self, size: int, claimed_by_others: int) -> bool:
        free = -self._missing(size)  # what would be left, if there were no other claims
        return free >= -TINY_ALLOWANCE if size <= TINY_BYTES else free >= claimed_by_others

    def _missing(self, size: int) -> int:
        """Return how many bytes are missing for a claim, if there are no other claims. It is negative if it fits."""
        return self._measure() + size + min(2 * size, MOST_LEFT_FREE) - self._most_bytes

    def _free_memory(self, size: int) -> bool:
        """Take the next step that may make room for a claim. Return False if no step is left."""
        now = self._clock()
        if self._spared_at is not None and now - self._spared_at < RETRY_SECONDS:  # ending a visit takes a moment
            return True
        if self._spared_at is not None or now - self._collected_at > COLLECTION_SECONDS:
            process.collect_garbage()
            self._collected_at = now
            self._spared_at = None
            return True
        process.return_freed_memory()
        missing = self._missing(size)
        if missing <= 0:
            return True
        if any(spare(missing) for spare in self.spares):
            self._spared_at = now
            return True
        return False


TOTAL_BYTES = cli.memory_budget()
BUDGET = Budget(TOTAL_BYTES - limits.SET_ASIDE_BYTES)
BUDGET.spares.append(process.stop_compiler)


def share(percent: int) -> int:
    """Return this percentage of the whole budget, in bytes."""
    return TOTAL_BYTES * percent // 100
