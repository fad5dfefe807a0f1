"""Tries to take a real server over its budget of memory, in seven ways, beside a live room and small uploads.

    python -m benchmarks.memory [number of a load ...]

Each load gets a new server with the default budget, which has already trained every model, so all its code is loaded.
The memory of that server and of its children is added up about 100 times a second. The sum counts a library again for
each process that uses it, so it is more than a cgroup would count. A load fails if the sum ever passes the budget, if a
page ends without a result or a refusal, if the room loses an answer, or if the median small upload takes more than 3
times as long as on the quiet server.
"""

import argparse
import asyncio
import os
import statistics
import sys
import threading
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

import psutil

from benchmarks import large_files
from benchmarks.client import ask_question
from benchmarks.large_files import NamedFile
from benchmarks.uploading import UploadingClient
from harness.links import query
from harness.phone import Phone
from harness.server import LAUNCHER, serving
from recsys_core import cli, limits

MB = 2**20
BUDGET_MB = limits.DEFAULT_MEMORY_MB
SAMPLE_SECONDS = 0.01
MOST_SLOWDOWN = 3
QUIET_UPLOADS = 9
PAUSE_SECONDS = 0.3  # between two small uploads
ANSWER_SECONDS = 0.05  # between two answers in the room
SMALL_RATINGS = 1_000
RATINGS_IN_37_MB = 1_630_000

# Takes the server's address and a stack that keeps its visitors connected. Returns what became of each visitor.
Load = Callable[[str, AsyncExitStack], Awaitable[list[str]]]


async def upload(url: str, visitors: AsyncExitStack, *files: NamedFile) -> str:
    """Have a new visitor drop these files into the box for ratings, and stay."""
    client = await visitors.enter_async_context(UploadingClient(url, "data"))
    await client.upload("Ratings file", *files)
    return client.outcome(is_done=client.has_ratings)


async def compare(url: str, visitors: AsyncExitStack, seed: int) -> str:
    """Have a new visitor open Compare with this seed, and stay."""
    client = await visitors.enter_async_context(UploadingClient(url, "compare", query(compare={"seed": seed})))
    return client.outcome(is_done=client.has_comparison)


def uploads_at_once(*drops: list[NamedFile]) -> Load:
    """Return a load with one visitor for each list of files."""

    async def load(url: str, visitors: AsyncExitStack) -> list[str]:
        return await asyncio.gather(*(upload(url, visitors, *files) for files in drops))

    return load


def twelve_files() -> Load:
    """Return a load in which one visitor drops twelve files together, and then twelve visitors drop one each."""
    file = large_files.long_table(RATINGS_IN_37_MB)

    async def load(url: str, visitors: AsyncExitStack) -> list[str]:
        in_one_box = await uploads_at_once([file] * 12)(url, visitors)
        return in_one_box + await uploads_at_once(*[[file]] * 12)(url, visitors)

    return load


def eleven_visitors() -> Load:
    files = [large_files.long_table(1_000_000, seed) for seed in range(11)]

    async def load(url: str, visitors: AsyncExitStack) -> list[str]:
        return [await upload(url, visitors, file) for file in files]

    return load


async def many_seeds(url: str, visitors: AsyncExitStack) -> list[str]:
    return await asyncio.gather(*(compare(url, visitors, seed) for seed in range(1, 25)))


# Each function makes its files, and returns the load.
LOADS: dict[str, Callable[[], Load]] = {
    "A nearly empty matrix of 10,000 by 2,999": lambda: uploads_at_once([large_files.nearly_empty_matrix()]),
    "A pivot in the shape of MovieLens 1M": lambda: uploads_at_once([large_files.pivot()]),
    "A workbook that repeats one long string": lambda: uploads_at_once([large_files.workbook_with_a_long_string()]),
    "Reviews with one emoji": lambda: uploads_at_once([large_files.reviews()]),
    "Twelve files of 37 MB dropped together": twelve_files,
    "Eleven visitors who each keep a million ratings": eleven_visitors,
    "24 visitors who open Compare with different seeds": lambda: many_seeds,
}


@dataclass(frozen=True)
class Finding:
    """What something that ran beside a load has to report."""

    sentence: str
    has_passed: bool


# Goes on until the load's task is done, and then reports.
Beside = Callable[[asyncio.Future[list[str]]], Awaitable[Finding]]
# Is given what a load is given. It prepares on the quiet server, and returns what is to run beside the load.
Bystander = Callable[[str, AsyncExitStack], Awaitable[Beside]]


async def small_uploads(url: str, visitors: AsyncExitStack) -> Beside:
    """Time a visitor's small uploads on the quiet server, and return the function that times them beside the load."""
    client = await visitors.enter_async_context(UploadingClient(url, "data"))
    file = large_files.long_table(SMALL_RATINGS)

    async def time_one() -> float:
        await asyncio.sleep(PAUSE_SECONDS)
        seconds = await client.upload("Ratings file", file)
        if client.refusal or not client.has_ratings:
            raise RuntimeError(f"the small upload was not read: {client.refusal}")
        return seconds

    quiet = statistics.median([await time_one() for _ in range(QUIET_UPLOADS)])

    async def beside(load: asyncio.Future[list[str]]) -> Finding:
        times = [await time_one()]
        while not load.done():
            times.append(await time_one())
        ratio = statistics.median(times) / quiet
        sentence = (
            f"small upload: {ratio:.1f} times its quiet {quiet:.2f} s "
            f"(the median of {len(times)}; the slowest took {max(times) / quiet:.1f} times)"
        )
        return Finding(sentence, ratio <= MOST_SLOWDOWN)

    return beside


async def live_room(url: str, visitors: AsyncExitStack) -> Beside:
    """Fill a room, and return the function that has its students answer, one after another, beside the load."""
    lecturer = await ask_question(visitors, url)
    code = lecturer.view.room_code
    phones = [await visitors.enter_async_context(Phone(url, code)) for _ in range(limits.ROOM_MEMBERS)]

    async def beside(load: asyncio.Future[list[str]]) -> Finding:
        waits: list[float] = []
        while not load.done() or len(waits) < len(phones):
            sent_at = time.perf_counter()
            await phones[len(waits) % len(phones)].act(do="answer", activity=1, text=str(len(waits)))
            waits.append(time.perf_counter() - sent_at)
            await asyncio.sleep(ANSWER_SECONDS)
        turnout = await lecturer.refresh("turnout")
        sentence = f"room: {turnout['done']} of {len(phones)} answered, and the slowest reply took {max(waits):.1f} s"
        return Finding(sentence, turnout["done"] == len(phones))

    return beside


BYSTANDERS: list[Bystander] = [live_room, small_uploads]  # all that must carry on beside every load


class PeakMemory(threading.Thread):
    """Follows the memory of a process and of its children, until that process ends."""

    def __init__(self, pid: int) -> None:
        super().__init__(daemon=True)
        self._server = psutil.Process(pid)
        self.peak_bytes = 0

    def run(self) -> None:
        while self._server.is_running():
            with suppress(psutil.NoSuchProcess):  # the server has just ended
                self.peak_bytes = max(self.peak_bytes, self._held_bytes())
            time.sleep(SAMPLE_SECONDS)

    def _held_bytes(self) -> int:
        total: int = self._server.memory_info().rss
        for child in self._server.children(recursive=True):
            with suppress(psutil.NoSuchProcess):  # it has ended
                # For an instant, a new child has the server's own command and memory, without a copy.
                if child.cmdline() != self._server.cmdline():
                    total += child.memory_info().rss
        return total


async def run(url: str, load: Load) -> tuple[list[str], list[Finding]]:
    """Return what became of the load's visitors, and what the bystanders found."""
    async with AsyncExitStack() as first_visitor:  # who makes the server load all its code, and then leaves
        await compare(url, first_visitor, seed=0)
    async with AsyncExitStack() as visitors:
        prepared = [await prepare(url, visitors) for prepare in BYSTANDERS]
        loading = asyncio.ensure_future(load(url, visitors))
        findings = await asyncio.gather(*(beside(loading) for beside in prepared))
        return await loading, findings


def measure(name: str, load: Load) -> bool:
    """Run one load on a new server, print what happened, and return whether it passed."""
    variables = os.environ | {cli.MEMORY_VARIABLE: str(BUDGET_MB)}
    with serving(LAUNCHER, env=variables) as (url, server):
        memory = PeakMemory(server.pid)
        memory.start()
        began = time.perf_counter()
        outcomes, findings = asyncio.run(run(url, load))
    peak = memory.peak_bytes / MB
    findings.insert(0, Finding(f"peak: {peak:,.0f} of {BUDGET_MB:,} MB", peak <= BUDGET_MB))
    print(f"{name} ({time.perf_counter() - began:.0f} s)")
    for finding in findings:
        print(f"  {finding.sentence}{'' if finding.has_passed else '  FAILED'}")
    for outcome, count in Counter(outcomes).items():
        print(f"  {count} × {outcome}", flush=True)
    return all(finding.has_passed for finding in findings)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the server's memory under seven loads.")
    parser.add_argument("numbers", nargs="*", type=int, help="the loads to run, counted from 1 (default: all)")
    numbers = parser.parse_args().numbers
    results = []
    for number, (name, make_load) in enumerate(LOADS.items(), start=1):
        if number in numbers or not numbers:
            results.append(measure(f"{number}. {name}", make_load()))
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
